"""Setting up Gang Fight and Ambush, automatically and by hand."""

from itertools import combinations

import pytest

from rules.classic.actions import Charge, Place
from rules.classic.battle import gap
from rules.core.boards import boards
from rules.core.engine import Answer, NextPhase
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.sight import Cover
from tests.support.fights import begin

GANGS = ("orlock", "goliath")
BY_HAND = (True, True)
SOUTH, WEST, NORTH, EAST = 1, 2, 3, 4
"""The die that picks an edge."""


def gang(arena, side):
    return arena.battle().gang(side)


def reach_from(edge, fighter):
    """How far onto the table his base extends."""
    x, y, _ = fighter.at
    return {NORTH: y, SOUTH: 48 - y, WEST: x, EAST: 48 - x}[edge] + 0.5


def assert_all_stand_clear(arena):
    battle = arena.battle()
    assert all(each.condition == "standing" and battle.fits(each, each.at) for each in arena.state.fighters)


def free_place(arena, fighter, wanted):
    """Somewhere on the ground with room for him that passes a check."""
    battle = arena.battle()
    points = (Point(x, y) for x in range(1, 48) for y in range(1, 48))
    return next(point for point in points if wanted(point) and battle.fits(fighter, point))


def assert_refused(arena, fighter, point, match):
    before = arena.state.model_dump_json()
    with pytest.raises(RefusalError, match=match):
        arena.play(Place(fighter.id, point))
    assert arena.state.model_dump_json() == before


@pytest.mark.rule("classic.terrain")
def test_the_dice_pick_the_board_unless_a_player_does():
    picked = [begin("gang-fight", GANGS, n + 1, board=None)[0].state.board for n in range(len(boards()))]
    assert picked == list(boards().values())
    generated = [begin("gang-fight", GANGS, seed, board="generated")[0].state.board for seed in (1, 2)]
    assert generated[0].blocks != generated[1].blocks
    assert {(board.width, board.depth) for board in (*picked, *generated)} == {(48, 48)}
    with pytest.raises(RefusalError, match='no board called "moon"'):
        begin("gang-fight", GANGS, board="moon")


@pytest.mark.rule("classic.gang-fight")
@pytest.mark.parametrize("board", boards())
@pytest.mark.parametrize(
    ("roll_off", "low", "edge", "opposite", "second_roll_off", "first"),
    [((2, 5), 0, NORTH, SOUTH, (6, 1), 0), ((3, 3, 4, 1), 1, EAST, WEST, (2, 2, 1, 3), 1)],
)
def test_gang_fight_sets_both_whole_gangs_up_on_opposite_edges(
    board, roll_off, low, edge, opposite, second_roll_off, first
):
    arena, _ = begin("gang-fight", GANGS, *roll_off, edge, *second_roll_off, board=board)
    assert [len(gang(arena, side)) for side in (0, 1)] == [10, 10]
    assert all(reach_from(edge, each) <= 8 for each in gang(arena, low))
    assert all(reach_from(opposite, each) <= 8 for each in gang(arena, 1 - low))
    assert_all_stand_clear(arena)
    assert (arena.state.turn, arena.state.to_act) == (1, first)


@pytest.mark.rule("classic.gang-fight")
def test_gang_fight_by_hand():
    arena, _ = begin("gang-fight", GANGS, 5, 2, by_hand=BY_HAND)
    state, own, enemy = arena.state, gang(arena, 1)[0], gang(arena, 0)[0]
    assert (state.to_act, set(state.question.choices)) == (1, {"north", "south", "east", "west"})
    arena.play(Answer("west"))
    assert not enemy.present

    inside = free_place(arena, own, lambda point: point.x == 7)
    arena.play(Place(own.id, inside))
    assert own.at == inside
    assert_refused(
        arena, own, free_place(arena, own, lambda point: point.x == 8), 'within 8" of the west edge'
    )
    assert_refused(arena, gang(arena, 1)[1], inside, "no room")
    assert_refused(arena, enemy, Point(2, 2), "not one of yours")
    with pytest.raises(RefusalError, match="has not begun"):
        arena.play(Charge(own.id, enemy.id))
    arena.play(NextPhase())

    assert state.to_act == 0
    offered = [option for option in arena.options(enemy).values() if option.at]
    for option in offered:
        arena.play(option.action)
        assert enemy.at == option.at
        assert reach_from(EAST, enemy) <= 8
    assert len(offered) > 3
    arena.play(NextPhase(), 1, 2)
    assert (state.turn, state.to_act, own.at) == (1, 1, inside)
    assert_refused(arena, own, Point(2, 2), "not being set up")


def infiltrators(arena, side):
    return [each for each in gang(arena, side) if each.has("classic.infiltration")]


@pytest.mark.rule("classic.infiltration")
def test_infiltrators_set_up_after_the_enemy_anywhere_out_of_sight():
    arena, _ = begin("gang-fight", ("delaque-veterans", "goliath"), 1, 2, by_hand=(True, False))
    arena.play(Answer("north"))
    sneaks = infiltrators(arena, 0)
    assert sneaks
    assert not any(each.present for each in sneaks)
    arena.play(NextPhase())
    battle, sneak = arena.battle(), sneaks[0]

    def seen(point):
        return any(battle.sight(enemy, point) is not Cover.BLOCKED for enemy in gang(arena, 1))

    assert all(each.present and not seen(each.at) for each in sneaks)
    assert_refused(arena, sneak, free_place(arena, sneak, seen), "out of the enemy's sight")
    deep = free_place(arena, sneak, lambda point: point.y > 20 and not seen(point))
    arena.play(Place(sneak.id, deep))
    arena.play(NextPhase(), 2, 1)
    assert (sneak.at, arena.state.turn) == (deep, 1)


