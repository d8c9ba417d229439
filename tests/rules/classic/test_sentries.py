"""Sentries, the alarm and reinforcements."""

import pytest

from rules.classic.actions import Go
from rules.classic.nerve import bottle_due
from rules.core.engine import EndTurn
from rules.core.geometry import Point
from tests.support.arena import CLASSIC
from tests.support.fights import lock, roll, wall
from tests.support.raids import post, raid, unplaced

STILL, WEST, EAST = 3, 270, 90
"""The die that leaves a sentry where he is, and the scatter die's headings."""


def watch(distance, intruder=None, sentry=None, **terrain):
    arena = raid(**terrain)
    red = arena.add(0, "Red", (29 - distance, 24), **(intruder or {}))
    return arena, red, post(arena, "Blue", (30, 24), **(sentry or {}))


def alarmed(arena, *faces):
    """Whether the sentry's turn, with these dice, raises the alarm."""
    arena.play(EndTurn(), *faces)
    return not arena.state.quiet


@pytest.mark.rule("classic.sentries")
@pytest.mark.parametrize(("die", "x"), [(6, 27), (4, 29), (3, 30), (1, 32)])
def test_a_sentry_wanders_d6_less_3_and_his_player_is_not_waited_for(die, x):
    arena, _, blue = watch(20)
    arena.play(EndTurn(), die, 135)
    assert blue.at == pytest.approx((x, 24, 0), abs=0.01)
    assert (blue.facing, arena.state.turn, arena.state.to_act) == (135, 3, 0)


@pytest.mark.rule("classic.spotting")
@pytest.mark.parametrize(
    ("height", "hidden", "needs"), [(0, False, 2), (0.6, False, 4), (1, False, 6), (0.6, True, 6)]
)
def test_spotting_depends_on_cover(height, hidden, needs):
    for die in (needs - 1, needs):
        arena, red, _ = watch(7, blocks=[wall(22.6, 21, width=0.4, height=height)] if height else [])
        red.hidden = hidden
        assert alarmed(arena, STILL, WEST, *roll(7), die) == (die == needs)


@pytest.mark.rule("classic.spotting")
def test_a_sentry_sees_2d6_ahead_and_his_initiative_all_round():
    assert not alarmed(watch(7)[0], STILL, WEST, *roll(6))
    assert not alarmed(watch(3.1)[0], STILL, EAST)
    assert alarmed(watch(3)[0], STILL, EAST)
    assert not alarmed(watch(3, blocks=[wall(28, 21)])[0], STILL, WEST)


@pytest.mark.rule("classic.sentries")
def test_after_the_alarm_the_defender_plays_his_sentries():
    arena, _, blue = watch(3)
    arena.play(EndTurn(), STILL, EAST)
    assert arena.state.to_act == 0
    arena.play(EndTurn())
    arena.play(Go(blue.id, Point(32, 24)))
    assert blue.at.x == 32


@pytest.mark.rule("classic.sneak-up")
def test_sneak_up_halves_the_distance_at_which_he_is_spotted():
    sneak = {"traits": ["sneak-up"]}
    assert not alarmed(watch(4, sneak)[0], STILL, WEST, *roll(7))
    assert alarmed(watch(4, sneak)[0], STILL, WEST, *roll(8), 2)
    assert not alarmed(watch(2, sneak)[0], STILL, EAST)


@pytest.mark.rule("classic.bio-scanner")
def test_a_bio_scanner_triples_a_sentrys_range_and_adds_one_to_spot():
    scanner = {"traits": ["bio-scanner"]}
    assert not alarmed(watch(21, sentry=scanner)[0], STILL, WEST, *roll(6))
    assert alarmed(watch(21, sentry=scanner)[0], STILL, WEST, *roll(7), 1)


def shoot(weapon, *faces, perks=()):
    """A miss, and then these dice."""
    arena, red, _ = watch(6, {"weapons": [weapon]})
    arena.state.perks[0].extend(perks)
    arena.type("shoot", red, 1, *faces, target="Blue")
    return not arena.state.quiet


