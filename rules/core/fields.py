"""Rough distances to a goal from everywhere at once, so that the bot can head round walls and up ladders."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush

from rules.core.flying import height_cost
from rules.core.geometry import Point, flat_distance
from rules.core.links import Link, edge_links, ladder_links, stair_points
from rules.core.moves import Mobility
from rules.core.shapes import BASE_RADIUS, STEP, TOUCH
from rules.core.terrain import Terrain
from rules.core.walking import level_at
from rules.core.waypoints import corners, inner_corners

UNREACHABLE = 1000.0
"""Added to the straight distance where there is no way, so that nearer is still better."""
FIELDS_KEPT = 32
ON_FOOT = Mobility()
_RANGE = 6.0
_SECTORS = 8
_TRIES = 2


def distance_field(terrain: Terrain, goal: Point, mobility: Mobility = ON_FOOT) -> Callable[[Point], float]:
    """About what it costs to reach a goal from any place. It is quickest for spots, and ignores models."""
    nimble = mobility.flies or mobility.climbs or mobility.jumps or mobility.leap > 0
    mesh = terrain.derived(("mesh", nimble), lambda: _Mesh(terrain, nimble))
    known: dict[tuple[Point, Mobility], array[float]] = terrain.derived("fields", dict)
    end = terrain.surface_below(goal)
    if not terrain.standable(end):
        end = terrain.nearest_standable(end, _RANGE) or end
    costs = known.get((end, mobility))
    if costs is None:
        if len(known) >= FIELDS_KEPT:
            known.clear()
        costs = known[end, mobility] = mesh.costs_to(end, mobility)

    def distance(point: Point) -> float:
        number = mesh.numbers.get(point)
        if number is not None:
            cost = costs[number]
        else:
            start = terrain.surface_below(point)
            cost = mesh.price(start, end, mobility) if abs(start.z - end.z) <= STEP + TOUCH else math.inf
            for hope, number in sorted((length + costs[n], n) for length, n in mesh.near(start)):
                if hope >= cost:
                    break
                cost = min(cost, mesh.price(start, mesh.points[number], mobility) + costs[number])
        return cost if cost < math.inf else UNREACHABLE + math.dist(point, goal)

    return distance


class _Mesh:
    """Spots, corners and the ends of links, each joined to its nearest neighbour in eight directions."""

    def __init__(self, terrain: Terrain, nimble: bool) -> None:
        self.levels = {z: level_at(terrain, z) for z in terrain.heights}
        links = [*ladder_links(terrain), *(edge_links(terrain, 4.0) if nimble else ())]
        ends = (end for link in links for end in (link.start, link.end))
        spots = (terrain.surface_below(spot.at) for spot in terrain.spots)
        self.points = list(dict.fromkeys([*spots, *ends, *stair_points(terrain), *self._corners()]))
        self.numbers = {point: number for number, point in enumerate(self.points)}
        self._cells: defaultdict[tuple[int, int], list[tuple[float, float, float, int]]] = defaultdict(list)
        for number, (x, y, z) in enumerate(self.points):
            self._cells[int(x // _RANGE), int(y // _RANGE)].append((x, y, z, number))
        self._links_to: dict[int, list[tuple[int, Link]]] = {}
        for link in links:
            self._links_to.setdefault(self.numbers[link.end], []).append((self.numbers[link.start], link))
        self._walks_to: list[list[tuple[int, float, int]]] = [[] for _ in self.points]
        self._join()

    def _corners(self) -> Iterator[Point]:
        for z, level in self.levels.items():
            found = list(inner_corners(level))
            for wall in level.walls:
                if wall.radius:
                    found += (waypoint.at for waypoint in corners(wall, z, BASE_RADIUS))
                    continue
                across, down = wall.half_width + BASE_RADIUS, wall.half_depth + BASE_RADIUS
                found += (Point(wall.x + i * across, wall.y + j * down, z) for i in (-1, 1) for j in (-1, 1))
            yield from (point for point in found if level.passable(point.x, point.y))

    def _join(self) -> None:
        joined: dict[tuple[int, int], bool] = {}
        astride = [self.levels[z].on_barrier(x, y) for x, y, z in self.points]
        for number, (x, y, z) in enumerate(self.points):
            tries = [_TRIES] * _SECTORS
            for length, other in sorted(self.near(self.points[number])):
                ox, oy, oz = self.points[other]
                sector = int(math.atan2(oy - y, ox - x) * (_SECTORS / math.tau) + _SECTORS + 0.5) % _SECTORS
                if not tries[sector] or other == number:
                    continue
                done = joined.get((other, number))
                if done is None:
                    toll = self.levels[z if z < oz else oz].toll(x, y, ox, oy)
                    done = joined[number, other] = toll is not None
                    if toll:
                        back = max(0, toll[1] + astride[number] - astride[other])
                        self._walks_to[other].append((number, length + toll[0], toll[1]))
                        self._walks_to[number].append((other, length + toll[0], back))
                tries[sector] = 0 if done else tries[sector] - 1

    def near(self, point: Point) -> list[tuple[float, int]]:
        """The distances and numbers of the points that might be a short walk away."""
        px, py, pz = point
        column, row = int(px // _RANGE), int(py // _RANGE)
        low, high = pz - STEP - TOUCH, pz + STEP + TOUCH
        return [
            (length, number)
            for across in (column - 1, column, column + 1)
            for down in (row - 1, row, row + 1)
            for x, y, z, number in self._cells.get((across, down), ())
            if low <= z <= high and (length := math.hypot(x - px, y - py)) <= _RANGE
        ]

    def price(self, a: Point, b: Point, mobility: Mobility) -> float:
        toll = self.levels[min(a.z, b.z)].toll(a.x, a.y, b.x, b.y)
        return flat_distance(a, b) + toll[0] + toll[1] * mobility.vault_cost if toll else math.inf

    def costs_to(self, goal: Point, mobility: Mobility) -> "array[float]":
        costs = [math.inf] * len(self.points)
        for _, number in self.near(goal):
            costs[number] = self.price(self.points[number], goal, mobility)
        queue = [(cost, number) for number, cost in enumerate(costs) if cost < math.inf]
        heapify(queue)
        vault_cost, walks_to, links_to = mobility.vault_cost, self._walks_to, self._links_to
        while queue:
            cost, number = heappop(queue)
            if cost > costs[number]:
                continue
            for other, length, vaults in walks_to[number]:
                total = cost + length + vault_cost * vaults if vaults else cost + length
                if total < costs[other]:
                    costs[other] = total
                    heappush(queue, (total, other))
            for other, link in links_to.get(number, ()):
                price = link.cost(mobility)
                if price is None and mobility.flies:
                    price = flat_distance(link.start, link.end) + height_cost(link.start.z, link.end.z)
                if price is not None and cost + price < costs[other]:
                    costs[other] = cost + price
                    heappush(queue, (cost + price, other))
        return array("d", costs)
