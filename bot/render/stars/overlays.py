"""What lies between the sky and the ships: arcs, ranges, zones, blast markers, moves and shots."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.pen import lettering, one_line, polar, stamp
from bot.render.stars import counters
from bot.render.stars.colours import ARCS, MIND, VOID
from bot.render.stars.layout import between
from bot.render.stars.sky import dashes_round
from bot.render.style import FIRE, GREEN, ICE, RED, SIDES, XY, Colour, faded, mix
from bot.render.view import View
from rules.core.events import Trace
from rules.core.geometry import Point, ahead
from rules.core.stars import Arc, Berth, Reach, StarScene

Caption = tuple[Image.Image, list[XY]]
"""A label, and the places where it could go, best first."""


def fill_arcs(image: Image.Image, scene: StarScene, view: View) -> None:
    """The shorter the range the lighter the shade. A squadron's arcs merge."""
    draw = ImageDraw.Draw(image)
    ranges = sorted({arc.radius for arc in scene.arcs}, reverse=True)
    for arc in sorted(scene.arcs, key=lambda arc: -arc.radius):
        shade = ARCS[min(len(ARCS) - 1, ranges.index(arc.radius) + (len(ranges) < len(ARCS)))]
        draw.polygon(_sector(arc, view), shade)


def _sector(arc: Arc, view: View) -> list[XY]:
    at = view.place(arc.at)
    return [at, *(polar(at, arc.heading + turn, arc.radius * view.scale) for turn in range(-45, 46, 5)), at]


def draw_overlays(
    image: Image.Image, scene: StarScene, view: View, shown_at: Mapping[Point, XY]
) -> list[Caption]:
    """``shown_at`` is where each ship is drawn, so that its lines meet it even in a crowd."""
    draw = ImageDraw.Draw(image, "RGBA")
    captions = [caption for berth in scene.berths for caption in _berth(draw, berth, view)]
    for arc in scene.arcs:
        if arc.label:
            draw.line(_sector(arc, view), mix(VOID, ICE, 0.4), 2)
            at, radius = view.place(arc.at), arc.radius * view.scale - 20
            places = [polar(at, arc.heading + turn, radius) for turn in (0, 15, -15, 30, -30)]
            captions.append((_label(arc.label, mix(VOID, ICE, 0.8)), places))
    captions += _reaches(draw, scene.reaches, view)
    for salvo in scene.salvoes:
        if salvo.run:
            ends = view.place(salvo.at), view.place(ahead(salvo.at, salvo.heading, salvo.run))
            dashed_line(draw, *ends, mix(VOID, SIDES[salvo.side].rim, 0.75), 3, 4)
    for trace in sorted(dict.fromkeys(scene.traces), key=lambda trace: trace.kind != "move"):
        _trace(image, trace, [shown_at.get(point) or view.place(point) for point in trace.points], view)
    return captions


def _reaches(draw: ImageDraw.ImageDraw, reaches: Sequence[Reach], view: View) -> list[Caption]:
    """A side's circles of one size merge, and each label is written once."""
    places: dict[tuple[int, str], list[XY]] = {}
    for reach in reaches:
        at = view.place(reach.at)
        for circle in reach.circles:
            radius, bold = circle[0] * view.scale, circle == max(reach.circles)
            others = [
                view.place(other.at)
                for other in reaches
                if other is not reach and other.side == reach.side and circle in other.circles
            ]
            for dash in dashes_round(at, radius, 12):
                if all(math.dist(dash[0], other) > radius - 1 for other in others):
                    draw.line(dash, mix(VOID, MIND, 0.8 if bold else 0.5), 4 if bold else 3)
                    places.setdefault((reach.side, circle[1]), []).append(dash[0])
    return [(_label(label, mix(VOID, MIND, 0.9)), along[::3]) for (_, label), along in places.items()]


@lru_cache(maxsize=64)
def _label(text: str, colour: Colour) -> Image.Image:
    return lettering(one_line(text), 25, colour, 300, 3)


def _berth(draw: ImageDraw.ImageDraw, berth: Berth, view: View) -> list[Caption]:
    x, y = view.place(Point(berth.x, berth.y))
    width, depth = berth.width * view.scale, berth.depth * view.scale
    draw.rectangle(
        (x, y, x + width, y + depth), faded(GREEN, 0.3 if berth.exit else 0.1), faded(GREEN, 0.7), 3
    )
    middle = min(max(y + depth / 2, 20), view.height - 20)
    places = [(x + width * share / 10, middle) for share in (5, 3, 7, 1, 9)]
    return [(_label("BREAK OUT HERE", GREEN), places)] if berth.exit else []


def _trace(image: Image.Image, trace: Trace, points: list[XY], view: View) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    if trace.kind == "move":
        draw.line(points, mix(VOID, SIDES[trace.side].rim, 0.38), 4)
        draw.circle(points[0], 4, mix(VOID, SIDES[trace.side].rim, 0.5))
    elif trace.kind == "burst":
        draw.circle(points[-1], trace.radius * view.scale, faded(FIRE, 0.2), faded(FIRE, 0.8), 3)
    elif trace.kind == "hit":
        _shot(image, points[0], points[-1])
    else:
        dashed_line(draw, points[0], points[-1], mix(VOID, ICE, 0.5), 3, 10)


def _shot(image: Image.Image, start: XY, end: XY) -> None:
    """It stops short of its target, which would hide how it ended."""
    tip = between(end, start, min(0.4, 34 / max(1, math.dist(start, end))))
    heading = round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) / 5) * 5 % 360
    ImageDraw.Draw(image).line([start, tip], mix(VOID, RED, 0.8), 3)
    stamp(image, counters.arrowhead(RED, heading, 28), tip)


def dashed_line(draw: ImageDraw.ImageDraw, start: XY, end: XY, colour: Colour, width: int, dash: int) -> None:
    length = math.dist(start, end)
    for along in range(0, int(length), dash + 8):
        shares = along / length, min(1, (along + dash) / length)
        draw.line([between(start, end, share) for share in shares], colour, width)
