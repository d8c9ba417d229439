"""A board made ready for measuring: where a model can stand, fall and be thrown.

A model is an upright cylinder. It is supported wherever the centre of its base is, so a base may overhang
an edge, but it may not overlap a block or impassable ground.

A Terrain is shared between threads. Whatever it remembers is a pure function of the board and is stored
only once complete, so a race repeats work and changes no result.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar, cast

from rules.core.board import Board
from rules.core.geometry import Point, ahead, between
from rules.core.shapes import (
    BASE_RADIUS,
    CLEARANCE,
    MODEL_HEIGHT,
    STEP,
    TOUCH,
    Shape,
    ShapeIndex,
    heading_of,
    merged,
)
from rules.core.spots import Spot, find_spots

__all__ = ["BASE_RADIUS", "MODEL_HEIGHT", "Spot", "Terrain", "bases_overlap", "terrain_of"]

BOARDS_KEPT = 64
BESIDE = 1.25
"""A model whose centre is this near a block or ladder is described as by it."""
_RATES = {"difficult": 2.0, "very-difficult": 4.0}

T = TypeVar("T")


def bases_overlap(a: Point, b: Point) -> bool:
    """Whether two models would be in each other's way. Bases in contact are not."""
    return abs(a.z - b.z) < MODEL_HEIGHT - TOUCH and math.hypot(a.x - b.x, a.y - b.y) < 2 * CLEARANCE


