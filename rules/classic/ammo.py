"""Ammo rolls, and weapons that explode."""

from rules.classic.battle import Battle, Hit, Shot
from rules.classic.checks import Outcomes, explained, roll_over
from rules.classic.wounds import strike
from rules.core.events import Modifier


def _passes(
    battle: Battle, shot: Shot, needs: int, rule: str, what: str, outcomes: Outcomes
) -> tuple[bool, int]:
    shooter = shot.shooter
    armourer = not shooter.device and any(each.has("classic.armourer") for each in battle.gang(shooter.side))
    modifiers = [Modifier("classic.armourer", 1, "Armourer")] if armourer else []
    why = f" {explained(f'ammo {needs}+', modifiers)}" if armourer else ""
    needs = max(2, needs - armourer)
    die = battle.dice.d6()
    outcome = outcomes.passed if die >= needs else outcomes.failed
    battle.log(rule, f"{what}: needs {needs}+{why}, rolls {die}. {outcome}", modifiers=modifiers)
    return die >= needs, die


def _mended(battle: Battle, shot: Shot, success: str = "The weapon can fire again.") -> bool:
    outcomes = Outcomes(success, "No luck.")
    return shot.shooter.has("classic.weaponsmith") and roll_over(
        battle, "classic.weaponsmith", f"{shot.shooter.name} is a Weaponsmith", 4, outcomes
    )


def ammo_roll(battle: Battle, shot: Shot) -> None:
    shooter, weapon, needs = shot.shooter, shot.weapon, shot.mode.ammo
    if needs is None or weapon.lost or not shooter.present:
        return
    what = f"Ammo roll for {shooter.name}'s {weapon.name}"
    if needs == "auto":
        battle.log("classic.ammo", f"{what}: it fails automatically. Out of ammo.")
        if not _mended(battle, shot):
            weapon.lost = "out of ammo"
        return
    passed, die = _passes(battle, shot, needs, "classic.ammo", what, Outcomes("Passed.", "Out of ammo."))
    if passed or _mended(battle, shot):
        return
    weapon.lost = "out of ammo"
    if die != 1 and "classic.dum-dum-bullets" not in shot.mode.rules:
        return
    outcomes = Outcomes("It holds.", "It explodes.")
    if _passes(battle, shot, needs, "classic.exploding-weapon", "The weapon may explode", outcomes)[0]:
        return
    if _mended(battle, shot, "The explosion is averted."):
        return
    weapon.lost = "exploded"
    mode = shot.mode.model_copy(update={"wound_rolls": 1, "template": None, "nature": "other", "rules": ()})
    strength = max(0, (shot.mode.strength or 0) - 1)
    strike(battle, Hit(shooter, mode, strength, "shot", "classic.exploding-weapon", None, weapon))
