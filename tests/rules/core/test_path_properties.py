"""Routes on real and random boards, checked by stepping along them and against a search of a fine grid."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pytest

from rules.core.geometry import Point, flat_distance
from rules.core.paths import Mobility, distance_field, reach, route
from rules.core.sight import cover
from rules.core.terrain import Terrain, terrain_of
from tests.support import survey
from tests.support.survey import REAL_BOARDS, block, floor, patch, random_place, terrain_with, top

MOBILITIES = {
    "walk": Mobility(),
    "climb": Mobility(climbs=True),
    "jump": Mobility(jumps=True),
    "leap": Mobility(leap=4),
    "fly": Mobility(flies=True),
}
real_boards = pytest.mark.parametrize("board", REAL_BOARDS, ids=lambda board: board.id)


def check_walk(board, start, leg, mobility):
    low = min(start.z, leg.to.z)
    points = survey.points_along(start, leg.to, 0.2)
    for point in points:
        assert survey.on_board(board, point)
        assert not survey.in_pit(board, point)
        assert any(
            abs(z - point.z) <= (0 if start.z == leg.to.z else 1)
            for z in survey.surfaces_at(board, *point[:2])
        )
        for piece in survey.touched(board, point):
            height = top(piece) - low
            free = (height <= 1 and piece.roof) or (height < 1 and min(piece.width, piece.depth) < 1)
            assert free or (leg.kind == "vault" and height <= 2), (point, piece)
    length = flat_distance(start, leg.to)
    if leg.kind == "vault":
        assert length - 1e-5 <= leg.cost <= 4 * length + mobility.barrier_cost + 1e-5
    elif low == 0 and length > 0.01:
        assert leg.cost == pytest.approx(length * survey.rate_at(board, points[0]), abs=1e-5)
    elif low > 1:
        assert leg.cost == pytest.approx(length, abs=1e-5)


def check_in_the_air(board, *path):
    for a, b in pairwise(path):
        for point in survey.points_along(a, b, 0.2):
            assert all(0 < top(piece) - piece.z <= 2 for piece in survey.touched(board, point)), point


def check_route(board, found, goal, mobility, enemies):
    assert found.end == goal
    assert found.cost == pytest.approx(sum(leg.cost for leg in found.legs))
    assert found.cost >= flat_distance(found.start, goal) - 1e-9
    start = found.start
    for leg in found.legs:
        length, rise = flat_distance(start, leg.to), leg.to.z - start.z
        if leg.kind in ("walk", "vault"):
            check_walk(board, start, leg, mobility)
        elif leg.kind == "ladder":
            assert {start, leg.to} in [{ladder.foot, ladder.head} for ladder in board.ladders]
            assert leg.cost >= length + abs(rise) - 1e-9
        elif leg.kind == "fly":
            assert mobility.flies
            assert leg.cost == pytest.approx(length + max(2 * rise, -rise / 2))
            check_in_the_air(board, start, leg.to)
        else:
            assert mobility == MOBILITIES[leg.kind]
            assert rise <= 0 or leg.kind == "climb"
            assert length <= mobility.leap + 0.6
            assert leg.cost >= length + (abs(rise) if leg.kind == "climb" else 0) - 1e-9
            lower, upper = sorted((start, leg.to), key=lambda end: end.z)
            if length:
                check_in_the_air(board, upper, lower._replace(z=upper.z), lower)
        for point in survey.points_along(start, leg.to, 0.2):
            assert all(abs(e.z - point.z) > 1.49 or flat_distance(e, point) > 0.99 for e in enemies)
        start = leg.to


@real_boards
@pytest.mark.parametrize("name", MOBILITIES)
def test_routes_are_legal_and_every_way_of_asking_agrees(board, name):
    terrain, random, mobility = terrain_of(board), Random(7), MOBILITIES[name]
    raised = [spot.at for spot in terrain.spots if spot.at.z]
    checked = 0
    for turn in range(4):
        start = random.choice(raised) if turn % 2 else random_place(board, random)
        nearby = [spot.at for spot in terrain.spots if 1.5 < flat_distance(spot.at, start) < 10]
        enemies = random.sample(nearby, 3)
        within = reach(terrain, start, 12, mobility, enemies)
        costs = {spot.at: cost for spot, cost in within.spots()}
        for goal in random.sample(nearby, 4):
            found = route(terrain, start, goal, mobility, enemies)
            if found is None or found.cost > 12:
                assert goal not in costs
                assert within.route(goal) is None
            else:
                unlisted = reach(terrain, start, 12, mobility, enemies).route(goal)
                assert [costs[goal], within.route(goal).cost, unlisted.cost] == pytest.approx(
                    [found.cost] * 3
                )
            if found:
                check_route(board, found, goal, mobility, enemies)
                checked += 1
    assert checked >= 8


def cluttered_ground(random):
    def piece(make, size, *more):
        x, y, width, depth = (round(random.uniform(*limits), 1) for limits in [(1, 10), (1, 10), size, size])
        circle = random.random() < 0.3
        return make(x, y, width, width if circle else depth, *more, round=circle)

    walls = [piece(block, (0.5, 3.5), 3) for _ in range(5)]
    going = random.choice(["difficult", "very-difficult", "impassable"])
    return terrain_with(*walls, piece(patch, (2, 4), going), size=14), 0


def joined_floors(random):
    x, y = random.randint(2, 10), random.randint(2, 10)
    tank = block(x - 2, y - 1.5, 5, 5, 3, round=True, roof=True)
    floors = [floor(1, y, 12, 2), floor(x, 1, 1.5, 12), floor(11, 1, 2, 12), floor(1, 1, 10, 1.5)]
    return terrain_with(*floors, tank, block(x, y, 1, 1, 3, z=3), size=14), 3


def compare_with_grid(make, seed):
    """Pairs of costs to the same places: the route's, if there is one, and the grid's."""
    random = Random(seed)
    terrain, z = make(random)
    grid = [Point(x / 2, y / 2, z) for x in range(28) for y in range(28)]
    start, enemy = random.sample([point for point in grid if survey.can_stand(terrain.board, point)], 2)
    avoid = [enemy] if math.dist(start, enemy) >= 1 else []
    costs = survey.grid_costs(terrain.board, start, avoid)
    within = reach(terrain, start, 100, avoid=avoid)
    within.spots()
    return [(within.route(goal), costs[goal]) for goal in random.choices(sorted(costs), k=60)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("make", [cluttered_ground, joined_floors])
def test_routes_are_as_short_as_a_fine_grid_finds(make, seed):
    for found, by_grid in compare_with_grid(make, seed):
        assert by_grid * 0.9 - 0.5 <= found.cost <= by_grid * 1.04 + 0.5


@real_boards
def test_walking_back_costs_the_same_and_the_distance_field_is_close(board):
    terrain, random = terrain_of(board), Random(8)
    goal = random_place(board, random)
    distance = distance_field(terrain, goal)
    starts = [spot.at for spot in random.sample(terrain.spots, 8)]
    for start in starts + [random_place(board, random) for _ in range(8)]:
        cost = route(terrain, start, goal).cost
        assert route(terrain, goal, start).cost == pytest.approx(cost, abs=0.01)
        assert cost * 0.97 <= distance(start) <= cost * 1.2 + 1


def test_answers_do_not_depend_on_what_was_asked_before_or_at_the_same_time():
    board, random = REAL_BOARDS[0], Random(9)
    questions = [(random_place(board, random), random_place(board, random), 3 + n) for n in range(14)]

    def answer(terrain, start, goal, budget):
        spots = reach(terrain, start, budget).spots()
        return spots, route(terrain, start, goal), cover(terrain, start, goal)

    shared = Terrain(board)
    with ThreadPoolExecutor(4) as threads:
        backwards = list(threads.map(lambda question: answer(shared, *question), questions[::-1]))
    assert backwards[::-1] == [answer(Terrain(board), *question) for question in questions]
