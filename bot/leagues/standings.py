"""The league table, and the ratings behind its chart."""

from collections.abc import Iterable
from typing import NamedTuple

from aiosqlite import Connection

from bot.leagues.office import League
from rules.core.errors import RefusalError

WIN, DRAW = 3, 1


class Standing(NamedTuple):
    user_id: int
    player: str
    dropped_out: bool
    roster: str
    """Empty if they have none that is ready."""
    faction: str
    rating: int
    won: int
    drawn: int
    lost: int
    byes: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * (self.won + self.byes) + DRAW * self.drawn


async def table(db: Connection, league: League, season: int | None = None) -> list[Standing]:
    """By points, then wins, then rating. A drop-out stays in it if they had a result."""
    season = season or league.season
    if season > league.season:
        raise RefusalError(f"{league.name} is only in season {league.season}.")
    rows = await db.execute_fetchall(
        "SELECT m.user_id, m.name, dropped_out AND :current, coalesce(s.roster, r.name, ''),"
        " coalesce(s.faction, r.faction, ''), coalesce(s.rating, r.rating, 0),"
        " coalesce(won, 0), coalesce(drawn, 0), coalesce(lost, 0), coalesce(byes, 0) FROM league_members m"
        " LEFT JOIN standings s ON s.league_id = :league AND season = :season AND s.user_id = m.user_id"
        " LEFT JOIN rosters r ON :current AND r.league_id = :league AND r.user_id = m.user_id"
        " AND status = 'active'"
        " WHERE m.league_id = :league AND"
        " (won + drawn + lost + byes OR s.roster IS NOT NULL OR :current AND NOT dropped_out)"
        " ORDER BY m.rowid",
        {"league": league.id, "season": season, "current": season == league.season},
    )
    return sorted((Standing(*row) for row in rows), key=lambda each: (-each.points, -each.won, -each.rating))


async def recount(db: Connection, league: League, season: int, user_ids: Iterable[int | None]) -> None:
    await db.executemany(
        "INSERT INTO standings (league_id, season, user_id, won, drawn, lost, byes)"
        " SELECT :league, :season, :user, total(winner = side), total(winner IS NULL), total(winner != side),"
        " (SELECT count(*) FROM fixtures WHERE league_id = :league AND season = :season"
        " AND first_user = :user AND second_user IS NULL)"
        " FROM (SELECT winner, first_user != :user AS side FROM matches WHERE league_id = :league"
        " AND season = :season AND stage = 'done' AND scores AND :user IN (first_user, second_user)) WHERE 1"
        " ON CONFLICT DO UPDATE SET won = excluded.won, drawn = excluded.drawn, lost = excluded.lost,"
        " byes = excluded.byes",
        [{"league": league.id, "season": season, "user": user_id} for user_id in user_ids if user_id],
    )


async def freeze(db: Connection, league: League) -> list[Standing]:
    """Keep the season's table with the names and ratings that it ends on."""
    final = await table(db, league)
    await db.executemany(
        "INSERT INTO standings (league_id, season, user_id, roster, faction, rating)"
        " VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET roster = excluded.roster, faction = excluded.faction,"
        " rating = excluded.rating",
        [(league.id, league.season, each.user_id, each.roster, each.faction, each.rating) for each in final],
    )
    return final


async def ratings(db: Connection, league: League) -> dict[int, list[tuple[int, int]]]:
    """By user id: each time and rating of the roster that they now play."""
    found: dict[int, list[tuple[int, int]]] = {}
    for user_id, at, rating in await db.execute_fetchall(
        "SELECT user_id, at, ratings.rating FROM rosters JOIN ratings ON roster_id = rosters.id"
        " WHERE league_id = ? AND status = 'active' ORDER BY ratings.id",
        (league.id,),
    ):
        found.setdefault(user_id, []).append((at, rating))
    return found
