"""Loot caskets."""

from typing import Literal

from rules.core.checks import Outcomes, roll_over
from rules.core.measure import within
from rules.modern.battle import Battle
from rules.modern.checks import check
from rules.modern.state import Fighter
from rules.modern.traps import disturb

RULE = "modern.loot-caskets"
SMASH_TOTAL = 6
Opening = Literal["bypass", "smash", "key"]


def at_hand(battle: Battle, fighter: Fighter, role: str = "casket") -> list[Fighter]:
    return [each for each in battle.neutral(role) if within(each.at, fighter.at, 1)]


def bypassed(battle: Battle, side: int) -> int:
    return battle.state.tallies.get(f"bypassed/{side}", 0)


def open_casket(battle: Battle, fighter: Fighter, casket: Fighter, how: Opening) -> None:
    outcomes, name = Outcomes("It opens.", "It stays shut."), casket.name.lower()
    if how == "smash":
        what = f"{fighter.name} (S{fighter.profile.s}) tries to smash {name} open"
        if not roll_over(battle, RULE, what, max(1, SMASH_TOTAL - fighter.profile.s), outcomes):
            return
    else:
        what = f"{fighter.name} works on the lock of {name}"
        if how == "bypass" and not check(battle, fighter, "intelligence", RULE, what, outcomes):
            return
        battle.state.tallies[f"bypassed/{fighter.side}"] = bypassed(battle, fighter.side) + 1
    contents, credits = roll_contents(battle, smashed=how == "smash")
    battle.state.camps[fighter.side].credits += credits
    if contents == "credits":
        casket.condition = "out"
        return
    casket.role = "frag trap" if contents == "frag trap" else "ammo cache"
    casket.name = casket.name.replace("Casket", contents.capitalize())
    if casket.role == "frag trap":
        disturb(battle, fighter, casket)


def roll_contents(battle: Battle, *, smashed: bool) -> tuple[str, int]:
    """What an opened casket holds, and how many credits if that is what it is."""
    die = battle.dice.d6()
    contents = battle.codex.tables["casket"].row(max(1, die - smashed))
    credits = battle.dice.d6() if contents == "credits" else 0
    found = f"D6 credits: {credits}" if credits else f"{'An' if contents[0] == 'a' else 'A'} {contents}"
    battle.log(RULE, f"Inside: rolls {die}{', -1 for smashing' * smashed}. {found}.")
    return contents, credits
