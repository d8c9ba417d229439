"""Where a fighter could go this turn, and the few places among them that are worth a line in a menu."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.classic.actions import Go
from rules.classic.battle import Battle, gap, strays, within
from rules.classic.hooks import Gait
from rules.classic.missions import mission_of
from rules.classic.routes import RUN_HALT, allowance, crawls, gaits, halts, survey, too_near_to_run
from rules.classic.state import Fighter
from rules.core.geometry import Point, ahead, between
from rules.core.paths import Reach
from rules.core.sight import Cover

_THREATS = 3
_APART = 2.0
_STRAIGHT_MOVES = (0.998, 0.49, 0.24)
"""The shares of a move that cross open, difficult and very difficult ground."""


class Destination(NamedTuple):
    go: Go
    cost: float
    gait: Gait
    around: Reach


def destinations(battle: Battle, fighter: Fighter) -> list[Destination]:
    """The spots that he can reach and the ends of straight moves, each at the slowest pace that will do."""
    found: dict[Point, Destination] = {}
    paces: list[Literal["walk", "run", "crawl"]] = ["crawl" if crawls(fighter) else "walk"]
    if paces == ["walk"] and not (fighter.turn.walks or too_near_to_run(battle, fighter, fighter.at)):
        paces.append("run")
    for pace in paces:
        budget = allowance(fighter, pace)
        for gait in gaits(fighter, pace, budget):
            around = survey(battle, fighter, gait, budget)
            places = [(spot.at, cost) for spot, cost in around.spots()]
            for heading in range(0, 360, 45):
                for share in _STRAIGHT_MOVES:
                    x, y, z = ahead(fighter.at, heading, budget * share)
                    if cost := around.cost(end := Point(round(x, 3), round(y, 3), z)):
                        places.append((end, cost))
                        break
            if tether := fighter.tether:
                ring = (ahead(tether.at, heading, tether.radius - 0.05) for heading in range(0, 360, 45))
                places += [(place, cost) for place in ring if (cost := around.cost(place))]
            for place, cost in places:
                if cost > 0.25 and place not in found and battle.in_the_way(fighter, place) is None:
                    found[place] = Destination(Go(fighter.id, place, pace), cost, gait, around)
    return [each for place, each in found.items() if not (fighter.tether and strays(fighter, place))]


def completes(battle: Battle, fighter: Fighter, destination: Destination) -> bool:
    """Whether nothing that he knows of would halt him on the way."""
    # No point of a level route is farther from the midpoint of its ends than half its cost.
    middle = between(fighter.at, destination.go.to, 0.5)
    span = RUN_HALT + destination.cost * (2 if destination.gait.mobility.flies else 0.5)
    runs_near = destination.go.pace == "run" and any(
        enemy.up and not enemy.hidden and within(enemy.at, middle, span) for enemy in battle.enemies(fighter)
    )
    if not runs_near and not battle.state.clouds:
        return True
    route = destination.around.route(destination.go.to)
    return route is not None and not halts(battle, fighter, destination.go.pace, route)


def threats(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """The nearest enemies who might shoot at him."""
    armed = [e for e in battle.present() if e.side != fighter.side and e.up and (e.weapons or not e.device)]
    return sorted(armed, key=lambda enemy: (enemy.helpless, gap(enemy.at, fighter.at)))[:_THREATS]


def shelter(battle: Battle, enemies: list[Fighter], point: Point) -> Cover:
    """The best view that any of them has of a place."""
    return min((battle.sight(enemy, point) for enemy in enemies), default=Cover.BLOCKED)


def highlights(battle: Battle, fighter: Fighter, most: int) -> list[Destination]:
    """A spread of good places: forward and in cover, forward at any price, up high, and back.

    Forward is toward what the scenario wants of him, or else toward the enemy.
    """
    enemies = threats(battle, fighter)
    goal = mission_of(battle).goal(battle, fighter)
    marks = [goal.at] if goal else [enemy.at for enemy in enemies] or [fighter.at]
    options = destinations(battle, fighter)
    cover = {each.go.to: shelter(battle, enemies, each.go.to) for each in options}

    def nearness(point: Point) -> float:
        return -min(math.dist(point, mark) for mark in marks)

    tastes: list[Callable[[Point], float]] = [
        lambda point: nearness(point) + (0, 3, 5, 1)[cover[point]],
        lambda point: nearness(point) + 6 * (cover[point] is Cover.BLOCKED),
        nearness,
        lambda point: 3 * point.z + nearness(point) / 2 + cover[point],
        lambda point: 3 * cover[point] - nearness(point),
    ]
    queues = [
        sorted((each for each in options if (each.go.pace == "run") == running), key=lambda e: taste(e.go.to))
        for taste in tastes
        for running in (False, True)
    ]
    chosen: list[Destination] = []
    while len(chosen) < most and any(queues):
        for queue in queues:
            while queue and len(chosen) < most:
                best = queue.pop()
                apart = all(math.dist(best.go.to, other.go.to) >= _APART for other in chosen)
                if apart and completes(battle, fighter, best):
                    chosen.append(best)
                    break
    return sorted(chosen, key=lambda each: (each.go.pace == "run", -nearness(each.go.to)))
