"""How a battle ends, the experience that it earns, and the tests that every rule shares."""

import pytest

from rules.classic.actions import Shoot
from rules.core.dice import ScriptedDice
from rules.core.engine import Concede, EndTurn
from rules.core.errors import RefusalError
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import begin, earned, end_turn


def standoff(**blue):
    arena = Arena()
    red = arena.add(0, "Red", (10, 24), weapons=["lasgun"])
    boss = arena.add(0, "Boss", (10, 34), "leader", weapons=["lasgun"])
    return arena, red, boss, arena.add(1, "Blue", (20, 24), **blue)


@pytest.mark.rule("classic.tests")
@pytest.mark.parametrize(
    ("initiative", "die", "passed"), [(4, 4, True), (4, 5, False), (6, 5, True), (6, 6, False)]
)
def test_an_initiative_test_is_passed_at_or_under_i_but_never_on_a_six(initiative, die, passed):
    arena, *_, blue = standoff(kind="leader", i=initiative - 4)
    blue.condition = "pinned"
    arena.add(1, "Other", (40, 40))
    end_turn(arena, die)
    assert blue.condition == ("standing" if passed else "pinned")


@pytest.mark.rule("classic.wiped-out")
@pytest.mark.parametrize(("injury", "condition"), [((6,), "out"), ((2, 3), "down"), ((2, 4), "out")])
def test_a_gang_with_nobody_standing_loses_at_once(injury, condition):
    arena, *_, blue = standoff()
    arena.to_shooting()
    arena.play(Shoot("Red", "Blue", 0), 5, 4, *injury, 1, 1, 1)
    assert (arena.state.result.winner, arena.state.result.rule) == (0, "classic.wiped-out")
    assert blue.condition == condition
    with pytest.raises(RefusalError, match="over"):
        CLASSIC.play(arena.state, 0, EndTurn(), ScriptedDice(()))


@pytest.mark.rule("classic.experience")
def test_experience_for_surviving_wounding_and_leading_the_winners():
    arena, red, boss, blue = standoff(kind="leader", w=1, traits=["mesh-armour"])
    for wound_and_save in ((3,), (4, 6), (4, 5)):
        arena.to_shooting()
        arena.play(Shoot("Red", "Blue", 0), 5, *wound_and_save)
        end_turn(arena, 1)
        end_turn(arena)
    arena.to_shooting()
    arena.play(Shoot("Red", "Blue", 0), 5, 4, 5, 6, 2, 3, 4)
    assert earned(red, boss, blue) == [2 + 2 * 5, 3 + 10, 4]


@pytest.mark.rule("classic.withdrawing")
@pytest.mark.parametrize("side", [0, 1])
def test_either_side_may_concede_whoevers_turn_it_is(side):
    arena, _, boss, _ = standoff()
    CLASSIC.play(arena.state, side, Concede(), ScriptedDice([1, 1, 1]))
    assert (arena.state.result.winner, arena.state.result.rule) == (1 - side, "classic.withdrawing")
    assert earned(boss) == [11 if side else 1]


@pytest.mark.rule("classic.withdrawing", "classic.experience")
def test_conceding_during_the_set_up_earns_nobody_anything():
    arena, _ = begin("gang-fight", ("orlock", "goliath"), 1, 2, by_hand=(True, True))
    arena.play(Concede())
    assert (arena.state.result.winner, arena.state.question) == (1, None)
    assert not any(earned(*arena.state.fighters))


@pytest.mark.rule("classic.round-limit")
def test_thirty_rounds_without_a_winner_is_a_draw():
    arena, *fighters = standoff()
    for _ in range(59):
        end_turn(arena)
    assert (arena.state.result, arena.state.round) == (None, 30)
    end_turn(arena, 1, 2, 3)
    assert (arena.state.result.winner, arena.state.result.rule) == (None, "classic.round-limit")
    assert earned(*fighters) == [1, 2, 3]
