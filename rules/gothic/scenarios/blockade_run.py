"""Blockade Run: a small force has six turns to cross the table."""

import math

from rules.core.engine import Scenario
from rules.core.geometry import Point
from rules.gothic.agenda import chore
from rules.gothic.battle import Battle, middle
from rules.gothic.deployment import centre_of, deploy, deploy_fleet, edge_zone, offer, reserves
from rules.gothic.missions import Mission, register
from rules.gothic.space import CENTRE
from rules.gothic.state import DEPTH, WIDTH, Ship, Task, Unit, Zone
from rules.gothic.victory import victory_points

RULE = "gothic.blockade-run"
RUNNER = 0
_THIRDS = [Zone(n * WIDTH / 3, 0, WIDTH / 3, DEPTH - 60) for n in range(3)]


@chore("blockade-deploy")
def _blockade(battle: Battle, task: Task) -> None:
    zones = {}
    for unit in reserves(battle, task.side):
        zone = _THIRDS[battle.dice.d3() - 1]
        zones[unit.id] = [zone]
        deploy(battle, unit, zone, centre_of(zone), towards=Point(CENTRE.x, DEPTH))
    offer(battle, task.side, zones)


@chore("runner-deploy")
def _runners(battle: Battle, task: Task) -> None:
    """The bot picks the third that is least guarded."""
    guards = battle.enemies(task.side)
    thinnest = min(
        _THIRDS, key=lambda zone: sum(ship.points for ship in guards if 0 <= ship.at.x - zone.x <= zone.width)
    )
    deploy_fleet(battle, task.side, edge_zone("south", 15), Point(centre_of(thinnest).x, DEPTH - 15))


def _score(battle: Battle, side: int) -> int:
    through = [ship for ship in battle.state.ships.values() if ship.side == side and ship.fate == "escaped"]
    bonus = sum(math.ceil(ship.points / 4) if ship.crippled else ship.points for ship in through)
    return victory_points(battle.state, side) + bonus


def _goal(battle: Battle, unit: Unit) -> Point | None:
    ships = battle.members(unit)
    return Point(middle(ships).x, -60) if unit.side == RUNNER and ships else None


def _escapes(_battle: Battle, ship: Ship) -> bool:
    return ship.side == RUNNER and ship.at.y < 0


register(
    Mission(
        Scenario(
            id="blockade-run",
            name="Blockade Run",
            rule=RULE,
            roles=("Runner", "Blockader"),
            forces=("tyranids", "imperial"),
            aims=(
                "Take your ships off the north edge within 6 turns: each scores its value.",
                "Cripple or destroy the runners before they leave by the north edge.",
            ),
        ),
        points=(500, 1000),
        steps=(Task("blockade-deploy", 1), Task("runner-deploy", RUNNER), Task("roll-for-first-turn")),
        battlezones=("outer-reaches", "deep-space"),
        rounds=6,
        score=_score,
        goal=_goal,
        escapes=_escapes,
    )
)
