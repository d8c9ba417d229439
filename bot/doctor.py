"""``underhive-gm doctor``: what can be checked without connecting to anything."""

import importlib.util
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.settings import Settings, StartError, check_folder, read_settings
from bot.storage import Storage
from bot.storage.backups import fault_in
from rules.core.names import counted

LEAST_FREE_MB = 100


class Finding(NamedTuple):
    sound: bool
    text: str


def examine() -> Iterator[Finding]:
    try:
        settings = read_settings()
        yield from _token(settings)
        check_folder(settings.data_dir)
    except StartError as error:
        yield Finding(False, str(error))
        return
    free = shutil.disk_usage(settings.data_dir).free // 2**20
    yield Finding(free >= LEAST_FREE_MB, f"{settings.data_dir} is writable, with {free:,} MB free.")
    storage = Storage.within(settings.data_dir)
    faults = {guild_id: fault_in(storage.path(guild_id)) for guild_id in sorted(storage.servers())}
    yield from (Finding(False, f"Server {guild_id}: {fault}.") for guild_id, fault in faults.items() if fault)
    yield Finding(
        True, f"{counted(sum(not fault for fault in faults.values()), 'server file')} in good order."
    )


def _token(settings: Settings) -> Iterator[Finding]:
    if settings.token is None:
        installed = importlib.util.find_spec("simcord") is not None
        ending = "the playground will open" if installed else "the playground is not installed"
        yield Finding(installed, f"DISCORD_TOKEN is not set, and {ending}.")
        return
    if settings.token.get_secret_value().count(".") == 2:
        yield Finding(True, "DISCORD_TOKEN is set. It was not tried.")
    else:
        yield Finding(False, "DISCORD_TOKEN does not have a token's three parts. Copy it from the Bot page.")
    dotenv = Path(".env")
    if os.name == "posix" and dotenv.exists() and dotenv.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH):
        yield Finding(False, "Other users can read .env. Run chmod 600 .env")
