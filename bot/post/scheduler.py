"""Waking for each server when its earliest timer is due.

The files hold the timers. This holds one time for each server: read once at start-up, and then heard after
each of that server's writes.
"""

import asyncio
import contextvars
import heapq
import logging
import sqlite3
from collections.abc import Awaitable, Callable

from aiosqlite import Connection

from bot.post import timers
from bot.post.times import MINUTE
from bot.storage import Storage

log = logging.getLogger(__name__)

MOST_AT_ONCE = 16
LONGEST_SLEEP = 10 * MINUTE
"""The event loop's clock stops while the machine is suspended, so the real one is looked at this often."""


class Scheduler:
    def __init__(self, storage: Storage, serves: Callable[[int], bool]) -> None:
        self._storage = storage
        self._serves = serves
        self._job: Callable[[int], Awaitable[None]] | None = None
        self._due: dict[int, int] = {}
        self._heap: list[tuple[int, int]] = []
        """Times and servers. An entry that differs from ``_due`` is out of date."""
        self._busy: set[int] = set()
        self._failures: dict[int, int] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self._alarm: asyncio.TimerHandle | None = None
        self.started_at = 0

    def start(self, job: Callable[[int], Awaitable[None]]) -> None:
        """``job`` is given a server's id, and must deal with each of its overdue timers or put it off."""
        self._job, self.started_at = job, int(self._storage.clock())
        self._storage.watchers.append(self._hear)
        self._spawn(self._survey())

    async def stop(self) -> None:
        """A timer that is cut short is either saved whole or still due."""
        self._job = None
        self._ring()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def catch_up(self) -> None:
        """Run all that is due, and wait for it. For whoever moves the clock by hand."""
        self._ring()
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _spawn(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _survey(self) -> None:
        for guild_id, due in (await asyncio.to_thread(self._read_files)).items():
            if guild_id not in self._due:
                self._note(guild_id, due)
        self._ring()

    def _read_files(self) -> dict[int, int | None]:
        found = {}
        for guild_id in filter(self._serves, self._storage.servers()):
            try:
                found[guild_id] = timers.earliest_in(self._storage.path(guild_id))
            except sqlite3.Error:
                # Running it logs the fault, and tries again later.
                found[guild_id] = self.started_at
        return found

    async def _hear(self, guild_id: int, db: Connection) -> None:
        due = await timers.earliest(db)
        if due != self._due.get(guild_id) and self._serves(guild_id):
            self._note(guild_id, due)
            self._ring()

    def _note(self, guild_id: int, due: int | None) -> None:
        if due is None:
            self._due.pop(guild_id, None)
            return
        self._due[guild_id] = due
        heapq.heappush(self._heap, (due, guild_id))
        if len(self._heap) > 2 * len(self._due):
            self._heap = sorted((each, server) for server, each in self._due.items())

    def _ring(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now = self._storage.clock()
        while self._job and self._heap:
            due, guild_id = self._heap[0]
            current = self._due.get(guild_id) == due and guild_id not in self._busy
            if current and due > now:
                delay = min(due - now, LONGEST_SLEEP)
                # The alarm belongs to no interaction, so it takes none's context.
                loop = asyncio.get_running_loop()
                self._alarm = contextvars.Context().run(loop.call_later, delay, self._ring)
                return
            heapq.heappop(self._heap)
            if current:
                self._busy.add(guild_id)
                self._spawn(self._run(guild_id, self._job))

    async def _run(self, guild_id: int, job: Callable[[int], Awaitable[None]]) -> None:
        try:
            async with self._slots:
                await job(guild_id)
            async with self._storage.read(guild_id) as db:
                self._busy.discard(guild_id)
                self._note(guild_id, await timers.earliest(db))
            self._failures.pop(guild_id, None)
        except Exception:
            log.exception("Could not run the timers of server %s", guild_id)
            failures = self._failures[guild_id] = self._failures.get(guild_id, -1) + 1
            self._busy.discard(guild_id)
            self._note(guild_id, int(self._storage.clock()) + timers.retry_after(failures))
        self._ring()
