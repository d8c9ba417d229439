"""Who meets whom. Players are numbers, and nothing here is random."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

MOST_TRIES = 20_000
"""Pairs tried in search of a Swiss round with no rematch. Finding that there is none can take for ever."""


class Pairing(NamedTuple):
    round: int
    first: int
    second: int | None
    """None for a bye."""


def round_robin(players: Sequence[int], drawn: Sequence[Pairing] = ()) -> list[Pairing]:
    """Every pair that is not yet drawn, each in the first round in which both are free."""
    met = {frozenset(each[1:]) for each in drawn}
    busy = {(each.round, player) for each in drawn for player in each[1:]}
    added = []
    for pair in _circle(players):
        if frozenset(pair) not in met:
            number = next(each for each in count(1) if not {(each, player) for player in pair} & busy)
            busy |= {(number, player) for player in pair}
            added.append(Pairing(number, *pair))
    return added


def _circle(players: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Round by round: one seat stays put and the others turn."""
    seats: list[int | None] = [*players, None] if len(players) % 2 else [*players]
    for _ in seats[1:]:
        for first, second in zip(seats[: len(seats) // 2], reversed(seats), strict=False):
            if first is not None and second is not None:
                yield first, second
        seats.insert(1, seats.pop())


def swiss(ranked: Sequence[int], drawn: Sequence[Pairing] = ()) -> list[Pairing]:
    """The next round: neighbours in the table who have yet to meet, and a bye for the lowest without one."""
    number = max((each.round for each in drawn), default=0) + 1
    met = Counter(frozenset(each[1:]) for each in drawn)
    resting: list[int | None] = [None]
    if len(ranked) % 2:
        byes = {player: met[frozenset((player, None))] for player in reversed(ranked)}
        resting = [player for player in byes if byes[player] == min(byes.values())]
    tries = iter(range(MOST_TRIES))
    for bye in resting:
        if pairs := _strangers([player for player in ranked if player != bye], met, tries):
            break
    else:
        bye = resting[0]
        pairs = list(_least_met([player for player in ranked if player != bye], met))
    return [Pairing(number, *pair) for pair in pairs] + ([] if bye is None else [Pairing(number, bye, None)])


Meetings = Counter[frozenset[int | None]]


def _strangers(players: list[int], met: Meetings, tries: Iterator[int]) -> list[tuple[int, int]] | None:
    if not players:
        return []
    first, *others = players
    for second in others:
        if not met[frozenset((first, second))] and next(tries, None) is not None:
            rest = _strangers([each for each in others if each != second], met, tries)
            if rest is not None:
                return [(first, second), *rest]
    return None


def _least_met(players: list[int], met: Meetings) -> Iterable[tuple[int, int]]:
    while players:
        first = players.pop(0)
        times = [met[frozenset((first, each))] for each in players]
        yield first, players.pop(times.index(min(times)))
