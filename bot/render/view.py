"""Which part of the board a frame shows, and how large."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.render.style import XY
from rules.core.geometry import Point
from rules.core.scene import Scene

MAP_PIXELS = 960
ZOOMS = (2, 1.5)
"""Few and fixed, so that one cached terrain picture serves every window at that size."""
ZOOM_MARGIN = 1.5
"""Inches kept between the edge of a zoomed window and whatever it must show."""


class View(NamedTuple):
    """A window on the board: its north-west corner in inches, its size in pixels, and pixels per inch."""

    x: float
    y: float
    width: int
    height: int
    scale: float
    zoom: float

    def place(self, point: Point) -> XY:
        return (point.x - self.x) * self.scale, (point.y - self.y) * self.scale

    def touches(self, points: Sequence[Point], radius: float) -> bool:
        """Whether the box round some points, widened by a radius, overlaps the window."""
        xs, ys = [point.x - self.x for point in points], [point.y - self.y for point in points]
        spans = ((xs, self.width / self.scale), (ys, self.height / self.scale))
        return all(
            along and min(along) - radius <= size and max(along) + radius >= 0 for along, size in spans
        )

    def sized(self, pixels: float) -> int:
        """Symbols grow with the zoom, but more slowly than the terrain, so crowds open out."""
        return round(pixels * (1 + (self.zoom - 1) * 0.36))


def view_of(scene: Scene) -> View:
    board = scene.board
    longest = max(board.width, board.depth)
    scale = MAP_PIXELS / longest
    wanted = [token.at for token in scene.tokens if token.selected] + [pin.at for pin in scene.pins]
    wanted += [*scene.route.points, *(mark.at for mark in scene.route.marks)] if scene.route else ()
    for zoom in ZOOMS if scene.zoom and wanted else ():
        span = longest / zoom
        x = _window_start([point.x for point in wanted], span, board.width, board.square)
        y = _window_start([point.y for point in wanted], span, board.depth, board.square)
        if x is not None and y is not None:
            return View(x, y, MAP_PIXELS, MAP_PIXELS, scale * zoom, zoom)
    return View(0, 0, round(board.width * scale), round(board.depth * scale), scale, 1)


def seen_in(scene: Scene, view: View) -> Scene:
    """The scene without what lies outside the window."""
    return replace(
        scene,
        tokens=tuple(token for token in scene.tokens if view.touches([token.at], 0)),
        traces=tuple(trace for trace in scene.traces if view.touches(trace.points, trace.radius)),
        areas=tuple(area for area in scene.areas if view.touches([area.at], area.radius)),
        prizes=tuple(prize for prize in scene.prizes if view.touches([prize.at], 0)),
        cones=tuple(cone for cone in scene.cones if view.touches([cone.at], cone.radius)),
        rings=tuple(ring for ring in scene.rings if view.touches([ring.at], ring.radius)),
    )


def _window_start(places: list[float], span: float, extent: float, square: float) -> float | None:
    """Where a window that holds all the places begins, on a square's edge. None if they do not fit."""
    low, high = max(0, min(places) - ZOOM_MARGIN), min(extent, max(places) + ZOOM_MARGIN)
    start = math.floor((low + high - span) / 2 / square + 0.5) * square
    start = min(max(0, start), extent - span)
    return start if 0 <= start <= low and high <= start + span else None
