"""Lettered squares, such as ``F12 L1``: how players point at the board."""

import math
import re
from collections.abc import Iterable
from string import ascii_uppercase

from rules.core.board import Board
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.shapes import STEP, Shape
from rules.core.terrain import Terrain, bases_overlap

STOREY = 3.0
_COLUMNS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))
_SEPARATORS = re.compile(r"[\W_]+")
_SQUARE = re.compile(
    r"(?:(?P<column>A?[A-Z]) ?(?P<row>[0-9]{1,3})|(?P<row_first>[0-9]{1,3}) ?(?P<column_last>A??[A-Z]))"
    r"(?: ?(?:(?:L|LV|LVL|LEVEL) ?(?P<level>[0-9]{1,2})|(?P<word>GROUND|TOP)(?: LEVEL| FLOOR)?))?"
)
_LONGEST = 40
_SAMPLES = sorted(
    ((across / 40, down / 40) for across in range(-19, 20) for down in range(-19, 20)),
    key=lambda offset: math.hypot(*offset),
)
"""Places in a square of side 1, outward from its centre."""


def level_of(z: float) -> int:
    """The storey that a height belongs to: 0 is the ground and anything a step above it."""
    return max(1, round(z / STOREY)) if z > STEP else 0


def square_of(board: Board, point: Point) -> str:
    """``F12``, or ``F12 L1`` above the ground. Columns run west to east and rows north to south."""
    columns, rows = _size(board)
    column = min(columns - 1, max(0, int(point.x // board.square)))
    row = min(rows - 1, max(0, int(point.y // board.square)))
    level = level_of(point.z)
    return f"{_COLUMNS[column]}{row + 1}" + (f" L{level}" if level else "")


def looks_like_square(typed: str) -> bool:
    return _parse(typed) is not None


def read_square(
    terrain: Terrain, typed: str, near: Point | None = None, occupied: Iterable[Point] = ()
) -> Point:
    """The free place to stand that is nearest the centre of a typed square.

    With no level typed it is on the level of ``near`` if the square has that level, or else the lowest.
    """
    match, square = _locate(terrain.board, typed)
    name = square.name
    heights: dict[int, list[float]] = {}
    for z in sorted({0.0, *(round(s.top, 6) for s in terrain.surfaces if s.gap_to(square) < 0)}):
        if _place_in(terrain, square, [z], []):
            heights.setdefault(level_of(z), []).append(z)
    if not heights:
        raise RefusalError(f"There is nowhere to stand in {name}{_filled_by(terrain, square)}.")

    if match["level"] or match["word"]:
        level = max(heights) if match["word"] == "TOP" else int(match["level"] or 0)
    else:
        level = level_of(near.z) if near and level_of(near.z) in heights else min(heights)
    if level not in heights:
        *lower, highest = map(_level_name, heights)
        has = f"{', '.join(lower)} and {highest}" if lower else highest
        if level == 0:
            why = _filled_by(terrain, square)
            raise RefusalError(f"There is nowhere to stand on the ground in {name}{why}. It has {has}.")
        raise RefusalError(f"{name} has no L{level}. It has {has}.")
    others = [other for other in occupied if square.gap(other.x, other.y) < 1]
    place = _place_in(terrain, square, heights[level], others)
    if place is None:
        raise RefusalError(f"Other models leave no room in {name}{f' L{level}' if level else ''}.")
    return place


def centre_of(board: Board, typed: str) -> Point:
    """The middle of a typed square, whether or not anybody could stand there."""
    _, square = _locate(board, typed)
    return Point(square.x, square.y)


def _locate(board: Board, typed: str) -> tuple[re.Match[str], Shape]:
    match = _parse(typed)
    if match is None:
        raise RefusalError(
            "That is not a square. Type a letter and a number, such as F12, or F12 L1 upstairs."
        )
    letters, row = match["column"] or match["column_last"], int(match["row"] or match["row_first"])
    name, column = f"{letters}{row}", _COLUMNS.index(letters)
    columns, rows = _size(board)
    if column >= columns or not 1 <= row <= rows:
        raise RefusalError(f"{name} is off the board, which runs from A1 to {_COLUMNS[columns - 1]}{rows}.")
    half = board.square / 2
    x, y = column * board.square + half, row * board.square - half
    return match, Shape(name, x, y, half, half, 0.0, 0.0, 0.0)


def _parse(typed: str) -> re.Match[str] | None:
    typed = typed.strip()
    return _SQUARE.fullmatch(_SEPARATORS.sub(" ", typed.upper()).strip()) if len(typed) <= _LONGEST else None


def _size(board: Board) -> tuple[int, int]:
    return math.ceil(board.width / board.square), math.ceil(board.depth / board.square)


def _level_name(level: int) -> str:
    return f"L{level}" if level else "ground level"


def _place_in(terrain: Terrain, square: Shape, heights: list[float], others: list[Point]) -> Point | None:
    side = terrain.board.square
    for across, down in _SAMPLES:
        for z in heights:
            place = Point(round(square.x + across * side, 3), round(square.y + down * side, 3), z)
            if terrain.standable(place) and not any(bases_overlap(place, other) for other in others):
                return place
    return None


def _filled_by(terrain: Terrain, square: Shape) -> str:
    in_the_way = [*(block for block in terrain.blocks if block.obstructs(0, 0)), *terrain.pits]
    nearest = min(in_the_way, key=lambda shape: shape.gap(square.x, square.y), default=None)
    return f" because of the {nearest.name}" if nearest and nearest.gap_to(square) < 1 else ""
