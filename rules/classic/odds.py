"""The charts of the shooting chain, and the exact chances that follow from them."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

HIGH_IMPACT = 7
LONGEST_SHOT = 9
"""The highest score that a shot can need and still hit."""


class InjuryChart(NamedTuple):
    flesh_wound_up_to: int = 1
    out_from: int = 6


def second_die_needs(needs: int) -> int:
    """What follows the 6 of a shot that needs 7 or more."""
    return needs - 3


def wound_needs(strength: int, toughness: int) -> int | None:
    """None when the hit is too weak to wound."""
    short = toughness - strength
    return None if short > 3 or strength < 1 else max(2, min(6, 4 + short))


def strength_save_modifier(strength: int) -> int:
    return -min(6, max(0, strength - 3))


def at_least(needs: int | None) -> Fraction:
    """The chance of that score or more on a D6."""
    return Fraction(0) if needs is None else Fraction(min(6, max(0, 7 - needs)), 6)


def hit_chance(needs: int) -> Fraction:
    if needs > 6:
        return at_least(second_die_needs(needs)) / 6
    return at_least(max(2, needs))


@cache
def rough_hit_chance(needs: int) -> float:
    return float(hit_chance(needs))


@cache
def rough_chance(needs: int | None) -> float:
    return float(at_least(needs))


class ShotOdds(NamedTuple):
    hit: Fraction
    wound: Fraction
    """Of a hit that wounds and is not saved."""
    flesh_wound: Fraction
    down: Fraction
    out: Fraction


def shot_odds(
    bs: int, strength: int, toughness: int, modifier: int = 0, save: int | None = None, save_modifier: int = 0
) -> ShotOdds:
    """One shot of damage 1 at a target with one wound. A negative ``save_modifier`` worsens the save."""
    hit = hit_chance(7 - bs - modifier)
    saved = at_least(None if save is None else save - save_modifier)
    wound = hit * at_least(wound_needs(strength, toughness)) * (1 - saved)
    chart = InjuryChart(out_from=5 if strength >= HIGH_IMPACT else 6)
    flesh_wound = wound * Fraction(chart.flesh_wound_up_to, 6)
    out = wound * at_least(chart.out_from)
    return ShotOdds(hit, wound, flesh_wound, wound - flesh_wound - out, out)
