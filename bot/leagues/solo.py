"""A solo campaign: one member against the bot's rivals, who fight and trade between the member's games.

Each step is a transaction of its own, and the rivals' battles are fought with the server's file unlocked. A
round that is cut short goes on from where it stopped.
"""

import asyncio
import secrets
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from aiosqlite import Connection

from bot import workers
from bot.battles.records import Member
from bot.battles.starting import new_seed
from bot.leagues import challenges, finding, fixtures, match_store, matches, pairing, running
from bot.leagues.finding import Player
from bot.leagues.fixtures import Fixture
from bot.leagues.match_store import Meeting
from bot.leagues.office import League, change, is_rival, load_league, open_office, roster_rows
from bot.leagues.standings import Standing
from rules import games, sparring
from rules.campaigns import campaign
from rules.core.campaign import LONGEST_NAME, Office
from rules.core.errors import RefusalError
from rules.core.names import fold
from rules.players import stewards

RIVAL = "the bot"
"""What the member who holds a rival is called."""

_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


class Round(NamedTuple):
    """What came before the member's next match."""

    league: League
    number: int
    ended: list[Standing]
    """The final table, if a season has just closed."""
    fought: list[Meeting]
    own: Meeting


async def create(member: Member, channel_id: int, game: str, rivals: int, level: str) -> League:
    """A member has one for each game."""
    game_id = running.game_named(game)
    async with member.storage.write(member.guild_id) as db:
        for (name,) in await db.execute_fetchall(
            "SELECT name FROM leagues WHERE solo_id = ? AND game = ?", (member.id, game_id)
        ):
            raise RefusalError(
                f"You already have {name}, for {campaign(game_id).name}. Go on with /league play, or make "
                "room with /arbitrator delete."
            )
        ((league_id,),) = await db.execute_fetchall(
            "INSERT INTO leagues (name, game, channel_id, solo_id, level)"
            " VALUES (?, ?, ?, ?, ?) RETURNING id",
            (await _spare_name(db, member.name), game_id, channel_id, member.id, level),
        )
        league = await load_league(db, league_id)
        await finding.join(db, league, member.id, member.name)
        for number in range(1, rivals + 1):
            await finding.join(db, league, -number, RIVAL)
        await _fill_places(db, league)
        await _draw(db, league)
    return league


async def move(member: Member, league_id: int, channel_id: int) -> League:
    async with finding.arbitrating(member, league_id) as (db, _):
        await db.execute("UPDATE leagues SET channel_id = ? WHERE id = ?", (channel_id, league_id))
        return await load_league(db, league_id)


