"""Surprise Attack: a fleet is caught in orbit, with most of its ships on standby."""

import math
from itertools import cycle

from rules.core.engine import Question, Scenario
from rules.core.geometry import Point, ahead, bearing
from rules.core.names import counted
from rules.gothic.agenda import chore, set_up_choice, step
from rules.gothic.battle import Battle
from rules.gothic.deployment import deploy, offer, reserves
from rules.gothic.flight import next_id
from rules.gothic.forces import Squadron, Vessel
from rules.gothic.missions import Mission, register
from rules.gothic.muster import enlist
from rules.gothic.scenarios.the_raiders import INLAND
from rules.gothic.space import CENTRE, cm, gap_to
from rules.gothic.state import Task, Unit, Wave, Zone

RULE = "gothic.surprise-attack"
DEFENDER = 1
DEFENCE_LEADERSHIP, MINE_PRICE = 7, 5
_BERTHED = 15
_LISTED = 25


@chore("surprise-defences")
def _defences(battle: Battle, _task: Task) -> None:
    """Platforms while the points last, and mines with the rest."""
    state, known = battle.state, battle.codex
    fleet, planet = state.fleets[DEFENDER], battle.features("planet")[0]
    points = left = max(0, battle.dice.total(math.ceil(fleet.points / 500)) * 10 - fleet.defences_lost)
    platforms = 0
    for key in cycle(known.factions[fleet.faction].defences):
        hull = known.hulls[key]
        if not 0 < hull.points <= left or platforms == _LISTED // 2:
            break
        left, platforms = left - hull.points, platforms + 1
        name = f"{hull.profile.name} {platforms}"
        vessel = Vessel(
            name=name, hull=key, profile=hull.profile, points=hull.points, leadership=DEFENCE_LEADERSHIP
        )
        enlist(state, DEFENDER, Squadron(name=name, ships=(vessel,)))
    mines, kind = left // MINE_PRICE + fleet.mines, known.ordnance["mines"]
    for n in range(mines):
        at = ahead(planet.at, 360 * n / mines, planet.radius + planet.well)
        state.waves.append(
            Wave(
                id=next_id(battle),
                side=DEFENDER,
                kind=kind,
                strength=1,
                speed=kind.speed,
                at=at,
                heading=0,
                points=MINE_PRICE,
            )
        )
    bought = f"{counted(platforms, 'platform')} and {counted(mines, 'mine')}"
    battle.log("gothic.defences", f"{state.names[DEFENDER]} has {points} points of defences: {bought}.")
    for unit in reserves(battle, DEFENDER):
        unit.standby = not _fixed(battle, unit)
    alert = battle.dice.d3()
    state.facts["alert"] = str(alert)
    battle.log(RULE, f"{counted(alert, 'unit')} of it will be on alert.")


def _fixed(battle: Battle, unit: Unit) -> bool:
    return battle.roster(unit)[0].profile.type == "defence"


@step("surprise-alert")
def _alert(battle: Battle, _task: Task, answer: str | None) -> Question | None:
    facts = battle.state.facts
    if answer:
        battle.unit(answer).standby = False
        facts["alert"] = str(int(facts["alert"]) - 1)
        battle.log("gothic.standby", f"{battle.unit(answer).name} is on alert.")
    asleep = [unit for unit in reserves(battle, DEFENDER) if unit.standby]
    if not asleep or facts["alert"] == "0":
        return None
    asleep.sort(key=lambda unit: -sum(ship.points for ship in battle.roster(unit)))
    choices = {unit.id: unit.name for unit in asleep[:_LISTED]}
    return set_up_choice(DEFENDER, RULE, f"Which unit is on alert? {facts['alert']} to pick.", choices)


@chore("surprise-deploy")
def _deploy(battle: Battle, _task: Task) -> None:
    planet, units = battle.features("planet")[0], reserves(battle, DEFENDER)
    reach = planet.radius + max(_BERTHED, planet.well)
    orbit = Zone(CENTRE.x - reach, CENTRE.y - reach, 2 * reach, 2 * reach)
    zones = {unit.id: [orbit if unit.standby or _fixed(battle, unit) else INLAND] for unit in units}
    for n, unit in enumerate(units):
        near = ahead(CENTRE, 360 * n / len(units), planet.radius + 9)
        deploy(battle, unit, zones[unit.id][0], near, towards=ahead(near, bearing(CENTRE, near), 10))
    offer(battle, DEFENDER, zones)


def _misplaced(battle: Battle, unit: Unit, at: Point) -> str | None:
    planet = battle.features("planet")[0]
    limit = _BERTHED if unit.standby else planet.well if _fixed(battle, unit) else math.inf
    if (away := gap_to(planet, at)) > limit:
        return f"That is {cm(away)} from the planet; {unit.name} sets up within {cm(limit)} of it."
    return None


def _facing(_battle: Battle, unit: Unit, at: Point) -> float | None:
    return (bearing(CENTRE, at) + 90) % 360 if unit.standby else None


register(
    Mission(
        Scenario(
            id="surprise-attack",
            name="Surprise Attack",
            rule=RULE,
            roles=("Attacker", "Defender"),
            forces=("tyranids", "imperial"),
            aims=(
                "Strike the fleet at anchor before it wakes, and score more victory points.",
                "Get your ships off standby, and score more victory points.",
            ),
        ),
        points=(750, 750),
        steps=(
            Task("surprise-defences"),
            Task("surprise-alert"),
            Task("surprise-deploy"),
            Task("move-on", 0),
            Task("goes-first", 0),
        ),
        battlezones=("primary-biosphere", "inner-biosphere"),
        central_planet=True,
        misplaced=_misplaced,
        facing=_facing,
    )
)
