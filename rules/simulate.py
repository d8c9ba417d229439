"""Whole battles between bot players, for balancing a league."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rules.core.dice import SeededDice
from rules.core.engine import Game, Setup, State
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.names import find
from rules.games import scenarios
from rules.players import PLAYERS, make_player, play_turn

Pair = tuple[str, str]

_Z = 1.96


@dataclass(frozen=True)
class Summary:
    scenario: str
    forces: Pair
    players: Pair
    games: int
    finished: int
    wins: tuple[int, int]
    """In the order of the forces."""
    draws: int
    rules: dict[str, int]
    """How often each rule had a say."""


class Played(NamedTuple):
    winner: int | None
    rules: Counter[str]


Runner = Callable[[Callable[[str], Played], Iterable[str]], Iterable[Played]]
"""Like ``map``. What it is given can be sent to another process."""


def play_out(game: Game[Any], setup: Setup, players: Pair, seed: str) -> tuple[State, list[Event]]:
    dice = SeededDice(seed)
    bots = [make_player(name, f"whims of side {side} in {seed}") for side, name in enumerate(players)]
    state, events = game.start(setup, dice)
    while (side := state.to_act) is not None:
        events += play_turn(game, state, side, bots[side], dice)
    return state, events


def play_one(setup: Setup, players: Pair, seed: str) -> Played:
    state, events = play_out(scenarios()[setup.scenario][0], setup, players, seed)
    assert state.result
    return Played(state.result.winner, Counter(rule for event in events for rule in event.rules))


def simulate(
    scenario: str,
    forces: Pair | None = None,
    players: Pair = ("normal", "normal"),
    games: int = 1,
    seed: int = 0,
    run: Runner = map,
) -> Summary:
    """Each player plays the force in the same place. Forces that suit the sides the other way round swap."""
    named = [(name, key) for key, (_, each) in scenarios().items() for name in (key, each.name)]
    game, played = scenarios()[find(scenario, named, "scenario")]
    first, second = (
        find(name, [(key, key) for key in game.forces()], "force") for name in forces or played.forces
    )
    one, two = (find(name, [(key, key) for key in PLAYERS], "player") for name in players)
    swapped = _objection(game, Setup(played.id, (first, second))) is not None
    setup = Setup(played.id, (second, first) if swapped else (first, second))
    if objection := _objection(game, setup):
        raise objection
    winners: Counter[int | None] = Counter()
    rules: Counter[str] = Counter()
    seeds = (f"{seed}/{number}" for number in range(games))
    for each in run(partial(play_one, setup, (two, one) if swapped else (one, two)), seeds):
        winners[each.winner] += 1
        rules += each.rules
    wins = winners[swapped], winners[not swapped]
    fired = dict(sorted(rules.items()))
    return Summary(played.id, (first, second), (one, two), games, winners.total(), wins, winners[None], fired)


def confidence_range(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% range for the true share of wins."""
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - spread) / scale), min(1, (middle + spread) / scale)


def _objection(game: Game[Any], setup: Setup) -> RefusalError | None:
    try:
        game.check(setup)
    except RefusalError as refusal:
        return refusal
    return None
