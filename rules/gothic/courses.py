"""The geometry of a move: straight legs and turns, and where a ship can get to."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.geometry import Point, ahead, between, nearest_on
from rules.gothic.actions import Leg
from rules.gothic.profiles import ShipType
from rules.gothic.space import TOUCH, distance, entry, entry_to, near_line
from rules.gothic.state import Feature

TURN_AFTER: dict[ShipType, int] = {"battleship": 15, "cruiser": 10, "escort": 0, "defence": 0}
Legs = tuple[Leg, ...]


class Handling(NamedTuple):
    """The limits of one move."""

    least: float
    most: float
    turn_after: float
    """The distance to be covered before each turn."""
    turn: float
    turns: int = 1


def handling_for(ship_type: ShipType, speed: float, turn: float) -> Handling:
    """A normal move, with no special order."""
    return Handling(speed / 2, speed, TURN_AFTER[ship_type], turn)


class Course(NamedTuple):
    legs: Legs
    points: tuple[Point, ...]
    """The start, and the end of each leg."""
    headings: tuple[float, ...]
    """At each of those points, after any turn made there."""
    length: float

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def heading(self) -> float:
        return self.headings[-1]

    def until(self, length: float) -> "Course":
        """The course cut short."""
        if length >= self.length - TOUCH:
            return self
        legs = []
        for leg in self.legs:
            if leg.distance > length + TOUCH:
                legs.append(Leg(max(0, length)))
                break
            legs.append(leg)
            length -= leg.distance
        return lay(self.points[0], self.headings[0], legs)

    def reaches(self, centre: Point, radius: float) -> float | None:
        """How far along it the stem first comes within a radius of a point."""
        if distance(self.points[0], centre) > self.length + radius + TOUCH:
            return None
        return self._first(entry(a, b, centre, radius) for a, b in self._segments())

    def reaches_any(self, points: list[Point], radius: float) -> float | None:
        return self._first(near_line(points, a, b, radius + TOUCH) for a, b in self._segments())

    def enters(self, feature: Feature, margin: float) -> float | None:
        return self._first(entry_to(feature, a, b, margin) for a, b in self._segments())

    def _segments(self) -> Iterable[tuple[Point, Point]]:
        return zip(self.points, self.points[1:], strict=False)

    def _first(self, entries: Iterable[float | None]) -> float | None:
        covered = 0.0
        for leg, along in zip(self.legs, entries, strict=True):
            if along is not None:
                return covered + along
            covered += leg.distance
        return None


def lay(start: Point, heading: float, legs: Iterable[Leg]) -> Course:
    kept = tuple(leg for leg in legs if leg.distance or leg.turn) or (Leg(0),)
    points, headings, length = [start], [heading], 0.0
    for leg in kept:
        points.append(ahead(points[-1], headings[-1], leg.distance))
        headings.append((headings[-1] + leg.turn) % 360)
        length += leg.distance
    return Course(kept, tuple(points), tuple(headings), length)


def relative(start: Point, heading: float, point: Point) -> Point:
    """A point as a ship sees it: x to starboard, and y ahead."""
    dx, dy, angle = point.x - start.x, start.y - point.y, math.radians(heading)
    return Point(dx * math.cos(angle) - dy * math.sin(angle), dx * math.sin(angle) + dy * math.cos(angle))


def closest_approach(handling: Handling, goal: Point) -> tuple[float, Legs]:
    """The move with at most one turn that ends nearest a relative point, and by how much it misses.

    On either side, the places that a turning move can end in are convex: the sector swept from the first
    point at which the ship may turn, less the corner that only too short a move would reach.
    """
    least, most, pivot, limit, turns = handling
    side, goal = math.copysign(1, goal.x), Point(abs(goal.x), goal.y)
    straight = min(max(goal.y, least), most)
    best: tuple[float, Legs] = distance(goal, Point(0, straight)), (Leg(straight),)
    if not turns or not limit or pivot >= most or best[0] < TOUCH:
        return best
    end = _nearest_in_sector(handling, goal)
    if (missed := distance(end, goal)) >= best[0] - TOUCH:
        return best
    if pivot + distance(Point(0, pivot), end) < least - TOUCH:
        pivot = (least**2 - end.x**2 - end.y**2) / (2 * (least - end.y))
    turn = min(limit, math.degrees(math.atan2(end.x, end.y - pivot)))
    return missed, (Leg(pivot, side * turn), Leg(distance(Point(0, pivot), end)))


def _nearest_in_sector(handling: Handling, goal: Point) -> Point:
    least, most, pivot, limit, _ = handling
    origin, angle = Point(0, pivot), math.radians(limit)
    inner, outer = max(0, least - pivot), most - pivot
    corner = Point(inner * math.sin(angle), pivot + inner * math.cos(angle))
    tip, nose = Point(outer * math.sin(angle), pivot + outer * math.cos(angle)), Point(0, pivot + inner)
    away = distance(origin, goal)
    if math.atan2(goal.x, goal.y - pivot) <= angle:
        if away > outer:
            return between(origin, goal, outer / away)
        if (corner.x - nose.x) * (goal.y - nose.y) - (corner.y - nose.y) * goal.x >= 0:
            return goal
    edges = nearest_on(corner, tip, goal), nearest_on(nose, corner, goal)
    return min(edges, key=lambda point: distance(point, goal))


def describe(course: Course) -> str:
    """Such as ``10 cm, 45° to port, 5 cm``."""
    words = []
    for leg in course.legs:
        if round(leg.distance, 1):
            words.append(f"{round(leg.distance, 1):g} cm")
        if round(leg.turn):
            words.append(f"{abs(round(leg.turn))}° to {'starboard' if leg.turn > 0 else 'port'}")
    return ", ".join(words) or "stays still"
