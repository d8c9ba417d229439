"""One member, against rivals that the bot runs."""

import re

import pytest

from bot import workers
from bot.leagues import solo
from tests.support.battle_ui import Phone, labels, pinged, saved
from tests.support.gang_ui import arrange, pick
from tests.support.league_ui import BOARD, Club, answer, settle

NEXT = "Play the next round"


pytestmark = pytest.mark.usefixtures("seeded")


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr(workers, "apart", lambda work, *arguments: work(*arguments))


async def begin(server, **options):
    server.env.bot.use_threads = False
    club = Club(server)
    await club.ann.type("league solo", rivals=3, **options)
    await club.ann.type("gang found", name="Ash Dogs", house="orlock", start="ready-made")
    await pick(club.ann, "Found the gang")
    await settle(club.ann)
    return club


async def concede_the_match(club):
    while club.asked:
        assert club.asked is club.ann
        await answer(club.ann, club.panel)
    await club.ann.press(BOARD, club.panel)
    if not club.ann.over:
        await club.ann.type("battle concede")
        await club.ann.press("Yes, concede", club.ann.menu)
    await club.settle()


async def games_played(club, **options):
    table = await club.table(league="ann's campaign", **options)
    return [sum(map(int, re.findall(r"\d+", record))) for _, _, record in table]


async def test_a_season_is_a_round_against_each_rival_while_the_others_fight_and_trade(server, no_workers):
    club = await begin(server, difficulty="easy")
    first = await club.rosters()
    assert len({gang.faction for name, gang in first.items() if name != "Ash Dogs"}) == 3
    met = set()
    for number in (1, 2, 3):
        await club.ann.type("league play")
        assert f"season 1, round {number}" in club.said
        met |= {name for name in await club.rosters() if name in club.panel.content}
        await concede_the_match(club)
        assert await games_played(club) == [number] * 4
    assert len(met) == 4
    assert "easy" in [seat.bot for seat in (await saved(server)).seats]
    assert club.said.count("· played by the bot") == 3
    assert "<@-" not in club.said
    assert set(pinged(server, 0)) <= {server.ann.id}
    rivals = [gang for name, gang in (await club.rosters()).items() if name != "Ash Dogs" and name in first]
    assert any(
        sum(m.xp for m in gang.members) > sum(m.xp for m in first[gang.name].members) for gang in rivals
    )

    await club.ann.press(NEXT, club.panel)
    assert "win season 1" in club.said
    assert "season 2, round 1" in club.said
    assert await games_played(club, season=1) == [3] * 4


async def test_the_rivals_battles_are_fought_in_another_process_in_a_modern_campaign_too(server, monkeypatch):
    club = await begin(server, game="modern")
    monkeypatch.setattr(solo.sparring, "play_out", None)
    await club.ann.type("league play")
    assert sorted(await games_played(club)) == [0, 0, 1, 1]
    assert BOARD in labels(club.panel)


@pytest.mark.faults
async def test_a_round_that_was_cut_short_goes_on_after_a_restart(server, make_bot, monkeypatch):
    club = await begin(server)
    monkeypatch.setattr(workers, "apart", lambda *_: 1 / 0)
    await club.ann.type("league play")
    assert "went wrong" in club.ann.told
    assert isinstance(server.env.errors[0].original, ZeroDivisionError)
    assert await games_played(club) == [0] * 4
    monkeypatch.setattr(workers, "apart", lambda work, *arguments: work(*arguments))
    await server.env.restart_bot(make_bot())
    await club.ann.type("league play")
    assert sorted(await games_played(club)) == [0, 0, 1, 1]
    assert "**Match 2" in club.panel.content


async def test_a_rival_that_is_finished_makes_way_for_a_newcomer(server, no_workers):
    club = await begin(server)
    gone = next(gang for name, gang in (await club.rosters()).items() if name != "Ash Dogs")
    await arrange(club, gone.name, lambda office, gang: setattr(gang, "status", "disbanded"))
    await club.ann.type("league play")
    keys = [gang.key for gang in (await club.rosters()).values()]
    assert len(keys) >= 3
    assert gone.key not in keys
    assert sorted(await games_played(club)) == [0, 0, 1, 1]


async def test_it_has_its_own_thread_and_leaves_the_servers_league_alone(club, server):
    await club.ann.type("league solo", rivals=3)
    home = Phone(server.ann, server.channel.threads[-1])
    await home.type("league play")
    assert "no finished roster in ann's campaign" in home.told
    assert {name for name, _, _ in await club.table()} == {"Ash Dogs", "Bilge Rats"}
    elsewhere = Phone(server.ann, server.guild.create_text_channel("elsewhere"))
    await elsewhere.type("league standings")
    assert "Sump Cup" in elsewhere.public()[-1].content

    await club.bob.type("league list")
    assert "campaign" not in club.bob.told
    await club.bob.type("league join", league="ann's campaign")
    assert "another member's solo campaign" in club.bob.told
    await Phone(server.bob, home.channel).press(NEXT, home.public()[-1])
    assert "You are not in ann's campaign" in Phone(server.bob, home.channel).told


async def test_a_member_has_one_for_each_game_and_can_delete_it(server):
    club = await begin(server)
    await club.ann.type("league solo")
    assert "You already have ann's campaign" in club.ann.told
    await club.bob.type("arbitrator delete", league="ann's campaign")
    assert "Manage Server" in club.bob.told
    await club.ann.type("arbitrator delete")
    await club.ann.press(labels(club.ann.menu)[0], club.ann.menu)
    await club.ann.type("league list")
    assert "no league yet" in club.ann.told
