"""Flights that are straight as seen from above: out from under any ceiling, up, across and down."""

from itertools import pairwise

from rules.core.geometry import Point, flat_distance
from rules.core.moves import Leg
from rules.core.shapes import BASE_RADIUS, CLEARANCE, TOUCH, Shape, ShapeIndex, heading_of
from rules.core.terrain import Terrain
from rules.core.walking import HIGHEST_BARRIER, stacked

RISE_COST = 2.0
DIVE_COST = 0.5


def height_cost(start: float, end: float) -> float:
    return (end - start) * RISE_COST if end > start else (start - end) * DIVE_COST


def flight_legs(path: list[Point]) -> list[Leg]:
    return [Leg(b, flat_distance(a, b) + height_cost(a.z, b.z), "fly") for a, b in pairwise(path) if a != b]


def airspace_of(terrain: Terrain) -> "Airspace":
    return terrain.derived("airspace", lambda: Airspace(terrain))


class Airspace:
    """What is in the way of a model who is off his feet: floors, and every block but the barriers."""

    def __init__(self, terrain: Terrain) -> None:
        self.solids = [*(block for block in terrain.blocks if not _barrier(terrain, block)), *terrain.floors]
        self._index = ShapeIndex(self.solids, CLEARANCE)

    def clear(self, x: float, y: float, low: float, high: float) -> bool:
        """Whether a model can go straight up or down between two heights."""
        return not any(s.obstructs(low, high) and s.gap(x, y) < CLEARANCE for s in self._index.at(x, y))

    def clear_across(self, a: Point, x: float, y: float) -> bool:
        """Whether a model can go straight to a place without changing height."""
        line = heading_of(a.x, a.y, x, y)
        return not any(
            solid.obstructs(a.z, a.z) and solid.clip(a.x, a.y, *line, CLEARANCE)
            for solid in self._index.along(a.x, a.y, x, y)
        )

    def flight(self, a: Point, b: Point) -> tuple[float, float, float] | None:
        """The lowest flight: its height, and how far along it rises to that height and leaves it."""
        ax, ay, az = a
        bx, by, bz = b
        ux, uy, length = heading_of(ax, ay, bx, by)
        lowest, height = (az, bz) if az < bz else (bz, az)
        crossed = []
        for solid in self._index.along(ax, ay, bx, by):
            if solid.top > lowest + TOUCH and (span := solid.clip(ax, ay, ux, uy, length, CLEARANCE)):
                crossed.append((*span, solid))
        if not crossed:
            return height, 0.0, length
        crossed.sort(key=lambda crossing: crossing[0])
        for z in (height, *sorted({solid.top for _, _, solid in crossed if solid.top > height})):
            rise, dive = 0.0, length
            if z > az:
                for on, off, solid in crossed:
                    if on <= rise <= off and solid.obstructs(az, z):
                        rise = off + TOUCH
            if z > bz:
                for on, off, solid in sorted(crossed, key=lambda crossing: -crossing[1]):
                    if on <= dive <= off and solid.obstructs(bz, z):
                        dive = on - TOUCH
            if rise <= dive and not any(
                (off >= rise and on <= dive and solid.obstructs(z, z))
                or (on < rise and solid.obstructs(az, az))
                or (off > dive and solid.obstructs(bz, bz))
                for on, off, solid in crossed
            ):
                return z, rise, dive
        return None

    def path(self, a: Point, b: Point) -> list[Point] | None:
        """The turning points of the lowest flight, ends included."""
        flight = self.flight(a, b)
        if flight is None:
            return None
        z, rise, dive = flight
        ux, uy, length = heading_of(a.x, a.y, b.x, b.y)
        up = a[:2] if rise == 0 else (a.x + ux * rise, a.y + uy * rise)
        down = b[:2] if dive == length else (a.x + ux * dive, a.y + uy * dive)
        return [a, Point(*up, a.z), Point(*up, z), Point(*down, z), Point(*down, b.z), b]


def _barrier(terrain: Terrain, block: Shape) -> bool:
    if block.top - block.bottom > HIGHEST_BARRIER + TOUCH or block in stacked(terrain):
        return False
    return block.bottom <= TOUCH or (
        block not in terrain.surfaces
        and any(
            abs(s.top - block.bottom) <= TOUCH and s.gap_to(block) < BASE_RADIUS for s in terrain.surfaces
        )
    )
