"""Starting a league, coming and going, and the turn of its seasons."""

from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues import finding, match_store, standings
from bot.leagues.office import League, change, load_league
from bot.leagues.standings import Standing
from rules.campaigns import campaigns
from rules.core.campaign import LONGEST_NAME, Note, Office
from rules.core.errors import RefusalError
from rules.core.names import either, find, fold

MOST_LEAGUES = 25


class Listing(NamedTuple):
    league: League
    players: int


async def create(member: Member, channel_id: int, name: str, game: str) -> League:
    check_manages(member, "start a league")
    game_id = game_named(game)
    async with member.storage.write(member.guild_id) as db:
        await check_room(db)
        ((league_id,),) = await db.execute_fetchall(
            "INSERT INTO leagues (name, game, channel_id) VALUES (?, ?, ?) RETURNING id",
            (await free_name(db, name), game_id, channel_id),
        )
        return await load_league(db, league_id)


async def check_room(db: Connection) -> None:
    ((count,),) = await db.execute_fetchall("SELECT count(*) FROM leagues WHERE solo_id IS NULL")
    if count >= MOST_LEAGUES:
        raise RefusalError(f"A server holds {MOST_LEAGUES} leagues. Free a place with /arbitrator delete.")


def game_named(typed: str) -> str:
    return find(
        typed, [(name, key) for key, each in campaigns().items() for name in (key, each.name)], "game"
    )


def check_manages(member: Member, deed: str) -> None:
    if not member.arbitrator:
        raise RefusalError(f"It takes the Manage Server permission to {deed}.")


async def free_name(db: Connection, typed: str, league_id: int = 0) -> str:
    name = "".join(filter(str.isprintable, " ".join(typed.split())))
    if not fold(name) or len(name) > LONGEST_NAME:
        raise RefusalError(
            f"A league's name needs a letter or a digit, and at most {LONGEST_NAME} characters."
        )
    for (taken,) in await db.execute_fetchall("SELECT name FROM leagues WHERE id != ?", (league_id,)):
        if fold(taken) == fold(name):
            raise RefusalError(f'This server already has a league called "{taken}". Choose another name.')
    return name


async def listing(member: Member) -> list[Listing]:
    async with member.storage.read(member.guild_id) as db:
        rows = await db.execute_fetchall(
            "SELECT id, (SELECT count(*) FROM league_members WHERE league_id = id AND NOT dropped_out)"
            " FROM leagues WHERE coalesce(solo_id, :user) = :user ORDER BY id",
            {"user": member.id},
        )
        return [Listing(await load_league(db, league_id), players) for league_id, players in rows]


async def join(member: Member, league_id: int) -> tuple[League, finding.Player]:
    async with finding.writing(member, league_id) as (db, league):
        known = (await finding.players(db, league)).get(member.id)
        if known and not known.dropped_out:
            raise RefusalError(f"You are already in {league.name}.")
        await finding.join(db, league, member.id, member.name)
        return league, (await finding.players(db, league))[member.id]


async def leave(member: Member, league_id: int) -> None:
    async with finding.writing(member, league_id) as (db, league):
        await drop_out(db, league, await _player(db, league, member.id))


async def drop_out(db: Connection, league: League, player: finding.Player) -> None:
    """Their roster and results are kept. The bot stands in for the fixtures that they leave."""
    for meeting in await match_store.running(db, league, player.user_id):
        raise RefusalError(
            f"{player.title} are in match {meeting.id}. It must be finished, or voided by an arbitrator."
        )
    await db.execute(
        "UPDATE league_members SET dropped_out = 1 WHERE league_id = ? AND user_id = ?",
        (league.id, player.user_id),
    )
    await db.execute(
        "DELETE FROM league_challenges WHERE league_id = ? AND ? IN (challenger_id, challenged_id)",
        (league.id, player.user_id),
    )


async def deployment(member: Member, league_id: int, by_hand: bool | None = None) -> bool:
    """Whether they deploy by hand in the league's battles, after any change."""
    async with finding.writing(member, league_id) as (db, league):
        player = await _player(db, league, member.id)
        if by_hand is None:
            return player.by_hand
        await db.execute(
            "UPDATE league_members SET by_hand = ? WHERE league_id = ? AND user_id = ?",
            (by_hand, league.id, member.id),
        )
        return by_hand


async def _player(db: Connection, league: League, user_id: int) -> finding.Player:
    player = (await finding.players(db, league)).get(user_id)
    if player is None or player.dropped_out:
        raise RefusalError(f"You are not in {league.name}.")
    return player


async def end_season(
    member: Member, league_id: int, season: int, *, afresh: bool
) -> tuple[League, list[Standing], list[Note]]:
    """The league as it was, and its final table. ``afresh`` disbands every roster."""
    async with finding.arbitrating(member, league_id) as (db, league):
        if season != league.season:
            raise RefusalError(f"Season {season} of {league.name} has already ended.")
        final = await close_season(db, league)

        def disband_all(office: Office[Any]) -> None:
            for roster in list(office.rosters.values()):
                league.campaign.disband(office, roster)

        notes = (await change(db, league, disband_all))[1] if afresh else []
    return league, final, notes


async def close_season(db: Connection, league: League) -> list[Standing]:
    """Its final table. The league must be loaded again afterwards."""
    await _check_quiet(db, league)
    final = await standings.freeze(db, league)
    await db.execute("UPDATE leagues SET season = season + 1 WHERE id = ?", (league.id,))
    await db.execute("DELETE FROM league_challenges WHERE league_id = ?", (league.id,))
    await db.execute(
        "DELETE FROM kept_rosters WHERE roster_id IN (SELECT id FROM rosters WHERE league_id = ?)",
        (league.id,),
    )
    return final


def check_deletes(member: Member, league: League) -> None:
    if league.solo_id != member.id:
        check_manages(member, "delete a league")


async def delete(member: Member, league_id: int) -> League:
    async with finding.writing(member, league_id) as (db, league):
        check_deletes(member, league)
        await _check_quiet(db, league)
        await db.execute("DELETE FROM leagues WHERE id = ?", (league.id,))
    return league


async def _check_quiet(db: Connection, league: League) -> None:
    if meetings := await match_store.running(db, league):
        named = either([f"match {each.id} ({each.title})" for each in meetings], "and")
        raise RefusalError(f"First finish or void {named}.")
