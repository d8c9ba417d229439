"""Knockback and Drag."""

import math
from functools import partial

from rules.core.checks import Outcomes, roll_over
from rules.core.events import Trace
from rules.core.geometry import Point, ahead, bearing, flat_distance, inches
from rules.core.measure import gap
from rules.core.shapes import STEP, TOUCH
from rules.modern.battle import Battle
from rules.modern.hits import Hit
from rules.modern.state import Fighter

RULE = "modern.knockback"
_NUDGE = 0.25


def slide(
    battle: Battle, fighter: Fighter, heading: float, distance: float, berth: float = 0
) -> tuple[Point, bool]:
    """How far he gets in a straight line, and whether it is an edge that stops him."""
    start = here = fighter.at
    strides = max(1, math.ceil(distance / _NUDGE))
    for point in map(partial(ahead, start, heading), (distance * n / strides for n in range(1, strides + 1))):
        below = battle.terrain.surface_below(point._replace(z=here.z))
        if here.z - below.z > STEP + TOUCH:
            return here, True
        if not battle.fits(fighter, below, berth):
            break
        here = below
    return here, False


def knock_back(battle: Battle, hit: Hit) -> int:
    """Push the target an inch if the hit was hard enough. The extra damage, if something is in the way."""
    target, origin = hit.target, hit.origin
    if not target.creature or origin is None:
        return 0
    strength = target.profile.s
    if hit.die is None:
        what, outcomes = (
            f"Knockback against {target.name}'s S{strength}",
            Outcomes("It tells.", "Stands firm."),
        )
        if not roll_over(battle, RULE, what, strength, outcomes):
            return 0
    elif hit.die + hit.bonus < strength:
        return 0
    start = target.at
    heading = bearing(origin, start) if flat_distance(origin, start) > TOUCH else battle.dice.die(360)
    target.at, edge = slide(battle, target, heading, 1)
    trace = Trace("move", target.side, (start, target.at))
    if edge:
        battle.log(RULE, f"{target.name} is knocked back to the edge.", trace=trace)
        battle.then("teeter", who=target.id, at=target.at)
    elif flat_distance(start, target.at) < 1 - TOUCH:
        battle.log(RULE, f"{target.name} is knocked back into something solid: +1 damage.", trace=trace)
        return 1
    else:
        battle.log(RULE, f'{target.name} is knocked back 1".', trace=trace)
    _follow(battle, hit, heading, flat_distance(start, target.at))
    return 0


def _follow(battle: Battle, hit: Hit, heading: float, distance: float) -> None:
    attacker = hit.attacker
    if hit.kind != "close" or attacker is None or attacker.role != "fighter" or battle.foes(attacker):
        return
    if battle.order(attacker.side, "knockback") == "follow":
        attacker.at, _ = slide(battle, attacker, heading, distance)
        battle.log(RULE, f"{attacker.name} follows up.")


def drag(battle: Battle, hit: Hit) -> None:
    target, origin = hit.target, hit.origin
    what, outcomes = (
        f"Drag against {target.name}'s S{target.profile.s}",
        Outcomes("It hauls.", "Stands firm."),
    )
    if origin is None or not roll_over(battle, "modern.drag", what, target.profile.s, outcomes):
        return
    start, distance = target.at, battle.dice.d3()
    target.at, edge = slide(battle, target, bearing(start, origin), min(distance, gap(start, origin)))
    moved = flat_distance(start, target.at)
    text = f"{target.name} is dragged {inches(moved)} closer (D3: {distance}), to {battle.square(target.at)}."
    battle.log("modern.drag", text, trace=Trace("move", target.side, (start, target.at)))
    if edge:
        battle.then("teeter", who=target.id, at=target.at)
