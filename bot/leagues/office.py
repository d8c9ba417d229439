"""The write path of a league: load its rosters, let the campaign rules change them, and save what changed."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from aiosqlite import Connection

from bot.battles.starting import new_seed
from rules.campaigns import campaign
from rules.core.campaign import Campaign, Note, Office, Roster
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.names import spelling

T = TypeVar("T")


@dataclass(frozen=True)
class League:
    id: int
    name: str
    game: str
    channel_id: int
    role_id: int | None
    season: int
    house: dict[str, str]
    free_stand_ins: bool = True
    solo_id: int | None = None
    """In a solo campaign, its one member."""
    level: str = "normal"
    """How well the bot plays against a member."""

    @property
    def campaign(self) -> Campaign[Any, Any]:
        return campaign(self.game)


class RosterRow(NamedTuple):
    id: int
    user_id: int
    key: str
    name: str
    rating: int
    revision: int
    saved: str


def is_rival(user_id: int | None) -> bool:
    """The bot's rosters in a solo campaign are held by members whose ids no Discord user has."""
    return user_id is not None and user_id < 0


async def load_league(db: Connection, league_id: int) -> League:
    rows = await db.execute_fetchall("SELECT * FROM leagues WHERE id = ?", (league_id,))
    for row in rows:
        return League(**{**row, "house": json.loads(row["house"])})
    raise RefusalError("That league no longer exists.")


async def roster_rows(db: Connection, league: League) -> dict[str, RosterRow]:
    """By key: those that are not disbanded."""
    rows = await db.execute_fetchall(
        "SELECT id, user_id, key, name, rating, revision, saved FROM rosters"
        " WHERE league_id = ? AND status != 'disbanded'",
        (league.id,),
    )
    return {row["key"]: RosterRow(*row) for row in rows}


def open_office(league: League, rows: dict[str, RosterRow]) -> Office[Any]:
    """It blocks. Menus can be read from it freely; only ``change`` saves anything."""
    rosters = {key: league.campaign.roster_type.model_validate_json(row.saved) for key, row in rows.items()}
    return Office(rosters, SeededDice(new_seed()), league.house)


async def change(
    db: Connection, league: League, work: Callable[[Office[Any]], T], founder_id: int | None = None
) -> tuple[T, list[Note]]:
    """Run inside ``Storage.write``, and post the notes after it. A new roster is the founder's."""
    rows = await roster_rows(db, league)

    def run() -> tuple[Office[Any], T, dict[str, str]]:
        office = open_office(league, rows)
        result = work(office)
        return office, result, {key: roster.model_dump_json() for key, roster in office.rosters.items()}

    office, result, saved = await asyncio.to_thread(run)
    ids, now = {key: row.id for key, row in rows.items()}, int(time.time())
    changed = [key for key in saved if key not in rows or rows[key].saved != saved[key]]
    for key in changed:
        roster, row = office.rosters[key], rows.get(key)
        if not row or row.name != roster.name:
            _check_name(office, roster)
        rating = league.campaign.rating(roster)
        values = (roster.name, roster.faction, roster.status, rating, saved[key])
        if row:
            await db.execute(
                "UPDATE rosters SET name = ?, faction = ?, status = ?, rating = ?, saved = ?,"
                " revision = revision + 1 WHERE id = ?",
                (*values, row.id),
            )
        else:
            ((ids[key],),) = await db.execute_fetchall(
                "INSERT INTO rosters (name, faction, status, rating, saved, league_id, user_id, key)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (*values, league.id, founder_id, key),
            )
        if roster.status == "active":
            await db.execute(
                "INSERT INTO ratings (roster_id, at, rating) SELECT :id, :now, :rating WHERE :rating IS NOT"
                " (SELECT rating FROM ratings WHERE roster_id = :id ORDER BY id DESC LIMIT 1)",
                {"id": ids[key], "now": now, "rating": rating},
            )
    await db.executemany(
        "INSERT INTO history (roster_id, member, at, event) VALUES (?, ?, ?, ?)",
        [
            (ids[key], None if place else note.member, now, note.event.model_dump_json(exclude_defaults=True))
            for note in office.notes
            for place, key in enumerate(note.rosters)
            if key in ids
        ],
    )
    if len(changed) > 1:
        await _forget_kept(db, [ids[key] for key in changed])
    return result, office.notes


async def _forget_kept(db: Connection, roster_ids: list[int]) -> None:
    """Putting back a roster that has since dealt with a third would undo only half of that deal."""
    await db.execute(
        "DELETE FROM kept_rosters WHERE roster_id IN (SELECT value FROM json_each(:ids)) AND EXISTS"
        " (SELECT 1 FROM matches, json_each(:ids) WHERE matches.id = match_id AND stage = 'done'"
        " AND value != first_roster AND value IS NOT second_roster)",
        {"ids": json.dumps(roster_ids)},
    )


def _check_name(office: Office[Any], roster: Roster) -> None:
    others = (spelling(each.name) for each in office.rosters.values() if each is not roster)
    if spelling(roster.name) in others:
        raise RefusalError(f'This league already has a "{roster.name}". Choose another name.')
