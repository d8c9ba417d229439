"""A match from its first prompt to its result, on the board or at a table."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from aiosqlite import Connection

from bot.battles import endings, starting, undo
from bot.battles.records import Battle, Member, Seat, StaleError
from bot.leagues import finding, match_store
from bot.leagues.match_store import Meeting, Side
from bot.leagues.office import League, change, open_office, roster_rows
from bot.post import waits
from rules import games
from rules.core.campaign import Match, Office
from rules.core.engine import State
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.players.stewards import answer_for


async def by_id(member: Member, match_id: int, league: League | None = None) -> Meeting:
    async with member.storage.read(member.guild_id) as db:
        return await match_store.load(db, match_id, league)


async def own(member: Member, league: League) -> Meeting:
    """Their running match, or else their last."""
    async with member.storage.read(member.guild_id) as db:
        for meeting in await match_store.latest(db, league, 1, user_id=member.id):
            return meeting
    raise RefusalError(f"You have had no match in {league.name}. Begin one with /league challenge.")


async def answer(member: Member, match_id: int, revision: int, picks: Sequence[str]) -> str:
    """Returns what was logged, if an arbitrator answered for a player or a stand-in."""
    async with member.storage.write(member.guild_id) as db:
        meeting = await _current(db, match_id, revision)
        if meeting.prompt is None:
            raise StaleError(f"Match {match_id} is asking nothing.")
        asked = meeting.side(meeting.prompt.roster)
        if asked.user_id == member.id:
            await give_answer(db, meeting, picks)
            return ""
        _check_judge(member, meeting, asked)
        await give_answer(db, meeting, picks)
        text = f"Match {match_id}: {answered(asked.name, meeting.prompt, picks)}"
        reason = "The match was waiting." if asked.user_id else "A stand-in cannot answer."
        await finding.log_correction(db, meeting.league, member, text, reason)
        return text


async def give_answer(db: Connection, meeting: Meeting, picks: Sequence[str]) -> None:
    assert meeting.prompt
    meeting.prompt.check(picks)
    await _run(db, meeting, lambda office, match: meeting.league.campaign.answer_match(office, match, picks))


def answered(name: str, prompt: Prompt, picks: Sequence[str]) -> str:
    said = ", ".join(picks if prompt.asks else [prompt.choices[pick] for pick in picks]) or "none"
    question = prompt.text.partition("\n")[0]
    return f'Answered "{said}" for {name}, who were asked: {question}'


def _check_judge(member: Member, meeting: Meeting, asked: Side) -> None:
    if not finding.arbitrates(member, meeting.league):
        whose = asked.name if asked.user_id else "an arbitrator, as the bot saw nothing of the game"
        raise RefusalError(f"That question is for {whose}.")
    if asked.user_id and meeting.side_of(member.id):
        raise RefusalError(
            f"That question is for {asked.name}. To answer for your own opponent, use /arbitrator answer."
        )


async def begin_report(member: Member, match_id: int, revision: int) -> None:
    """The reporter can also start again."""
    async with member.storage.write(member.guild_id) as db:
        meeting = await _current(db, match_id, revision)
        side = _own_side(member, meeting)
        if meeting.stage != "report" or meeting.reporter_id != member.id:
            _check_ready(meeting)
        await db.execute(
            "UPDATE matches SET reporter_id = ?, unreported = coalesce(unreported, saved) WHERE id = ?",
            (member.id, match_id),
        )
        campaign = meeting.league.campaign
        await _run(db, meeting, lambda office, match: campaign.begin_report(office, match, side.key))


async def drop_report(member: Member, match_id: int, revision: int) -> None:
    async with member.storage.write(member.guild_id) as db:
        meeting = await _current(db, match_id, revision)
        if member.id != meeting.reporter_id and not finding.arbitrates(member, meeting.league):
            raise RefusalError("Only the player who is reporting, or an arbitrator, can drop the report.")
        if meeting.unreported is None:
            raise StaleError(f"Nobody is reporting match {match_id}.")
        await match_store.save(db, meeting, replace(meeting, saved=meeting.unreported).open())


async def to_the_board(member: Member, match_id: int, revision: int, channel_id: int) -> Battle:
    async with member.storage.write(member.guild_id) as db:
        meeting = await _current(db, match_id, revision)
        _own_side(member, meeting)
        _check_ready(meeting)
        league, match = meeting.league, meeting.open()
        rows, players = await roster_rows(db, league), await finding.players(db, league)
        setup = await asyncio.to_thread(
            lambda: league.campaign.battle_setup(open_office(league, rows), match)
        )
        users = [meeting.side(key).player_id for key in match.rosters]
        first, second = (bool(user and players[user].by_hand) for user in users)
        seats = [Seat(user_id=user) if user else Seat(bot=league.level) for user in users]
        setup = replace(setup, by_hand=(first, second))
        battle = await starting.start(db, games.game(league.game), setup, seats, channel_id)
        await db.execute(
            "UPDATE matches SET stage = 'board', battle_id = ?, revision = revision + 1 WHERE id = ?",
            (battle.id, match_id),
        )
        await waits.replan(db, battle.id)
        if battle.over:
            await endings.ended(db, battle)
    return battle


async def _conclude(db: Connection, battle: Battle) -> None:
    meeting = await match_store.of_battle(db, battle.id)
    if meeting and meeting.stage == "board":
        await conclude(db, meeting, battle.state)


async def conclude(db: Connection, meeting: Meeting, state: State) -> None:
    await _run(db, meeting, lambda office, match: meeting.league.campaign.conclude(office, match, state))


async def _arbitrates(db: Connection, battle: Battle, member: Member) -> bool:
    meeting = await match_store.of_battle(db, battle.id)
    return meeting is not None and finding.arbitrates(member, meeting.league)


endings.sequels.append(_conclude)
undo.appointments.append(_arbitrates)


async def _run(db: Connection, meeting: Meeting, step: Callable[[Office[Any], Match], None]) -> None:
    match = meeting.open()

    def work(office: Office[Any]) -> None:
        step(office, match)
        answer_for(meeting.league.campaign, office, match, meeting.rivals)

    _, notes = await change(db, meeting.league, work)
    await match_store.save(db, meeting, match, notes)


async def _current(db: Connection, match_id: int, revision: int) -> Meeting:
    meeting = await match_store.load(db, match_id)
    if meeting.over:
        raise StaleError(f"Match {match_id} is over: {meeting.verdict}.")
    if revision != meeting.revision:
        raise StaleError(
            "That control is out of date: the match has moved on, so nothing was done. "
            "Use the newest panel, or bring it back with /league match."
        )
    return meeting


def _own_side(member: Member, meeting: Meeting) -> Side:
    side = meeting.side_of(member.id)
    if side is None:
        raise RefusalError(f"You are not playing in match {meeting.id}.")
    return side


def _check_ready(meeting: Meeting) -> None:
    obstacles = {
        "before": "has a question to be answered first. /league match brings back its panel",
        "report": "is already being reported by your opponent. You are asked to confirm it at the end",
        "board": f"is being played on the board, as battle {meeting.battle_id}",
    }
    if meeting.stage != "ready":
        raise RefusalError(f"Match {meeting.id} {obstacles[meeting.stage]}.")
