"""Shortest routes, at any angle and between levels."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from rules.core.fields import UNREACHABLE, distance_field
from rules.core.flying import flight_legs, height_cost
from rules.core.geometry import EPSILON, Point, flat_distance
from rules.core.links import Link, straight_climbs
from rules.core.moves import Leg, Mobility, Route
from rules.core.shapes import BASE_RADIUS, CLEARANCE, MODEL_HEIGHT, TOUCH, Shape
from rules.core.terrain import Spot, Terrain
from rules.core.waypoints import NO_WAY, UNMEASURED, Row, Waypoint, corners, network_for, taut

__all__ = ["UNREACHABLE", "Leg", "Mobility", "Reach", "Route", "distance_field", "reach", "route"]

ON_FOOT = Mobility()


def reach(
    terrain: Terrain, start: Point, budget: float, mobility: Mobility = ON_FOOT, avoid: Sequence[Point] = ()
) -> "Reach":
    """Everywhere a model can get to for a cost. No route overlaps the bases in ``avoid``."""
    return Reach(terrain, start, budget, mobility, avoid)


def route(
    terrain: Terrain, start: Point, goal: Point, mobility: Mobility = ON_FOOT, avoid: Sequence[Point] = ()
) -> Route | None:
    """The cheapest route however long, or None if the goal cannot be reached or stood on."""
    return Reach(terrain, start, math.inf, mobility, avoid).route(goal)


class Reach:
    """The routes from one place within a budget. It searches when first asked; keep it to one thread."""

    def __init__(
        self, terrain: Terrain, start: Point, budget: float, mobility: Mobility, avoid: Sequence[Point]
    ) -> None:
        self.start = start
        self.budget = budget
        self._terrain = terrain
        self._mobility = mobility
        self._avoid = avoid
        self._whole: _Search | None = None

    def spots(self) -> list[tuple[Spot, float]]:
        """Every spot within the budget, with its cost."""
        search = self._whole = self._whole or self._search(None)
        spots = self._terrain.derived("spots from the west", lambda: sorted(self._terrain.spots))
        x, y, _ = self.start
        limit = self.budget + EPSILON
        found = []
        for spot in spots[bisect_left(spots, ((x - limit,),)) : bisect_left(spots, ((x + limit,),))]:
            at = spot.at
            if math.hypot(at.x - x, at.y - y) <= limit and (arrival := search.arrival(at)):
                found.append((spot, arrival[0]))
        return found

    def cost(self, goal: Point) -> float | None:
        """What ``route`` would cost. Quicker when many places are asked about."""
        search = self._whole = self._whole or self._search(None)
        arrival = self._terrain.standable(goal) and search.arrival(self._terrain.surface_below(goal))
        return arrival[0] if arrival else None

    def route(self, goal: Point) -> Route | None:
        """The cheapest route to a place where a model can stand, if it is within the budget."""
        if flat_distance(self.start, goal) > self.budget + EPSILON or not self._terrain.standable(goal):
            return None
        goal = self._terrain.surface_below(goal)
        return (self._whole or self._search(goal)).route(goal)

    def direct_route(self, goal: Point) -> Route | None:
        """As ``route``, but a climber may also take an edge just where the straight line crosses it."""
        if not self._mobility.climbs or not self._terrain.standable(goal):
            return self.route(goal)
        goal = self._terrain.surface_below(goal)
        return self._search(goal, list(straight_climbs(self._terrain, self.start, goal))).route(goal)

    def _search(self, goal: Point | None, climbs: Sequence[Link] = ()) -> "_Search":
        limit = self.budget + EPSILON
        return _Search(self._terrain, self.start, limit, self._mobility, self._avoid, goal, climbs)


class _Search:
    """Dijkstra's search over the waypoints, or A* when there is only one goal."""

    def __init__(
        self,
        terrain: Terrain,
        start: Point,
        limit: float,
        mobility: Mobility,
        avoid: Sequence[Point],
        goal: Point | None,
        climbs: Sequence[Link],
    ) -> None:
        self.network = network = network_for(terrain, mobility)
        self.start = start
        self.limit = limit
        self.mobility = mobility
        self.vault_cost = mobility.vault_cost
        room = 2 * CLEARANCE + mobility.berth
        self.enemies = [
            (*enemy, min(room, away - TOUCH) if abs(enemy.z - start.z) < MODEL_HEIGHT else room)
            for enemy in avoid
            if (away := flat_distance(start, enemy)) < limit + 2 * BASE_RADIUS + mobility.berth
        ]
        """Each with how near a route may come: a model who starts too close may still move away."""
        self.fixed = len(network.waypoints)
        self.waypoints = [*network.waypoints, Waypoint(terrain.surface_below(start))]
        self.waypoints += map(Waypoint, network.ways_out(self.waypoints[-1].at))
        for x, y, z, _ in self.enemies:
            base = Shape("", x, y, 0.0, 0.0, BASE_RADIUS, z, z)
            for height in terrain.heights:
                if abs(height - z) < MODEL_HEIGHT:
                    ring = corners(base, height, BASE_RADIUS + mobility.berth)
                    self.waypoints += (
                        w for w in ring if terrain.on_board(*w.at[:2]) and network.passable(w.at)
                    )
        self.links = network.links
        if climbs:
            numbers = {link.start: len(self.waypoints) + n for n, link in enumerate(climbs)}
            self.waypoints += (Waypoint(link.start, bends=False) for link in climbs)
            self.links = self.links | {numbers[link.start]: [(numbers[link.end], link)] for link in climbs}
        self.costs = [limit] * len(self.waypoints)
        self.came_from: dict[int, tuple[int, Link | None]] = {}
        self.sources: dict[
            float, list[tuple[float, float, float, float, float, float, float, float, int]]
        ] = {}
        """By the heights they serve, the reached waypoints that a last straight move can start from."""
        if abs(self.waypoints[self.fixed].at.z - start.z) <= TOUCH:
            self._explore(terrain.heights, goal)

    def _explore(self, heights: Sequence[float], goal: Point | None) -> None:
        network, waypoints, costs, fixed = self.network, self.waypoints, self.costs, self.fixed
        enemies, vault_cost, came_from = self.enemies, self.vault_cost, self.came_from
        rings: list[Row] = [
            (*w.at, w.nx, w.ny, w.spread, w.bulge, n) for n, w in enumerate(waypoints[fixed + 1 :], fixed + 1)
        ]
        limit = self.limit
        queue = [(0.0, 0.0, fixed)]
        costs[fixed] = 0.0

        def improve(number: int, cost: float, source: int, link: Link | None) -> None:
            costs[number] = cost
            came_from[number] = (source, link)
            heappush(
                queue, (cost + flat_distance(waypoints[number].at, goal) if goal else cost, cost, number)
            )

        while queue:
            estimate, cost, number = heappop(queue)
            if estimate > limit:
                break
            if cost > costs[number]:
                continue
            here = waypoints[number]
            at = here.at
            if not here.bends:
                for end, link in self.links.get(number, ()):
                    price = link.cost(self.mobility)
                    if price is not None and cost + price < costs[end] and not self._barred(link):
                        improve(end, cost + price, number, link)
                if came_from[number][1] is None:
                    continue
            source = (cost, *at, here.nx, here.ny, here.spread, here.bulge, number)
            for z in heights:
                if abs(z - at.z) <= network.climb:
                    self.sources.setdefault(z, []).append(source)
            if goal and abs(goal.z - at.z) <= network.climb and _grazes(here, goal):
                limit = min(limit, cost + self._price(at, goal) + EPSILON)
            left = limit - cost

            unmeasured = taut(here, rings, left) if rings else []
            if number >= fixed:
                unmeasured += network.taut_from(here, left)
            else:
                moves = network.neighbours(number, left)
                for index, length in enumerate(moves.lengths):
                    if length > left:
                        break
                    end = moves.ends[index]
                    if cost + length >= costs[end] or (vaults := moves.vaults[index]) == NO_WAY:
                        continue
                    if vaults == UNMEASURED:
                        moves.inches[index], vaults = network.toll(at, waypoints[end].at) or (0.0, NO_WAY)
                        moves.vaults[index] = vaults
                        if vaults == NO_WAY:
                            continue
                    total = cost + length + moves.inches[index] + vaults * vault_cost
                    if total < costs[end] and not (enemies and self._meets_enemy(at, waypoints[end].at)):
                        improve(end, total, number, None)
            for length, end in unmeasured:
                to = waypoints[end].at
                if cost + length >= costs[end] or abs(to.z - at.z) > network.climb:
                    continue
                if goal and cost + length + flat_distance(to, goal) > limit:
                    continue
                if (total := cost + self._price(at, to)) < costs[end]:
                    improve(end, total, number, None)

    def arrival(self, goal: Point) -> tuple[float, int, Point] | None:
        """The least cost of reaching a place, the last waypoint on the way, and where to head from there."""
        best = self._straight_to(goal)
        for verge in self.network.ways_out(goal):
            if first := self._straight_to(verge):
                total = first[0] + self._price(verge, goal)
                if total < (best[0] - 1e-9 if best else self.limit):
                    best = (total, first[1], verge)
        return best

    def _straight_to(self, goal: Point) -> tuple[float, int, Point] | None:
        gx, gy, gz = goal
        best, last = self.limit, -1
        sources = self.sources.get(gz)
        if not sources:
            return None
        flies = self.network.flies
        if sources[0][-1] == self.fixed:
            start = self.waypoints[self.fixed].at
            direct = self._price(start, goal)
            if direct <= best:
                best, last = direct, self.fixed
                if direct <= math.hypot(gx - start.x, gy - start.y):
                    return best, last, goal
        hopes = []
        for cost, x, y, z, nx, ny, spread, bulge, number in sources:
            dx, dy = gx - x, gy - y
            length = math.hypot(dx, dy)
            if cost + length < best and abs(dx * nx + dy * ny) <= spread * length + bulge:
                hopes.append((cost + length + (height_cost(z, gz) if flies else 0.0), number))
        hopes.sort()
        for hope, number in hopes:
            if hope >= best - 1e-9:
                break
            if number != self.fixed:
                total = self.costs[number] + self._price(self.waypoints[number].at, goal)
                if total < best - 1e-9:
                    best, last = total, number
        return (best, last, goal) if last >= 0 and best < math.inf else None

    def route(self, goal: Point) -> Route | None:
        arrival = self.arrival(goal)
        if arrival is None:
            return None
        cost, number, turn = arrival
        legs = self._legs(self.waypoints[number].at, turn) + self._legs(turn, goal)
        while number != self.fixed:
            to = self.waypoints[number].at
            number, link = self.came_from[number]
            if link:
                legs.insert(0, Leg(to, link.cost(self.mobility) or 0.0, link.kind))
            else:
                legs[:0] = self._legs(self.waypoints[number].at, to)
        return Route(self.start, tuple(legs), cost)

    def _legs(self, a: Point, b: Point) -> list[Leg]:
        if a == b:
            return []
        if self.network.flies:
            return flight_legs(self.network.air.path(a, b) or [])
        return self.network.levels[min(a.z, b.z)].legs(a, b, self.vault_cost)

    def _price(self, a: Point, b: Point) -> float:
        """The cost of one straight move: infinite if it cannot be made."""
        toll = self.network.toll(a, b)
        if toll is None or (self.enemies and self._meets_enemy(a, b)):
            return math.inf
        return math.hypot(b.x - a.x, b.y - a.y) + toll[0] + toll[1] * self.vault_cost

    def _meets_enemy(self, a: Point, b: Point) -> bool:
        if not self.network.flies:
            return self._brushes(a, b, min(a.z, b.z), max(a.z, b.z))
        if not self._brushes(a, b, min(a.z, b.z), math.inf):
            return False
        path = self.network.air.path(a, b) or []
        return any(self._brushes(p, q, min(p.z, q.z), max(p.z, q.z)) for p, q in pairwise(path))

    def _barred(self, link: Link) -> bool:
        return bool(self.enemies) and self._brushes(link.start, link.end, *sorted((link.start.z, link.end.z)))

    def _brushes(self, a: Point, b: Point, low: float, high: float) -> bool:
        """Whether a line, as seen from above, overlaps the base of an enemy between two heights."""
        ax, ay, _ = a
        dx, dy = b.x - ax, b.y - ay
        squared = dx * dx + dy * dy or 1.0
        low, high = low - MODEL_HEIGHT + TOUCH, high + MODEL_HEIGHT - TOUCH
        for x, y, z, radius in self.enemies:
            if low < z < high:
                x, y = x - ax, y - ay
                share = (x * dx + y * dy) / squared
                share = 0.0 if share < 0 else 1.0 if share > 1 else share
                if math.hypot(x - dx * share, y - dy * share) < radius:
                    return True
        return False


def _grazes(waypoint: Waypoint, to: Point) -> bool:
    dx, dy = to.x - waypoint.at.x, to.y - waypoint.at.y
    return abs(dx * waypoint.nx + dy * waypoint.ny) <= waypoint.spread * math.hypot(dx, dy) + waypoint.bulge
