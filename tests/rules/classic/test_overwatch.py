"""Overwatch, and a move that goes on under fire."""

import math

import pytest

from rules.classic.actions import Charge, Go, Overwatch
from rules.core.engine import Answer, EndTurn, SetOrder
from rules.core.geometry import Point
from tests.support.arena import CLASSIC
from tests.support.firing_range import FiringRange, duel, east, refused
from tests.support.survey import block, floor, ladder

pytestmark = pytest.mark.rule("classic.overwatch")


def watched(at, *pieces, order="best", facing=90, weapon="lasgun", **brakk):
    """Kane is on overwatch, and it is Brakk's turn."""
    arena = FiringRange(*pieces)
    kane, mover = arena.kane(weapon), arena.brakk(at, "lasgun", **brakk)
    arena.play(SetOrder("overwatch", order))
    arena.play(Overwatch("Kane", facing))
    arena.end_turn()
    return arena, kane, mover


def test_overwatch_takes_the_whole_turn():
    arena, kane, brakk = duel("lasgun", 10)
    arena.play(arena.options(kane)["Go on overwatch"].action)
    assert kane.overwatch
    with refused(arena, "Kane is on overwatch"):
        arena.play(Go("Kane", Point(6, 21)))
    with refused(arena, "Kane is on overwatch and cannot shoot"):
        arena.shoot(kane, brakk)


def test_no_overwatch_after_a_move_or_without_a_gun():
    arena, kane, _ = duel("lasgun", 10)
    vex = arena.add(0, "Vex", (5, 5))
    arena.play(Go("Kane", Point(6, 21)))
    for fighter, words in ((kane, "Overwatch takes the whole turn"), (vex, "Vex has nothing to fire")):
        assert "Go on overwatch" not in arena.options(fighter)
        with refused(arena, words):
            arena.play(Overwatch(fighter.id))


@pytest.mark.parametrize(("order", "faces"), [("enemy", 90), ("keep", 0)])
def test_a_watcher_given_no_facing_follows_the_standing_order(order, faces):
    arena, kane, _ = duel("lasgun", 10, kane={"facing": 0})
    arena.play(SetOrder("facing", order))
    arena.play(Overwatch("Kane"))
    assert kane.facing == pytest.approx(faces)


@pytest.mark.parametrize(
    ("order", "needs", "stops_at"), [("best", 3, 12), ("close", 3, 12), ("first", 4, 14)]
)
def test_a_mover_who_is_hit_stops_there_pinned(order, needs, stops_at):
    arena, kane, brakk = watched(east(14), order=order)
    arena.play(Go("Brakk", east(10)), needs, 1)
    assert (brakk.at, brakk.condition, kane.overwatch) == (east(stops_at), "pinned", False)


@pytest.mark.rule("classic.pinning")
def test_a_mover_pinned_in_his_own_turn_loses_the_next_as_well():
    arena, _, brakk = watched(east(14))
    arena.play(Go("Brakk", east(10)), 3, 1)
    arena.next_round()
    assert (arena.state.to_act, brakk.condition) == (1, "pinned")
    arena.end_turn()
    assert brakk.condition == "standing"


@pytest.mark.parametrize("watch", [{"order": "hold"}, {"order": "close"}, {"facing": 0}])
def test_no_shot_against_orders_or_outside_his_arc_and_the_watch_ends_with_his_next_turn(watch):
    arena, kane, brakk = watched(east(20), **watch)
    arena.play(Go("Brakk", east(16)))
    arena.to_shooting()
    assert (brakk.at, kane.overwatch) == (east(16), True)
    arena.end_turn()
    assert not kane.overwatch


def test_he_fires_once():
    arena, _, brakk = watched(east(13))
    gort = arena.add(1, "Gort", east(13, south=4))
    arena.play(Go("Brakk", east(12)), 2)
    arena.play(Go("Gort", east(9, south=4)))
    arena.to_shooting()
    assert brakk.condition == gort.condition == "standing"


def test_a_watcher_with_no_mover_fires_as_the_phase_ends():
    arena, kane, brakk = watched(east(10))
    arena.to_shooting(3, 1)
    assert (brakk.condition, kane.overwatch) == ("pinned", False)


def test_a_second_watcher_keeps_his_shot_if_the_first_hits():
    arena = FiringRange()
    arena.kane("lasgun")
    vex, brakk = arena.add(0, "Vex", (5, 25), weapons=["lasgun"]), arena.brakk(east(10))
    arena.play(Overwatch("Kane"))
    arena.play(Overwatch("Vex"))
    arena.end_turn()
    arena.play(Go("Brakk", east(7)), 3, 1)
    assert (brakk.condition, vex.overwatch) == ("pinned", True)


