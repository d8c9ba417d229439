"""The Raiders: a small force falls on a fleet twice its size that is not ready for it."""

from typing import cast

from rules.core.engine import Question, Scenario
from rules.core.events import Modifier
from rules.core.geometry import Point
from rules.gothic import hooks
from rules.gothic.agenda import set_up_choice, step
from rules.gothic.battle import Battle
from rules.gothic.deployment import deploy_fleet, edge_zone, ranks
from rules.gothic.missions import Mission, mission_of, register
from rules.gothic.sky import BATTLEZONES
from rules.gothic.space import HEADINGS, cm, distance
from rules.gothic.state import DEPTH, WIDTH, Edge, Ship, Task, Unit, Zone

RULE = "gothic.the-raiders"
INLAND = Zone(30, 30, WIDTH - 60, DEPTH - 60)
"""All that is 30 cm or more from every edge."""
_APART = 20


@step("raiders-deploy")
def _deploy(battle: Battle, task: Task, answer: str | None) -> Question | None:
    if answer is None:
        choices = {edge: edge.capitalize() for edge in ("east", "west", "north", "south")}
        return set_up_choice(task.side, RULE, "Which edge does your fleet face?", choices)
    turns = battle.dice.d6()
    battle.state.facts["surprised"] = str(turns)
    battle.log(RULE, f"{battle.state.names[task.side]} has -1 Ld until the end of turn {turns}.")
    battle.state.facts["facing"] = answer
    deploy_fleet(battle, task.side, INLAND._replace(heading=_heading(battle)))
    return None


@step("move-on")
def _move_on(battle: Battle, task: Task, answer: str | None) -> Question | None:
    if answer is None:
        choices = {edge: f"The {edge}" for edge in ("south", "north", "west", "east")}
        return set_up_choice(
            task.side, mission_of(battle).scenario.rule, "Which edge do you attack from?", choices
        )
    deploy_fleet(battle, task.side, edge_zone(cast("Edge", answer)))
    return None


def _heading(battle: Battle) -> float:
    return HEADINGS[cast("Edge", battle.state.facts["facing"])]


def _misplaced(battle: Battle, unit: Unit, at: Point) -> str | None:
    if unit.side == 0:
        return None
    berths = ranks(battle.roster(unit), at, _heading(battle), INLAND)
    for other in battle.units(1):
        away = min(distance(ship.at, berth) for ship in battle.members(other) for berth in berths)
        if other is not unit and away < _APART - 0.01:
            return f"That is {cm(away)} from {other.name}; the defender's units set up {_APART} cm apart."
    return None


@hooks.LEADERSHIP_MODIFIER.add
def _surprised(battle: Battle, ships: list[Ship], _purpose: hooks.Purpose) -> Modifier | None:
    state = battle.state
    reeling = ships[0].side == 1 and state.round <= int(state.facts.get("surprised", -1))
    return Modifier(RULE, -1, "surprised") if reeling else None


register(
    Mission(
        Scenario(
            id="the-raiders",
            name="The Raiders",
            rule=RULE,
            roles=("Raiders", "Defender"),
            forces=("tyranids", "imperial"),
            aims=(
                "Strike before they gather, and lead on victory points when you leave or turn 8 ends.",
                "Gather your fleet, and lead on victory points when they leave or turn 8 ends.",
            ),
        ),
        points=(500, 1000),
        steps=(Task("raiders-deploy", 1), Task("move-on", 0), Task("goes-first", 0)),
        battlezones=tuple(BATTLEZONES),
        rounds=8,
        misplaced=_misplaced,
    )
)
