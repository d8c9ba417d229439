"""Autocomplete for the commands of a roster. No list opens more than one roster."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

import discord

from bot.leagues import rosters
from bot.leagues.rosters import Asker
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.battle.suggest import Choices, Completer, Hint, completer, matching

Hints = Iterable[Hint]


def filled(interaction: discord.Interaction, option: str) -> str:
    """Another option of the command that is being typed."""
    return str(getattr(interaction.namespace, option) or "")


def for_asker(noun: str, hints: Callable[[discord.Interaction, Asker], Awaitable[Hints]]) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        asker = Asker(member_of(interaction), channel_of(interaction), filled(interaction, "league"), noun)
        return matching(await hints(interaction, asker), typed)

    return completer(complete)


def factions(noun: str) -> Completer:
    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        league = await rosters.league_of(asker)
        return [Hint(name, key) for key, name in league.campaign.factions().items()]

    return for_asker(noun, hints)


def rosters_in_league(noun: str) -> Completer:
    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        return [Hint(name, name) for name in await rosters.names(asker)]

    return for_asker(noun, hints)


def members(noun: str) -> Completer:
    """Of the roster in the option that is called ``noun``."""

    async def hints(interaction: discord.Interaction, asker: Asker) -> Hints:
        held = await rosters.anyones(asker, filled(interaction, noun))
        return [Hint(name, f"#{key}") for key, name in (await asyncio.to_thread(held.members)).items()]

    return for_asker(noun, hints)
