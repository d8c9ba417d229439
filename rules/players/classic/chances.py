"""Exact chances of putting a fighter down, by a shot or in a round of hand-to-hand."""

import math
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.classic.aiming import line_up, ranges, rolls_to_hit
from rules.classic.battle import Battle, Sighting
from rules.classic.grips import blows, grip_of, wields
from rules.classic.odds import rough_hit_chance
from rules.classic.state import Fighter
from rules.classic.templates import hit_of
from rules.classic.wounds import harm_chance
from rules.players.classic.positions import Gun, may_move_and_fire

_NOT_A_FLESH_WOUND = 5 / 6
_MOST_DICE = 4
_PARRIED_FROM = 4
_FLAME = 0.8
"""The chance that a teardrop catches the one it is aimed at."""
_PART_WOUNDED = 0.7
"""Taking one of several wounds is worth this much of its share."""


def _felling(harm: float, target: Fighter, damage: str) -> float:
    """What one hit does toward putting him down."""
    if damage != "1":
        return harm * min(1.0, 2 / max(1, target.wounds))
    return harm * (_NOT_A_FLESH_WOUND if target.wounds <= 1 else _PART_WOUNDED / target.wounds)


class Band(NamedTuple):
    """One gun against one target, out to some distance."""

    reach: float
    by_cover: tuple[float, ...]
    """What firing it is worth."""
    moving: bool
    """It can be fired after a move."""


@cache
def _by_cover(needs: int | None, sustained: int, felled: float, pinned: float) -> tuple[float, ...]:
    shots = 2 * sustained or 1
    hits = (_FLAME if needs is None else rough_hit_chance(needs + cover) for cover in range(3))
    return (*((1 - (1 - hit * felled) ** shots) + pinned * (1 - (1 - hit) ** shots) for hit in hits), 0.0)


def bands(battle: Battle, shooter: Fighter, guns: list[Gun], target: Fighter, pinning: float) -> list[Band]:
    """As shares of the target's worth. ``pinning`` is the share that pinning him comes to."""
    found = []
    for weapon, mode, *_ in guns:
        felled = None
        for reach in dict.fromkeys(ranges(shooter, weapon, mode)):
            if shot := line_up(battle, shooter, weapon, mode, target, Sighting(reach)):
                if felled is None:
                    harm = 0.3 if mode.effect else harm_chance(battle, hit_of(shot, target))
                    felled = round(_felling(harm, target, mode.damage), 3)
                needs = shot.needs if rolls_to_hit(mode) else None
                worth = _by_cover(needs, mode.sustained, felled, round(pinning, 2))
                found.append(Band(reach, worth, may_move_and_fire(shooter, weapon)))
    return found


@cache
def _scores(dice: int, parried: bool) -> dict[int, float]:
    """His best die and criticals, less the fumbles that go to his opponent."""
    found: Counter[int] = Counter()
    for *faces, again in product(range(1, 7), repeat=dice + 1):
        faces.sort()
        if parried and faces[-1] >= _PARRIED_FROM:
            faces[-1] = again
        found[max(faces) + max(0, faces.count(6) - 1) - faces.count(1)] += 1
    return {score: count / found.total() for score, count in found.items()}


@cache
def leads(dice: tuple[int, int], parries: int, edge: int) -> dict[int, float]:
    """The chance of each margin by which the first wins. ``parries`` is his, less the other's."""
    found: dict[int, float] = {}
    first, second = _scores(dice[0], parries < 0), _scores(dice[1], parries > 0)
    for (own, chance), (other, against) in product(first.items(), second.items()):
        found[own - other + edge] = found.get(own - other + edge, 0) + chance * against
    return found


@cache
def _falls(hits: int, harm: float, wounds: int) -> float:
    """Each wound from his last onward is an injury roll."""
    return sum(
        math.comb(hits, dealt)
        * harm**dealt
        * (1 - harm) ** (hits - dealt)
        * (1 - (1 - _NOT_A_FLESH_WOUND) ** (dealt - wounds + 1))
        for dealt in range(wounds, hits + 1)
    )


class Duel(NamedTuple):
    """The chances that each goes down in the first round."""

    wins: float
    loses: float


def duel(battle: Battle, charger: Fighter, target: Fighter) -> Duel:
    """Those of the charger's friends who are already in the fight outnumber the target for him."""
    if not target.alert:
        return Duel(1.0, 0.0)
    pair, helpers = (charger, target), len(target.foes)
    grips = [grip_of(each) for each in pair]
    first, second = (
        max(1, min(_MOST_DICE, each.attacks + (len(grip) > 1) + each.frenzied * each.profile.a + extra))
        for each, grip, extra in zip(pair, grips, (helpers, 0), strict=True)
    )
    own, other = (each.ws * (not each.broken) - each.carries("heavy") for each in pair)
    parries = wields(grips[0], "classic.parry") - wields(grips[1], "classic.parry")
    tie = (charger.initiative > target.initiative) - (charger.initiative < target.initiative)
    dealt = round(harm_chance(battle, blows(charger, target, 1)[0]), 3)
    taken = round(harm_chance(battle, blows(target, charger, 1)[0]), 3)
    wins = loses = 0.0
    for lead, chance in leads((first, second), parries, own + 1 + helpers - other).items():
        if (hits := lead or tie) > 0:
            wins += chance * _falls(hits, dealt, max(1, target.wounds))
        else:
            loses += chance * _falls(-hits, taken, max(1, charger.wounds))
    return Duel(wins, loses)
