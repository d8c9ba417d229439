"""The Raid, Rescue and Hit and Run."""

import pytest

from rules.classic.actions import Errand, Go
from rules.classic.codex import Engagement, codex
from rules.classic.nerve import bottle_due
from rules.classic.scenarios.sites import build, structure
from rules.classic.state import Marker
from rules.core.boards import boards
from rules.core.dice import ScriptedDice, SeededDice
from rules.core.engine import Concede, EndTurn, Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point, flat_distance
from rules.players import make_player, play_turn
from tests.support.arena import CLASSIC
from tests.support.fights import OpeningDice, begin
from tests.support.raids import drop_loot, feats, raid, report, table_game, unplaced

GANGS = ("orlock", "goliath")
SITE = 1
"""The die that picks where an objective goes."""


def on_table(state, side):
    return [each for each in state.fighters if each.side == side and not each.device]


def scene(scenario, at=(4, 24), **options):
    arena = raid(scenario)
    return arena, arena.add(0, "Red", at, **options), arena.add(1, "Blue", (46, 2))


def gateway_raid(**options):
    arena, red, blue = scene("the-raid", **options)
    build(arena.battle(), "gateway", "Gateway", "classic.the-raid", Point(12, 24))
    return arena, red, blue, arena.state.fighters[-1]


def leave(arena, fighter, *faces):
    return arena.type("move", fighter, *faces, to="exit")


@pytest.mark.rule("classic.the-raid", "classic.sentries", "classic.leaving-the-table")
@pytest.mark.parametrize("board", boards())
def test_d6_sentries_guard_the_gateway_against_2d6_raiders(board):
    north = 3
    arena, _ = begin("the-raid", GANGS, SITE, 3, 1, 1, 1, 2, 3, north, board=board)
    state, gateway = arena.state, structure(arena.battle(), "gateway")
    assert (gateway.profile.t, gateway.wounds, state.to_act, state.exit) == (6, 3, 0, "north")
    assert [each.at.y <= 4 for each in on_table(state, 0)] == [True] * 5
    assert [8 <= min(each.at[:2]) <= max(each.at[:2]) <= 40 for each in on_table(state, 1)] == [True] * 3
    assert [len(group) for group in state.reinforcements] == [3, 3, 1]
    drawn = CLASSIC.scene(state)
    assert (len(drawn.cones), [haven.strip.y for haven in drawn.havens]) == (3, [0])
    assert [token.at for token in drawn.tokens if token.shape == "objective"] == [gateway.at]
    CLASSIC.play(state, 0, Concede(), OpeningDice([]))
    assert sum(bool(each.experience) for each in state.fighters) == len(state.fighters) - 1 == 8


@pytest.mark.rule("classic.the-raid", "classic.leaving-the-table")
def test_raiders_who_destroy_the_gateway_win_once_they_have_left():
    arena, red, _, gateway = gateway_raid(weapons=["boltgun"])
    gateway.wounds = 1
    arena.type("shoot", red, 2, 6, target="Gateway")
    arena.play(EndTurn())
    arena.play(EndTurn())
    assert arena.state.result is None
    option = arena.options(red)["Leave by the west edge"]
    assert option.menu == "main"
    arena.play(option.action, 1, 1)
    assert (arena.state.result.winner, arena.state.spoils.raided, feats(red)) == (0, 1, [5])
    assert red.condition not in ("down", "out")


@pytest.mark.rule("classic.the-raid")
@pytest.mark.parametrize(("destroyed", "winner", "raided"), [(True, 0, 1), (False, 1, None)])
def test_raiders_who_bottle_win_only_if_the_gateway_is_gone(destroyed, winner, raided):
    arena, _, _, gateway = gateway_raid()
    arena.add(0, "Fallen", (5, 5)).condition = "out"
    arena.add(1, "Lost", (40, 5)).condition = "out"
    gateway.condition = "out" if destroyed else "standing"
    assert not bottle_due(arena.battle(), 1).required
    arena.play(EndTurn())
    arena.play(EndTurn(), 6, 6, 1, 1, 1, 1)
    assert (arena.state.result.winner, arena.state.spoils.raided) == (winner, raided)


