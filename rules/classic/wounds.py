"""From a hit to lost wounds: the wound roll, armour and other saves, and damage."""

from collections.abc import Callable

from rules.classic import hooks
from rules.classic.battle import Battle, Hit
from rules.classic.checks import Outcomes, explained, held, roll_over
from rules.classic.codex import codex
from rules.classic.hooks import Save
from rules.classic.injuries import lose_wounds, pin
from rules.classic.odds import rough_chance, strength_save_modifier, wound_needs
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Status
from rules.core.events import Modifier, gamble

WEBBED = Status(label="webbed", acts=False, helpless=True)
_SAVED = Outcomes("Saved.", "Not saved.")


def mishap(target: Fighter, rule: str, strength: int, damage: str = "1") -> Hit:
    """A hit from something other than an attack, such as a fall."""
    return Hit(target, Mode(damage=damage, nature="other"), strength, "mishap", rule)


def strike(battle: Battle, hit: Hit) -> None:
    """Resolve one hit in full. A shot pins its target if it does nothing worse."""
    target = hit.target
    if not target.present:
        return
    battle.struck.append(target)
    target.overwatch = False
    if not (target.mounted and hooks.SHARED_HIT.first(battle, hit)):
        suffer(battle, hit)


def suffer(battle: Battle, hit: Hit, lose: Callable[[Battle, Hit, int], None] = lose_wounds) -> None:
    """A hit that is known to fall on its target himself. ``lose`` takes the damage."""
    target = hit.target
    if "classic.web" in hit.mode.rules:
        if not target.device:
            target.statuses["classic.web"] = WEBBED
            battle.log("classic.web", f"{target.name} is caught in the web.", also=[hit.rule])
        return
    if not hooks.SPECIAL_HIT.first(battle, hit):
        for _ in range(hit.mode.wound_rolls):
            if target.present and (die := _wounds(battle, hit)) and not _saved(battle, hit):
                credit(hit)
                if not hooks.WOUNDED.first(battle, hit, die):
                    lose(battle, hit, _damage(battle, hit))
    if hit.kind == "shot":
        pin(battle, target, knocked_back="classic.knock-back" in hit.mode.rules)


def damage_dealt(battle: Battle, hit: Hit) -> int:
    """Roll to wound, to save and for damage, and change nothing."""
    return _damage(battle, hit) if _wounds(battle, hit) and not _saved(battle, hit) else 0


def credit(hit: Hit) -> None:
    """Count a wounding hit toward the attacker's experience."""
    if hit.attacker and hit.attacker.side != hit.target.side and not hit.target.device:
        hit.attacker.wounding_hits += 1


def _wounds(battle: Battle, hit: Hit) -> int:
    """The die that wounded, 1 if none was needed, or 0 if there is no wound."""
    target = hit.target
    if "classic.toxic" in hit.mode.rules:
        battle.log("classic.toxic", f"The toxin wounds {target.name} with no roll.")
        return 1
    needs = wound_needs(hit.strength, target.profile.t)
    figures = f"S{hit.strength} against T{target.profile.t}"
    if hit.modifiers:
        figures += f"; {', '.join(map(str, hit.modifiers))}"
    if needs is None:
        battle.log("classic.wound", f"It cannot wound {target.name} ({figures}).", modifiers=hit.modifiers)
        return 0
    die = battle.dice.d6()
    rolled, also = str(die), [hit.rule]
    tried = gamble(hit.attacker.side, needs, die) if hit.attacker else None
    if die < needs and "classic.hot-shot-shells" in hit.mode.rules:
        die = battle.dice.d6()
        rolled += f", then {die} on the re-roll"
        also.append("classic.hot-shot-shells")
    outcome = "Wounds." if die >= needs else "No wound."
    text = f"To wound {target.name}: needs {needs}+ ({figures}), rolls {rolled}. {outcome}"
    battle.log("classic.wound", text, modifiers=hit.modifiers, also=also, gamble=tried)
    return die if die >= needs else 0


