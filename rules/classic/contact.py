"""Getting into base contact: on the level, across a low wall, or from a ladder."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.classic.battle import BASE, Battle
from rules.classic.routes import Plan, Way, plan
from rules.classic.state import Fighter, Pace
from rules.core.geometry import EPSILON, Point, ahead, bearing, flat_distance
from rules.core.terrain import BASE_RADIUS, MODEL_HEIGHT

LOW_WALL = 2
"""The highest barrier that a combat can be fought across."""
_WIDEST_WALL = 1.05
_TURNS = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)
_TRIES = 4


class Contact(NamedTuple):
    at: Point
    over_obstacle: bool = False
    climb: float = 0
    """From here he fights on a ladder, and must pay for its height."""


class Approach(NamedTuple):
    plan: Plan
    contact: Contact

    @property
    def cost(self) -> float:
        return self.plan.route.cost + self.contact.climb


def _beside(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Contact]:
    toward = bearing(target.at, fighter.at)
    heights = [z for z in battle.terrain.heights if abs(z - target.at.z) < MODEL_HEIGHT]
    for turn in _TURNS:
        x, y, _ = ahead(target.at, toward + turn, BASE + 1e-4)
        yield from (Contact(Point(x, y, z)) for z in heights)


def _across(battle: Battle, fighter: Fighter, target: Fighter) -> Iterator[Contact]:
    x, y, z = target.at
    toward = bearing(target.at, fighter.at)
    for wall in battle.terrain.blocks:
        if wall.gap(x, y) > BASE or not wall.obstructs(z, z) or wall.top - z > LOW_WALL + EPSILON:
            continue
        for heading in (toward, 0, 90, 180, 270):
            ux, uy, _ = ahead(Point(0, 0), heading, 1)
            span = wall.clip(x, y, ux, uy, 4.0, 0.0)
            if span and span[0] <= BASE and span[1] - span[0] <= _WIDEST_WALL:
                yield Contact(ahead(target.at, heading, span[1] + BASE_RADIUS + 0.05), over_obstacle=True)


def _by_ladder(battle: Battle, target: Fighter) -> Iterator[Contact]:
    for ladder in battle.state.board.ladders:
        foot, head = Point(*ladder.foot), Point(*ladder.head)
        for his_end, my_end in ((head, foot), (foot, head)):
            if math.dist(his_end, target.at) < BASE:
                yield Contact(my_end, climb=max(0.0, head.z - foot.z - MODEL_HEIGHT))


def approach(
    battle: Battle,
    fighter: Fighter,
    target: Fighter,
    pace: Pace,
    budget: float,
    way: Way = "",
    limit: float = 0,
) -> Approach | None:
    """The best way into contact within the budget or, failing that, the shortest within ``limit``."""
    if flat_distance(fighter.at, target.at) > (limit or budget) + 3 * BASE:
        return None
    kinds = [_beside(battle, fighter, target)]
    if target.side != fighter.side:
        kinds += [_across(battle, fighter, target), _by_ladder(battle, target)]
    too_far = []
    for contacts in kinds:
        tries = _TRIES
        for contact in contacts:
            if not tries or not battle.fits(fighter, contact.at, touching=True):
                continue
            tries -= 1
            if found := plan(battle, fighter, contact.at, pace, budget, way, limit):
                if found.route.cost + contact.climb <= budget + EPSILON:
                    return Approach(found, contact)
                too_far.append(Approach(found, contact))
    return min(too_far, key=lambda each: each.cost, default=None) if limit else None


def engage(battle: Battle, fighter: Fighter, target: Fighter) -> None:
    fighter.foes.append(target.id)
    target.foes.append(fighter.id)
    fighter.facing = bearing(fighter.at, target.at)
    fighter.hidden = target.hidden = target.overwatch = False
    freed = target.condition == "pinned"
    if freed:
        target.condition = "standing"
    text = (
        f"{fighter.name} is in hand-to-hand with {target.name}{', who is pinned no longer' if freed else ''}."
    )
    battle.log("classic.hand-to-hand", text, also=["classic.pinning"] if freed else [])