@pytest.mark.rule("classic.leaving-the-table")
def test_only_an_attacker_who_reaches_the_edge_leaves_and_he_is_no_casualty():
    arena, red, blue, _ = gateway_raid(weapons=["boltgun"])
    far, down = arena.add(0, "Far", (20, 10)), arena.add(0, "Down", (2, 30))
    down.condition = "down"
    assert arena.options(red)["Leave by the west edge"].menu == "other"
    with pytest.raises(RefusalError, match="nothing for Far to do"):
        arena.play(Errand(far.id, Point(18, 10), task="exit"))
    for fighter in (red, far, down):
        leave(arena, fighter)
    assert [each.present for each in (red, far, down)] == [False, True, False]
    assert far.at.x == pytest.approx(12, abs=0.1)
    assert not bottle_due(arena.battle(), 0).required
    assert CLASSIC.tally(arena.state, 0).startswith("1 up, 2 left the table")
    arena.play(EndTurn())
    blue.at = Point(1, 2)
    assert "Leave by the west edge" not in arena.options(blue)


def test_a_raider_with_no_facing_turns_to_the_gateway_unless_an_enemy_is_nearer():
    for enemy, facing in ((Point(4, 2), 90), (Point(4, 20), 0)):
        arena, red, blue, _ = gateway_raid(weapons=["boltgun"], facing=180)
        blue.at = enemy
        arena.to_shooting()
        assert red.facing == facing


def rescue(at=(9, 24), **options):
    arena, red, blue = scene("rescue", at, **options)
    captive = unplaced("Lark", 0)
    captive.captive = True
    arena.state.markers.append(Marker(kind="captive", at=Point(6, 24), prisoner=captive))
    return arena, red, blue, captive


@pytest.mark.rule("classic.rescue", "classic.freeing-a-captive")
def test_a_leagues_captive_is_held_with_only_a_knife():
    gang = codex().forces["orlock"]
    held = (gang.fighters[0].model_copy(update={"captive": True}), *gang.fighters[1:])
    forces = (gang.model_copy(update={"fighters": held}), codex().forces["goliath"])
    setup = Setup("rescue", GANGS, prepared=Engagement(forces=forces, ratings=(1000, 1000)))
    state, _ = CLASSIC.start(setup, OpeningDice([]))
    (marker,) = state.markers
    assert (marker.prisoner.name, [weapon.name for weapon in marker.prisoner.weapons]) == ("Kane", ["knife"])
    assert "Kane" not in [each.name for each in state.fighters]
    alone = Engagement(forces=(gang.model_copy(update={"fighters": held[:1]}), forces[1]), ratings=(1, 1))
    with pytest.raises(RefusalError, match="somebody to rescue"):
        CLASSIC.check(Setup("rescue", GANGS, prepared=alone))


@pytest.mark.rule("classic.rescue")
def test_without_a_captive_the_dice_pick_one_who_is_not_the_leader():
    assert begin("rescue", GANGS, SITE, 1)[0].state.markers[0].prisoner.name == "Brakk"


@pytest.mark.rule("classic.rescue", "classic.freeing-a-captive")
@pytest.mark.parametrize("word", ["captive", "lark"])
def test_a_captive_is_freed_and_got_off_the_table(word):
    arena, red, _, captive = rescue(weapons=["lasgun"])
    assert "Free Lark" in arena.options(red)
    arena.type("move", red, to=word)
    with pytest.raises(RefusalError, match="only just been freed"):
        leave(arena, captive)
    with pytest.raises(RefusalError, match="is freeing Lark"):
        arena.type("shoot", red, target="Blue")
    arena.play(EndTurn())
    arena.play(EndTurn())
    leave(arena, captive)
    leave(arena, red, 1, 1, 1)
    assert (arena.state.result.winner, arena.state.spoils.rescued, feats(red)) == (0, True, [5])


@pytest.mark.rule("classic.rescue")
def test_walking_past_a_captive_frees_nobody_and_leaving_him_loses():
    arena, red, _, _ = rescue()
    leave(arena, red)
    arena.play(EndTurn())
    arena.play(EndTurn())
    leave(arena, red, 1, 1)
    assert (arena.state.result.winner, arena.state.spoils.rescued) == (1, False)
    assert [each.name for each in arena.state.fighters] == ["Red", "Blue"]


@pytest.mark.rule("classic.rescue")
def test_a_rescue_fails_with_the_captive_and_succeeds_if_the_captors_give_up():
    arena, red, _, captive = rescue(at=(7, 24))
    arena.type("move", red, to="captive")
    captive.condition = "out"
    arena.to_shooting(1, 1, 1)
    assert (arena.state.result.winner, arena.state.spoils.rescued) == (1, False)
    arena, _, _, captive = rescue()
    CLASSIC.play(arena.state, 1, Concede(), ScriptedDice([1, 1, 1]))
    assert arena.state.spoils.rescued
    assert captive in arena.state.fighters


