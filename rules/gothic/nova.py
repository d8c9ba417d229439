"""The nova cannon."""

from rules.core.errors import RefusalError
from rules.core.events import Trace
from rules.core.geometry import Point, ahead, compass
from rules.gothic import condition, hooks
from rules.gothic.aiming import asteroids_round, in_sight
from rules.gothic.battle import Battle
from rules.gothic.damage import Attack, strike, tell_hits
from rules.gothic.orders import threaten
from rules.gothic.ordnance import remove
from rules.gothic.space import TOUCH, arcs_of, cm, distance, on_table
from rules.gothic.state import ORDNANCE_RADIUS, Ship, Unit

TEMPLATE, HOLE = 2.5, 0.6
"""Radii."""
LEAST_RANGE = 30
_DIRECTIONS = 24


def cannons(battle: Battle, unit: Unit) -> list[tuple[Ship, int]]:
    """Those that have not fired, each with its place in its ship's profile."""
    return [
        (ship, slot)
        for ship in battle.members(unit)
        for slot, weapon in enumerate(ship.profile.weapons)
        if weapon.kind == "nova" and slot not in ship.turn.fired
    ]


def why_not(battle: Battle, ship: Ship, slot: int, target: Ship) -> str | None:
    weapon, edge = ship.profile.weapons[slot], distance(ship.at, target.at) - TEMPLATE
    if silenced := condition.silenced(battle, ship):
        return f"{ship.name} {silenced}."
    if not condition.working(ship, weapon):
        return f"The prow weapons of {ship.name} are out."
    if ship.crippled or ship.order in (*condition.MANOEUVRES, "brace") or asteroids_round(battle, ship.at):
        return "A nova cannon cannot fire when crippled, among asteroids, or on an order that weakens guns."
    if "front" not in arcs_of(ship.at, ship.heading, target.at):
        return f"{target.name} is not in the front arc of {ship.name}."
    if not LEAST_RANGE - TOUCH <= edge <= weapon.range + TOUCH:
        return (
            f"The shell would land {cm(edge)} away; a nova cannon fires {LEAST_RANGE} to {cm(weapon.range)}."
        )
    if not in_sight(battle, ship.at, target.at, battle.hulks()):
        return f"A hulk or a celestial phenomenon blocks the line of fire to {target.name}."
    return None


def aimed(battle: Battle, unit: Unit, things: list[Ship]) -> list[tuple[Ship, int, Ship]]:
    """Every cannon with every one of these that it can fire at, nearest first."""
    found = [
        (ship, slot, target)
        for ship, slot in cannons(battle, unit)
        for target in things
        if not why_not(battle, ship, slot, target)
    ]
    return sorted(found, key=lambda each: distance(each[0].at, each[2].at))


def fire_nova(battle: Battle, unit: Unit, target_id: str) -> None:
    """One cannon fires. A squadron with two fires twice."""
    things = [each for each in battle.named(target_id) if each.side != unit.side]
    if not (ready := cannons(battle, unit)):
        raise RefusalError(f"{unit.name} has no nova cannon left to fire.")
    if not things:
        raise RefusalError(f"{battle.name_of(target_id)} is not an enemy on the table.")
    if not (laid := aimed(battle, unit, things)):
        raise RefusalError(why_not(battle, *ready[0], things[0]))
    ship, slot, target = laid[0]
    ship.turn.fired[slot] = 1
    hooks.EXPOSED.all(battle, ship, None)
    if not ship.capital:
        return
    threaten(battle, target, 1, ship)
    at, told = _scatter(battle, target.at, distance(ship.at, target.at) - TEMPLATE)
    text = f"{ship.name} fires its nova cannon at {target.name}: {told}."
    battle.log("gothic.nova-cannon", text, trace=Trace("burst", ship.side, (at,), TEMPLATE))
    _burst(battle, ship, at)


def _scatter(battle: Battle, at: Point, reach: float) -> tuple[Point, str]:
    if battle.dice.d6() > 6 - battle.figure("gothic.nova-cannon", "hit-faces"):
        return at, "dead on"
    heading = battle.dice.die(_DIRECTIONS) * 360 / _DIRECTIONS
    drift = battle.dice.total(1 if reach <= 45 else 2 if reach <= 60 else 3)
    return ahead(at, heading, drift), f"it scatters {drift} cm {compass(heading)}"


def _burst(battle: Battle, ship: Ship, at: Point) -> None:
    state = battle.state
    waves = [wave for wave in state.waves if distance(wave.at, at) <= TEMPLATE + ORDNANCE_RADIUS]
    caught = [
        each
        for each in state.ships.values()
        if each.present and distance(each.at, at) <= TEMPLATE + each.radius
    ]
    for wave in waves:
        remove(battle, wave)
        battle.log("gothic.nova-cannon", f"The shell destroys the {wave.kind.name} ({wave.id}).")
    for each in caught:
        hits = battle.dice.d6() if distance(each.at, at) <= HOLE + each.radius else 1
        battle.log("gothic.nova-cannon", f"The shell catches {each.name}. {tell_hits(hits)}")
        strike(battle, each, hits, Attack(ship.at, ship.id, shields=True, unit=ship.unit))
    if not waves and not caught and on_table(at):
        state.blasts.append(at)
