"""A member changes their habits, and every timer that waits for them follows."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from bot.battles import store
from bot.battles.records import Member
from bot.post import habits, timers, times, waits
from bot.post.habits import Habits, Spell
from rules.core.errors import RefusalError
from rules.core.names import fold

LONGEST_QUIET = 14
"""Hours. A deadline's clock does not start in them, so they must end."""
LONGEST_ABSENCE = 90
"""Days."""
RAREST_REMINDER = 7 * 24


async def set_pings(member: Member, wanted: bool | None, reminders: str) -> Habits:
    """What is left out stays as it is."""

    def edit(old: Habits, now: int) -> Habits:
        hours = old.remind_hours
        if times.means_off(reminders):
            hours = 0
        elif reminders:
            hours = times.read_length(reminders, "the time between reminders", RAREST_REMINDER)
        return replace(old, pings=old.pings if wanted is None else wanted, remind_hours=hours)

    return await _change(member, edit)


async def set_quiet(member: Member, hours: str, zone_name: str) -> Habits:
    zone = await asyncio.to_thread(times.read_zone, zone_name) if zone_name else ""

    def edit(old: Habits, now: int) -> Habits:
        new = replace(old, zone=zone or old.zone)
        if not hours:
            return new
        if times.means_off(hours):
            return replace(new, quiet_from=0, quiet_until=0)
        start, end = times.read_hours_of_day(hours)
        if not 0 < (end - start) % (24 * 60) <= LONGEST_QUIET * 60:
            raise RefusalError(
                f"I read that as {times.of_day(start)} to {times.of_day(end)}, and quiet hours last at most "
                f"{LONGEST_QUIET} hours. Add am and pm, or use the 24-hour clock."
            )
        if not new.zone:
            raise RefusalError("Fill in the zone option too, so that I know what time it is where you are.")
        return replace(new, quiet_from=start, quiet_until=end)

    return await _change(member, edit)


async def go_away(member: Member, until: str, starting: str) -> Habits:
    """Both days are spent away. It replaces any absence that has not ended."""

    def edit(old: Habits, now: int) -> Habits:
        today, zone = old.day_of(now), times.zone_named(old.zone)

        def day(typed: str, first: date) -> date:
            ahead = {"today": 0, "now": 0, "tomorrow": 1}.get(fold(typed))
            return times.read_day(typed, first) if ahead is None else today + timedelta(days=ahead)

        first = max(today, day(starting or "today", today))
        last = day(until, first)
        if last < first:
            raise RefusalError(
                f"Your last day away, {last:%d %b %Y}, is before your first, {first:%d %b %Y}."
            )
        if (last - first).days >= LONGEST_ABSENCE or (first - today).days > 365:
            raise RefusalError(
                f"I read that as {first:%d %b %Y} to {last:%d %b %Y}. You can be away for up to "
                f"{LONGEST_ABSENCE} days, starting within a year."
            )
        spell = Spell(
            max(now, times.instant(first, 0, zone)), times.instant(last + timedelta(days=1), 0, zone)
        )
        return replace(old, absences=(*_until(old, now), spell))

    return await _change(member, edit)


async def come_back(member: Member) -> Habits:
    return await _change(member, lambda old, now: replace(old, absences=_until(old, now)))


def _until(old: Habits, now: int) -> tuple[Spell, ...]:
    """Time already spent away still counts for the deadlines it stopped."""
    return tuple(Spell(each.starts, min(now, each.ends)) for each in old.absences if each.starts < now)


async def _change(member: Member, edit: Callable[[Habits, int], Habits]) -> Habits:
    async with member.storage.write(member.guild_id) as db:
        now, old = await timers.now(db), await habits.load(db, member.id)
        new = edit(old, now)
        if new == old:
            return old
        ((oldest,),) = await db.execute_fetchall(
            "SELECT min(:now, coalesce(min(since), :now)) FROM waits WHERE user_id = :user",
            {"now": now, "user": member.id},
        )
        kept = tuple(each for each in new.absences if each.ends > oldest)
        await habits.save(db, member.id, replace(new, absences=kept))
        for battle_id, _, _ in await store.running(db, member.id):
            timetable = await waits.current(db, battle_id)
            if timetable and timetable.wait.user_id == member.id:
                await waits.keep(db, timetable, now)
                if new.absences != old.absences and (timetable.rule or not timetable.solo):
                    await timers.put(db, battle_id, "post", now)
    return new
