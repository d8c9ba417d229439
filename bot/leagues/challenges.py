"""How a match begins: a challenge that is accepted, or the bot standing in."""

from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues import finding, fixtures, match_store
from bot.leagues.finding import Player
from bot.leagues.fixtures import Fixture
from bot.leagues.match_store import Meeting, Side
from bot.leagues.office import League, change, is_rival, load_league
from rules.core.campaign import Match, Office
from rules.core.errors import RefusalError
from rules.players.stewards import answer_for


class Challenge(NamedTuple):
    id: int
    league: League
    challenger: Player
    challenged: Player
    fixture: Fixture | None
    scores: bool


async def issue(member: Member, league_id: int, challenged_id: int) -> Challenge:
    async with finding.writing(member, league_id) as (db, league):
        return await _issue(db, league, member.id, challenged_id)


async def stand_in(member: Member, league_id: int) -> Meeting:
    """It fills the member's first fixture against a missing player, if they have one."""
    async with finding.writing(member, league_id) as (db, league):
        return await _stand_in(db, league, member.id)


async def next_fixture(member: Member, league_id: int) -> Challenge | Meeting:
    async with finding.writing(member, league_id) as (db, league):
        await free_player(db, league, member.id, own=True)
        for fixture, opponent in fixtures.unplayed(await fixtures.of_season(db, league), member.id):
            if fixture.missing(opponent):
                return await _stand_in(db, league, member.id)
            return await _issue(db, league, member.id, opponent.user_id)
    raise RefusalError("You have no fixture to play. Pick an opponent with /league challenge.")


async def accept(member: Member, challenge_id: int) -> tuple[Challenge, Meeting]:
    async with member.storage.write(member.guild_id) as db:
        challenge = await _take(db, challenge_id)
        if member.id != challenge.challenged.user_id:
            raise RefusalError("Only the member who was challenged can answer.")
        league = challenge.league
        second = await free_player(db, league, member.id, own=True)
        first = await free_player(db, league, challenge.challenger.user_id)
        return challenge, await open_match(
            db, league, [first, second], challenge.fixture, scores=challenge.scores
        )


async def drop(member: Member, challenge_id: int) -> Challenge:
    """Declined by one of its players, or withdrawn by the other."""
    async with member.storage.write(member.guild_id) as db:
        challenge = await _take(db, challenge_id)
        if member.id not in (challenge.challenger.user_id, challenge.challenged.user_id):
            raise RefusalError("That challenge is between two other players.")
    return challenge


async def _issue(db: Connection, league: League, challenger_id: int, challenged_id: int) -> Challenge:
    """It replaces any other that is waiting between the two."""
    if challenger_id == challenged_id:
        raise RefusalError("You cannot challenge yourself. To play the bot, use /league stand-in.")
    await free_player(db, league, challenger_id, own=True)
    await free_player(db, league, challenged_id)
    values = {"league": league.id, "one": challenger_id, "other": challenged_id}
    await db.execute(
        "DELETE FROM league_challenges WHERE league_id = :league AND challenger_id IN (:one, :other)"
        " AND challenged_id IN (:one, :other)",
        values,
    )
    ((challenge_id,),) = await db.execute_fetchall(
        "INSERT INTO league_challenges (league_id, challenger_id, challenged_id)"
        " VALUES (:league, :one, :other) RETURNING id",
        values,
    )
    return await _challenge(db, challenge_id, league, challenger_id, challenged_id)


async def _take(db: Connection, challenge_id: int) -> Challenge:
    """A refusal afterwards puts it back, with the rest of the transaction."""
    for league_id, *users in await db.execute_fetchall(
        "DELETE FROM league_challenges WHERE id = ? RETURNING league_id, challenger_id, challenged_id",
        (challenge_id,),
    ):
        return await _challenge(db, challenge_id, await load_league(db, league_id), *users)
    raise RefusalError("That challenge has already been answered, withdrawn or replaced.")


async def _challenge(
    db: Connection, challenge_id: int, league: League, challenger_id: int, challenged_id: int
) -> Challenge:
    players, season = await finding.players(db, league), await fixtures.of_season(db, league)
    owed = fixtures.unplayed(season, challenger_id)
    fixture = next((each for each, other in owed if other.user_id == challenged_id), None)
    scores = bool(fixture or not season)
    return Challenge(challenge_id, league, players[challenger_id], players[challenged_id], fixture, scores)


async def _stand_in(db: Connection, league: League, user_id: int) -> Meeting:
    player, season = await free_player(db, league, user_id, own=True), await fixtures.of_season(db, league)
    fixture = next((each for each, other in fixtures.unplayed(season, user_id) if each.missing(other)), None)
    if not fixture and not league.free_stand_ins:
        raise RefusalError(
            f"In {league.name} the bot only stands in for a missing player, and none of your opponents is "
            "missing. An arbitrator can mark one with /arbitrator absent."
        )
    return await open_match(db, league, [player], fixture, scores=bool(fixture or not season))


async def free_player(db: Connection, league: League, user_id: int, *, own: bool = False) -> Player:
    player = (await finding.players(db, league)).get(user_id)
    who = player.name if player else "That member"
    if player is None or player.dropped_out:
        raise RefusalError(
            f"You are not in {league.name}. Use /league join." if own else f"{who} is not in {league.name}."
        )
    if not player.playing:
        raise RefusalError(f"{'You have' if own else f'{who} has'} no finished roster in {league.name} yet.")
    for meeting in await match_store.running(db, league, user_id):
        raise RefusalError(
            f"{player.title} must finish match {meeting.id} first. /league match brings back its panel."
        )
    return player


async def open_match(
    db: Connection, league: League, players: list[Player], fixture: Fixture | None, *, scores: bool
) -> Meeting:
    keys = [str(player.key) for player in players]
    kept: list[str] = []

    def work(office: Office[Any]) -> Match:
        rosters = [office.rosters[key] for key in keys]
        for roster in rosters:
            if roster.prompt:
                raise RefusalError(f"{roster.name} must answer this first: {roster.prompt.text}")
            kept.append(roster.model_dump_json())
        match: Match = league.campaign.open_match(office, rosters[0], rosters[1] if rosters[1:] else None)
        answer_for(
            league.campaign, office, match, [str(each.key) for each in players if is_rival(each.user_id)]
        )
        return match

    ((history_id,),) = await db.execute_fetchall("SELECT coalesce(max(id), 0) FROM history")
    match, notes = await change(db, league, work)
    sides = [Side(each.user_id, each.roster_id, str(each.key), each.title) for each in players]
    named = zip(match.rosters, match.names, strict=True)
    sides += [Side(None, None, key, name) for key, name in named if key not in keys]
    meeting = await match_store.create(db, league, sides, match, scores=scores)
    await db.executemany(
        "INSERT OR REPLACE INTO kept_rosters (roster_id, match_id, history_id, saved) VALUES (?, ?, ?, ?)",
        [(each.roster_id, meeting.id, history_id, saved) for each, saved in zip(players, kept, strict=True)],
    )
    if fixture:
        await db.execute("UPDATE fixtures SET match_id = ? WHERE id = ?", (meeting.id, fixture.id))
    return await match_store.save(db, meeting, match, notes)
