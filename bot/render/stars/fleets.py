"""Ships and ordnance with their tags, gauges and badges."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pen import one_line, polar, stamp
from bot.render.stars import counters
from bot.render.stars.colours import VOID
from bot.render.stars.hulls import HEADING_STEP, hull_picture, livery
from bot.render.stars.layout import Crowd, inside, spread
from bot.render.stars.pins import draw_pins
from bot.render.style import GREEN, SIDES, WHITE, XY, mix
from bot.render.view import View
from rules.core.geometry import Point, bearing, flat_distance
from rules.core.stars import Hull, Salvo, Size, StarScene

LENGTHS: dict[Size, int] = {"escort": 42, "defence": 44, "cruiser": 78, "battleship": 102}
"""In pixels on the whole table: far more than a true base, which could hold no tag that a phone shows."""
SALVO_PIXELS = 36
BADGE_PIXELS = 28
BLAST_WIDTH, SMALLEST_BLAST = 2.5, 22
BESIDE = 4.3
"""The farthest, in centimetres, that a blast marker is from a ship whose base it touches."""
NUMBERED_FROM = 1.3
"""The enlargement at which a selected escort has room for its number as well as its squadron's letter."""


class Placed(NamedTuple):
    thing: Hull | Salvo
    at: XY
    length: int

    @property
    def radius(self) -> float:
        return self.length * (0.52 if isinstance(self.thing, Salvo) else 0.46 if self.length < 70 else 0.42)


def enlargement(view: View) -> float:
    """Symbols grow as the window closes in, but more slowly than space does, so that crowds open out."""
    return 1.45 if view.scale >= 13 else 1.3 if view.scale >= 10.5 else 1.15 if view.scale >= 8 else 1


def set_out(scene: StarScene, view: View) -> list[Placed]:
    things: list[Hull | Salvo] = [*scene.hulls, *scene.salvoes]
    grown = enlargement(view)
    placed = [
        Placed(each, view.place(each.at), round(LENGTHS[each.size] * grown))
        if isinstance(each, Hull)
        else Placed(each, view.place(each.at), round(SALVO_PIXELS * min(grown, 1.15)))
        for each in things
        if view.touches([each.at], 0)
    ]
    places = spread([(each.at, each.radius) for each in placed], view)
    return [each._replace(at=at) for each, at in zip(placed, places, strict=True)]


def draw_fleets(image: Image.Image, scene: StarScene, view: View, placed: Sequence[Placed]) -> Crowd:
    draw = ImageDraw.Draw(image, "RGBA")
    hulls = [(each.thing, each) for each in placed if isinstance(each.thing, Hull)]
    for unit in dict.fromkeys(hull.unit for hull, _ in hulls):
        members = [(hull, each) for hull, each in hulls if hull.unit == unit and not hull.hulk]
        for ends in _chain([each.at for _, each in members]):
            draw.line(ends, mix(VOID, SIDES[members[0][0].side].rim, 0.62), 2)
    for pin in scene.pins:
        draw.line([view.place(point) for point in pin.path], mix(VOID, GREEN, 0.5), 2)
    for each in placed:
        if each.thing.selected:
            stamp(image, counters.brackets(round(each.length * 1.25)), each.at)
    marker = counters.blast(max(SMALLEST_BLAST, round(BLAST_WIDTH * view.scale)))
    blasts = [blast_place(at, placed, view) for at in scene.blasts]
    for at in blasts:
        stamp(image, marker, at)
    crowd = Crowd(image, view, ((each.at, each.radius * 0.85) for each in placed))
    crowd.taken += [(at, marker.width / 4) for at in blasts]
    capitals = [
        (hull, each) for hull, each in hulls if hull.size in ("cruiser", "battleship") and not hull.hulk
    ]
    gauges = [_gauge(crowd, draw, hull, each) for hull, each in capitals]
    for each in sorted(placed, key=lambda each: -each.length):
        _draw_thing(image, each, numbered=each.thing.selected and enlargement(view) >= NUMBERED_FROM)
    for picture, at in gauges:
        stamp(image, picture, at)
    for hull, each in hulls:
        for signal in hull.signals:
            crowd.put(
                counters.badge(signal, BADGE_PIXELS), _round(each.at, each.radius * 0.85 + 15, hull.heading)
            )
    draw_pins(crowd, scene.pins, {each.thing.at: (each.at, each.radius) for each in placed})
    _signposts(crowd, scene, {hull.unit for hull, _ in hulls})
    return crowd


