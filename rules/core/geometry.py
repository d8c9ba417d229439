"""Points and headings. x runs east, y south and z up; a heading is in degrees clockwise from north."""

import math
from typing import NamedTuple

EPSILON = 1e-6
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Point(NamedTuple):
    x: float
    y: float
    z: float = 0.0


def flat_distance(a: Point, b: Point) -> float:
    """The distance as seen from above."""
    return math.hypot(a.x - b.x, a.y - b.y)


def between(a: Point, b: Point, share: float) -> Point:
    return Point(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share)


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    """The point of a segment that is nearest to another."""
    dx, dy, dz = end.x - start.x, end.y - start.y, end.z - start.z
    squared = dx * dx + dy * dy + dz * dz
    if squared < EPSILON:
        return start
    along = ((point.x - start.x) * dx + (point.y - start.y) * dy + (point.z - start.z) * dz) / squared
    return between(start, end, min(1.0, max(0.0, along)))


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end.x - start.x, start.y - end.y)) % 360


def ahead(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return Point(start.x + math.sin(angle) * distance, start.y - math.cos(angle) * distance, start.z)


def turn_between(heading: float, other: float) -> float:
    """The shorter turn from one heading to another: clockwise is positive."""
    return (other - heading + 180) % 360 - 180


def in_arc(start: Point, heading: float, width: float, point: Point) -> bool:
    """Whether a point lies in an arc centred on a heading. Straight above or below is in every arc."""
    if flat_distance(start, point) < EPSILON:
        return True
    return abs(turn_between(heading, bearing(start, point))) <= width / 2 + EPSILON


def compass(heading: float) -> str:
    return COMPASS[round(heading / 45) % 8]


def inches(distance: float) -> str:
    """A distance as players write it: ``8"`` or ``9.2"``."""
    return f'{round(distance, 1):g}"'
