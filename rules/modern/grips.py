"""Which weapons a fighter brings to a fight, and how his attack dice are shared between them."""

from collections.abc import Iterator
from itertools import combinations, cycle, islice
from typing import NamedTuple

from rules.core.geometry import EPSILON
from rules.core.names import either
from rules.modern.profiles import UNARMED, Mode
from rules.modern.state import Carried, Fighter

Grip = tuple[tuple[int, int], ...]
"""Up to two weapons, each with its mode. With none he is unarmed."""


class Blow(NamedTuple):
    """One attack die's weapon."""

    carried: Carried
    number: int

    @property
    def mode(self) -> Mode:
        return self.carried.weapon.modes[self.number]


def reach_of(mode: Mode) -> float:
    return mode.range[1] if "versatile" in mode.traits else 0


def _in_hand(fighter: Fighter) -> Iterator[tuple[tuple[int, int], Mode]]:
    for index, carried in enumerate(fighter.weapons):
        for number, mode in enumerate(carried.weapon.modes):
            if mode.fights and carried.loaded(number):
                yield (index, number), mode


def longest_reach(fighter: Fighter) -> float:
    return max((reach_of(mode) for _, mode in _in_hand(fighter)), default=0)


def grips(fighter: Fighter, distance: float = 0) -> list[Grip]:
    """Every choice that he has against a foe so far away."""
    usable = [held for held, mode in _in_hand(fighter) if distance <= reach_of(mode) + EPSILON]

    def one_handed(held: tuple[int, int]) -> bool:
        return not {"unwieldy", "paired"} & set(fighter.weapons[held[0]].weapon.modes[held[1]].traits)

    pairs = [(a, b) for a, b in combinations(filter(one_handed, usable), 2) if a[0] != b[0]]
    return [*pairs, *((each,) for each in usable), *([] if distance else [()])]


def grip_name(fighter: Fighter, grip: Grip) -> str:
    weapons = [fighter.weapons[index].weapon for index, _ in grip]
    names = [weapon.label(weapon.modes[number]) for weapon, (_, number) in zip(weapons, grip, strict=True)]
    return either(names, "and") if names else UNARMED.name


def attack_dice(fighter: Fighter, grip: Grip, charging: bool) -> list[tuple[int, str, str]]:
    """How many, as parts: each a number, its reason and its rule."""
    paired = any("paired" in fighter.weapons[i].weapon.modes[n].traits for i, n in grip)
    parts = [
        (fighter.profile.a, f"A{fighter.profile.a}", "modern.attack-dice"),
        (fighter.profile.a * (paired and charging), "Paired", "modern.paired"),
        (int(charging), "charging", "modern.charge"),
        (int(charging and "berserker" in fighter.skills), "Berserker", "modern.berserker"),
        (int(paired or len(grip) == 2), "two weapons", "modern.paired" if paired else "modern.attack-dice"),
    ]
    return [part for part in parts if part[0]]


def blows(fighter: Fighter, grip: Grip, count: int) -> list[Blow]:
    """A sidearm takes one die at most. The odd die goes to the first weapon."""
    held = [Blow(fighter.weapons[index], number) for index, number in grip]
    blades = [each for each in held if not each.mode.shoots]
    pistols = [each for each in held if each.mode.shoots][: max(0, count - bool(blades))]
    rest = cycle(blades or [Blow(Carried(weapon=UNARMED), 0)])
    return [*islice(rest, count - len(pistols)), *pistols]
