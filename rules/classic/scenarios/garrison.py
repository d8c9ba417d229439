"""Side 1 defending a place: a few on guard, the rest arriving in groups, and the raiders' way in."""

import math

from rules.classic import hooks
from rules.classic.aiming import unable
from rules.classic.battle import Battle, gap
from rules.classic.deployment import deploy
from rules.classic.hooks import Bottle
from rules.classic.missions import Goal, mission_of, step
from rules.classic.openings import EDGES, deploy_on_edge, in_reserve
from rules.classic.scenarios.errands import ways_out
from rules.classic.state import Fighter, SetupStep, Zone
from rules.classic.tunnels import CHOICES
from rules.core.geometry import Point, ahead, bearing
from rules.core.names import counted, either
from rules.core.scene import Strip

RULE = "classic.reinforcements"
ATTACKERS, DEFENDERS = 0, 1
HELP_FROM = "help-from"
"""The fact that holds the first round in which reinforcements roll."""
_POST = 5
"""How far from what he guards the bot stands a guard."""


def draw(battle: Battle, side: int, number: int) -> list[Fighter]:
    """So many of a gang at random, or all of a gang that has no more."""
    gang = battle.gang(side)
    if number >= len(gang):
        return gang
    return [gang.pop(battle.dice.pick(range(len(gang)))) for _ in range(max(1, number))]


def post_guards(battle: Battle, guards: list[Fighter], about: list[Point], margin: float, rule: str) -> None:
    """The guards ring the places in turn. The rest of the gang wait in groups, the most valuable first."""
    state, board = battle.state, battle.state.board
    posted = {guard.id for guard in guards}
    rest = sorted((each for each in battle.gang(DEFENDERS) if each.id not in posted), key=lambda f: -f.value)
    size = max(1, int(battle.figure(RULE, "group-size")))
    state.reinforcements = [rest[start : start + size] for start in range(0, len(rest), size)]
    state.fighters = [
        each for each in state.fighters if each.side != DEFENDERS or each.device or each.id in posted
    ]
    zones = {
        guard.id: Zone(
            rule=rule,
            text=f'at least {margin:g}" from every edge',
            ideal=ahead(about[number % len(about)], 45 + 360 * number / len(guards), _POST),
            strip=Strip(margin, margin, board.width - 2 * margin, board.depth - 2 * margin),
        )
        for number, guard in enumerate(guards)
    }
    deploy(battle, zones)
    for number, guard in enumerate(guards):
        guard.facing = bearing(about[number % len(about)], guard.at)
    if rest:
        groups = counted(len(state.reinforcements), "group")
        battle.log(RULE, f"{state.names[DEFENDERS]} have {len(rest)} more nearby, in {groups}.")


@step("raiders/edge")
def _edge(battle: Battle, side: int, _answer: str | None) -> None:
    rule, state = "classic.leaving-the-table", battle.state
    state.exit = state.exit or battle.dice.pick(EDGES)
    battle.log(rule, f"{state.names[side]} come from the {state.exit} edge, and may leave by it.")
    party = in_reserve(battle, side, infiltrating=False)
    deploy_on_edge(battle, party, state.exit, battle.figure(rule, "edge-depth"), rule)


WAY_IN = (
    *(choice for choice in CHOICES if choice.side == ATTACKERS),
    SetupStep("raiders/edge", ATTACKERS),
    SetupStep("infiltration"),
    SetupStep("first-turn", ATTACKERS),
)


@hooks.START_OF_TURN.add
def _reinforce(battle: Battle) -> None:
    state = battle.state
    if state.active != DEFENDERS or state.quiet or not state.reinforcements:
        return
    if state.round < int(state.facts.get(HELP_FROM, 0)):
        return
    group, die = state.reinforcements[0], battle.dice.d6()
    needs = min(6, len(group)) + int(battle.figure(RULE, "delay"))
    what = f"Reinforcements ({either([each.name for each in group], 'and')}): needs {needs}+, rolls {die}."
    if die < needs:
        battle.log(RULE, f"{what} Not yet.")
        return
    edge = battle.dice.pick(EDGES)
    battle.log(RULE, f"{what} They come from the {edge} edge.")
    state.fighters += state.reinforcements.pop(0)
    deploy_on_edge(battle, group, edge, battle.figure(RULE, "edge-depth"), RULE)
    state.placing = {}


@hooks.BOTTLE.add
def _help_is_coming(battle: Battle, side: int) -> Bottle | None:
    return Bottle(False, RULE) if side == DEFENDERS and battle.state.reinforcements else None


@hooks.END_OF_MOVEMENT.add
def _eyes_on_the_job(battle: Battle) -> None:
    """An attacker who was given no facing turns to the structure that he came for, if no enemy is nearer."""
    state = battle.state
    if not state.exit or state.active != ATTACKERS or battle.order(ATTACKERS, "facing") == "keep":
        return
    for fighter in battle.gang(ATTACKERS):
        goal = None if fighter.turn.faced or unable(fighter) else mission_of(battle).goal(battle, fighter)
        if goal and goal.target and goal.target.device and battle.sees(fighter, goal.target):
            seen = [each.at for each in battle.enemies(fighter) if each.up and battle.sees(fighter, each)]
            if all(gap(fighter.at, goal.at) <= gap(fighter.at, enemy) for enemy in seen):
                fighter.facing = bearing(fighter.at, goal.at)


def way_home(battle: Battle, fighter: Fighter) -> Goal | None:
    return next((Goal(place) for place in ways_out(battle, fighter)), None)


def nearest_few(battle: Battle, fighter: Fighter, place: Point, number: int) -> bool:
    """Whether he is among those of his side who are best placed to go there."""
    able = [each for each in battle.gang(fighter.side) if each.alert and not each.broken and not each.foes]
    able.sort(key=lambda each: math.dist(each.at, place) + 12 * each.carries("heavy"))
    return any(each is fighter for each in able[:number])
