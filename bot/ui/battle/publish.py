"""Bringing a battle's channel up to date with what is saved.

While a side's turn lasts, its panel is edited and carries the report so far, so nothing pushes the player's
private menu up the screen. When play passes, that message becomes the turn's report and a new panel follows.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, cast
from weakref import WeakValueDictionary

import discord

from bot.app import UnderhiveBot
from bot.battles import panels
from bot.battles.panels import Panel
from bot.battles.records import Battle, Entry
from bot.post import notices
from bot.ui import permissions
from bot.ui.battle import panel as screens
from bot.ui.battle import report, story
from bot.ui.battle.controls import Errand, Occasion, as_edit, member_of, post_in
from bot.ui.battle.screen import Screen
from bot.ui.battle.threads import thread_under
from rules.core.errors import RefusalError

log = logging.getLogger(__name__)

How = Literal["in place", "at the bottom", "if behind"]

sequels: list[Callable[[Occasion, int], Awaitable[None]]] = []
"""Each is given a finished battle's id whenever its last panel has been posted."""

_ARCHIVED = 50083
"""Discord's error code for a thread that is archived."""
_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


def check_channel(interaction: discord.Interaction) -> None:
    """Refuse to start a battle where its messages could not be posted."""
    if names := permissions.missing(interaction):
        raise RefusalError(f"I cannot run a battle in this channel without permission to: {names}.")


async def publish(
    interaction: Occasion, battle_id: int, how: How = "in place", ping: int | None = None
) -> int:
    """Post whatever the channel has yet to see, and return the channel's id.

    A new panel pings the member who is owed a ping, or else the one given.
    """
    member = member_of(interaction)
    async with _locks.setdefault((member.guild_id, battle_id), asyncio.Lock()):
        battle, shown, entries = await panels.load(member, battle_id)
        if how == "if behind" and shown and shown.revision == battle.revision:
            return battle.channel_id
        posting = _Posting(interaction, battle, shown or Panel(), entries)
        try:
            if shown is None:
                await posting.announce()
            screen = await posting.catch_up(move_down=how == "at the bottom", ping=ping)
        except discord.HTTPException as failure:
            log.warning("Could not post battle %s in server %s: %s", battle_id, member.guild_id, failure)
            raise RefusalError(
                f"Battle {battle_id} is saved, but Discord refused its message. /battle map tries again."
                + permissions.lacking(interaction)
            ) from failure
        if battle.over:
            for sequel in sequels:
                await sequel(interaction, battle_id)
            await posting.add_story(screen)
        return posting.channel.id


async def mend(interaction: discord.Interaction, battle_id: int) -> None:
    """Post a running battle's panel again if it is deleted, or its thread is archived or deleted."""
    bot, member = cast(UnderhiveBot, interaction.client), member_of(interaction)
    if (lock := _locks.get((member.guild_id, battle_id))) and lock.locked():
        return
    battle, shown, _ = await panels.load(member, battle_id)
    if not battle.over and (shown is None or await _lost(bot, battle.channel_id, shown.message_id)):
        # The command has its own answer to give, whatever becomes of this.
        with suppress(RefusalError):
            await publish(Errand(bot, member.guild_id), battle_id, "at the bottom")


async def _lost(bot: UnderhiveBot, channel_id: int, message_id: int | None) -> bool:
    try:
        channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
        if message_id is None or (isinstance(channel, discord.Thread) and channel.archived):
            return True
        await bot.get_partial_messageable(channel_id).fetch_message(message_id)
    except discord.HTTPException as failure:
        return isinstance(failure, discord.NotFound)
    return False


class _Posting:
    def __init__(self, interaction: Occasion, battle: Battle, shown: Panel, entries: list[Entry]):
        self.interaction = interaction
        self.bot = cast(UnderhiveBot, interaction.client)
        self.member = member_of(interaction)
        self.battle = battle
        self.shown = shown
        self.entries = entries
        self._go_to(battle.channel_id)

    async def announce(self) -> None:
        message = await self._send(await asyncio.to_thread(screens.announcement, self.battle))
        players = [seat.user_id for seat in self.battle.seats if seat.user_id]
        if not isinstance(self.interaction, Errand) and (
            thread_id := await thread_under(self.interaction, message, screens.title(self.battle), players)
        ):
            self._go_to(thread_id)
        await self._record()

    async def catch_up(self, *, move_down: bool, ping: int | None) -> Screen:
        """Returns the panel as it was posted."""
        battle = self.battle
        turn = await asyncio.to_thread(lambda: battle.state.turn)
        passed = (turn, battle.to_act) != (self.shown.turn, self.shown.to_act)
        if self.shown.revision != battle.revision:
            self.shown = self.shown._replace(marks_from=self.shown.report_from)
        marks = self._since(self.shown.marks_from)
        finished = await asyncio.to_thread(report.reports, battle.id, marks) if passed else []
        so_far = self._since(finished[-1].last + 1 if finished else self.shown.report_from)
        notice = await notices.load(self.member, battle)
        owed = None if notice.ping == self.member.id else notice.ping
        # Drawn first, so that the channel is without a panel for as short a time as can be.
        screen = await asyncio.to_thread(screens.panel, battle, so_far, marks, notice)
        for page in finished:
            if not await self._edit(page.screen):
                await self._send(page.screen)
                await self._remove_panel()
            await self._record(message_id=None, report_from=page.last + 1)
        message_id = self.shown.message_id
        if passed or move_down or owed or not await self._edit(screen):
            message_id = (await self._send(screen, owed or ping)).id
            await self._remove_panel()
        await self._record(message_id=message_id, revision=battle.revision, turn=turn, to_act=battle.to_act)
        await notices.posted(self.member, battle, notice)
        return screen

    async def add_story(self, last_panel: Screen) -> None:
        """It takes a moment to draw, so the result does not wait for it."""
        await self._edit(await story.added_to(last_panel, self.member, self.battle))

    def _since(self, first: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.number >= first]

    def _go_to(self, channel_id: int) -> None:
        self.channel = self.bot.get_partial_messageable(channel_id, guild_id=self.interaction.guild_id)

    async def _record(self, **changes: int | None) -> None:
        self.shown = self.shown._replace(**changes)  # type: ignore[arg-type]
        await panels.save(self.member, self.battle.id, self.channel.id, self.shown)

    async def _send(self, screen: Screen, ping: int | None = None) -> discord.Message:
        """A battle whose thread is gone or barred moves to wherever its player now is, or else goes home."""
        refused = set()
        while True:
            try:
                return await post_in(self.interaction, self.channel.id, screen, ping)
            except discord.HTTPException as failure:
                if failure.status not in (403, 404) and failure.code != _ARCHIVED:
                    raise
                refused.add(self.channel.id)
                playing = self.battle.side_of(self.member.id) is not None
                here = self.interaction.channel_id if playing else None
                places = [here, *await panels.homes(self.member, self.battle.id)]
                if not (others := [each for each in places if each and each not in refused]):
                    raise
                self._go_to(others[0])

    async def _edit(self, screen: Screen) -> bool:
        """False if the panel is deleted, too old to edit again, or in an archived thread."""
        if self.shown.message_id is not None:
            with suppress(discord.HTTPException):
                await self.channel.get_partial_message(self.shown.message_id).edit(**as_edit(screen))
                return True
        return False

    async def _remove_panel(self) -> None:
        """One that cannot be removed does no harm: its controls explain that they are stale."""
        if self.shown.message_id is not None:
            with suppress(discord.HTTPException):
                await self.channel.get_partial_message(self.shown.message_id).delete()
