"""Keeping what was imported until it joins a league, by itself or with an arbitrator's approval."""

import time
from collections.abc import Collection
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues import finding, office, rosters
from bot.leagues.arrivals import Arrival
from bot.leagues.office import League
from bot.leagues.rosters import Asker, Changed
from rules.core.campaign import Office, Roster
from rules.core.errors import RefusalError

KEPT_FOR = 7 * 24 * 60 * 60
"""Seconds, unless it waits for an arbitrator."""


class Import(NamedTuple):
    id: int
    user_id: int
    user_name: str
    league: League | None
    asked: bool
    arrival: Arrival
    obstacle: str = ""
    """Why it has no league."""


class Prospect(NamedTuple):
    """What would happen if it joined now."""

    obstacle: str = ""
    veteran: str = ""
    """Why an arbitrator must approve it."""
    rating: int = 0


async def league_for(asker: Asker, game: str) -> League:
    """The one that the asker means or, if they named none and that will not do, the only one of its game."""
    async with asker.member.storage.read(asker.member.guild_id) as db:
        fitting = list(
            await db.execute_fetchall(
                "SELECT id FROM leagues WHERE game = ? AND coalesce(solo_id, ?) = ?",
                (game, *[asker.member.id] * 2),
            )
        )
        if len(fitting) == 1 and not asker.league:
            return await office.load_league(db, fitting[0][0])
    league = await rosters.league_of(asker)
    if game not in ("", league.game):
        other = "Name one in the league option" if fitting else "Start one with /league create"
        raise RefusalError(
            f"It cannot join {league.name}, which is a {league.game} league: it needs a {game} one. {other}."
        )
    return league


async def keep(member: Member, league: League | None, arrival: Arrival, obstacle: str) -> Import:
    """It takes the place of whatever they last had read."""
    now, saved = int(time.time()), arrival.model_dump_json(exclude_defaults=True)
    async with member.storage.write(member.guild_id) as db:
        await db.execute(
            "DELETE FROM imports WHERE NOT asked AND (user_id = ? OR at < ?)", (member.id, now - KEPT_FOR)
        )
        ((import_id,),) = await db.execute_fetchall(
            "INSERT INTO imports (user_id, user_name, league_id, obstacle, at, saved)"
            " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            (member.id, member.name, league and league.id, "" if league else obstacle, now, saved),
        )
    return Import(import_id, member.id, member.name, league, False, arrival, obstacle)


async def by_id(member: Member, import_id: int) -> Import:
    async with member.storage.read(member.guild_id) as db:
        return await _load(db, member, import_id)


async def prospect(member: Member, league: League, arrival: Arrival) -> Prospect:
    """It joins, so that every check is the real one, and is taken out again."""
    async with finding.writing(member, league.id) as (db, league):
        try:
            return await _try(db, member, league, arrival)
        except RefusalError as refusal:
            return Prospect(obstacle=str(refusal))


async def leave_behind(
    member: Member, import_id: int, among: Collection[int], picks: Collection[int]
) -> Import:
    async with member.storage.write(member.guild_id) as db:
        kept = await _unsent(db, member, import_id)
        behind = sorted({*kept.arrival.behind} - {*among} | {*picks})
        arrival = kept.arrival.model_copy(update={"behind": tuple(behind)})
        saved = arrival.model_dump_json(exclude_defaults=True)
        await db.execute("UPDATE imports SET saved = ? WHERE id = ?", (saved, import_id))
    return kept._replace(arrival=arrival)


async def send(member: Member, import_id: int) -> Changed | tuple[Import, League, Prospect]:
    """It joins, or becomes a request in place of any that its player has in that league."""
    async with member.storage.write(member.guild_id) as db:
        kept = await _unsent(db, member, import_id)
        league = _league_of(kept)
        ahead = await _try(db, member, league, kept.arrival)
        await db.execute(
            "DELETE FROM imports WHERE asked AND league_id = ? AND user_id = ?", (league.id, member.id)
        )
        if not ahead.veteran:
            return await _admit(db, member, kept, "")
        await db.execute("UPDATE imports SET asked = 1 WHERE id = ?", (import_id,))
    return kept._replace(asked=True), league, ahead


