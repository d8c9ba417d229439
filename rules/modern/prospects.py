"""Rough chances, for the menus and for the bot. ``odds`` has the exact ones."""

from functools import lru_cache

from rules.core.templates import round_marker
from rules.modern.aiming import Shot
from rules.modern.areas import teardrop, touched
from rules.modern.armour import armour_of
from rules.modern.battle import Battle
from rules.modern.charts import FIREPOWER, chance, hit_chance, save_needs, toxin_needs, wound_needs
from rules.modern.grips import Grip, attack_dice, blows, grips
from rules.modern.profiles import Mode
from rules.modern.state import Fighter

_SHOTS_A_DIE = sum(FIREPOWER) / len(FIREPOWER)
_SCATTERSHOT = 3.5
_OWN_SIDE = -1.5


@lru_cache(maxsize=512)
def to_hit(skill: int, modifier: int, close: bool = False) -> float:
    return float(hit_chance(skill, modifier, close=close)) if skill else 0.0


@lru_cache(maxsize=512)
def _unsaved(needs: int, armour: int | None, ap: int) -> float:
    return float(chance(needs) * (1 - chance(save_needs(armour, ap))))


def harm(battle: Battle, attacker: Fighter, mode: Mode, target: Fighter) -> float:
    """About how many wounds or injury dice one hit comes to."""
    if "smoke" in mode.traits or not target.profile.t:
        return 0.0
    if "flash" in mode.traits:
        return 0.3
    poison = "toxin" in mode.traits or "gas" in mode.traits
    strength = attacker.profile.s + mode.bonus if mode.strength is None else mode.strength
    needs = toxin_needs(target.toughness) if poison else wound_needs(strength, target.toughness)
    damage = (1.0 if target.role == "fighter" else 0.7) if poison else max(1.0, mode.damage * 0.8 + 0.2)
    rolls = _SCATTERSHOT if "scattershot" in mode.traits else 1
    return rolls * damage * _unsaved(needs, armour_of(battle, target).save, mode.ap)


def shot_chance(shot: Shot, modifier: int = 0) -> float:
    return 1.0 if "template" in shot.mode.traits else to_hit(shot.shooter.profile.bs, shot.bonus + modifier)


def shot_worth(battle: Battle, shot: Shot, modifier: int = 0) -> float:
    """The harm to expect, less that to his own side and to himself."""
    shooter, mode = shot.shooter, shot.mode
    if "template" in mode.traits:
        victims = touched(battle, teardrop(battle, shooter.at, shot.at).template(battle.terrain))
    elif mode.blast:
        victims = touched(battle, round_marker(battle.terrain, shot.at, mode.blast / 2))
    else:
        victims = [shot.target] if shot.target else []
    total = sum(
        harm(battle, shooter, mode, each) * (_OWN_SIDE if each.side == shooter.side else 1)
        for each in victims
    )
    shots = _SHOTS_A_DIE * mode.rapid if mode.rapid and not mode.blast else 1
    return shot_chance(shot, modifier) * shots * total - 0.4 * ("unstable" in mode.traits)


def fight_worth(battle: Battle, fighter: Fighter, grip: Grip, target: Fighter, charging: bool) -> float:
    count = sum(number for number, _, _ in attack_dice(fighter, grip, charging))
    return sum(
        to_hit(fighter.profile.ws, 0 if blow.mode.shoots else blow.mode.accuracy[0], True)
        * (harm(battle, fighter, blow.mode, target) - 0.4 * ("unstable" in blow.mode.traits))
        for blow in blows(fighter, grip, count)
    )


def ranked_grips(
    battle: Battle, fighter: Fighter, target: Fighter, charging: bool, distance: float = 0
) -> list[Grip]:
    """The best first, and in each the better weapon first."""

    def sting(held: tuple[int, int]) -> float:
        return -harm(battle, fighter, fighter.weapons[held[0]].weapon.modes[held[1]], target)

    found = [tuple(sorted(grip, key=sting)) for grip in grips(fighter, distance)]
    return sorted(found, key=lambda grip: -fight_worth(battle, fighter, grip, target, charging))
