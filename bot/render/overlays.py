"""What lies over the terrain and under the models: zones, clouds, ranges and the last moves and shots."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise

from PIL import Image, ImageDraw

from bot.render.pen import Pen, lettering, one_line, polar, stamp
from bot.render.sprites import footprint, shot_end
from bot.render.style import (
    FIRE,
    GAS,
    GREEN,
    HAZARD,
    ICE,
    INK,
    PLASMA,
    RED,
    SIDES,
    SMOKE,
    WATCH,
    WHITE,
    XY,
    Colour,
    faded,
    mix,
)
from bot.render.view import View
from rules.core.events import Trace
from rules.core.geometry import bearing
from rules.core.scene import Haven, Ring, Scene, Strip

CLOUDS = {"smoke": SMOKE, "gas": GAS, "plasma": PLASMA, "burst": FIRE}
RINGS = {"range": ICE, "danger": RED, "zone": GREEN, "control": WATCH}
LARGEST_CLOUD = 400
"""Pixels across. A larger cloud is stretched from this size, which bounds the cache."""


def draw_overlays(image: Image.Image, scene: Scene, view: View) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    for strip in scene.strips:
        _strip(draw, strip, view)
    for haven in scene.havens:
        _haven(image, draw, haven, view)
    for cone in scene.cones:
        draw_cone(draw, view.place(cone.at), cone.heading, cone.width, cone.radius * view.scale)
    for area in scene.areas:
        _billow(image, area.kind, view.place(area.at), area.radius * view.scale)
    _danger(draw, [ring for ring in scene.rings if ring.kind == "danger"], view)
    _danger(draw, [ring for ring in scene.rings if ring.kind == "control"], view, WATCH, (0, 1))
    for ring in scene.rings:
        if ring.kind not in ("danger", "control"):
            _ring(draw, ring, view)
    for trace in scene.traces:
        _trace(image, draw, trace, view)
    for ring in scene.rings:
        if ring.label:
            _ring_label(image, ring, scene, view)


def soft_line(draw: ImageDraw.ImageDraw, points: Sequence[XY], colour: Colour, width: int) -> None:
    """A line whose dark edge and half-tone hide its jaggedness."""
    draw.line(points, faded(INK, 0.4), width + 5)
    draw.line(points, faded(colour, 0.45), width + 2)
    draw.line(points, colour, width)


@lru_cache(maxsize=12)
def cloud(kind: str, size: int) -> Image.Image:
    pen, colour, chance = Pen(2, 2, size / 2, 2), CLOUDS[kind], random.Random(kind)
    pen.disc(pen.centre, 1, faded(colour, 0.34))
    if kind == "burst":
        for radius, fill in ((0.92, faded(FIRE, 0.6)), (0.55, faded(HAZARD, 0.75))):
            rays = [polar(pen.centre, step * 15, radius * (0.6 if step % 2 else 1)) for step in range(24)]
            pen.polygon(rays, fill)
    else:
        for reach, opacity in ((0.62, 0.5), (0.3, 0.64)):
            for heading in range(0, 360, 40):
                puff = polar(pen.centre, heading + chance.uniform(-12, 12), reach)
                pen.disc(puff, chance.uniform(0.24, 0.36), faded(colour, opacity))
    pen.arc(pen.centre, 1, faded(mix(colour, WHITE, 0.3), 0.9), 5 / size)
    return pen.finish()


def _billow(image: Image.Image, kind: str, at: XY, radius: float) -> None:
    size = max(4, round(2 * radius))
    sprite = cloud(kind, min(size, LARGEST_CLOUD))
    stamp(image, sprite if size <= LARGEST_CLOUD else sprite.resize((size, size)), at)


def _strip(draw: ImageDraw.ImageDraw, strip: Strip, view: View) -> None:
    x, y = (strip.x - view.x) * view.scale, (strip.y - view.y) * view.scale
    bounds = (x, y, x + strip.width * view.scale, y + strip.depth * view.scale)
    draw.rectangle(bounds, faded(GREEN, 0.16), faded(GREEN, 0.85), 4)


def _haven(image: Image.Image, draw: ImageDraw.ImageDraw, haven: Haven, view: View) -> None:
    """Outlined in its side's colour, and named at intervals so that any window shows the word."""
    strip, colour = haven.strip, SIDES[haven.side].rim
    x, y = (strip.x - view.x) * view.scale, (strip.y - view.y) * view.scale
    width, depth = strip.width * view.scale, strip.depth * view.scale
    draw.rectangle((x, y, x + width, y + depth), faded(INK, 0.6) if haven.kind == "exit" else None, colour, 4)
    label = _haven_label(haven.kind, haven.side, upright=width < depth)
    for share in (0.08, 0.29, 0.71, 0.92):
        across, down = (0.5, share) if width < depth else (share, 0.5)
        stamp(image, label, (x + width * across, y + depth * down))


@lru_cache(maxsize=8)
def _haven_label(kind: str, side: int, *, upright: bool) -> Image.Image:
    label = lettering(kind.upper(), 26, SIDES[side].rim, outline=3)
    return label.rotate(90, expand=True) if upright else label


