from random import Random

import pytest

from rules.core.geometry import Point, ahead, bearing
from rules.core.sight import Cover, cover
from rules.core.terrain import terrain_of
from tests.support.survey import (
    REAL_BOARDS,
    block,
    clear_line,
    floor,
    outside,
    points_along,
    random_place,
    terrain_with,
    top,
)

real_boards = pytest.mark.parametrize("board", REAL_BOARDS, ids=lambda board: board.id)
NONE, PARTIAL, FULL, BLOCKED = Cover


def both_ways(terrain, a, b):
    """The cover of b as seen from a, then of a as seen from b."""
    return cover(terrain, Point(*a), Point(*b)), cover(terrain, Point(*b), Point(*a))


@pytest.mark.parametrize(
    ("height", "expected"), [(0.5, NONE), (1, PARTIAL), (1.3, FULL), (1.5, BLOCKED), (3, BLOCKED)]
)
@pytest.mark.rule("classic.cover")
def test_a_wall_half_way(height, expected):
    terrain = terrain_with(block(14.75, 5, 0.5, 10, height))
    assert both_ways(terrain, (10, 10), (20, 10)) == (expected, expected)


@pytest.mark.parametrize(
    ("height", "expected"),
    [(0.75, (NONE, PARTIAL)), (1, (NONE, FULL)), (1.5, (NONE, FULL)), (1.8, (BLOCKED, BLOCKED))],
)
@pytest.mark.rule("classic.cover")
def test_hugging_a_barricade(height, expected):
    assert both_ways(terrain_with(block(10.5, 5, 0.5, 10, height)), (10, 10), (20, 10)) == expected


def test_a_barricade_behind_or_beside_is_no_cover():
    terrain = terrain_with(block(10.5, 5, 0.5, 10, 1.2))
    assert both_ways(terrain, (10, 10), (2, 12)) == (NONE, NONE)
    assert both_ways(terrain, (10, 6), (10, 14)) == (NONE, NONE)


@pytest.mark.parametrize(
    ("y", "expected"),
    [(9.4, (NONE, NONE)), (9.8, (NONE, PARTIAL)), (10.2, (NONE, FULL)), (10.7, (BLOCKED, BLOCKED))],
)
@pytest.mark.rule("classic.line-of-sight")
def test_leaning_round_a_corner(y, expected):
    assert both_ways(terrain_with(block(10.5, 10, 0.5, 10, 3)), (10, y), (25, y)) == expected


def test_a_cylinder_hides_less_than_its_box():
    a, b = (6, 15), (15, 6)
    assert both_ways(terrain_with(block(10, 10, 6, 6, 3, round=True)), a, b) == (NONE, NONE)
    assert both_ways(terrain_with(block(10, 10, 6, 6, 3)), a, b) == (BLOCKED, BLOCKED)


def test_the_seam_between_two_walls_or_floors_shows_nothing():
    walls = terrain_with(block(14, 5, 1, 5, 3), block(14, 10, 1, 5, 3))
    assert both_ways(walls, (10, 10), (20, 10)) == (BLOCKED, BLOCKED)
    floors = terrain_with(floor(5, 5, 5, 10), floor(10, 5, 5, 10))
    assert both_ways(floors, (10, 10, 0), (10, 10, 3)) == (BLOCKED, BLOCKED)
    assert both_ways(floors, (9, 10, 0), (11, 10, 3)) == (BLOCKED, BLOCKED)


@pytest.mark.rule("classic.line-of-sight")
def test_a_gantry():
    terrain = terrain_with(floor(10, 5, 6, 20))
    assert both_ways(terrain, (15.5, 15, 3), (26, 15)) == (NONE, PARTIAL)
    assert both_ways(terrain, (11, 15, 3), (18, 15)) == (BLOCKED, BLOCKED)
    assert both_ways(terrain, (13, 8, 3), (13, 20, 3)) == (NONE, NONE)
    assert both_ways(terrain, (5, 15), (20, 15)) == (NONE, NONE)


