"""The commands that read the host's settings. Each gives its exit status."""

import argparse
import asyncio
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.doctor import examine
from bot.settings import read_settings
from bot.storage import Storage, backups
from rules.core.errors import RefusalError
from rules.core.names import counted


def _host(_args: argparse.Namespace) -> int:
    from bot.hosting import host

    host(read_settings())
    return 0


def _storage() -> Storage:
    return Storage.within(read_settings().data_dir)


@contextmanager
def _on_disk(deed: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise RefusalError(f"Cannot {deed}: {getattr(error, 'strerror', '') or error}.") from None


def _backup(args: argparse.Namespace) -> int:
    file = args.file or Path(time.strftime("underhive-%Y%m%d-%H%M%S.zip"))
    with _on_disk(f"write {file}"):
        saved, faults = backups.back_up(_storage(), file)
    print(f"Saved {counted(saved, 'server')} in {file}.")
    for guild_id, fault in faults.items():
        print(f"Server {guild_id} was left out: {fault}.", file=sys.stderr)
    return int(bool(faults))


def _restore(args: argparse.Namespace) -> int:
    storage = _storage()
    with _on_disk(f"restore {args.file}"):
        servers = backups.restore(storage, args.file, args.server)
    print(f"Restored {counted(len(servers), 'server')}. The old data is in {storage.folder / 'copies'}.")
    return 0


def _forget(args: argparse.Namespace) -> int:
    from bot import forgetting

    storage = _storage()
    if args.server not in storage.servers():
        raise RefusalError(f"There is no data for server {args.server} in {storage.folder}.")

    async def forget() -> None:
        try:
            if args.member:
                await forgetting.forget_member(storage, args.server, args.member)
            else:
                await forgetting.erase_server(storage, args.server)
        finally:
            await storage.close()

    asyncio.run(forget())
    print("It is deleted. Older backups still hold it.")
    return 0


def _doctor(_args: argparse.Namespace) -> int:
    findings = list(examine())
    for sound, text in findings:
        print("ok     " if sound else "PROBLEM", text)
    return int(not all(each.sound for each in findings))


JOBS: dict[str | None, Callable[[argparse.Namespace], int]] = {
    None: _host,
    "backup": _backup,
    "restore": _restore,
    "forget": _forget,
    "doctor": _doctor,
}
"""By command. With none, the bot runs."""
