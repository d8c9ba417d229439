"""Backups, the copy before a migration, the doctor and deletion, from the command line."""

import asyncio
import logging
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot.cli import main
from bot.hosting import Discreet
from bot.storage import Storage
from bot.storage.schema import read_migrations

LEAGUE = "INSERT INTO leagues (name, game, channel_id) VALUES (?, 'classic', 1)"


@pytest.fixture
async def storage(tmp_path, monkeypatch):
    """A running bot's, with servers 1 and 2 open."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "UNDERHIVE_DATA_DIR"):
        monkeypatch.delenv(name, raising=False)
    storage = Storage(tmp_path / "data" / "servers")
    for guild_id in (1, 2):
        await add(storage, guild_id, "First")
    yield storage
    await storage.close()


async def add(storage, guild_id, name):
    async with storage.write(guild_id) as db:
        await db.execute(LEAGUE, (name,))


async def leagues(storage, guild_id):
    async with storage.read(guild_id) as db:
        return dict(map(tuple, await db.execute_fetchall("SELECT id, name FROM leagues")))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


async def run(*arguments):
    return await asyncio.to_thread(main, arguments)


async def test_a_backup_and_a_restore_work_under_a_running_bot(storage):
    async with storage.write(1) as db:
        await db.execute(LEAGUE, ("Not yet saved",))
        assert await run("backup", "all.zip") == 0
    await add(storage, 2, "Later")
    assert await run("restore", "all.zip", "--server", "1") == 0
    await add(storage, 1, "New")
    assert await leagues(storage, 1) == {1: "First", 3: "New"}, "id 2 may be on a posted button"
    assert await leagues(storage, 2) == {1: "First", 2: "Later"}
    (kept,) = (storage.folder / "copies").glob("1-before-*.sqlite3")
    assert sql(kept, "SELECT name FROM leagues") == [("First",), ("Not yet saved",)]


async def test_a_corrupt_file_is_left_out_of_a_backup_found_by_the_doctor_and_restored(storage, capsys):
    assert (await run("backup", "good.zip"), await run("doctor")) == (0, 0)
    await storage.close()
    storage.path(2).write_bytes(b"ruin" * 2000)
    assert (await run("backup", "part.zip"), await run("doctor")) == (1, 1)
    said = capsys.readouterr()
    assert ("Server 2 was left out" in said.err, "PROBLEM Server 2: it cannot be read" in said.out) == (
        True,
        True,
    )
    assert zipfile.ZipFile("part.zip").namelist() == ["1.sqlite3"]
    assert await run("restore", "good.zip") == 0
    assert sql(storage.path(2), "SELECT name FROM leagues") == [("First",)]


async def test_a_newer_or_broken_backup_is_refused_and_nothing_is_touched(storage, tmp_path, capsys):
    await run("backup", "good.zip")
    with zipfile.ZipFile("good.zip") as good, zipfile.ZipFile("newer.zip", "w") as newer:
        good.extractall("loose")
        sql("loose/2.sqlite3", "PRAGMA user_version = 999")
        for name in good.namelist():
            newer.write(f"loose/{name}", name)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "good.zip").read_bytes()[:-99])
    await add(storage, 1, "Later")
    for arguments, reason in [
        (("restore", "newer.zip"), "newer Underhive GM"),
        (("restore", "cut.zip"), "not a whole backup"),
        (("restore", "none.zip"), "No such file"),
        (("restore", "good.zip", "--server", "3"), "no data for server 3"),
        (("backup", "good.zip"), "exists already"),
    ]:
        assert (await run(*arguments), reason in capsys.readouterr().err) == (2, True)
    assert len(await leagues(storage, 1)) == 2


async def test_a_file_is_copied_before_it_is_migrated(tmp_path):
    for storage in (Storage(tmp_path, migrations=read_migrations()[:3]), Storage(tmp_path)):
        await add(storage, 1, "Cup")
        await storage.close()
    copy = storage.copy_path(1, "format-3")
    assert (sql(copy, "PRAGMA user_version"), sql(copy, "SELECT name FROM leagues")) == ([(3,)], [("Cup",)])


async def test_the_host_can_delete_one_servers_data(storage):
    assert (await run("forget", "1", "--yes"), await run("forget", "3", "--yes")) == (0, 2)
    assert (await leagues(storage, 1), await leagues(storage, 2)) == ({}, {1: "First"})


@pytest.mark.parametrize(
    ("dotenv", "mode", "problem"),
    [
        ("DISCORD_TOKEN=secret.b.c", 0o600, ""),
        ("DISCORD_TOKEN=secret", 0o600, "three parts"),
        ("DISCORD_TOKEN=secret.b.c", 0o644, "chmod 600"),
        ("UNDERHIVE_SHARD_IDS=1", 0o600, "set UNDERHIVE_SHARD_COUNT too"),
        ("UNDERHIVE_DATA_DIR=.env/x", 0o600, "Cannot keep data"),
    ],
)
async def test_the_doctor_checks_the_settings_and_never_shows_the_token(
    storage, tmp_path, capsys, dotenv, mode, problem
):
    (tmp_path / ".env").write_text(dotenv)
    (tmp_path / ".env").chmod(mode)
    assert await run("doctor") == bool(problem)
    said = capsys.readouterr().out
    assert (problem in said, "secret" in said) == (True, False)


def test_the_token_is_kept_out_of_a_log_line_and_its_traceback():
    error = ValueError("Bad header: Bot a.b.c")
    record = logging.LogRecord(
        "discord", logging.ERROR, "", 0, "Sent %s", ("a.b.c",), (ValueError, error, None)
    )
    assert Discreet("a.b.c").format(record).endswith("Sent [token]\nValueError: Bad header: Bot [token]")
