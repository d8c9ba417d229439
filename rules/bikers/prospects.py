"""The rides worth considering: where a bike might go, and how it could get at a victim."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rules.bikers.actions import Attack, Ride
from rules.bikers.courses import Course, Plotter, chance_of_crash, in_the_path
from rules.bikers.roads import roads_at
from rules.bikers.tables import DANGEROUS_RUN, TURN, Speed
from rules.classic.battle import BASE, gap
from rules.classic.destinations import shelter, threats
from rules.classic.missions import mission_of
from rules.classic.state import Fighter
from rules.core.geometry import Point, ahead, bearing, flat_distance
from rules.core.sight import Cover

_APART = 3.0
_TRIES = 30
"""How far down one list of places to look for one that can be reached."""
_RUN_OUT = 10
_PAST = BASE + 0.02


class Prospect(NamedTuple):
    ride: Ride
    course: Course


def risk(plotter: Plotter, prospect: Prospect) -> tuple[float, int]:
    """The chance of a crash, and the number of rolls."""
    ride, course = prospect
    stunts = sum(leg.kind != "ride" for leg in course.legs)
    return chance_of_crash(plotter.battle, plotter.rider, course, ride), course.skids + 2 * stunts


def ride_to(
    plotter: Plotter, goal: Point, speeds: Iterable[Speed], *, daring: bool = True, jumps: bool = False
) -> Prospect | None:
    """At the first of these speeds that needs no dice, or else at the least risky."""
    found = []
    for speed in speeds:
        if course := plotter.route(goal, speed, daring=daring, jumps=jumps):
            found.append(Prospect(Ride(plotter.rider.id, goal, speed, jumps=jumps), course))
            if course.safe:
                return found[-1]
    return min(found, key=lambda each: risk(plotter, each), default=None)


def places(plotter: Plotter) -> list[Point]:
    """Sensible spots within a bike's reach, and the ends of straight runs. Not all can be ridden to."""
    battle, rider = plotter.battle, plotter.rider
    start, reach = rider.at, plotter.reach(plotter.bike.top_speed)
    found = [
        spot.at
        for spot in battle.terrain.spots
        if spot.at.z <= start.z and 1 < flat_distance(spot.at, start) <= reach
    ]
    return [*straight_runs(plotter), *found]


def straight_runs(plotter: Plotter) -> Iterator[Point]:
    rider = plotter.rider
    for turn in (0, -15, 15, -30, 30, -45, 45, -90, 90, -135, 135, 180):
        speed = min(plotter.bike.top_speed, Speed.FAST if abs(turn) <= TURN else Speed.CRUISIN)
        far = plotter.roads.run(rider.at, rider.facing + turn, plotter.reach(speed)).distance - 0.05
        if far > 1:
            yield ahead(rider.at, rider.facing + turn, far)


def highlights(plotter: Plotter, most: int) -> list[Prospect]:
    """A spread of good places: forward and in cover, forward at any price, a short way on, and back."""
    battle, rider = plotter.battle, plotter.rider
    enemies, goal = threats(battle, rider), mission_of(battle).goal(battle, rider)
    marks = [goal.at] if goal else [enemy.at for enemy in enemies] or [rider.at]
    free = [place for place in places(plotter) if battle.fits(rider, place)]
    cover = {place: shelter(battle, enemies, place) for place in free}

    def nearness(place: Point) -> float:
        return -abs(min(math.dist(place, mark) for mark in marks) - (0 if goal else 4))

    tastes: list[Callable[[Point], float]] = [
        lambda place: nearness(place) + (0, 3, 5, 1)[cover[place]],
        lambda place: nearness(place) + 8 * (cover[place] is Cover.BLOCKED),
        nearness,
        lambda place: 3 * cover[place] - nearness(place) / 2,
    ]
    queues = [
        (speed, iter(sorted(within_reach, key=taste, reverse=True)))
        for taste in tastes
        for speed in plotter.speeds()
        if (within_reach := [p for p in free if flat_distance(p, rider.at) <= plotter.reach(speed)])
    ]
    chosen: list[Prospect] = []
    for speed, queue in queues * 2:
        fresh = (place for place in queue if all(math.dist(place, each.ride.to) >= _APART for each in chosen))
        for place in islice(fresh, _TRIES) if len(chosen) < most else ():
            found = ride_to(plotter, place, plotter.speeds()[:speed])
            if found and found.course.skids <= 1:
                chosen.append(found)
                break
    return sorted(chosen, key=lambda each: (each.ride.speed, -nearness(each.ride.to)))