class Terrain:
    def __init__(self, board: Board, *, pays_heights: bool = False) -> None:
        self.board = board
        self.pays_heights = pays_heights
        """Every barrier, however small, adds its own height to a walk that crosses it."""
        self.blocks = tuple(Shape.of(block, block.z, block.z + block.height) for block in board.blocks)
        self.floors = tuple(Shape.of(floor, floor.z, floor.z) for floor in board.floors)
        roofs = (shape for shape, block in zip(self.blocks, board.blocks, strict=True) if block.roof)
        self.surfaces = (*self.floors, *roofs)
        """Everything above the ground that can be stood on."""
        self.heights = tuple(sorted({0.0, *(round(surface.top, 6) for surface in self.surfaces)}))
        self.pits = tuple(Shape.of(patch) for patch in board.ground if patch.going == "impassable")
        self.slow_ground = {
            Shape.of(patch): _RATES[patch.going] for patch in board.ground if patch.going in _RATES
        }
        """What an inch costs in each patch."""
        self.solids = ShapeIndex((*self.blocks, *self.floors), BASE_RADIUS)
        self._surfaces = ShapeIndex(self.surfaces, TOUCH)
        self._blocks = ShapeIndex(self.blocks, BESIDE)
        self._derived: dict[Hashable, Any] = {}

    def derived(self, key: Hashable, build: Callable[[], T]) -> T:
        """Something worked out from this board on first use, and dropped with it. Keys must be few."""
        found = self._derived.get(key)
        return cast(T, self._derived.setdefault(key, build()) if found is None else found)

    @property
    def spots(self) -> tuple[Spot, ...]:
        """The sensible places to stand."""
        return self.derived("spots", lambda: find_spots(self))

    def paying_heights(self) -> "Terrain":
        return self.derived("paying heights", lambda: Terrain(self.board, pays_heights=True))

    def without_clutter(self) -> "Terrain":
        """The board without slow ground, or blocks that are lower than a model and cannot be stood on."""

        def build() -> Terrain:
            board = self.board
            kept = {
                "blocks": [block for block in board.blocks if block.roof or block.height >= MODEL_HEIGHT],
                "ground": [patch for patch in board.ground if patch.going == "impassable"],
            }
            return Terrain(Board.model_validate({**board.model_dump(), **kept}))

        return self.derived("without clutter", build)

    def on_board(self, x: float, y: float) -> bool:
        """Whether a whole base fits on the board there."""
        return (
            CLEARANCE <= x <= self.board.width - CLEARANCE and CLEARANCE <= y <= self.board.depth - CLEARANCE
        )

    def standable(self, point: Point) -> bool:
        x, y, z = point
        if not self.on_board(x, y):
            return False
        if abs(z) <= TOUCH:
            for pit in self.pits:
                if pit.gap(x, y) < CLEARANCE:
                    return False
        elif self._surface_under(point) is None:
            return False
        for solid in self.solids.at(x, y):
            if solid.obstructs(z, z) and solid.gap(x, y) < CLEARANCE:
                return False
        return True

    def surface_below(self, point: Point) -> Point:
        """The highest floor, roof or ground at or below a point, whether or not a model fits there."""
        x, y, z = point
        tops = (s.top for s in self._surfaces.at(x, y) if s.top <= z + TOUCH and s.gap(x, y) <= TOUCH)
        return Point(x, y, round(max(tops, default=0.0), 6))

    def nearest_standable(self, point: Point, within: float, occupied: Iterable[Point] = ()) -> Point | None:
        """The nearest place at the same height that is clear of the ``occupied`` bases."""
        within = min(within, self.board.width + self.board.depth)
        others = [other for other in occupied if math.dist(other[:2], point[:2]) < within + 2 * BASE_RADIUS]

        def free(place: Point) -> bool:
            return self.standable(place) and not any(bases_overlap(place, other) for other in others)

        if free(point):
            return point
        radius = 0.0
        while radius < within:
            stride = max(0.2, radius / 12)
            inner, radius = radius, min(within, radius + stride)
            count = 8 * math.ceil(math.tau * radius / stride / 8)
            ring = (ahead(point, 360 * turn / count, radius) for turn in range(count))
            found = [_draw_in(point, place, inner / radius, free) for place in ring if free(place)]
            if found:
                return min(found, key=lambda place: round(math.dist(place, point), 6))
        return None

    def ledge(self, point: Point, within: float) -> Point | None:
        """Where a model would land from the nearest unguarded edge within that distance of his base."""
        x, y, z = point
        if z <= STEP + TOUCH:
            return None
        limit = within + BASE_RADIUS + 2 * TOUCH
        level = [s for s in self.surfaces if abs(s.top - z) <= STEP + TOUCH and s.gap(x, y) <= limit]
        ways = [(math.cos(math.tau * turn / 32), math.sin(math.tau * turn / 32)) for turn in range(32)]
        ways += [heading_of(surface.x, surface.y, x, y)[:2] for surface in level if surface.radius]
        edges = []
        for ux, uy in ways:
            spans = merged([span for s in level if (span := s.clip(x, y, ux, uy, limit + 1, TOUCH))])
            edges.append((spans[0][1] if spans and spans[0][0] == 0 else 0.0, ux, uy))
        for edge, ux, uy in sorted(edges):
            if edge > limit:
                break
            length = edge + BASE_RADIUS
            over = Point(x + ux * length, y + uy * length, z)
            guarded = any(
                solid.obstructs(z, z) and solid.clip(x, y, ux, uy, length, BASE_RADIUS / 2)
                for solid in self.solids.along(x, y, over.x, over.y)
            )
            if not guarded and self.on_board(over.x, over.y):
                landing = self._landing(over)
                if landing and landing.z < z - STEP - TOUCH:
                    return landing
        return None

    def thrown(self, start: Point, heading: float, distance: float) -> Point:
        """Where a model ends up when he is sent sliding. A block, a pit or the board's edge stops him."""
        x, y, z = start
        ux, uy, _ = ahead(Point(0, 0), heading, 1)
        for place, rate, size in ((x, ux, self.board.width), (y, uy, self.board.depth)):
            if abs(rate) > 1e-9:
                distance = min(distance, ((size - BASE_RADIUS if rate > 0 else BASE_RADIUS) - place) / rate)
        stops = [solid for solid in (*self.blocks, *self.floors) if solid.obstructs(z, z)]
        for stop in (*stops, *(self.pits if z <= TOUCH else ())):
            if stop.clip(x, y, ux, uy, distance, CLEARANCE):
                span = stop.clip(x, y, ux, uy, distance, BASE_RADIUS)
                distance = span[0] if span else distance
        return self._landing(ahead(start, heading, max(0.0, distance))) or start

    def place_name(self, point: Point) -> str:
        """Where a point is, in words that follow a verb: ``by the silo``."""
        x, y, z = point
        if surface := self._surface_under(self.surface_below(point)):
            return f"on the {surface.name}" if surface in self.floors else f"on top of the {surface.name}"
        beside = [(block.gap(x, y), block.name) for block in self._blocks.at(x, y) if block.obstructs(z, z)]
        if beside and min(beside)[0] <= BESIDE:
            return f"by the {min(beside)[1]}"
        for patch in (*self.pits, *self.slow_ground):
            if patch.gap(x, y) <= 0:
                return f"in the {patch.name}"
        if any(math.dist(ladder.foot, point) <= BESIDE for ladder in self.board.ladders):
            return "at the foot of a ladder"
        above = [(floor.top, floor.name) for floor in self.floors if floor.top > z and floor.gap(x, y) <= 0]
        return f"under the {min(above)[1]}" if above else "in the open"

    def _surface_under(self, point: Point) -> Shape | None:
        x, y, z = point
        for surface in self._surfaces.at(x, y):
            if abs(surface.top - z) <= TOUCH and surface.gap(x, y) <= TOUCH:
                return surface
        return None

    def _landing(self, point: Point) -> Point | None:
        """The place to stand that is below a point, or failing that the nearest to it."""
        below = self.surface_below(point)
        lower: Sequence[float] = [z for z in reversed(self.heights) if z <= below.z]
        for within in (1.0, 3.0, 9.0):
            for z in lower:
                if found := self.nearest_standable(Point(point.x, point.y, z), within):
                    return found
        return None


def _draw_in(centre: Point, place: Point, inner: float, free: Callable[[Point], bool]) -> Point:
    """Brings a free place toward the centre while it stays free, no nearer than a share of the way out."""
    outer, best = 1.0, place
    for _ in range(6):
        share = (inner + outer) / 2
        if free(nearer := between(centre, place, share)):
            outer, best = share, nearer
        else:
            inner = share
    return best


@dataclass(frozen=True)
class _Keyed:
    key: str
    board: Board = field(compare=False)


@lru_cache(maxsize=BOARDS_KEPT)
def _terrain(keyed: _Keyed) -> Terrain:
    return Terrain(keyed.board)


def terrain_of(board: Board) -> Terrain:
    """The terrain of a board, shared with every equal board."""
    return _terrain(_Keyed(board.key, board))
