"""The SQL for timers. A battle has at most one of each kind."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from aiosqlite import Connection

from bot.post.times import HOUR, MINUTE

Kind = Literal["wait", "post"]

_EARLIEST = "SELECT min(due) FROM timers"


class Timer(NamedTuple):
    battle_id: int
    kind: Kind
    tries: int


def retry_after(failures: int) -> int:
    """5 minutes after none, then four times as long after each, up to 6 hours."""
    return min(5 * MINUTE << 2 * failures, 6 * HOUR)


async def now(db: Connection) -> int:
    ((seconds,),) = await db.execute_fetchall("SELECT clock()")
    return int(seconds)


async def put(db: Connection, battle_id: int, kind: Kind, due: int | None, tries: int = 0) -> None:
    """With no time, there is no such timer."""
    if due is None:
        await db.execute("DELETE FROM timers WHERE battle_id = ? AND kind = ?", (battle_id, kind))
    else:
        await db.execute(
            "INSERT OR REPLACE INTO timers (battle_id, kind, due, tries) VALUES (?, ?, ?, ?)",
            (battle_id, kind, due, tries),
        )


async def overdue(db: Connection) -> list[Timer]:
    rows = await db.execute_fetchall(
        "SELECT battle_id, kind, tries FROM timers WHERE due <= ? ORDER BY due", (await now(db),)
    )
    return [Timer(*row) for row in rows]


async def earliest(db: Connection) -> int | None:
    ((due,),) = await db.execute_fetchall(_EARLIEST)
    return None if due is None else int(due)


def earliest_in(file: Path) -> int | None:
    """It blocks. The file is neither upgraded nor left open."""
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'timers'").fetchone():
            return None
        due: int | None = db.execute(_EARLIEST).fetchone()[0]
        return due