def _run_outs(plotter: Plotter, course: Course, least: float) -> Iterator[Course]:
    """Ways on from the end of a course that take no further skid, and bring it to at least that length."""
    battle, room = plotter.battle, plotter.reach(course.speed) - course.cost
    roads = roads_at(battle.terrain, course.end.z)
    for turn in (0, -TURN, TURN) if course.spare_turns else (0,):
        heading = course.facing + turn
        far = (
            roads.run(course.end, heading, min(room, max(_RUN_OUT, least - course.length + 1))).distance
            - 0.05
        )
        while far > 0.3 and course.length + far > least:
            end = ahead(course.end, heading, far)
            if battle.fits(plotter.rider, end) and (longer := plotter.onward(course, end)):
                yield longer
                break
            far -= 1


def _passes(
    plotter: Plotter, attack: Attack, victim: Fighter, speed: Speed, daring: bool
) -> Iterator[Prospect]:
    battle, rider = plotter.battle, plotter.rider
    side, vias, least = bearing(victim.at, rider.at), [victim.at], DANGEROUS_RUN + 0.05
    if attack == "hit-and-run":
        vias, least = [ahead(victim.at, side + turn, _PAST) for turn in (85, -85, 45, -45, 0)], 0
    enemies = threats(battle, rider)

    def safety(course: Course) -> tuple[float, float]:
        return shelter(battle, enemies, course.end), gap(course.end, victim.at)

    for via in filter(battle.terrain.standable, vias):
        course = plotter.route(via, speed, daring=daring)
        course = course and max(_run_outs(plotter, course, least), key=safety, default=None)
        if course and (not least or any(e is victim for _, e in in_the_path(battle, rider, course, None))):
            yield Prospect(Ride(rider.id, course.end, speed, None, attack, victim.id, via), course)


def attack_on(
    plotter: Plotter, attack: Attack, victim: Fighter, speeds: Iterable[Speed] = (), *, daring: bool = True
) -> Prospect | None:
    """A hit-and-run or an overrun: the fastest that needs no dice, or else the least risky."""
    found = []
    for speed in speeds or reversed(plotter.speeds()):
        if gap(plotter.rider.at, victim.at) < plotter.reach(speed):
            for prospect in _passes(plotter, attack, victim, speed, daring):
                if prospect.course.safe:
                    return prospect
                found.append(prospect)
    return min(found, key=lambda each: risk(plotter, each), default=None)


def nearest_to(plotter: Plotter, mark: Point, speeds: list[Speed]) -> Prospect | None:
    """The ride with no skids that ends nearest a place."""
    battle, rider = plotter.battle, plotter.rider
    beside = [ahead(mark, bearing(mark, rider.at) + turn, BASE + 0.4) for turn in (0, 60, -60)]
    reach, now = plotter.reach(max(speeds)), math.dist(rider.at, mark)
    nearer = [
        p
        for p in (*beside, *places(plotter))
        if math.dist(p, mark) < now and flat_distance(p, rider.at) <= reach
    ]
    for place in sorted(nearer, key=lambda place: math.dist(place, mark)):
        if battle.fits(rider, place) and (found := ride_to(plotter, place, speeds, daring=False)):
            return found
    return None
