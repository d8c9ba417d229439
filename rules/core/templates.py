"""The shapes of blast markers and flame templates. Neither reaches through walls."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.core.events import Trace
from rules.core.geometry import EPSILON, Point, between, flat_distance, nearest_on
from rules.core.sight import Cover, cover
from rules.core.terrain import BASE_RADIUS, MODEL_HEIGHT, Terrain

Under = Literal["wholly", "partly"] | None
Template = Callable[[Point], Under]


def _under(distance: float, radius: float) -> Under:
    if distance + BASE_RADIUS <= radius + EPSILON:
        return "wholly"
    return "partly" if distance - BASE_RADIUS < radius - EPSILON else None


def round_marker(terrain: Terrain, centre: Point, radius: float) -> Template:
    """It covers only its own level."""

    def covers(point: Point) -> Under:
        under = (
            _under(flat_distance(centre, point), radius) if abs(point.z - centre.z) <= MODEL_HEIGHT else None
        )
        return under if under and cover(terrain, centre, point) is not Cover.BLOCKED else None

    return covers


class Teardrop(NamedTuple):
    """A flame template with its point at the edge of the firer's base."""

    origin: Point
    toward: Point
    length: float
    width: float

    def _along(self, distance: float) -> Point:
        span = max(math.dist(self.origin, self.toward), EPSILON)
        return between(self.origin, self.toward, (BASE_RADIUS + distance) / span)

    @property
    def _radius(self) -> float:
        return max(0, min(self.length, self.width)) / 2

    def template(self, terrain: Terrain) -> Template:
        radius = self._radius
        tip, end = self._along(0), self._along(self.length - radius)

        def covers(point: Point) -> Under:
            axis = nearest_on(tip, end, point)
            width = radius * math.dist(tip, axis) / max(math.dist(tip, end), EPSILON)
            under = _under(math.dist(axis, point), width) if point != self.origin else None
            return under if under and cover(terrain, self.origin, point) is not Cover.BLOCKED else None

        return covers

    def trace(self, side: int) -> Trace:
        return Trace("flame", side, (self._along(0), self._along(self.length)), self._radius)
