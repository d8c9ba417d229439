"""/spyrer: the Spyrers' own tools."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.den.forms import LONGEST_LIST
from bot.ui.den.presses import open_den


@app_commands.guild_only()
class Spyrer(commands.GroupCog, name="spyrer", description="Spyre Hunters."):
    @app_commands.command(
        description="Run a den's counters and sentry guns for Home Defence at a real table."
    )
    @app_commands.describe(
        spyrers="To set up a den, as its player: Orrus, Jakara, 2 Malcadon. Left out, this channel's den.",
        attacker="The other player, who may then use the den's controls too.",
    )
    async def defences(
        self,
        interaction: discord.Interaction,
        spyrers: app_commands.Range[str, 1, LONGEST_LIST] = "",
        attacker: discord.Member | None = None,
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await open_den(interaction, spyrers.strip(), attacker.id if attacker else None)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Spyrer())