@pytest.mark.rule("classic.infiltration")
@pytest.mark.parametrize(("roll_off", "low"), [((2, 5), 0), ((5, 2), 1)])
def test_when_both_infiltrate_the_lower_die_sets_up_first(roll_off, low):
    arena, _ = begin("gang-fight", ("delaque-veterans",) * 2, 1, 2, by_hand=BY_HAND)
    arena.play(Answer("north"))
    arena.play(NextPhase())
    arena.play(NextPhase(), *roll_off)
    assert arena.state.to_act == low
    assert [infiltrators(arena, side)[0].present for side in (low, 1 - low)] == [True, False]
    arena.play(NextPhase())
    assert arena.state.to_act == 1 - low
    assert_all_stand_clear(arena)


AMBUSH = ("van-saar", "delaque")
FROM_THE_NORTH = 8


def groups(arena):
    return [[arena.battle().fighter(member) for member in group] for group in arena.state.groups]


def near(fighter, others, distance):
    return any(gap(fighter.at, other.at) <= distance + 1e-6 for other in others if other is not fighter)


@pytest.mark.rule("classic.ambush")
@pytest.mark.parametrize("board", boards())
def test_an_ambush_surrounds_the_first_group(board):
    arena, _ = begin("ambush", AMBUSH, FROM_THE_NORTH, 1, 5, 5, board=board)
    first, *others = groups(arena)
    assert sorted(each.id for group in (first, *others) for each in group) == sorted(
        each.id for each in gang(arena, 0)
    )
    assert min(map(len, (first, *others))) >= 2
    assert all(near(each, first, 2) for each in first)
    assert all(near(each, first, 4) for group in others for each in group)
    battle = arena.battle()
    for ambusher in gang(arena, 1):
        assert all(gap(ambusher.at, each.at) >= 12 for each in first)
        assert all(battle.sight(each, ambusher.at) > Cover.NONE for each in first)
        assert ambusher.hidden == all(battle.sight(each, ambusher.at) > Cover.NONE for each in gang(arena, 0))
    assert_all_stand_clear(arena)


@pytest.mark.rule("classic.ambush")
@pytest.mark.parametrize(
    ("group_dice", "die", "first"),
    [((1, 5), 5, 1), ((1, 5), 6, 0), ((6, 1), 4, 1), ((6, 1), 5, 0), ((6, 6), 3, 1), ((6, 6), 4, 0)],
)
def test_each_free_group_helps_the_defenders_go_first(group_dice, die, first):
    arena, _ = begin("ambush", AMBUSH, FROM_THE_NORTH, *group_dice, die)
    assert (arena.state.turn, arena.state.to_act) == (1, first)


@pytest.mark.rule("classic.ambush")
def test_an_ambush_by_hand():
    arena, _ = begin("ambush", AMBUSH, by_hand=BY_HAND)
    state, ids = arena.state, [each.id for each in gang(arena, 0)]
    arena.play(Answer(ids[8]))
    assert "next" not in state.question.choices
    for answer in (ids[7], "next", ids[0], ids[1], "next", *ids[2:6]):
        arena.play(Answer(answer))
    assert state.groups == [[ids[8], ids[7]], ids[:2], ids[2:7]]

    (scout, partner), (tied, _), (free, *_) = groups(arena)
    corner = free_place(arena, scout, lambda point: min(point[:2]) >= 10)
    arena.play(Place(scout.id, corner))
    assert near(partner, [scout], 2)
    assert_refused(arena, partner, free_place(arena, partner, lambda at: gap(at, corner) > 2), 'within 2"')
    arena.play(NextPhase(), FROM_THE_NORTH)

    ambusher, battle = gang(arena, 1)[0], arena.battle()
    for wrong in (
        lambda at: 3 < gap(at, corner) < 12 and all(battle.sight(each, at) for each in (scout, partner)),
        lambda at: gap(at, corner) > 16 and battle.sight(scout, at) is Cover.NONE,
    ):
        assert_refused(arena, ambusher, free_place(arena, ambusher, wrong), "in cover or out of sight")
    arena.play(NextPhase(), 5, 6)

    far = free_place(arena, free, lambda point: min(point[:2]) > 38)
    assert_refused(arena, tied, far, 'within 4" of the first group')
    arena.play(Place(free.id, far))
    assert all(near(each, groups(arena)[2], 2) for each in groups(arena)[2])
    arena.play(NextPhase(), 5)
    assert (state.turn, state.to_act, free.at) == (1, 0, far)
    assert not any(one.at == other.at for one, other in combinations(state.fighters, 2))


@pytest.mark.rule("classic.ambush", "classic.infiltration")
def test_an_ambushed_infiltrator_joins_no_group():
    arena, _ = begin("ambush", ("delaque-veterans", "goliath"))
    grouped = {member for group in arena.state.groups for member in group}
    assert {each.id for each in gang(arena, 0)} - grouped == {each.id for each in infiltrators(arena, 0)}
    assert_all_stand_clear(arena)
