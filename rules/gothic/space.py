"""Measuring on the table: arcs, contact along a line, phenomena, and squares to point with."""

import math
import re
from string import ascii_uppercase

from rules.core.errors import RefusalError
from rules.core.geometry import Point, bearing, turn_between
from rules.gothic.profiles import Arc
from rules.gothic.state import DEPTH, WIDTH, Edge, Feature

TOUCH = 1e-6
"""Slack for rounding, so that what is exactly at a limit is within it."""
SQUARE = 10
CENTRE = Point(WIDTH / 2, DEPTH / 2)
HEADINGS: dict[Edge, float] = {"north": 0, "east": 90, "south": 180, "west": 270}


def distance(a: Point, b: Point) -> float:
    return math.hypot(a[0] - b[0], a[1] - b[1])


def cm(length: float) -> str:
    return f"{round(length, 1):g} cm"


def on_table(at: Point) -> bool:
    return -TOUCH <= at[0] <= WIDTH + TOUCH and -TOUCH <= at[1] <= DEPTH + TOUCH


def square(at: Point) -> str:
    column = min(max(int(at.x // SQUARE), 0), int(WIDTH // SQUARE) - 1)
    row = min(max(int(at.y // SQUARE), 0), int(DEPTH // SQUARE) - 1)
    return f"{ascii_uppercase[column]}{row + 1}"


def read_square(typed: str) -> Point | None:
    """The middle of a square, or None for what does not look like one."""
    match = re.fullmatch(r"([A-Z]) ?([0-9]{1,2})", typed.strip().upper())
    if not match:
        return None
    at = Point((ascii_uppercase.index(match[1]) + 0.5) * SQUARE, (int(match[2]) - 0.5) * SQUARE)
    if not on_table(at):
        raise RefusalError(f"{match[0]} is off the map, which runs from A1 to {square(Point(WIDTH, DEPTH))}.")
    return at


def arcs_of(at: Point, heading: float, point: Point) -> tuple[Arc, ...]:
    """Two on a boundary, and all four for a point on the stem itself."""
    if distance(at, point) < TOUCH:
        return "front", "rear", "left", "right"
    turn = turn_between(heading, bearing(at, point))
    side: Arc = "right" if turn > 0 else "left"
    off = abs(turn)
    if off <= 45 + TOUCH:
        return ("front", side) if off >= 45 - TOUCH else ("front",)
    if off >= 135 - TOUCH:
        return ("rear", side) if off <= 135 + TOUCH else ("rear",)
    return (side,)


def arc_of(at: Point, heading: float, point: Point) -> Arc:
    return arcs_of(at, heading, point)[0]


def _crossings(start: Point, end: Point, centre: Point, radius: float) -> tuple[float, float] | None:
    """How far from the start its line enters and leaves a circle."""
    dx, dy, cx, cy = end[0] - start[0], end[1] - start[1], centre[0] - start[0], centre[1] - start[1]
    length = math.hypot(dx, dy)
    if length < TOUCH:
        return None
    along = (cx * dx + cy * dy) / length
    half = radius * radius - (cx * cx + cy * cy - along * along)
    return (along - math.sqrt(half), along + math.sqrt(half)) if half >= 0 else None


def entry(start: Point, end: Point, centre: Point, radius: float) -> float | None:
    """How far along a segment it first comes within a radius of a point."""
    if distance(start, centre) <= radius + TOUCH:
        return 0
    crossings = _crossings(start, end, centre, radius)
    return crossings[0] if crossings and 0 <= crossings[0] <= distance(start, end) + TOUCH else None


def near_line(points: list[Point], start: Point, end: Point, radius: float) -> float | None:
    """The same, for the first of many points."""
    west, east = min(start[0], end[0]) - radius, max(start[0], end[0]) + radius
    north, south = min(start[1], end[1]) - radius, max(start[1], end[1]) + radius
    boxed = (each for each in points if west <= each[0] <= east and north <= each[1] <= south)
    return min((at for each in boxed if (at := entry(start, end, each, radius)) is not None), default=None)


def gap_to(feature: Feature, at: Point) -> float:
    """From a point to a phenomenon: 0 inside it."""
    if feature.radius:
        away = distance(at, feature.at)
        return max(away - feature.radius, feature.inner - away, 0)
    x, y = abs(at[0] - feature.at[0]), abs(at[1] - feature.at[1])
    return math.hypot(max(x - feature.width / 2, 0), max(y - feature.depth / 2, 0))


def entry_to(feature: Feature, start: Point, end: Point, margin: float = 0) -> float | None:
    """How far along a segment it first comes within a margin of a phenomenon."""
    if gap_to(feature, start) <= margin + TOUCH:
        return 0
    if not feature.radius:
        return _entry_to_rectangle(feature, start, end, margin)
    if distance(start, feature.at) > feature.radius:
        return entry(start, end, feature.at, feature.radius + margin)
    crossings = _crossings(start, end, feature.at, feature.inner - margin)
    return crossings[1] if crossings and crossings[1] <= distance(start, end) else None


def _entry_to_rectangle(feature: Feature, start: Point, end: Point, margin: float) -> float | None:
    """Its margin has rounded corners: it is two boxes in a cross, and four discs."""
    at, x, y = feature.at, feature.width / 2, feature.depth / 2
    roughly = _entry_to_box(at, (x + margin, y + margin), start, end)
    if roughly is None or not margin:
        return roughly
    found = [_entry_to_box(at, halves, start, end) for halves in ((x + margin, y), (x, y + margin))]
    found += [entry(start, end, Point(at.x + dx, at.y + dy), margin) for dx in (-x, x) for dy in (-y, y)]
    return min((each for each in found if each is not None), default=None)


def _entry_to_box(centre: Point, halves: tuple[float, float], start: Point, end: Point) -> float | None:
    first, last = 0.0, 1.0
    for axis, half in enumerate(halves):
        offset, step = centre[axis] - start[axis], end[axis] - start[axis]
        if abs(step) < TOUCH:
            if abs(offset) > half:
                return None
            continue
        one, other = (offset - half) / step, (offset + half) / step
        first, last = max(first, min(one, other)), min(last, max(one, other))
    return first * distance(start, end) if first <= last else None
