"""Charges."""

from typing import NamedTuple

from rules.core.checks import Outcomes
from rules.core.events import Modifier
from rules.core.geometry import EPSILON, bearing, inches
from rules.core.measure import gap
from rules.core.paths import Route
from rules.core.sight import Cover
from rules.core.strides import steps_of
from rules.modern.aiming import distraction
from rules.modern.battle import Battle
from rules.modern.checks import check
from rules.modern.fighting import coup_de_grace, fight, helpless_near, in_reach
from rules.modern.grips import Grip, longest_reach
from rules.modern.routes import Way, beside, cut, survey, way_to
from rules.modern.state import Fighter
from rules.modern.travel import travel

RULE = "modern.charge"
LONGEST_ROLL = 3


class Run(NamedTuple):
    route: Route
    """To base contact."""
    needs: float
    """The inches that will do: fewer with a Versatile weapon, or for a coup de grace."""


def pace(fighter: Fighter) -> int:
    """A charge, before its D3."""
    return fighter.profile.m - ("heavy-carapace" in fighter.gear)


def plan_charge(
    battle: Battle, fighter: Fighter, target: Fighter, way: Way = "", limit: float = 0
) -> Run | None:
    """None if even the best roll would fall short, unless a longer ``limit`` is given."""
    spare = 1 - 0.02 if target.condition == "down" else longest_reach(fighter)
    budget = limit or pace(fighter) + LONGEST_ROLL + spare
    if gap(fighter.at, target.at) > budget:
        return None
    around = survey(battle, fighter, budget + 0.01, way, berth=0)
    route = way_to(battle, fighter, around, beside(battle, fighter, target.at))
    return Run(route, max(0, route.cost - spare)) if route else None


def charge_chance(fighter: Fighter, run: Run) -> float:
    return sum(pace(fighter) + die >= run.needs - 0.01 for die in range(1, LONGEST_ROLL + 1)) / LONGEST_ROLL


def rush(battle: Battle, fighter: Fighter, target: Fighter, run: Run, rule: str = RULE) -> bool:
    """Roll the distance and move, halting an inch from enemies if it is short. False if he was stopped."""
    die = battle.dice.d3()
    budget, heavy = pace(fighter) + die, "heavy-carapace" in fighter.gear
    sums = f"M{fighter.profile.m}{', -1 heavy carapace' * heavy}, +{die} on a D3"
    text = f'{fighter.name} charges {target.name}, {inches(run.route.cost)} away, with {budget}" ({sums}).'
    battle.log(rule, text, also=[RULE, *["modern.heavy-carapace"] * heavy])
    steps = steps_of(run.route)
    if run.route.cost > budget + 0.01:
        steps = cut(battle, fighter, steps, budget + EPSILON)
    arrived = travel(battle, fighter, steps, RULE, "runs")
    if fighter.condition == "standing":
        fighter.facing = bearing(fighter.at, target.at)
    return arrived and fighter.condition == "standing"


def charge(battle: Battle, fighter: Fighter, target: Fighter, run: Run, grip: Grip | None) -> None:
    if "fearsome" in target.skills and target.condition != "down":
        what, outcomes = (
            f"{fighter.name} faces the Fearsome {target.name}",
            Outcomes("Goes in.", "Dares not."),
        )
        if not check(battle, fighter, "wil", "modern.fearsome", what, outcomes):
            if activation := battle.activation_of(fighter):
                activation.actions = 0
            return
    unseen = battle.sight(fighter.at, target.at) is Cover.BLOCKED
    if not rush(battle, fighter, target, run):
        return
    reached = [each for each in in_reach(battle, fighter) if not distraction(battle, fighter, each)]
    foe = next((each for each in reached if each is target), None) or next(iter(battle.foes(fighter)), None)
    victims = sorted(helpless_near(battle, fighter), key=lambda each: each is not target)
    if foe and not distraction(battle, fighter, foe):
        blind = Modifier(RULE, -(unseen and foe is target), "charging blind")
        fight(battle, fighter, [foe], grip, charging=True, modifiers=[blind])
    elif victims:
        coup_de_grace(battle, fighter, victims[0])
    else:
        battle.log(RULE, "The charge comes to nothing.")
