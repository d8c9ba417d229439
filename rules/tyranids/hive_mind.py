"""Whose leadership a Tyranid squadron uses on the board."""

from rules.gothic import hooks
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership
from rules.gothic.leadership import BRIDGE, shared
from rules.gothic.space import distance
from rules.gothic.state import Ship, Unit
from rules.tyranids.brood import FACTION, is_hive, is_tyranid, is_vanguard, is_vanguard_drone
from rules.tyranids.synapse import BANDS, NEXUS_REACH, Ledger, Link, synapse_value, vanguard_value

ALONE = 7
"""The leadership of a ship with no Hive Ship's to use."""
NAVIGATION = 10


def ledger_of(battle: Battle, side: int) -> Ledger:
    if saved := battle.state.facts.get(f"synapse/{side}"):
        return Ledger.model_validate_json(saved)
    ships = [ship for ship in battle.state.ships.values() if ship.side == side]
    return Ledger(influence={ship.name: 1 for ship in ships if "tyranids.powers/influence" in ship.traits})


def keep(battle: Battle, side: int, ledger: Ledger) -> None:
    battle.state.facts[f"synapse/{side}"] = ledger.model_dump_json(exclude={"rerolls"})


def hive_values(battle: Battle, ships: list[Ship]) -> list[Leadership]:
    """One for each Hive Ship in range."""
    found = []
    hives = [ship for ship in battle.fleet(ships[0].side) if is_hive(ship)]
    blasted = bool(hives) and any(battle.blasts_on(ship) for ship in ships)
    for hive in hives:
        link = Link(
            min(distance(ship.at, hive.at) for ship in ships),
            blasted or bool(battle.blasts_on(hive)),
            "tyranids.powers/imperative" in hive.traits,
            "tyranids.nexus" in hive.traits,
        )
        if value := synapse_value(link):
            own = [*hive.modifiers("leadership"), *[BRIDGE] * ("bridge" in hive.criticals)]
            if hive not in ships:
                own += shared(ships, "leadership")
            found.append(value.plus(own)._replace(lender=hive.id))
    return found


def own_values(ships: list[Ship]) -> list[Leadership]:
    return [vanguard_value(sum(map(is_vanguard_drone, ships)))] if is_vanguard(ships[0]) else []


def alone(ships: list[Ship], rule: str) -> Leadership:
    smashed = [BRIDGE] * all("bridge" in ship.criticals for ship in ships)
    return Leadership(ALONE, (*shared(ships, "leadership"), *smashed), rule)


@hooks.BORROWS_LEADERSHIP.add
def _has_none(faction: str) -> bool | None:
    return faction == FACTION or None


@hooks.LEADERSHIP.add
def _leadership(battle: Battle, ships: list[Ship], purpose: hooks.Purpose) -> Leadership | None:
    if not is_tyranid(ships[0]):
        return None
    if purpose == "navigation":
        return Leadership(NAVIGATION, rule="tyranids.navigation")
    values = hive_values(battle, ships) or [alone(ships, "tyranids.brace")]
    return max([*values, *own_values(ships)], key=lambda each: each.value)


@hooks.REROLL.add
def _influence(battle: Battle, leadership: Leadership) -> str | None:
    if not leadership.lender:
        return None
    hive = battle.ship(leadership.lender)
    ledger = ledger_of(battle, hive.side)
    if not ledger.influence.get(hive.name):
        return None
    ledger.influence[hive.name] -= 1
    keep(battle, hive.side, ledger)
    return "tyranids.powers"


@hooks.RANGES.add
def _synapse_ranges(_battle: Battle, ship: Ship) -> list[tuple[float, str]] | None:
    if not (is_hive(ship) and ship.active):
        return None
    imperative, nexus = "tyranids.powers/imperative" in ship.traits, "tyranids.nexus" in ship.traits
    values = (
        (reach, synapse_value(Link(reach, False, imperative, nexus))) for reach in (*BANDS, NEXUS_REACH)
    )
    return [(reach, f"Ld {value.value}") for reach, value in values if value]


@hooks.NOTES.add
def _influence_left(battle: Battle, unit: Unit) -> str | None:
    ship = battle.roster(unit)[0]
    left = ledger_of(battle, unit.side).influence.get(ship.name) if is_hive(ship) else None
    return None if left is None else f"Influence re-roll: {'ready' if left else 'spent'}"
