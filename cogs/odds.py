"""/odds: exact chances, without rolling."""

import re
from fractions import Fraction

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.replies import tell
from rules.classic.odds import shot_odds
from rules.core.errors import RefusalError


class Odds(commands.GroupCog, name="odds", description="Exact chances, without rolling."):
    @app_commands.command(description="One classic Necromunda shot at a target with one wound.")
    @app_commands.describe(
        bs="The shooter's Ballistic Skill, such as 3.",
        strength="The weapon's Strength.",
        toughness="The target's Toughness.",
        modifier="All the modifiers to hit, added up: -1 for partial cover.",
        save="The target's armour save, such as 5+.",
        save_modifier="The weapon's save modifier, such as -1.",
    )
    async def shot(
        self,
        interaction: discord.Interaction,
        bs: app_commands.Range[int, 1, 10],
        strength: app_commands.Range[int, 1, 10],
        toughness: app_commands.Range[int, 1, 10],
        modifier: app_commands.Range[int, -10, 10] = 0,
        save: app_commands.Range[str, 1, 20] = "none",
        save_modifier: app_commands.Range[int, -10, 10] = 0,
    ) -> None:
        armour = _read_save(save)
        odds = shot_odds(bs, strength, toughness, modifier, armour, -abs(save_modifier))
        to_hit = f" at {modifier:+d} to hit" if modifier else ""
        lines = [
            f"**BS{bs}{to_hit}, S{strength} against T{toughness}, {_save_text(armour, abs(save_modifier))}**",
            f"Hit: **{_percent(odds.hit)}**",
            f"Unsaved wound: **{_percent(odds.wound)}**",
            f"Flesh wound: **{_percent(odds.flesh_wound)}**",
            f"Down: **{_percent(odds.down)}**",
            f"Out of action: **{_percent(odds.out)}**",
            "-# Each is the chance from one shot of damage 1 at a target with one wound. "
            "Strength 7 or more is high impact.",
        ]
        if save_modifier > 0:
            lines.append(
                f"-# I read the save modifier as -{save_modifier}: a weapon only makes a save worse."
            )
        await tell(interaction, "\n".join(lines))


def _read_save(typed: str) -> int | None:
    written = "".join(typed.lower().split())
    if written in ("none", "no", "nosave", "-", "–", "—", "0", "7", "7+"):
        return None
    if match := re.fullmatch(r"(?:sv|save)?([2-6])\+?", written):
        return int(match[1])
    raise RefusalError(f'I can\'t read "{typed}" as a save. Type one from 2+ to 6+, or none.')


def _save_text(save: int | None, worse_by: int) -> str:
    if save is None:
        return "no save"
    if not worse_by:
        return f"save {save}+"
    left = f"needs {save + worse_by}+" if save + worse_by <= 6 else "is no save"
    return f"save {save}+ at -{worse_by} {left}"


def _percent(chance: Fraction) -> str:
    """To one decimal, a half rounding up. A chance too small to show is not passed off as none."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    slim = f" (1 in {round(1 / chance):,})" if chance and not tenths else ""
    return f"{tenths / 10:.1f}%{slim}"


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Odds())