def test_leaning_over_a_parapet():
    terrain = terrain_with(floor(10, 5, 6, 20), block(15.6, 5, 0.4, 20, 1, z=3))
    assert both_ways(terrain, (15.05, 15, 3), (20, 15)) == (NONE, FULL)
    assert both_ways(terrain, (13, 15, 3), (20, 15)) == (BLOCKED, BLOCKED)


def test_a_model_whose_legs_show_can_shoot_back():
    terrain = terrain_with(block(19, 5, 0.4, 10, 3, z=1))
    assert both_ways(terrain, (10, 10), (20.5, 10)) == (PARTIAL, FULL)


def test_single_rays():
    terrain = terrain_with(block(10, 10, 2, 2, 3), floor(20, 10, 4, 4))
    assert not clear_line(terrain, Point(5, 11, 1), Point(15, 11, 1))
    assert clear_line(terrain, Point(5, 11, 3.1), Point(15, 11, 3.1))
    assert clear_line(terrain, Point(5, 11, 1), Point(10, 11, 1))
    assert not clear_line(terrain, Point(22, 12, 1), Point(22, 12, 4))
    assert clear_line(terrain, Point(21, 12, 3), Point(23, 12, 3))
    assert clear_line(terrain, Point(21, 12, 3), Point(30, 12, 5))


def pierced(board, a, b, margin):
    """Whether a ray meets a piece that is grown by a margin, found by stepping along it."""
    for x, y, z in points_along(a, b, 0.04):
        for piece in (*board.blocks, *board.floors):
            if piece.z - margin <= z <= top(piece) + margin and outside(piece, x, y) <= margin:
                return True
    return False


@real_boards
def test_rays_agree_with_stepping_along_them(board):
    terrain, random = terrain_of(board), Random(4)
    seen = set()
    for _ in range(40):
        a = Point(random.uniform(0, 48), random.uniform(0, 48), random.uniform(0.1, 6))
        b = ahead(a, random.uniform(0, 360), random.uniform(1, 14))._replace(z=random.uniform(0.1, 6))
        seen.add(clear := clear_line(terrain, a, b))
        assert not pierced(board, a, b, 0) if clear else pierced(board, a, b, 0.03), (a, b)
    assert seen == {True, False}


@real_boards
def test_nobody_sees_without_being_seen(board):
    terrain, random = terrain_of(board), Random(5)
    places = [spot.at for spot in terrain.spots] + [random_place(board, random) for _ in range(100)]
    seen = set()
    for _ in range(3000):
        a, b = random.sample(places, 2)
        there, back = both_ways(terrain, a, b)
        assert (there is BLOCKED) == (back is BLOCKED), (a, b)
        seen.add(there)
    assert seen == set(Cover)


def hidden_share(terrain, viewer, target):
    """The share of 24 rays at the target that are stopped, in the best of three views."""
    across = bearing(viewer, target) + 90
    marks = [
        ahead(target, across, flank)._replace(z=target.z + 1.49 * (step + 0.5) / 8)
        for flank in (-0.45, 0, 0.45)
        for step in range(8)
    ]
    eyes = [ahead(viewer, across, lean)._replace(z=viewer.z + 1.49) for lean in (-0.45, 0, 0.45)]
    return min(sum(not clear_line(terrain, eye, mark) for mark in marks) for eye in eyes) / len(marks)


@real_boards
def test_cover_agrees_with_counting_rays(board):
    terrain, random = terrain_of(board), Random(6)
    shares = {NONE: (0, 0), PARTIAL: (0, 0.57), FULL: (0.43, 1), BLOCKED: (1, 1)}
    places = [random_place(board, random) for _ in range(200)]
    leaning_on_nothing = [
        place
        for place in places
        if not any(0 < top(b) - place.z <= 1.5 and outside(b, place.x, place.y) < 1.01 for b in board.blocks)
    ]
    for _ in range(200):
        a, b = random.sample(leaning_on_nothing, 2)
        least, most = shares[cover(terrain, a, b)]
        assert least <= hidden_share(terrain, a, b) <= most, (a, b)
