"""How the bot rides: it strikes in passing when that pays, keeps its speed up, and risks no crash."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.bikers import tables
from rules.bikers.actions import Dismount, Mount, Ride
from rules.bikers.bikes import bike_of, drives, owns_bike
from rules.bikers.courses import Course, Plotter, strides
from rules.bikers.gunnery import best_moment, usable_at
from rules.bikers.menus import way_out
from rules.bikers.prospects import attack_on, places
from rules.bikers.riding import cannot_attack
from rules.bikers.saddle import cannot_dismount, cannot_mount
from rules.bikers.tables import Speed
from rules.classic.actions import Hold
from rules.classic.battle import FRONT_ARC, Battle, gap
from rules.classic.missions import mission_of
from rules.classic.nerve import dread
from rules.classic.scenarios.errands import homeward
from rules.classic.state import Fighter
from rules.core.engine import Action
from rules.core.geometry import Point, flat_distance, in_arc
from rules.players.classic.positions import Outlook, Temper
from rules.players.classic.targets import prize

_VICTIMS = 2
_PLACES_TRIED, _PLACES_WEIGHED = 14, 4
_APART = 2
_EXPOSURE = (1.0, 1.0, 0.65, 0.4)
_AIM = (1.0, 1.0, 0.7, 0.7)
"""What is left of the danger that he is in, and of his own shot, at each speed."""
_DRIVE_BY = 0.6
"""Brings the worth of a shot in passing to the scale of the others."""
_WALKING_DISTANCE = 7
"""He gets off this near to something that has to be done on foot."""
_LATE = 6
"""The round from which he leaves the bike to get at an enemy that it cannot reach."""


def _victims(battle: Battle, rider: Fighter, attack: str) -> list[Fighter]:
    if battle.state.quiet:
        return []
    near = [e for e in battle.enemies(rider) if e.up and not e.foes and abs(e.at.z - rider.at.z) < 0.1]
    near = [enemy for enemy in near if not cannot_attack(battle, rider, attack, enemy)]
    return sorted(near, key=lambda enemy: gap(rider.at, enemy.at))


def best_hit_and_run(battle: Battle, rider: Fighter) -> Ride | None:
    """Against the nearest whom he outmatches. Each has one die, so only WS and parries count."""
    if mission_of(battle).goal(battle, rider):
        return None
    plotter = Plotter(battle, rider)
    victims = [
        enemy
        for enemy in _victims(battle, rider, "hit-and-run")
        if rider.ws + 1 > enemy.ws * enemy.alert and enemy.profile.t <= rider.profile.s + 1
        if not dread(rider, enemy) or rider.profile.ld >= 8
    ]
    for victim in victims[:_VICTIMS]:
        found = attack_on(plotter, "hit-and-run", victim, daring=False)
        if found and found.course.safe:
            return replace(found.ride, sure=True)
    return None


def remount(battle: Battle, fighter: Fighter) -> Action | None:
    """One who has come off gets back on, unless he got off for a reason."""
    if not owns_bike(fighter) or cannot_mount(battle, fighter, fighter):
        return None
    wanted = not mission_of(battle).goal(battle, fighter) and battle.state.round < _LATE
    return Mount(fighter.id, fighter.id) if wanted and bike_of(fighter).top_speed is Speed.FAST else None


def _overrun(plotter: Plotter) -> tuple[float, Ride] | None:
    for victim in _victims(plotter.battle, plotter.rider, "overrun")[:_VICTIMS]:
        found = (
            None
            if victim.mounted
            else attack_on(plotter, "overrun", victim, plotter.speeds()[:0:-1], daring=False)
        )
        if found and found.course.safe:
            hits = 1 - tables.dive_limit(victim.initiative, 0) / 6 * victim.alert
            return 1.6 * hits * prize(victim), found.ride
    return None


def _courses(plotter: Plotter, outlook: Outlook) -> Iterator[Course]:
    """Safe ones to the most promising places within the reach of each speed, ridden as fast as they allow."""
    battle, rider = plotter.battle, plotter.rider
    ranked = sorted(places(plotter), key=outlook.progress, reverse=True)
    tried: list[Point] = []
    for band in reversed(plotter.speeds()):
        speeds = [Speed.SLOW] if band is Speed.SLOW else plotter.speeds()[:0:-1]
        near = (place for place in ranked if flat_distance(place, rider.at) <= 0.9 * plotter.reach(band))
        fresh = (place for place in near if all(flat_distance(place, other) > _APART for other in tried))
        weighed = 0
        for place in islice(fresh, _PLACES_TRIED if outlook.temper.ground else None):
            tried.append(place)
            routes = (plotter.route(place, speed, daring=False) for speed in speeds)
            course = next(filter(None, routes), None) if battle.fits(rider, place) else None
            if course and (course.safe or _steps_down(course)):
                yield plotter.facing_the_enemy(course)
                weighed += 1
                if weighed == _PLACES_WEIGHED and outlook.temper.ground:
                    break


def _steps_down(course: Course) -> bool:
    return course.start.z - course.end.z <= 3 and all(leg.kind in ("ride", "drop") for leg in course.legs)


def _worth(outlook: Outlook, at: Point, facing: float, speed: Speed) -> tuple[float, float]:
    """Of ending a ride so: the shot that he would have, and all the rest."""
    guns = [gun for gun in outlook.guns if usable_at(outlook.fighter, gun.weapon, speed)]
    marks = [enemy for enemy, _ in outlook.enemies] + ([outlook.prize] if outlook.prize else [])
    ahead = any(in_arc(at, facing, FRONT_ARC, mark.at) for mark in marks)
    shot, danger = outlook.prospects(at, guns if ahead else [])
    rest = outlook.progress(at) + outlook.weigh(0, danger * _EXPOSURE[speed])
    return outlook.weigh(shot * _AIM[speed], 0), rest


def _gets_off(battle: Battle, rider: Fighter, outlook: Outlook) -> bool:
    goal = outlook.goal
    if goal is None or goal.target or homeward(battle, rider):
        return False
    return flat_distance(rider.at, goal.at) <= _WALKING_DISTANCE


def best_ride(battle: Battle, rider: Fighter, temper: Temper) -> Action:
    assert drives(rider)
    plotter, outlook = Plotter(battle, rider), Outlook(battle, rider, temper)
    if temper.ground and homeward(battle, rider) and (out := way_out(plotter)):
        return replace(out.ride, sure=True)
    may_get_off = not cannot_dismount(battle, rider)
    if may_get_off and _gets_off(battle, rider, outlook):
        return Dismount(rider.id)
    shot, rest = _worth(outlook, rider.at, rider.facing, Speed.STOPPED)
    best, chosen = shot + rest, None
    courses = [plotter.facing_the_enemy(Course(rider.at, rider.facing, Speed.SLOW, (), rider.facing))]
    for course in (*courses, *_courses(plotter, outlook)):
        shot, rest = _worth(outlook, course.end, course.facing, course.speed)
        ride = Ride(rider.id, course.end, course.speed, course.facing)
        passing = not shot and temper.shooting and course.speed > Speed.SLOW and not battle.state.quiet
        if passing and (moment := best_moment(battle, rider, strides(course), course.speed, None)):
            shot, ride = _DRIVE_BY * temper.shooting * moment.worth, replace(ride, attack="drive-by")
        if shot + rest > best + 0.01:
            best, chosen = shot + rest, ride
    if temper.shooting and temper.ground and not outlook.goal and (found := _overrun(plotter)):
        harm, ride = found
        if harm + _worth(outlook, ride.to, 0, ride.speed)[1] > best:
            chosen = ride
    if chosen:
        return replace(chosen, sure=True)
    stalled = temper.ground and not outlook.prospects(rider.at, outlook.guns)[0]
    if may_get_off and stalled and (outlook.goal or battle.state.round >= _LATE):
        return Dismount(rider.id)
    return Hold(rider.id)
