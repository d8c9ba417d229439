import pytest

from rules.classic.actions import Charge, Go, Shoot, Treat
from rules.classic.battle import gap
from rules.core.board import Block
from rules.core.dice import SeededDice
from rules.core.engine import EndTurn, Setup
from rules.core.errors import RefusalError
from rules.core.sight import Cover
from rules.players import group_orders, make_player, play_group_order, play_turn
from rules.simulate import simulate
from tests.support.arena import CLASSIC, Arena

BARRICADE = Block(name="barricade", look="barricade", x=13, y=24, width=0.5, depth=3, height=1)


def choice(arena):
    return make_player("normal", "whim").choose(CLASSIC, CLASSIC.view(arena.state, 0))


def order(arena, order_id):
    return play_group_order(CLASSIC, arena.state, 0, order_id, SeededDice("orders"))


def test_it_steps_behind_cover_to_shoot():
    arena = Arena(blocks=(BARRICADE,))
    arena.add(0, "Kane", (10, 23), weapons=("lasgun",))
    enemy = arena.add(1, "Gorm", (25, 25), weapons=("lasgun",))
    move = choice(arena)
    assert isinstance(move, Go)
    assert move.pace == "walk"
    assert arena.battle().sight(enemy, move.to) is Cover.FULL


def test_it_charges_when_that_pays_and_only_then():
    arena = Arena()
    kane = arena.add(0, "Kane", (10, 10), "leader", ("chainsword", "laspistol"))
    arena.add(1, "Jab", (17, 10), "juve", ("stub-gun",))
    assert choice(arena) == Charge(kane.id, "Jab")

    arena = Arena()
    arena.add(0, "Brakk", (10, 10), "heavy", ("heavy-stubber",))
    arena.add(1, "Gorm", (17, 10), "leader", ("chainsword", "laspistol"))
    assert not isinstance(choice(arena), Charge)


def test_it_shoots_the_fighter_who_is_still_up_and_never_into_a_friends_fight():
    arena = Arena()
    arena.add(0, "Kane", (10, 10), weapons=("lasgun",))
    arena.add(1, "Jab", (15, 10)).condition = "down"
    gorm = arena.add(1, "Gorm", (20, 11))
    arena.to_shooting()
    assert choice(arena) == Shoot("Kane", "Gorm", 0)

    arena.state.fighters.pop(1)
    vex = arena.add(0, "Vex", (21, 11))
    vex.foes, gorm.foes = ["Gorm"], ["Vex"]
    assert choice(arena) == EndTurn()


def test_it_treats_a_fallen_friend():
    arena = Arena()
    arena.add(0, "Teague", (10, 10), traits=("medi-pack",))
    arena.add(0, "Vex", (13, 10)).condition = "down"
    arena.add(1, "Gorm", (40, 40))
    assert choice(arena) == Treat("Teague", "Vex")


@pytest.mark.parametrize("board", ["cinder-foundry", "gallows-market", "blackwater-sump"])
def test_raiders_press_on_to_the_den(board):
    dice, player = SeededDice(board), make_player("normal", board)
    state, events = CLASSIC.start(Setup("home-defence", ("orlock", "spyrer"), board), dice)
    while not any("spyrer.defence-table" in event.rules for event in events):
        assert state.round <= 4
        events += play_turn(CLASSIC, state, 0, player, dice)


def test_it_beats_the_random_player_with_the_same_gang():
    summary = simulate("gang-fight", ("delaque", "delaque"), ("random", "normal"), games=3)
    assert summary.wins == (0, 3)


def test_group_orders_move_and_fire_a_side_without_ending_its_turn():
    arena = Arena()
    gang = [arena.add(0, f"Red {n}", (5, 10 + 4 * n), weapons=("lasgun",)) for n in range(3)]
    enemies = [arena.add(1, f"Blue {n}", (30, 10 + 4 * n), t=3, w=5) for n in range(3)]
    order(arena, "advance")
    assert all(gap(fighter.at, enemy.at) < 24 for fighter, enemy in zip(gang, enemies, strict=True))
    assert [each.id for each in group_orders(CLASSIC, arena.state)] == ["fire-at-will"]
    order(arena, "fire-at-will")
    assert [len(fighter.turn.shots) for fighter in gang] == [1, 1, 1]
    assert (arena.state.turn, group_orders(CLASSIC, arena.state)) == (1, [])


def test_rush_overwatch_and_take_cover_do_as_they_say():
    def skirmish():
        arena = Arena(blocks=(BARRICADE,))
        arena.add(1, "Gorm", (30, 25), weapons=("lasgun",))
        return arena, arena.add(0, "Kane", (10, 23), weapons=("lasgun",))

    arena, kane = skirmish()
    order(arena, "rush")
    assert kane.turn.pace == "run"
    assert kane.at.x > 16
    arena, kane = skirmish()
    order(arena, "overwatch")
    assert kane.overwatch
    arena, kane = skirmish()
    order(arena, "take-cover")
    assert kane.hidden
    with pytest.raises(RefusalError, match="no such group order"):
        order(arena, "dance")
