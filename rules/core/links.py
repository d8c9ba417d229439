"""The ways from one level to another: ladders, and for the nimble the edges of floors and roofs."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.flying import airspace_of
from rules.core.geometry import Point, flat_distance
from rules.core.moves import LegKind, Mobility
from rules.core.shapes import BASE_RADIUS, STEP, TOUCH, merged
from rules.core.terrain import Terrain
from rules.core.walking import level_at

EDGE_SPACING = 1.5
"""How far apart the places are at which a model may climb, jump or leap from an edge."""
WIDEST_LEAP = 12.0
_INSET = 0.02


class Link(NamedTuple):
    start: Point
    end: Point
    kind: LegKind
    length: float
    on_barrier: bool = False
    """Whether it ends astride a parapet, which is then paid for."""

    def cost(self, mobility: Mobility) -> float | None:
        """What it costs a model, or None if he cannot take it."""
        if self.kind == "leap":
            allowed = self.length <= mobility.leap + 2 * _INSET + TOUCH and mobility.leap > 0
        else:
            allowed = {"ladder": mobility.ladders, "climb": mobility.climbs}.get(self.kind, mobility.jumps)
        extra = abs(self.end.z - self.start.z) * (mobility.climb_rate - 1) if self.kind == "climb" else 0.0
        return self.length + extra + (mobility.vault_cost if self.on_barrier else 0.0) if allowed else None


def ladder_links(terrain: Terrain) -> Iterator[Link]:
    for ladder in terrain.board.ladders:
        foot, head = (terrain.surface_below(Point(*end)) for end in (ladder.foot, ladder.head))
        if all(level_at(terrain, end.z).passable(end.x, end.y) for end in (foot, head)):
            yield from _both_ways(terrain, foot, head, "ladder")


def edge_links(terrain: Terrain, spacing: float = EDGE_SPACING) -> Iterator[Link]:
    """Every climb, jump and leap."""
    air = airspace_of(terrain)
    for edge, over, nx, ny in _edges(terrain, spacing):
        landing = terrain.surface_below(over)
        if edge.z - landing.z <= STEP + TOUCH or not air.clear_across(edge, over.x, over.y):
            continue
        if terrain.standable(landing) and air.clear(over.x, over.y, landing.z, edge.z):
            yield Link(edge, landing, "jump", flat_distance(edge, landing))
            yield from _both_ways(terrain, landing, edge, "climb")
        under = terrain.surface_below(edge._replace(z=edge.z - STEP))
        flush = under.z > landing.z and level_at(terrain, under.z).passable(under.x, under.y)
        if flush and air.clear(over.x, over.y, under.z, edge.z):
            yield from _both_ways(terrain, under, edge, "climb")
        yield from _leaps(terrain, edge, nx, ny)


def straight_climbs(terrain: Terrain, a: Point, b: Point) -> Iterator[Link]:
    """The climb on the straight line between two places, which the spaced ones may miss."""
    lower, upper = sorted((a, b), key=lambda point: point.z)
    length = flat_distance(upper, lower)
    if upper.z - lower.z <= STEP + TOUCH or length < BASE_RADIUS:
        return
    x, y, z = upper
    ux, uy = (lower.x - x) / length, (lower.y - y) / length
    tops = (s for s in terrain.surfaces if abs(s.top - z) <= TOUCH)
    spans = merged([span for s in tops if (span := s.clip(x, y, ux, uy, length, 0.0))])
    if not spans:
        return
    out, air = spans[0][1], airspace_of(terrain)
    edge = Point(x + ux * (out - _INSET), y + uy * (out - _INSET), z)
    over = Point(x + ux * (out + BASE_RADIUS), y + uy * (out + BASE_RADIUS), z)
    landing = terrain.surface_below(over)
    if (
        abs(landing.z - lower.z) <= TOUCH
        and terrain.standable(landing)
        and level_at(terrain, z).passable(edge.x, edge.y)
        and air.clear_across(edge, over.x, over.y)
        and air.clear(over.x, over.y, landing.z, z)
    ):
        yield from _both_ways(terrain, landing, edge, "climb")


def stair_points(terrain: Terrain) -> Iterator[Point]:
    """Places on either side of each step between raised surfaces."""
    if any(0 < upper - lower <= STEP + TOUCH for lower in terrain.heights[1:] for upper in terrain.heights):
        for edge, over, _, _ in _edges(terrain, EDGE_SPACING, stairs=True):
            tread = terrain.surface_below(over)
            if tread.z and 0 < edge.z - tread.z <= STEP + TOUCH and terrain.standable(tread):
                yield from (edge, tread)


def _edges(
    terrain: Terrain, spacing: float, stairs: bool = False
) -> Iterator[tuple[Point, Point, float, float]]:
    """Places on an edge, each with the place in the air that is a base's radius beyond it and the way out."""
    for surface in terrain.surfaces:
        z = round(surface.top, 6)
        if z <= STEP + TOUCH or (
            stairs
            and not any(0 < z - s.top <= STEP + TOUCH and s.gap_to(surface) < 1 for s in terrain.surfaces)
        ):
            continue
        level = level_at(terrain, z)
        for x, y, nx, ny in surface.rim(spacing, BASE_RADIUS):
            edge = Point(x - nx * _INSET, y - ny * _INSET, z)
            over = Point(x + nx * BASE_RADIUS, y + ny * BASE_RADIUS, z)
            if terrain.on_board(over.x, over.y) and level.passable(edge.x, edge.y):
                yield edge, over, nx, ny


def _both_ways(terrain: Terrain, lower: Point, upper: Point, kind: LegKind) -> Iterator[Link]:
    length = flat_distance(lower, upper) + abs(upper.z - lower.z)
    for start, end in ((lower, upper), (upper, lower)):
        level = level_at(terrain, end.z)
        yield Link(start, end, kind, length + level.height_paid(end.x, end.y), level.on_barrier(end.x, end.y))


def _leaps(terrain: Terrain, edge: Point, nx: float, ny: float) -> Iterator[Link]:
    air = airspace_of(terrain)
    for surface in terrain.surfaces:
        if not STEP + TOUCH < surface.top <= edge.z + TOUCH:
            continue
        span = surface.clip(edge.x, edge.y, nx, ny, WIDEST_LEAP + 1, 0.0)
        if span is None or span[0] <= 2 * _INSET:
            continue
        length, z = span[0] + _INSET, round(surface.top, 6)
        x, y = edge.x + nx * length, edge.y + ny * length
        level = level_at(terrain, z)
        across_a_gap = not level.supported(x - nx * 2 * _INSET, y - ny * 2 * _INSET)
        if (
            across_a_gap
            and level.passable(x, y)
            and air.clear_across(edge, x, y)
            and air.clear(x, y, z, edge.z)
        ):
            yield Link(edge, Point(x, y, z), "leap", length)
