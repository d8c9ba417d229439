"""Everything on a server that is waiting for a member, or that they are waiting for."""

import asyncio
from typing import NamedTuple

from aiosqlite import Connection

from bot.battles import store
from bot.battles.records import Battle, Member
from bot.leagues import fixtures, match_store
from bot.leagues.match_store import Meeting
from bot.leagues.office import League, load_league
from bot.post import waits
from rules import games


class Item(NamedTuple):
    """Its texts are plain."""

    title: str
    detail: str
    mine: bool
    """It is for this member to act."""
    channel_id: int | None = None
    message_id: int | None = None
    other_id: int | None = None
    """The member on the other side."""
    since: int | None = None
    deadline: int | None = None
    forfeits: bool = False
    roster_id: int | None = None
    """A roster whose menu holds the question."""


async def of(member: Member) -> list[Item]:
    """The nearest deadline first."""
    async with member.storage.read(member.guild_id) as db:
        items = [
            await _battle(db, await store.load(db, battle_id), member.id)
            for battle_id, _, _ in await store.running(db, member.id)
        ]
        items += await _challenges(db, member.id)
        for (league_id,) in await db.execute_fetchall(
            "SELECT league_id FROM league_members WHERE user_id = ? AND NOT dropped_out", (member.id,)
        ):
            items += await _league(db, await load_league(db, league_id), member.id)
    return sorted(items, key=lambda item: item.deadline or store.LAST)


async def _battle(db: Connection, battle: Battle, user_id: int) -> Item:
    side = battle.check(user_id)
    detail = await asyncio.to_thread(lambda: battle.game.headline(battle.game.view(battle.state, side)))
    if battle.undo_asked_by == 1 - side:
        detail = "Your opponent asks for an undo"
    panels = await db.execute_fetchall("SELECT message_id FROM panels WHERE battle_id = ?", (battle.id,))
    item = Item(
        f"Battle {battle.id}: {battle.scenario.name}",
        detail,
        side == battle.to_act or battle.undo_asked_by == 1 - side,
        battle.channel_id,
        next((message_id for (message_id,) in panels), None),
        battle.seats[1 - side].user_id,
    )
    if timetable := await waits.current(db, battle.id):
        forfeits = bool(timetable.rule and timetable.rule.forfeits)
        return item._replace(since=timetable.wait.since, deadline=timetable.deadline, forfeits=forfeits)
    return item


async def _challenges(db: Connection, user_id: int) -> list[Item]:
    rows = await db.execute_fetchall(
        "SELECT scenario, NULL, challenger_id, challenged_id, channel_id, message_id FROM challenges"
        " WHERE :user IN (challenger_id, challenged_id) UNION ALL"
        " SELECT NULL, name, challenger_id, challenged_id, coalesce(c.channel_id, l.channel_id), message_id"
        " FROM league_challenges c JOIN leagues l ON l.id = league_id"
        " WHERE :user IN (challenger_id, challenged_id)",
        {"user": user_id},
    )
    scenarios = await asyncio.to_thread(games.scenarios)
    items = []
    for scenario, league, challenger, challenged, channel_id, message_id in rows:
        about = league or (scenarios[scenario][1].name if scenario in scenarios else scenario)
        mine = challenged == user_id
        detail, other = ("Accept or decline", challenger) if mine else ("Not yet answered", challenged)
        items.append(Item(f"Challenge: {about}", detail, mine, channel_id, message_id, other))
    return items


async def _league(db: Connection, league: League, user_id: int) -> list[Item]:
    items = []
    for roster_id, name, saved in await db.execute_fetchall(
        "SELECT id, name, saved FROM rosters WHERE league_id = ? AND user_id = ? AND status != 'disbanded'",
        (league.id, user_id),
    ):
        roster = await asyncio.to_thread(league.campaign.roster_type.model_validate_json, saved)
        if roster.prompt:
            question = roster.prompt.text.partition("\n")[0]
            items.append(Item(f"{name} in {league.name}", question, True, roster_id=roster_id))
    meetings = await match_store.running(db, league, user_id)
    items += [await _match(db, each, user_id) for each in meetings if each.stage != "board"]
    challenged = await db.execute_fetchall(
        "SELECT 1 FROM league_challenges WHERE league_id = ? AND ? IN (challenger_id, challenged_id)",
        (league.id, user_id),
    )
    if not (meetings or challenged):
        for fixture, other in fixtures.unplayed(await fixtures.of_season(db, league), user_id)[:1]:
            title = f"{league.name}, round {fixture.round}"
            detail = "Your next fixture: /league play begins it"
            items.append(Item(title, detail, True, league.channel_id, other_id=other.user_id))
    return items


async def _match(db: Connection, meeting: Meeting, user_id: int) -> Item:
    prompt = await asyncio.to_thread(lambda: meeting.prompt)
    panels = await db.execute_fetchall(
        "SELECT channel_id, message_id FROM match_panels WHERE match_id = ?", (meeting.id,)
    )
    channel_id, message_id = next(map(tuple, panels), (meeting.league.channel_id, None))
    return Item(
        f"Match {meeting.id} in {meeting.league.name}",
        prompt.text.partition("\n")[0] if prompt else "Ready to play on the board, or to report",
        prompt is None or meeting.side(prompt.roster).user_id == user_id,
        channel_id,
        message_id,
        next((side.user_id for side in meeting.sides if side.user_id != user_id), None),
    )


async def note_challenge(
    member: Member, challenge_id: int, channel_id: int, message_id: int, *, in_league: bool = False
) -> None:
    """Keep where it was posted, to link to it."""
    table = "league_challenges" if in_league else "challenges"
    async with member.storage.write(member.guild_id) as db:
        await db.execute(
            f"UPDATE {table} SET channel_id = ?, message_id = ? WHERE id = ?",
            (channel_id, message_id, challenge_id),
        )
