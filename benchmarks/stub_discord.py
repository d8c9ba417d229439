"""The real bot and discord.py, with every HTTP request answered at once in memory. Nothing connects anywhere.

simcord takes one interaction at a time and keeps every picture, so it cannot carry a load.
"""

import itertools
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

import discord
from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.app import UnderhiveBot

_ids = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))
Listener = Callable[[Route, bool], None]
"""It is told each request, and whether that carried a file."""


def _user(user_id: int) -> dict[str, Any]:
    return {"id": str(user_id), "username": "user", "discriminator": "0", "avatar": None}


def _channel(channel_id: Any) -> dict[str, Any]:
    """A server's one channel has the server's id."""
    own = str(channel_id)
    return {
        "id": own,
        "guild_id": own,
        "type": 0,
        "name": "table",
        "position": 0,
        "permission_overwrites": [],
    }


def _reply(route: Route) -> Any:
    if route.path.endswith("/callback"):
        return {"interaction": {"id": "1", "type": 2}}
    if route.path == "/channels/{channel_id}":
        return _channel(route.channel_id)
    message = {"id": str(next(_ids)), "channel_id": str(route.channel_id or 1), "author": _user(1), "type": 0}
    empty = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
    return (
        message
        | empty
        | {"content": "", "flags": 192, "edited_timestamp": None, "pinned": False, "tts": False}
    )


@asynccontextmanager
async def running(bot: UnderhiveBot, listener: Listener) -> AsyncIterator[None]:
    async def request(_self: object, route: Route, *_: Any, files: Any = None, **__: Any) -> Any:
        listener(route, bool(files))
        return _reply(route)

    with patch.object(HTTPClient, "request", request), patch.object(AsyncWebhookAdapter, "request", request):
        async with bot:
            bot._connection.user = discord.ClientUser(state=bot._connection, data=_user(1))
            await bot.load_cogs()
            yield


def slash(
    bot: UnderhiveBot, server: int, user_id: int, token: str, command: str, options: dict[str, str]
) -> None:
    """As the gateway would deliver it."""
    group, name = command.split()
    filled = [{"type": 3, "name": key, "value": value} for key, value in options.items()]
    everything = str(discord.Permissions.all().value)
    member = {"user": _user(user_id), "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}
    bot._connection.parse_interaction_create(
        {
            "id": str(next(_ids)),
            "application_id": "1",
            "type": 2,
            "token": token,
            "version": 1,
            "guild_id": str(server),
            "channel": _channel(server),
            "member": member,
            "app_permissions": everything,
            "attachment_size_limit": 10 * 2**20,
            "data": {
                "id": "1",
                "name": group,
                "type": 1,
                "options": [{"type": 1, "name": name, "options": filled}],
            },
        }
    )
