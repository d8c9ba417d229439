"""Planning a move: by which way, how far, and where it could end."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from rules.core.geometry import Point, ahead, bearing, between
from rules.core.measure import BASE
from rules.core.paths import Mobility, Reach, Route, reach
from rules.core.shapes import STEP, TOUCH, Shape
from rules.core.strides import Step, paid_for, steps_of
from rules.modern.battle import BERTH, Battle
from rules.modern.state import Fighter

Way = Literal["", "climb", "jump", "leap"]

_STRAIGHT_MOVES = (0.998, 0.49)
"""The shares of a move that cross open and difficult ground."""
_AROUND = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)


def mobility_of(battle: Battle, fighter: Fighter, way: Way = "") -> Mobility:
    """Obstacles cost nothing more here, since the battle's terrain charges their heights."""
    if fighter.role == "monster":
        return Mobility(barrier_cost=0, ladders=False)
    on_foot = Mobility(barrier_cost=0, ladders=not fighter.prone)
    if way == "climb":
        return replace(on_foot, climbs=True, climb_rate=2)
    if way == "leap":
        return replace(on_foot, leap=fighter.profile.m)
    return replace(on_foot, jumps=True) if way == "jump" else on_foot


def survey(battle: Battle, fighter: Fighter, budget: float, way: Way = "", berth: float = BERTH) -> Reach:
    """Friends step aside for him. Standing enemies must be given a ``berth``."""
    terrain = battle.terrain.without_clutter() if fighter.role == "monster" else battle.terrain
    avoid = [each.at for each in battle.enemies(fighter) if each.condition != "down"]
    return reach(terrain, fighter.at, budget, replace(mobility_of(battle, fighter, way), berth=berth), avoid)


def destinations(battle: Battle, fighter: Fighter, around: Reach) -> list[tuple[Point, float]]:
    """The spots that he can reach and the ends of straight moves, each with its cost."""
    places = [(spot.at, cost) for spot, cost in around.spots()]
    for heading in range(0, 360, 45):
        for share in _STRAIGHT_MOVES:
            x, y, z = ahead(fighter.at, heading, around.budget * share)
            if cost := around.cost(end := Point(round(x, 3), round(y, 3), z)):
                places.append((end, cost))
                break
    span = around.budget + BASE + BERTH
    crowded = any(math.dist(each.at, fighter.at) < span for each in battle.present() if each is not fighter)
    return [
        (at, cost) for at, cost in places if cost > 0.25 and not (crowded and battle.in_the_way(fighter, at))
    ]


def cut(battle: Battle, fighter: Fighter, steps: Sequence[Step], budget: float) -> list[Step]:
    """As much of a route as the budget pays for, up to the last place where he could stay."""
    paid = paid_for(steps, budget)
    last = next((n for n in range(len(paid) - 1, 0, -1) if battle.fits(fighter, paid[n].at)), 0)
    return paid[: last + 1]


def beside(
    battle: Battle, fighter: Fighter, other: Point, apart: float = 0, berth: float = 0
) -> Iterable[Point]:
    """Free places that far from another base, from his own side of it round."""
    side = bearing(other, fighter.at)
    for turn in _AROUND:
        level = ahead(other, side + turn, BASE + apart + TOUCH)
        point = battle.terrain.surface_below(level._replace(z=other.z + STEP))
        if abs(point.z - other.z) <= STEP + TOUCH and battle.fits(fighter, point, berth):
            yield point


def way_to(
    battle: Battle, fighter: Fighter, around: Reach, places: Iterable[Point], tries: int = 4
) -> Route | None:
    """The cheapest route to any of the first few of those places that can be reached."""
    best: Route | None = None
    for point in places:
        straight = math.dist(fighter.at, point)
        if straight <= around.budget + STEP and (best is None or straight < best.cost - 0.01):
            route = around.route(point)
            best = route if route and (best is None or route.cost < best.cost) else best
            tries -= 1
            if not tries:
                break
    return best


def toward(battle: Battle, fighter: Fighter, other: Fighter, budget: float, way: Way = "") -> list[Step]:
    """As far along the shortest way to a model as the budget takes him."""
    hostile = other.creature and other.side != fighter.side and other.condition != "down"
    places = beside(battle, fighter, other.at, BERTH + 0.1 if hostile else 0.05, BERTH)
    route = way_to(battle, fighter, survey(battle, fighter, math.inf, way), places, tries=2)
    return cut(battle, fighter, steps_of(route), budget - 0.01) if route else []


def dangers(battle: Battle) -> tuple[Shape, ...]:
    patches = battle.state.board.ground
    return battle.terrain.derived(
        "dangers", lambda: tuple(Shape.of(each) for each in patches if each.dangerous)
    )


def danger_at(battle: Battle, point: Point) -> Shape | None:
    return next((each for each in dangers(battle) if not point.z and each.gap(point.x, point.y) <= 0), None)


def danger_between(battle: Battle, before: Step, step: Step) -> Shape | None:
    """A route has a step wherever its going changes, so the middle of a stride speaks for all of it."""
    return danger_at(battle, step.at) or danger_at(battle, between(before.at, step.at, 0.5))


def crosses_danger(battle: Battle, around: Reach, goal: Point, cost: float) -> bool:
    x, y, _ = around.start
    if not any(each.gap(x, y) + each.gap(goal.x, goal.y) < cost for each in dangers(battle)):
        return False
    route = around.route(goal)
    return route is not None and any(danger_between(battle, *pair) for pair in pairwise(steps_of(route)))
