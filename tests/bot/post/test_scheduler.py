import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.app import create_bot
from bot.post import timers, waits
from bot.storage import Storage
from bot.storage.schema import read_migrations
from tests.support.post import MONDAY_NOON, Clock

BATTLE = (
    "INSERT OR IGNORE INTO battles (id, game, scenario, channel_id, to_act, seed, dice_position, state)"
    """ VALUES (1, 'classic', 'gang-fight', 1, 1, '', 0, '{"turn": 4}')"""
)


async def set_timer(storage, guild_id, due):
    async with storage.write(guild_id) as db:
        await db.execute(BATTLE)
        await timers.put(db, 1, "wait", due)


class Host:
    """A scheduler whose job is to clear the timer."""

    def __init__(self, bot):
        self.timers, self.storage, self.ran, self.opened = bot.timers, bot.storage, [], []
        open_file = self.storage._open
        self.storage._open = lambda guild_id: self.opened.append(guild_id) or open_file(guild_id)

    async def job(self, guild_id):
        await set_timer(self.storage, guild_id, None)
        self.ran.append(guild_id)

    async def after(self, seconds):
        self.storage.clock.now = MONDAY_NOON + seconds
        await self.timers.catch_up()
        return self.ran


@asynccontextmanager
async def restarted(folder, servers, **options):
    """Each server was left with a timer, a minute after the one before."""
    earlier = create_bot(folder).storage
    for minutes, guild_id in enumerate(servers, 1):
        await set_timer(earlier, guild_id, MONDAY_NOON + 60 * minutes)
    await earlier.close()
    host = Host(create_bot(folder, clock=Clock(), **options))
    try:
        yield host
    finally:
        await host.timers.stop()
        await host.storage.close()


@pytest.fixture
async def host(tmp_path):
    async with restarted(tmp_path, (1, 2, 3)) as host:
        yield host


async def test_a_file_is_opened_only_when_its_timer_is_due(host):
    host.timers.start(host.job)
    assert (await host.after(59), host.opened) == ([], [])
    assert (sorted(await host.after(120)), sorted(host.opened)) == ([1, 2], [1, 2])


async def test_it_hears_of_timers_that_are_moved_or_cancelled_but_not_of_one_rolled_back(host):
    host.timers.start(host.job)
    await host.after(0)
    await set_timer(host.storage, 1, None)
    await set_timer(host.storage, 2, MONDAY_NOON + 500)
    with pytest.raises(sqlite3.IntegrityError):  # noqa: PT012
        async with host.storage.write(3) as db:
            await timers.put(db, 1, "wait", None)
            await timers.put(db, 99, "wait", 0)
    assert await host.after(499) == [3]
    assert await host.after(500) == [3, 2]


async def test_a_broken_file_and_a_stuck_server_hold_up_no_other(host, caplog):
    whole = host.storage.path(1).read_bytes()
    host.storage.path(1).write_bytes(b"not a database" * 100)
    third_done = asyncio.Event()

    async def job(guild_id):
        if guild_id == 2:
            await third_done.wait()
        await host.job(guild_id)
        third_done.set()

    host.timers.start(job)
    assert await asyncio.wait_for(host.after(180), 60) == [3, 2]
    assert "timers of server 1" in caplog.text
    host.storage.path(1).write_bytes(whole)
    assert await host.after(180 + 300) == [3, 2, 1]


async def test_each_process_runs_only_its_own_shards_timers(tmp_path):
    servers = [number << 22 for number in range(4, 8)]
    async with restarted(tmp_path, servers, shard_count=4, shard_ids=[1, 3]) as host:
        host.timers.start(host.job)
        assert sorted(await host.after(1000)) == servers[1::2]


async def test_it_wakes_by_itself(host):
    rang = asyncio.Event()

    async def job(guild_id):
        await host.job(guild_id)
        rang.set()

    host.timers.start(job)
    assert await host.after(59.999) == []
    host.storage.clock.now += 1
    await asyncio.wait_for(rang.wait(), 60)
    assert host.ran == [1]


async def test_a_battle_from_before_timers_is_waited_on_but_nobody_is_pinged_for_it(tmp_path):
    old = Storage(tmp_path, migrations=read_migrations()[:3])
    async with old.write(1) as db:
        await db.execute(BATTLE)
        await db.execute("INSERT INTO seats (battle_id, side, user_id) VALUES (1, 0, 10), (1, 1, 11)")
    await old.close()
    assert timers.earliest_in(old.path(1)) is None
    with closing(sqlite3.connect(old.path(1))) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
    new = Storage(tmp_path)
    async with new.read(1) as db:
        wait, due = (await waits.current(db, 1)).wait, await timers.earliest(db)
    await new.close()
    assert (wait.user_id, wait.turn, due) == (11, 4, None)
