"""Rolls that every game makes, each logged as ``<what>: needs ..., rolls .... <outcome>``."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.events import Modifier, Referee


class Outcomes(NamedTuple):
    passed: str
    failed: str


def explained(base: str, modifiers: Iterable[Modifier]) -> str:
    """``(BS4, -1 partial cover)``"""
    return f"({', '.join([base, *map(str, modifiers)])})"


def faces(rolled: Iterable[int]) -> str:
    return ", ".join(map(str, rolled))


def roll_over(
    referee: Referee, rule: str, what: str, needs: int, outcomes: Outcomes, *, also: Iterable[str] = ()
) -> bool:
    """Roll a D6 for that score or more."""
    die = referee.dice.d6()
    outcome = outcomes.passed if die >= needs else outcomes.failed
    referee.log(rule, f"{what}: needs {needs}+, rolls {die}. {outcome}", also=also)
    return die >= needs


def roll_off(referee: Referee, names: tuple[str, str], rule: str, what: str) -> int:
    """The side that rolls higher. Ties are rolled again."""
    rolls = [referee.dice.roll(2)]
    while rolls[-1][0] == rolls[-1][1]:
        rolls.append(referee.dice.roll(2))
    told = ", then ".join(f"{first} against {second}" for first, second in rolls)
    referee.log(rule, f"{names[0]} and {names[1]} roll off for {what}: {told}.")
    return int(rolls[-1][1] > rolls[-1][0])
