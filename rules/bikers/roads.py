"""One level of the board as a bike finds it: where it can go straight, and the ways round the rest.

A route is a chain of straight stretches between the corners of obstacles. All of this is a pure function of
the board, and is kept with its terrain.
"""

import heapq
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.bikers.tables import TURN
from rules.core.geometry import Point, ahead
from rules.core.shapes import BASE_RADIUS, CLEARANCE, TOUCH, Shape, ShapeIndex, heading_of, merged
from rules.core.terrain import Terrain

_BERTH = BASE_RADIUS + 0.03
_LONGEST_STRETCH = 30
_RUN_UP = 2
"""The inches between the places, straight ahead, at which a bike may make its first turn."""
_WORTH_A_TURN = 1
_SURVEYS_KEPT = 32


class Corner(NamedTuple):
    at: Point
    normal: tuple[float, float] = (0, 0)
    """Scaled so that a line rounds the obstacle only if its direction's product with this is within 1."""

    def rounded_by(self, dx: float, dy: float, length: float) -> bool:
        return abs(dx * self.normal[0] + dy * self.normal[1]) <= length


class Stretch(NamedTuple):
    """What a straight ride meets."""

    rough: float = 0
    """The extra inches that difficult ground costs."""
    hops: tuple[tuple[float, float, str], ...] = ()
    """The low obstacles that it crosses: from where, to where, and their names."""


class Way(NamedTuple):
    """A route from the start of a survey, as its last stretch and the way to that."""

    hops: int
    turns: int
    cost: float
    corner: Corner
    heading: float
    before: "Way | None" = None

    def points(self) -> list[Point]:
        return [*(self.before.points() if self.before else ()), self.corner.at]


class Stop(NamedTuple):
    """What ends a straight run."""

    distance: float
    kind: Literal["", "edge", "solid", "pit", "ledge"] = ""
    name: str = ""


_CLEAR = Stretch()


def turns_for(heading: float, other: float) -> int:
    return math.ceil((abs((other - heading + 180) % 360 - 180) - 0.05) / TURN)


def roads_at(terrain: Terrain, z: float, wheel: float = 0) -> "Roads":
    """``wheel`` is the height of the obstacles that the bike may try to cross."""
    return terrain.derived(("roads", round(z, 3), wheel), lambda: Roads(terrain, z, wheel))


