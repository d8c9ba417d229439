"""Finding, founding and changing a member's roster."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member, StaleError
from bot.leagues import finding, office
from bot.leagues.office import League, RosterRow
from rules.core.campaign import Card, Note, Office, Roster
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.menus import Node
from rules.core.names import find

_ROW = "SELECT id, user_id, key, name, rating, revision, saved, league_id FROM rosters"


class Asker(NamedTuple):
    """A member who has typed a command, and what says which league they mean."""

    member: Member
    channel_id: int
    league: str
    noun: str
    """What the command calls a roster. It is also the command's name."""


@dataclass(frozen=True)
class Held:
    """A roster as it is stored, for reading only. Opening it blocks."""

    league: League
    row: RosterRow
    others: Mapping[str, RosterRow] = field(default_factory=dict)
    """The rest of the league, if its menu is to be whole."""

    @cached_property
    def roster(self) -> Roster:
        roster: Roster = self.league.campaign.roster_type.model_validate_json(self.row.saved)
        return roster

    def menu(self) -> Node:
        opened = office.open_office(self.league, {**self.others, self.row.key: self.row})
        return self.league.campaign.menu(opened, opened.rosters[self.row.key])

    def card(self) -> Card:
        return self.league.campaign.card(self.roster, self.league.house)

    def members(self) -> Mapping[int, str]:
        return self.league.campaign.members(self.roster)

    def member_named(self, typed: str, what: str) -> int:
        """By name or, since a recruit may have a dead member's name, by ``#`` and an id."""
        members = dict(self.members())
        ids = {f"#{key}": key for key in members}
        return ids[typed] if typed in ids else finding.named(typed, members, what)


class Changed(NamedTuple):
    held: Held
    notes: Sequence[Note]
    public: bool
    """A draft is its player's own business until it is founded."""


class Past(NamedTuple):
    """A line of history."""

    id: int
    at: int
    event: Event


Work = Callable[[Office[Any], Roster], object]
Maker = Callable[[League, Office[Any], str], Roster]
"""Adds a roster to the office. It is given a new key."""


async def own(asker: Asker, *, whole: bool = True) -> Held:
    """Unless ``whole``, no other roster is read."""
    async with asker.member.storage.read(asker.member.guild_id) as db:
        league = await _league(db, asker)
        row = await _row_of(db, league, asker.member.id)
        if row is None:
            noun = asker.noun
            raise RefusalError(f"You have no {noun} in {league.name}. Start one with /{noun} found.")
        return Held(league, row, await office.roster_rows(db, league) if whole else {})


async def own_by_id(member: Member, roster_id: int) -> Held:
    async with member.storage.read(member.guild_id) as db:
        return await _owned(db, member, roster_id)


async def anyones(asker: Asker, name: str) -> Held:
    """With no name, the asker's own. A disbanded roster is found if no other has its name."""
    if not name:
        return await own(asker, whole=False)
    async with asker.member.storage.read(asker.member.guild_id) as db:
        names = await _names(db, await _league(db, asker))
        return await _by_id(db, finding.named(name, names, asker.noun))


async def by_id(member: Member, roster_id: int) -> Held:
    async with member.storage.read(member.guild_id) as db:
        return await _by_id(db, roster_id)


async def names(asker: Asker) -> list[str]:
    async with asker.member.storage.read(asker.member.guild_id) as db:
        return list((await _names(db, await _league(db, asker))).values())


async def everyones(asker: Asker) -> tuple[League, list[Held]]:
    async with asker.member.storage.read(asker.member.guild_id) as db:
        league = await _league(db, asker)
        return league, [Held(league, row) for row in (await office.roster_rows(db, league)).values()]


async def history(
    member: Member, roster_id: int, about: int | None, start: int, *, newer: bool, most: int
) -> list[Past]:
    """A roster's lines, or those ``about`` one of its members, that come next after or before an id."""
    query = (
        "SELECT id, at, event FROM history WHERE roster_id = :roster"
        f"{'' if about is None else ' AND member = :about'}"
        f" AND {'id > :start ORDER BY id' if newer else 'id < :start ORDER BY id DESC'} LIMIT :most"
    )
    async with member.storage.read(member.guild_id) as db:
        rows = await db.execute_fetchall(
            query, {"roster": roster_id, "about": about, "start": start, "most": most}
        )
    return [Past(number, at, Event.model_validate_json(event)) for number, at, event in rows]


async def league_of(asker: Asker) -> League:
    async with asker.member.storage.read(asker.member.guild_id) as db:
        return await _league(db, asker)


async def league_to_enter(asker: Asker) -> League:
    """Provided that the asker has no roster in it."""
    async with asker.member.storage.read(asker.member.guild_id) as db:
        league = await _league(db, asker)
        await _check_has_none(db, league, asker.member.id)
        return league


