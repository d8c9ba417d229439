"""Tests against a characteristic."""

from collections.abc import Iterable
from typing import Literal

from rules.core.checks import Outcomes, explained
from rules.core.events import Modifier
from rules.modern.battle import Battle
from rules.modern.profiles import CHARACTERISTICS
from rules.modern.state import Fighter

Tested = Literal["i", "ld", "cl", "wil", "intelligence"]


def check(
    battle: Battle,
    fighter: Fighter,
    key: Tested,
    rule: str,
    what: str,
    outcomes: Outcomes,
    modifiers: Iterable[Modifier] = (),
    *,
    one_fails: bool = False,
) -> bool:
    """Initiative is tested on a D6, and the mind on 2D6. One who lacks the characteristic fails."""
    modifiers = [each for each in modifiers if each.value]
    target = fighter.initiative if key == "i" else getattr(fighter.profile, key)
    if not target:
        battle.log(rule, f"{what}, but has no {CHARACTERISTICS[key]}. {outcomes.failed}")
        return False
    needs = max(2 if one_fails else 1, target - sum(each.value for each in modifiers))
    rolled = battle.dice.total(1 if key == "i" else 2)
    basis, also = explained(f"{CHARACTERISTICS[key]} {target}+", modifiers), ["modern.tests"]
    if key == "i":
        also += ["modern.concussion"] * fighter.concussed
        also += ["modern.heavy-carapace"] * ("heavy-carapace" in fighter.gear)
    battle.log(
        rule,
        f"{what}: needs {needs}+ {basis}, rolls {rolled}. "
        f"{outcomes.passed if rolled >= needs else outcomes.failed}",
        modifiers=modifiers,
        also=also,
    )
    return bool(rolled >= needs)