def draw_cone(draw: ImageDraw.ImageDraw, at: XY, heading: float, width: float, radius: float) -> None:
    rim = [polar(at, heading + width * (step / 16 - 0.5), radius) for step in range(17)]
    draw.polygon([at, *rim], faded(WHITE, 0.12))
    draw.line([at, *rim, at], faded(ICE, 0.6), 2)


def _danger(
    draw: ImageDraw.ImageDraw,
    rings: Sequence[Ring],
    view: View,
    colour: Colour = RED,
    opacity: XY = (0.22, 0.8),
) -> None:
    """Each ring is faint, and the outline of them all is strong."""
    circles = [(view.place(ring.at), ring.radius * view.scale) for ring in rings]
    for at, radius in circles:
        draw.circle(at, radius, None, faded(colour, opacity[0]), 2)
    for at, radius in circles:
        others = [(centre, size - 1) for centre, size in circles if 0 < math.dist(at, centre) < radius + size]
        points = [polar(at, heading, radius) for heading in range(0, 361, 2)]
        for outside, arc in groupby(points, partial(_clear_of, others)):
            if outside:
                draw.line(list(arc), faded(colour, opacity[1]), 5)


def _clear_of(circles: Sequence[tuple[XY, float]], point: XY) -> bool:
    return all(math.dist(point, centre) > radius for centre, radius in circles)


def _ring(draw: ImageDraw.ImageDraw, ring: Ring, view: View) -> None:
    at, radius, colour = view.place(ring.at), ring.radius * view.scale, RINGS[ring.kind]
    draw.circle(at, radius + 3, faded(colour, 0.14) if ring.kind == "zone" else None, faded(INK, 0.3), 7)
    draw.circle(at, radius + 2, None, faded(colour, 0.35), 5)
    draw.circle(at, radius + 1, None, faded(colour, 0.8), 3)


@lru_cache(maxsize=32)
def _label(text: str, kind: str) -> Image.Image:
    return lettering(text, 28, RINGS[kind], 260, 4)


def _ring_label(image: Image.Image, ring: Ring, scene: Scene, view: View) -> None:
    """On a part of the ring that is in the picture, and clear of tokens and pins if any is."""
    label = _label(one_line(ring.label), ring.kind)
    half, centre = label.width / 2, view.place(ring.at)
    others = [view.place(token.at) for token in scene.tokens] + [view.place(pin.at) for pin in scene.pins]
    around = (polar(centre, heading, ring.radius * view.scale) for heading in range(0, 360, 30))
    places = [(x, y) for x, y in around if half <= x <= view.width - half and 20 <= y <= view.height - 20]
    clear = (at for at in places if all(math.dist(at, other) > half + view.sized(36) for other in others))
    if places:
        stamp(image, label, next(clear, places[0]))


def _trace(image: Image.Image, draw: ImageDraw.ImageDraw, trace: Trace, view: View) -> None:
    points = [view.place(point) for point in trace.points]
    start, end = points[0], points[-1]
    heading = bearing(trace.points[0], trace.points[-1])
    if trace.kind == "move":
        for at in _paces(points, view.sized(14)):
            stamp(image, footprint(trace.side, view.sized(10)), at)
        stamp(image, footprint(trace.side, view.sized(18)), start)
    elif trace.kind == "burst":
        _billow(image, "burst", end, trace.radius * view.scale)
    elif trace.kind == "flame":
        draw_flame(draw, start, heading, math.dist(start, end), trace.radius * view.scale)
    else:
        # A shot stops short of its target's token, which would hide how it ended.
        end = polar(end, heading, -min(view.sized(32), math.dist(start, end) / 2))
        if trace.kind == "hit":
            soft_line(draw, [start, end], RED, view.sized(4))
        else:
            dashes = list(_paces([start, end], view.sized(13)))
            for dash in zip(dashes[::2], dashes[1::2], strict=False):
                soft_line(draw, dash, ICE, 2)
        stamp(image, shot_end(view.sized(40), hit=trace.kind == "hit"), end)


def draw_flame(draw: ImageDraw.ImageDraw, start: XY, heading: float, length: float, radius: float) -> None:
    """A teardrop that ends ``length`` from the start."""
    for share, fill in ((1, faded(RED, 0.5)), (0.8, faded(FIRE, 0.6)), (0.55, faded(HAZARD, 0.7))):
        middle = polar(start, heading, max(0, length - radius) * share)
        curve = [polar(middle, heading + turn, radius * share) for turn in range(-100, 101, 20)]
        draw.polygon([start, *curve], fill)


def _paces(points: Sequence[XY], gap: float) -> Iterator[XY]:
    """Evenly spaced places along a path."""
    along = 0.0
    for a, b in pairwise(points):
        length = math.dist(a, b)
        while along < length:
            yield a[0] + (b[0] - a[0]) * along / length, a[1] + (b[1] - a[1]) * along / length
            along += gap
        along -= length
