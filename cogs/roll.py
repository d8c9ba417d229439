"""/roll: dice for the table."""

import secrets
from collections import Counter

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.text import MESSAGE_LIMIT
from rules.core.dice import SeededDice
from rules.core.notation import Faces, Throw, throw

MOST_LISTED = 60
MOST_TALLIED = 24


class Roll(commands.Cog):
    @app_commands.command(description="Roll dice.")
    @app_commands.describe(
        dice="2D6, D3+1, D66, 2D6 x 10, 6D6 4+, scatter, artillery, firepower, 2 injury",
        private="Show the roll only to you.",
    )
    async def roll(self, interaction: discord.Interaction, dice: str, private: bool = False) -> None:
        throws = throw(dice, SeededDice(secrets.token_hex(16)))
        await interaction.response.send_message(throws_text(throws), ephemeral=private)


def throws_text(throws: list[Throw]) -> str:
    """A line for each roll, without the working if that would not fit one message."""
    text = "\n".join(_line(each) for each in throws)
    if len(text) <= MESSAGE_LIMIT:
        return text
    return "\n".join(f"{each.asked}: **{each.outcome}**" for each in throws)


def _line(roll: Throw) -> str:
    working = " ".join(step if isinstance(step, str) else f"[{_faces(step)}]" for step in roll.working)
    return f"{roll.asked}: {working + ' → ' if working else ''}**{roll.outcome}**"


def _faces(faces: Faces) -> str:
    if len(faces) <= MOST_LISTED:
        return ", ".join(map(str, faces))
    tally = Counter(faces)
    if len(tally) > MOST_TALLIED:
        return f"{len(faces):,} dice"
    in_order = sorted(tally, key=lambda face: (len(str(face)), str(face)))
    return ", ".join(f"{face} (×{tally[face]})" for face in in_order)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Roll())
