"""Scavengers, its loot and its monsters, and the territory that a fight can win."""

from itertools import combinations

import pytest

from rules.classic.actions import Go
from rules.classic.battle import Battle, gap
from rules.classic.codex import codex
from rules.classic.ending import finish
from rules.classic.injuries import take_out
from rules.core.dice import ScriptedDice
from rules.core.engine import Answer, Concede, EndTurn
from rules.core.geometry import Point
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import begin, duel, hurt
from tests.support.raids import drop_loot, feats, report, table_game


def scavenge(*loot, at=(20, 24)):
    arena = Arena("scavengers")
    arena.state.homes = ("west", "east")
    drop_loot(arena, *loot)
    return arena, arena.add(0, "Red", at), arena.add(1, "Blue", (45, 45))


@pytest.mark.rule("classic.scavengers")
@pytest.mark.parametrize("die", [1, 6])
def test_d6_counters_lie_away_from_the_edges_and_each_other(die):
    state = begin("scavengers", ("orlock", "goliath"), die)[0].state
    places = [marker.at for marker in state.markers]
    assert len(places) == die
    assert all(8 < value < 40 for place in places for value in place[:2])
    assert all(gap(one, other) >= 4 for one, other in combinations(places, 2))
    scene = CLASSIC.scene(state)
    assert [prize.at for prize in scene.prizes] == places
    for fighter in state.fighters:
        x, y, width, depth = scene.havens[fighter.side].strip
        assert x <= fighter.at.x <= x + width
        assert y <= fighter.at.y <= y + depth


@pytest.mark.rule("classic.scavengers")
def test_players_who_set_up_by_hand_take_turns_to_place_the_loot():
    arena, _ = begin("scavengers", ("orlock", "goliath"), 3, by_hand=(True, True))
    for side in (0, 1):
        square = list(arena.state.question.choices)[5]
        assert arena.state.question.side == side
        arena.play(Answer(square))
        assert arena.battle().square(arena.state.markers[-1].at) == square


@pytest.mark.rule("classic.loot")
def test_moving_over_loot_picks_it_up_without_a_pause():
    arena, red, _ = scavenge((22, 24), (25, 24.5), (24, 26))
    arena.play(Go(red.id, Point(28, 24), "run"))
    assert (red.at.x, red.tallies, arena.state.question) == (28, {"loot": 2}, None)
    assert [marker.at for marker in arena.state.markers] == [Point(24, 26)]


def test_loot_is_fetched_from_the_menu_or_by_typing():
    arena, red, _ = scavenge((26, 24), (40, 10))
    arena.play(arena.options(red)["Pick up the loot at N13"].action)
    assert (red.tallies, red.turn.pace) == ({"loot": 1}, "run")
    arena, red, _ = scavenge((23, 24), (40, 10))
    arena.type("move", red, to="loot")
    assert (red.tallies, red.turn.pace) == ({"loot": 1}, "walk")
    arena, red, _ = scavenge((40, 24))
    arena.type("move", red, to="loot")
    assert red.at.x == pytest.approx(28, abs=0.1)


@pytest.mark.rule("classic.loot")
def test_loot_is_dropped_on_going_out_or_taken_in_hand_to_hand():
    arena, red, _ = scavenge()
    red.tallies["loot"] = 2
    take_out(arena.battle(), red)
    assert [(prize.at, prize.number) for prize in CLASSIC.scene(arena.state).prizes] == [(red.at, 2)]
    arena, red, blue = duel()
    blue.tallies["loot"], arena.state.orders[0]["follow-up"] = 2, "stay"
    arena.play(EndTurn(), 4, 3, 6, 6)
    assert (red.tallies, blue.tallies, arena.state.markers) == ({"loot": 2}, {}, [])


@pytest.mark.rule("classic.scavengers", "classic.loot")
def test_a_gang_wins_with_every_counter_within_8_of_its_edge():
    for loose, x in (([(30, 30)], 8), ([], 9)):
        arena, red, _ = scavenge(*loose, at=(11, 24))
        red.tallies["loot"] = 2
        arena.play(Go(red.id, Point(x, 24)))
        assert arena.state.result is None
    arena, red, _ = scavenge(at=(11, 24))
    red.tallies["loot"] = 2
    arena.play(Go(red.id, Point(8, 24)), 1, 1, 2, 5)
    spoils = arena.state.spoils
    assert (arena.state.result.winner, feats(red)) == (0, [2])
    assert (spoils.loot, spoils.income, spoils.seizes) == ([2, 0], [35, 0], None)


@pytest.mark.rule("classic.scavengers")
def test_the_losers_keep_what_they_carry_and_the_winners_gather_the_rest():
    arena, red, _ = scavenge((30, 30), (12, 12))
    red.tallies["loot"] = 1
    arena.play(Concede(), 1, 1, 6, 1, 2)
    assert (arena.state.spoils.loot, arena.state.spoils.income) == ([1, 2], [30, 15])


@pytest.mark.rule("classic.monster-roll")
@pytest.mark.parametrize(("faces", "lost"), [([5], 0), ([6, 2], 0), ([6, 3], 1)])
def test_on_a_6_the_most_isolated_enemy_takes_a_hit(faces, lost):
    arena, red, _ = scavenge((30, 30))
    friend, loner = arena.add(0, "Friend", (20, 27), w=1), arena.add(0, "Loner", (5, 5), w=1)
    arena.play(EndTurn(), *faces)
    assert hurt(red, friend, loner) == (0, 0, lost)


@pytest.mark.rule("classic.loot")
def test_a_table_game_pays_for_the_loot_reported_at_the_leagues_rate():
    state = table_game("scavengers", house={"classic.loot.credits-a-pip": "10"})
    state.fighters[0].tallies["loot"], state.fighters[3].tallies["loot"] = 2, 1
    spoils = report(state, 1, 1, 2, 6)
    assert (spoils.loot, spoils.income) == ([2, 1], [30, 60])
    assert [feats(each) for each in state.fighters] == [[2], [], [], [1]]


@pytest.mark.rule("classic.seizing-territory")
@pytest.mark.parametrize("scenario", ["gang-fight", "ambush"])
@pytest.mark.parametrize(("own", "enemy", "seizes"), [(0, 2, None), (1, 3, 1), (2, 5, None), (2, 6, 1)])
def test_the_winners_seize_territory_at_three_to_one(scenario, own, enemy, seizes):
    state = table_game(scenario, (7, 7))
    for fighter in (*state.fighters[:enemy], *state.fighters[7 : 7 + own]):
        fighter.condition = "out"
    assert report(state, 1).seizes == seizes


def test_the_elders_seize_nothing():
    state = table_game("old-habits", (4, 2))
    for fighter in state.fighters[:4]:
        fighter.condition = "out"
    assert report(state, 1).seizes is None


@pytest.mark.rule("spyrer.home-defence-xp")
def test_spyrers_who_lose_their_den_roll_a_camp_on_the_leagues_table():
    state = table_game("home-defence", house={"tables.territories": "11: slag"})
    battle = Battle(state, ScriptedDice([1, 1, 1, 1]))
    finish(battle, 0, "classic.bottle", "Reported.")
    assert state.spoils.new_camp == codex().tables["territories"].row(21)
    assert battle.events[-1].text.endswith("shows 11, Slag.")