async def _spare_name(db: Connection, owner: str) -> str:
    taken = {fold(name) for (name,) in await db.execute_fetchall("SELECT name FROM leagues")}
    endings = (f"'s campaign {number}".removesuffix(" 1") for number in count(1))
    names = (owner[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return await running.free_name(db, next(name for name in names if fold(name) not in taken))


async def _rivals(db: Connection, league: League) -> list[Player]:
    players = (await finding.players(db, league)).values()
    return [each for each in players if is_rival(each.user_id) and not each.dropped_out]


async def _fill_places(db: Connection, league: League) -> None:
    """A new roster for every rival who has none."""

    def found(office: Office[Any]) -> None:
        stewards.found(league.campaign, office, secrets.token_hex(4))

    for rival in await _rivals(db, league):
        if not rival.playing:
            await change(db, league, found, rival.user_id)


async def _draw(db: Connection, league: League) -> None:
    players = await finding.players(db, league)
    await fixtures.add(
        db, league, pairing.round_robin([k for k, each in players.items() if not each.dropped_out])
    )


async def next_round(member: Member, league_id: int) -> Round:
    """The rivals trade and fight their fixtures, and then the member's own begins."""
    async with _locks.setdefault((member.guild_id, league_id), asyncio.Lock()):
        async with finding.writing(member, league_id) as (db, league):
            await challenges.free_player(db, league, member.id, own=True)
            season = await fixtures.of_season(db, league)
        ended, fought = [], []
        if not fixtures.unplayed(season, member.id):
            fought += await _rivals_play(member, league_id, max((each.round for each in season), default=0))
            async with finding.writing(member, league_id) as (db, league):
                ended = await running.close_season(db, league) if season else []
                league = await load_league(db, league_id)
                await _draw(db, league)
                season = await fixtures.of_season(db, league)
        for fixture, _ in fixtures.unplayed(season, member.id):
            fought += await _rivals_play(member, league_id, fixture.round)
            return Round(league, fixture.round, ended, fought, await _begin(member, league_id, fixture))
    raise RefusalError(f"{league.name} has no rival left. Let one back in with /arbitrator readmit.")


async def _begin(member: Member, league_id: int, fixture: Fixture) -> Meeting:
    async with finding.writing(member, league_id) as (db, league):
        player, opponent = (
            await challenges.free_player(db, league, member.id, own=True),
            fixture.opponent(member.id),
        )
        assert opponent
        rivals = [] if fixture.missing(opponent) else [await _readied(db, league, opponent.user_id)]
        return await challenges.open_match(db, league, [player, *rivals], fixture, scores=True)


async def _readied(db: Connection, league: League, user_id: int) -> Player:
    """A rival who has done their trading. One who is finished makes way for a newcomer."""
    await _fill_places(db, league)
    key = str((await finding.players(db, league))[user_id].key)
    await change(db, league, lambda office: stewards.spend(league.campaign, office, key))
    await _fill_places(db, league)
    return await challenges.free_player(db, league, user_id)


async def _rivals_play(member: Member, league_id: int, last_round: int) -> list[Meeting]:
    fought: list[Meeting] = []
    while meetings := await _open_rivals_round(member, league_id, last_round):
        fought += await asyncio.gather(*(_fight(member, meeting) for meeting in meetings))
    return fought


async def _open_rivals_round(member: Member, league_id: int, last_round: int) -> list[Meeting]:
    """Those that are under way, or else those of the first round that is owed."""
    async with finding.writing(member, league_id) as (db, league):
        meetings = [each for each in await match_store.running(db, league) if each.rivals[1:]]
        owed = [
            (each, (each.first, each.second))
            for each in await fixtures.of_season(db, league)
            if each.second and not each.match_id and each.round <= last_round
            if all(is_rival(one.user_id) and not each.missing(one) for one in (each.first, each.second))
        ]
        due = [] if meetings else [(each, pair) for each, pair in owed if each.round == owed[0][0].round]
        # All trade before any is engaged, or a ransom between two matches could not be paid.
        for _, pair in due:
            for player in pair:
                await _readied(db, league, player.user_id)
        await _fill_places(db, league)
        for fixture, pair in due:
            players = [await challenges.free_player(db, league, player.user_id) for player in pair]
            meetings.append(await challenges.open_match(db, league, players, fixture, scores=True))
    return meetings


async def _fight(member: Member, meeting: Meeting) -> Meeting:
    league = meeting.league
    async with member.storage.read(member.guild_id) as db:
        rows = await roster_rows(db, league)
    setup = await asyncio.to_thread(
        lambda: league.campaign.battle_setup(open_office(league, rows), meeting.open())
    )
    saved = await workers.in_worker(sparring.fight, league.game, setup, new_seed())
    state = await asyncio.to_thread(games.game(league.game).load, saved)
    async with member.storage.write(member.guild_id) as db:
        if (await match_store.load(db, meeting.id)).revision == meeting.revision:
            await matches.conclude(db, meeting, state)
        # The channel is told only the result. The rest is in each roster's history.
        await db.execute("DELETE FROM match_news WHERE match_id = ?", (meeting.id,))
        return await match_store.load(db, meeting.id)
