"""Trial matches between two of a league's rosters, to see a lopsided fixture coming. Nothing is saved."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot import workers
from bot.battles import terms
from bot.battles.records import Member
from bot.battles.starting import new_seed
from bot.leagues import finding
from bot.leagues.office import League, roster_rows
from rules.core.errors import RefusalError
from rules.sparring import Matchup, trial

MOST_GAMES = 200
MOST_SECONDS = 60

_busy: set[int] = set()


@dataclass
class Trials:
    matchup: Matchup
    names: tuple[str, str]
    scenario: str
    """Its name, if one was given."""
    wanted: int
    winners: Counter[str | None] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        return self.winners.total()

    @property
    def wins(self) -> tuple[int, int]:
        return self.winners[self.matchup.first], self.winners[self.matchup.second]


@contextmanager
def one_at_a_time(guild_id: int) -> Iterator[None]:
    if guild_id in _busy:
        raise RefusalError(
            f"This server is already running a matchup. It takes at most {MOST_SECONDS} seconds."
        )
    _busy.add(guild_id)
    try:
        yield
    finally:
        _busy.remove(guild_id)


async def arrange(
    member: Member, league: League, typed: tuple[str, str], scenario: str, games: int
) -> Trials:
    async with member.storage.read(member.guild_id) as db:
        rows, players = await roster_rows(db, league), await finding.players(db, league)
    ready = {user_id: each.roster for user_id, each in players.items() if each.roster}
    first, second = (players[finding.named(name, ready, league.campaign.noun)] for name in typed)
    if first == second:
        raise RefusalError(f"That is {first.title} twice. Name two different {league.campaign.noun}s.")
    played = None
    if scenario:
        game, played = terms.scenario_named(scenario)
        if game.id != league.game:
            raise RefusalError(f"{played.name} is not a scenario of {league.campaign.name}.")
    saved = {key: row.saved for key, row in rows.items()}
    matchup = Matchup(
        league.game, league.house, saved, str(first.key), str(second.key), played.id if played else ""
    )
    return Trials(matchup, (first.title, second.title), played.name if played else "", games)


async def run(trials: Trials) -> AsyncIterator[None]:
    """Yields after each game. They are played one by one, which leaves a worker for battles."""
    deadline = asyncio.get_running_loop().time() + MOST_SECONDS
    while trials.played < trials.wanted:
        try:
            async with asyncio.timeout_at(deadline):
                winner = await workers.in_worker(trial, trials.matchup, new_seed())
        except TimeoutError:
            return
        trials.winners[winner] += 1
        yield
