"""The exact chances of one volley, through shields and saves to damage."""

from fractions import Fraction
from typing import NamedTuple

from rules.gothic.condition import BRACED
from rules.gothic.gunnery import binomial, hit_chances


class VolleyOdds(NamedTuple):
    hits: Fraction
    """On average."""
    damage: list[Fraction]
    """The chance of each number of points, from none up. Critical hits add none here."""
    critical: Fraction
    """The chance of one or more."""

    def at_least(self, points: int) -> Fraction:
        return sum(self.damage[points:], Fraction())


def volley_odds(
    dice: int, needs: int, shields: int, *, lock_on: bool = False, braced: bool = False, acid: bool = False
) -> VolleyOdds:
    """With ``acid``, a failure to cause a critical hit is re-rolled."""
    hits = hit_chances(dice, needs, lock_on)
    unsaved = Fraction(BRACED[0] - 1, 6) if braced else Fraction(1)
    damage = [Fraction()] * (max(0, dice - shields) + 1)
    for scored, chance in enumerate(hits):
        for points, share in enumerate(binomial(max(0, scored - shields), unsaved)):
            damage[points] += chance * share
    clean = Fraction(5, 6) ** (2 if acid else 1)
    return VolleyOdds(
        sum((scored * chance for scored, chance in enumerate(hits)), Fraction()),
        damage,
        1 - sum((chance * clean**points for points, chance in enumerate(damage)), Fraction()),
    )
