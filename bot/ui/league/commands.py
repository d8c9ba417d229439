"""What the commands of a league share."""

from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.battles.records import Member
from bot.leagues import finding
from bot.leagues.office import League
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.league.notes import LEAGUE, league_names
from rules.core.names import LONGEST_NAME

Cog = TypeVar("Cog", bound=commands.GroupCog)

Words = app_commands.Range[str, 1, LONGEST_NAME]


def with_league_option(cog: Cog) -> Cog:
    """Describe every command's ``league`` option, and give it its suggestions."""
    for command in cog.walk_app_commands():
        if isinstance(command, app_commands.Command) and command.get_parameter("league"):
            # Describing one option of a finished command would blank the others.
            described = {each.name: each.description for each in command.parameters}
            app_commands.describe(**{**described, "league": LEAGUE})(command)
            app_commands.autocomplete(league=league_names)(command)
    return cog


async def in_league(
    interaction: discord.Interaction, typed: str, *, public: bool = False
) -> tuple[Member, League]:
    """Acknowledge a command, and find the league that it is for."""
    await interaction.response.defer(ephemeral=not public, thinking=True)
    member = member_of(interaction)
    return member, await finding.meant(member, channel_of(interaction), typed)
