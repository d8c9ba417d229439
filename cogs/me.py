"""/me: a member's own settings."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.post import preferences
from bot.ui import forgetting
from bot.ui.battle import suggest
from bot.ui.battle.controls import member_of, show
from bot.ui.battle.orders import show_orders
from bot.ui.battle.suggest import Name
from bot.ui.league.commands import Words
from bot.ui.post.habits import show_habits, zones
from bot.ui.post.rounds import run_timers


@app_commands.guild_only()
class Me(commands.GroupCog, name="me", description="Your own settings on this server."):
    @app_commands.command(description="See or change how your fighters react in the other side's turn.")
    @app_commands.describe(order="The standing order to open.", choice="What to change it to.")
    @app_commands.autocomplete(order=suggest.standing_orders, choice=suggest.order_choices)
    async def orders(self, interaction: discord.Interaction, order: Name = "", choice: Name = "") -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show_orders(interaction, order, choice)

    @app_commands.command(description="See or change whether you are pinged for your turn, and reminded.")
    @app_commands.describe(
        pings="Off stops every ping, reminders and deadline warnings included.",
        reminders="How often to remind you of a waiting turn, such as 12 hours or 2 days; or off.",
    )
    async def pings(
        self,
        interaction: discord.Interaction,
        pings: Literal["on", "off"] | None = None,
        reminders: Words = "",
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        wanted = None if pings is None else pings == "on"
        await show_habits(interaction, await preferences.set_pings(member_of(interaction), wanted, reminders))

    @app_commands.command(description="Set the hours in which you are never pinged, and your time zone.")
    @app_commands.describe(
        hours="Such as 22:00-08:00 or 10pm to 8am; or off.", zone="A city such as London, or EST, or UTC+2."
    )
    @app_commands.autocomplete(zone=zones)
    async def quiet(self, interaction: discord.Interaction, hours: Words = "", zone: Name = "") -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show_habits(interaction, await preferences.set_quiet(member_of(interaction), hours, zone))

    @app_commands.command(
        description="Hold your pings while you are away. League deadlines wait, up to a limit."
    )
    @app_commands.describe(
        until="Your last day away, such as 5 Jan or Friday; or a length, such as 10 days.",
        starting="Your first day away. Left out, now.",
    )
    async def away(self, interaction: discord.Interaction, until: Words, starting: Words = "") -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show_habits(interaction, await preferences.go_away(member_of(interaction), until, starting))

    @app_commands.command(description="End your time away now, or cancel it.")
    async def back(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show_habits(interaction, await preferences.come_back(member_of(interaction)))

    @app_commands.command(
        description="Delete all that the bot holds about you here. You are asked to confirm."
    )
    async def forget(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await show(interaction, forgetting.member_question(member_of(interaction), interaction.user.id))


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Me())
    bot.timers.start(partial(run_timers, bot))
