"""Routes worked out by hand."""

import math

import pytest

from rules.core.geometry import Point
from rules.core.paths import UNREACHABLE, Mobility, distance_field, reach, route
from tests.support.survey import block, floor, ladder, patch, terrain_with

WEST, EAST = Point(10, 20), Point(20, 20)
FLIER, CLIMBER, JUMPER = Mobility(flies=True), Mobility(climbs=True), Mobility(jumps=True)
SHED = block(15, 15, 10, 10, 3, roof=True)
ROOF = Point(20, 20, 3)


def kinds(found):
    return [leg.kind for leg in found.legs]


def across(width, height, **more):
    """A board with a block right across it, between WEST and EAST."""
    return terrain_with(block(14, 0, width, 48, height, **more))


def test_open_ground_costs_exactly_its_length():
    terrain = terrain_with()
    assert route(terrain, Point(3, 3), Point(6, 7)) == ((3, 3, 0), (((6, 7, 0), 5, "walk"),), 5)
    assert reach(terrain, Point(3, 3), 5).route(Point(6, 7)).cost == 5
    assert reach(terrain, Point(3, 3), 4.99).route(Point(6, 7)) is None
    assert route(terrain, WEST, WEST) == (WEST, (), 0)
    assert route(terrain, WEST, WEST).end == WEST


def test_there_is_no_route_to_or_from_thin_air():
    assert route(terrain_with(SHED), WEST, EAST) is None
    assert route(terrain_with(SHED), WEST, Point(5, 5, 3), FLIER) is None
    assert reach(terrain_with(SHED), Point(5, 5, 2), 8).spots() == []


@pytest.mark.parametrize("radius", [0.5, 1, 3])
def test_round_a_cylinder_is_two_tangents_and_an_arc(radius):
    terrain = terrain_with(block(15 - radius, 20 - radius, 2 * radius, 2 * radius, 3, round=True))
    wide = radius + 0.5
    tape = 2 * math.sqrt(25 - wide**2) + 2 * wide * math.asin(wide / 5)
    assert tape <= route(terrain, WEST, EAST).cost <= tape * 1.015


@pytest.mark.parametrize(("gap", "passes"), [(1, True), (0.95, False)])
def test_a_doorway_must_be_as_wide_as_a_base(gap, passes):
    terrain = terrain_with(block(14, 0, 1, 10, 3), block(14, 10 + gap, 1, 38 - gap, 3))
    assert (route(terrain, WEST, EAST) is not None) == passes


@pytest.mark.parametrize(("going", "cost"), [("difficult", 13), ("very-difficult", 19)])
@pytest.mark.rule("classic.ground")
def test_bad_ground(going, cost):
    found = route(terrain_with(patch(14, 0, 3, 48, going)), WEST, EAST)
    assert [leg.cost for leg in found.legs] == pytest.approx([4, cost - 7, 3])
    assert found.cost == pytest.approx(cost)


def test_overlapping_ground_costs_the_worse_rate():
    terrain = terrain_with(patch(12, 0, 4, 48, "difficult"), patch(15, 0, 2, 48, "very-difficult"))
    assert route(terrain, WEST, EAST).cost == pytest.approx(2 + 3 * 2 + 2 * 4 + 3)


def test_bad_ground_is_skirted_when_that_is_cheaper():
    found = route(terrain_with(patch(13, 16, 4, 8, "very-difficult")), WEST, EAST)
    assert found.cost == pytest.approx(5 + 4 + 5, abs=0.05)


def test_bad_ground_is_entered_and_left_by_the_short_way():
    terrain, inside = terrain_with(patch(10, 21, 12, 8, "very-difficult")), Point(15, 21.5)
    for start, goal in [(WEST, inside), (inside, WEST)]:
        assert route(terrain, start, goal).cost == pytest.approx(math.hypot(5, 1) + 0.5 * 4, abs=0.02)


