"""What each of a unit's guns can fire at: range, arc, sight and target priority."""

from typing import NamedTuple

from rules.core.geometry import Point
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle
from rules.gothic.profiles import Arc, Weapon
from rules.gothic.space import TOUCH, arcs_of, distance, entry, entry_to, gap_to, near_line
from rules.gothic.state import BLAST_RADIUS, Feature, Ship, Unit, Wave

IN_ASTEROIDS = 10
"""The range of any weapon inside a field."""


class Mark(NamedTuple):
    """Something that a ship has in sight."""

    distance: float
    thing: Ship | Wave
    arcs: tuple[Arc, ...]

    @property
    def target(self) -> str:
        """What a player names to fire at it."""
        return self.thing.unit if isinstance(self.thing, Ship) and self.thing.active else self.thing.id


class Shot(NamedTuple):
    """One weapon laid on one target."""

    ship: Ship
    slot: int
    weapon: Weapon
    strength: int
    """What it has not yet fired, before any halving."""
    marks: list[Mark]
    """The target's ships that it bears on, nearest first."""
    test: bool
    """It bears on a nearer enemy too."""


def asteroids_round(battle: Battle, at: Point) -> Feature | None:
    return next((each for each in battle.features("asteroids") if not gap_to(each, at)), None)


def in_sight(battle: Battle, start: Point, end: Point, hulks: list[Ship]) -> bool:
    for feature in battle.state.sky.features:
        if feature.kind == "cloud" or entry_to(feature, start, end) is None:
            continue
        inside = not gap_to(feature, start), not gap_to(feature, end)
        if feature.kind == "planet" and any(inside):
            continue
        if not (feature.kind == "asteroids" and all(inside) and distance(start, end) <= IN_ASTEROIDS + TOUCH):
            return False
    return not any(
        entry(start, end, hulk.at, hulk.radius) and distance(end, hulk.at) > hulk.radius for hulk in hulks
    )


def through_blasts(battle: Battle, start: Point, end: Point) -> bool:
    if near_line(battle.state.blasts, start, end, BLAST_RADIUS) is not None:
        return True
    return any(entry_to(cloud, start, end) is not None for cloud in battle.features("cloud"))


def cannot_fire(battle: Battle, ship: Ship) -> str:
    if (ship.crippled or ship.order == "brace") and asteroids_round(battle, ship.at):
        return "cannot fire among asteroids while braced or crippled"
    return condition.silenced(battle, ship)


def ready_guns(ship: Ship) -> list[tuple[int, Weapon, int]]:
    """Each battery and lance with strength left: its place in the profile, and that strength."""
    return [
        (slot, weapon, left)
        for slot, weapon in enumerate(ship.profile.weapons)
        if weapon.kind in ("battery", "lance")
        and condition.working(ship, weapon)
        and (left := weapon.strength - ship.turn.fired.get(slot, 0)) > 0
    ]


def shots(battle: Battle, unit: Unit, *, nearest_only: bool = False) -> dict[str, list[Shot]]:
    """Every weapon that may fire at each target. With ``nearest_only``, each has just one."""
    enemies, hulks = battle.enemies(unit.side), battle.hulks()
    things: list[Ship | Wave] = [*enemies]
    targeting = hooks.TARGETING.first(battle, unit.side)
    if not targeting:
        things += [hulk for hulk in hulks if hulk.side != unit.side]
        things += [wave for wave in battle.state.waves if wave.side != unit.side]
    found: dict[str, list[Shot]] = {}
    for ship in battle.members(unit):
        if not (guns := ready_guns(ship)):
            continue
        marks = _marks(battle, ship, things, max(weapon.range for _, weapon, _ in guns), hulks)
        if not marks or cannot_fire(battle, ship):
            continue
        priority = (
            None if targeting else min(enemies, key=lambda each: distance(each.at, ship.at), default=None)
        )
        for slot, weapon, left in guns:
            borne = [
                mark
                for mark in marks
                if mark.distance <= weapon.range + TOUCH and any(arc in weapon.arcs for arc in mark.arcs)
            ]
            if targeting and borne:
                spotted = frozenset() if nearest_only else targeting.spotted
                borne = [mark for mark in borne if mark.target == borne[0].target or mark.thing.id in spotted]
            for target, (at, test) in _choices(borne, priority).items():
                fired = f"{target}/{weapon.kind}" in unit.turn.volleys
                if not fired and not (test and unit.turn.free_choice is False):
                    test = test and not unit.turn.free_choice
                    found.setdefault(target, []).append(Shot(ship, slot, weapon, left, at, test))
    return found


def _marks(
    battle: Battle, ship: Ship, things: list[Ship | Wave], reach: float, hulks: list[Ship]
) -> list[Mark]:
    at = ship.at
    marks = [
        Mark(away, thing, arcs_of(at, ship.heading, thing.at))
        for thing in things
        if (away := distance(at, thing.at)) <= reach + TOUCH and in_sight(battle, at, thing.at, hulks)
    ]
    return sorted(marks, key=lambda mark: mark.distance)


def _choices(borne: list[Mark], priority: Ship | None) -> dict[str, tuple[list[Mark], bool]]:
    """A weapon's marks by target, and whether each target takes a test."""
    bound = next((mark for mark in borne if priority and mark.target == priority.unit), None)
    ordnance = next((mark for mark in borne if isinstance(mark.thing, Wave)), None)
    choices: dict[str, tuple[list[Mark], bool]] = {}
    for mark in borne:
        first = ordnance if isinstance(mark.thing, Wave) else bound
        test = first is not None and first.target != mark.target and first.distance < mark.distance - TOUCH
        choices.setdefault(mark.target, ([], test))[0].append(mark)
    return choices
