"""The real bot on a simulated Discord, in a browser, with no token and no network."""

import os
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.settings import StartError

WELCOME = """\
**Welcome to the Underhive GM playground.** This is the real bot, on a pretend Discord server.
Type `/battle tutorial` below for a guided first battle, or `/help`.
**Viewing as**, at the top, switches between two players and an arbitrator.
-# Battles are kept when you stop the playground; the channel's messages are not."""

LONGEST_ANSWER = 120
"""Seconds that the page waits for the bot to finish with one click."""


async def open_playground(data_dir: Path, port: int) -> None:
    bot = create_bot(data_dir, use_threads=False)
    env = simcord.Env(bot, settle_timeout=LONGEST_ANSWER)
    channel, members = _furnish(env)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        await env.start()
        stack.push_async_callback(env.shutdown)
        await bot.get_partial_messageable(channel.id).send(WELCOME)
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=members, layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise StartError(f"Cannot open the playground: {error}") from None
        print(f"Open {preview.url}\nPress Ctrl-C to stop.", flush=True)
        # Without a display, webbrowser would take over the terminal with a text browser.
        if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()


def _furnish(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """The server, its channel and its members, with the same ids on every run.

    simcord numbers things in order from a fixed instant, and saved battles hold these ids. So they are made
    before the bot starts, and anything new must go after them.
    """
    env.backend.bot_user.name = "Underhive GM"
    guild = env.create_guild("Playground")
    channel = guild.create_text_channel("underhive")
    role = guild.create_role("Arbitrator", permissions=discord.Permissions(manage_guild=True))
    members = [
        guild.add_member(env.create_user("Player One")),
        guild.add_member(env.create_user("Player Two")),
        guild.add_member(env.create_user("Arbitrator"), roles=[role]),
    ]
    # Messages are numbered by the clock. At today's date, none takes the id of one saved by an earlier run.
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    return channel, members
