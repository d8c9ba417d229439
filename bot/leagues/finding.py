"""Which league a member means, and what they are in it."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues.office import League, is_rival, load_league
from rules.campaigns import campaign
from rules.core.errors import RefusalError
from rules.core.names import either, find


class Player(NamedTuple):
    """A member of a league, and their roster if it is ready to play."""

    user_id: int
    name: str
    dropped_out: bool
    by_hand: bool
    roster_id: int | None
    key: str | None
    roster: str | None

    @property
    def playing(self) -> bool:
        return not self.dropped_out and self.roster_id is not None

    @property
    def title(self) -> str:
        return self.roster or self.name


async def players(db: Connection, league: League) -> dict[int, Player]:
    """By user id, drop-outs included."""
    rows = await db.execute_fetchall(
        "SELECT m.user_id, m.name, dropped_out, by_hand, r.id, key, r.name FROM league_members m"
        " LEFT JOIN rosters r ON r.league_id = m.league_id AND r.user_id = m.user_id AND status = 'active'"
        " WHERE m.league_id = ? ORDER BY m.rowid",
        (league.id,),
    )
    return {row[0]: Player(*row) for row in rows}


async def meant(member: Member, channel_id: int, typed: str = "") -> League:
    async with member.storage.read(member.guild_id) as db:
        return await league_for(db, member, channel_id, typed)


@asynccontextmanager
async def writing(member: Member, league_id: int) -> AsyncIterator[tuple[Connection, League]]:
    """The write path, with the league as it is now."""
    async with member.storage.write(member.guild_id) as db:
        yield db, await load_league(db, league_id)


@asynccontextmanager
async def arbitrating(member: Member, league_id: int) -> AsyncIterator[tuple[Connection, League]]:
    async with writing(member, league_id) as (db, league):
        check_arbitrates(member, league)
        yield db, league


async def league_for(
    db: Connection, member: Member, channel_id: int, typed: str = "", noun: str = ""
) -> League:
    """The one they named, or else the only one of this channel's, of their own or of the server's.

    Another member's solo campaign must be named. Given a noun, the leagues that have such rosters come first.
    """
    rows = await db.execute_fetchall(
        "SELECT id, name, game, solo_id, channel_id = ? AS here, EXISTS (SELECT 1 FROM league_members"
        " WHERE league_id = leagues.id AND user_id = ? AND NOT dropped_out) AS own FROM leagues ORDER BY id",
        (channel_id, member.id),
    )
    rows = [row for row in rows if typed or row["solo_id"] in (None, member.id)]
    rows = [row for row in rows if not typed and campaign(row["game"]).noun == noun] or rows
    names = {row["id"]: row["name"] for row in rows}
    if not names:
        raise RefusalError("This server has no league yet. Start one with /league create, or /league solo.")
    if typed:
        return await load_league(db, named(typed, names, "league"))
    here, own, solo = ({row["id"] for row in rows if row[fit]} for fit in ("here", "own", "solo_id"))
    for fitting in (here & own, here, own - solo, own, set(names)):
        if len(fitting) == 1:
            return await load_league(db, fitting.pop())
    raise RefusalError(f"Which league? Fill in the league option: {either(list(names.values()))}.")


def named(typed: str, names: dict[int, str], what: str) -> int:
    """The id with that name. A name that is all punctuation is found only as it is written."""
    exact = [key for key, name in names.items() if name == typed]
    return exact[0] if exact else find(typed, [(name, key) for key, name in names.items()], what)


async def join(db: Connection, league: League, user_id: int, display_name: str) -> None:
    """Add a member, or bring back one who dropped out. It does nothing to one who is already in."""
    if league.solo_id not in (None, user_id) and not is_rival(user_id):
        raise RefusalError(f"{league.name} is another member's solo campaign. Start yours with /league solo.")
    if await db.execute_fetchall(
        "SELECT 1 FROM league_members WHERE league_id = ? AND user_id = ? AND removed", (league.id, user_id)
    ):
        raise RefusalError(
            f"An arbitrator removed you from {league.name}, and can let you back with /arbitrator readmit."
        )
    await db.execute(
        "INSERT INTO league_members (league_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name, dropped_out = 0",
        (league.id, user_id, display_name),
    )


def arbitrates(member: Member, league: League) -> bool:
    return member.arbitrator or league.role_id in member.roles or league.solo_id == member.id


def check_arbitrates(member: Member, league: League) -> None:
    if not arbitrates(member, league):
        role = " or the league's arbitrator role" if league.role_id else ""
        raise RefusalError(f"Only an arbitrator of {league.name} can do that. It takes Manage Server{role}.")


async def log_correction(db: Connection, league: League, member: Member, text: str, reason: str) -> None:
    """Both texts are plain. Anyone can read them with /league corrections."""
    if not reason.strip():
        raise RefusalError("Give a reason. Players can read it in /league corrections.")
    await db.execute(
        "INSERT INTO corrections (league_id, user_id, at, text, reason) VALUES (?, ?, ?, ?, ?)",
        (league.id, member.id, int(time.time()), text, " ".join(reason.split())),
    )
