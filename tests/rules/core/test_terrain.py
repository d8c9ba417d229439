import math
from random import Random

import pytest

from rules.core.board import Board
from rules.core.geometry import Point, flat_distance
from rules.core.terrain import BOARDS_KEPT, terrain_of
from tests.support.survey import (
    REAL_BOARDS,
    block,
    can_stand,
    floor,
    ladder,
    patch,
    random_place,
    terrain_with,
)

real_boards = pytest.mark.parametrize("board", REAL_BOARDS, ids=lambda board: board.id)
YARD = terrain_with(
    block(10, 10, 6, 6, 3, "shed", roof=True),
    floor(16, 11, 10, 4),
    block(17, 11, 4, 0.4, 0.75, "parapet", z=3),
    block(30, 30, 4, 4, 5, "silo", round=True),
    floor(40, 4, 3, 3, z=1.2, name="shelf"),
    patch(4, 30, 4, 4, "impassable", "shaft"),
    patch(4, 40, 4, 4, "difficult"),
    ladder((26.7, 13, 0), (25.3, 13, 3)),
)


def near(*point):
    return pytest.approx(point, abs=0.02)


def test_equal_boards_share_a_terrain_and_old_ones_are_dropped():
    board = REAL_BOARDS[0]
    terrain = terrain_of(board)
    assert terrain_of(Board.model_validate_json(board.model_dump_json())) is terrain
    for number in range(BOARDS_KEPT):
        terrain_of(Board(id=str(number), name="Empty"))
    assert terrain_of(board) is not terrain


@pytest.mark.parametrize(
    ("x", "y", "levels"),
    [
        (0.5, 0.5, [0]),
        (0.4, 5, []),
        (9.5, 13, [0]),
        (9.6, 13, []),
        (9.6, 9.6, [0]),
        (13, 13, [3]),
        (20, 13, [0, 3]),
        (19, 11.6, [0]),
        (32, 32, []),
        (30, 30, [0]),
        (41, 5, [1.2]),
        (6, 32, []),
        (6, 42, [0]),
    ],
)
def test_the_heights_at_which_a_model_can_stand(x, y, levels):
    assert [z for z in YARD.heights if YARD.standable(Point(x, y, z))] == levels


def test_the_surface_below_ignores_clearance():
    assert YARD.surface_below(Point(19, 11.6, 9)) == (19, 11.6, 3)
    assert YARD.surface_below(Point(20, 13, 2.9)) == (20, 13, 0)
    assert YARD.surface_below(Point(32, 32, 9)) == (32, 32, 0)


def test_the_nearest_standable_place():
    assert YARD.nearest_standable(Point(5, 5), 1) == (5, 5, 0)
    assert YARD.nearest_standable(Point(10.5, 13), 2) == near(9.5, 13, 0)
    assert YARD.nearest_standable(Point(13, 13), 2) is None
    assert YARD.nearest_standable(Point(5, 5), 2, [Point(5.4, 5)]) == near(4.4, 5, 0)
    assert YARD.nearest_standable(Point(20, 13), 2, [Point(20, 13, 3)]) == (20, 13, 0)
    assert YARD.nearest_standable(Point(20, 15.5, 3), 1) == near(20, 15, 3)


def test_a_ledge_is_measured_from_the_edge_of_the_base():
    assert YARD.ledge(Point(23, 13.5, 3), 1) == near(23, 15.5, 0)
    assert YARD.ledge(Point(23, 13.4, 3), 1) is None
    assert YARD.ledge(Point(10.5, 13, 3), 1) == near(9.5, 13, 0)


def test_parapets_adjoining_floors_steps_and_the_boards_edge_are_no_ledge():
    assert YARD.ledge(Point(19, 12, 3), 1) is None
    assert YARD.ledge(Point(23, 12, 3), 1) == near(23, 10.5, 0)
    assert YARD.ledge(Point(15.8, 13, 3), 1) is None
    assert terrain_with(block(10, 10, 4, 4, 1, roof=True)).ledge(Point(10.2, 12, 1), 1) is None
    assert terrain_with(floor(0, 10, 6, 6)).ledge(Point(0.6, 13, 3), 1) is None
    assert terrain_with(floor(10, 10, 6, 6), block(9, 8, 1, 10, 6)).ledge(Point(10.6, 13, 3), 1) is None


def test_a_fall_ends_on_the_first_floor_below():
    terrain = terrain_with(floor(10, 10, 4, 4, z=6), floor(8, 8, 8, 8))
    assert terrain.ledge(Point(10.5, 12, 6), 1) == near(9.5, 12, 3)


@pytest.mark.parametrize(
    ("start", "heading", "end"),
    [
        ((5, 5, 0), 90, (9, 5, 0)),
        ((7, 13, 0), 90, (9.5, 13, 0)),
        ((9.5, 11, 0), 180, (9.5, 15, 0)),
        ((2, 5, 0), 270, (0.5, 5, 0)),
        ((6, 28, 0), 180, (6, 29.5, 0)),
        ((14, 13, 3), 90, (18, 13, 3)),
        ((19, 13, 3), 0, (19, 11.9, 3)),
        ((19, 13, 3), 180, (19, 17, 0)),
        ((13.8, 13, 3), 270, (9.5, 13, 0)),
    ],
)
def test_thrown_four_inches(start, heading, end):
    assert YARD.thrown(Point(*start), heading, 4) == near(*end)


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ((32, 29.4, 0), "by the silo"),
        ((20, 13, 3), "on the gantry"),
        ((20, 13, 0), "under the gantry"),
        ((13, 13, 3), "on top of the shed"),
        ((6, 42, 0), "in the sludge"),
        ((26.7, 13, 0), "at the foot of a ladder"),
        ((40, 20, 0), "in the open"),
    ],
)
def test_place_names(point, name):
    assert YARD.place_name(Point(*point)) == name


@real_boards
def test_standable_agrees_with_looking_at_every_piece(board):
    terrain, random = terrain_of(board), Random(1)
    for _ in range(1500):
        # On this lattice nothing is within rounding of a straight edge.
        x, y = (random.randrange(-10, 490) / 10 + 0.025 for _ in range(2))
        point = Point(x, y, random.choice([0, *terrain.heights, 2.2]))
        assert terrain.standable(point) == can_stand(board, point), point


@real_boards
def test_spots_are_standable_apart_and_everywhere(board):
    terrain, random = terrain_of(board), Random(2)
    places = [spot.at for spot in terrain.spots]
    assert 200 <= len(places) <= 400
    assert {ladder.head for ladder in board.ladders} <= set(places)
    for index, place in enumerate(places):
        assert can_stand(board, place)
        assert all(math.dist(place, other) >= 1 for other in places[:index])
    for _ in range(200):
        point = random_place(board, random)
        assert min(math.dist(point, place) for place in places) < 4, point


@real_boards
def test_falls_and_throws_end_where_a_model_can_stand(board):
    terrain, random = terrain_of(board), Random(3)
    falls = 0
    for spot in terrain.spots:
        end = terrain.thrown(spot.at, random.uniform(0, 360), distance := random.randint(1, 6))
        assert can_stand(board, end)
        assert end.z <= spot.at.z
        assert flat_distance(spot.at, end) <= distance + (3 if end.z < spot.at.z else 0.01)
        if landing := terrain.ledge(spot.at, 1):
            falls += 1
            assert can_stand(board, landing)
            assert landing.z < spot.at.z - 1
            assert flat_distance(spot.at, landing) <= 4
    assert falls > 10