@pytest.mark.rule("classic.ground")
def test_impassable_ground_stops_all_but_a_flier():
    terrain = terrain_with(patch(14, 0, 3, 48, "impassable"))
    assert route(terrain, WEST, EAST) is None
    assert route(terrain, WEST, EAST, FLIER).legs == ((EAST, 10, "fly"),)


@pytest.mark.parametrize(
    ("width", "height", "cost"), [(0.5, 0.9, 10), (2, 0.9, 12), (0.5, 1, 12), (0.5, 2, 12)]
)
@pytest.mark.rule("classic.barriers")
def test_barriers(width, height, cost):
    found = route(across(width, height), WEST, EAST)
    assert found.cost == pytest.approx(cost)
    assert kinds(found) == (["walk"] if cost == 10 else ["walk", "vault", "walk"])


def test_what_a_barrier_costs_depends_on_the_model():
    terrain = across(0.5, 1.5)
    for mobility, cost in [(Mobility(barrier_cost=2.5), 12.5), (Mobility(leap=1), 10), (FLIER, 10)]:
        assert route(terrain, WEST, EAST, mobility).cost == pytest.approx(cost)


@pytest.mark.rule("classic.barriers")
def test_a_high_or_stacked_barrier_is_impassable():
    assert route(across(0.5, 2.1), WEST, EAST) is None
    assert route(terrain_with(block(14, 0, 1, 48, 1.5), block(14, 0, 1, 48, 1.5, z=1.5)), WEST, EAST) is None


def test_a_short_barrier_is_walked_round():
    found = route(terrain_with(block(14, 19, 0.5, 2, 1.5)), WEST, EAST)
    assert set(kinds(found)) == {"walk"}
    assert 10 < found.cost < 10.6


def test_the_seam_of_two_barriers_is_paid_for_once():
    terrain = terrain_with(block(14, 0, 0.5, 20, 1.5), block(14, 20, 0.5, 28, 1.5))
    assert route(terrain, WEST, EAST).cost == pytest.approx(12)


def test_a_plinth_is_walked_on_to_and_over():
    terrain = across(3, 1, roof=True)
    assert route(terrain, WEST, Point(16, 28, 1)).cost == pytest.approx(10)
    over = route(terrain, WEST, EAST)
    assert over.cost == pytest.approx(10)
    assert [leg.to.z for leg in over.legs] == [0, 1, 1, 0, 0]


@pytest.mark.rule("classic.ladders")
def test_stairs():
    treads = [block(13, 19, 1, 2, 1, roof=True), block(14, 19, 1, 2, 2, roof=True)]
    terrain = terrain_with(SHED, *treads)
    assert route(terrain, WEST, ROOF).cost == pytest.approx(10, abs=0.2)
    assert route(terrain, ROOF, WEST).cost == pytest.approx(10, abs=0.2)


@pytest.mark.rule("classic.ladders")
def test_a_ladder_costs_its_height_and_the_step_across():
    terrain = terrain_with(SHED, ladder((14.5, 20, 0), (15.5, 20, 3)))
    assert route(terrain, WEST, ROOF).legs == (
        ((14.5, 20, 0), 4.5, "walk"),
        ((15.5, 20, 3), 4, "ladder"),
        (ROOF, 4.5, "walk"),
    )
    assert route(terrain, ROOF, WEST).cost == 13
    assert route(terrain, WEST, ROOF, Mobility(ladders=False)) is None
    assert route(terrain, WEST, ROOF, avoid=[Point(15.5, 20, 3)]) is None


def test_a_walk_follows_a_bend_in_a_gantry():
    terrain = terrain_with(floor(10, 10, 10, 2), floor(18, 12, 2, 10))
    found = route(terrain, Point(11, 11, 3), Point(19, 19, 3))
    assert [leg.to for leg in found.legs] == [(18, 12, 3), (19, 19, 3)]


def test_climbing_pays_the_height():
    for start, goal in [(WEST, ROOF), (ROOF, WEST)]:
        found = route(terrain_with(SHED), start, goal, CLIMBER)
        assert kinds(found) == ["walk", "climb", "walk"]
        assert found.cost == pytest.approx(13, abs=0.2)


