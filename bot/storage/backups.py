"""A backup: a zip of every server's file. Both ways use SQLite's locks, so the bot may be running."""

import asyncio
import re
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.faults import cause_of
from bot.storage.files import Storage
from bot.storage.schema import NewerDataError, read_migrations
from rules.core.errors import RefusalError

_PATIENCE = 30
"""Seconds to wait for the bot to finish a write."""
_NEWER = "it was saved by a newer Underhive GM"
_SERVER_FILE = re.compile(r"([0-9]{1,20})\.sqlite3")


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as db:
        yield db


def _copy(source: Path, target: Path) -> None:
    with _opened(source) as old, _opened(target) as new:
        old.backup(new)


def fault_in(path: Path) -> str:
    """What stops this release from using a server's file, if anything does."""
    try:
        with _opened(path) as db:
            ((version,),), ((verdict,), *_) = (
                db.execute("PRAGMA user_version"),
                db.execute("PRAGMA integrity_check"),
            )
    except sqlite3.Error as error:
        return f"it cannot be read ({error})"
    if version > (known := len(read_migrations())):
        return f"{_NEWER} (format {version}; this one reads up to {known})"
    return "" if verdict == "ok" else f"it is damaged ({' '.join(verdict.split())[:80]})"


def back_up(storage: Storage, target: Path) -> tuple[int, dict[int, str]]:
    """Gives how many servers were saved, and why each of the others was not."""
    if target.exists():
        raise RefusalError(f"{target} exists already. Name a new file.")
    if not (servers := sorted(storage.servers())):
        raise RefusalError(f"There is no server's data in {storage.folder}. Check UNDERHIVE_DATA_DIR.")
    faults = {}
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        partial, copy = Path(folder, "backup.zip"), Path(folder, "server.sqlite3")
        partial.touch(0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
            for guild_id in servers:
                try:
                    _copy(storage.path(guild_id), copy)
                    fault = fault_in(copy)
                except sqlite3.Error as error:
                    fault = cause_of(error) or str(error)
                if fault:
                    faults[guild_id] = fault
                else:
                    archive.write(copy, storage.path(guild_id).name)
                copy.unlink(missing_ok=True)
        partial.rename(target)
    return len(servers) - len(faults), faults


def restore(storage: Storage, source: Path, only: int | None = None) -> list[int]:
    """Every file is checked before any is put back. Servers that the backup lacks are left alone."""
    storage.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=storage.folder) as folder:
        staged = Storage(Path(folder))
        servers, damaged = _unpack(source, staged, only), set()
        for guild_id in servers:
            if fault := fault_in(staged.path(guild_id)):
                raise RefusalError(f"Nothing was restored. Server {guild_id} in {source}: {fault}.")
            if (live := storage.path(guild_id)).exists() and (fault := fault_in(live)):
                if fault.startswith(_NEWER):
                    raise NewerDataError(f"Nothing was restored. {live}: {fault}. Move it away first.")
                damaged.add(guild_id)
        asyncio.run(_bring_up_to_date(staged, servers))
        for guild_id in servers:
            _put_back(storage, guild_id, staged.path(guild_id), damaged=guild_id in damaged)
    return servers


def _unpack(source: Path, staged: Storage, only: int | None) -> list[int]:
    try:
        with zipfile.ZipFile(source) as archive:
            entries = {
                int(m[1]): each for each in archive.infolist() if (m := _SERVER_FILE.fullmatch(each.filename))
            }
            servers = sorted(each for each in entries if only in (None, each))
            if not servers:
                raise RefusalError(
                    f"{source} holds no data for {f'server {only}' if only else 'any server'}."
                )
            if sum(entries[each].file_size for each in servers) > shutil.disk_usage(staged.folder).free // 3:
                raise RefusalError(
                    "Nothing was restored: it takes free space of three times the data's size."
                )
            for guild_id in servers:
                with archive.open(entries[guild_id]) as packed, staged.path(guild_id).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise RefusalError(f"{source} is not a whole backup: {error}.") from None
    return servers


async def _bring_up_to_date(staged: Storage, servers: list[int]) -> None:
    """A running bot would not migrate a file that it has open. Every turn gets its full time again."""
    try:
        for guild_id in servers:
            async with staged.write(guild_id) as db:
                await db.execute("UPDATE deadlines SET set_at = CAST(clock() AS INTEGER)")
    finally:
        await staged.close()


def _put_back(storage: Storage, guild_id: int, restored: Path, *, damaged: bool) -> None:
    live, kept = storage.path(guild_id), storage.copy_path(guild_id, time.strftime("before-%Y%m%d-%H%M%S"))
    if live.exists():
        kept.parent.mkdir(exist_ok=True)
        if damaged:
            for ending in ("", "-wal", "-shm"):
                if (part := Path(f"{live}{ending}")).exists():
                    part.rename(f"{kept}{ending}")
        else:
            _copy(live, kept)
            _keep_ids_used(kept, restored)
    _copy(restored, live)


def _keep_ids_used(newer: Path, restored: Path) -> None:
    """Buttons posted since the backup carry ids that nothing else may be given."""
    with _opened(newer) as old, _opened(restored) as db:
        if old.execute("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence'").fetchall():
            for name, used in old.execute("SELECT name, seq FROM sqlite_sequence"):
                db.execute("DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", (name, used))
                db.execute(
                    "INSERT INTO sqlite_sequence SELECT ?1, ?2"
                    " WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = ?1)",
                    (name, used),
                )
