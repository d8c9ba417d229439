"""What a league says in public, and the suggestions for a ``league`` option."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.leagues.office import League
from bot.ui import permissions
from bot.ui.battle.controls import Occasion, member_of, post_in
from bot.ui.battle.screen import MOST_CHOICES, Row, Screen
from bot.ui.text import pages, plain
from rules.core.campaign import Note
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.names import fold

log = logging.getLogger(__name__)

LEAGUE = "Which league, if this server has several."
"""The description of a ``league`` option."""


def line(event: Event) -> str:
    return f"**{plain(event.text)}**" if event.heading else plain(event.text)


async def post_notes(interaction: discord.Interaction, league: League, notes: Sequence[Note]) -> None:
    """It leaves the interaction unanswered, and raises only to name a missing permission."""
    await announce(interaction, league, [line(note.event) for note in notes])


async def announce(
    interaction: discord.Interaction, league: League, lines: Iterable[str], rows: Sequence[Row] = ()
) -> None:
    """Post markdown, with the controls under its last page."""
    texts = pages(lines)
    for number, text in enumerate(texts, 1):
        await post(interaction, league, Screen(text, rows if number == len(texts) else ()))


async def post(
    interaction: Occasion, league: League, screen: Screen, ping: int | list[int] | None = None
) -> discord.Message | None:
    """In the league's channel or, if that is gone or barred, wherever the member is."""
    for channel_id in dict.fromkeys(filter(None, (league.channel_id, interaction.channel_id))):
        with suppress(discord.HTTPException):
            return await post_in(interaction, channel_id, screen, ping)
    log.warning("Could not post for league %s in server %s", league.id, interaction.guild_id)
    if lacking := permissions.lacking(interaction):
        raise RefusalError(f"That is saved, but I could not post it.{lacking}")
    return None


async def league_names(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Autocomplete for a ``league`` option, which is a plain ``str``."""
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        rows = await db.execute_fetchall(
            "SELECT name FROM leagues ORDER BY coalesce(solo_id, :user) != :user, id", {"user": member.id}
        )
    names = [name for (name,) in rows if fold(typed) in fold(name)]
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]
