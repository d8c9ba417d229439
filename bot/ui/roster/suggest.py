"""Autocomplete for the commands of a roster. No list opens more than one roster."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice

import discord
from discord import app_commands

from bot.leagues import rosters
from bot.leagues.rosters import Asker
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.battle.screen import MOST_CHOICES
from bot.ui.battle.suggest import Choices, Completer
from bot.ui.text import clip
from rules.core.errors import RefusalError
from rules.core.names import fold

Hints = Iterable[tuple[str, str]]
"""Each one's text and value."""


def filled(interaction: discord.Interaction, option: str) -> str:
    """Another option of the command that is being typed."""
    return str(getattr(interaction.namespace, option) or "")


def completer(noun: str, hints: Callable[[discord.Interaction, Asker], Awaitable[Hints]]) -> Completer:
    """What would be refused has nothing to suggest; the command itself says why."""

    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        asker = Asker(member_of(interaction), channel_of(interaction), filled(interaction, "league"), noun)
        try:
            offered = await hints(interaction, asker)
        except RefusalError:
            return []
        words = [fold(word) for word in typed.split()]
        matches = ((text, value) for text, value in offered if all(word in fold(text) for word in words))
        return [
            app_commands.Choice(name=clip(text, 100), value=value)
            for text, value in islice(matches, MOST_CHOICES)
        ]

    return complete


def factions(noun: str) -> Completer:
    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        league = await rosters.league_of(asker)
        return [(name, key) for key, name in league.campaign.factions().items()]

    return completer(noun, hints)


def rosters_in_league(noun: str) -> Completer:
    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        return [(name, name) for name in await rosters.names(asker)]

    return completer(noun, hints)


def members(noun: str) -> Completer:
    """Of the roster in the option that is called ``noun``."""

    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        held = await rosters.anyones(asker, filled(interaction, noun))
        return [(name, f"#{key}") for key, name in (await asyncio.to_thread(held.members)).items()]

    return completer(noun, hints)
