"""Planning a move: how far a fighter may go, by which way, and where something would stop him."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from rules.classic import hooks
from rules.classic.battle import SMOKE_GEAR, Battle, within
from rules.classic.clouds import clouds_at
from rules.classic.hooks import Gait
from rules.classic.state import Fighter, Pace, Step
from rules.core.geometry import EPSILON, Point
from rules.core.paths import Mobility, Reach, Route, reach
from rules.core.sight import Cover
from rules.core.strides import paid_for
from rules.core.strides import steps_of as steps_of

Way = Literal["", "jump", "leap"]

CRAWL = 2
RUN_HALT = 8
LONGEST_LEAP = 6
_LEG_RULES = {"vault": "classic.barriers", "ladder": "classic.ladders", "jump": "classic.jumping"}


class Plan(NamedTuple):
    route: Route
    gait: Gait


class Halt(NamedTuple):
    rule: str
    why: str


def crawls(fighter: Fighter) -> bool:
    return fighter.condition == "down" or any(status.crawls for status in fighter.statuses.values())


def allowance(fighter: Fighter, pace: Pace) -> float:
    if pace == "crawl":
        choking = fighter.statuses.get("classic.choke-grenades")
        return choking.limit if choking and choking.limit is not None and fighter.up else CRAWL
    if pace in ("run", "charge"):
        return fighter.profile.m * (3 if fighter.has("classic.sprint") else 2)
    return fighter.profile.m


def gaits(fighter: Fighter, pace: Pace, budget: float, way: Way = "") -> list[Gait]:
    """His ways of getting about. Crossing a barrier costs half of the move."""
    if pace == "crawl":
        return [Gait(Mobility(barrier_cost=2 * CRAWL, ladders=False))]
    on_foot = Mobility(barrier_cost=budget / 2)
    if way == "jump":
        return [Gait(replace(on_foot, jumps=True))]
    if way == "leap":
        return [Gait(replace(on_foot, leap=LONGEST_LEAP), "classic.leap")]
    return [Gait(on_foot), *hooks.GAIT.all(fighter, on_foot)]


def survey(battle: Battle, fighter: Fighter, gait: Gait, budget: float) -> Reach:
    """Friends step aside for him; enemies must be gone round, unless he leaps."""
    others = [] if gait.mobility.leap else [e.at for e in battle.present() if e.side != fighter.side]
    return reach(battle.terrain, fighter.at, budget, gait.mobility, others)


def plan(
    battle: Battle, fighter: Fighter, goal: Point, pace: Pace, budget: float, way: Way = "", limit: float = 0
) -> Plan | None:
    """The cheapest way there within the budget, or within ``limit`` if one is given.

    A gait that would cost him his shot is used only when no other is within the budget.
    """
    plans = [
        Plan(route, gait)
        for gait in gaits(fighter, pace, budget, way)
        if (route := survey(battle, fighter, gait, limit or budget).direct_route(goal))
    ]

    def drawbacks(each: Plan) -> tuple[bool, bool, float]:
        short = each.route.cost > budget + EPSILON
        return short, not short and bool(each.gait.busy), round(each.route.cost, 6)

    return min(plans, key=drawbacks, default=None)


def rules_of(found: Plan) -> tuple[str, ...]:
    """The rules that shaped a route."""
    rules, start = [found.gait.rule], found.route.start
    for leg in found.route.legs:
        rules.append(_LEG_RULES.get(leg.kind, ""))
        if leg.kind == "walk" and leg.cost > math.dist(start, leg.to) + 0.01:
            rules.append("classic.ground")
        start = leg.to
    return tuple(dict.fromkeys(filter(None, rules)))


def last_footing(battle: Battle, fighter: Fighter, steps: Sequence[Step]) -> int:
    """The last of these steps at which he could stay."""
    return next((n for n in range(len(steps) - 1, 0, -1) if battle.fits(fighter, steps[n].at)), 0)


def cut(battle: Battle, fighter: Fighter, steps: Sequence[Step], budget: float) -> list[Step]:
    """As much of a route as the budget pays for."""
    paid = paid_for(steps, budget)
    return paid[: last_footing(battle, fighter, paid) + 1]


def too_near_to_run(battle: Battle, fighter: Fighter, at: Point) -> Fighter | None:
    for enemy in battle.state.fighters:
        if (
            enemy.side != fighter.side
            and within(enemy.at, at, RUN_HALT)
            and enemy.up
            and not (enemy.hidden or enemy.device)
            and battle.sight(fighter, enemy.at, at) is not Cover.BLOCKED
        ):
            return enemy
    return None


def halt_at(battle: Battle, fighter: Fighter, pace: Pace, steps: Sequence[Step], number: int) -> Halt | None:
    """What keeps him from going on from that step to the next."""
    here = steps[number].at
    if pace == "run" and (enemy := too_near_to_run(battle, fighter, here)):
        return Halt("classic.run", f'{enemy.name} is in sight within {RUN_HALT}"')
    if not battle.state.clouds:
        return None
    begun_in = clouds_at(battle, steps[0].at)
    if any(c.effect == "plasma" and c not in begun_in for c in clouds_at(battle, steps[number + 1].at)):
        return Halt("classic.plasma-grenades", "a plasma ball is in the way")
    blind = not any(fighter.has(gear) for gear in SMOKE_GEAR)
    if blind and any(c.effect == "smoke" and c not in begun_in for c in clouds_at(battle, here)):
        return Halt("classic.smoke-grenades", "the smoke is too thick")
    return None


def halts(battle: Battle, fighter: Fighter, pace: Pace, route: Route) -> bool:
    """Whether, as far as he knows, something would stop him short."""
    if pace != "run" and not battle.state.clouds:
        return False
    steps = steps_of(route)
    return any(halt_at(battle, fighter, pace, steps, number) for number in range(len(steps) - 1))
