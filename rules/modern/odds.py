"""The exact chances of an attack on one fighter, from the hit roll to his injuries."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeVar

from rules.modern.charts import (
    FIREPOWER,
    FLESH_WOUND,
    OUT,
    chance,
    hit_chance,
    save_needs,
    toxin_needs,
    wound_needs,
)
from rules.modern.codex import codex
from rules.modern.profiles import Mode, Trait

T = TypeVar("T")
Spread = dict[T, Fraction]
"""The chance of each thing that can happen."""

COUNTED: tuple[Trait, ...] = (
    "gas", "melta", "power", "pulverise", "rad-phage", "rapid-fire", "rending", "scattershot", "seismic",
    "sever", "shock", "toxin",
)  # fmt: skip
"""The traits that the odds take into account. Melta is taken to be at short range."""
_FACES = range(1, 7)
_SIXTH = Fraction(1, 6)
_SURE = Fraction(1)


class Target(NamedTuple):
    """What he has left. At Toughness 0 he is out of action."""

    toughness: int
    wounds: int = 1
    down: bool = False


_GONE = Target(0, 0)


class AttackOdds(NamedTuple):
    """Apart from ``hit``, the worst that becomes of the target, so that they add up to one."""

    hit: Fraction
    """At least once."""
    unharmed: Fraction
    wounded: Fraction
    """He loses wounds, and no more."""
    flesh_wound: Fraction
    serious: Fraction
    out: Fraction


def _total(parts: Iterable[tuple[T, Fraction]]) -> Spread[T]:
    spread: Spread[T] = defaultdict(Fraction)
    for outcome, share in parts:
        if share:
            spread[outcome] += share
    return spread


def _then(spread: Spread[T], step: Callable[[T], Spread[T]]) -> Spread[T]:
    return _total(
        (after, share * rest) for before, share in spread.items() for after, rest in step(before).items()
    )


def _mixed(*cases: tuple[Spread[T], Fraction]) -> Spread[T]:
    return _total((outcome, weight * share) for spread, weight in cases for outcome, share in spread.items())


def _repeated(target: Target, step: Callable[[Target], Spread[Target]], times: Spread[int]) -> Spread[Target]:
    spread, cases = {target: _SURE}, []
    for count in range(1, max(times) + 1):
        spread = _then(spread, step)
        cases.append((spread, times.get(count, Fraction(0))))
    return _mixed(*cases)


def _suffer(target: Target, dice: int, serious: bool) -> Target:
    """Injury dice with no Out of Action among them: all but the one that fells him are flesh wounds."""
    toughness = target.toughness - dice + (serious and not target.down)
    return Target(toughness, target.wounds, target.down or serious) if toughness > 0 else _GONE


def _injuries(mode: Mode, target: Target, dice: int) -> Spread[Target]:
    if not target.wounds and {"melta", "sever"} & set(mode.traits):
        return {_GONE: _SURE}
    die = _total((codex().tables["injury-die"].row(face), _SIXTH) for face in _FACES)
    spared, light = (1 - die[OUT]) ** dice, die[FLESH_WOUND] ** dice
    if "pulverise" in mode.traits:
        light *= 1 - chance(toxin_needs(target.toughness))
    serious, flesh = _suffer(target, dice, True), _suffer(target, dice, False)
    return _total([(_GONE, 1 - spared), (serious, spared - light), (flesh, light)])


def _damage(mode: Mode, target: Target, extra: int) -> Spread[Target]:
    if not mode.damage or {"toxin", "gas"} & set(mode.traits):
        return _injuries(mode, target, 1)
    damage = mode.damage + extra
    dice, hurt = damage - max(0, target.wounds - 1), target._replace(wounds=max(0, target.wounds - damage))
    return _injuries(mode, hurt, dice) if dice > 0 else {hurt: _SURE}


def _wound_roll(mode: Mode, save: int | None, six: bool, target: Target) -> Spread[Target]:
    """``six`` is a natural 6 to hit."""
    if target == _GONE:
        return {target: _SURE}
    traits, toughness = mode.traits, target.toughness
    poison = "toxin" in traits or "gas" in traits
    needs = toxin_needs(toughness) if poison else wound_needs(mode.strength or 0, toughness)
    power = six and "power" in traits
    rolls = {False: _SURE} if six and "shock" in traits else {False: chance(needs) - _SIXTH, True: _SIXTH}
    cases = []
    for six_to_wound, share in rolls.items():
        unsavable = power or "gas" in traits or (six_to_wound and "seismic" in traits)
        unsaved = share * (1 - chance(None if unsavable else save_needs(save, mode.ap)))
        cases.append((_damage(mode, target, power + (six_to_wound and "rending" in traits)), unsaved))
    return _mixed(*cases, ({target: _SURE}, _SURE - sum(share for _, share in cases)))


def _irradiated(target: Target) -> Spread[Target]:
    return _total([(_suffer(target, 1, False), chance(4)), (target, 1 - chance(4))])


def _one_hit(mode: Mode, save: int | None, six: bool) -> Callable[[Target], Spread[Target]]:
    roll = cache(partial(_wound_roll, mode, save, six))
    rolls = dict.fromkeys(_FACES, _SIXTH) if "scattershot" in mode.traits else {1: _SURE}

    @cache
    def hit(target: Target) -> Spread[Target]:
        spread = _repeated(target, roll, rolls)
        return _then(spread, _irradiated) if "rad-phage" in mode.traits else spread

    return hit


def _summed(hit: Fraction, before: Target, spread: Spread[Target]) -> AttackOdds:
    def worst(after: Target) -> str:
        if after == _GONE or after.down:
            return "serious" if after.down else "out"
        if after.toughness < before.toughness:
            return "flesh_wound"
        return "unharmed" if after == before else "wounded"

    totals = _total((worst(after), share) for after, share in spread.items())
    return AttackOdds(hit, *(totals[field] for field in AttackOdds._fields[1:]))


def shot_odds(bs: int, modifier: int, mode: Mode, target: Target, save: int | None) -> AttackOdds:
    """One Shoot action, with every hit of Rapid Fire on this target."""
    hit = hit_chance(bs, modifier)
    six = _SIXTH if bs - modifier <= 6 else _SIXTH**2
    shots = {0 if mode.rapid else 1: _SURE}
    for _ in range(mode.rapid):
        shots = _then(shots, lambda so_far: _total((so_far + face, _SIXTH) for face in FIREPOWER))
    spread = _mixed(
        ({target: _SURE}, 1 - hit),
        (_repeated(target, _one_hit(mode, save, False), shots), hit - six),
        (_repeated(target, _one_hit(mode, save, True), shots), six),
    )
    return _summed(hit, target, spread)


def fight_odds(
    ws: int, modifier: int, attacks: int, mode: Mode, target: Target, save: int | None
) -> AttackOdds:
    """So many attack dice with one weapon, before any coup de grace."""
    hit = hit_chance(ws, modifier, close=True)
    plain, six = _one_hit(mode, save, False), _one_hit(mode, save, True)

    @cache
    def swing(now: Target) -> Spread[Target]:
        return _mixed(({now: _SURE}, 1 - hit), (plain(now), hit - _SIXTH), (six(now), _SIXTH))

    return _summed(1 - (1 - hit) ** attacks, target, _repeated(target, swing, {attacks: _SURE}))