@pytest.mark.rule("classic.hit-and-run")
@pytest.mark.parametrize(
    ("board", "die", "mission"),
    list(zip(boards(), (2, 3, 5), ("blitz", "stick-up", "bushwhack"), strict=True)),
)
def test_a_few_attackers_roll_a_mission_against_a_few_guards(board, die, mission):
    arena, _ = begin("hit-and-run", GANGS, SITE, SITE, 1, 1, 1, 1, die, 6, board=board)
    state, still = arena.state, structure(arena.battle(), "water-still")
    assert (state.facts["mission"], len(on_table(state, 0)), len(on_table(state, 1))) == (mission, 6, 3)
    assert still.at.z
    assert flat_distance(still.at, state.markers[0].at) >= 8
    wanted = [token.name for token in CLASSIC.scene(state).tokens if "wanted" in token.marks]
    assert wanted == ["Gorm"] * (mission == "bushwhack")
    arena.play(EndTurn())
    assert len(on_table(state, 1)) == 3


def hit_and_run(mission):
    arena, red, blue = scene("hit-and-run", weapons=["boltgun"])
    arena.state.facts["mission"] = mission
    build(arena.battle(), "water-still", "Water still", "classic.hit-and-run", Point(12, 24))
    drop_loot(arena, (2, 24))
    return arena, red, blue


@pytest.mark.rule("classic.hit-and-run")
def test_each_mission_is_won_by_its_own_deed_and_paid():
    arena, red, _ = hit_and_run("blitz")
    arena.type("shoot", red, 3, 5, 1, 1, 4, target="Water still")
    assert (arena.state.result.winner, feats(red), arena.state.spoils.income) == (0, [5], [40, 0])

    arena, red, _ = hit_and_run("stick-up")
    arena.type("shoot", red, 3, 5, target="Water still")
    arena.play(EndTurn())
    arena.play(EndTurn())
    leave(arena, red, 1, 1, 2, 4)
    spoils = arena.state.spoils
    assert (arena.state.result.winner, feats(red), spoils.loot, spoils.income) == (0, [5, 1], [1, 0], [50, 0])

    arena, red, _ = hit_and_run("bushwhack")
    arena.add(1, "Mark", (4, 30)).tallies["marked"] = 1
    arena.type("shoot", red, 3, 5, 2, 1, 1, 1, 1, 4, target="Mark")
    assert (arena.state.result.winner, feats(red), arena.state.spoils.income) == (0, [5, 5], [40, 0])


@pytest.mark.rule("classic.hit-and-run")
def test_defenders_leave_the_loot_and_beaten_attackers_lose_it():
    arena, red, blue = hit_and_run("stick-up")
    blue.at, arena.state.active = Point(2, 21), 1
    arena.play(Go(blue.id, Point(2, 24.5)))
    assert not blue.tallies
    red.tallies["loot"] = 1
    CLASSIC.play(arena.state, 0, Concede(), ScriptedDice([1, 1]))
    assert (arena.state.spoils.loot, arena.state.spoils.income) == ([0, 0], [0, 0])


@pytest.mark.parametrize(
    ("scenario", "tally", "faces", "spoils"),
    [
        ("the-raid", "objective", [], {"raided": 1}),
        ("rescue", "freed", [], {"rescued": True}),
        ("hit-and-run", "objective", [3], {"income": [30, 0]}),
    ],
)
def test_a_table_game_earns_the_same_from_its_report(scenario, tally, faces, spoils):
    state = table_game(scenario)
    state.fighters[1].tallies[tally] = 1
    assert report(state, 0, *faces).model_dump(exclude_defaults=True) == spoils
    assert [feats(each) for each in state.fighters] == [[], [5], [], []]
    assert report(table_game(scenario), 1).model_dump(exclude_defaults=True) == {}


@pytest.mark.parametrize("job", ["gateway", "captive", "stick-up", "blitz"])
def test_the_normal_player_does_the_job_when_nobody_stops_it(job):
    if job == "gateway":
        arena = gateway_raid(weapons=["boltgun"], bs=3)[0]
        arena.state.fighters[-1].profile = arena.state.fighters[-1].profile.plus({"t": -4})
    elif job == "captive":
        arena = rescue(at=(9, 44))[0]
    else:
        arena = hit_and_run(job)[0]
        arena.state.markers[0].at = Point(14, 40)
    state, dice = arena.state, SeededDice("any")
    while state.to_act is not None:
        if state.to_act:
            CLASSIC.play(state, 1, EndTurn(), dice)
        else:
            play_turn(CLASSIC, state, 0, make_player("normal", "any"), dice)
    assert (state.result.winner, state.result.rule) == (0, f"classic.{state.scenario}")
    assert job == "blitz" or all(each.left for each in on_table(state, 0))
