"""The charts of the attack sequence, which play, menus and odds all read."""

from fractions import Fraction
from typing import NamedTuple

FIREPOWER = (1, 1, 1, 2, 2, 3)
"""The hits on each face of the firepower die. The 1 also bears the ammo symbol."""
AMMO_FACE = 1
NO_SAVE = 7
FLESH_WOUND, SERIOUS, OUT = INJURIES = ("flesh wound", "serious injury", "out of action")
"""The injury die's results, the mildest first."""


class Fall(NamedTuple):
    inches: int
    strength: int
    ap: int
    damage: int


FALLS = (Fall(10, 9, -3, 3), Fall(8, 7, -2, 2), Fall(6, 5, -1, 1), Fall(3, 3, 0, 1))


def wound_needs(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength >= toughness:
        return 3 if strength > toughness else 4
    return 6 if 2 * strength <= toughness else 5


def toxin_needs(toughness: int) -> int:
    """For Toxin, Gas and Pulverise: the Toughness or more. A 6 always works, and a 1 never."""
    return max(2, min(6, toughness))


def save_needs(armour: int | None, ap: int, bonus: int = 0) -> int | None:
    """None when there is no save to roll. A 1 always fails, and no armour counts as 7+."""
    needs = (armour or NO_SAVE) - ap - bonus
    return max(2, needs) if needs < NO_SAVE else None


def chance(needs: int | None) -> Fraction:
    """Of rolling that or more on a D6, where a 1 always fails."""
    return Fraction(max(0, 7 - max(2, needs)), 6) if needs is not None else Fraction(0)


def hit_chance(skill: int, modifier: int, *, close: bool = False) -> Fraction:
    """A shot that needs 7 or more takes a 6 and then the plain skill. In close combat a 6 always hits."""
    needs = skill - modifier
    if needs <= 6:
        return chance(needs)
    return Fraction(1, 6) if close else chance(skill) / 6
