import math
import re
from itertools import combinations

import pytest

from rules.core.board_generator import generate_board
from rules.core.boards import boards
from rules.core.geometry import Point
from rules.core.paths import reach
from rules.core.terrain import terrain_of

READY_MADE = list(boards().values())
GENERATED = [generate_board(seed) for seed in range(40)]
POND = boards("scenario-boards")["settling-pond"]
CENTRE = Point(24, 24)


def each(*groups):
    """Runs a test on every board, in one go for each group."""
    return pytest.mark.parametrize("group", groups, ids=["ready-made", "generated", "pond"][: len(groups)])


def gap(a, b):
    """The clear distance between two footprints, as seen from above."""

    def core(piece):
        radius = piece.width / 2 if piece.round else 0
        west, north = piece.x + radius, piece.y + radius
        return west, north, piece.x + piece.width - radius, piece.y + piece.depth - radius, radius

    (aw, an, ae, as_, ar), (bw, bn, be, bs, br) = core(a), core(b)
    return math.hypot(max(0, aw - be, bw - ae), max(0, an - bs, bn - as_)) - ar - br


def middle(piece):
    return piece.x + piece.width / 2, piece.y + piece.depth / 2


def test_ready_made_boards_are_listed_by_id():
    assert {"blackwater-sump", "cinder-foundry", "gallows-market"} <= set(boards())
    assert all(board.id == key for key, board in boards().items())


def test_a_seed_always_gives_the_same_board_and_no_other_seed_does():
    assert generate_board(7) == GENERATED[7]
    assert GENERATED[7].id == "generated"
    assert len({board.blocks for board in GENERATED}) == len(GENERATED)


@each(READY_MADE, GENERATED)
def test_boards_are_full_and_have_two_upper_levels(group):
    for board in group:
        assert 45 <= len(board.blocks) <= 65
        assert 6 <= len(board.floors) <= 12
        assert 8 <= len(board.ladders) <= 14
        assert len(board.ground) >= 2
        assert terrain_of(board).heights == (0, 1, 3, 6)


@each(READY_MADE, GENERATED, [POND])
def test_every_piece_is_on_the_board_with_a_name_that_fits_a_sentence(group):
    for board in group:
        for piece in (*board.blocks, *board.floors, *board.ground):
            assert 0 <= piece.x <= board.width - piece.width, piece
            assert 0 <= piece.y <= board.depth - piece.depth, piece
            assert not piece.round or piece.width == piece.depth, piece
            assert re.fullmatch(r"(?!the |an? )[a-z ]+", piece.name), piece


@each(READY_MADE, GENERATED, [POND])
def test_blocks_either_touch_or_leave_a_lane(group):
    narrow = [
        (board.name, a.name, a.x, a.y, b.name, b.x, b.y)
        for board in group
        for a, b in combinations([block for block in board.blocks if block.z == 0], 2)
        if abs(gap(a, b)) > 0.01 and gap(a, b) < 1.49
    ]
    assert narrow == []


@each(READY_MADE, GENERATED, [POND])
def test_gantries_are_wide_and_some_have_a_gap_to_leap(group):
    for board in group:
        assert min(min(floor.width, floor.depth) for floor in board.floors) >= 2
        decks = [(floor, floor.z) for floor in board.floors]
        decks += [(block, block.height) for block in board.blocks if block.roof]
        leaps = [
            (a, b)
            for (a, z), (b, other_z) in combinations(decks, 2)
            if z == other_z > 1 and 1.99 <= gap(a, b) <= 4
            if not any(gap(a, c) < 0.01 and gap(b, c) < 0.01 for c, _ in decks)
        ]
        assert len(leaps) >= 2, board.name


@each(READY_MADE, GENERATED)
def test_every_edge_has_cover_to_deploy_behind(group):
    for board in group:
        places = [middle(block) for block in board.blocks if block.z == 0]
        for axis in (0, 1):
            assert sum(place[axis] <= 8 for place in places) >= 4, board.name
            assert sum(place[axis] >= 40 for place in places) >= 4, board.name