class Roads:
    def __init__(self, terrain: Terrain, z: float, wheel: float) -> None:
        self.terrain, self.z = terrain, z
        self._solids = [each for each in (*terrain.blocks, *terrain.floors) if each.obstructs(z, z)]
        self._pits = () if z else terrain.pits
        self._rates = {} if z else terrain.slow_ground
        self._low = {s for s in self._solids if s.top - z <= wheel and s not in terrain.surfaces}
        self._supports = [surface for surface in terrain.surfaces if abs(surface.top - z) <= TOUCH]
        self._index = ShapeIndex([*self._rates, *self._pits, *self._solids], BASE_RADIUS)
        corners = [
            each for shape in (*self._solids, *self._pits, *self._rates) for each in self._round(shape)
        ]
        corners += [Corner(spot.at) for spot in terrain.spots if z and abs(spot.at.z - z) <= TOUCH]
        self._corners = [corner for corner in corners if terrain.standable(corner.at)]
        self._links: dict[Corner, list[tuple[Corner, float, float, Stretch]]] = {}
        self._surveys: dict[tuple[Point, float, float, int, bool], list[Way]] = {}

    def _round(self, shape: Shape) -> Iterator[Corner]:
        berth = 0.03 if shape in self._rates else _BERTH
        if shape.radius:
            far = (shape.radius + berth) / math.cos(math.pi / 8)
            for heading in range(0, 360, 45):
                x, y, _ = ahead(Point(0, 0), heading, 1)
                yield Corner(Point(shape.x + x * far, shape.y + y * far, self.z), (x * 2.5, y * 2.5))
            return
        wide, deep = shape.half_width + berth, shape.half_depth + berth
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            yield Corner(Point(shape.x + x * wide, shape.y + y * deep, self.z), (x * 0.9, y * 0.9))

    def stretch(self, a: Point, b: Point) -> Stretch | None:
        """None if a bike cannot ride straight from one to the other."""
        ax, ay, _ = a
        ux, uy, length = heading_of(ax, ay, b.x, b.y)
        if self.z and self._carried(a, ux, uy, length) < length - TOUCH:
            return None
        rough, hops = 0.0, []
        for shape in self._index.along(ax, ay, b.x, b.y):
            rate = self._rates.get(shape)
            span = shape.clip(ax, ay, ux, uy, length, 0.0 if rate else CLEARANCE)
            if span is None:
                continue
            if rate:
                rough += (span[1] - span[0]) * (rate - 1)
            elif shape in self._low:
                hops.append((*span, shape.name))
            else:
                return None
        return Stretch(rough, tuple(sorted(hops))) if rough or hops else _CLEAR

    def _carried(self, a: Point, ux: float, uy: float, length: float) -> float:
        """How far there is a deck beneath a line."""
        spans = merged([span for s in self._supports if (span := s.clip(a.x, a.y, ux, uy, length, TOUCH))])
        return spans[0][1] if spans and spans[0][0] == 0 else 0.0

    def run(self, start: Point, heading: float, distance: float, *, airborne: bool = False) -> Stop:
        """How far a bike gets that nobody steers."""
        ux, uy, _ = ahead(Point(0, 0), heading, 1)
        stops, board = [Stop(distance)], self.terrain.board
        for place, rate, size in ((start.x, ux, board.width), (start.y, uy, board.depth)):
            if abs(rate) > 1e-9:
                room = ((size - BASE_RADIUS if rate > 0 else BASE_RADIUS) - place) / rate
                stops.append(Stop(max(0.0, room), "edge"))
        for shape in self._index.along(start.x, start.y, start.x + ux * distance, start.y + uy * distance):
            pit = shape in self._pits
            if shape in self._rates or (pit and airborne):
                continue
            if span := shape.clip(start.x, start.y, ux, uy, distance, CLEARANCE):
                stops.append(Stop(max(0.0, span[0] - 5 * TOUCH), "pit" if pit else "solid", shape.name))
        if self.z and not airborne:
            stops.append(Stop(max(0.0, self._carried(start, ux, uy, distance + 1) - 2 * TOUCH), "ledge"))
        return min(stops)

    def _seen_from(self, origin: Corner, reach: float) -> list[tuple[Corner, float, float, Stretch]]:
        found, (x, y, _) = [], origin.at
        for corner in self._corners:
            dx, dy = corner.at.x - x, corner.at.y - y
            length = math.hypot(dx, dy)
            useful = 0.05 < length <= reach and corner.rounded_by(dx, dy, length)
            if useful and origin.rounded_by(dx, dy, length) and (met := self.stretch(origin.at, corner.at)):
                found.append((corner, length + met.rough, math.degrees(math.atan2(dx, -dy)), met))
        return found

    def survey(self, start: Point, heading: float, budget: float, turns: int, *, rough: bool) -> list[Way]:
        """The ways to every corner within a budget and a number of turns, and to places straight ahead."""
        key = (start, heading, budget, turns, rough)
        ways = self._surveys.get(key)
        if ways is None:
            if len(self._surveys) >= _SURVEYS_KEPT:
                self._surveys.clear()
            ways = self._surveys[key] = self._search(*key)
        return ways

    def _search(self, start: Point, heading: float, budget: float, most: int, rough: bool) -> list[Way]:
        first = Way(0, 0, 0.0, Corner(start), heading)
        ways, queue, cheapest = [], [(0, 0, 0.0, 0, first)], dict[Corner, float]()
        count = 0
        while queue:
            way = heapq.heappop(queue)[-1]
            if way.cost > cheapest.get(way.corner, math.inf) - _WORTH_A_TURN:
                continue
            cheapest[way.corner] = way.cost
            ways.append(way)
            if way.turns == most and way is not first:
                continue
            links = self._seen_from(way.corner, budget) if way is first else self._links.get(way.corner)
            if links is None:
                links = self._links[way.corner] = self._seen_from(way.corner, _LONGEST_STRETCH)
            for corner, cost, bearing, met in links:
                cost += way.cost
                if cost > budget or (met.rough and not rough):
                    continue
                if (turns := way.turns + turns_for(way.heading, bearing)) <= most:
                    count, hops = count + 1, way.hops + len(met.hops)
                    heapq.heappush(
                        queue, (hops, turns, cost, count, Way(hops, turns, cost, corner, bearing, way))
                    )
        for along in range(_RUN_UP, int(self.run(start, heading, budget).distance), _RUN_UP):
            place = ahead(start, heading, along)
            if self.stretch(start, place) is _CLEAR:
                ways.append(Way(0, 0, along, Corner(place), heading, first))
        return ways


def toward(ways: list[Way], goal: Point, budget: float, most: int, free: int) -> list[Way]:
    """Each way carried on straight to a goal as if nothing were there: fewest dice first, then shortest."""
    found, end = [], Corner(goal)
    for way in ways:
        dx, dy = goal.x - way.corner.at.x, goal.y - way.corner.at.y
        length = math.hypot(dx, dy)
        if way.cost + length <= budget + TOUCH and way.corner.rounded_by(dx, dy, length):
            heading = math.degrees(math.atan2(dx, -dy)) if length > TOUCH else way.heading
            if (turns := way.turns + turns_for(way.heading, heading)) <= most:
                found.append(Way(way.hops, turns, way.cost + length, end, heading, way))
    return sorted(found, key=lambda way: (max(0, way.turns - free), way.hops, way.cost + way.turns))