def test_climbing_between_floors_whose_edges_are_flush():
    terrain = terrain_with(floor(10, 10, 4, 4), floor(10, 10, 4, 4, z=6))
    assert route(terrain, Point(11, 12, 3), Point(11, 12, 6), CLIMBER).cost == pytest.approx(5, abs=0.1)


def test_jumping_is_free_and_only_down():
    found = route(terrain_with(SHED), ROOF, WEST, JUMPER)
    assert kinds(found) == ["walk", "jump", "walk"]
    assert found.cost == pytest.approx(10, abs=0.2)
    assert route(terrain_with(SHED), WEST, ROOF, JUMPER) is None


@pytest.mark.parametrize(("leap", "z", "lands"), [(3, 6, True), (3, 3, True), (2.9, 6, False), (6, 9, False)])
def test_leaping_a_gap_of_three_inches(leap, z, lands):
    terrain = terrain_with(floor(8, 18, 5, 4, z=6), floor(16, 18, 5, 4, z=z))
    found = route(terrain, Point(10, 20, 6), Point(20, 20, z), Mobility(leap=leap))
    assert (found and (kinds(found), round(found.cost, 6))) == (
        (["walk", "leap", "walk"], 10) if lands else None
    )


def test_flying_up_costs_double_and_down_half():
    assert route(terrain_with(SHED), WEST, ROOF, FLIER).cost == pytest.approx(10 + 6)
    assert route(terrain_with(SHED), ROOF, WEST, FLIER).cost == pytest.approx(10 + 1.5)
    assert route(across(1, 4), WEST, EAST, FLIER).cost == pytest.approx(10 + 8 + 2)
    assert route(terrain_with(block(14, 19, 1, 2, 4)), WEST, EAST, FLIER).cost < 10.6


def test_a_flier_goes_round_the_floor_above_him():
    found = route(terrain_with(floor(10, 10, 6, 6)), Point(11, 13), Point(11, 13, 3), FLIER)
    assert found.cost == pytest.approx(1.5 + 6 + 1.5, abs=0.3)


def test_enemies_are_walked_round_and_may_be_touched():
    terrain, enemy = terrain_with(), Point(15, 20)
    tape = 2 * math.sqrt(24) + 2 * math.asin(1 / 5)
    assert tape <= route(terrain, WEST, EAST, avoid=[enemy]).cost <= tape * 1.01
    assert route(terrain, WEST, Point(14, 20), avoid=[enemy]).cost == 4
    assert route(terrain, Point(14, 20), WEST, avoid=[enemy]).cost == 4
    assert route(terrain, Point(14, 20), Point(16, 20), avoid=[enemy]).cost == pytest.approx(
        math.pi, rel=0.06
    )
    assert route(terrain, WEST, Point(14.5, 20), avoid=[enemy]) is None
    assert route(terrain, WEST, EAST, avoid=[Point(15, 20, 3)]).cost == 10


def test_an_enemy_can_hold_a_doorway():
    terrain = terrain_with(block(14, 0, 1, 19, 3), block(14, 21, 1, 27, 3))
    assert route(terrain, WEST, EAST, avoid=[Point(14.5, 20)]) is None


def test_a_distance_field_leads_round_walls():
    terrain = terrain_with(block(14, 0, 1, 40, 3))
    distance = distance_field(terrain, EAST)
    assert distance(EAST) == 0
    assert distance(Point(13, 20)) > distance(Point(10, 35)) > distance(Point(17, 35))


def test_a_distance_field_still_slopes_toward_a_goal_that_is_out_of_reach():
    distance = distance_field(terrain_with(SHED), ROOF)
    assert distance(Point(2, 20)) > distance(WEST) > UNREACHABLE
    assert distance_field(terrain_with(SHED), ROOF, FLIER)(WEST) == pytest.approx(16, rel=0.1)
