"""The four edges of a board."""

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scene import Strip

EDGES = ("south", "west", "north", "east")


def opposite(edge: str) -> str:
    return EDGES[EDGES.index(edge) - 2]


def strip_along(board: Board, edge: str, depth: float) -> Strip:
    return {
        "north": Strip(0, 0, board.width, depth),
        "south": Strip(0, board.depth - depth, board.width, depth),
        "west": Strip(0, 0, depth, board.depth),
        "east": Strip(board.width - depth, 0, depth, board.depth),
    }[edge]


def from_edge(board: Board, edge: str, point: Point) -> float:
    away = {"north": point.y, "south": board.depth - point.y, "west": point.x, "east": board.width - point.x}
    return away[edge]


def by_edge(board: Board, edge: str, point: Point, depth: float) -> Point:
    """The place on the ground that is level with a point, and so far in from an edge."""
    return {
        "north": Point(point.x, depth),
        "south": Point(point.x, board.depth - depth),
        "west": Point(depth, point.y),
        "east": Point(board.width - depth, point.y),
    }[edge]