@pytest.mark.rule("classic.noise")
@pytest.mark.parametrize(("weapon", "strength"), [("autopistol", 3), ("boltgun", 4)])
def test_a_shot_is_heard_if_2d6_and_its_strength_beat_10(weapon, strength):
    assert not shoot(weapon, *roll(10 - strength))
    assert shoot(weapon, *roll(11 - strength))


@pytest.mark.rule("classic.noise")
def test_a_shot_on_overwatch_is_heard_too():
    arena, red, _ = watch(6, {"weapons": ["boltgun"]})
    arena.type("overwatch", red)
    assert alarmed(arena, STILL, EAST, 1, *roll(7))


@pytest.mark.rule("classic.silencer")
def test_a_silenced_shot_is_never_rolled_for():
    assert not shoot("autopistol+silencer")


@pytest.mark.rule("classic.sentries", "classic.noise")
def test_hand_to_hand_is_silent_only_if_the_sentry_falls_to_a_quiet_weapon():
    def fight(weapons, *faces):
        arena, _, _ = watch(0, {"weapons": weapons})
        post(arena, "Far", (46, 2))
        lock(arena)
        arena.state.orders[0]["follow-up"] = "stay"
        arena.state.orders[0]["parry"] = "never"
        arena.state.active = 1
        return alarmed(arena, *faces)

    assert fight([], 3, 3)
    assert not fight([], 3, 4, 6, 6)
    assert not fight(["chainsword"], 3, 4, 2, 6, 6, *roll(6))
    assert fight(["chainsword"], 3, 4, 2, 6, 6, *roll(7))


@pytest.mark.rule("classic.screamers", "classic.stummers")
@pytest.mark.parametrize(
    ("moves", "stummers", "faces", "alarm"),
    [(True, False, [6], True), (True, False, [5], False), (False, False, [], False), (True, True, [], False)],
)
def test_screamers_roll_once_in_a_turn_that_intruders_move(moves, stummers, faces, alarm):
    arena, red, _ = watch(20)
    other = arena.add(0, "Other", (5, 5))
    arena.state.perks = (["classic.stummers"] * stummers, ["classic.screamers"])
    for fighter in (red, other) if moves else ():
        arena.play(Go(fighter.id, fighter.at._replace(y=fighter.at.y + 2)))
    arena.to_shooting(*faces)
    assert arena.state.quiet != alarm


@pytest.mark.rule("classic.stummers")
def test_stummers_take_one_from_being_heard_or_spotted():
    assert not shoot("autopistol", *roll(8), perks=["classic.stummers"])
    assert shoot("autopistol", *roll(9), perks=["classic.stummers"])
    for die in (2, 3):
        arena, _, _ = watch(7)
        arena.state.perks[0].append("classic.stummers")
        assert alarmed(arena, STILL, WEST, *roll(7), die) == (die == 3)


def waiting(arena):
    arena.state.reinforcements = [[unplaced(f"{group}{n}", 1) for n in range(3)] for group in "AB"]
    return arena


@pytest.mark.rule("classic.reinforcements")
def test_after_the_alarm_one_group_a_turn_comes_on_its_size_or_more():
    arena = waiting(watch(20)[0])
    arena.play(EndTurn(), STILL, EAST)
    arena.state.quiet, arena.state.fighters[1].statuses = False, {}
    arena.play(EndTurn(), 2)
    assert len(arena.state.fighters) == 2
    arena.play(EndTurn())
    north = 3
    arena.play(EndTurn(), 3, north)
    arrived = arena.state.fighters[2:]
    assert [each.name for each in arrived] == ["A0", "A1", "A2"]
    assert all(each.at.y <= 1.5 and arena.options(each) for each in arrived)
    assert CLASSIC.tally(arena.state, 1).startswith("4 up, 3 still to come")


@pytest.mark.rule("classic.reinforcements")
def test_a_gang_with_help_coming_neither_bottles_nor_is_wiped_out():
    arena = waiting(raid("hit-and-run"))
    arena.add(0, "Red", (5, 5))
    arena.add(1, "Blue", (30, 24)).condition = "out"
    assert not bottle_due(arena.battle(), 1).required
    arena.play(EndTurn(), 2)
    assert (arena.state.result, arena.state.turn) == (None, 3)
