"""Keeping each battle's waits and timers in step with it. Every function runs in its caller's transaction."""

import json
from dataclasses import asdict, fields

from aiosqlite import Connection

from bot.battles.records import Battle
from bot.post import habits, timers
from bot.post.timetable import Deadline, Timetable, Wait
from rules.annals import ANNALISTS
from rules.core.engine import State

_COLUMNS = [each.name for each in fields(Wait)]


async def of_battle(db: Connection, battle_id: int) -> dict[int, Wait]:
    """By side."""
    rows = await db.execute_fetchall("SELECT * FROM waits WHERE battle_id = ?", (battle_id,))
    return {row["side"]: Wait(**{**row, "harms": json.loads(row["harms"])}) for row in rows}


async def current(db: Connection, battle_id: int) -> Timetable | None:
    """None unless the battle is waiting for a member."""
    for wait in (await of_battle(db, battle_id)).values():
        if wait.left_at is None:
            return await _timetable(db, wait)
    return None


async def _timetable(db: Connection, wait: Wait) -> Timetable:
    ((people, *limit),) = await db.execute_fetchall(
        "SELECT count(*), hours, forfeits, away_days, set_at FROM seats LEFT JOIN matches USING (battle_id)"
        " LEFT JOIN deadlines USING (league_id) WHERE battle_id = ? AND user_id > 0",
        (wait.battle_id,),
    )
    rule = None if limit[0] is None else Deadline(*limit)
    return Timetable(wait, await habits.load(db, wait.user_id), rule, solo=people < 2)


async def _save(db: Connection, wait: Wait) -> None:
    await db.execute(
        f"INSERT OR REPLACE INTO waits ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})",
        {**asdict(wait), "harms": json.dumps(wait.harms)},
    )


async def keep(db: Connection, timetable: Timetable, now: int) -> None:
    """Save the wait, and set the timer for whatever comes next."""
    step = timetable.next(now)
    await _save(db, timetable.wait)
    await timers.put(db, timetable.wait.battle_id, "wait", step[0] if step else None)


async def replan(db: Connection, battle_id: int) -> None:
    """After a change to a member's habits or a league's deadline."""
    if timetable := await current(db, battle_id):
        await keep(db, timetable, await timers.now(db))


async def moved(
    db: Connection,
    battle: Battle,
    state: State,
    actor: int | None = None,
    *,
    took_back: bool = False,
    timed_out: bool = False,
) -> None:
    """Follow a battle that has just been saved, with its events.

    ``actor`` is the side whose member made the change, and ``took_back`` says that it was a free undo.
    """
    now, waits = await timers.now(db), await of_battle(db, battle.id)
    await timers.put(db, battle.id, "wait", None)
    if battle.over:
        await db.execute("DELETE FROM waits WHERE battle_id = ?", (battle.id,))
        return
    for side, seat in enumerate(battle.seats):
        if (seat.user_id or 0) <= 0:
            continue
        wait = waits.get(side) or Wait(battle.id, side, seat.user_id or 0)
        if side == actor or side not in waits:
            wait.unread_from, wait.harms = await _log_length(db, battle.id), _harms(state)
        timetable = await _timetable(db, wait)
        if wait.left_at is None and (timed_out or (side, wait.turn) != (battle.to_act, state.turn)):
            wait.away_used += timetable.paused(now)
            wait.left_at, wait.call, wait.owed = now, "", False
        if side == battle.to_act and wait.left_at is not None:
            _begin(timetable, state.turn, now, resuming=took_back, calling=timed_out or not timetable.solo)
        if side == actor:
            _note_action(wait, state, now)
        if side != battle.to_act:
            await _save(db, wait)
            continue
        if timetable.next(now) == (now, "turn"):
            timetable.ping("turn", now)
            await timers.put(db, battle.id, "post", now + timers.retry_after(0))
        await keep(db, timetable, now)


def _begin(timetable: Timetable, turn: int, now: int, *, resuming: bool, calling: bool) -> None:
    wait = timetable.wait
    if resuming and wait.turn == turn and wait.left_at:
        # Ending a turn and taking it back must not buy more time.
        stopped = timetable.habits.away_between(wait.since, wait.left_at)
        wait.since += now - wait.left_at + min(stopped, wait.away_used)
    else:
        night = timetable.habits.quiet_at(now)
        wait.since, wait.reprieve = night.ends if night else now, 0
    wait.turn, wait.left_at, wait.reminders = turn, None, 0
    wait.call = "turn" if calling else ""
    wait.told_at = None if calling and timetable.habits.pings else now


async def _log_length(db: Connection, battle_id: int) -> int:
    ((length,),) = await db.execute_fetchall(
        "SELECT coalesce(max(number) + 1, 0) FROM events WHERE battle_id = ?", (battle_id,)
    )
    return int(length)


def _note_action(wait: Wait, state: State, now: int) -> None:
    annalist = ANNALISTS.get(state.game)
    alternating = annalist is not None and not annalist.by_turns
    wait.seen_at, wait.seen_turn = now, wait.turn if alternating else None
    wait.told_at, wait.reminders, wait.call, wait.owed = now, 0, "", False


def _harms(state: State) -> dict[str, float]:
    fates = ANNALISTS[state.game].fates(state) if state.game in ANNALISTS else {}
    return {key: fate.harm for key, fate in fates.items() if fate.harm}