SHED = block(12, 10, 1, 10, 5)


@pytest.mark.parametrize(
    ("start", "move"),
    [
        pytest.param(Point(15, 18), Go("Brakk", Point(15, 22)), id="appearing"),
        pytest.param(Point(15, 22), Go("Brakk", Point(15, 18)), id="disappearing"),
        pytest.param(east(7.5, south=1), Charge("Brakk", "Kane"), id="charging"),
    ],
)
def test_a_fleeting_target_is_minus_1(start, move):
    for faces, condition in (((3,), "standing"), ((4, 1), "pinned")):
        arena, _, brakk = watched(start, SHED)
        log = arena.play(move, *faces)
        assert brakk.condition == condition
        assert "-1 overwatch" in log.text


@pytest.mark.rule("classic.interrupted-move")
@pytest.mark.parametrize(("faces", "foes"), [((3,), ["Brakk"]), ((4, 1), [])])
def test_a_charger_carries_on_unless_he_is_hit(faces, foes):
    arena, kane, _ = watched(east(7))
    arena.play(Charge("Brakk", "Kane"), *faces)
    assert (kane.foes, arena.state.question) == (foes, None)


def test_a_charger_stopped_on_his_last_step_is_not_left_touching():
    arena = FiringRange()
    kane, brakk = arena.kane("lasgun"), arena.brakk(east(18))
    vex = arena.add(0, "Vex", east(10.9))
    arena.play(Overwatch("Kane", 90))
    arena.end_turn()
    arena.play(Charge("Brakk", "Vex"), 4, 1)
    assert (brakk.condition, brakk.foes, kane.overwatch) == ("pinned", [], False)
    assert math.dist(brakk.at, vex.at) > 1.05


def test_being_engaged_ends_the_watch():
    arena, kane, _ = watched(east(7), facing=270)
    arena.play(Charge("Brakk", "Kane"))
    assert (kane.foes, kane.overwatch) == (["Brakk"], False)


def test_being_hit_ends_the_watch():
    arena, kane, brakk = watched(east(7), order="hold")
    arena.shoot(brakk, kane, 3, 1)
    assert not kane.overwatch


@pytest.mark.rule("classic.hiding")
def test_a_hidden_mover_draws_no_fire():
    arena, kane, brakk = watched(east(10), block(14.9, 10, 0.5, 20, 1))
    brakk.hidden = True
    arena.play(Go("Brakk", east(10, south=3)))
    arena.to_shooting()
    assert (brakk.hidden, kane.overwatch) == (True, True)


@pytest.mark.rule("classic.ladders")
def test_a_climber_who_is_hit_goes_back_to_the_foot_of_the_ladder():
    gantry = (floor(15, 15, 8, 12), ladder((14.5, 21, 0), (15.5, 21, 3)), block(12, 15, 0.5, 12, 2.6))
    arena, _, brakk = watched((14.5, 21), *gantry, order="first", m=2)
    log = arena.play(Go("Brakk", Point(16, 21, 3)), 6, 1, 6)
    assert (brakk.at, brakk.condition) == (Point(14.5, 21), "pinned")
    assert log[-1].text == "Brakk cannot stay there, and goes back to H11."


@pytest.mark.rule("classic.interrupted-move")
@pytest.mark.parametrize(("label", "ends_at"), [("Carry on", 10), ("Stop here", 12)])
def test_a_mover_who_is_missed_chooses_whether_to_go_on_even_after_a_restart(label, ends_at):
    arena, _, brakk = watched(east(14))
    arena.play(Go("Brakk", east(10)), 2)
    assert brakk.at == east(12)
    with refused(arena, 'Answer this first: Brakk is still standing, 2" short of I11'):
        arena.play(EndTurn())

    arena.state = CLASSIC.load(arena.state.model_dump_json())
    arena.play({option.label: option.action for option in CLASSIC.options(arena.state)}[label])
    assert arena.battle().fighter("Brakk").at == east(ends_at)
    with refused(arena, "There is no question to answer"):
        arena.play(Answer("carry-on"))
    with refused(arena, "Brakk has already moved"):
        arena.play(Go("Brakk", east(11)))


@pytest.mark.rule("classic.interrupted-move")
@pytest.mark.parametrize(("order", "ends_at"), [("carry-on", 10), ("stop", 12)])
def test_a_standing_order_answers_for_him(order, ends_at):
    arena, kane, brakk = watched(east(14))
    arena.play(SetOrder("under-fire", order))
    arena.play(Go("Brakk", east(10)), 2)
    assert (brakk.at, arena.state.question) == (east(ends_at), None)
    arena.shoot(brakk, kane, 3, 1)
    assert kane.condition == "pinned"
