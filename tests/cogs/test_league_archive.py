"""Moving a league between servers."""

import bz2
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest

from bot.leagues import archive, archive_file
from rules.core.errors import RefusalError
from tests.support.battle_ui import dump, saved
from tests.support.discord import Server
from tests.support.gang_ui import download
from tests.support.league_ui import Club
from tests.support.seasons import GAMES, in_new_channel, league_under_way, play_to_the_end

pytestmark = pytest.mark.usefixtures("seeded")


def elsewhere(server):
    """The same three people on another server."""
    guild = server.env.create_guild("Elsewhere")
    role = guild.create_role("Judge", permissions=discord.Permissions(manage_guild=True))
    ann, bob = guild.add_member(server.ann.user), guild.add_member(server.bob.user)
    judge = guild.add_member(server.arbitrator.user, roles=[role])
    return Club(Server(server.env, guild, guild.create_text_channel("new"), ann, bob, judge))


def rows_in(data, *tables):
    return [line for line in map(json.loads, bz2.decompress(data).splitlines()[1:]) if line[0] in tables]


@pytest.mark.parametrize("game", GAMES)
async def test_a_league_moves_whole_and_its_battle_plays_on(server, game):
    old, new = await league_under_way(server, game), elsewhere(server)
    file = await download(old.judge, "arbitrator export")
    await new.judge.type("arbitrator import", file=file)
    assert (await new.rosters(), await new.table()) == (await old.rosters(), await old.table())
    unmoved = archive.TABLES.keys() - {"leagues", "battles", "panels", "deadlines", "timers", "waits"}
    assert rows_in((await download(new.judge, "arbitrator export"))[1], *unmoved) == rows_in(
        file[1], *unmoved
    )
    here, there = await saved(server, 2), await saved(new.server, 2)
    assert replace(there, channel_id=here.channel_id) == here
    await new.ann.type("battle concede")
    assert (await saved(server, 2)) == here


async def test_an_import_beside_the_original_gets_its_own_ids_and_can_be_finished_and_voided(server):
    old, copy = await league_under_way(server, "gothic"), in_new_channel(server, "copy")
    file, before = await download(old.judge, "arbitrator export"), await old.rosters()
    await copy.judge.type("arbitrator import", file=file)
    assert "already has a league called" in copy.judge.told
    await copy.judge.type("arbitrator import", file=file, name="Copy")
    await copy.judge.type("arbitrator void", match="4", reason="Start again")
    assert [each.engaged for each in (await copy.rosters()).values()] == [False, False]
    assert await old.rosters() == before
    await play_to_the_end(old)
    assert [each.games for club in (old, copy) for each in (await club.rosters()).values()] == [2, 2, 1, 1]


async def test_an_arbitrator_gets_no_secret_of_a_match_that_they_play_in(server):
    club = await league_under_way(server, "gothic")
    role = server.guild.create_role("Judges")
    await club.judge.type("arbitrator role", role=role)
    await server.env.bot.http.add_role(server.guild.id, server.ann.id, role.id)
    before, battle = dump(server), await saved(server, 2)
    name, data = await download(club.ann, "arbitrator export")
    assert ("You play in match 2" in club.ann.told, dump(server)) == (True, before)
    assert battle.seed not in bz2.decompress(data).decode()
    assert [row["id"] for _, row in rows_in(data, "battles")] == [1]
    assert {json.loads(row["saved"])["subplot"] for _, row in rows_in(data, "rosters")} == {""}
    assert "engagement" not in rows_in(data, "matches")[1][1]["saved"]
    new = elsewhere(server)
    await new.judge.type("arbitrator import", file=(name, data))
    await new.ann.type("league results")
    assert "void" in new.ann.told


async def test_a_file_that_is_not_a_whole_export_is_refused_and_changes_nothing(club, server):
    _, data = await download(club.judge, "arbitrator export")
    text, before = bz2.decompress(data), dump(server)
    for file, reason in [
        (b"Kane, leader: boltgun", "not a league exported"),
        (bz2.compress(b"[]"), "not a league exported"),
        (data[:-20], "damaged"),
        (bz2.compress(text.replace(b'"format": ', b'"format": 9', 1)), "newer Underhive GM"),
        (bz2.compress(text.replace(b'"classic"', b'"chess"')), "damaged"),
        (bz2.compress(text.replace(b'"season": 1', b'"season": "one"')), "season is of the wrong kind"),
        (bz2.compress(text.replace(b'"league_id": 1', b'"league_id": 7')), "not in it"),
        (bz2.compress(text.replace(b"ledger", b"lodger")), "damaged"),
        (bz2.compress(text + b'["habits", {}]'), "a table that no league has"),
        (bz2.compress(text + b"[" * 100_000), "damaged"),
        (bz2.compress(b" " * 3 * 2**20), "holds at most"),
    ]:
        await club.judge.type("arbitrator import", file=("cup.underhive", file), name="Copy")
        assert reason in club.judge.told
    assert dump(server) == before


async def test_too_many_rows_are_refused(club, monkeypatch):
    _, data = await download(club.judge, "arbitrator export")
    monkeypatch.setattr(archive_file, "MOST_ROWS", 3)
    with pytest.raises(RefusalError, match="at most 3 rows"):
        archive_file.unpack(data, archive.TABLES)


async def test_every_table_is_either_exported_or_known_to_belong_to_the_server(club, server):
    own = {"standing_orders", "habits", "absences", "table_games", "sqlite_sequence"}
    posted_here = {"challenges", "league_challenges", "imports", "match_panels"}
    with closing(sqlite3.connect(server.env.bot.storage.path(server.guild.id))) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert tables == archive.TABLES.keys() | own | posted_here
