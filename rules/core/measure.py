"""Distances between models, which are measured from base edge to base edge."""

import math

from rules.core.geometry import EPSILON, Point
from rules.core.shapes import BASE_RADIUS

BASE = 2 * BASE_RADIUS


def gap(a: Point, b: Point) -> float:
    return math.hypot(max(0.0, math.hypot(a.x - b.x, a.y - b.y) - BASE), a.z - b.z)


def within(a: Point, b: Point, distance: float) -> bool:
    span = distance + BASE + EPSILON
    return abs(a.x - b.x) <= span and abs(a.y - b.y) <= span and gap(a, b) <= distance + EPSILON
