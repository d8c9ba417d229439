"""Boxes and cylinders, and an index that finds the few of them near a point or a line."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import or_

from rules.core.board import Footprint

BASE_RADIUS = 0.5
MODEL_HEIGHT = 1.5
STEP = 1.0
"""The greatest change of height that a model simply walks up or down."""
TOUCH = 1e-3
"""Things that overlap by less than this are only touching."""
CLEARANCE = BASE_RADIUS - TOUCH

_NORMALS = tuple((math.cos(math.pi * turn / 8), math.sin(math.pi * turn / 8)) for turn in range(8))
_LONG_LINE = 5.0

Span = tuple[float, float]
Axis = tuple[list[float], list[int], list[float], list[int]]


@dataclass(slots=True, eq=False)
class Shape:
    """All within ``radius`` of a rectangle centred on x, y: a box has no radius, a cylinder no rectangle."""

    name: str
    x: float
    y: float
    half_width: float
    half_depth: float
    radius: float
    bottom: float
    top: float

    @classmethod
    def of(cls, footprint: Footprint, bottom: float = 0.0, top: float = 0.0) -> "Shape":
        across, down = footprint.width / 2, footprint.depth / 2
        size = (0.0, 0.0, across) if footprint.round else (across, down, 0.0)
        return cls(footprint.name, footprint.x + across, footprint.y + down, *size, bottom, top)

    def gap(self, x: float, y: float) -> float:
        """How far outside a point is, as seen from above: zero or less if it is inside."""
        dx, dy = abs(x - self.x) - self.half_width, abs(y - self.y) - self.half_depth
        return math.hypot(dx if dx > 0 else 0.0, dy if dy > 0 else 0.0) - self.radius

    def gap_to(self, other: "Shape") -> float:
        """How far apart two shapes are, as seen from above: negative if they overlap."""
        dx = abs(other.x - self.x) - self.half_width - other.half_width
        dy = abs(other.y - self.y) - self.half_depth - other.half_depth
        return (math.hypot(dx, dy) if dx > 0 and dy > 0 else max(dx, dy)) - self.radius - other.radius

    def obstructs(self, low: float, high: float) -> bool:
        """Whether it is at the height of a model whose feet go from one height to the other."""
        return self.top > low + TOUCH and self.bottom < high + MODEL_HEIGHT - TOUCH

    def clip(self, x: float, y: float, ux: float, uy: float, length: float, margin: float) -> Span | None:
        """The stretch of a line, from x, y along a unit vector, that lies within a margin of the shape."""
        x -= self.x
        y -= self.y
        radius = self.radius + margin
        wide, deep = self.half_width + radius, self.half_depth + radius
        enter, leave = -math.inf, math.inf
        if ux > 1e-12:
            enter, leave = (-wide - x) / ux, (wide - x) / ux
        elif ux < -1e-12:
            enter, leave = (wide - x) / ux, (-wide - x) / ux
        elif abs(x) > wide:
            return None
        if abs(uy) > 1e-12:
            first, last = (-deep - y) / uy, (deep - y) / uy
            if uy < 0:
                first, last = last, first
            if first > enter:
                enter = first
            if last < leave:
                leave = last
        elif abs(y) > deep:
            return None
        if enter > leave or enter > length or leave < 0:
            return None
        if radius > 2 * TOUCH:
            enter = self._round_off(x, y, ux, uy, enter, radius, -1.0)
            leave = self._round_off(x, y, ux, uy, leave, radius, 1.0)
            if enter > leave or enter > length or leave < 0:
                return None
        return (enter if enter > 0 else 0.0), (leave if leave < length else length)

    def _round_off(
        self, x: float, y: float, ux: float, uy: float, along: float, radius: float, side: float
    ) -> float:
        """Moves a crossing of the bounding box, if it is at a corner, on to that corner's arc."""
        px, py = x + ux * along, y + uy * along
        if abs(px) <= self.half_width or abs(py) <= self.half_depth:
            return along
        dx, dy = math.copysign(self.half_width, px) - x, math.copysign(self.half_depth, py) - y
        off = dx * uy - dy * ux
        if abs(off) > radius:
            return -side * math.inf
        return dx * ux + dy * uy + side * math.sqrt(radius * radius - off * off)

    def rim(self, spacing: float, inset: float) -> Iterator[tuple[float, float, float, float]]:
        """Points along the outline, each with its outward normal, kept ``inset`` from a box's corners."""
        if self.radius:
            count = 4 * math.ceil(math.tau * self.radius / spacing / 4)
            for turn in range(count):
                nx, ny = math.cos(math.tau * turn / count), math.sin(math.tau * turn / count)
                yield self.x + nx * self.radius, self.y + ny * self.radius, nx, ny
            return
        for side in (-1.0, 1.0):
            for along in spread(self.half_width - inset, spacing):
                yield self.x + along, self.y + side * self.half_depth, 0.0, side
            for along in spread(self.half_depth - inset, spacing):
                yield self.x + side * self.half_width, self.y + along, side, 0.0


