"""/arbitrator: run a league and put it right. It is open to all, since a league's own role may use it."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.leagues import arbitration, finding, fixtures, running, voiding
from bot.leagues.fixtures import System
from bot.post import deadlines
from bot.ui import forgetting
from bot.ui.battle.controls import channel_of, member_of, show
from bot.ui.battle.publish import check_channel
from bot.ui.battle.suggest import Name
from bot.ui.league import archives, matches, rulings, suggest, tables
from bot.ui.league.commands import Words, in_league, with_league_option
from bot.ui.league.notes import announce
from bot.ui.league.rulings import proclaim
from bot.ui.replies import tell
from rules.core.names import counted

Reason = app_commands.Range[str, 1, 300]
Value = app_commands.Range[str, 1, 1000]
_REASON = "Why. Every player can read it."
_ROSTER = "Whose roster."
_MATCH = "Its number."
_PLAYER = "Which player."


@app_commands.guild_only()
class Arbitration(commands.GroupCog, name="arbitrator", description="Run a league, and put things right."):
    @app_commands.command(
        description="Choose a role whose holders arbitrate, beside those with Manage Server."
    )
    @app_commands.describe(role="Leave this out to have no such role.")
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None, league: Words = ""
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(
            interaction, await arbitration.set_role(member, found.id, (role.id, role.name) if role else None)
        )

    @app_commands.command(
        name="set-up", description="Rename a league, move it, or limit games against the bot."
    )
    @app_commands.describe(
        name="A new name.",
        move_here="Post its rolls and results in this channel from now on.",
        free_stand_ins="Whether the bot can be played at any time, and not only for a missing player.",
    )
    async def set_up(
        self,
        interaction: discord.Interaction,
        name: Words = "",
        move_here: bool = False,
        free_stand_ins: bool | None = None,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        channel = None
        if move_here:
            check_channel(interaction)
            channel = channel_of(interaction), getattr(interaction.channel, "name", "this-channel")
        await proclaim(interaction, await arbitration.set_up(member, found.id, name, channel, free_stand_ins))

    @app_commands.command(
        description="Draw a round robin, add late joiners to it, or draw the next Swiss round."
    )
    @app_commands.describe(
        system="Everyone plays everyone, or each round pairs neighbours in the table.",
        anyway="Draw a Swiss round although the last is not finished.",
    )
    async def fixtures(
        self,
        interaction: discord.Interaction,
        system: System,
        anyway: bool = False,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        added = await fixtures.draw(member, found.id, system, anyway=anyway)
        async with member.storage.read(member.guild_id) as db:
            season = await fixtures.of_season(db, found)
        rounds, games = {each.round for each in added}, sum(each.second is not None for each in added)
        lines = [
            tables.heading(found, f"{counted(games, 'new fixture')} in {counted(len(rounds), 'round')}"),
            *tables.fixtures([each for each in season if each.round == min(rounds)], season),
            "-# `/league play` begins your next fixture, and `/league fixtures` shows any round.",
        ]
        await announce(interaction, found, lines)
        await matches.point_to(interaction, found.channel_id, "The draw")

    @app_commands.command(description="See or set how long a player has for each turn of a board battle.")
    @app_commands.describe(
        time="Such as 48 hours or 3 days; or off.",
        then="What happens to a player who is late. At first, the bot plays the turn.",
        away_days="How many days of /me away stop a player's clock in each battle. At first, 14.",
        reason=_REASON,
    )
    async def deadline(
        self,
        interaction: discord.Interaction,
        time: Words = "",
        then: Literal["the bot plays the turn", "forfeit"] | None = None,
        away_days: app_commands.Range[int, 0, 90] | None = None,
        reason: Reason = "To keep battles moving.",
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        if not time and then is None and away_days is None:
            async with member.storage.read(member.guild_id) as db:
                rule = await deadlines.of_league(db, found.id)
            return await tell(interaction, deadlines.describe(rule))
        forfeits = None if then is None else then == "forfeit"
        return await proclaim(
            interaction, await deadlines.change(member, found.id, time, forfeits, away_days, reason)
        )

    @app_commands.command(description="Let the bot stand in for a player in their next fixture.")
    @app_commands.describe(player=_PLAYER, reason=_REASON)
    @app_commands.autocomplete(player=suggest.players)
    async def absent(
        self, interaction: discord.Interaction, player: Name, reason: Reason, league: Words = ""
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(interaction, await arbitration.mark_absent(member, found.id, player, reason))

    @app_commands.command(description="End the season and begin the next. You are asked to confirm.")
    @app_commands.describe(afresh="Disband every roster, so that everyone founds a new one.")
    async def season(
        self, interaction: discord.Interaction, afresh: bool = False, league: Words = ""
    ) -> None:
        member, found = await in_league(interaction, league)
        finding.check_arbitrates(member, found)
        await show(interaction, rulings.season_question(found, afresh=afresh))

    @app_commands.command(description="Correct anything on a roster.")
    @app_commands.describe(
        roster=_ROSTER,
        what="What to correct. Each suggestion shows a value that it takes.",
        value="What it should be.",
        reason=_REASON,
        member="The fighter or ship, if it is about one.",
    )
    @app_commands.autocomplete(roster=suggest.rosters, what=suggest.corrections, member=suggest.members)
    async def correct(
        self,
        interaction: discord.Interaction,
        roster: Words,
        what: Name,
        value: Value,
        reason: Reason,
        member: Words = "",
        league: Words = "",
    ) -> None:
        asker, found = await in_league(interaction, league)
        await proclaim(
            interaction, await arbitration.correct(asker, found.id, roster, what, member, value, reason)
        )

    @app_commands.command(description="Answer the question that a roster or its match is stuck on.")
    @app_commands.describe(
        roster=_ROSTER, reason=_REASON, choice="Left out, the usual answer. Put semicolons between several."
    )
    @app_commands.autocomplete(roster=suggest.rosters, choice=suggest.answers)
    async def answer(
        self,
        interaction: discord.Interaction,
        roster: Words,
        reason: Reason,
        choice: Value = "",
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(interaction, await arbitration.answer(member, found.id, roster, choice, reason))

    @app_commands.command(
        description="Change who won a match, in the standings. The rosters stay as they are."
    )
    @app_commands.describe(match=_MATCH, winner="One of its rosters, or draw.", reason=_REASON)
    @app_commands.autocomplete(match=suggest.matches, winner=suggest.outcomes)
    async def result(
        self,
        interaction: discord.Interaction,
        match: Words,
        winner: Words,
        reason: Reason,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        number = suggest.match_number(match)
        await proclaim(interaction, await arbitration.set_result(member, found.id, number, winner, reason))

    @app_commands.command(
        description="Call off or void a match, and put both rosters back as they were before it."
    )
    @app_commands.describe(
        match=_MATCH, reason=_REASON, standings_only="Leave the rosters of a finished match as they are."
    )
    @app_commands.autocomplete(match=suggest.matches)
    async def void(
        self,
        interaction: discord.Interaction,
        match: Words,
        reason: Reason,
        standings_only: bool = False,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        number = suggest.match_number(match)
        await proclaim(
            interaction, await voiding.void(member, found.id, number, reason, restore=not standings_only)
        )

    @app_commands.command(
        description="Take a player out of the league. They cannot join again by themselves."
    )
    @app_commands.describe(player=_PLAYER, reason=_REASON, disband="Disband their roster too, for good.")
    @app_commands.autocomplete(player=suggest.players)
    async def remove(
        self,
        interaction: discord.Interaction,
        player: Name,
        reason: Reason,
        disband: bool = False,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(
            interaction, await arbitration.remove(member, found.id, player, reason, disband=disband)
        )

    @app_commands.command(description="Let a player who was removed join again.")
    @app_commands.describe(player=_PLAYER, reason=_REASON)
    @app_commands.autocomplete(player=suggest.players)
    async def readmit(
        self, interaction: discord.Interaction, player: Name, reason: Reason, league: Words = ""
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(interaction, await arbitration.readmit(member, found.id, player, reason))

    @app_commands.command(
        name="house-rule", description="Change a house value, a price or a table for this league."
    )
    @app_commands.describe(
        setting="Type a few words of its name, such as lasgun cost.",
        value="A number, dice, rows of a table such as 11-13: dead, or default.",
        reason=_REASON,
    )
    @app_commands.autocomplete(setting=suggest.settings)
    async def house_rule(
        self,
        interaction: discord.Interaction,
        setting: Name,
        value: Value,
        reason: Reason,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        await proclaim(
            interaction, await arbitration.set_house_rule(member, found.id, setting, value, reason)
        )

    @app_commands.command(description="Delete a league and all its records. You are asked to confirm.")
    async def delete(self, interaction: discord.Interaction, league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        running.check_deletes(member, found)
        await show(interaction, rulings.deletion_question(found))

    @app_commands.command(description="Get a whole league as a file, to keep or to move to another server.")
    async def export(self, interaction: discord.Interaction, league: Words = "") -> None:
        _, found = await in_league(interaction, league)
        await archives.send(interaction, found)

    @app_commands.command(name="import", description="Bring in an exported league, to post in this channel.")
    @app_commands.describe(file="From /arbitrator export.", name="Left out, it keeps its name.")
    async def take_file(
        self, interaction: discord.Interaction, file: discord.Attachment, name: Words = ""
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await archives.receive(interaction, file, name)

    @app_commands.command(description="Delete a member's data on this server. You are asked to confirm.")
    @app_commands.describe(player="Who. Paste their id if they have left.")
    async def forget(self, interaction: discord.Interaction, player: discord.User) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show(interaction, forgetting.member_question(member_of(interaction), player.id))

    @app_commands.command(description="Erase all the bot's data for this server. You are asked to confirm.")
    async def erase(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show(interaction, forgetting.server_question(member_of(interaction)))


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Arbitration()))
