"""When a member may be pinged: the same for everything they play on a server."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from aiosqlite import Connection

from bot.post.times import instant, zone_named


class Spell(NamedTuple):
    starts: int
    ends: int


@dataclass(frozen=True)
class Habits:
    pings: bool = True
    remind_hours: int = 24
    zone: str = ""
    quiet_from: int = 0
    quiet_until: int = 0
    absences: tuple[Spell, ...] = ()
    """In order, with the past ones that a deadline may still have to allow for."""

    def day_of(self, at: int) -> date:
        return datetime.fromtimestamp(at, zone_named(self.zone)).date()

    def quiet_at(self, at: int) -> Spell | None:
        if self.quiet_from == self.quiet_until:
            return None
        zone, today = zone_named(self.zone), self.day_of(at)
        for day in (today - timedelta(days=1), today):
            last = day + timedelta(days=self.quiet_until < self.quiet_from)
            spell = Spell(instant(day, self.quiet_from, zone), instant(last, self.quiet_until, zone))
            if spell.starts <= at < spell.ends:
                return spell
        return None

    def away_at(self, at: int) -> Spell | None:
        return next((spell for spell in self.absences if spell.starts <= at < spell.ends), None)

    def free_from(self, at: int) -> int:
        """The first moment from then on that is neither quiet nor away."""
        while spell := self.quiet_at(at) or self.away_at(at):
            at = spell.ends
        return at

    def away_between(self, start: int, end: int) -> int:
        return sum(max(0, min(end, each.ends) - max(start, each.starts)) for each in self.absences)


async def load(db: Connection, user_id: int) -> Habits:
    rows = list(
        await db.execute_fetchall(
            "SELECT pings, remind_hours, zone, quiet_from, quiet_until, starts, ends"
            " FROM (SELECT ? AS user_id) LEFT JOIN habits USING (user_id) LEFT JOIN absences USING (user_id)"
            " ORDER BY starts",
            (user_id,),
        )
    )
    chosen = {
        key: value
        for key, value in dict(rows[0]).items()
        if key not in ("starts", "ends") and value is not None
    }
    return Habits(**chosen, absences=tuple(Spell(*row[-2:]) for row in rows if row["starts"] is not None))


async def save(db: Connection, user_id: int, habits: Habits) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO habits (user_id, pings, remind_hours, zone, quiet_from, quiet_until)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (user_id, habits.pings, habits.remind_hours, habits.zone, habits.quiet_from, habits.quiet_until),
    )
    await db.execute("DELETE FROM absences WHERE user_id = ?", (user_id,))
    await db.executemany(
        "INSERT INTO absences (user_id, starts, ends) VALUES (?, ?, ?)",
        [(user_id, *spell) for spell in habits.absences],
    )
