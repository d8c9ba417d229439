"""The log, the menus and the refusals say what a player needs, and no more."""

import pytest

from rules.classic.actions import Go, Overwatch, Place
from rules.core.dice import SeededDice
from rules.core.engine import EndTurn, NextPhase, Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.players import group_orders
from tests.support.arena import CLASSIC, Arena
from tests.support.firing_range import duel, east, refused
from tests.support.survey import block


def den(by_hand):
    dice = SeededDice("den")
    setup = Setup("home-defence", ("orlock", "spyrer"), "cinder-foundry", (False, by_hand))
    return CLASSIC.start(setup, dice)[0], dice


def test_a_turn_that_is_slept_through_is_not_told():
    state, dice = den(by_hand=False)
    events = CLASSIC.play(state, 0, EndTurn(), dice)
    assert [event.text for event in events] == [f"Round 2: {state.names[0]}"]


def test_a_side_that_sets_up_in_two_goes_is_in_position_once_and_is_told_where_the_centre_is():
    state, dice = den(by_hand=True)
    with pytest.raises(RefusalError, match="The centre is at M13"):
        CLASSIC.play(state, 1, Place("b1", Point(1, 1)), dice)
    events = [event for _ in range(2) for event in CLASSIC.play(state, 1, NextPhase(), dice)]
    assert sum("are in position" in event.text for event in events) == 1


def test_fire_at_will_is_not_offered_once_everyone_has_run():
    arena = Arena()
    arena.add(0, "Kane", (5, 21), weapons=["lasgun"])
    arena.add(1, "Brakk", east(25))
    arena.play(Go("Kane", east(6), "run"))
    assert group_orders(CLASSIC, arena.state) == []


def test_a_typed_move_is_not_made_a_run_that_would_halt_short():
    arena, kane, _ = duel("lasgun", 12)
    with refused(arena, "G11 takes a run, which would halt at E11"):
        arena.type("move", kane, to="G11")
    assert "halts" in arena.type("move", kane, to="G11", pace="run").text


def test_a_fighter_can_face_a_square_that_is_all_wall():
    arena, kane, _ = duel("lasgun", 20, block(2, 8, 6, 6, 9, roof=False))
    arena.type("face", kane, toward="C6")
    assert kane.facing == pytest.approx(0)


def test_a_step_inside_one_square_is_not_told_as_a_move_to_it():
    arena, _, _ = duel("lasgun", 20)
    assert 'Kane moves 0.5" within C11' in arena.play(Go("Kane", Point(5.5, 21))).text


def test_a_charge_that_draws_fire_at_once_is_told_as_started():
    arena, _, brakk = duel("shotgun", 4.3)
    arena.state.orders[0]["overwatch"] = "close"
    arena.play(Overwatch("Kane"))
    arena.end_turn()
    assert "Brakk starts a charge." in arena.type("charge", brakk, 2, target="Kane").text
