"""Running out of ammunition, and reloading."""

from rules.core.checks import explained, faces
from rules.core.events import Modifier
from rules.modern.battle import Battle
from rules.modern.injuries import take_out
from rules.modern.loot import at_hand
from rules.modern.profiles import Mode
from rules.modern.state import Carried, Fighter

RULE = "modern.ammo"
CACHE = "modern.ammo-cache"


def _passes(
    battle: Battle, fighter: Fighter, mode: Mode, rule: str, what: str, outcomes: tuple[str, str]
) -> bool:
    caches = at_hand(battle, fighter, "ammo cache")
    modifiers = [Modifier(CACHE, 2, "ammo cache")] if caches else []
    needs = max(1, (mode.ammo or 1) - 2 * len(modifiers))
    combi = "combi" in mode.traits
    rolled = battle.dice.roll(1 + combi)
    passed = min(rolled) >= needs
    basis = f" {explained(f'ammo {mode.ammo}+', modifiers)}" if modifiers else ""
    text = f"{what}: needs {needs}+{basis}, rolls {faces(rolled)}{' and keeps the worse' * combi}."
    battle.log(rule, f"{text} {outcomes[not passed]}", modifiers=modifiers, also=["modern.combi"] * combi)
    if caches and min(rolled) == 6:
        caches[0].condition = "out"
        battle.log(CACHE, "That was the last of the cache.")
    return passed


def _sharing(carried: Carried, number: int) -> list[int]:
    """The modes that run out together. A combi-weapon's halves, and limited rounds, run out alone."""
    modes = carried.weapon.modes
    if {"combi", "limited"} & set(modes[number].traits):
        return [number]
    return [n for n, mode in enumerate(modes) if mode.shoots]


def check_ammo(battle: Battle, fighter: Fighter, carried: Carried, number: int, symbols: int) -> None:
    """After an attack, for each ammo symbol that it showed."""
    mode, name = carried.weapon.modes[number], carried.weapon.name
    if "single-shot" in mode.traits:
        carried.spent.append(number)
        battle.log("modern.single-shot", f"That was the {name}'s only shot.")
    elif mode.ammo and fighter.present:
        thrown = "grenade" in mode.traits
        outcomes = (
            ("More where that came from.", "That was the last.") if thrown else ("Fine.", "Out of ammo.")
        )
        what, rule = f"Ammo test for {fighter.name}'s {name}", "modern.grenade" if thrown else RULE
        failed = sum(
            not _passes(battle, fighter, mode, rule, what, outcomes) for _ in range(1 if thrown else symbols)
        )
        if failed and "limited" in mode.traits:
            carried.used_up.append(number)
            battle.log("modern.limited", "Those rounds were Limited, and are gone for good.")
        if failed > 1:
            battle.log("modern.rapid-fire", f"Two failures: the {name} is dead for this battle.")
        if failed:
            lost = carried.spent if thrown or failed > 1 or "limited" in mode.traits else carried.dry
            lost += _sharing(carried, number)
    if symbols and "unstable" in mode.traits and fighter.present:
        die = battle.dice.d6()
        outcome = "It holds." if die >= 4 else "It overloads."
        battle.log("modern.unstable", f"The {name} is Unstable: needs 4+, rolls {die}. {outcome}")
        if die < 4:
            take_out(battle, fighter, None)


def cannot_reload(battle: Battle, fighter: Fighter, carried: Carried) -> str | None:
    name = carried.weapon.name
    if not set(carried.dry) - set(carried.spent):
        return f"{fighter.name}'s {name} {'cannot be reloaded' if carried.spent else 'is loaded'}."
    if "scarce" in carried.weapon.modes[carried.dry[0]].traits and not at_hand(battle, fighter, "ammo cache"):
        return f'Ammo for the {name} is Scarce: it can be reloaded only within 1" of an ammo cache.'
    return None


def reload(battle: Battle, fighter: Fighter, carried: Carried) -> None:
    number = carried.dry[0]
    mode, what = carried.weapon.modes[number], f"{fighter.name} reloads the {carried.weapon.name}"
    if "scarce" in mode.traits:
        battle.log("modern.scarce", "The cache has even Scarce ammunition.", also=[CACHE])
    if "plentiful" in mode.traits:
        battle.log("modern.reload", f"{what}: Plentiful ammo needs no test.", also=["modern.plentiful"])
    elif not _passes(battle, fighter, mode, "modern.reload", what, ("Loaded.", "No luck.")):
        return
    carried.dry = [each for each in carried.dry if each not in _sharing(carried, number)]