def _armour(hit: Hit) -> tuple[int | None, list[Modifier]]:
    """What his armour needs, or None if it gives no save, and why."""
    target = hit.target
    if target.armour is None:
        return None, []
    modifiers = []
    if hit.mode.template and target.armour == 6 and target.has("classic.flak-armour"):
        modifiers.append(Modifier("classic.flak-armour", 1, "flak against a template"))
    if hit.mode.save is None and (by_strength := strength_save_modifier(hit.strength)):
        modifiers.append(Modifier("classic.strength-save", by_strength, f"for S{hit.strength}"))
    elif hit.mode.save:
        modifiers.append(Modifier(hit.rule, hit.mode.save, hit.weapon.name if hit.weapon else "the hit"))
    needs = target.armour - sum(modifier.value for modifier in modifiers)
    return (needs if needs <= 6 else None), modifiers


def _other_saves(battle: Battle, hit: Hit) -> list[Save]:
    target = hit.target
    saves = hooks.SAVE.all(battle, hit)
    if target.has("classic.dodge") and target.alert and hit.kind != "mishap" and not hit.mode.template:
        saves.append(Save("classic.dodge", "Dodge", 6))
    return saves


def _saved(battle: Battle, hit: Hit) -> bool:
    saves = _other_saves(battle, hit)
    return (
        any(_roll_save(battle, hit, save) for save in saves if save.before_armour)
        or _roll_armour(battle, hit)
        or any(_roll_save(battle, hit, save) for save in saves if not save.before_armour)
    )


def _roll_save(battle: Battle, hit: Hit, save: Save) -> bool:
    saved = roll_over(
        battle, save.rule, f"{hit.target.name}'s {save.name}", save.needs, _SAVED, also=save.also
    )
    if saved:
        hooks.AFTER_SAVE.all(battle, hit, save)
    return saved


def _roll_armour(battle: Battle, hit: Hit) -> bool:
    target = hit.target
    if target.armour is None:
        return False
    needs, modifiers = _armour(hit)
    why = explained(f"save {target.armour}+", modifiers)
    traits = codex(battle.state.house).traits.values()
    worn = held(target, *(trait.rule for trait in traits if trait.armour or trait.armour_bonus))
    die = battle.dice.d6() if needs else 0
    saved = needs is not None and die >= needs
    rolled = f"needs {needs}+ {why}, rolls {die}. {_SAVED[not saved]}" if needs else f"no save {why}."
    battle.log(
        "classic.armour",
        f"{target.name}'s armour: {rolled}",
        modifiers=modifiers,
        also=[worn] if worn else [],
        gamble=gamble(target.side, needs, die) if needs else None,
    )
    return saved


def _damage(battle: Battle, hit: Hit) -> int:
    damage = battle.dice.amount(hit.mode.damage)
    if hit.mode.damage != "1":
        battle.log("classic.damage", f"Damage {hit.mode.damage}: {damage}.")
    return damage


def harm_chance(battle: Battle, hit: Hit) -> float:
    """The chance that a hit wounds and is not saved, for menus and for the bot."""
    if hit.target.mounted and (shared := hooks.SHARED_ODDS.first(battle, hit)) is not None:
        return shared
    return own_harm_chance(battle, hit)


def own_harm_chance(battle: Battle, hit: Hit) -> float:
    """Of a hit that is known to fall on its target himself."""
    if "classic.web" in hit.mode.rules:
        return 0.0 if hit.target.device else 1.0
    if (special := hooks.SPECIAL_ODDS.first(battle, hit)) is not None:
        return special
    chance = (
        1.0
        if "classic.toxic" in hit.mode.rules
        else rough_chance(wound_needs(hit.strength, hit.target.profile.t))
    )
    if "classic.hot-shot-shells" in hit.mode.rules:
        chance += (1 - chance) * chance
    chance *= 1 - rough_chance(_armour(hit)[0])
    for save in _other_saves(battle, hit):
        chance *= 1 - rough_chance(save.needs)
    return 1 - (1 - chance) ** hit.mode.wound_rolls
