"""Bringing a server's file up to date. Its ``user_version`` is the number of its last migration."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import aiosqlite

from rules.core.errors import RefusalError


class NewerDataError(RefusalError):
    """A file written by a later version of the bot."""


def read_migrations(folder: Traversable | None = None) -> tuple[str, ...]:
    """The SQL of each ``NNN_name.sql``, numbered from 001 without a gap."""
    found = (folder or files("migrations")).iterdir()
    scripts = sorted((file for file in found if file.name.endswith(".sql")), key=lambda file: file.name)
    for number, script in enumerate(scripts, 1):
        if not script.name.startswith(f"{number:03}_"):
            raise ValueError(f"The migration {script.name} should be numbered {number:03}.")
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


async def migrate(
    db: aiosqlite.Connection, migrations: Sequence[str], copy_path: Callable[[int], Path] | None = None
) -> None:
    """Apply all that are missing, or none. ``copy_path`` says where a copy of that format goes first.

    Foreign keys must still be off, as SQLite needs for rebuilding a table; they are checked at the end.
    """
    ((version,),) = await db.execute_fetchall("PRAGMA user_version")
    if version > len(migrations):
        raise NewerDataError(
            f"This server's data was saved by a newer Underhive GM (format {version}; this one reads up to "
            f"{len(migrations)}). Nothing was changed. Ask whoever hosts the bot to upgrade it."
        )
    if version == len(migrations):
        return
    if version and copy_path:
        copy = copy_path(version)
        await asyncio.to_thread(_make_room, copy)
        await db.execute("VACUUM INTO ?", (str(copy),))
    steps = ["BEGIN IMMEDIATE", *migrations[version:], f"PRAGMA user_version = {len(migrations)}"]
    try:
        await db.executescript("\n;".join(steps))
        if await db.execute_fetchall("PRAGMA foreign_key_check"):
            raise sqlite3.IntegrityError("A migration broke a foreign key.")
        await db.commit()
    except BaseException:
        await db.rollback()
        raise


def _make_room(copy: Path) -> None:
    copy.parent.mkdir(exist_ok=True)
    copy.unlink(missing_ok=True)
