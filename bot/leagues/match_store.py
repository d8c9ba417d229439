"""A match as it is stored, and its SQL. Every function runs inside its caller's transaction."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from sqlite3 import Row
from typing import Literal, NamedTuple

from aiosqlite import Connection

from bot.leagues import standings
from bot.leagues.office import League, is_rival, load_league
from rules import games
from rules.core.campaign import Match, Note
from rules.core.errors import RefusalError
from rules.core.menus import Prompt

RUNNING = "stage NOT IN ('done', 'void')"
"""Word for word as in the index."""


class Side(NamedTuple):
    """A stand-in has no user and no roster id."""

    user_id: int | None
    roster_id: int | None
    key: str
    name: str

    @property
    def player_id(self) -> int | None:
        """None if the bot plays it."""
        return None if is_rival(self.user_id) else self.user_id


@dataclass(frozen=True)
class Meeting:
    """The league's record of a match, around the campaign's own."""

    id: int
    league: League
    season: int
    scores: bool
    sides: tuple[Side, Side]
    """The challenger first, whichever side of the battle they take."""
    scenario: str
    stage: Literal["before", "ready", "report", "board", "done", "void"]
    winner: int | None
    revision: int
    battle_id: int | None
    reporter_id: int | None
    at: int
    unreported: str | None = field(repr=False)
    saved: str = field(repr=False)

    def open(self) -> Match:
        """A copy for the campaign to change."""
        match: Match = self.league.campaign.match_type.model_validate_json(self.saved)
        return match

    @cached_property
    def prompt(self) -> Prompt | None:
        return self.open().prompt if self.stage in ("before", "report") else None

    @property
    def over(self) -> bool:
        return self.stage in ("done", "void")

    @property
    def scenario_name(self) -> str:
        played = games.game(self.league.game).scenarios().get(self.scenario)
        return (
            played.name if played else self.league.campaign.table_scenarios.get(self.scenario, self.scenario)
        )

    @property
    def title(self) -> str:
        return f"{self.sides[0].name} v {self.sides[1].name}"

    @property
    def verdict(self) -> str:
        if self.stage != "done":
            return "void" if self.over else "under way"
        return "a draw" if self.winner is None else f"won by {self.sides[self.winner].name}"

    @property
    def rivals(self) -> list[str]:
        """The keys of the rosters that the bot answers for."""
        return [side.key for side in self.sides if is_rival(side.user_id)]

    def side(self, key: str) -> Side:
        return self.sides[key == self.sides[1].key]

    def side_of(self, user_id: int) -> Side | None:
        return next((side for side in self.sides if side.user_id == user_id), None)


def _meeting(league: League, row: Row) -> Meeting:
    values = dict(row)
    del values["league_id"]
    first, second = (
        Side(*(values.pop(f"{side}_{part}") for part in ("user", "roster", "key", "name")))
        for side in ("first", "second")
    )
    return Meeting(league=league, sides=(first, second), **values)


async def load(db: Connection, match_id: int, league: League | None = None) -> Meeting:
    """Given a league, it must be one of that league's."""
    for row in await db.execute_fetchall("SELECT * FROM matches WHERE id = ?", (match_id,)):
        if league is None or league.id == row["league_id"]:
            return _meeting(league or await load_league(db, row["league_id"]), row)
    raise RefusalError(f"There is no match {match_id} {f'in {league.name}' if league else 'on this server'}.")


async def of_battle(db: Connection, battle_id: int) -> Meeting | None:
    for (match_id,) in await db.execute_fetchall("SELECT id FROM matches WHERE battle_id = ?", (battle_id,)):
        return await load(db, match_id)
    return None


async def running(db: Connection, league: League, user_id: int | None = None) -> list[Meeting]:
    rows = await db.execute_fetchall(
        f"SELECT * FROM matches INDEXED BY running_matches WHERE league_id = :league AND {RUNNING}"
        " AND (:user IS NULL OR :user IN (first_user, second_user)) ORDER BY id",
        {"league": league.id, "user": user_id},
    )
    return [_meeting(league, row) for row in rows]


async def latest(
    db: Connection, league: League, most: int, skip: int = 0, user_id: int | None = None
) -> list[Meeting]:
    rows = await db.execute_fetchall(
        "SELECT * FROM matches WHERE league_id = :league"
        " AND (:user IS NULL OR :user IN (first_user, second_user))"
        " ORDER BY id DESC LIMIT :most OFFSET :skip",
        {"league": league.id, "user": user_id, "most": most, "skip": skip},
    )
    return [_meeting(league, row) for row in rows]


async def create(
    db: Connection, league: League, sides: Sequence[Side], match: Match, *, scores: bool
) -> Meeting:
    ((match_id,),) = await db.execute_fetchall(
        "INSERT INTO matches (first_user, first_roster, first_key, first_name, second_user, second_roster,"
        " second_key, second_name, league_id, season, scores, scenario, stage, at, saved)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 'before', 0, ?) RETURNING id",
        (*sides[0], *sides[1], league.id, league.season, scores, match.model_dump_json()),
    )
    return await load(db, match_id, league)


async def save(db: Connection, meeting: Meeting, match: Match, notes: Sequence[Note] = ()) -> Meeting:
    """The next revision, with its news for the channel and, if it is done, its place in the standings."""
    winner = None if match.winner is None else meeting.sides.index(meeting.side(match.winner))
    await db.execute(
        "UPDATE matches SET revision = revision + 1, scenario = ?, stage = ?, winner = ?, at = ?, saved = ?,"
        " unreported = iif(? = 'report', unreported, NULL) WHERE id = ?",
        (
            match.scenario,
            match.stage,
            winner,
            int(time.time()),
            match.model_dump_json(),
            match.stage,
            meeting.id,
        ),
    )
    await db.executemany(
        "INSERT INTO match_news (match_id, event) VALUES (?, ?)",
        [(meeting.id, note.event.model_dump_json(exclude_defaults=True)) for note in notes],
    )
    if match.stage == "done":
        await recount(db, meeting)
    return await load(db, meeting.id, meeting.league)


async def recount(db: Connection, meeting: Meeting) -> None:
    await standings.recount(db, meeting.league, meeting.season, [side.user_id for side in meeting.sides])
