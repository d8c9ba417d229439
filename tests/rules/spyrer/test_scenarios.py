"""Setting up Home Defence and Old Habits Die Hard, and keeping the den's secret."""

import math
from collections import Counter

import pytest

from rules.classic.actions import Go, Place, Shoot
from rules.classic.battle import gap
from rules.core.boards import boards
from rules.core.engine import Answer, Concede, NextPhase
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import begin, earned, end_turn, roll
from tests.support.hunts import asleep, counter, sleeper

RAID = ("orlock", "spyrer")
D3S = (1, 3, 6, 2, 4)
"""The five Spyrers run 1, 2, 3, 1 and 2 counters."""
IN_ORDER, BACKWARDS = (1,) * 8, tuple(range(9, 1, -1))
"""Dice that deal nine counters to their owners."""
NORTH = 3


def counters(arena):
    return [each for each in arena.state.fighters if each.device]


def ground(arena, fighter, wanted):
    points = (Point(x, y) for x in range(1, 48) for y in range(1, 48))
    return next(point for point in points if wanted(point) and arena.battle().fits(fighter, point))


@pytest.mark.rule("spyrer.home-defence", "spyrer.defence-counter")
@pytest.mark.parametrize(("board", "party"), list(zip(boards(), (1, 4, 6), strict=False)))
def test_home_defence_set_up(board, party):
    arena, _ = begin("home-defence", RAID, *D3S, *IN_ORDER, party, NORTH, board=board)
    battle = arena.battle()
    team, raiders = battle.gang(1), battle.gang(0)
    assert asleep(*team) == [each.hidden for each in team] == [True] * 5
    assert all(math.dist(each.at[:2], (24, 24)) + 0.5 <= 6 for each in team)
    owned = Counter(each.owner for each in counters(arena))
    assert [owned[each.id] for each in team] == [1, 2, 3, 1, 2]
    assert all(gap(each.at, battle.fighter(each.owner).at) <= 12 for each in counters(arena))
    assert len(raiders) == party
    assert all(each.at.y + 0.5 <= 4 for each in raiders)
    assert all(each.present and battle.fits(each, each.at) for each in arena.state.fighters)
    assert (arena.state.turn, arena.state.to_act) == (1, 0)


@pytest.mark.rule("spyrer.home-defence", "spyrer.defence-counter", "classic.terrain")
def test_home_defence_by_hand():
    arena, _ = begin("home-defence", RAID, board=None, by_hand=(True, True))
    state = arena.state
    assert state.to_act == 1
    arena.play(Answer("gallows-market"))
    assert state.board.id == "gallows-market"

    orrus = arena.battle().gang(1)[0]
    with pytest.raises(RefusalError, match='within 6" of the centre'):
        arena.play(Place(orrus.id, ground(arena, orrus, lambda at: 6 < math.dist(at, (24, 24, 0)) < 7)))
    bed = ground(arena, orrus, lambda at: math.dist(at, (24, 24, 0)) < 5.5)
    arena.play(Place(orrus.id, bed))
    arena.play(NextPhase(), *D3S, *IN_ORDER)

    post = counters(arena)[0]
    with pytest.raises(RefusalError, match=f'within 12" of {orrus.name}'):
        arena.play(Place(post.id, ground(arena, post, lambda at: 12 < gap(at, bed) < 13)))
    outpost = ground(arena, post, lambda at: 11 < gap(at, bed) <= 12)
    arena.play(Place(post.id, outpost))
    arena.play(NextPhase(), 2)

    assert state.to_act == 0
    for answer in ("a10", "a3", "east"):
        arena.play(Answer(answer))
    arena.play(NextPhase())
    assert [(each.id, each.at.x >= 44.5) for each in arena.battle().gang(0)] == [("a3", True), ("a10", True)]
    assert (orrus.at, orrus.hidden, post.at, state.turn, state.to_act) == (bed, True, outpost, 1, 0)


@pytest.mark.rule("spyrer.home-defence")
def test_raiders_cannot_infiltrate_or_use_detection_gear():
    arena, _ = begin(
        "home-defence", ("delaque-veterans", "spyrer"), *D3S, *IN_ORDER, 1, by_hand=(True, False)
    )
    sneak = next(each for each in arena.state.fighters if each.has("classic.infiltration"))
    for action in (Answer(sneak.id), Answer("north"), NextPhase()):
        arena.play(action)
    assert sneak.at.y <= 3.5

    spyrer = arena.battle().gang(1)[0]
    sneak.traits["classic.bio-scanner"] = ""
    spyrer.at = ground(arena, spyrer, lambda at: 1 < gap(at, sneak.at) - sneak.initiative < 2)
    arena.to_shooting()
    assert spyrer.hidden


@pytest.mark.rule("spyrer.home-defence", "spyrer.old-habits")
@pytest.mark.parametrize(
    ("scenario", "forces"),
    [
        ("home-defence", ("spyrer", "orlock")),
        ("home-defence", ("spyrer", "spyrer")),
        ("old-habits", ("orlock", "spyrer")),
        ("old-habits", ("spyrer", "spyrer-elders")),
    ],
)
def test_the_wrong_forces_are_refused(scenario, forces):
    with pytest.raises(RefusalError, match="house gang"):
        begin(scenario, forces)


