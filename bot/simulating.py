"""``underhive-gm simulate``: games shared among the cores, a progress bar, and the summary."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future

from bot.workers import pool_of
from rules.core.names import counted
from rules.simulate import Played, Runner, Summary

RULES_SHOWN = 10
BAR = 30
GAMES_PER_JOB = 3
"""Starting a process takes about as long as this many games."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def runner(games: int, jobs: int | None = None) -> Runner:
    jobs = min(jobs or min(cores(), games // GAMES_PER_JOB), games)

    def run(play: Callable[[str], Played], seeds: Iterable[str]) -> Iterator[Played]:
        played = _shared(play, seeds, jobs) if jobs > 1 else map(play, seeds)
        return _with_progress(played, games) if sys.stderr.isatty() else played

    return run


def _shared(play: Callable[[str], Played], seeds: Iterable[str], jobs: int) -> Iterator[Played]:
    """Only a few games wait at a time, so a million need no more memory than ten, and Ctrl-C is prompt."""
    pool, waiting = pool_of(jobs), deque[Future[Played]]()
    try:
        for seed in seeds:
            waiting.append(pool.submit(play, seed))
            if len(waiting) > 4 * jobs:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress(played: Iterable[Played], games: int) -> Iterator[Played]:
    try:
        _show(0, games)
        for done, each in enumerate(played, 1):
            _show(done, games)
            yield each
    finally:
        print("\r\033[K", end="", file=sys.stderr, flush=True)


def _show(done: int, games: int) -> None:
    print(f"\r[{'#' * (BAR * done // games):<{BAR}}] {done} of {games}", end="", file=sys.stderr, flush=True)


def summary_text(summary: Summary) -> str:
    sides = [f"{force} ({player})" for force, player in zip(summary.forces, summary.players, strict=True)]
    results = [*zip((f"{side} wins" for side in sides), summary.wins, strict=True), ("draws", summary.draws)]
    busiest = sorted(summary.rules.items(), key=lambda fired: (-fired[1], fired[0]))[:RULES_SHOWN]
    width = max(len(name) for name, _ in results + busiest)
    return "\n".join(
        [
            f"{summary.scenario}: {counted(summary.games, 'game')}, {summary.finished} finished",
            *(f"  {name:<{width}} {count:>7} {count / summary.games:>7.1%}" for name, count in results),
            f"{counted(len(summary.rules), 'rule')} fired (--json lists them all). Most often:",
            *(f"  {name:<{width}} {count:>7}" for name, count in busiest),
        ]
    )
