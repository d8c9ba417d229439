"""Nerve, fear, terror, hatred and the bottle roll. A ganger is Ld7, a juve Ld6 and a leader Ld8."""

import math

import pytest

from rules.classic.actions import Charge, Go, Shoot
from rules.classic.battle import gap
from rules.core.engine import Concede
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import Arena
from tests.support.fights import bystanders, duel, end_turn, hurt, roll, spar, wall, wounding

DOWN, OUT, FLESH_WOUND = (5, 4, 3), (5, 4, 6), (5, 4, 1)
"""A lasgun's rolls to hit, to wound and for injury."""


def firing_line(distance=2, friend=None, **terrain):
    """Red is about to shoot Victim, whose friend stands that far behind him."""
    arena = Arena(**terrain)
    arena.add(0, "Red", (10, 24), weapons=["lasgun"])
    arena.add(1, "Victim", (20, 24))
    friend = arena.add(1, "Friend", (21 + distance, 24), **(friend or {}))
    bystanders(arena, 1)
    arena.to_shooting()
    return arena, friend


def shoot(arena, *faces):
    return arena.play(Shoot("Red", "Victim", 0), *faces)


@pytest.mark.rule("classic.nerve", "classic.tests")
@pytest.mark.parametrize("injury", [DOWN, OUT])
@pytest.mark.parametrize(("total", "broken"), [(7, False), (8, True)])
def test_a_friend_within_two_inches_tests_his_leadership(injury, total, broken):
    arena, friend = firing_line()
    shoot(arena, *injury, *roll(total), *roll(4) * broken)
    assert friend.broken is broken


@pytest.mark.rule("classic.nerve")
@pytest.mark.parametrize(("distance", "injury"), [(2.1, OUT), (1, FLESH_WOUND)])
def test_there_is_no_test_from_farther_off_or_for_a_flesh_wound(distance, injury):
    arena, friend = firing_line(distance)
    shoot(arena, *injury)
    assert not friend.broken


@pytest.mark.rule("classic.broken")
def test_a_broken_fighter_flees_at_once_and_again_each_turn_while_he_is_seen():
    arena, friend = firing_line()
    shoot(arena, *OUT, *roll(8), *roll(7))
    assert friend.at == pytest.approx((30, 24, 0))
    end_turn(arena)
    with pytest.raises(RefusalError, match="is broken"):
        arena.play(Go("Friend", Point(29, 24)))
    end_turn(arena, *roll(5))
    assert friend.at == pytest.approx((35, 24, 0))
    assert friend.broken


@pytest.mark.rule("classic.broken")
def test_a_broken_fighter_cannot_shoot_or_charge():
    arena, red, _ = duel({"weapons": ["lasgun"]}, apart=4)
    red.broke_on = arena.state.turn
    with pytest.raises(RefusalError, match="is broken"):
        arena.play(Charge("Red", "Blue"))
    arena.to_shooting()
    with pytest.raises(RefusalError, match="is broken"):
        arena.play(Shoot("Red", "Blue", 0))


@pytest.mark.rule("classic.broken", "classic.recovering-nerve")
@pytest.mark.parametrize("flight", [7, 12])
@pytest.mark.parametrize(("total", "broken"), [(7, False), (8, True)])
def test_he_flees_to_cover_stays_there_and_tries_to_rally(flight, total, broken):
    arena, friend = firing_line(blocks=[wall(25, 25, depth=3)])
    shoot(arena, *OUT, *roll(8), *roll(flight))
    refuge = friend.at
    assert not arena.battle().sees(arena.state.fighters[0], friend)
    assert math.dist(refuge, (23, 24, 0)) <= flight + 0.01
    end_turn(arena)
    end_turn(arena, *roll(total))
    assert (friend.at, friend.broken) == (refuge, broken)


@pytest.mark.rule("classic.recovering-nerve")
def test_he_cannot_rally_in_the_turn_he_broke_or_in_the_enemys():
    arena = Arena(blocks=[wall(15, 4, depth=40)])
    red = arena.add(0, "Red", (10, 24))
    arena.add(0, "Other", (10, 30))
    arena.add(1, "Blue", (20, 24))
    red.broke_on = arena.state.turn
    end_turn(arena)
    end_turn(arena)
    assert red.broken
    end_turn(arena, *roll(7))
    assert not red.broken