async def approve(member: Member, import_id: int) -> Changed:
    async with member.storage.write(member.guild_id) as db:
        kept = await _load(db, member, import_id)
        finding.check_arbitrates(member, _league_of(kept))
        try:
            return await _admit(db, member, kept, f" {member.name} approved it.")
        except RefusalError as refusal:
            raise RefusalError(
                f"It cannot join now, and the request stays open. {kept.user_name} would be told: {refusal}"
            ) from None


async def close(member: Member, import_id: int, *, withdrawn: bool) -> Import:
    """Its player withdraws it, or an arbitrator refuses it."""
    async with member.storage.write(member.guild_id) as db:
        kept = await _load(db, member, import_id)
        if not withdrawn:
            finding.check_arbitrates(member, _league_of(kept))
        elif kept.user_id != member.id:
            raise RefusalError(f"Only {kept.user_name} can withdraw that request.")
        await db.execute("DELETE FROM imports WHERE id = ?", (import_id,))
    return kept


async def _try(db: Connection, member: Member, league: League, arrival: Arrival) -> Prospect:
    reasons = []

    def make(league: League, opened: Office[Any], key: str) -> Roster:
        roster, customs = arrival.make(league.campaign, opened, key), league.campaign.customs
        reasons.append(customs.why_veteran(opened, roster) if customs else "It comes from a file.")
        return roster

    await db.execute("SAVEPOINT trial")
    try:
        changed = await rosters.enter(db, league, member.id, member.name, make)
    finally:
        await db.execute("ROLLBACK TO trial")
    return Prospect("", "" if finding.arbitrates(member, league) else reasons[0], changed.held.row.rating)


async def _admit(db: Connection, member: Member, kept: Import, approval: str) -> Changed:
    """Nobody saw an imported roster's rolls, so it is logged as a correction."""

    def make(league: League, opened: Office[Any], key: str) -> Roster:
        roster = kept.arrival.make(league.campaign, opened, key)
        rating = league.campaign.rating(roster)
        text = f"{kept.user_name} imports {roster.name}, rated {rating}.{approval}"
        opened.log(roster, "core.importing", text)
        opened.notes.insert(0, opened.notes.pop())
        return roster

    league = _league_of(kept)
    changed = await rosters.enter(db, league, kept.user_id, kept.user_name, make)
    await finding.log_correction(db, league, member, changed.notes[0].event.text, "It was kept elsewhere.")
    await db.execute("DELETE FROM imports WHERE id = ?", (kept.id,))
    return changed._replace(public=True)


def _league_of(kept: Import) -> League:
    if kept.league is None:
        raise RefusalError("It had no league to join when it was read. Import it again.")
    return kept.league


async def _load(db: Connection, member: Member, import_id: int) -> Import:
    """Anyone may see a request, but only its player what has not been sent."""
    rows = await db.execute_fetchall(
        "SELECT user_id, user_name, league_id, asked, obstacle, saved FROM imports"
        " WHERE id = ? AND (asked OR user_id = ?)",
        (import_id, member.id),
    )
    for user_id, user_name, league_id, asked, obstacle, saved in rows:
        league = await office.load_league(db, league_id) if league_id else None
        arrival = Arrival.model_validate_json(saved)
        return Import(import_id, user_id, user_name, league, bool(asked), arrival, obstacle)
    raise RefusalError("That import is closed: it has joined, or was refused, withdrawn or replaced.")


async def _unsent(db: Connection, member: Member, import_id: int) -> Import:
    kept = await _load(db, member, import_id)
    if kept.asked:
        raise RefusalError("It is waiting for an arbitrator. To change it, import it again.")
    return kept
