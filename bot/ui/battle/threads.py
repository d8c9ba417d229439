"""Giving a battle or a campaign a thread of its own."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

import discord

from bot.app import UnderhiveBot
from bot.ui.text import clip

_NEEDED = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


async def thread_under(
    interaction: discord.Interaction, message: discord.Message, name: str, user_ids: Iterable[int]
) -> int | None:
    """The new thread's id, or None where there can be none."""
    wanted = cast(UnderhiveBot, interaction.client).use_threads
    thread = None
    if (
        wanted
        and isinstance(interaction.channel, discord.TextChannel)
        and interaction.app_permissions >= _NEEDED
    ):
        with suppress(discord.HTTPException):
            thread = await message.create_thread(name=clip(name, 100))
            for user_id in user_ids:
                await thread.add_user(discord.Object(user_id))
    return thread.id if thread else None
