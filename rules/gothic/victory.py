"""Victory points. They read only fates and hits, so they serve a game played at a table too."""

import math

from rules.gothic.state import BattleState, Ship


def squadron_crippled(ships: list[Ship]) -> bool:
    """Half of its escorts are lost, rounding up."""
    return 2 * sum(ship.lost for ship in ships) >= len(ships)


def _conceded(ships: list[Ship]) -> int:
    """For one capital ship or defence, or a whole squadron of escorts."""
    value = sum(ship.points for ship in ships)
    if all(ship.lost for ship in ships):
        return value
    left = all(ship.lost or ship.fate == "disengaged" for ship in ships)
    crippled = ships[0].crippled if ships[0].capital else left and squadron_crippled(ships)
    return math.ceil(value / 4) if crippled else math.ceil(value / 10) if left else 0


def holds_field(state: BattleState, side: int) -> bool:
    fighting = {ship.side for ship in state.ships.values() if ship.active and ship.profile.type != "defence"}
    return fighting == {side}


def hulks_held(state: BattleState, side: int) -> int:
    """The enemy hulks that it takes by holding the field."""
    hulks = sum(ship.hulk and ship.side != side for ship in state.ships.values())
    return hulks if holds_field(state, side) else 0


def victory_points(state: BattleState, side: int) -> int:
    points = state.fleets[1 - side].ordnance_lost
    for unit in state.units.values():
        ships = [state.ships[each] for each in unit.ships]
        if unit.side != side:
            together = ships[0].profile.type == "escort"
            points += _conceded(ships) if together else sum(_conceded([ship]) for ship in ships)
    if holds_field(state, side):
        points += sum(math.ceil(ship.points / 2) for ship in state.ships.values() if ship.hulk)
    return points
