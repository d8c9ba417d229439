"""Deleting a member's data, and a server's."""

import re

import pytest

from tests.support.battle_ui import dump, saved, solo
from tests.support.gang_ui import tap
from tests.support.seasons import GAMES, league_under_way

pytestmark = pytest.mark.usefixtures("seeded")


def on_disk(server):
    return b"".join(each.read_bytes() for each in server.env.bot.storage.folder.rglob("*") if each.is_file())


@pytest.mark.parametrize("game", GAMES)
async def test_a_member_is_forgotten_and_their_opponent_keeps_his_results(server, game):
    club, own = await league_under_way(server, game), await solo(server)
    bob = club.bob
    await bob.type("me quiet", hours="22:00-08:00", zone="Reykjavik")
    await bob.type("me away", until="3 days")
    await bob.type("league solo", rivals=3)
    await bob.type("battle challenge", opponent=server.ann, scenario="gang-fight")
    await bob.type("water_guild table")
    names, table = list(await club.rosters()), await club.table()
    await bob.type("me forget")
    await tap(bob, "Cancel")
    assert b"Reykjavik" in on_disk(server)
    await bob.type("me forget")
    await tap(bob, "Delete it")
    assert not re.search(rf"{server.bob.id}|\bbob\b", "".join(dump(server)))
    assert b"Reykjavik" not in on_disk(server)
    assert server.bob.id.to_bytes(8) not in on_disk(server)
    assert [(name, each.engaged) for name, each in (await club.rosters()).items()] == [(names[0], False)]
    assert [row[1:] for row in await club.table()] == [row[1:] for row in table]
    for command in ("results", "fixtures", "chart", "corrections", "stand-in"):
        await club.ann.type(f"league {command}")
    assert "Match 3" in club.panel.content
    await own.press("Let the bot play my turn")
    assert (await saved(server, 3)).revision == 1


async def test_only_a_manager_deletes_another_members_data_or_the_servers(club, server):
    await club.play()
    copy = server.env.bot.storage.copy_path(server.guild.id, "format-1")
    copy.parent.mkdir()
    copy.write_text("Ash Dogs")
    for command, options, label in (
        ("forget", {"player": server.bob}, "Delete it"),
        ("erase", {}, "Erase everything"),
    ):
        await club.judge.type(f"arbitrator {command}", **options)
        question, before = club.judge.menu, dump(server)
        await club.ann.press_again(label, question)
        assert ("Manage Server" in club.ann.told, dump(server)) == (True, before)
        await club.judge.press(label, question)
        assert dump(server) != before
    assert b"Ash Dogs" not in on_disk(server)
    assert all("sqlite_sequence" in line for line in dump(server) if line.startswith("INSERT"))
    await club.create()
    assert any(line.startswith('INSERT INTO "leagues" VALUES(2,') for line in dump(server)), (
        "old buttons stay dead"
    )
