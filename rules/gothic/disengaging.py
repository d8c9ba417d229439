"""Slipping away from a battle."""

from rules.core.events import Modifier
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership
from rules.gothic.leadership import for_test, take_test
from rules.gothic.space import TOUCH, distance, gap_to
from rules.gothic.state import Ship, Unit

RULE = "gothic.disengaging"
_BLASTS, _NEAR = 5, 15


def chance_to_leave(battle: Battle, ships: list[Ship]) -> Leadership:
    state, side = battle.state, ships[0].side
    blasts = sum(any(distance(ship.at, each) <= _BLASTS + TOUCH for ship in ships) for each in state.blasts)
    cover = any(gap_to(each, ship.at) <= _NEAR + TOUCH for each in state.sky.features for ship in ships)
    hunters = [enemy.at for enemy in battle.enemies(side)] + [
        wave.at for wave in state.waves if wave.side != side
    ]
    near = sum(any(distance(ship.at, at) <= _NEAR + TOUCH for ship in ships) for at in hunters)
    modifiers = (
        Modifier(RULE, blasts, "blast markers"),
        Modifier(RULE, 3 * bool(cover or state.sky.flaring or state.sky.radiation), "phenomena"),
        Modifier(RULE, -near, "enemies near"),
    )
    return for_test(battle, ships).plus(each for each in modifiers if each.value)


def free_to_leave(battle: Battle, unit: Unit) -> list[Ship]:
    ships = [] if unit.standby or unit.turn.tried_leaving else battle.members(unit)
    return [
        ship
        for ship in ships
        if ship.profile.type != "defence" and not ship.turn.latched and not battle.grappled(ship)
    ]


def must_leave(battle: Battle, unit: Unit) -> bool:
    ships = free_to_leave(battle, unit)
    return bool(ships) and (unit.leaving or for_test(battle, ships).value <= 1)


def try_to_leave(battle: Battle, unit: Unit) -> None:
    """Escorts test together. Capital ships test singly, and one that fails goes its own way."""
    ships = free_to_leave(battle, unit)
    unit.turn.tried_leaving = True
    for group in [[ship] for ship in ships] if ships[0].capital else [ships]:
        name = group[0].name if len(group) == 1 else unit.name
        gone = take_test(battle, unit, RULE, f"{name} tries to disengage", chance_to_leave(battle, group))
        for ship in group:
            ship.turn.boarding = ""
            if gone:
                ship.fate = "disengaged"
            else:
                ship.turn.silenced = "failed to disengage"
        battle.log(
            RULE, f"{name} is out of the battle." if gone else f"{name} cannot fire or launch this turn."
        )
        if not gone and group[0].capital and len(unit.ships) > 1:
            _detach(battle, unit, group[0])


def _detach(battle: Battle, unit: Unit, ship: Ship) -> None:
    unit.ships.remove(ship.id)
    ship.unit = ship.id
    update = {"id": ship.id, "name": ship.name, "ships": [ship.id]}
    battle.state.units[ship.id] = unit.model_copy(update=update, deep=True)