def shown(arena, events, viewer):
    """Everything that the engine gives out for a side or an onlooker."""
    state, models = arena.state, [each.id for each in arena.state.fighters]
    return (
        CLASSIC.view(state, viewer).model_dump_json(),
        [event for event in events if event.private_to in (None, viewer)],
        [CLASSIC.card(state, model, viewer) for model in models],
        [CLASSIC.scene(state, events, viewer, model) for model in (None, *models)],
        (CLASSIC.models(state), CLASSIC.headline(state), CLASSIC.tally(state, 0), CLASSIC.tally(state, 1)),
        CLASSIC.legal_actions(state) if viewer == state.to_act else [],
    )


def assert_only_the_spyrers_can_tell(one, other):
    for viewer in (0, None):
        assert shown(*one, viewer) == shown(*other, viewer)
    assert shown(*one, 1) != shown(*other, 1)


@pytest.mark.rule("spyrer.defence-counter")
@pytest.mark.parametrize("board", boards())
@pytest.mark.parametrize("by_hand", [False, True])
def test_dens_that_differ_only_in_who_owns_what_look_the_same(board, by_hand):
    def opening(*dice):
        if not by_hand:
            return begin("home-defence", RAID, *dice, 1, NORTH, board=board)
        arena, _ = begin("home-defence", RAID, board=board, by_hand=(False, True))
        return arena, arena.play(NextPhase(), *dice)

    assert_only_the_spyrers_can_tell(opening(*D3S, *IN_ORDER), opening(*D3S[::-1], *BACKWARDS))


@pytest.mark.rule("spyrer.defence-counter")
@pytest.mark.parametrize(
    ("sleeping", "moves", "faces"),
    [
        pytest.param(True, True, roll(7), id="a dud"),
        pytest.param(True, True, (*roll(4), 2, 1), id="a sentry gun"),
        pytest.param(True, False, (5, 2, 2, 4), id="destroyed, and nobody stirs"),
        pytest.param(False, True, roll(6), id="an alarm for one who is awake"),
        pytest.param(False, False, (5, 2, 2, 5), id="destroyed, with its owner awake"),
    ],
)
def test_a_counter_that_wakes_nobody_keeps_its_secret(sleeping, moves, faces):
    def raid(owner):
        arena = Arena("home-defence")
        arena.add(0, "Red", (10, 24), "leader", ["meltagun"])
        team = [sleeper(arena, "First", (30, 22)), sleeper(arena, "Second", (30, 26))]
        for spyrer in () if sleeping else team:
            spyrer.statuses.clear()
        post = counter(arena, (20, 24), team[owner])
        if moves:
            return arena, arena.play(Go("Red", Point(14, 24)), *faces)
        arena.to_shooting()
        return arena, arena.play(Shoot("Red", post.id, 0), *faces)

    assert_only_the_spyrers_can_tell(raid(0), raid(1))


@pytest.mark.rule("spyrer.defence-counter")
def test_the_spyrers_read_the_owner_on_the_card_and_everyone_does_afterwards():
    arena = Arena("home-defence")
    arena.add(0, "Red", (10, 24))
    post = counter(arena, (20, 24), sleeper(arena, "Owner", (30, 24)))
    assert "Tied to Owner" in CLASSIC.card(arena.state, post.id, 1)
    arena.play(Concede(), 1, 1, 1)
    assert "Tied to Owner" in CLASSIC.card(arena.state, post.id, 0)


def elders(arena):
    return [each.kind for each in arena.battle().gang(1)]


@pytest.mark.rule("spyrer.old-habits")
@pytest.mark.parametrize(
    ("prey", "faces", "hunters"),
    [
        ("escher", (1,), ["matriarch"]),
        ("escher", (2,), ["patriarch"]),
        ("cawdor-veterans", (), ["matriarch", "patriarch"]),
    ],
)
def test_old_habits_is_an_ambush_by_one_elder_or_both(prey, faces, hunters):
    arena, _ = begin("old-habits", (prey, "spyrer-elders"), *faces)
    battle = arena.battle()
    assert (elders(arena), arena.state.ratings[1], arena.state.turn) == (hunters, 1000 * len(hunters), 1)
    first_group = [battle.fighter(member) for member in arena.state.groups[0]]
    for elder in battle.gang(1):
        assert elder.present
        if elder.kind == "matriarch":
            assert not any(battle.sees(each, elder) for each in battle.gang(0))
        else:
            assert all(gap(each.at, elder.at) >= 12 for each in first_group)


@pytest.mark.rule("spyrer.old-habits")
@pytest.mark.parametrize(("rating", "hunters"), [(1500, ["patriarch"]), (1501, ["matriarch", "patriarch"])])
def test_the_attacker_chooses_the_elder_up_to_a_rating_of_1500(monkeypatch, rating, hunters):
    monkeypatch.setattr("rules.classic.game.rating", lambda _force: rating)
    arena, _ = begin("old-habits", ("escher", "spyrer-elders"), by_hand=(True, True))
    if arena.state.to_act == 1:
        arena.play(next(each.action for each in CLASSIC.options(arena.state) if each.label == "Patriarch"))
    assert elders(arena) == hunters


@pytest.mark.rule("spyrer.old-habits")
def test_the_defenders_earn_double_and_the_elders_nothing():
    arena = Arena("old-habits")
    boss = arena.add(0, "Boss", (10, 24), "leader", ["autogun"])
    ganger = arena.add(0, "Ganger", (10, 34))
    elder = arena.add(1, "Elder", (20, 24), "patriarch")
    arena.to_shooting()
    arena.play(Shoot("Boss", "Elder", 0), 5, 5, 1)
    end_turn(arena, 1)
    arena.play(Concede(), 3, 4)
    assert earned(boss, ganger, elder) == [2 * 3 + 2 * 5 + 10, 2 * 4, 0]
