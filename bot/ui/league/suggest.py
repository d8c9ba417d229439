"""Autocomplete for /league and /arbitrator."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping

import discord
from aiosqlite import Connection

from bot.leagues import arbitration, finding, match_store
from bot.leagues.office import League
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.battle.suggest import Choices, Completer, Hint, completer, matching, meant
from rules.campaigns import campaigns
from rules.core.errors import RefusalError
from rules.core.names import fold
from rules.games import game as game_named

RECENT_MATCHES = 100
"""An older one is found by its number."""

Filled = Mapping[str, str]


def _in_league(hints: Callable[[Connection, League, Filled], Awaitable[Iterable[Hint]]]) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        member, filled = member_of(interaction), {name: str(value) for name, value in interaction.namespace}
        async with member.storage.read(member.guild_id) as db:
            league = await finding.league_for(db, member, channel_of(interaction), filled.get("league", ""))
            found = await hints(db, league, filled)
        return matching(found, typed)

    return completer(complete)


def match_number(typed: str) -> int:
    digits = fold(meant(typed)).removeprefix("match")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 12):
        raise RefusalError("Give the match's number, such as 3. /league results lists them.")
    return int(digits)


async def games(interaction: discord.Interaction, typed: str) -> Choices:
    return matching([Hint(each.name, game) for game, each in campaigns().items()], typed)


@_in_league
async def rosters(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    rows = await db.execute_fetchall(
        "SELECT name FROM rosters WHERE league_id = ? AND status != 'disbanded' ORDER BY name", (league.id,)
    )
    return [Hint(name, name) for (name,) in rows]


@_in_league
async def scenarios(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    return [Hint(each.name, each.id) for each in game_named(league.game).scenarios().values()]


@_in_league
async def players(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    found = (await finding.players(db, league)).values()
    return [Hint(each.name, str(each.user_id), each.roster or "") for each in found]


@_in_league
async def matches(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    recent = await match_store.latest(db, league, RECENT_MATCHES)
    return [Hint(f"Match {each.id}", str(each.id), f"{each.title}, {each.verdict}") for each in recent]


@_in_league
async def outcomes(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    meeting = await match_store.load(db, match_number(filled.get("match", "")), league)
    return [Hint(name, name) for name in (*(side.name for side in meeting.sides), arbitration.DRAW)]


@_in_league
async def corrections(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    kinds = league.campaign.corrections().items()
    return [Hint(kind.label, key, f"such as {kind.example}" if kind.example else "") for key, kind in kinds]


@_in_league
async def members(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    _, roster = await arbitration.roster_named(db, league, filled.get("roster", ""))
    return [Hint(name, f"#{key}") for key, name in league.campaign.members(roster).items()]


@_in_league
async def answers(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    *_, prompt = await arbitration.waiting_on(db, league, filled.get("roster", ""))
    none = [Hint("None", "none")] if prompt.most else []
    return [*none, *(Hint(label, key) for key, label in prompt.choices.items())]


@_in_league
async def settings(db: Connection, league: League, filled: Filled) -> Iterable[Hint]:
    found = await asyncio.to_thread(arbitration.settings_like, league, filled.get("setting", ""))
    return (Hint(each.key, each.key, each.value) for each in found)
