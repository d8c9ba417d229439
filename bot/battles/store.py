"""The SQL for battles, their seats and their logs. Every function runs inside its caller's transaction."""

import zlib
from collections.abc import Sequence

from aiosqlite import Connection

from bot.battles.records import Battle, Entry, Seat
from bot.battles.table import Frame, Table
from rules.core.engine import State
from rules.core.errors import RefusalError
from rules.core.events import Event

LAST = 2**62
"""A number beyond any entry."""


async def load(db: Connection, battle_id: int) -> Battle:
    rows = await db.execute_fetchall(
        "SELECT id, game, channel_id, revision, to_act, undo_asked_by, seed, dice_position, state,"
        " first.user_id, first.bot, second.user_id, second.bot FROM battles"
        " LEFT JOIN seats AS first ON first.battle_id = id AND first.side = 0"
        " LEFT JOIN seats AS second ON second.battle_id = id AND second.side = 1 WHERE id = ?",
        (battle_id,),
    )
    for row in rows:
        return Battle(row[0], row[1], (Seat(*row[9:11]), Seat(*row[11:])), *row[2:9])
    raise RefusalError(f"There is no battle {battle_id} on this server.")


async def create(
    db: Connection, state: State, seats: Sequence[Seat], channel_id: int, seed: str, dice_position: int
) -> int:
    ((battle_id,),) = await db.execute_fetchall(
        "INSERT INTO battles (game, scenario, channel_id, to_act, seed, dice_position, state, home_id)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?3) RETURNING id",
        (state.game, state.scenario, channel_id, state.to_act, seed, dice_position, state.model_dump_json()),
    )
    for side, seat in enumerate(seats):
        await db.execute(
            "INSERT INTO seats (battle_id, side, user_id, bot) VALUES (?, ?, ?, ?)", (battle_id, side, *seat)
        )
        if seat.user_id:
            await touch(db, battle_id, seat.user_id)
    return int(battle_id)


async def advance(db: Connection, battle: Battle, state: State, dice_position: int) -> Battle:
    """Save the next revision. A request to undo lapses with the revision it was made in."""
    await db.execute(
        "UPDATE battles SET revision = revision + 1, undo_asked_by = NULL, to_act = ?, dice_position = ?,"
        " state = ? WHERE id = ?",
        (state.to_act, dice_position, state.model_dump_json(), battle.id),
    )
    return await load(db, battle.id)


async def amend(db: Connection, battle: Battle, state: State) -> None:
    """Save a change that leaves every control good."""
    await db.execute("UPDATE battles SET state = ? WHERE id = ?", (state.model_dump_json(), battle.id))


async def touch(db: Connection, battle_id: int, user_id: int) -> None:
    """Make this the battle that the member played in last."""
    await db.execute(
        "UPDATE seats SET recency = (SELECT max(recency) + 1 FROM seats WHERE user_id = :user)"
        " WHERE battle_id = :battle AND user_id = :user",
        {"battle": battle_id, "user": user_id},
    )


async def append(
    db: Connection, battle_id: int, events: Sequence[Event], revision: int | None = None
) -> list[Entry]:
    """Add to the log. Events with no revision are never marked as undone."""
    ((first,),) = await db.execute_fetchall(
        "SELECT coalesce(max(number) + 1, 0) FROM events WHERE battle_id = ?", (battle_id,)
    )
    added = [Entry(number, event) for number, event in enumerate(events, first)]
    await db.executemany(
        "INSERT INTO events (battle_id, number, revision, event) VALUES (?, ?, ?, ?)",
        [
            (battle_id, each.number, revision, each.event.model_dump_json(exclude_defaults=True))
            for each in added
        ],
    )
    return added


async def record(db: Connection, battle_id: int, table: Table, revision: int | None = None) -> list[Entry]:
    """Add what was played on a table to the log, with its frames for the replay."""
    added = await append(db, battle_id, table.events, revision)
    await db.executemany(
        "INSERT OR REPLACE INTO frames (battle_id, after, state) VALUES (?, ?, ?)",
        [
            (battle_id, added[after - 1].number + 1, zlib.compress(saved.encode()))
            for after, saved in table.frames
            if after
        ],
    )
    return added


async def frames(db: Connection, battle_id: int) -> list[Frame]:
    """Those that no undo has taken back."""
    rows = await db.execute_fetchall(
        "SELECT after, state FROM frames JOIN events USING (battle_id)"
        " WHERE battle_id = ? AND number = after - 1 AND NOT undone ORDER BY after",
        (battle_id,),
    )
    return [Frame(after, zlib.decompress(state).decode()) for after, state in rows]


async def entries(
    db: Connection, battle_id: int, first: int = 0, last: int = LAST, *, readers: Sequence[int] = ()
) -> list[Entry]:
    """The public entries in that range, and those private to the ``readers``' sides."""
    rows = await db.execute_fetchall(
        "SELECT number, event, undone FROM events WHERE battle_id = ? AND number BETWEEN ? AND ?"
        " ORDER BY number",
        (battle_id, first, last),
    )
    found = (Entry(number, Event.model_validate_json(event), bool(undone)) for number, event, undone in rows)
    return [entry for entry in found if entry.event.private_to in (None, *readers)]


async def running(db: Connection, user_id: int) -> list[tuple[int, str, int]]:
    """The id, scenario and channel of a member's running battles, the one played in last first."""
    rows = await db.execute_fetchall(
        "SELECT id, scenario, channel_id FROM seats JOIN battles ON id = battle_id"
        " WHERE user_id = ? AND to_act IS NOT NULL ORDER BY recency DESC",
        (user_id,),
    )
    return [(battle_id, scenario, channel_id) for battle_id, scenario, channel_id in rows]
