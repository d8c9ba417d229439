import asyncio
import random
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.storage import NewerDataError, Storage
from bot.storage.schema import read_migrations

GANGS = (
    "CREATE TABLE gangs (id INTEGER PRIMARY KEY, credits INTEGER); INSERT INTO gangs VALUES (1, 0), (2, 0);"
)
FIGHTERS = "CREATE TABLE fighters (gang INTEGER REFERENCES gangs) -- no semicolon"


@pytest.fixture
async def make_storage(tmp_path):
    made = []

    def make(*migrations, most_open=2):
        made.append(Storage(tmp_path, most_open=most_open, migrations=migrations or (GANGS, FIGHTERS)))
        return made[-1]

    yield make
    for storage in made:
        await storage.close()


@pytest.fixture
def storage(make_storage):
    return make_storage()


async def pay(storage, guild_id, midway=None):
    """Reads, then writes twice, so that a lost update or half a write shows."""
    async with storage.write(guild_id) as db:
        (row,) = await db.execute_fetchall("SELECT credits FROM gangs WHERE id = 1")
        await db.execute("UPDATE gangs SET credits = ? WHERE id = 1", (row["credits"] + 1,))
        if midway:
            await midway()
        await db.execute("UPDATE gangs SET credits = credits - 1 WHERE id = 2")


async def balances(storage, guild_id):
    async with storage.read(guild_id) as db:
        return [row["credits"] for row in await db.execute_fetchall("SELECT credits FROM gangs")]


def on_disk(storage, sql):
    with closing(sqlite3.connect(storage.path(1))) as db:
        return [row[0] for row in db.execute(sql)]


async def test_a_write_is_on_disk_at_once_and_in_that_servers_file_alone(storage):
    await pay(storage, 1)
    assert on_disk(storage, "SELECT credits FROM gangs") == [1, -1]
    assert await balances(storage, 2) == [0, 0]


async def test_files_are_wal_fully_synced_and_keep_their_foreign_keys(storage):
    async with storage.write(1) as db:
        assert [
            (await db.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous")
        ] == ["wal", 2]
        with pytest.raises(sqlite3.IntegrityError):
            await db.execute("INSERT INTO fighters VALUES (9)")


async def test_an_error_rolls_back(storage):
    async def fail():
        raise KeyError

    with pytest.raises(KeyError):
        await pay(storage, 1, fail)
    await pay(storage, 1)
    assert await balances(storage, 1) == [1, -1]


async def test_a_read_cannot_write(storage):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        async with storage.read(1) as db:
            await db.execute("DELETE FROM gangs")
    await pay(storage, 1)
    assert await balances(storage, 1) == [1, -1]


async def test_a_transaction_inside_another_fails_instead_of_hanging(storage):
    with pytest.raises(RuntimeError, match="inside another"):
        await pay(storage, 1, lambda: balances(storage, 1))


async def test_a_crowd_loses_no_write_sees_no_half_and_keeps_few_files_open(storage, monkeypatch):
    counts = [0]
    connect, close = aiosqlite.connect, aiosqlite.Connection.close

    def counted_connect(*args, **options):
        counts.append(counts[-1] + 1)
        return connect(*args, **options)

    async def counted_close(db):
        await close(db)
        counts.append(counts[-1] - 1)

    monkeypatch.setattr(aiosqlite, "connect", counted_connect)
    monkeypatch.setattr(aiosqlite.Connection, "close", counted_close)
    jobs = [(job, guild_id) for job in (pay, balances) for guild_id in range(5) for _ in range(8)]
    random.Random(1).shuffle(jobs)
    results = await asyncio.gather(*(job(storage, guild_id) for job, guild_id in jobs))
    assert all(sum(read) == 0 for read in results if read)
    assert [await balances(storage, guild_id) for guild_id in range(5)] == [[8, -8]] * 5
    assert max(counts) == 2


async def test_the_least_recently_used_file_is_the_one_closed(storage):
    for guild_id in (1, 2, 1, 3):
        await pay(storage, guild_id)
    assert sorted(log.name for log in storage.folder.glob("*-wal")) == ["1.sqlite3-wal", "3.sqlite3-wal"]


async def test_a_file_in_use_stays_open_while_other_servers_carry_on(storage):
    async def others():
        await asyncio.gather(*(pay(storage, guild_id) for guild_id in range(2, 6)))

    await pay(storage, 1, others)
    assert await balances(storage, 1) == [1, -1]


@pytest.mark.parametrize("already_open", [True, False])
async def test_cancelling_at_any_step_leaves_all_or_nothing(make_storage, monkeypatch, already_open):
    storage = make_storage(most_open=1)
    execute = aiosqlite.Connection._execute
    task, calls_left = None, 0

    async def cancelling(db, *args, **options):
        nonlocal calls_left
        if asyncio.current_task() is task:
            calls_left -= 1
            if calls_left <= 0:
                task.cancel()
        return await execute(db, *args, **options)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", cancelling)
    cancelled = []
    for step in range(1, 15):
        await balances(storage, 1 if already_open else 2)
        calls_left, task = step, asyncio.create_task(pay(storage, 1))
        await asyncio.wait([task])
        cancelled.append(task.cancelled())
        assert sum(await balances(storage, 1)) == 0
    assert (cancelled[0], cancelled[-1]) == (True, False)


async def test_closing_waits_for_a_write_under_way(storage):
    closers = []

    async def close_meanwhile():
        closers.append(asyncio.create_task(storage.close()))
        await asyncio.sleep(0)

    await pay(storage, 1, close_meanwhile)
    await closers[0]
    assert on_disk(storage, "SELECT credits FROM gangs") == [1, -1]
    with pytest.raises(RuntimeError, match="closed"):
        await pay(storage, 1)


async def test_an_old_file_gets_only_the_migrations_it_lacks(make_storage):
    await pay(make_storage(GANGS), 1)
    newer = make_storage(GANGS, FIGHTERS)
    assert await balances(newer, 1) == [1, -1]
    assert on_disk(newer, "PRAGMA user_version") == [2]


@pytest.mark.parametrize("mistake", ["DELETE FROM gangs; NONSENSE", "INSERT INTO fighters VALUES (9)"])
async def test_a_failed_upgrade_changes_nothing(make_storage, mistake):
    old = make_storage(GANGS)
    await pay(old, 1)
    with pytest.raises(sqlite3.Error):
        await balances(make_storage(GANGS, FIGHTERS, mistake), 1)
    assert on_disk(old, "PRAGMA user_version") == [1]
    assert on_disk(old, "SELECT name FROM sqlite_master") == ["gangs"]
    assert await balances(old, 1) == [1, -1]


async def test_a_newer_file_is_refused_untouched(storage):
    on_disk(storage, "PRAGMA user_version = 3")
    before = storage.path(1).read_bytes()
    with pytest.raises(NewerDataError, match="newer Underhive GM"):
        await pay(storage, 1)
    assert storage.path(1).read_bytes() == before
    assert await balances(storage, 2) == [0, 0]


def test_migrations_are_read_in_order_and_a_gap_is_an_error(tmp_path):
    for name in ("002_b.sql", "001_a.sql", "notes.txt"):
        (tmp_path / name).write_text(name)
    assert read_migrations(tmp_path) == ("001_a.sql", "002_b.sql")
    (tmp_path / "004_d.sql").touch()
    with pytest.raises(ValueError, match="should be numbered 003"):
        read_migrations(tmp_path)
