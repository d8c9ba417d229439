"""The Bait: a lone unit draws its pursuers on to the rest of its fleet."""

from rules.core.engine import Question, Scenario
from rules.core.geometry import Point
from rules.gothic import hooks
from rules.gothic.agenda import chore, step
from rules.gothic.battle import Battle
from rules.gothic.deployment import ENTRY_DEPTH, deploy, deploy_fleet, edge_zone, offer, reserves
from rules.gothic.launching import pre_launch
from rules.gothic.missions import Mission, register
from rules.gothic.space import CENTRE
from rules.gothic.state import DEPTH, WIDTH, Task, Unit, Zone

RULE = "gothic.the-bait"
DEAREST_BAIT = 250
PURSUED = 1
_HEAD_START = 61
_CREEP = 30
"""How much farther along a long edge the reinforcements may enter with each turn."""


def _bait(battle: Battle) -> Unit:
    state = battle.state
    if named := state.facts.get(f"bait/{PURSUED}"):
        return battle.unit(named)
    values = {unit.id: sum(ship.points for ship in battle.roster(unit)) for unit in reserves(battle, PURSUED)}
    allowed = [unit for unit, value in values.items() if value <= DEAREST_BAIT]
    return battle.unit(
        max(allowed, key=values.__getitem__) if allowed else min(values, key=values.__getitem__)
    )


@chore("bait-deploy")
def _deploy(battle: Battle, _task: Task) -> None:
    bait = _bait(battle)
    deploy(battle, bait, Zone(CENTRE.x - 12.5, CENTRE.y - 12.5, 25, 25, 90))
    offer(battle, PURSUED, {})
    behind = min(ship.at.x for ship in battle.members(bait)) - _HEAD_START
    deploy_fleet(battle, 1 - PURSUED, Zone(0, 0, behind, DEPTH, 90), Point(behind, CENTRE.y))


@hooks.START_OF_TURN.add
def _reinforcements_due(battle: Battle) -> list[Task] | None:
    state = battle.state
    due = state.scenario == "the-bait" and state.active == PURSUED and reserves(battle, PURSUED)
    return [Task("bait-reinforce", PURSUED)] if due else None


@step("bait-reinforce")
def _reinforce(battle: Battle, _task: Task, answer: str | None) -> Question | None:
    state = battle.state
    along = min(WIDTH, _CREEP * (state.round - 1))
    zones = {"east": edge_zone("east")}
    if along:
        zones["north"] = Zone(WIDTH - along, 0, along, ENTRY_DEPTH, 180)
        zones["south"] = Zone(WIDTH - along, DEPTH - ENTRY_DEPTH, along, ENTRY_DEPTH, 0)
    if answer is None:
        choices = {edge: f"By the {edge} edge" for edge in zones}
        if battle.fleet(PURSUED):
            choices["wait"] = "Not yet"
        return Question(
            side=PURSUED,
            rule=RULE,
            topic="reinforcements",
            prompt="Bring on your reinforcements?",
            choices=choices,
        )
    if answer == "wait":
        battle.log(RULE, f"The rest of {state.names[PURSUED]} bides its time.")
        return None
    arriving = reserves(battle, PURSUED)
    battle.log(RULE, f"The rest of {state.names[PURSUED]} arrives from the {answer}.")
    for unit in arriving:
        deploy(battle, unit, zones[answer], CENTRE)
        for ship in battle.members(unit):
            pre_launch(battle, ship)
    return None


register(
    Mission(
        Scenario(
            id="the-bait",
            name="The Bait",
            rule=RULE,
            roles=("Pursuers", "Pursued"),
            forces=("tyranids", "imperial"),
            aims=(
                "Run down the bait before its friends arrive, and score more victory points.",
                "Draw the pursuers east on to your reinforcements, and score more victory points.",
            ),
        ),
        points=(500, 750),
        steps=(Task("bait-deploy"), Task("goes-first", PURSUED)),
        battlezones=("outer-reaches", "deep-space"),
    )
)
