"""Rolls made for a game at a real table, which nothing needs to remember."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.battles.starting import new_seed
from bot.ui.league.notes import line
from bot.ui.text import pages
from rules.core.campaign import LONGEST_NAME
from rules.core.dice import Dice, SeededDice
from rules.core.events import Event

ModelName = app_commands.Range[str, 1, LONGEST_NAME]
Inches = app_commands.Range[float, 0, 200]
Figure = app_commands.Range[int, 1, 10]


async def roll_in_public(interaction: discord.Interaction, roll: Callable[[Dice], list[Event]]) -> None:
    """Both players must see it. A refusal is raised before anything is sent, and so stays private."""
    first, *rest = pages(map(line, roll(SeededDice(new_seed()))))
    await interaction.response.send_message(first)
    for page in rest:
        await interaction.followup.send(page)
