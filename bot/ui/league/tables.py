"""A league's standings, fixtures, results, corrections and house rules, as lines of markdown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.leagues.arbitration import Logged
from bot.leagues.finding import Player
from bot.leagues.fixtures import Fixture
from bot.leagues.match_store import Meeting
from bot.leagues.office import League
from bot.leagues.standings import DRAW, WIN, Standing
from bot.ui.text import clip, plain
from rules.core.house import Setting
from rules.core.names import counted

LONGEST_CORRECTION = 1200


def heading(league: League, what: str) -> str:
    return f"**{plain(league.name)}: {what}**"


def standings(league: League, season: int, table: Sequence[Standing]) -> Iterator[str]:
    """A phone has no room for columns, so each player has a line and a line of small print."""
    yield heading(league, f"season {season}")
    factions = league.campaign.factions()
    for place, each in enumerate(table, 1):
        record = f"W{each.won} D{each.drawn} L{each.lost}" + (
            f", {counted(each.byes, 'bye')}" if each.byes else ""
        )
        roster = f"{factions.get(each.faction, each.faction)} {each.rating:,}" if each.roster else "no roster"
        details = [
            record,
            roster,
            *([each.player] if each.roster else []),
            *["dropped out"] * each.dropped_out,
        ]
        yield (
            f"`{place:>2}` **{plain(each.roster or each.player)}** · {counted(each.points, 'pt')}\n"
            f"-# {plain(' · '.join(details))}"
        )
    yield (
        f"\n-# A win is {WIN} points and a draw {DRAW}."
        if table
        else "Nobody has joined yet. Use `/league join`."
    )


def sheet(league: League, table: Sequence[Standing]) -> list[dict[str, str | int]]:
    factions = league.campaign.factions()
    return [
        {
            "Place": place,
            "Roster": each.roster,
            "Player": each.player,
            "Faction": factions.get(each.faction, each.faction),
            "Played": each.played,
            "Won": each.won,
            "Drawn": each.drawn,
            "Lost": each.lost,
            "Byes": each.byes,
            "Points": each.points,
            "Rating": each.rating,
            "Dropped out": "yes" if each.dropped_out else "no",
        }
        for place, each in enumerate(table, 1)
    ]


def fixtures(shown: Sequence[Fixture], season: Sequence[Fixture] = ()) -> Iterator[str]:
    """Given the whole season, a round that leaves one player out says who."""
    everyone = {player for each in season for player in (each.first, each.second) if player}
    for number, run in groupby(shown, lambda each: each.round):
        games = list(run)
        yield f"**Round {number}**"
        yield from map(_fixture, games)
        resting = everyone - {player for each in games for player in (each.first, each.second)}
        if len(resting) == 1 and all(each.second for each in games):
            yield f"{plain(resting.pop().title)}: a bye"


def _fixture(fixture: Fixture) -> str:
    if fixture.second is None:
        return f"{plain(fixture.first.title)}: a bye, which scores as a win"

    def name(player: Player) -> str:
        if fixture.finished:
            return (
                f"**{plain(player.title)}**" if player.user_id == fixture.winner_id else plain(player.title)
            )
        return plain(player.title) + (" (missing)" if fixture.missing(player) else "")

    state = []
    if fixture.match_id:
        outcome = {None: "drawn", 0: "won by the stand-in"}.get(fixture.winner_id, "")
        if fixture.stood_in and fixture.winner_id != 0:
            outcome = f"{outcome} against a stand-in".strip()
        state = [f"match {fixture.match_id}", outcome if fixture.finished else "under way"]
    pair = sorted((fixture.first, fixture.second), key=lambda each: each.user_id != fixture.winner_id)
    verb = " beat " if fixture.finished and fixture.winner_id else " v "
    return " · ".join(filter(None, [verb.join(map(name, pair)), *state]))


def result(meeting: Meeting) -> str:
    first, second = (
        f"**{plain(side.name)}**" if place == meeting.winner else plain(side.name)
        for place, side in enumerate(meeting.sides)
    )
    details = [
        meeting.verdict,
        meeting.scenario_name,
        _where(meeting),
        "" if meeting.scores else "a friendly",
        "" if meeting.season == meeting.league.season else f"season {meeting.season}",
    ]
    small = plain(" · ".join(filter(None, details)))
    return f"`{meeting.id}` {first} v {second}\n-# <t:{meeting.at}:d> · {small}"


def _where(meeting: Meeting) -> str:
    if meeting.rivals[1:]:
        return "played by the bot"
    return "on the board" if meeting.battle_id else "at a table" if meeting.stage == "done" else ""


def correction(logged: Logged) -> str:
    text = clip(plain(logged.text), LONGEST_CORRECTION)
    return f"{text}\n-# <@{logged.user_id}>, <t:{logged.at}:d>. Reason: {plain(logged.reason)}"


def house_rules(settings: Iterable[Setting]) -> Iterator[str]:
    for key, value, shipped in settings:
        changed = f" (shipped: {plain(shipped)})" if value != shipped else ""
        shown = plain(value) or "none"
        yield f"**{plain(key)}**: {shown}{changed}"
