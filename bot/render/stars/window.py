"""Which part of the table a frame shows: the action, in whole squares."""

import math
from collections.abc import Sequence

from bot.render.view import MAP_PIXELS, View
from rules.core.geometry import Point, ahead, flat_distance
from rules.core.stars import StarScene

NARROWEST = 60
MARGIN = 0.06
"""The share of a window's width kept clear round whatever it must show."""
FLATTEST = 0.6
NEIGHBOURHOOD, NEAREST = 50, 75
"""With a unit selected, enemies this near are kept in the picture, and the nearest from farther."""


def window_of(scene: StarScene) -> View:
    board, points = scene.board, _wanted(scene)
    xs, ys = [point.x for point in points], [point.y for point in points]
    margin = MARGIN * max(NARROWEST, max(xs) - min(xs), max(ys) - min(ys))
    across = _squares(min(xs) - margin, max(xs) + margin, board.width, board.square)
    down = _squares(min(ys) - margin, max(ys) + margin, board.depth, board.square)
    width = min(board.width, max(NARROWEST, across[1] - across[0], down[1] - down[0]))
    depth = min(
        board.depth, max(down[1] - down[0], math.ceil(width * FLATTEST / board.square) * board.square)
    )
    scale = MAP_PIXELS / width
    x, y = _start(across, width, board.width, board.square), _start(down, depth, board.depth, board.square)
    return View(x, y, MAP_PIXELS, round(depth * scale), scale, 1)


def _wanted(scene: StarScene) -> list[Point]:
    chosen = [hull for hull in scene.hulls if hull.selected]
    points = [hull.at for hull in chosen] + [salvo.at for salvo in scene.salvoes if salvo.selected]
    if points and not any(not berth.exit for berth in scene.berths):
        enemies = sorted(
            (flat_distance(hull.at, points[0]), hull.at)
            for hull in scene.hulls
            if chosen and hull.side != chosen[0].side and not hull.hulk
        )
        near = [at for n, (away, at) in enumerate(enemies) if away <= (NEIGHBOURHOOD if n else NEAREST)]
        tips = [ahead(arc.at, arc.heading, min(arc.radius, NARROWEST / 2) * 0.8) for arc in scene.arcs]
        return [*points, *near, *tips, *(pin.at for pin in scene.pins)]
    points = [hull.at for hull in scene.hulls if not hull.hulk] + [pin.at for pin in scene.pins]
    points += [trace.points[-1] for trace in scene.traces if trace.kind == "hit"]
    for berth in scene.berths:
        points += [Point(berth.x, berth.y), Point(berth.x + berth.width, berth.y + berth.depth)]
    return points or [Point(0, 0), Point(scene.board.width, scene.board.depth)]


def _squares(low: float, high: float, extent: float, square: float) -> tuple[float, float]:
    return max(0, math.floor(low / square) * square), min(extent, math.ceil(high / square) * square)


def _start(span: Sequence[float], size: float, extent: float, square: float) -> float:
    centred = span[0] - (size - (span[1] - span[0])) // (2 * square) * square
    return min(max(0, centred), extent - size)
