"""The bot itself."""

import importlib
import pkgutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.post.scheduler import Scheduler
from bot.storage import Storage
from bot.sync import sync_commands
from bot.ui.replies import refusal_in, report_error

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


class _Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await report_error(interaction, error)


class UnderhiveBot(commands.AutoShardedBot):
    def __init__(
        self, storage: Storage, *, use_threads: bool, shard_count: int | None, shard_ids: Sequence[int] = ()
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=shard_count,
        )
        self.shard_ids = list(shard_ids) or None
        self.storage = storage
        self.timers = Scheduler(storage, self.serves)
        self.use_threads = use_threads
        """Whether a battle gets a thread of its own."""
        self.open_menus: dict[tuple[int | None, int, int], discord.Interaction] = {}
        """What last drew each private battle menu, by server, battle and member."""

    def serves(self, guild_id: int) -> bool:
        """Whether Discord sends that server to one of this process's shards."""
        return (
            not (self.shard_ids and self.shard_count) or (guild_id >> 22) % self.shard_count in self.shard_ids
        )

    async def setup_hook(self) -> None:
        self._answer_refusals_first()
        await self.load_cogs()
        await sync_commands(self)

    async def load_cogs(self) -> None:
        """They are found by name, because the application must not import them."""
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            await importlib.import_module(module.name).setup(self)

    def _answer_refusals_first(self) -> None:
        """A refusal is an answer, not a fault: keep it from whatever watches the tree for errors."""
        on_fault = self.tree.on_error

        @self.tree.error
        async def on_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
            if refusal_in(error):
                await report_error(interaction, error)
            else:
                await on_fault(interaction, error)  # type: ignore[arg-type]

    async def close(self) -> None:
        try:
            await self.timers.stop()
            await super().close()
        finally:
            await self.storage.close()


def create_bot(
    data_dir: Path,
    *,
    use_threads: bool = True,
    shard_count: int | None = 1,
    shard_ids: Sequence[int] = (),
    clock: Callable[[], float] = time.time,
) -> UnderhiveBot:
    """The bot, not yet connected. With a ``shard_count`` of None, Discord chooses how many.

    With no ``shard_ids`` it runs them all. ``clock`` gives its timers the seconds since 1970.
    """
    storage = Storage.within(data_dir, clock)
    return UnderhiveBot(storage, use_threads=use_threads, shard_count=shard_count, shard_ids=shard_ids)
