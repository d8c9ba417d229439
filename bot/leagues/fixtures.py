"""A season's fixtures. Once it has any, they are the only matches that score."""

from typing import Literal, NamedTuple

from aiosqlite import Connection

from bot.battles.records import Member
from bot.leagues import finding, pairing, standings
from bot.leagues.finding import Player
from bot.leagues.office import League
from bot.leagues.pairing import Pairing
from rules.core.errors import RefusalError
from rules.core.names import counted

System = Literal["round robin", "swiss"]


class Fixture(NamedTuple):
    id: int
    round: int
    first: Player
    second: Player | None
    """None for a Swiss bye."""
    absent_id: int | None
    match_id: int | None
    finished: bool
    winner_id: int | None
    """A user, or 0 for a stand-in."""
    stood_in: bool

    def missing(self, player: Player) -> bool:
        return player.dropped_out or player.user_id == self.absent_id

    def opponent(self, user_id: int) -> Player | None:
        """None if it is not theirs, or is a bye."""
        if self.second and self.second.user_id == user_id:
            return self.first
        return self.second if self.first.user_id == user_id else None

    @property
    def owed(self) -> bool:
        """It has no result, and somebody is there to play it."""
        if self.second is None or self.finished:
            return False
        return not (self.missing(self.first) and self.missing(self.second))


async def of_season(db: Connection, league: League) -> list[Fixture]:
    players = await finding.players(db, league)
    rows = await db.execute_fetchall(
        "SELECT f.id, round, f.first_user, f.second_user, absent_user, match_id, stage IS 'done',"
        " CASE winner WHEN 0 THEN m.first_user WHEN 1 THEN coalesce(m.second_user, 0) END,"
        " match_id IS NOT NULL AND m.second_user IS NULL"
        " FROM fixtures f LEFT JOIN matches m ON m.id = match_id"
        " WHERE f.league_id = ? AND f.season = ? ORDER BY round, f.id",
        (league.id, league.season),
    )
    return [
        Fixture(fixture_id, number, players[first], players.get(second), *rest)
        for fixture_id, number, first, second, *rest in rows
    ]


def unplayed(season: list[Fixture], user_id: int) -> list[tuple[Fixture, Player]]:
    """A member's fixtures that have not begun, each with their opponent in it."""
    return [(each, other) for each in season if not each.match_id and (other := each.opponent(user_id))]


async def draw(member: Member, league_id: int, system: System, *, anyway: bool = False) -> list[Pairing]:
    """A whole round robin, or what it lacks for late joiners; or the next Swiss round."""
    async with finding.arbitrating(member, league_id) as (db, league):
        players, season = await finding.players(db, league), await of_season(db, league)
        ranked = [each.user_id for each in await standings.table(db, league) if players[each.user_id].playing]
        if len(ranked) < 2:
            raise RefusalError("Fixtures need at least two players whose rosters are ready.")
        owed = sum(each.owed for each in season)
        if system == "swiss" and owed and not anyway:
            raise RefusalError(
                f"A Swiss round is paired on results, and is waiting for {counted(owed, 'fixture')}. "
                "Set anyway to draw it now; they can still be played."
            )
        drawn = [
            Pairing(each.round, each.first.user_id, each.second.user_id if each.second else None)
            for each in season
        ]
        added = (pairing.swiss if system == "swiss" else pairing.round_robin)(ranked, drawn)
        if not added:
            raise RefusalError("Every pair of players already has a fixture this season.")
        await add(db, league, added)
    return added


async def add(db: Connection, league: League, added: list[Pairing]) -> None:
    await db.executemany(
        "INSERT INTO fixtures (league_id, season, round, first_user, second_user) VALUES (?, ?, ?, ?, ?)",
        [(league.id, league.season, *each) for each in added],
    )
    await standings.recount(db, league, league.season, [each.first for each in added if not each.second])