def faction_named(league: League, typed: str) -> str:
    factions = league.campaign.factions()
    return (
        typed
        if typed in factions
        else find(typed, [(name, key) for key, name in factions.items()], "faction")
    )


async def add(member: Member, display_name: str, league_id: int, make: Maker) -> Changed:
    async with finding.writing(member, league_id) as (db, league):
        return await enter(db, league, member.id, display_name, make)


async def enter(db: Connection, league: League, user_id: int, display_name: str, make: Maker) -> Changed:
    """Give a player a roster, inside ``Storage.write``. They join the league if need be."""
    await _check_has_none(db, league, user_id)
    await finding.join(db, league, user_id, display_name)
    roster, notes = await office.change(
        db, league, lambda opened: make(league, opened, secrets.token_hex(4)), user_id
    )
    row = await _row_of(db, league, user_id)
    if row is None:
        # Its key is another member's, or it is disbanded. Either way, nothing may be kept.
        raise RefusalError(f"{roster.name} is disbanded, or is in {league.name} already.")
    return Changed(Held(league, row, await office.roster_rows(db, league)), notes, roster.status != "draft")


async def act(member: Member, roster_id: int, revision: int, path: Sequence[str], typed: str) -> Changed:
    """Do what the path leads to in the roster's menu."""

    def work(league: League) -> Work:
        def do(opened: Office[Any], roster: Roster) -> None:
            node = league.campaign.menu(opened, roster).at(path)
            if node.do is None:
                raise RefusalError("That is no longer one of the choices.")
            node.do(typed)

        return do

    return await _change(member, roster_id, revision, work)


async def answer(member: Member, roster_id: int, revision: int, picks: Sequence[str]) -> Changed:
    def work(league: League) -> Work:
        return lambda opened, roster: league.campaign.answer(opened, roster, picks)

    return await _change(member, roster_id, revision, work)


async def disband(member: Member, roster_id: int, revision: int) -> Changed:
    return await _change(member, roster_id, revision, lambda league: league.campaign.disband)


def stale(held: Held) -> StaleError:
    return StaleError(f"That control was out of date, so nothing was done. This is {held.row.name} now.")


async def _change(member: Member, roster_id: int, revision: int, work: Callable[[League], Work]) -> Changed:
    async with member.storage.write(member.guild_id) as db:
        before = await _owned(db, member, roster_id)
        league, row = before.league, before.row
        if row.revision != revision:
            raise stale(before)

        def run(opened: Office[Any]) -> bool:
            roster = opened.rosters[row.key]
            founded = roster.status == "active"
            work(league)(opened, roster)
            return bool(founded or roster.status == "active")

        public, notes = await office.change(db, league, run)
        after = Held(league, (await _by_id(db, roster_id)).row, await office.roster_rows(db, league))
    return Changed(after, notes, public)


async def _league(db: Connection, asker: Asker) -> League:
    league = await finding.league_for(db, asker.member, asker.channel_id, asker.league, asker.noun)
    if (noun := league.campaign.noun) != asker.noun:
        raise RefusalError(f"{league.name} is a league of {noun}s. Use /{noun} there.")
    return league


async def _by_id(db: Connection, roster_id: int) -> Held:
    for *row, league_id in await db.execute_fetchall(f"{_ROW} WHERE id = ?", (roster_id,)):
        return Held(await office.load_league(db, league_id), RosterRow(*row))
    raise RefusalError("That roster no longer exists.")


async def _owned(db: Connection, member: Member, roster_id: int) -> Held:
    held = await _by_id(db, roster_id)
    if held.row.user_id != member.id:
        raise RefusalError(f"{held.row.name} is not yours. Only its player can use that.")
    rows = await office.roster_rows(db, held.league)
    if held.row not in rows.values():
        raise RefusalError(f"{held.row.name} has been disbanded.")
    return Held(held.league, held.row, rows)


async def _row_of(db: Connection, league: League, user_id: int) -> RosterRow | None:
    rows = await db.execute_fetchall(
        f"{_ROW} WHERE league_id = ? AND user_id = ? AND status != 'disbanded'", (league.id, user_id)
    )
    return next((RosterRow(*row) for *row, _ in rows), None)


async def _check_has_none(db: Connection, league: League, user_id: int) -> None:
    if row := await _row_of(db, league, user_id):
        raise RefusalError(f"You already have {row.name} in {league.name}. To start again, disband it first.")


async def _names(db: Connection, league: League) -> dict[int, str]:
    """By id, those in play first. Of several with one name, the latest."""
    rows = await db.execute_fetchall(
        "SELECT max(id) AS id, name FROM rosters WHERE league_id = ? GROUP BY name, status = 'disbanded'"
        " ORDER BY status = 'disbanded', name COLLATE NOCASE",
        (league.id,),
    )
    ids: dict[str, int] = {}
    for roster_id, name in rows:
        ids.setdefault(name, roster_id)
    return {roster_id: name for name, roster_id in ids.items()}
