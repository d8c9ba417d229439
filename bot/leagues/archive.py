"""Taking a whole league off one server, and putting it on another."""

import asyncio
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot import workers
from bot.battles.records import Member
from bot.leagues import archive_file, finding, match_store, running, voiding
from bot.leagues.office import League, load_league
from bot.post import timers

_OWN = "league_id = :league"
_OF_ROSTERS = f"roster_id IN (SELECT id FROM rosters WHERE {_OWN})"
_BATTLES = f"(SELECT battle_id FROM matches WHERE {_OWN})"
_OF_BATTLES = f"battle_id IN {_BATTLES}"
TABLES = {
    "leagues": "id = :league",
    **dict.fromkeys(("league_members", "rosters", "corrections", "standings", "deadlines"), _OWN),
    **dict.fromkeys(("ratings", "history"), _OF_ROSTERS),
    "battles": f"id IN {_BATTLES}",
    **dict.fromkeys(("seats", "events", "snapshots", "panels", "waits", "timers"), _OF_BATTLES),
    "frames": f"{_OF_BATTLES} AND (SELECT to_act FROM battles WHERE id = battle_id) NOT NULL",
    **dict.fromkeys(("matches", "fixtures"), _OWN),
    "kept_rosters": _OF_ROSTERS,
    "match_news": f"match_id IN (SELECT id FROM matches WHERE {_OWN})",
}
"""Each table that holds part of a league, after those that it refers to, and which rows are the league's."""
_REFERS_TO = {
    "league_id": "leagues",
    **dict.fromkeys(("roster_id", "first_roster", "second_roster"), "rosters"),
    "history_id": "history",
    "battle_id": "battles",
    "match_id": "matches",
}
_BATCH = 200


class Export(NamedTuple):
    data: bytes
    voided: list[int]
    """The matches under way that the exporter plays in. They are void in the file, and go on here."""


async def export(member: Member, league_id: int) -> Export:
    async with finding.arbitrating(member, league_id) as (db, league):
        await db.execute("SAVEPOINT export")
        own = await match_store.running(db, league, member.id)
        for meeting in own:
            await voiding.annul(db, meeting)
            await db.execute("DELETE FROM battles WHERE id = ?", (meeting.battle_id,))
            blank = meeting.open().model_dump_json(include={"format", "rosters", "names", "scenario"})
            await db.execute(
                "UPDATE matches SET saved = ?, unreported = NULL WHERE id = ?", (blank, meeting.id)
            )
        rows = [
            (table, dict(row))
            for table, belongs in TABLES.items()
            for row in await db.execute_fetchall(
                f"SELECT * FROM {table} WHERE {belongs}", {"league": league.id}
            )
        ]
        await db.execute("ROLLBACK TO export")
    return Export(await workers.patiently(archive_file.pack, rows), [meeting.id for meeting in own])


async def take_in(member: Member, channel_id: int, data: bytes, name: str = "") -> League:
    running.check_manages(member, "import a league")
    with closing(await workers.patiently(archive_file.unpack, data, TABLES)) as staged:
        async with member.storage.write(member.guild_id) as db:
            await running.check_room(db)
            ((league_id, own_name),) = staged.execute("SELECT id, name FROM leagues")
            here: dict[str, dict[str, Any]] = {
                "leagues": {
                    "name": await running.free_name(db, name or own_name),
                    "channel_id": channel_id,
                    "role_id": None,
                },
                "battles": {"channel_id": channel_id, "home_id": channel_id},
                "panels": {"message_id": None, "revision": None},
                "deadlines": {"set_at": await timers.now(db)},
            }
            shifts = {table: await _shift(db, staged, table) for table in TABLES}
            for table in TABLES:
                await _copy(db, staged, table, shifts, here.get(table, {}))
            return await load_league(db, league_id + shifts["leagues"])


async def _shift(db: Connection, staged: sqlite3.Connection, table: str) -> int:
    """What to add to a table's ids, so that none has been used here. On a new server that is nothing."""
    if not staged.execute("SELECT 1 FROM pragma_table_info(?) WHERE name = 'id'", (table,)).fetchone():
        return 0
    ((used,),) = await db.execute_fetchall(
        f"SELECT max(coalesce(max(id), 0), coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0))"
        f" FROM {table}",
        (table,),
    )
    ((first,),) = staged.execute(f"SELECT coalesce(min(id), 1) FROM {table}")
    return int(max(0, used + 1 - first))


async def _copy(
    db: Connection, staged: sqlite3.Connection, table: str, shifts: dict[str, int], here: dict[str, Any]
) -> None:
    def moved(column: str, value: Any) -> Any:
        owner = table if column == "id" else _REFERS_TO.get(column)
        return here.get(column, value + shifts[owner] if owner and value is not None else value)

    cursor = staged.execute(f"SELECT * FROM {table}")
    columns = [each[0] for each in cursor.description]
    while rows := await asyncio.to_thread(cursor.fetchmany, _BATCH):
        await db.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
            [tuple(map(moved, columns, row)) for row in rows],
        )
