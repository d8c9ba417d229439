"""How often one bot player beats another, with mirror forces and the sides swapped.

Run it with ``python -m benchmarks.strength classic hard normal --games 200``.
"""

import argparse
import time
from collections import Counter
from typing import NamedTuple

from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.games import scenarios
from rules.players import PLAYERS, make_player, play_turn
from rules.simulate import confidence_range

HOUSES = ("orlock", "goliath", "escher", "van-saar", "delaque", "cawdor")
FIXTURES = {
    "classic": ("gang-fight", HOUSES),
    "modern": ("water-guild", HOUSES),
    "gothic": ("cruiser-clash", ("imperial", "chaos", "tyranids")),
}
"""Each game's even scenario, and the forces that take turns to play it."""


class Outcome(NamedTuple):
    winner: int | None
    slowest: tuple[float, float]
    """Each side's longest turn in CPU seconds. In modern Necromunda, all its activations in one round."""


def play(scenario: str, force: str, players: tuple[str, str], seed: str) -> Outcome:
    game, dice = scenarios()[scenario][0], SeededDice(seed)
    bots = [make_player(name, f"whims of side {side} in {seed}") for side, name in enumerate(players)]
    state, _ = game.start(Setup(scenario, (force, force)), dice)
    spent: tuple[dict[int, float], dict[int, float]] = ({}, {})
    while (side := state.to_act) is not None:
        turn, started = state.turn, time.process_time()
        play_turn(game, state, side, bots[side], dice)
        spent[side][turn] = spent[side].get(turn, 0) + time.process_time() - started
    first, second = (max(each.values(), default=0) for each in spent)
    return Outcome(state.result.winner, (first, second))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FIXTURES)
    parser.add_argument("players", nargs=2, choices=PLAYERS)
    parser.add_argument("--games", type=int, default=200, help="each seed is played from both sides")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--scenario", choices=scenarios(), help="default: the game's even one")
    parser.add_argument("--forces", nargs="+", help="default: the six houses, or the three fleets")
    args = parser.parse_args()
    scenario, forces = args.scenario or FIXTURES[args.game][0], args.forces or FIXTURES[args.game][1]
    one, two = args.players

    results: dict[str, Counter[int | None]] = {force: Counter() for force in forces}
    slowest, started = [0.0, 0.0], time.process_time()
    for number in range(args.games):
        pair, swapped = divmod(number, 2)
        force = forces[pair % len(forces)]
        outcome = play(scenario, force, (two, one) if swapped else (one, two), f"{args.seed}/{pair}")
        results[force][None if outcome.winner is None else outcome.winner ^ swapped] += 1
        slowest = [max(slowest[player], outcome.slowest[player ^ swapped]) for player in (0, 1)]

    total = sum(results.values(), Counter())
    won, lost = total[0], total[1]
    print(f"{scenario}, {one} against {two}, {args.games} games: won {won}, lost {lost}, drew {total[None]}")
    if won + lost:
        low, high = confidence_range(won, won + lost)
        print(f"share of decided games: {won / (won + lost):.1%} (95% range {low:.1%} to {high:.1%})")
    print("by force: " + ", ".join(f"{force} {each[0]}-{each[1]}" for force, each in results.items()))
    print(f"slowest whole turn: {one} {slowest[0]:.2f} s, {two} {slowest[1]:.2f} s of CPU")
    print(f"a game: {(time.process_time() - started) / args.games:.2f} s of CPU")


if __name__ == "__main__":
    main()
