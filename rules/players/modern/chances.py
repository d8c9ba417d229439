"""Exact chances of an attack: what it does to a fighter, and the wounds that it takes from a beast."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.modern.aiming import Shot
from rules.modern.armour import armour_of
from rules.modern.battle import Battle
from rules.modern.grips import attack_dice, blows
from rules.modern.melee import situation
from rules.modern.odds import AttackOdds, Target, fight_odds, shot_odds
from rules.modern.profiles import Mode
from rules.modern.prospects import ranked_grips
from rules.modern.state import Fighter

Toll = tuple[float, ...]
"""The chance of taking none of a beast's wounds, one, and so on up to all that it began with."""

_SERIOUS, _FLESH_WOUND, _WOUNDED, _PINNED = 0.85, 0.25, 0.3, 0.12
"""Against 1 for putting him out of action."""
_SURE = 9
"""A modifier that stands in for a template's automatic hit."""
_REMEMBERED = 8192


class Attack(NamedTuple):
    """One shot, or the attack dice of one weapon."""

    skill: int
    modifier: int
    mode: Mode
    strength: int
    """The wielder's."""
    dice: int = 0


def firing(shot: Shot, modifier: int = 0) -> Attack:
    profile = shot.shooter.profile
    return Attack(profile.bs, shot.bonus + modifier, shot.mode, profile.s)


def striking(battle: Battle, fighter: Fighter, target: Fighter, *, charging: bool) -> list[Attack]:
    """With his best weapons."""
    profile, grip = fighter.profile, ranked_grips(battle, fighter, target, charging)[0]
    count = sum(number for number, _, _ in attack_dice(fighter, grip, charging)) if profile.ws else 0
    bonus = sum(each.value for each in situation(battle, fighter, target))
    return [
        Attack(profile.ws, bonus + (0 if mode.shoots else mode.accuracy[0]), mode, profile.s, len([*dice]))
        for mode, dice in groupby(blow.mode for blow in blows(fighter, grip, count))
    ]


def _odds(attack: Attack, target: Target, save: int | None) -> AttackOdds:
    skill, modifier, mode, strength, dice = attack
    if mode.strength is None:
        mode = mode.model_copy(update={"strength": strength + mode.bonus})
    if dice:
        return fight_odds(skill, modifier, dice, mode, target, save)
    if "template" not in mode.traits:
        return shot_odds(skill, modifier, mode, target, save)
    hit, _, *harms = shot_odds(skill, _SURE, mode, target, save)
    harms = [each / hit for each in harms]
    return AttackOdds(hit / hit, hit / hit - sum(harms), *harms)


@lru_cache(_REMEMBERED)
def _injury(attack: Attack, target: Target, save: int | None, pins: bool) -> float:
    if "smoke" in attack.mode.traits:
        return 0.0
    hit, _, wounded, flesh_wound, serious, out = map(float, _odds(attack, target, save))
    if "flash" in attack.mode.traits:
        return _WOUNDED * hit * pins
    if target.down:
        return out
    stays_up = _WOUNDED * wounded + _FLESH_WOUND * flesh_wound
    return out + _SERIOUS * serious + stays_up + _PINNED * (hit - out - serious) * (pins and not attack.dice)


def injury(battle: Battle, attacks: Iterable[Attack], fighter: Fighter) -> float:
    """The share of a fighter's worth that he can expect to lose."""
    target = Target(fighter.toughness, fighter.wounds, fighter.condition == "down")
    save, spared = armour_of(battle, fighter).save, 1.0
    for attack in attacks:
        spared *= 1 - _injury(attack, target, save, not fighter.prone)
    return 1 - spared


@lru_cache(_REMEMBERED)
def _toll(attack: Attack, toughness: int, wounds: int, save: int | None) -> Toll:
    mode = attack.mode
    if {"smoke", "flash", "web"} & set(mode.traits):
        return (1.0, *[0.0] * wounds)
    if not mode.damage or {"toxin", "gas"} & set(mode.traits):
        slain = float(_odds(attack, Target(toughness, wounds), save).out)
        return (1 - slain, *[0.0] * (wounds - 1), slain)
    # It takes at least so many wounds just when it would bring a fighter with that many to the injury dice.
    plain = mode.model_copy(update={"traits": tuple(each for each in mode.traits if each != "rad-phage")})
    tried = (_odds(attack._replace(mode=plain), Target(toughness, n + 1), save) for n in range(wounds))
    at_least = [1.0, *(float(1 - odds.unharmed - odds.wounded) for odds in tried), 0.0]
    return tuple(this - more for this, more in pairwise(at_least))


def together(first: Toll, second: Toll) -> Toll:
    both = [0.0] * len(first)
    for some, chance in enumerate(first):
        for more, also in enumerate(second if chance else ()):
            both[min(some + more, len(both) - 1)] += chance * also
    return tuple(both)


def toll(attacks: Iterable[Attack], beast: Fighter) -> Toll:
    wounds = beast.profile.w
    each = (_toll(attack, beast.toughness, wounds, beast.hide) for attack in attacks)
    return reduce(together, each, (1.0, *[0.0] * wounds))


def average(taken: Toll) -> float:
    return sum(wounds * chance for wounds, chance in enumerate(taken))
