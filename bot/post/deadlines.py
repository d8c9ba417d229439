"""A league's limit on each turn of its board battles."""

from aiosqlite import Connection

from bot.battles import store
from bot.battles.records import Member
from bot.leagues import finding, match_store
from bot.leagues.arbitration import Ruling
from bot.post import timers, times, waits
from bot.post.digest import RULE
from bot.post.timetable import Deadline
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.names import counted

LONGEST = 30 * 24
"""Hours."""
AWAY_DAYS = 14


async def of_league(db: Connection, league_id: int) -> Deadline | None:
    rows = await db.execute_fetchall(
        "SELECT hours, forfeits, away_days, set_at FROM deadlines WHERE league_id = ?", (league_id,)
    )
    return next((Deadline(*row) for row in rows), None)


def describe(rule: Deadline | None) -> str:
    if rule is None:
        return "Turns have no deadline."
    penalty = "the battle is forfeited" if rule.forfeits else "the bot plays it"
    away = "Being away does not stop the clock."
    if rule.away_days:
        away = f"Being away stops the clock for up to {counted(rule.away_days, 'day')} a battle."
    return f"Each turn must be played within {times.length(rule.hours)}, or {penalty}. {away}"


async def change(
    member: Member, league_id: int, time: str, forfeits: bool | None, away_days: int | None, reason: str
) -> Ruling:
    """What is left out stays as it is. Every running turn gets its full time again."""
    async with finding.arbitrating(member, league_id) as (db, league):
        now, old, new = await timers.now(db), await of_league(db, league_id), None
        if not (old or time):
            raise RefusalError(f"{league.name} has no deadline yet. Fill in the time option too.")
        await db.execute("DELETE FROM deadlines WHERE league_id = ?", (league_id,))
        if not times.means_off(time):
            old = old or Deadline(0, False, AWAY_DAYS, now)
            new = Deadline(
                times.read_length(time, "the time for a turn", LONGEST) if time else old.hours,
                old.forfeits if forfeits is None else forfeits,
                old.away_days if away_days is None else away_days,
                now,
            )
            await db.execute(
                "INSERT INTO deadlines (league_id, hours, forfeits, away_days, set_at)"
                " VALUES (?, ?, ?, ?, ?)",
                (league_id, *new),
            )
        text = describe(new)
        for meeting in await match_store.running(db, league):
            if meeting.battle_id:
                event = Event(rule=RULE, text=f"An arbitrator rules: {text}")
                await store.append(db, meeting.battle_id, [event])
                await waits.replan(db, meeting.battle_id)
                await timers.put(db, meeting.battle_id, "post", now)
        await finding.log_correction(db, league, member, text, reason)
        return Ruling(league, text, reason)
