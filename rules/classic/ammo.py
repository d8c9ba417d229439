"""Ammo rolls, what spares a weapon from them, and weapons that explode."""

from rules.classic.battle import Battle, Hit, Shot
from rules.classic.checks import Outcomes, explained, roll_over
from rules.classic.wounds import strike
from rules.core.events import Modifier

RELOAD = "classic.weapon-reload"
MASTERPIECE = "classic.one-in-a-million"
WORKSHOP = "classic.workshop"
REPAIRER = "classic.auto-repairer"
_BEST_AMMO = 2
_RESULT = Outcomes("Passed.", "Out of ammo.")


def _passes(
    battle: Battle, shot: Shot, needs: int, rule: str, what: str, outcomes: Outcomes
) -> tuple[bool, int]:
    shooter = shot.shooter
    armourer = not shooter.device and any(each.has("classic.armourer") for each in battle.gang(shooter.side))
    modifiers = [Modifier("classic.armourer", 1, "Armourer")] if armourer else []
    if RELOAD in shot.weapon.attachments:
        modifiers.append(Modifier(RELOAD, 1, "reload"))
    why = f" {explained(f'ammo {needs}+', modifiers)}" if modifiers else ""
    needs = max(_BEST_AMMO, needs - sum(modifier.value for modifier in modifiers))
    die = battle.dice.d6()
    outcome = outcomes.passed if die >= needs else outcomes.failed
    battle.log(rule, f"{what}: needs {needs}+{why}, rolls {die}. {outcome}", modifiers=modifiers)
    return die >= needs, die


def _has_perk(battle: Battle, shot: Shot, perk: str) -> bool:
    return not shot.shooter.device and perk in battle.state.perks[shot.shooter.side]


def _spared(battle: Battle, shot: Shot, what: str) -> bool:
    """Whether it passes with no roll. The gang's one pass is kept for a weapon that has none of its own."""
    weapon, needs = shot.weapon, shot.mode.ammo
    spent = battle.state.perks_used[shot.shooter.side]
    if MASTERPIECE in weapon.attachments and needs != "auto":
        rule, why = MASTERPIECE, "it is one in a million"
    elif RELOAD in weapon.attachments and needs == _BEST_AMMO and not weapon.reloaded:
        rule, why, weapon.reloaded = RELOAD, "a fresh reload goes in", True
    elif _has_perk(battle, shot, WORKSHOP) and WORKSHOP not in spent:
        rule, why = WORKSHOP, "it has been through the gang's workshop"
        spent.append(WORKSHOP)
    else:
        return False
    battle.log(rule, f"{what}: passed, for {why}.", also=["classic.ammo"])
    return True


def _mended(battle: Battle, shot: Shot, success: str = "The weapon can fire again.") -> bool:
    outcomes = Outcomes(success, "No luck.")
    return shot.shooter.has("classic.weaponsmith") and roll_over(
        battle, "classic.weaponsmith", f"{shot.shooter.name} is a Weaponsmith", 4, outcomes
    )


def _repaired(battle: Battle, shot: Shot) -> bool:
    outcomes = Outcomes("The weapon can fire again.", "No luck.")
    return _has_perk(battle, shot, REPAIRER) and roll_over(
        battle, REPAIRER, "The gang's auto-repairer has checked it", 4, outcomes
    )


def ammo_roll(battle: Battle, shot: Shot) -> None:
    shooter, weapon, needs = shot.shooter, shot.weapon, shot.mode.ammo
    if needs is None or weapon.lost or not shooter.present:
        return
    what = f"Ammo roll for {shooter.name}'s {weapon.name}"
    if _spared(battle, shot, what):
        return
    passed, die = False, 0
    if needs != "auto":
        passed, die = _passes(battle, shot, needs, "classic.ammo", what, _RESULT)
    elif MASTERPIECE in weapon.attachments:
        passed = roll_over(battle, MASTERPIECE, what, 4, _RESULT, also=["classic.ammo"])
    else:
        battle.log("classic.ammo", f"{what}: it fails automatically. Out of ammo.")
    if passed or _repaired(battle, shot) or _mended(battle, shot):
        return
    weapon.lost = "out of ammo"
    if needs == "auto" or (die != 1 and "classic.dum-dum-bullets" not in shot.mode.rules):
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