@pytest.mark.rule("classic.broken", "classic.breaking-off")
def test_caught_in_hand_to_hand_he_is_ws0_and_breaks_off_even_after_winning():
    arena, red, blue = spar(apart=4)
    blue.broke_on = 0
    arena.play(Charge("Red", "Blue"))
    # A charger's 1 + WS3 + 1 against 6 + WS0 + a fumble.
    end_turn(arena, 1, 6, *wounding(2), *wounding(1), *roll(6))
    assert hurt(red, blue) == (2, 1)
    assert blue.foes == []
    assert gap(red.at, blue.at) > 5


@pytest.mark.rule("classic.leaders")
@pytest.mark.parametrize(
    ("distance", "change", "broken"),
    [
        (6, {}, False),
        (6, {"condition": "pinned"}, False),
        (6.1, {}, True),
        (6, {"condition": "down"}, True),
        (6, {"broke_on": 1}, True),
    ],
)
def test_a_leader_within_six_inches_lends_his_leadership(distance, change, broken):
    arena, friend = firing_line()
    leader = arena.add(1, "Boss", (23, 25 + distance), "leader")
    for name, value in change.items():
        setattr(leader, name, value)
    shoot(arena, *OUT, *roll(8), *roll(4) * broken)
    assert friend.broken is broken


def mauled(size, lost, condition="out", leader=None, leader_lost=False):
    """Blues, who are juves but for a leader and a ganger, start their turn when Red ends his."""
    arena = Arena()
    arena.add(0, "Red", (5, 24))
    boss = arena.add(1, "Boss", (40, 2), "leader", **(leader or {}))
    arena.add(1, "Second", (40, 6))
    juves = [arena.add(1, f"Juve {n}", (40, 10 + 4 * n), "juve") for n in range(size - 2)]
    for fighter in ([boss] * leader_lost + juves)[:lost]:
        fighter.condition = condition
    return arena


def winner(arena):
    return arena.state.result and arena.state.result.winner


def experience(arena):
    """The dice for a finished battle: one for each fighter who is down, and one for each fighter."""
    fighters = arena.state.fighters
    return [1] * (len(fighters) + sum(fighter.condition == "down" for fighter in fighters))


@pytest.mark.rule("classic.bottle")
@pytest.mark.parametrize("condition", ["down", "out"])
@pytest.mark.parametrize(
    ("size", "lost", "rolls"), [(8, 1, False), (8, 2, True), (9, 2, False), (9, 3, True)]
)
def test_a_quarter_down_or_out_brings_a_bottle_roll(size, lost, rolls, condition):
    arena = mauled(size, lost, condition)
    end_turn(arena, *([*roll(9), *experience(arena)] if rolls else []))
    assert winner(arena) == (0 if rolls else None)


@pytest.mark.rule("classic.bottle")
def test_the_roll_is_made_at_the_start_of_each_of_the_gangs_own_turns():
    arena = mauled(4, 1)
    end_turn(arena, *roll(8))
    end_turn(arena)
    assert arena.state.result is None
    end_turn(arena, *roll(9), *experience(arena))
    assert (winner(arena), arena.state.result.rule) == (0, "classic.bottle")


@pytest.mark.rule("classic.bottle")
@pytest.mark.parametrize(("leader", "leader_lost", "limit"), [({}, True, 7), ({"ld": -2}, False, 6)])
def test_the_roll_is_on_the_leaders_ld_or_the_best_left(leader, leader_lost, limit):
    arena = mauled(4, 1, "down", leader, leader_lost)
    end_turn(arena, *roll(limit))
    assert arena.state.result is None
    arena = mauled(4, 1, "down", leader, leader_lost)
    end_turn(arena, *roll(limit + 1), *experience(arena))
    assert winner(arena) == 0


@pytest.mark.rule("classic.bottle")
def test_a_gang_that_must_roll_may_bottle_by_choice():
    arena = mauled(4, 1)
    end_turn(arena, *roll(2))
    arena.play(Concede(), *experience(arena))
    assert (winner(arena), arena.state.result.rule) == (0, "classic.bottle")


@pytest.mark.rule("classic.iron-will")
def test_iron_will_rerolls_a_failed_bottle_roll_once_while_the_leader_is_up():
    will = {"traits": ["iron-will"]}
    arena = mauled(4, 1, leader=will)
    end_turn(arena, *roll(9), *roll(8))
    assert arena.state.result is None
    end_turn(arena)
    end_turn(arena, *roll(9), *roll(9), *experience(arena))
    assert winner(arena) == 0

    arena = mauled(4, 1, "down", will, leader_lost=True)
    end_turn(arena, *roll(9), *experience(arena))
    assert winner(arena) == 0


