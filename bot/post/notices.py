"""What a battle's panel has to say about the wait, and who may be pinged."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from bot.battles import store
from bot.battles.records import Battle, Member
from bot.post import habits, timers, waits
from bot.post.digest import digest


class Notice(NamedTuple):
    call: str = ""
    news: str = ""
    """Plain text."""
    deadline: int | None = None
    forfeits: bool = False
    away_until: int | None = None
    ping: int | None = None
    """The member who is owed one."""
    overdue: bool = False
    """A timer is waiting to hear that the channel is up to date."""


class Pings(NamedTuple):
    users: list[int]
    silent: bool
    """They are mentioned, but no phone sounds."""


async def load(member: Member, battle: Battle) -> Notice:
    """Empty if the battle has moved on since it was read: whoever moved it posts next."""
    async with member.storage.read(member.guild_id) as db:
        ((revision, overdue),) = await db.execute_fetchall(
            "SELECT revision, EXISTS (SELECT 1 FROM timers WHERE battle_id = id AND kind = 'post')"
            " FROM battles WHERE id = ?",
            (battle.id,),
        )
        timetable = await waits.current(db, battle.id)
        if revision != battle.revision or timetable is None:
            return Notice(overdue=bool(overdue) and revision == battle.revision)
        wait = timetable.wait
        unread = await store.entries(db, battle.id, wait.unread_from) if wait.call else []
    away = timetable.habits.away_at(int(member.storage.clock()))
    return Notice(
        wait.call,
        await asyncio.to_thread(digest, battle, wait.side, unread, wait.harms) if unread else "",
        timetable.deadline,
        bool(timetable.rule and timetable.rule.forfeits),
        away.ends if away and not timetable.solo else None,
        wait.user_id if wait.owed else None,
        bool(overdue),
    )


async def posted(member: Member, battle: Battle, notice: Notice) -> None:
    """The channel has it, so neither a timer nor a later panel need repeat it."""
    if not (notice.overdue or notice.ping):
        return
    async with member.storage.write(member.guild_id) as db:
        values = {"battle": battle.id, "revision": battle.revision, "user": notice.ping, "call": notice.call}
        unchanged = "battle_id = :battle AND :revision = (SELECT revision FROM battles WHERE id = :battle)"
        await db.execute(
            f"UPDATE waits SET owed = 0 WHERE {unchanged} AND user_id = :user AND call = :call", values
        )
        await db.execute(
            f"DELETE FROM timers WHERE {unchanged} AND kind = 'post'"
            " AND NOT EXISTS (SELECT 1 FROM waits WHERE battle_id = :battle AND owed)",
            values,
        )


async def allowed(member: Member, wanted: int | Iterable[int] | None) -> Pings:
    """Those who take pings. One that cannot be held until they are free, such as a challenge's, is silent."""
    users = [wanted] if isinstance(wanted, int) else list(wanted or ())
    if not users:
        return Pings([], silent=False)
    async with member.storage.read(member.guild_id) as db:
        now = await timers.now(db)
        found = {user: await habits.load(db, user) for user in users if user > 0}
    willing = {user: each for user, each in found.items() if each.pings}
    return Pings(list(willing), any(each.quiet_at(now) for each in willing.values()))
