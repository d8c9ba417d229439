"""The SQL for the states that an undo can return to."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.battles.records import Battle

KEPT = 40
"""Enough for a side to reach its own last action after the other has played a whole turn by hand."""


class Snapshot(NamedTuple):
    revision: int
    """The revision that the action led to."""
    saved: str
    free: bool
    """The action showed nothing new, and nothing has been played since."""


async def keep(db: Connection, before: Battle, side: int, *, free: bool) -> None:
    await db.execute(
        "INSERT INTO snapshots (battle_id, revision, side, free, state) VALUES (?, ?, ?, ?, ?)",
        (before.id, before.revision + 1, side, free, before.saved),
    )
    await db.execute(
        "DELETE FROM snapshots WHERE battle_id = :battle AND revision NOT IN"
        " (SELECT revision FROM snapshots WHERE battle_id = :battle ORDER BY revision DESC LIMIT :kept)",
        {"battle": before.id, "kept": KEPT},
    )


async def latest(db: Connection, battle_id: int, side: int) -> Snapshot | None:
    """The state before that side's last action."""
    rows = await db.execute_fetchall(
        "SELECT revision, state, free AND revision = (SELECT max(revision) FROM snapshots"
        " WHERE battle_id = :battle) FROM snapshots WHERE battle_id = :battle AND side = :side"
        " ORDER BY revision DESC LIMIT 1",
        {"battle": battle_id, "side": side},
    )
    return next((Snapshot(revision, saved, bool(free)) for revision, saved, free in rows), None)


async def drop(db: Connection, battle_id: int, since: int = 0) -> None:
    await db.execute("DELETE FROM snapshots WHERE battle_id = ? AND revision >= ?", (battle_id, since))


async def forbid_free_undo(db: Connection, battle_id: int) -> None:
    await db.execute("UPDATE snapshots SET free = 0 WHERE battle_id = ?", (battle_id,))
