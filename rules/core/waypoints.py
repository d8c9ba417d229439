"""The places where a shortest route can bend, and the straight moves between them.

A taut route bends only round corners and where it changes level or going. It only ever grazes a corner,
so most pairs of waypoints need never be measured.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from rules.core.flying import airspace_of, height_cost
from rules.core.geometry import Point
from rules.core.links import Link, edge_links, ladder_links, stair_points
from rules.core.moves import Mobility
from rules.core.shapes import BASE_RADIUS, STEP, TOUCH, Shape
from rules.core.terrain import Terrain
from rules.core.walking import VERGE, Level, Toll, level_at

UNMEASURED = -1
NO_WAY = -2
_RANGES = (6.0, 13.0, math.inf)


@dataclass(slots=True, eq=False)
class Waypoint:
    """At a corner, a move of dx, dy is taut if ``abs(dx * nx + dy * ny) <= spread * length + bulge``."""

    at: Point
    nx: float = 0.0
    ny: float = 0.0
    spread: float = 0.0
    bulge: float = 0.0
    bends: bool = True
    """False for the end of a link, which is only worth walking to in order to take the link."""


@dataclass(slots=True)
class Neighbours:
    """The taut moves from a waypoint, shortest first. Tolls are filled in as searches need them."""

    within: float
    ends: "array[int]"
    lengths: "array[float]"
    inches: "array[float]"
    vaults: "array[int]"
    """Written after ``inches``, so that another thread never sees half a toll."""


def corners(shape: Shape, z: float, margin: float) -> Iterator[Waypoint]:
    """The corners of a polygon that just encloses everything within a margin of a shape."""
    radius = shape.radius + margin
    sides = 16 if radius > 1.5 else 8 if radius > 0.1 else 4
    half = math.pi / sides
    out = radius / math.cos(half)
    for turn in range(sides):
        nx, ny = math.cos((2 * turn + 1) * half), math.sin((2 * turn + 1) * half)
        x = shape.x + math.copysign(shape.half_width, nx) + nx * out
        y = shape.y + math.copysign(shape.half_depth, ny) + ny * out
        yield Waypoint(Point(x, y, z), nx, ny, math.sin(half), out - radius + 2 * TOUCH)


def inner_corners(level: Level) -> Iterator[Point]:
    """Where the edges of raised surfaces meet in a corner that a walk has to go round."""
    probes = [
        (0.05 * math.cos(math.tau * (n + 0.5) / 8), 0.05 * math.sin(math.tau * (n + 0.5) / 8))
        for n in range(8)
    ]
    found = set()
    for pair in combinations(level.supports if level.z else (), 2):
        if pair[0].gap_to(pair[1]) > TOUCH:
            continue
        for box, other in (pair, pair[::-1]):
            west, north = box.x - box.half_width, box.y - box.half_depth
            width, depth = 2 * box.half_width, 2 * box.half_depth
            for x, y, ux, uy, length in (
                (west, north, 1.0, 0.0, width),
                (west, north + depth, 1.0, 0.0, width),
                (west, north, 0.0, 1.0, depth),
                (west + width, north, 0.0, 1.0, depth),
            ):
                for along in (length and other.clip(x, y, ux, uy, length, 1e-9)) or ():
                    found.add((round(x + ux * along, 6), round(y + uy * along, 6)))
    for x, y in sorted(found):
        round_edge = any(s.radius and abs(s.gap(x, y)) < TOUCH for s in level.supports)
        if 4 < sum(level.supported(x + dx, y + dy) for dx, dy in probes) < 8 or round_edge:
            yield Point(x, y, level.z)


def network_for(terrain: Terrain, mobility: Mobility) -> "Network":
    """Models share a network unless they fly or use edges, which needs many more waypoints."""
    flies = mobility.flies
    nimble = not flies and (mobility.climbs or mobility.jumps or mobility.leap > 0)
    return terrain.derived(("network", flies, nimble), lambda: Network(terrain, flies, nimble))


class Network:
    def __init__(self, terrain: Terrain, flies: bool, nimble: bool) -> None:
        self.flies = flies
        self.levels = {z: level_at(terrain, z) for z in terrain.heights}
        self.air = airspace_of(terrain)
        self.climb = math.inf if flies else STEP + TOUCH
        """The greatest change of height in one straight move."""
        links = [*ladder_links(terrain), *(edge_links(terrain) if nimble else ())]
        bends = list(self._air_bends(terrain) if flies else self._ground_bends(terrain))
        ends = {end: Waypoint(end, bends=False) for link in links for end in (link.start, link.end)}
        self.waypoints = sorted([*bends, *ends.values()], key=lambda waypoint: waypoint.at)
        numbers = {waypoint.at: n for n, waypoint in enumerate(self.waypoints) if not waypoint.bends}
        self.links: dict[int, list[tuple[int, Link]]] = {}
        for link in links:
            self.links.setdefault(numbers[link.start], []).append((numbers[link.end], link))
        self._rows = [(*w.at, w.nx, w.ny, w.spread, w.bulge, n) for n, w in enumerate(self.waypoints)]
        self._by_height: dict[float, tuple[list[float], list[Row]]] = {}
        self._neighbours: list[Neighbours | None] = [None] * len(self.waypoints)

    def passable(self, point: Point) -> bool:
        if self.flies:
            return self.air.clear(point.x, point.y, point.z, point.z)
        return point.z in self.levels and self.levels[point.z].passable(point.x, point.y)

    def ways_out(self, point: Point) -> list[Point]:
        """Where a route to or from a place in bad ground may do best to cross the edge of it."""
        return [] if self.flies else self.levels[point.z].ways_out(point.x, point.y)

    def toll(self, a: Point, b: Point) -> Toll | None:
        """The toll of the straight move between two passable places, if there is one."""
        ax, ay, az = a
        bx, by, bz = b
        if not self.flies:
            return self.levels[az if az < bz else bz].toll(ax, ay, bx, by)
        flight = self.air.flight(a, b)
        return (height_cost(az, flight[0]) + height_cost(flight[0], bz), 0) if flight else None

    def taut_from(self, start: Waypoint, within: float) -> list[tuple[float, int]]:
        """The waypoints that a straight move could usefully go to, with their distances."""
        x, _, z = start.at
        if z not in self._by_height:
            rows = [row for row in self._rows if abs(row[2] - z) <= self.climb]
            self._by_height[z] = ([row[0] for row in rows], rows)
        places, rows = self._by_height[z]
        return taut(
            start, rows[bisect_left(places, x - within) : bisect_left(places, x + within + TOUCH)], within
        )

    def neighbours(self, number: int, within: float) -> Neighbours:
        """At least the moves up to that long. A longer list starts with the shorter one."""
        known = self._neighbours[number]
        if known is None or known.within < within:
            within = next(limit for limit in _RANGES if limit >= within)
            moves = sorted(
                move for move in self.taut_from(self.waypoints[number], within) if move[1] != number
            )
            vaults = known.vaults[:] if known else array("b")
            inches = known.inches[:] if known else array("d")
            vaults.extend([UNMEASURED] * (len(moves) - len(vaults)))
            inches.extend([0.0] * (len(moves) - len(inches)))
            ends, lengths = array("I", [end for _, end in moves]), array("d", [length for length, _ in moves])
            known = self._neighbours[number] = Neighbours(within, ends, lengths, inches, vaults)
        return known

    def _ground_bends(self, terrain: Terrain) -> Iterator[Waypoint]:
        found = [Waypoint(point) for point in stair_points(terrain)]
        for z, level in self.levels.items():
            for shape in (*level.walls, *level.barriers):
                found += corners(shape, z, BASE_RADIUS)
            for patch in level.rates:
                found += corners(patch, z, VERGE)
                rim = patch.rim(2.0, 1.0)
                found += (Waypoint(Point(x + nx * VERGE, y + ny * VERGE, z)) for x, y, nx, ny in rim)
            found += map(Waypoint, inner_corners(level))
        return (waypoint for waypoint in found if self.passable(waypoint.at))

    def _air_bends(self, terrain: Terrain) -> Iterator[Waypoint]:
        found: list[Waypoint] = []
        for z in terrain.heights:
            for solid in self.air.solids:
                if solid.obstructs(z, z):
                    found += corners(solid, z, BASE_RADIUS)
        for floor in terrain.floors:
            for x, y, nx, ny in floor.rim(2.5, BASE_RADIUS):
                found.append(Waypoint(Point(x + nx * BASE_RADIUS, y + ny * BASE_RADIUS, round(floor.top, 6))))
        return (w for w in found if terrain.on_board(w.at.x, w.at.y) and self.passable(w.at))


Row = tuple[float, float, float, float, float, float, float, int]
"""A waypoint's figures and its number, flattened for speed."""


def taut(start: Waypoint, rows: Iterable[Row], within: float) -> list[tuple[float, int]]:
    """The distances and numbers of the rows to which a move is taut at both ends."""
    ax, ay, _ = start.at
    anx, any_, spread, bulge = start.nx, start.ny, start.spread, start.bulge
    north, south = ay - within, ay + within
    found = []
    for x, y, _, nx, ny, their_spread, their_bulge, number in rows:
        if north <= y <= south:
            dx, dy = x - ax, y - ay
            length = math.hypot(dx, dy)
            if (
                length <= within
                and abs(dx * nx + dy * ny) <= their_spread * length + their_bulge
                and abs(dx * anx + dy * any_) <= spread * length + bulge
            ):
                found.append((length, number))
    return found
