"""The story of a finished battle: where it turned, who shone, and whom the dice favoured."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rules.annals import classic, gothic, modern
from rules.annals.annalist import Annalist, Fate
from rules.core.engine import State
from rules.core.events import Event
from rules.core.names import counted, either

ANNALISTS: Mapping[str, Annalist[Any]] = {
    "classic": classic.ANNALIST,
    "modern": modern.ANNALIST,
    "gothic": gothic.ANNALIST,
}
"""By game."""

TURNING_POINTS = 3
MOST_NAMED = 4
_VERDICTS = ((0.5, "about as expected", "about as expected"), (1.5, "a little lucky", "a little unlucky"))


class Luck(NamedTuple):
    tries: int
    made: int
    expected: float
    deviations: float
    """Standard deviations above what was expected."""

    def __str__(self) -> str:
        verdicts = next((pair for most, *pair in _VERDICTS if abs(self.deviations) < most), None)
        verdict = (verdicts or ["very lucky", "very unlucky"])[self.deviations < 0]
        return f"{self.made} of {counted(self.tries, 'roll')} made, {self.expected:.1f} expected: {verdict}"


class Story(NamedTuple):
    """All its text is plain."""

    turning_points: list[str]
    best: str
    luck: tuple[Luck, Luck]


def story_of(states: Sequence[State], events: Sequence[Event]) -> Story:
    """``states`` are the battle at the start of each turn, and then at its end."""
    end, luck = states[-1], (luck_of(events, 0), luck_of(events, 1))
    if end.game not in ANNALISTS:
        return Story([], "", luck)
    annalist = ANNALISTS[end.game]
    assert end.result
    winner = end.result.winner
    best = max(annalist.feats(end), key=lambda feat: (feat.score, feat.side == winner), default=None)
    honoured = f"{best.name} of {end.names[best.side]}: {best.deeds}" if best and best.score else ""
    return Story(_turning_points(annalist, states), honoured, luck)


def luck_of(events: Iterable[Event], side: int) -> Luck:
    tried = [event.gamble for event in events if event.gamble and event.gamble.side == side]
    made, expected = sum(each.made for each in tried), sum(each.tries * each.chance for each in tried)
    spread = math.sqrt(sum(each.tries * each.chance * (1 - each.chance) for each in tried))
    return Luck(sum(each.tries for each in tried), made, expected, spread and (made - expected) / spread)


def _turning_points(annalist: Annalist[Any], states: Sequence[State]) -> list[str]:
    """The turns in which one side lost the most, and the other the least, in the order of play."""
    fates = [annalist.fates(state) for state in states]
    whole = [sum(each.value for each in fates[-1].values() if each.side == side) or 1 for side in (0, 1)]
    found = []
    for state, (before, after) in zip(states, pairwise(fates), strict=False):
        struck: tuple[list[tuple[float, Fate]], ...] = ([], [])
        for key, fate in after.items():
            if (harm := fate.harm - (before[key].harm if key in before else 0)) > 0:
                struck[fate.side].append((harm * fate.value / whole[fate.side], fate))
        lost = [sum(share for share, _ in each) for each in struck]
        if lost[0] != lost[1]:
            side = int(lost[1] > lost[0])
            worst = _named([fate for _, fate in sorted(struck[side], reverse=True)])
            text = (
                f"{annalist.period(state)}: {state.names[side]} lose {max(0.01, lost[side]):.0%} of their "
                f"strength ({worst})."
            )
            found.append((abs(lost[0] - lost[1]), state.turn, text))
    greatest = sorted(found, reverse=True)[:TURNING_POINTS]
    return [text for _, _, text in sorted(greatest, key=lambda each: each[1])]


def _named(fates: Sequence[Fate]) -> str:
    by_word: dict[str, list[str]] = {}
    for fate in fates[:MOST_NAMED]:
        by_word.setdefault(fate.word, []).append(fate.name)
    others = [f"{len(fates) - MOST_NAMED} more"] if fates[MOST_NAMED:] else []
    return "; ".join([*(f"{either(names, 'and')} {word}" for word, names in by_word.items()), *others])


def caption(state: State) -> str:
    """For a picture of the turn that began with this state."""
    annalist = ANNALISTS.get(state.game)
    return annalist.caption(state) if annalist else f"Turn {state.turn}"
