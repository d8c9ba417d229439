"""Walking a route step by step, with whatever befalls a model on the way."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rules.core.checks import Outcomes
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point, between, inches
from rules.core.measure import within
from rules.core.strides import Step
from rules.modern.battle import Battle
from rules.modern.checks import check
from rules.modern.falling import fall
from rules.modern.injuries import take_out
from rules.modern.routes import danger_between
from rules.modern.state import Fighter
from rules.modern.traps import TRAP_RANGE, disturb

_RULES = {"vault": "modern.obstacles", "ladder": "modern.ladders", "climb": "modern.climbing"}
_SAFE_DROP = 2


def travel(
    battle: Battle, fighter: Fighter, steps: Sequence[Step], rule: str, verb: str, also: Iterable[str] = ()
) -> bool:
    """Move him along the steps and tell of it. False if something stopped him on the way."""
    told = 0

    def reach(number: int) -> None:
        nonlocal told
        if number > told:
            _tell(battle, fighter, steps[told : number + 1], rule, "goes on" if told else verb, also)
        told = number

    traps = battle.neutral("frag trap")
    tested: list[object] = []
    for number, step in enumerate(steps[1:], 1):
        before = steps[number - 1]
        if fighter.role == "fighter" and (step.kind == "jump" or step.kind == "leap" != before.kind):
            reach(number - 1)
            if not _springs(battle, fighter, steps[number:]):
                return False
        patch = danger_between(battle, before, step) if fighter.role == "fighter" else None
        if patch and patch not in tested:
            tested.append(patch)
            reach(number)
            what, outcomes = f"{fighter.name} braves the {patch.name}", Outcomes("Gets through.", "Overcome.")
            if not check(battle, fighter, "i", "modern.dangerous-ground", what, outcomes):
                take_out(battle, fighter, None)
                return False
        for trap in traps:
            if (
                trap.present
                and within(trap.at, step.at, TRAP_RANGE)
                and not within(trap.at, before.at, TRAP_RANGE)
            ):
                reach(number)
                if disturb(battle, fighter, trap):
                    if fighter.present:
                        footing = battle.terrain.surface_below(fighter.at)
                        fighter.at = battle.room_near(fighter, footing)
                    return False
    reach(len(steps) - 1)
    return True


def _tell(
    battle: Battle, fighter: Fighter, steps: Sequence[Step], rule: str, verb: str, also: Iterable[str]
) -> None:
    fighter.at = steps[-1].at
    cost = steps[-1].cost - steps[0].cost
    rules = [_RULES[step.kind] for step in steps[1:] if step.kind in _RULES]
    for before, step in pairwise(steps):
        if step.kind == "walk" and step.cost - before.cost > math.dist(before.at, step.at) + 0.01:
            rules.append("modern.difficult-ground")
    battle.log(
        rule,
        f"{fighter.name} {verb} {inches(cost)} to {battle.where(fighter.at)}.",
        also=[*also, *dict.fromkeys(rules)],
        trace=Trace("move", fighter.side, tuple(step.at for step in steps)),
    )


def jump_modifier(drop: float) -> Modifier:
    penalty = max(0, math.ceil(round(drop - _SAFE_DROP, 3) / 2))
    return Modifier("modern.jumping", -penalty, f"for a drop of {inches(drop)}")


def _springs(battle: Battle, fighter: Fighter, ahead: Sequence[Step]) -> bool:
    """The test to jump down, or to leap a gap that is wider than a base."""
    first, outcomes = ahead[0], Outcomes("Lands well.", "Falls.")
    if first.kind == "jump":
        what, landing = f"{fighter.name} jumps down", first.at
        passed = check(battle, fighter, "i", "modern.jumping", what, outcomes, [jump_modifier(first.drop)])
    else:
        over = next((n for n, step in enumerate(ahead) if step.kind != "leap"), len(ahead))
        far: Point = ahead[over - 1].at
        width = math.dist(fighter.at[:2], far[:2])
        landing = battle.terrain.surface_below(between(fighter.at, far, 0.5))
        what = f"{fighter.name} leaps a gap of {inches(width)}"
        passed = width <= 1.05 or check(battle, fighter, "i", "modern.leaping", what, outcomes)
    if not passed:
        fall(battle, fighter, landing)
    return passed