@each(READY_MADE, GENERATED)
def test_the_centre_is_open_with_cover_on_every_side(group):
    for board in group:
        terrain = terrain_of(board)
        assert all(terrain.standable(Point(24 + x, 24 + y)) for x in (-1.5, 0, 1.5) for y in (-1.5, 0, 1.5))
        near = [middle(block) for block in board.blocks if math.dist(middle(block), CENTRE[:2]) <= 6]
        sides = {round(math.atan2(y - 24, x - 24) / (math.pi / 2)) % 4 for x, y in near}
        assert sides == {0, 1, 2, 3}, board.name


@each(READY_MADE, GENERATED, [POND])
def test_a_model_can_stand_at_both_ends_of_every_ladder(group):
    for board in group:
        terrain = terrain_of(board)
        ends = [Point(*end) for ladder in board.ladders for end in (ladder.foot, ladder.head)]
        assert [end for end in ends if not terrain.standable(end)] == [], board.name


@each(READY_MADE, GENERATED[:5])
def test_every_spot_can_be_walked_to_from_the_centre(group):
    for board in group:
        terrain = terrain_of(board)
        walk = reach(terrain, CENTRE, math.inf)
        assert {spot.at.z for spot in terrain.spots} == {0, 1, 3, 6}
        assert [spot.at for spot in terrain.spots if walk.route(spot.at) is None] == [], board.name


@each(READY_MADE, GENERATED[:5], [POND])
def test_every_floor_and_roof_can_be_reached_on_foot(group):
    for board in group:
        terrain = terrain_of(board)
        walk = reach(terrain, Point(board.width / 2, board.depth / 2), math.inf)
        for surface in terrain.surfaces:
            place = terrain.nearest_standable(Point(surface.x, surface.y, surface.top), 1)
            assert place, (board.name, surface.name)
            assert walk.route(place), (board.name, surface.name)


@each(READY_MADE, GENERATED)
def test_there_is_room_for_five_at_the_centre_and_ten_along_every_edge(group):
    middle_places = [Point(x, y) for x in range(21, 28, 2) for y in range(21, 28, 2)]
    for board in group:
        standable = terrain_of(board).standable
        assert sum(map(standable, middle_places)) >= 5, board.name
        for edge in (1, 47):
            assert sum(standable(Point(along, edge)) for along in range(1, 48, 2)) >= 10, board.name
            assert sum(standable(Point(edge, along)) for along in range(1, 48, 2)) >= 10, board.name


def test_the_pond_is_the_same_from_every_edge():
    pieces = [*POND.blocks, *POND.floors, *(patch for patch in POND.ground if not patch.dangerous)]
    plan = {(p.x, p.y, p.width, p.depth, getattr(p, "z", 0), getattr(p, "height", 0)) for p in pieces}
    assert {(round(36 - y - depth, 2), x, depth, width, *up) for x, y, width, depth, *up in plan} == plan


def test_the_pond_has_room_and_cover_for_twelve_a_foot_from_the_centre_line():
    terrain = terrain_of(POND)
    assert sum(terrain.standable(Point(x, y)) for x in range(7, 30, 2) for y in (1, 3)) >= 12
    assert sum(block.z == 0 and block.y + block.depth <= 6 for block in POND.blocks) >= 4
    assert all(min(patch.x, patch.y) >= 6 for patch in POND.ground)


def test_the_pond_has_two_upper_levels_and_its_ground_needs_no_ladder():
    terrain, flat = terrain_of(POND), terrain_of(POND.model_validate({**POND.model_dump(), "ladders": ()}))
    walk = reach(terrain, Point(18, 18), math.inf)
    assert terrain.heights == (0, 3, 6)
    assert [spot.at for spot in terrain.spots if walk.route(spot.at) is None] == []
    walk = reach(flat, Point(18, 18), math.inf)
    assert [spot.at for spot in flat.spots if spot.at.z == 0 and walk.route(spot.at) is None] == []
