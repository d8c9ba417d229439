"""What a fighter holds in hand-to-hand, and the hits that it deals."""

from itertools import combinations
from typing import NamedTuple

from rules.classic import hooks
from rules.classic.battle import Battle, Hit
from rules.classic.checks import Outcomes, roll_over
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Weapon
from rules.classic.wounds import strike
from rules.core.events import Modifier

BARE_HANDS = Mode(save=None)


class Held(NamedTuple):
    weapon: Weapon
    mode: Mode
    key: tuple[int, int]
    """The weapon's place in his list, and the mode's in the weapon's."""


Grip = tuple[Held, ...]


def grips(fighter: Fighter) -> list[Grip]:
    """Every way to fill his hands, the best first. A long gun takes up one hand."""
    usable = [
        Held(weapon, mode, (index, number))
        for index, weapon in enumerate(fighter.weapons)
        if weapon.kind in ("close", "pistol") and not weapon.lost
        for number, mode in enumerate(weapon.modes)
        if not mode.template and "classic.recharge" not in mode.rules
        if fighter.hands == 2 or "classic.two-handed" not in mode.rules
    ]
    usable.sort(key=lambda held: -_worth(fighter, held))
    found: list[Grip] = [(held,) for held in usable]
    if not fighter.carries("basic", "special", "heavy"):
        one_handed = [held for held in usable if "classic.two-handed" not in held.mode.rules]
        found += [pair for pair in combinations(one_handed, 2) if pair[0].weapon is not pair[1].weapon]
    if fighter.hands < 2:
        found = [grip for grip in found if sum(not held.weapon.built_in for held in grip) <= fighter.hands]

    def worth(grip: Grip) -> float:
        first, last = _worth(fighter, grip[0]), _worth(fighter, grip[-1])
        return (2 * first + last) / 3 + len(grip)

    return sorted(found, key=worth, reverse=True)


def _worth(fighter: Fighter, held: Held) -> float:
    mode = held.mode
    strength = fighter.profile.s + mode.bonus if mode.strength is None else mode.strength
    special = "classic.toxic" in mode.rules or "classic.web" in mode.rules
    return (5 if special else strength) + 0.8 * ("classic.parry" in mode.rules) - 0.1 * (mode.save or 0)


def grip_of(fighter: Fighter) -> Grip:
    """What his player chose, while he still has it, or else the best that he has."""
    found = grips(fighter)
    chosen = (grip for grip in found if tuple(held.key for held in grip) == fighter.grip)
    return next(chosen, found[0] if found else ())


def grip_name(grip: Grip) -> str:
    return " and ".join(held.weapon.label(held.mode) for held in grip) or "bare hands"


def wields(grip: Grip, rule: str) -> int:
    return sum(rule in held.mode.rules for held in grip)


def blow(attacker: Fighter, target: Fighter, held: Held | None, *extra: Modifier) -> Hit:
    mode = held.mode if held else BARE_HANDS
    modifiers = list(extra)
    if mode.strength is None:
        if held and mode.bonus:
            modifiers.append(Modifier(held.weapon.rule, mode.bonus, held.weapon.name))
        modifiers += [Modifier(rule, bonus, "power boost") for rule, bonus in attacker.close_strength.items()]
        if attacker.has("classic.bionic-arm"):
            modifiers.append(Modifier("classic.bionic-arm", 1, "bionic arm"))
        if attacker.has("classic.crushing-blow"):
            modifiers.append(Modifier("classic.crushing-blow", 1, "Crushing Blow"))
        if attacker.mounted:
            modifiers += hooks.MOUNTED_STRENGTH.first(attacker) or ()
    if target.has("classic.iron-jaw"):
        modifiers.append(Modifier("classic.iron-jaw", -1, "Iron Jaw"))
    base = attacker.profile.s if mode.strength is None else mode.strength
    strength = base + sum(modifier.value for modifier in modifiers)
    rule, weapon = (held.weapon.rule, held.weapon) if held else ("classic.hits", None)
    return Hit(target, mode, strength, "close", rule, attacker, weapon, tuple(modifiers))


def blows(attacker: Fighter, target: Fighter, number: int) -> list[Hit]:
    """So many hits, with his weapons in turn."""
    grip = grip_of(attacker)
    swings = [grip[count % len(grip)] if grip else None for count in range(number)]
    return [blow(attacker, target, held, *_weakness(attacker, grip, held)) for held in swings]


def _weakness(fighter: Fighter, grip: Grip, held: Held | None) -> list[Modifier]:
    """His sound arm takes the first weapon that uses his own Strength."""
    if not fighter.has("classic.arm-wound") or (held and held.mode.strength is not None):
        return []
    second = held is not None and any(each.mode.strength is None for each in grip[: grip.index(held)])
    both_arms = second or bool(held and "classic.two-handed" in held.mode.rules)
    return [Modifier("classic.arm-wound", -1, "arm wound")] if fighter.sound_arms < 1 + both_arms else []


def deal(battle: Battle, hits: list[Hit]) -> None:
    for hit in hits:
        target = hit.target
        if not target.present:
            return
        if not (
            target.has("classic.step-aside")
            and target.alert
            and roll_over(
                battle, "classic.step-aside", f"{target.name}'s Step Aside", 4, Outcomes("Avoided.", "Hit.")
            )
        ):
            strike(battle, hit)


def prowess(fighter: Fighter) -> float:
    """A rough combat score, to tell who is the better in a fight."""
    if not fighter.alert:
        return 0
    grip = grip_of(fighter)
    dice = fighter.attacks + (len(grip) > 1) + fighter.frenzied * fighter.profile.a
    edge = 0.6 * wields(grip, "classic.parry") - fighter.carries("heavy")
    return (0 if fighter.broken else fighter.ws) + 0.9 * min(dice, 3) + edge
