"""Random players in every scenario, with every force: no fault, no dead end, no endless game, no lost state.

Run it with ``python -m benchmarks.soak --games 10000``. A failure names the game, which ``--first`` replays.
"""

import argparse
import os
import random
import sys
import traceback
from collections import Counter
from functools import partial

from bot.workers import pool_of
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.core.errors import RefusalError
from rules.games import scenarios
from rules.players import make_player

MOST_ACTIONS = 20_000


def setup_of(number: int) -> Setup:
    """The scenarios take turns, each with any two forces that it allows."""
    whim, scenario = random.Random(number), list(scenarios())[number % len(scenarios())]
    game = scenarios()[scenario][0]
    while True:
        first, second = whim.choices(list(game.forces()), k=2)
        setup = Setup(scenario, (first, second), by_hand=(whim.random() < 0.2, whim.random() < 0.2))
        try:
            game.check(setup)
        except RefusalError:
            continue
        return setup


def play(number: int, *, every_action: bool) -> int:
    """Gives the number of actions. Play goes on from each state that is saved and loaded."""
    setup, dice = setup_of(number), SeededDice(f"soak {number}")
    game, player = scenarios()[setup.scenario][0], make_player("random", f"whims {number}")
    state, _ = game.start(setup, dice)
    for actions in range(MOST_ACTIONS):
        if (side := state.to_act) is None:
            return actions
        turn, view = state.turn, game.view(state, side)
        assert game.options(view), "the side to act has no legal action"
        game.play(state, side, player.choose(game, view), dice)
        if every_action or (state.turn, state.to_act) != (turn, side):
            loaded = game.load(state.model_dump_json())
            assert loaded == state, "the state changed in saving and loading"
            state = loaded
    raise AssertionError(f"no end after {MOST_ACTIONS} actions")


def _attempt(number: int, *, every_action: bool) -> tuple[int, str]:
    try:
        return play(number, every_action=every_action), ""
    except Exception:
        return 0, f"Game {number}, {setup_of(number)}:\n{traceback.format_exc(-4)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--every-action", action="store_true", help="default: save and load as play passes")
    args = parser.parse_args()
    numbers, totals = range(args.first, args.first + args.games), Counter()
    with pool_of(args.jobs) as pool:
        for actions, fault in pool.map(
            partial(_attempt, every_action=args.every_action), numbers, chunksize=10
        ):
            totals.update(games=1, actions=actions, faults=bool(fault))
            if fault or totals["games"] % 500 == 0:
                print(fault or dict(totals), flush=True)
    print(f"{totals['games']} games, {totals['actions']} actions, {totals['faults']} faults")
    return int(totals["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
