"""When Discord, the disk or the bot itself fails."""

import asyncio

import discord
import pytest

from bot.battles import moves, play, store
from bot.battles.records import StaleError
from bot.leagues import rosters
from tests.support.battle_ui import Phone, dump, labels, log_of, member_of, saved, solo
from tests.support.discord import make_server
from tests.support.drill import Drill

SHOT = {"fighter": "R1", "target": "B1"}


@pytest.fixture
def drill(monkeypatch):
    Drill().install(monkeypatch)


async def throws(server):
    return sum(bool(entry.event.rolls) for entry in await log_of(server))


@pytest.mark.faults
@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/channels/*", 500, 0),
        ("/channels/*", 403, 50013),
        ("/channels/*", 404, 10003),
        ("/webhooks/*", 404, 10015),
        ("/webhooks/*", 500, 0),
    ],
    ids=[
        "a 500",
        "a missing permission",
        "a deleted channel",
        "an expired interaction",
        "a 500 in the answer",
    ],
)
async def test_an_action_stands_once_and_the_panel_comes_back(server, drill, path, status, code):
    ann = await solo(server, "drill")
    server.env.inject_error("*", path, status=status, code=code, times=None)
    await ann.type("battle shoot", **SHOT)
    server.env.backend.faults.clear()
    assert path == "/webhooks/*" or "is saved" in ann.told
    await ann.type("battle map")
    assert (await throws(server), (await saved(server)).revision) == (1, 1)
    assert "End turn" in labels(ann.panel)
    assert all(isinstance(each.original, discord.HTTPException) for each in server.env.errors)


async def bar(server, **permissions):
    guild = server.env.bot.get_guild(server.guild.id)
    await guild.get_channel(server.channel.id).set_permissions(
        guild.me, overwrite=discord.PermissionOverwrite(**permissions)
    )
    await server.env.settle()


async def test_a_permission_lost_in_mid_battle_is_named(server, drill):
    server.env.bot.use_threads = False
    ann = await solo(server, "drill")
    await bar(server, send_messages=False)
    await ann.type("battle shoot", **SHOT)
    assert ("is saved" in ann.told, "permission to: Send Messages" in ann.told, await throws(server)) == (
        True,
        True,
        1,
    )


async def test_a_permission_that_a_league_lacks_is_named_and_the_change_stands(club, server):
    await bar(server, send_messages=False)
    await club.ann.type("gang rename", who="Ash Dogs", name="Slag Dogs")
    assert "permission to: Send Messages" in club.ann.told
    assert "Slag Dogs" in await club.rosters()


@pytest.mark.faults
async def test_a_full_disk_is_named_loses_nothing_and_clears(server):
    ann, storage = await solo(server, "gang-fight"), server.env.bot.storage
    await storage.scrub(server.guild.id)
    async with storage.write(server.guild.id) as db:
        await db.execute_fetchall("PRAGMA max_page_count = 1")
    before = dump(server)
    await ann.type("battle auto")
    assert ("disk is full" in ann.told, dump(server)) == (True, before)
    await ann.type("battle auto")
    assert (await saved(server)).revision == 1


@pytest.mark.faults
async def test_one_servers_corrupt_file_is_named_and_the_others_carry_on(server):
    other, storage = make_server(server.env), server.env.bot.storage
    await solo(server)
    storage.path(other.guild.id).write_bytes(b"not a database" * 400)
    ann = Phone(other.ann, other.channel)
    await ann.type("battle solo", scenario="gang-fight")
    assert "data file is damaged" in ann.told
    await server.ann.slash(server.channel, "battle auto")
    assert (await saved(server)).revision == 1


@pytest.mark.faults
async def test_an_unexpected_error_rolls_back_and_is_answered_with_its_reference(server, monkeypatch, caplog):
    ann = await solo(server)
    before = dump(server)
    monkeypatch.setattr(store, "record", None)
    await ann.press("Let the bot play my turn")
    assert f"Fault {ann.told.split('`')[1]}" in caplog.text
    assert dump(server) == before


async def test_twenty_clicks_at_once_act_once(server):
    await solo(server)
    clicks = [play.act(member_of(server, server.ann), 1, moves.whole_turn, 0) for _ in range(20)]
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert (sum(isinstance(each, StaleError) for each in results), (await saved(server)).revision) == (19, 1)


async def test_two_players_at_once_both_succeed_and_each_only_once(club, server):
    async def rename(actor, name):
        member = member_of(server, actor)
        held = await rosters.own(rosters.Asker(member, server.channel.id, "", "gang"))
        path = ["rename", held.menu().at(["rename"]).named(held.row.name).key]
        clicks = [rosters.act(member, held.row.id, held.row.revision, path, name) for _ in range(10)]
        return sum(
            not isinstance(each, StaleError) for each in await asyncio.gather(*clicks, return_exceptions=True)
        )

    assert await asyncio.gather(rename(server.ann, "One"), rename(server.bob, "Two")) == [1, 1]
    assert set(await club.rosters()) == {"One", "Two"}
