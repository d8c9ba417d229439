"""League battles with the bot on both sides. They can be played in another process."""

from collections.abc import Mapping
from typing import NamedTuple

from rules import games
from rules.campaigns import campaign
from rules.core.campaign import Office
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.players.stewards import answer_for
from rules.players.stewards.steward import Errands
from rules.simulate import play_out

PLAYERS = ("normal", "normal")


class Matchup(NamedTuple):
    game: str
    house: Mapping[str, str]
    rosters: Mapping[str, str]
    """The whole league's as saved, by key, since one gang may hold another's fighters."""
    first: str
    second: str
    scenario: str = ""
    """Left out, it is rolled or chosen as in a real match."""


def fight(game_id: str, setup: Setup, seed: str) -> str:
    """The saved state at the end."""
    return play_out(games.game(game_id), setup, PLAYERS, seed)[0].model_dump_json()


def trial(matchup: Matchup, seed: str) -> str | None:
    """The key of the winner of one match between copies of the two rosters, or None for a draw."""
    rules, keys = campaign(matchup.game), (matchup.first, matchup.second)
    rosters = {key: rules.roster_type.model_validate_json(saved) for key, saved in matchup.rosters.items()}
    office = Office(rosters, SeededDice(f"before {seed}"), matchup.house)
    for key in keys:
        rosters[key].engaged = False
        Errands(rules, office, key).answer_all()
    match = rules.open_match(office, rosters[matchup.first], rosters[matchup.second], matchup.scenario)
    answer_for(rules, office, match, keys)
    state, _ = play_out(games.game(matchup.game), rules.battle_setup(office, match), PLAYERS, seed)
    assert state.result
    return None if state.result.winner is None else str(match.rosters[state.result.winner])
