"""The sensible places to stand: what menus offer and what the bot chooses between."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.core.geometry import Point
from rules.core.shapes import BASE_RADIUS, MODEL_HEIGHT, TOUCH, Shape, spread

if TYPE_CHECKING:
    from rules.core.terrain import Terrain

HUG = BASE_RADIUS + 0.05
CORNER_INSET = 0.2
"""A model this far behind a corner has more than half of himself hidden, and can still lean round it."""
OPEN_SPACING = 4.0
_MARGIN = 0.25
_CELL = 3.0
"""No less than the room that any spot asks for."""


class Spot(NamedTuple):
    at: Point
    name: str


def find_spots(terrain: "Terrain") -> tuple[Spot, ...]:
    cells: defaultdict[tuple[int, int, float], list[Point]] = defaultdict(list)
    spots = []
    for point, room in _candidates(terrain):
        column, row = int(point.x // _CELL), int(point.y // _CELL)
        if any(math.dist(point, other) < room for other in cells[column, row, point.z]):
            continue
        if terrain.standable(point) and (not point.z or _well_in(terrain, point)):
            spots.append(Spot(point, terrain.place_name(point)))
            for across in (-1, 0, 1):
                for down in (-1, 0, 1):
                    cells[column + across, row + down, point.z].append(point)
    return tuple(spots)


def _well_in(terrain: "Terrain", point: Point) -> bool:
    """Whether most of a base is on the surface, so that nobody is offered a place to teeter."""
    x, y, z = point
    around = ((x - _MARGIN, y), (x + _MARGIN, y), (x, y - _MARGIN), (x, y + _MARGIN))
    return all(terrain.surface_below(Point(*place, z)).z > z - TOUCH for place in around)


def _candidates(terrain: "Terrain") -> Iterator[tuple[Point, float]]:
    """Places, the most useful first, each with how far it must be from those already chosen."""
    for ladder in terrain.board.ladders:
        yield Point(*ladder.head), 2 * BASE_RADIUS
    for block in sorted(terrain.blocks, key=lambda block: block.top - block.bottom):
        for z in terrain.heights:
            if block.bottom <= z + TOUCH and block.top > z + BASE_RADIUS:
                if z and not any(abs(s.top - z) < TOUCH and s.gap_to(block) < HUG for s in terrain.surfaces):
                    continue
                low = block.top <= z + MODEL_HEIGHT + TOUCH
                for x, y in _behind(block) if low else _round(block):
                    yield _tidy(x, y, z), 1.25 if low else 2 * BASE_RADIUS
    for surface in terrain.surfaces:
        for x, y, nx, ny in surface.rim(OPEN_SPACING, HUG):
            yield _tidy(x - nx * HUG, y - ny * HUG, surface.top), 2.2
        for across in spread(surface.half_width - 2.0, OPEN_SPACING):
            for down in spread(surface.half_depth - 2.0, OPEN_SPACING):
                yield _tidy(surface.x + across, surface.y + down, surface.top), 2.2
    for ladder in terrain.board.ladders:
        yield Point(*ladder.foot), 1.6
    width, depth = terrain.board.width / 2, terrain.board.depth / 2
    for across in spread(width - 1.5, OPEN_SPACING * 0.75):
        for down in spread(depth - 1.5, OPEN_SPACING * 0.75):
            yield _tidy(width + across, depth + down, 0.0), 2.5


def _behind(block: Shape) -> Iterator[tuple[float, float]]:
    """Places along a low block, well in from its ends. The end of a thin one hides nobody."""
    for x, y, nx, ny in block.rim(3.0, 1.0):
        if block.radius or (block.half_width if ny else block.half_depth) > BASE_RADIUS:
            yield x + nx * HUG, y + ny * HUG


def _round(block: Shape) -> Iterator[tuple[float, float]]:
    """Places against a tall block: just behind its corners, and along its longer sides."""
    small = max(block.half_width, block.half_depth) < 2 * BASE_RADIUS
    for x, y, nx, ny in block.rim(OPEN_SPACING, CORNER_INSET):
        if small or (block.half_width if ny else block.half_depth) > BASE_RADIUS:
            yield x + nx * HUG, y + ny * HUG


def _tidy(x: float, y: float, z: float) -> Point:
    return Point(round(x, 2), round(y, 2), round(z, 6))
