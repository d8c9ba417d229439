"""How long whole battles between bot players take, and whether they all finish.

Run it with ``python -m benchmarks.battles``.
"""

import statistics
import time

from rules.core.engine import Setup
from rules.games import game
from rules.simulate import play_out, simulate

GANG_FIGHTS = 60
HOME_DEFENCES = 200


def gang_fights() -> None:
    """CPU time, so that other work on the machine does not count. A board's first game builds its caches."""
    classic, times, rounds = game("classic"), [], []
    for number in range(GANG_FIGHTS):
        started = time.process_time()
        state, _ = play_out(
            classic, Setup("gang-fight", ("orlock", "goliath")), ("normal", "normal"), str(number)
        )
        times.append(time.process_time() - started)
        rounds.append((state.turn + 1) // 2)
    print(
        f"gang-fight, 10 a side, normal players, {GANG_FIGHTS} games: "
        f"median {statistics.median(times):.2f} s, "
        f"first {times[0]:.2f} s, slowest {max(times):.2f} s; median {statistics.median(rounds):g} rounds"
    )


def home_defences(players: tuple[str, str], attackers: str = "orlock-veterans") -> None:
    started = time.process_time()
    summary = simulate("home-defence", (attackers, "spyrer"), players, HOME_DEFENCES)
    print(
        f"home-defence, {attackers}, {' against '.join(players)}: "
        f"{summary.finished} of {summary.games} finished in "
        f"{time.process_time() - started:.0f} s; wins {summary.wins}, draws {summary.draws}"
    )


if __name__ == "__main__":
    gang_fights()
    for pair in (("normal", "normal"), ("random", "random"), ("normal", "random"), ("random", "normal")):
        home_defences(pair)
    home_defences(("normal", "normal"), "orlock")