def spread(half: float, spacing: float) -> list[float]:
    """Even offsets from -half to half, about ``spacing`` apart; only the middle if there is little room."""
    gaps = round(2 * half / spacing)
    return [half * (2 * index / gaps - 1) for index in range(gaps + 1)] if gaps > 0 else [0.0]


def merged(spans: list[Span]) -> list[Span]:
    """The same stretches in order, with those that overlap joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if not joined or start > joined[-1][1]:
            joined.append((start, end))
        elif end > joined[-1][1]:
            joined[-1] = (joined[-1][0], end)
    return joined


def heading_of(ax: float, ay: float, bx: float, by: float) -> tuple[float, float, float]:
    """The unit vector from one place to another, and the distance. It points east if they are the same."""
    length = math.hypot(bx - ax, by - ay)
    return ((bx - ax) / length, (by - ay) / length, length) if length > 1e-9 else (1.0, 0.0, 0.0)


class ShapeIndex:
    """Finds every shape within a margin of a point or line, and a few more that are close.

    Along each of eight axes it keeps, as bit masks, the shapes that start before and end after any place.
    """

    def __init__(self, shapes: Sequence[Shape], margin: float) -> None:
        self._shapes = (*shapes,)
        self._margin = margin
        self._axes: list[Axis | None] = [None] * len(_NORMALS)
        self._across = self._axis(0)
        self._down = self._axis(4)

    def _axis(self, turn: int) -> Axis:
        nx, ny = _NORMALS[turn]
        starts, ends = [], []
        for index, shape in enumerate(self._shapes):
            middle = shape.x * nx + shape.y * ny
            half = shape.half_width * abs(nx) + shape.half_depth * ny + shape.radius + self._margin
            starts.append((middle - half, 1 << index))
            ends.append((middle + half, 1 << index))
        starts.sort()
        ends.sort()
        axis = self._axes[turn] = (
            [place for place, _ in starts],
            list(accumulate((bit for _, bit in starts), or_, initial=0)),
            [place for place, _ in ends],
            list(accumulate((bit for _, bit in reversed(ends)), or_, initial=0))[::-1],
        )
        return axis

    def at(self, x: float, y: float) -> list[Shape]:
        return self.along(x, y, x, y)

    def along(self, ax: float, ay: float, bx: float, by: float) -> list[Shape]:
        if ax > bx:
            ax, ay, bx, by = bx, by, ax, ay
        starts, started, ends, unended = self._across
        mask = started[bisect_right(starts, bx)] & unended[bisect_left(ends, ax)]
        starts, started, ends, unended = self._down
        if ay < by:
            mask &= started[bisect_right(starts, by)] & unended[bisect_left(ends, ay)]
        else:
            mask &= started[bisect_right(starts, ay)] & unended[bisect_left(ends, by)]
        if bx - ax > _LONG_LINE and mask.bit_count() > 3:
            turn = int(math.atan2(by - ay, bx - ax) * (8 / math.pi) + 4.5) & 7
            nx, ny = _NORMALS[turn]
            low, high = ax * nx + ay * ny, bx * nx + by * ny
            if low > high:
                low, high = high, low
            starts, started, ends, unended = self._axes[turn] or self._axis(turn)
            mask &= started[bisect_right(starts, high)] & unended[bisect_left(ends, low)]
        found = []
        while mask:
            index = mask.bit_length() - 1
            mask ^= 1 << index
            found.append(self._shapes[index])
        return found
