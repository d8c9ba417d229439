"""The gunnery table and the odds of a volley, for the board or a table."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core.events import Modifier
from rules.gothic.codex import codex

Target = Literal["capital", "escort", "defence", "ordnance"]
Aspect = Literal["closing", "moving away", "abeam"]
ASPECTS: tuple[Aspect, ...] = ("closing", "moving away", "abeam")
CLOSE, LONG = 15, 30
LANCE_NEEDS = 4
_LAST_COLUMN, _LAST_ROW = 4, 20


class Aim(NamedTuple):
    """All that a battery needs to know of the table. A ship that moved under 5 cm is a ``defence``."""

    target: Target
    aspect: Aspect
    distance: float
    blast_markers: bool = False
    sunward: bool = False
    """Into the glare of a near sun."""
    others: tuple[Modifier, ...] = ()
    """Further shifts. Those to the right, which cost dice, are positive."""

    @property
    def unshifted(self) -> int:
        if self.target in ("defence", "ordnance"):
            return 0 if self.target == "defence" else _LAST_COLUMN
        return ASPECTS.index(self.aspect) + (1 if self.target == "capital" else 2)

    def __str__(self) -> str:
        return self.target if self.target in ("defence", "ordnance") else f"{self.target} {self.aspect}"


def column(aim: Aim) -> tuple[int, list[Modifier]]:
    """From 0 for defences to 4 for ordnance, and the shifts that led there."""
    shifts, distance = [], round(aim.distance, 6)
    if not CLOSE < distance <= LONG:
        step, reason = (-1, "close range") if distance <= CLOSE else (1, "long range")
        shifts.append(Modifier("gothic.batteries", step, reason))
        if aim.sunward:
            shifts.append(Modifier("gothic.glare", step, "sunward"))
    if aim.blast_markers:
        shifts.append(Modifier("gothic.blast-markers", 1, "blast markers"))
    shifts += aim.others
    return min(_LAST_COLUMN, max(0, aim.unshifted + sum(each.value for each in shifts))), shifts


def battery_dice(firepower: int, column: int) -> int:
    table = codex().gunnery
    whole, rest = divmod(firepower, _LAST_ROW)
    return whole * table[_LAST_ROW][column] + (table[rest][column] if rest else 0)


def hit_chance(needs: int, lock_on: bool = False) -> float:
    chance = (7 - needs) / 6
    return 1 - (1 - chance) ** 2 if lock_on else chance


def hit_chances(dice: int, needs: int, lock_on: bool = False) -> list[Fraction]:
    """The exact chance of each number of hits, from none up."""
    return binomial(dice, Fraction(hit_chance(needs, lock_on)).limit_denominator(36))


def binomial(tries: int, chance: Fraction) -> list[Fraction]:
    return [
        math.comb(tries, made) * chance**made * (1 - chance) ** (tries - made) for made in range(tries + 1)
    ]
