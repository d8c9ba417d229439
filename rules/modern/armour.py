"""Armour saves."""

from typing import NamedTuple

from rules.core.checks import explained
from rules.core.events import Modifier, gamble
from rules.core.sight import Cover
from rules.modern.battle import Battle
from rules.modern.charts import save_needs
from rules.modern.hits import Hit
from rules.modern.state import Fighter


class Armour(NamedTuple):
    save: int | None
    rules: list[str]


def armour_of(battle: Battle, fighter: Fighter, front: bool = False, area: bool = False) -> Armour:
    if fighter.hide or not fighter.gear:
        return Armour(fighter.hide, [])
    gear = [battle.codex.gear[each] for each in fighter.gear if each in battle.codex.gear]
    suits = [
        (save, each.rule)
        for each in gear
        if each.worn == "suit"
        for save in (each.save, each.front_save if front else None, each.blast_save if area else None)
        if save
    ]
    under = next((each for each in gear if each.worn == "under"), None)
    if not suits:
        return Armour(under.save, [under.rule]) if under else Armour(None, [])
    save, rule = min(suits)
    return Armour(save - 1, [rule, under.rule]) if under else Armour(save, [rule])


def saved(battle: Battle, hit: Hit) -> bool:
    armour = armour_of(battle, hit.target, hit.front, hit.kind == "area")
    shelter = min(hit.cover, Cover.FULL).value
    modifiers = [Modifier("modern.saves", hit.mode.ap, "AP")] if hit.mode.ap else []
    if shelter:
        modifiers.append(Modifier("modern.blast-cover", shelter, f"{Cover(shelter).name.lower()} cover"))
    needs = save_needs(armour.save, hit.mode.ap, shelter)
    if needs is None:
        if armour.save:
            battle.log("modern.saves", f"AP {hit.mode.ap} leaves no save.", also=armour.rules)
        return False
    die = battle.dice.d6()
    basis = explained(f"armour {armour.save}+" if armour.save else "no armour", modifiers)
    text = f"Save: needs {needs}+ {basis}, rolls {die}. {'Saved' if die >= needs else 'Failed'}."
    tried = gamble(hit.target.side, needs, die)
    battle.log("modern.saves", text, modifiers=modifiers, also=armour.rules, gamble=tried)
    return die >= needs