FEAR, TERROR = {"traits": ["fear"]}, {"traits": ["terror"]}


@pytest.mark.rule("classic.fear")
def test_a_fighter_charged_by_a_fearsome_enemy_holds_or_breaks():
    arena, red, blue = duel(FEAR, apart=6)
    arena.play(Charge("Red", "Blue"), *roll(7))
    assert (blue.broken, red.foes) == (False, ["Blue"])

    arena, red, blue = duel(FEAR, apart=6)
    arena.play(Charge("Red", "Blue"), *roll(8), *roll(10))
    assert (blue.broken, red.foes) == (True, [])
    assert math.dist(red.at, (14, 24, 0)) == pytest.approx(8, abs=0.01)


@pytest.mark.rule("classic.fear")
def test_one_who_flees_too_little_is_caught():
    arena, red, blue = duel(FEAR, apart=3)
    arena.play(Charge("Red", "Blue"), *roll(8), *roll(2))
    assert (blue.broken, red.foes) == (True, ["Blue"])


@pytest.mark.rule("classic.fear")
def test_a_charge_that_cannot_reach_frightens_nobody():
    arena, red, blue = duel(FEAR, apart=9)
    arena.play(Charge("Red", "Blue"))
    assert (blue.broken, red.foes) == (False, [])


@pytest.mark.rule("classic.fear")
def test_one_who_dares_not_charge_stays_put_but_may_shoot():
    arena, red, _ = duel(blue=FEAR, apart=4)
    arena.play(Charge("Red", "Blue"), *roll(7))
    assert red.foes == ["Blue"]

    arena, red, blue = duel({"weapons": ["lasgun"]}, FEAR, apart=4)
    arena.play(Charge("Red", "Blue"), *roll(8))
    assert (red.at, red.broken) == (Point(16, 24), False)
    with pytest.raises(RefusalError):
        arena.play(Go("Red", Point(15, 24)))
    arena.to_shooting()
    arena.play(Shoot("Red", "Blue", 0), 5, 1)
    assert blue.condition == "pinned"


@pytest.mark.rule("classic.fear", "classic.terror")
@pytest.mark.parametrize("both", [FEAR, TERROR])
def test_those_who_cause_it_ignore_it(both):
    arena, red, _ = duel(both, both, apart=4)
    arena.play(Charge("Red", "Blue"))
    assert red.foes == ["Blue"]


@pytest.mark.rule("classic.terror")
@pytest.mark.parametrize(
    ("blue", "apart", "faces", "broken"),
    [({}, 8, roll(7), False), ({}, 8, roll(8) + roll(4), True), ({}, 8.1, (), False), (FEAR, 4, (), False)],
)
def test_starting_a_turn_within_eight_inches_of_terror(blue, apart, faces, broken):
    arena, _, blue = duel(TERROR, blue, apart=apart)
    end_turn(arena, *faces)
    assert blue.broken is broken


@pytest.mark.rule("classic.terror")
@pytest.mark.parametrize(("red", "broken"), [({}, True), (FEAR, False)])
def test_failing_to_charge_terror_breaks_all_but_the_fearsome(red, broken):
    arena, red, _ = duel(red, TERROR, apart=4)
    arena.play(Charge("Red", "Blue"), *roll(8), *roll(4) * broken)
    assert (red.broken, red.foes) == (broken, [])


@pytest.mark.rule("classic.hatred")
@pytest.mark.parametrize(
    ("hated", "total", "broken"), [("orlock", 10, False), ("orlock", 11, True), ("escher", 8, True)]
)
def test_hatred_tests_at_ld10_against_the_hated_enemy(hated, total, broken):
    arena, friend = firing_line(friend={"traits": [f"hatred:{hated}"]})
    shoot(arena, *OUT, *roll(total), *roll(4) * broken)
    assert friend.broken is broken


@pytest.mark.rule("classic.hatred")
def test_hatred_rerolls_attack_dice_in_the_first_round_only():
    arena, red, blue = spar({"traits": ["hatred:goliath"], "a": 1})
    end_turn(arena, 1, 3, 5, 2, 4, *wounding(1))
    assert hurt(red, blue) == (0, 1)
    end_turn(arena, 4, 2, 3, *wounding(1))
    assert hurt(red, blue) == (1, 1)
