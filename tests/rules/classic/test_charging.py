"""The charge as a move: how far it goes and how it makes contact."""

import math

import pytest

from rules.classic.actions import Charge, Go, Hide
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, duel, east, refused, screen
from tests.support.survey import floor, ladder, patch

pytestmark = pytest.mark.rule("classic.charge")


def test_a_charge_of_twice_m_ends_in_base_contact_and_costs_the_shot():
    arena, kane, brakk = duel("laspistol", 8)
    arena.play(arena.options(kane)["Charge Brakk"].action)
    assert math.dist(kane.at, brakk.at) == pytest.approx(1, abs=1e-3)
    assert (kane.foes, brakk.foes) == (["Brakk"], ["Kane"])
    with refused(arena, "cannot shoot"):
        arena.shoot(kane, brakk)


@pytest.mark.parametrize("inches", [8.2, 20])
def test_a_charge_that_falls_short_goes_its_full_distance_and_does_nothing_more(inches):
    arena, kane, brakk = duel("lasgun", inches)
    assert not arena.offers(kane, "Charge")
    log = arena.play(Charge("Kane", "Brakk"))
    assert tuple(kane.at) == pytest.approx((13, 21, 0), abs=1e-3)
    assert not kane.foes
    assert "falls short" in log.text
    with refused(arena, "Kane charged this turn and cannot shoot"):
        arena.shoot(kane, brakk)
    with refused(arena, "Kane charged this turn and cannot hide"):
        arena.play(Hide("Kane"))


def test_charges_come_before_other_moves():
    arena, kane, _ = duel("lasgun", 4)
    arena.add(0, "Vex", (5, 5))
    arena.play(Go("Vex", Point(6, 5)))
    assert not arena.offers(kane, "Charge")
    with refused(arena, "Charges come before all other moves"):
        arena.play(Charge("Kane", "Brakk"))


def test_two_chargers_each_find_room_at_one_target():
    arena, kane, brakk = duel("lasgun", 4)
    vex = arena.add(0, "Vex", (3.5, 21))
    arena.play(Charge("Kane", "Brakk"))
    arena.play(Charge("Vex", "Brakk"))
    assert brakk.foes == ["Kane", "Vex"]
    assert math.dist(kane.at, vex.at) >= 0.999
    assert math.dist(vex.at, brakk.at) == pytest.approx(1, abs=1e-3)


def test_contact_across_a_low_wall_counts():
    arena, kane, _ = duel("lasgun", 8, screen(12.9, 1.2))
    assert "over an obstacle" in arena.options(kane)["Charge Brakk"].detail
    arena.play(Charge("Kane", "Brakk"))
    assert kane.foes == ["Brakk"]
    assert kane.at.x < 12.9
    assert kane.turn.over_obstacle


def test_nobody_is_charged_through_a_high_wall():
    arena, _, _ = duel("lasgun", 8, screen(12.9, 3))
    with refused(arena, "Kane has no way to get into contact with Brakk"):
        arena.play(Charge("Kane", "Brakk"))


def test_a_target_at_the_top_of_a_ladder_is_fought_from_it():
    arena = FiringRange(floor(10, 21, 1, 0.2), ladder((9.5, 21.1, 0), (10.5, 21.1, 3)))
    kane, _ = arena.kane(), arena.brakk((10.5, 21.1, 3))
    assert "by ladder" in arena.options(kane)["Charge Brakk"].detail
    arena.play(Charge("Kane", "Brakk"))
    assert (kane.foes, kane.at.z) == (["Brakk"], 0)


@pytest.mark.rule("classic.ground")
@pytest.mark.parametrize(("inches", "foes"), [(4, ["Brakk"]), (4.5, [])])
def test_difficult_ground_halves_a_charge(inches, foes):
    arena, kane, _ = duel("lasgun", inches, patch(0, 0, 20, 44, "difficult"))
    arena.play(Charge("Kane", "Brakk"))
    assert kane.foes == foes
    assert kane.at.x == pytest.approx(9, abs=1e-3)


@pytest.mark.rule("classic.hiding")
def test_neither_friends_nor_hidden_enemies_can_be_charged():
    arena, kane, brakk = duel("lasgun", 6, screen(10.9, 1))
    arena.add(0, "Vex", (5, 18))
    brakk.hidden = True
    assert not arena.offers(kane, "Charge")
    with refused(arena, "Brakk is hidden"):
        arena.play(Charge("Kane", "Brakk"))
    with refused(arena, "Vex is not an enemy"):
        arena.play(Charge("Kane", "Vex"))


@pytest.mark.rule("classic.sprint")
@pytest.mark.parametrize(("inches", "foes"), [(12, ["Brakk"]), (12.2, [])])
def test_sprint_charges_three_times_m(inches, foes):
    arena, kane, _ = duel("lasgun", inches, kane={"traits": ["sprint"]})
    assert bool(arena.offers(kane, "Charge Brakk")) == bool(foes)
    arena.play(Charge("Kane", "Brakk"))
    assert kane.foes == foes


@pytest.mark.rule("classic.leap")
@pytest.mark.parametrize(("die", "foes"), [(3, ["Brakk"]), (2, [])])
def test_a_leap_adds_d6_to_a_charge(die, foes):
    arena, kane, _ = duel("lasgun", 11, kane={"traits": ["leap"]})
    arena.play(arena.options(kane)["Leap at Brakk"].action, die)
    assert kane.foes == foes
    assert kane.at.x == pytest.approx(5 + 8 + die, abs=1e-3)


@pytest.mark.rule("classic.jumping")
def test_a_charger_may_jump_down_on_his_target():
    arena = FiringRange(floor(1, 15, 5, 12))
    kane, _ = arena.kane(at=(5, 21, 3)), arena.brakk(east(4))
    arena.type("charge", kane, 1, target="Brakk", way="jump")
    assert (kane.foes, kane.at.z) == (["Brakk"], 0)
