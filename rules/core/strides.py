"""A route as short steps, so that a move can stop part of the way."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.geometry import EPSILON, Point, between
from rules.core.moves import Route

STRIDE = 0.5


class Step(NamedTuple):
    """A point of a move, about half an inch after the one before."""

    at: Point
    cost: float
    """Of the whole move so far."""
    kind: str
    drop: float = 0
    """The height fallen on reaching it."""


def steps_of(route: Route) -> list[Step]:
    steps = [Step(route.start, 0.0, "walk")]
    for leg in route.legs:
        start, spent = steps[-1].at, steps[-1].cost
        if leg.kind == "jump":
            steps.append(Step(leg.to, spent + leg.cost, leg.kind, start.z - leg.to.z))
            continue
        count = max(1, math.ceil(math.dist(start, leg.to) / STRIDE - EPSILON))
        steps += [
            Step(between(start, leg.to, n / count), spent + leg.cost * n / count, leg.kind)
            for n in range(1, count)
        ]
        steps.append(Step(leg.to, spent + leg.cost, leg.kind))
    return steps


def paid_for(steps: Sequence[Step], budget: float) -> list[Step]:
    """As much of a route as the budget pays for, whether or not a model could stay where it ends."""
    paid = [step for step in steps if step.cost <= budget + EPSILON]
    if len(paid) < len(steps) and steps[len(paid)].kind == "walk" and budget - paid[-1].cost > 0.01:
        last, beyond = paid[-1], steps[len(paid)]
        share = (budget - last.cost) / (beyond.cost - last.cost)
        paid.append(Step(between(last.at, beyond.at, share), budget, "walk"))
    return paid
