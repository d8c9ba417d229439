"""What a release has stored or offered goes on working.

Each folder here is a release's data, and is never changed. To add one after a migration, run this file with
SAVE_RELEASE=1.
"""

import asyncio
import json
import os
from pathlib import Path

import pytest
from discord import app_commands

from bot.battles import finding as battles
from bot.battles import moves, play
from bot.battles.records import Member
from bot.cli import _parser
from bot.leagues import archive, finding, match_store, office
from bot.settings import Settings
from bot.storage import backups
from bot.storage.schema import read_migrations
from bot.ui.battle import controls
from rules.campaigns import campaign, campaigns
from rules.core.campaign import Office
from rules.core.dice import SeededDice
from rules.games import scenarios
from tests.support.gang_ui import download
from tests.support.seasons import GAMES, league_under_way

HERE = Path(__file__).parent
CURRENT = HERE / f"format-{len(read_migrations())}"
RELEASES = pytest.mark.parametrize("release", sorted(HERE.glob("format-*")), ids=lambda each: each.name)


def offered(bot):
    """Everything that a habit, a script or a posted button can name."""
    lines = [f"control {verb}" for verb in controls._handlers]
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            needed = [each.display_name for each in command.parameters if each.required]
            lines.append(f"/{command.qualified_name} needs {','.join(needed)}")
            for option in command.parameters:
                name = f"/{command.qualified_name} {option.display_name}"
                lines += [
                    f"{name} {option.type.name}",
                    *(f"{name} = {each.value}" for each in option.choices),
                ]
    for name, parser in _parser()._subparsers._group_actions[0].choices.items():
        lines += [f"underhive-gm {name} {flag}" for each in parser._actions for flag in each.option_strings]
    lines += [f"setting {each.validation_alias}" for each in Settings.model_fields.values()]
    return sorted([*lines, *(f"scenario {each}" for each in scenarios())])


def still_holds(line, now):
    """A command may come to need fewer options, but never more."""
    command, needs, old = line.partition(" needs ")
    new = [each.partition(needs)[2] for each in now if needs and each.startswith(command + needs)]
    return line in now or any(set(filter(None, each.split(","))) <= set(old.split(",")) for each in new)


async def test_todays_format_has_been_saved(server, seeded):
    if os.environ.get("SAVE_RELEASE"):
        CURRENT.mkdir()
        for game in GAMES:
            club = await league_under_way(server, game)
            (CURRENT / f"{game}.underhive").write_bytes((await download(club.judge, "arbitrator export"))[1])
        await asyncio.to_thread(backups.back_up, server.env.bot.storage, CURRENT / "backup.zip")
        for game, rules in campaigns().items():
            roster = rules.draft(
                Office({}, SeededDice(game)), "key", "Saved", next(iter(rules.factions())), True
            )
            (CURRENT / f"{game}.json").write_text(json.dumps(json.loads(rules.export(roster))) + "\n")
        (CURRENT / "commands.txt").write_text("\n".join(offered(server.env.bot)) + "\n")
    assert (CURRENT / "backup.zip").exists(), "Run this file with SAVE_RELEASE=1."


@RELEASES
async def test_every_command_option_and_control_still_resolves(server, release):
    now, then = set(offered(server.env.bot)), (release / "commands.txt").read_text().splitlines()
    assert [line for line in then if not still_holds(line, now)] == []
    assert not still_holds("/roll needs ", {"/roll needs dice"})


async def play_on(member, name):
    """Its battle is played to the end, and the result reaches both rosters."""
    league = await finding.meant(member, 0, name)
    async with member.storage.read(member.guild_id) as db:
        (meeting,) = await match_store.running(db, league)
    battle = await battles.by_id(member, meeting.battle_id)
    assert (await battles.log(member, battle.id))[1]
    while not battle.over:
        player = member._replace(id=battle.seats[battle.to_act].user_id)
        battle = (await play.act(player, battle.id, moves.whole_turn)).battle
    async with member.storage.read(member.guild_id) as db:
        assert await match_store.running(db, league) == []
        rosters = office.open_office(league, await office.roster_rows(db, league)).rosters.values()
    assert [(each.games, each.engaged) for each in rosters] == [(2, False)] * 2
    assert all(league.campaign.card(each, league.house).sections for each in rosters)


@RELEASES
async def test_a_saved_server_opens_and_every_games_battle_plays_on(server, release):
    storage = server.env.bot.storage
    (guild_id,) = await asyncio.to_thread(backups.restore, storage, release / "backup.zip")
    for game in GAMES:
        await play_on(Member(storage, guild_id, 0), f"The {game} league")


@RELEASES
@pytest.mark.parametrize("game", GAMES)
async def test_an_exported_league_and_roster_still_come_in(server, release, game):
    member = Member(server.env.bot.storage, server.guild.id, 0, arbitrator=True)
    league = await archive.take_in(member, server.channel.id, (release / f"{game}.underhive").read_bytes())
    await play_on(member, league.name)
    roster = campaign(game).restore(Office({}, SeededDice("")), (release / f"{game}.json").read_text())
    assert len(roster.members) > 5
