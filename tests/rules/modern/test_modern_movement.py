import pytest

from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.measure import gap
from rules.modern.actions import Face, Open, StandUp
from rules.modern.battle import Battle
from rules.modern.routes import survey
from tests.support.pond import MODERN, Duel
from tests.support.survey import block, floor, ladder, patch

rule = pytest.mark.rule


def alone(kane=None, **terrain):
    return Duel(away=30, kane=kane, terrain=terrain)


def aloft(z, *floors, blocks=(), **kane):
    """Kane stands a quarter of an inch from the east edge of a deck."""
    duel = alone(kane, floors=[floor(1, 18, 4.75, 6, z), *floors], blocks=blocks)
    duel.kane.at = Point(5, 21, z)
    return duel


def assert_reaches(duel, last, too_far, *faces, **order):
    with pytest.raises(RefusalError, match="away;"):
        duel.go(too_far, **order)
    log = duel.go(last, *faces, **order)
    assert duel.kane.at == Point(*last)
    return log


@rule("modern.move")
def test_a_move_is_m_inches_and_may_be_made_twice():
    duel = alone()
    assert_reaches(duel, (10, 21), (10.1, 21))
    duel.go((15, 21))
    assert duel.state.to_act == 1
    assert_reaches(alone(), (15, 21), (15.1, 21), pace="double")


@rule("modern.move")
def test_a_move_keeps_an_inch_from_enemies_who_are_not_seriously_injured():
    duel = Duel(away=4)
    with pytest.raises(RefusalError, match='Only a charge may come within 1"'):
        duel.go((8.1, 21))
    duel.go((8, 21))
    duel.grub.condition = "down"
    duel.go((9, 21))
    assert duel.kane.at.x == 9


@rule("modern.turning")
def test_turning_is_free_until_he_has_attacked():
    duel = Duel("lasgun")
    duel.play(Face("Kane", 180))
    assert (duel.kane.facing, duel.state.activation.actions) == (180, 2)
    duel.shoot(1, 2)
    with pytest.raises(RefusalError, match="only by moving"):
        duel.play(Face("Kane", 180))


@rule("modern.take-cover", "modern.stand-up")
def test_taking_cover_is_half_a_move_and_standing_up_an_action():
    duel = alone()
    assert_reaches(duel, (7.5, 21), (7.6, 21), pace="cover")
    with pytest.raises(RefusalError, match="Kane is pinned"):
        duel.go((9, 21))
    duel.play(StandUp("Kane"))
    assert (duel.kane.condition, duel.state.to_act) == ("standing", 1)


@rule("modern.spring-up")
@pytest.mark.parametrize(("die", "actions"), [(3, 1), (4, 2)])
def test_spring_up(die, actions):
    duel = alone({"skills": ["spring-up"]})
    duel.kane.condition = "pinned"
    duel.play(StandUp("Kane"), die)
    assert (duel.kane.condition, duel.state.activation.actions) == ("standing", actions)


@rule("modern.crawl")
@pytest.mark.parametrize("condition", ["pinned", "down"])
def test_a_crawl_is_half_a_move_for_both_actions(condition):
    duel = alone()
    duel.kane.condition = condition
    assert_reaches(duel, (7.5, 21), (7.6, 21), pace="crawl")
    assert (duel.kane.condition, duel.state.to_act) == (condition, 1)


@rule("modern.difficult-ground")
def test_difficult_ground_costs_double():
    log = assert_reaches(alone(ground=[patch(6, 0, 10, 48, "difficult")]), (8, 21), (8.1, 21))
    assert "modern.difficult-ground" in log.rules


@rule("modern.dangerous-ground")
@pytest.mark.parametrize(("die", "condition"), [(3, "out"), (4, "standing")])
def test_dangerous_ground_takes_an_initiative_test(die, condition):
    duel = alone(ground=[patch(6, 0, 1, 48, "difficult", dangerous=True)])
    duel.go((9, 21), die)
    assert duel.kane.condition == condition


@rule("modern.obstacles")
@pytest.mark.parametrize("height", [0.75, 1.1, 2])
def test_an_obstacle_costs_its_height(height):
    duel = alone(blocks=[block(6, 0, 0.5, 48, height)])
    log = assert_reaches(duel, (10 - height, 21), (10.1 - height, 21))
    assert "modern.obstacles" in log.rules


@rule("modern.ladders")
def test_a_ladder_costs_its_length():
    duel = alone(floors=[floor(5.5, 18, 6, 6)], ladders=[ladder((5, 21, 0), (6, 21, 3))])
    assert "modern.ladders" in assert_reaches(duel, (7, 21, 3), (8.1, 21, 3)).rules


@rule("modern.climbing")
def test_climbing_costs_double():
    duel = alone(blocks=[block(5.5, 18, 8, 6, 3, roof=True)])
    log = assert_reaches(duel, (8, 21, 3), (9.6, 21, 3), pace="double", way="climb")
    assert "modern.climbing" in log.rules


@rule("modern.jumping")
@pytest.mark.parametrize(("z", "needs"), [(2, 3), (3, 4), (4, 4), (5, 5), (7, 6)])
def test_jumping_down_is_harder_for_each_two_inches_after_the_first_two(z, needs):
    duel = aloft(z, i=3)
    duel.go((8, 21), needs, way="jump")
    assert (duel.kane.at, duel.kane.condition) == (Point(8, 21), "standing")
    duel = aloft(z, i=3)
    duel.go((8, 21), needs - 1, *[1] * (z > 2), way="jump")
    assert (duel.kane.at.z, duel.kane.condition, duel.state.to_act) == (0, "pinned", 1)


