"""/tyranids: a splinter fleet's synapse tests, instincts and attacks, for a game at a real table."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.swarm.commands import open_swarm, take_test
from bot.ui.swarm.forms import LONGEST_LIST
from rules.tyranids.synapse import Link
from rules.tyranids.table_words import FARTHEST


@app_commands.guild_only()
class Tyranids(commands.GroupCog, name="tyranids", description="A Tyranid fleet at a real table."):
    @app_commands.command(description="Keep a fleet's synapse tests in this channel, and roll its attacks.")
    @app_commands.describe(
        hives="Its Hive Ships: Behemoth imperative influence; Charybdis. Or a number, or none.",
        rerolls="The fleet's re-rolls.",
        opponent="The other player, who may then use the panel too.",
    )
    async def table(
        self,
        interaction: discord.Interaction,
        hives: app_commands.Range[str, 1, LONGEST_LIST] = "",
        rerolls: app_commands.Range[int, 0, 9] | None = None,
        opponent: discord.Member | None = None,
    ) -> None:
        await open_swarm(interaction, hives, rerolls, opponent)

    @app_commands.command(description="Test a squadron for synaptic control. It needs no game open.")
    @app_commands.describe(
        distance="Centimetres from its nearest ship to the Hive Ship, such as 22.5.",
        blast_marker="A blast marker touches the squadron or the Hive Ship.",
        imperative="The Hive Ship has Imperative.",
        nexus="The Hive Ship has evolved a Hive Mind Nexus.",
    )
    async def synapse(
        self,
        interaction: discord.Interaction,
        distance: app_commands.Range[float, 0, FARTHEST],
        blast_marker: bool = False,
        imperative: bool = False,
        nexus: bool = False,
    ) -> None:
        await take_test(interaction, Link(distance, blast_marker, imperative, nexus))


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Tyranids())
