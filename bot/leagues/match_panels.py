"""How much of a match its channel has been shown, so that a post that failed is made good by the next."""

from typing import NamedTuple

from bot.battles.records import Member
from bot.leagues import match_store
from bot.leagues.match_store import Meeting
from bot.leagues.office import roster_rows
from rules.core.events import Event


class Panel(NamedTuple):
    channel_id: int
    message_id: int
    revision: int
    asked_id: int | None


class Showing(NamedTuple):
    meeting: Meeting
    panel: Panel | None
    news: dict[int, Event]
    """By id, oldest first."""
    prompted: set[str]
    """Once it is over: the keys of its rosters that have a question waiting."""
    battle_channel_id: int | None


async def load(member: Member, match_id: int) -> Showing:
    async with member.storage.read(member.guild_id) as db:
        meeting = await match_store.load(db, match_id)
        panels = await db.execute_fetchall(
            "SELECT channel_id, message_id, revision, asked_id FROM match_panels WHERE match_id = ?",
            (match_id,),
        )
        news = await db.execute_fetchall(
            "SELECT id, event FROM match_news WHERE match_id = ? ORDER BY id", (match_id,)
        )
        battles = await db.execute_fetchall(
            "SELECT channel_id FROM battles WHERE id = ?", (meeting.battle_id,)
        )
        rows = await roster_rows(db, meeting.league) if meeting.over else {}
    read = meeting.league.campaign.roster_type.model_validate_json
    return Showing(
        meeting,
        next((Panel(*row) for row in panels), None),
        {news_id: Event.model_validate_json(event) for news_id, event in news},
        {side.key for side in meeting.sides if side.key in rows and read(rows[side.key].saved).prompt},
        next((channel_id for (channel_id,) in battles), None),
    )


async def posted(member: Member, match_id: int, last_news_id: int) -> None:
    async with member.storage.write(member.guild_id) as db:
        await db.execute("DELETE FROM match_news WHERE match_id = ? AND id <= ?", (match_id, last_news_id))


async def save(member: Member, match_id: int, panel: Panel) -> None:
    async with member.storage.write(member.guild_id) as db:
        await db.execute(
            "INSERT OR REPLACE INTO match_panels (match_id, channel_id, message_id, revision, asked_id)"
            " VALUES (?, ?, ?, ?, ?)",
            (match_id, *panel),
        )
