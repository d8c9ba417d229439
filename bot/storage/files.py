"""Transactions on the servers' files, with a bounded number open.

aiosqlite runs a connection's calls in order, and runs each even if the task that asked is cancelled. So the
rollback that ends every transaction always comes before the next one's ``BEGIN``.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

import aiosqlite

from bot.storage.faults import StorageError, cause_of
from bot.storage.schema import migrate, read_migrations

log = logging.getLogger(__name__)

MOST_OPEN = 64
"""Each open file costs a thread and three descriptors."""


class Storage:
    def __init__(
        self,
        folder: Path,
        *,
        most_open: int = MOST_OPEN,
        migrations: Sequence[str] | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.folder = folder
        self.clock = clock
        """Seconds since 1970. SQL has it as ``clock()``."""
        self.watchers: list[Callable[[int, aiosqlite.Connection], Awaitable[None]]] = []
        """Each may read a server's file after every write, before anything else can change it."""
        self._migrations = read_migrations() if migrations is None else migrations
        self._most_open = most_open
        self._slots = asyncio.Semaphore(most_open)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._holders: dict[int, asyncio.Task[object] | None] = {}
        self._idle: dict[int, aiosqlite.Connection] = {}
        """Least recently used first."""
        self._closing = asyncio.Lock()
        self._closed = False

    @classmethod
    def within(cls, data_dir: Path, clock: Callable[[], float] = time.time) -> Self:
        return cls(data_dir / "servers", clock=clock)

    def path(self, guild_id: int) -> Path:
        return self.folder / f"{guild_id:d}.sqlite3"

    def copy_path(self, guild_id: int, label: str) -> Path:
        """Where a server's file is kept as it was before an upgrade or a restore."""
        return self.folder / "copies" / f"{guild_id:d}-{label}.sqlite3"

    def servers(self) -> list[int]:
        """Those that have a file."""
        return [int(file.stem) for file in self.folder.glob("*.sqlite3") if file.stem.isdecimal()]

    def write(self, guild_id: int) -> AbstractAsyncContextManager[aiosqlite.Connection]:
        """The one write path: on disk when the block ends, or rolled back if it raises."""
        return self._transaction(guild_id, writing=True)

    def read(self, guild_id: int) -> AbstractAsyncContextManager[aiosqlite.Connection]:
        """A view of committed data, which cannot write. The server's writes wait for it, so keep it short."""
        return self._transaction(guild_id, writing=False)

    async def scrub(self, guild_id: int) -> None:
        """Rewrite a file, so that nothing deleted from it is left in its free pages or its journal."""
        async with self._connection(guild_id) as db:
            await db.executescript("PRAGMA query_only = OFF; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        """Let the transactions under way finish, close every file and refuse any more."""
        self._closed = True
        async with self._closing:
            for _ in range(self._most_open):
                await self._slots.acquire()
            while self._idle:
                await self._idle.popitem()[1].close()
            for _ in range(self._most_open):
                self._slots.release()

    @asynccontextmanager
    async def _transaction(self, guild_id: int, *, writing: bool) -> AsyncIterator[aiosqlite.Connection]:
        async with self._connection(guild_id) as db:
            try:
                await db.executescript(f"PRAGMA query_only = {not writing}; BEGIN{' IMMEDIATE' * writing}")
                yield db
                await db.commit()
            except BaseException:
                await db.rollback()
                raise
            for watcher in self.watchers if writing else ():
                await watcher(guild_id, db)

    @asynccontextmanager
    async def _connection(self, guild_id: int) -> AsyncIterator[aiosqlite.Connection]:
        task = asyncio.current_task()
        if task in self._holders.values():
            raise RuntimeError("A transaction inside another could wait for ever: pass the open one on.")
        async with self._locks.setdefault(guild_id, asyncio.Lock()), self._slots:
            if self._closed:
                raise RuntimeError("Storage is closed.")
            self._holders[guild_id] = task
            db = self._idle.pop(guild_id, None)
            try:
                if db is None:
                    if len(self._idle) + len(self._holders) > self._most_open:
                        await self._idle.pop(next(iter(self._idle))).close()
                    db = await self._open(guild_id)
                yield db
            except (sqlite3.Error, OSError) as error:
                if not (cause := cause_of(error)):
                    raise
                log.error("Server %s: %s (%s)", guild_id, cause, error)
                # The next command opens the file afresh, by when it may have been restored.
                failed, db = db, None
                if failed is not None:
                    await failed.close()
                raise StorageError(cause) from error
            finally:
                del self._holders[guild_id]
                if db is not None:
                    self._idle[guild_id] = db

    async def _open(self, guild_id: int) -> aiosqlite.Connection:
        self.folder.mkdir(parents=True, exist_ok=True)
        db = await aiosqlite.connect(self.path(guild_id), isolation_level=None)
        try:
            db.row_factory = aiosqlite.Row
            await db.create_function("clock", 0, self.clock)
            await db.execute("PRAGMA synchronous = FULL")
            # Switching to WAL writes to the file, so a file that is too new must be refused first.
            await migrate(db, self._migrations, lambda version: self.copy_path(guild_id, f"format-{version}"))
            await db.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")
        except BaseException:
            await db.close()
            raise
        return db
