"""A Gothic league beside a classic one, with nothing done below the commands and their controls."""

import json

import pytest

from tests.support.battle_ui import labels, text_of
from tests.support.gang_ui import download, paste, pick, tap
from tests.support.league_ui import BOARD, Club, answer
from tests.support.seasons import get_ready, in_new_channel, play_to_the_end


@pytest.fixture
async def void(seeded, club):
    """Ann builds a splinter fleet step by step, and Bob pastes a navy."""
    void = in_new_channel(club.server, "void")
    await void.judge.type("league create", name="Gothic War", game="Battlefleet Gothic")
    await void.ann.type("fleet found", name="Ladon", faction="Tyranids")
    await pick(void.ann, "Add a ship or squadron", "Hive Ship", "Terrifex", "Prowler")
    await void.ann.type("fleet rename", ship="3", name="Talon")
    await void.ann.type("fleet menu")
    await tap(void.ann, "Found the fleet")
    await void.bob.type("fleet found", name="Aquila", faction="imperial", start="paste a list")
    await paste(void.bob, "Valour: Lunar\nHerald: Dauntless\nRed: 3 Swords", "Aquila")
    await tap(void.bob, "Found the fleet")
    return void


async def test_a_gothic_league_plays_at_a_table_and_on_the_board(void, make_bot):
    ann, bob, server = void.ann, void.bob, void.server
    await void.challenge()
    await get_ready(void)
    await ann.type("battle report")
    while "Confirm" not in labels(void.panel):
        await answer(ann, void.panel, "Ladon", typed="valour 3" * ("Aquila: how many" in text_of(void.panel)))
    await server.env.restart_bot(make_bot())
    await bob.press("Confirm", void.panel)
    await void.settle()
    assert "evolves: rolls" in void.said
    await bob.type("fleet withdraw", ship="Valour")
    await ann.type("fleet show", fleet="Aquila")
    assert "3 hits down, withdrawn" in ann.told

    await void.challenge(bob, ann)
    await get_ready(void)
    await ann.press(BOARD, void.panel)
    await play_to_the_end(void)
    ladon, aquila = (await void.rosters()).values()
    assert (ladon.games, ladon.engaged, aquila.members[0].repairs_needed) == (2, False, 0)
    assert [sum(int(part[1:]) for part in record.split()) for *_, record in await void.table()] == [2, 2]


async def test_each_command_finds_a_league_of_its_own_kind_and_names_the_right_one_elsewhere(club, void):
    await club.ann.type("fleet show")
    assert "Talon · Terrifex" in club.ann.told
    await void.ann.type("gang menu", league="Gothic War")
    assert "Use /fleet there" in void.ann.told


async def test_an_illegal_list_is_refused_with_the_reason(void):
    await void.judge.type("fleet found", name="Strays", faction="Tyranids", start="paste a list")
    await paste(void.judge, "Talon: Terrifex", "Strays")
    assert "Each Hive Ship allows 2 cruisers" in text_of(void.judge.menu)
    assert list(await void.rosters()) == ["Ladon", "Aquila"]


async def test_a_fleet_is_exported(void):
    assert json.loads((await download(void.bob, "fleet export"))[1])["fleet"]["name"] == "Aquila"
    assert b"Talon,Terrifex" in (await download(void.bob, "fleet export", format="CSV of every fleet"))[1]
    assert (await download(void.bob, "fleet print"))[1].startswith(b"%PDF")


async def test_a_solo_campaign_of_fleets_plays_a_round(seeded, server):
    club, server.env.bot.use_threads = Club(server), False
    await club.ann.type("league solo", game="gothic", rivals=3, difficulty="easy")
    await club.ann.type("fleet found", name="Ladon", faction="Tyranids", start="ready-made")
    await tap(club.ann, "Found the fleet")
    await club.ann.type("league play")
    await get_ready(club)
    await club.ann.press(BOARD, club.panel)
    await club.ann.play_out()
    assert [each.games for each in (await club.rosters()).values()] == [1] * 4
