import re

import pytest

from bot import workers
from bot.leagues import matchups
from bot.ui.league.matchups import verdict
from tests.support.battle_ui import dump


async def test_a_matchup_shows_progress_and_then_ranges_and_changes_nothing(club, server):
    await club.meet()
    before, since = dump(server), len(server.env.http_requests)
    await club.judge.type(
        "odds matchup", first="ash dogs", second="Bilge Rats", scenario="first-blood", games=3
    )

    edits = [each.json["content"] for each in server.env.http_requests[since:] if each.method == "PATCH"]
    assert "Playing…" in edits[0]
    assert "1 of 3 games" in edits[0]
    assert "3 of 3 games" in club.judge.told
    assert "First Blood, Ash Dogs attacking" in club.judge.told
    shares = re.findall(r"(?m)^(?:Ash Dogs|Bilge Rats): \*\*(\d+)%\*\* \((\d+)% to (\d+)%\)", club.judge.told)
    assert [int(low) <= int(share) <= int(high) > int(low) for share, low, high in shares] == [True, True]
    assert dump(server) == before


async def test_with_no_scenario_one_is_rolled(club):
    await club.judge.type("odds matchup", first="Ash Dogs", second="Bilge Rats", games=2)
    assert "Scenarios rolled as usual" in club.judge.told
    assert "2 of 2 games" in club.judge.told


@pytest.mark.parametrize(
    ("wins", "said"),
    [
        ((18, 2), "**Lopsided: A are the favourites.**"),
        ((35, 65), "**B are the favourites.**"),
        ((12, 8), "**These games show no clear favourite.**"),
        ((0, 0), "No game had a winner, so there is nothing to go on."),
    ],
)
def test_a_favourite_is_named_only_when_the_range_allows(wins, said):
    trials = matchups.Trials(matchups.Matchup("classic", {}, {}, "a", "b"), ("A", "B"), "", 100)
    trials.winners.update(a=wins[0], b=wins[1])
    assert verdict(trials) == said


async def test_it_stops_when_its_time_is_up(club, monkeypatch):
    monkeypatch.setattr(matchups, "MOST_SECONDS", 0)
    await club.judge.type("odds matchup", first="Ash Dogs", second="Bilge Rats", games=200)
    assert "0 of 200 games" in club.judge.told


async def test_a_server_runs_one_at_a_time(club, server, monkeypatch):
    monkeypatch.setattr(workers, "apart", lambda work, matchup, seed: matchup.first)
    with matchups.one_at_a_time(server.guild.id):
        await club.ann.type("odds matchup", first="Ash Dogs", second="Bilge Rats")
        assert "already running a matchup" in club.ann.told
    with matchups.one_at_a_time(server.guild.id + 1):
        await club.ann.type("odds matchup", first="Ash Dogs", second="Bilge Rats")
        assert "Ash Dogs: **100%** (96% to 100%)" in club.ann.told


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"second": "ash dogs"}, "Ash Dogs twice"),
        ({"second": "Bilge Bats"}, "Did you mean"),
        ({"second": "Bilge Rats", "scenario": "cruiser-clash"}, "not a scenario of Classic"),
        ({"second": "Bilge Rats", "scenario": "home-defence"}, "Spyre"),
    ],
)
async def test_an_impossible_matchup_is_refused_with_the_reason(club, options, cause):
    await club.judge.type("odds matchup", first="Ash Dogs", **options)
    assert cause in club.judge.told
