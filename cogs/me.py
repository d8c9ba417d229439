"""/me: a member's own settings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.battle import suggest
from bot.ui.battle.orders import show_orders
from bot.ui.battle.suggest import Name


@app_commands.guild_only()
class Me(commands.GroupCog, name="me", description="Your own settings on this server."):
    @app_commands.command(description="See or change how your fighters react in the other side's turn.")
    @app_commands.describe(order="The standing order to open.", choice="What to change it to.")
    @app_commands.autocomplete(order=suggest.standing_orders, choice=suggest.order_choices)
    async def orders(self, interaction: discord.Interaction, order: Name = "", choice: Name = "") -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show_orders(interaction, order, choice)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Me())