def blast_place(blast: Point, placed: Sequence[Placed], view: View) -> XY:
    """A hull is drawn larger than its base, so a marker against the base is moved out to show beside it."""
    hulls = [(flat_distance(blast, each.thing.at), each) for each in placed if isinstance(each.thing, Hull)]
    away, ship = min(hulls, key=lambda each: each[0], default=(math.inf, None))
    if ship is None or away > BESIDE:
        return view.place(blast)
    towards = bearing(ship.thing.at, blast)
    along = abs(math.cos(math.radians(towards - ship.thing.heading)))
    return polar(ship.at, towards, max(away * view.scale, ship.length * (0.28 + 0.24 * along**2) + 6))


def _stepped(heading: float, step: int = HEADING_STEP) -> int:
    return round(heading / step) * step % 360


def _draw_thing(image: Image.Image, placed: Placed, *, numbered: bool) -> None:
    thing, at, length = placed
    if isinstance(thing, Salvo):
        heading = _stepped(thing.heading) if thing.kind == "torpedoes" else 0
        stamp(image, counters.salvo(thing.kind, thing.side, heading, thing.strength, length), at)
        return
    heading = _stepped(thing.heading)
    stamp(image, hull_picture(thing.side, thing.look, thing.size, heading, length, hulk=thing.hulk), at)
    small = thing.size in ("escort", "defence")
    text = one_line(thing.unit if small and not numbered else thing.tag)[:4]
    size = (22 if len(text) > 1 else 24) if small else round(18 + length / 8)
    stamp(image, counters.tag(text, livery(thing.side, hulk=thing.hulk), size), at)


def _chain(places: list[XY]) -> Iterator[list[XY]]:
    """The shortest links that join a squadron."""
    joined, rest = places[:1], places[1:]
    while rest:
        _, near, far = min((math.dist(a, b), a, b) for a in joined for b in rest)
        rest.remove(far)
        joined.append(far)
        yield [near, far]


def _gauge(crowd: Crowd, draw: ImageDraw.ImageDraw, hull: Hull, placed: Placed) -> tuple[Image.Image, XY]:
    """Its picture and its place: under the ship, or wherever there is room. A line ties the two."""
    picture, (x, y) = counters.gauge(one_line(hull.tag)[:3], hull.side, hull.hits, hull.shields), placed.at
    down = placed.length * max(0.36, 0.5 * abs(math.cos(math.radians(hull.heading)))) + picture.height / 2 + 1
    across = placed.radius + picture.width / 2
    near = [(x, y + down), (x, y - down), (x + across, y), (x - across, y)]
    beyond = [(x + (a - x) * far, y + (b - y) * far) for far in (1.5, 2) for a, b in near]
    at = crowd.claim([*near, *beyond], picture.width, picture.height) or near[0]
    draw.line([placed.at, at], WHITE, 3)
    return picture, at


def _round(at: XY, distance: float, heading: float) -> list[XY]:
    """Places about a ship that leave its bow clear."""
    return [polar(at, heading + turn, distance) for turn in (90, 270, 130, 230, 50, 310, 180)]


def _signposts(crowd: Crowd, scene: StarScene, shown: set[str]) -> None:
    view = crowd.view
    beyond = {hull.unit: hull for hull in scene.hulls if hull.unit not in shown and not hull.hulk}
    for unit, hull in beyond.items():
        true = view.place(hull.at)
        x, y = inside(true, 32, view)
        heading = math.degrees(math.atan2(true[0] - x, y - true[1]))
        choices = [polar((x, y), heading + 90, along) for along in (0, 40, -40, 80, -80, 120, -120)]
        at = crowd.claim((inside(each, 32, view) for each in choices), 40, 40) or (x, y)
        stamp(crowd.image, counters.signpost(one_line(unit)[:2], hull.side, _stepped(heading, 15)), at)


def shown_at(placed: Sequence[Placed]) -> dict[Point, XY]:
    return {each.thing.at: each.at for each in placed if isinstance(each.thing, Hull)}
