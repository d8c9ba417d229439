"""Whose leadership a Tyranid squadron uses on the board."""

from rules.core.events import Modifier
from rules.gothic import hooks
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership
from rules.gothic.leadership import BRIDGE, shared
from rules.gothic.space import distance
from rules.gothic.state import Ship, Unit
from rules.tyranids.brood import FACTION, is_hive, is_tyranid, is_vanguard, is_vanguard_drone
from rules.tyranids.synapse import (
    ALONE,
    BANDS,
    IMPERATIVE,
    INFLUENCE,
    NEXUS,
    NEXUS_REACH,
    RULE,
    Ledger,
    Link,
    lone_value,
    synapse_value,
    vanguard_value,
)

NAVIGATION = 10


def ledger_of(battle: Battle, side: int) -> Ledger:
    if saved := battle.state.facts.get(f"synapse/{side}"):
        return Ledger.model_validate_json(saved)
    ships = [ship for ship in battle.state.ships.values() if ship.side == side]
    return Ledger(influence={ship.name: 1 for ship in ships if INFLUENCE in ship.traits})


def keep(battle: Battle, side: int, ledger: Ledger) -> None:
    battle.state.facts[f"synapse/{side}"] = ledger.model_dump_json(exclude={"rerolls"})


def link_to(hive: Ship, away: float, blast_marker: bool = False) -> Link:
    return Link(away, blast_marker, IMPERATIVE in hive.traits, NEXUS in hive.traits)


def _blasted(battle: Battle, ships: list[Ship]) -> bool:
    return any(battle.blasts_on(ship) for ship in ships)


def hive_values(battle: Battle, ships: list[Ship]) -> list[Leadership]:
    """One for each Hive Ship in range."""
    found = []
    hives = [ship for ship in battle.fleet(ships[0].side) if is_hive(ship)]
    blasted = bool(hives) and _blasted(battle, ships)
    for hive in hives:
        away = min(distance(ship.at, hive.at) for ship in ships)
        if value := synapse_value(link_to(hive, away, blasted or bool(battle.blasts_on(hive)))):
            own = [*hive.modifiers("leadership"), *[BRIDGE] * ("bridge" in hive.criticals)]
            if hive.unit != ships[0].unit:
                own += shared(ships, "leadership")
            found.append(value.plus(own)._replace(lender=hive.id))
    return found


def own_values(battle: Battle, ships: list[Ship]) -> list[Leadership]:
    if not is_vanguard(ships[0]):
        return []
    return [vanguard_value(sum(map(is_vanguard_drone, ships)), _blasted(battle, ships))]


def alone(battle: Battle, ships: list[Ship], rule: str) -> Leadership:
    return lone_value(_blasted(battle, ships), rule).plus(_handicaps(ships))


def _handicaps(ships: list[Ship]) -> list[Modifier]:
    return [*shared(ships, "leadership"), *[BRIDGE] * all("bridge" in ship.criticals for ship in ships)]


@hooks.BORROWS_LEADERSHIP.add
def _has_none(faction: str) -> bool | None:
    return faction == FACTION or None


@hooks.LEADERSHIP.add
def _leadership(battle: Battle, ships: list[Ship], purpose: hooks.Purpose) -> Leadership | None:
    if not is_tyranid(ships[0]):
        return None
    if purpose == "navigation":
        return Leadership(NAVIGATION, rule="tyranids.navigation")
    values = hive_values(battle, ships)
    if purpose == "brace" and not values:
        values.append(Leadership(ALONE, tuple(_handicaps(ships)), "tyranids.brace"))
    values += own_values(battle, ships)
    return max(values, key=lambda each: each.value) if values else alone(battle, ships, RULE)


@hooks.REROLL.add
def _influence(battle: Battle, leadership: Leadership) -> str | None:
    if not leadership.lender:
        return None
    hive = battle.ship(leadership.lender)
    ledger = ledger_of(battle, hive.side)
    if not ledger.influence.get(hive.name):
        return None
    ledger.spend(hive.name)
    keep(battle, hive.side, ledger)
    return "tyranids.powers"


@hooks.RANGES.add
def _synapse_ranges(_battle: Battle, ship: Ship) -> list[tuple[float, str]] | None:
    if not (is_hive(ship) and ship.active):
        return None
    values = ((reach, synapse_value(link_to(ship, reach))) for reach in (*BANDS, NEXUS_REACH))
    return [(reach, f"Ld {value.value}") for reach, value in values if value]


@hooks.NOTES.add
def _influence_left(battle: Battle, unit: Unit) -> str | None:
    ship = battle.roster(unit)[0]
    left = ledger_of(battle, unit.side).influence.get(ship.name) if is_hive(ship) else None
    return None if left is None else f"Influence re-roll: {'ready' if left else 'spent'}"
