"""The clip harness, the grapnel and the Malcadon's threads."""

import pytest

from rules.classic.actions import Go, Grapple, Overwatch, Winch
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, refused
from tests.support.survey import floor

EDGE = Point(11.5, 21, 3)


def on_the_edge(*, steps=False):
    """Brakk has had a turn on a gantry, and it is Kane's again."""
    arena = FiringRange(floor(11, 11, 20, 20))
    kane, brakk = arena.kane("laspistol", bs=3), arena.brakk(EDGE, traits=["clip-harness"])
    arena.end_turn()
    if steps:
        arena.play(Go("Brakk", EDGE._replace(y=22)))
    arena.end_turn()
    return arena, kane, brakk


@pytest.mark.rule("classic.clip-harness")
@pytest.mark.parametrize(("die", "dangling"), [(3, False), (4, True)])
def test_a_fastened_harness_stops_a_fall_until_he_passes_an_initiative_test(die, dangling):
    arena, kane, brakk = on_the_edge()
    arena.shoot(kane, brakk, 5, 1, 4)
    assert (brakk.at, brakk.wounds, brakk.helpless) == (EDGE, 1, True)
    arena.end_turn(die)
    assert brakk.helpless == dangling


@pytest.mark.rule("classic.clip-harness")
def test_one_who_moved_is_not_fastened():
    arena, kane, brakk = on_the_edge(steps=True)
    arena.shoot(kane, brakk, 5, 1, 4, 1)
    assert brakk.at.z == 0


@pytest.mark.rule("classic.clip-harness")
def test_an_enemy_who_reaches_him_cuts_the_line():
    arena, kane, brakk = on_the_edge()
    arena.shoot(kane, brakk, 5, 1, 4)
    vex = arena.add(0, "Vex", (18, 21, 3))
    arena.end_turn(4)
    arena.end_turn()
    arena.type("charge", vex, target="Brakk")
    log = arena.end_turn(1)
    assert "Vex cuts the line" in log.text
    assert (brakk.at.z, brakk.helpless, vex.foes) == (0, False, [])


def below_a_gantry():
    arena = FiringRange(floor(12, 15, 4, 12))
    kane = arena.kane("lasgun", traits=["grapnel"])
    arena.brakk((40, 21), "lascannon", kind="heavy")
    arena.to_shooting()
    return arena, kane


LEDGE = Point(12.5, 21, 3)


@pytest.mark.rule("classic.grapnel")
def test_a_grapnel_hits_at_minus_1_and_winching_is_the_next_move():
    arena, kane = below_a_gantry()
    option = arena.offers(kane, "Grapnel to")[0]
    arena.play(option.action, 5)
    with refused(arena, "fired a grapnel this turn"):
        arena.play(option.action)
    arena.next_round()
    arena.play(arena.offers(kane, "Winch to")[0].action)
    assert (kane.at, kane.at.z) == (option.at, 3)
    assert not arena.offers(kane, "Move to")


@pytest.mark.rule("classic.grapnel")
@pytest.mark.parametrize(("die", "rounds"), [(4, 1), (5, 2)])
def test_a_miss_or_a_line_left_for_a_turn_is_no_use(die, rounds):
    arena, _ = below_a_gantry()
    arena.play(Grapple("Kane", LEDGE), die)
    for _ in range(rounds):
        arena.next_round()
    with refused(arena, "Kane has no grapnel line"):
        arena.play(Winch("Kane"))


@pytest.mark.rule("classic.grapnel")
def test_a_grapnel_can_run_out_of_ammo():
    arena, kane = below_a_gantry()
    arena.type("shoot", kane, 6, 5, target="G11 L1", weapon="grapnel")
    arena.next_round()
    assert arena.offers(kane, "Winch to G11 L1")
    arena.to_shooting()
    assert not arena.offers(kane, "Grapnel")
    with refused(arena, "out of ammo"):
        arena.play(Grapple("Kane", LEDGE))


@pytest.mark.rule("classic.grapnel")
def test_its_reach_is_a_house_value():
    arena, _ = below_a_gantry()
    with refused(arena, 'a grapnel reaches 16"'):
        arena.play(Grapple("Kane", Point(23, 21)))
    arena.state.house = {"classic.grapnel.range": "5"}
    with refused(arena, 'a grapnel reaches 5"'):
        arena.play(Grapple("Kane", LEDGE))


@pytest.mark.rule("classic.grapnel")
def test_one_who_is_hit_on_the_wire_ends_up_where_he_can_stand():
    arena, kane = below_a_gantry()
    arena.play(Grapple("Kane", LEDGE), 5)
    arena.end_turn()
    arena.state.orders[1]["overwatch"] = "close"
    arena.state.fighters[-1].at = Point(29, 21)
    arena.play(Overwatch("Brakk"))
    arena.end_turn()
    arena.play(Winch("Kane"), 5, 1)
    assert (kane.condition, kane.at) == ("pinned", (5, 21, 0))


@pytest.mark.rule("spyrer.web-climb")
@pytest.mark.parametrize("y", [20.2, 20.6, 21, 21.4])
def test_a_malcadon_climbs_straight_up_anywhere_along_an_edge(y):
    arena = FiringRange(floor(12, 15, 4, 12))
    arena.add(0, "Silk", (11, y), kind="malcadon")
    assert 'Silk moves 5" to' in arena.play(Go("Silk", Point(13, y, 3))).text
