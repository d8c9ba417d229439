"""Acting on a timer. It is checked, acted on and set again in one transaction, so it fires once."""

from aiosqlite import Connection

from bot.battles import moves, play, store
from bot.battles.moves import Move
from bot.battles.records import Battle, Member
from bot.battles.table import Table
from bot.post import timers, waits
from bot.post.digest import RULE
from bot.post.timers import Timer
from bot.post.times import HOUR
from bot.post.timetable import Timetable
from rules.core.engine import Concede
from rules.core.events import Event

MOST_POSTS = 5
"""After so many failures, a channel is left for the next command to bring up to date."""
REPRIEVE = HOUR


async def fire(bot: Member, timer: Timer, started_at: int) -> bool:
    """Whether the battle's channel now has something to be shown."""
    async with bot.storage.write(bot.guild_id) as db:
        now = await timers.now(db)
        if timer not in await timers.overdue(db):
            return False
        if timer.kind == "post":
            again = now + timers.retry_after(timer.tries) if timer.tries + 1 < MOST_POSTS else None
            await timers.put(db, timer.battle_id, "post", again, timer.tries + 1)
            return True
        timetable = await waits.current(db, timer.battle_id)
        if timetable is None:
            await timers.put(db, timer.battle_id, "wait", None)
            return False
        due, step = timetable.next(now) or (None, None)
        if due != now or step is None:
            await waits.keep(db, timetable, now)
            return False
        before = await store.load(db, timer.battle_id)
        if step != "deadline":
            timetable.ping(step, now)
        elif not timetable.wait.reprieve and (timetable.deadline or now) < started_at:
            await _reprieve(db, before, timetable, now)
        if timetable.next(now) != (now, "deadline"):
            await waits.keep(db, timetable, now)
            await timers.put(db, timer.battle_id, "post", now + timers.retry_after(0))
            return True
    return await _time_out(bot, before, timetable)


async def _reprieve(db: Connection, battle: Battle, timetable: Timetable, now: int) -> None:
    """Nobody can play while the bot is stopped."""
    night = timetable.habits.quiet_at(now)
    timetable.wait.reprieve = (night.ends if night else now) + REPRIEVE
    timetable.ping("warning", now)
    name = battle.state.names[timetable.wait.side]
    text = f"The deadline passed while the bot was stopped, so {name} get a little longer."
    await store.append(db, battle.id, [Event(rule=RULE, text=text)])


async def _time_out(bot: Member, before: Battle, timetable: Timetable) -> bool:
    """The bot thinks with the file unlocked, and gives way to anything that comes in meanwhile."""
    assert timetable.rule
    table, _ = await play.work_out(before, timetable.wait.side, _penalty(forfeit=timetable.rule.forfeits))
    async with bot.storage.write(bot.guild_id) as db:
        if await store.load(db, before.id) != before or await waits.current(db, before.id) != timetable:
            return False
        await play.save(db, before, table, timed_out=True)
        await timers.put(db, before.id, "post", await timers.now(db) + timers.retry_after(0))
    return True


def _penalty(*, forfeit: bool) -> Move:
    def move(table: Table, side: int) -> None:
        name = table.state.names[side]
        outcome = "and forfeit the battle" if forfeit else "so the bot plays their turn"
        table.took([Event(rule=RULE, text=f"{name} miss the league's deadline, {outcome}.")])
        if not forfeit:
            return moves.whole_turn(table, side)
        return table.play(side, Concede())

    return move


async def put_off(bot: Member, timer: Timer) -> None:
    """After a fault, so that it holds up none of the server's other timers."""
    async with bot.storage.write(bot.guild_id) as db:
        if timer in await timers.overdue(db):
            due = await timers.now(db) + timers.retry_after(timer.tries)
            await timers.put(db, timer.battle_id, timer.kind, due, timer.tries + 1)