@rule("modern.leaping")
@pytest.mark.parametrize(("width", "faces", "z"), [(0.9, (), 3), (2, (4,), 3), (2, (3, 1), 0)])
def test_leaping_a_gap_wider_than_a_base_takes_an_initiative_test(width, faces, z):
    duel = aloft(3, floor(5.75 + width, 18, 5, 6))
    duel.go((9, 21, 3), *faces, way="leap")
    assert duel.kane.at.z == z


@rule("modern.falling")
@pytest.mark.parametrize(
    ("z", "strength", "ap", "damage"),
    [
        (2.5, 3, 0, 1),
        (5, 3, 0, 1),
        (5.5, 5, -1, 1),
        (7, 5, -1, 1),
        (8, 7, -2, 2),
        (9, 7, -2, 2),
        (10, 9, -3, 3),
    ],
)
def test_going_prone_at_an_edge_risks_a_fall_that_hurts_by_its_height(z, strength, ap, damage):
    duel = aloft(z, w=5, gear=["light-carapace", "armoured-undersuit"])
    log = duel.go((5, 21, z), 3, 6, 2 - ap, pace="cover")
    assert f"(S{strength} against T3)" in log.text
    assert f"Save: needs {3 - ap}+" in log.text
    assert (duel.kane.at.z, duel.kane.wounds, duel.state.to_act) == (0, 5 - damage, 1)


@rule("modern.falling")
def test_a_railing_helps_and_a_one_always_falls():
    railing = [block(5.55, 18, 0.2, 6, 0.75, z=3)]
    assert "needs 3+ (I 4+, +1 railing), rolls 3. Hangs on." in (
        aloft(3, blocks=railing).go((5, 21, 3), 3, pace="cover").text
    )
    assert "Falls." in aloft(3, blocks=railing, i=2).go((5, 21, 3), 1, 1, pace="cover").text
    assert "teeters" not in aloft(3).go((3.5, 21, 3), pace="cover").text


@rule("modern.falling")
def test_whoever_is_landed_on_is_pinned_and_takes_the_same_hit():
    duel = aloft(6)
    under = duel.add(0, "Under", (6.3, 21))
    assert "To wound Under: needs 3+ (S5" in duel.go((5, 21, 6), 3, 1, 3, 1, pace="cover").text
    assert (under.condition, under.flesh_wounds) == ("pinned", 1)


@rule("modern.catfall")
def test_catfall_halves_the_height():
    assert "(S3 against T3)" in aloft(10, skills=["catfall"]).go((5, 21, 10), 3, 1, pace="cover").text


@rule("modern.loot-caskets")
@pytest.mark.parametrize(
    ("how", "faces", "role", "credits"),
    [
        ("bypass", (4, 3), "casket", 0),
        ("bypass", (4, 4, 1, 2), "frag trap", 0),
        ("bypass", (4, 4, 2, 5), None, 5),
        ("bypass", (4, 4, 3, 1), None, 1),
        ("bypass", (4, 4, 4), "ammo cache", 0),
        ("smash", (2,), "casket", 0),
        ("smash", (3, 1, 2), "frag trap", 0),
        ("smash", (3, 2, 2), "frag trap", 0),
        ("smash", (3, 4, 6), None, 6),
        ("smash", (3, 5), "ammo cache", 0),
    ],
)
def test_opening_a_casket(how, faces, role, credits):
    duel = alone({"intelligence": 8})
    casket, far = duel.casket((7, 21)), duel.casket((5, 23.1))
    with pytest.raises(RefusalError, match='within 1"'):
        duel.play(Open("Kane", far.id, how))
    duel.play(Open("Kane", casket.id, how), *faces)
    assert (casket.role if casket.present else None, duel.state.camps[0].credits) == (role, credits)


@rule("modern.carrying-caskets")
def test_a_carried_casket_ends_in_base_contact():
    duel = alone()
    casket, far = duel.casket((5, 23)), duel.casket((5, 18))
    with pytest.raises(RefusalError, match='within 1"'):
        duel.go((10, 21), casket=far.id)
    duel.go((10, 21), casket=casket.id)
    assert gap(casket.at, Point(10, 21)) == pytest.approx(0, abs=0.02)


@rule("modern.frag-trap")
@pytest.mark.parametrize(
    ("faces", "left", "condition"),
    [((1,), False, "standing"), ((3,), True, "standing"), ((4, 1, 4, 1), False, "pinned")],
)
def test_coming_within_two_inches_of_a_frag_trap(faces, left, condition):
    duel = alone()
    trap = duel.casket((12, 21), "frag trap")
    duel.go((8.9, 21))
    duel.go((10, 21), *faces)
    assert (trap.present, duel.kane.condition, duel.kane.flesh_wounds) == (left, condition, len(faces) > 1)


@rule("modern.obstacles")
def test_on_the_pond_every_route_costs_what_its_legs_add_up_to():
    battle = Battle(MODERN.start(Setup("water-guild", ("orlock", "escher")), SeededDice("legs"))[0])
    vaulted = 0
    for fighter in battle.state.fighters[::4]:
        around = survey(battle, fighter, 16, "climb")
        for spot, cost in around.spots():
            legs = around.route(spot.at).legs
            vaulted += any(leg.kind == "vault" for leg in legs)
            assert sum(leg.cost for leg in legs) == pytest.approx(cost, abs=0.01)
    assert vaulted > 20
