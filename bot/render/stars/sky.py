"""What is behind the ships: stars, squares, celestial phenomena and the sun."""

import math
import random
from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.render.pen import Pen, polar, stamp
from bot.render.stars.colours import DUST, ROCK, VOID, WARP, WORLD
from bot.render.style import HAZARD, ICE, WHITE, XY, Colour, faded, mix
from bot.render.view import View
from rules.core.geometry import Point
from rules.core.stars import Phenomenon, StarScene

STARS = 520
TONES = {"cloud": DUST, "asteroids": ROCK, "rift": WARP}


def draw_sky(image: Image.Image, scene: StarScene, view: View) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    step = scene.board.square * view.scale
    for index in range(1, math.ceil(view.width / step)):
        along = round(index * step)
        draw.line([(along, 0), (along, view.height)], faded(ICE, 0.09), 2)
        draw.line([(0, along), (view.width, along)], faded(ICE, 0.09), 2)
    for star, size, colour in _stars(scene.board.width, scene.board.depth):
        x, y = view.place(star)
        if 0 < x < view.width and 0 < y < view.height:
            draw.rectangle((x, y, x + size, y + size), colour)
    for each in sorted(scene.phenomena, key=lambda each: each.kind == "planet"):
        draw_phenomenon(draw, each, view, scene.sunward)
    if scene.glare:
        x, y = polar((0, 0), scene.sunward, 0.5)
        stamp(image, sun(84), (view.width * (0.5 + x), view.height * (0.5 + y)))


@cache
def _stars(width: float, depth: float) -> list[tuple[Point, int, Colour]]:
    chance = random.Random("stars")
    return [
        (
            Point(chance.uniform(0, width), chance.uniform(0, depth)),
            chance.choice((1, 1, 1, 2)),
            mix(VOID, WHITE, chance.uniform(0.2, 0.6)),
        )
        for _ in range(STARS)
    ]


def draw_phenomenon(draw: ImageDraw.ImageDraw, each: Phenomenon, view: View, sunward: float) -> None:
    at, scale = view.place(each.at), view.scale
    if each.kind == "planet":
        _planet(draw, at, each.radius * scale, each.well * scale, sunward)
        return
    tone = TONES[each.kind]
    edge = mix(tone.dark, tone.light, 0.4)
    if each.radius:
        thickness = round((each.radius - each.inner) * scale)
        draw.circle(at, each.radius * scale, None, tone.dark, thickness)
        for radius in filter(None, (each.radius, each.inner)):
            draw.circle(at, radius * scale, None, edge, 2)
    else:
        x, y = each.width * scale / 2, each.depth * scale / 2
        draw.rounded_rectangle((at[0] - x, at[1] - y, at[0] + x, at[1] + y), scale, tone.dark, edge, 2)
    for point, size, spin in _specks(each):
        _speck(draw, each.kind, view.place(point), size * scale, spin)


def _speck(draw: ImageDraw.ImageDraw, kind: str, at: XY, size: float, spin: float) -> None:
    if kind == "cloud":
        draw.circle(at, size, faded(DUST.light, 0.13))
    elif kind == "rift":
        bolt = [polar(at, spin + turn, size * far) for turn, far in ((0, 1), (70, 0.3), (250, 0.3), (180, 1))]
        draw.line(bolt, mix(WARP.body, WARP.light, spin / 360), 3)
    else:
        corners = [polar(at, spin + turn * 60, size * (0.72 + turn * spin % 7 / 24)) for turn in range(6)]
        draw.polygon(corners, ROCK.body)
        draw.polygon([at, *corners[:3]], mix(ROCK.body, ROCK.light, 0.5))


@lru_cache(maxsize=64)
def _specks(each: Phenomenon) -> tuple[tuple[Point, float, float], ...]:
    """Rocks, puffs or bolts, each with its size and spin. They keep their places from frame to frame."""
    chance = random.Random(repr(each))
    narrow = each.radius - each.inner if each.radius else min(each.width, each.depth)
    area = math.pi * (each.radius**2 - each.inner**2) or each.width * each.depth
    largest = min(narrow / 2, 1.1 if each.kind == "asteroids" else 2.6)

    def specks() -> Iterator[tuple[Point, float, float]]:
        for _ in range(min(140, 3 + round(area / (9 if each.kind == "rift" else 4)))):
            size = largest * chance.uniform(0.4, 1)
            if each.radius:
                x, y = polar(
                    (0, 0), chance.uniform(0, 360), chance.uniform(each.inner + size, each.radius - size)
                )
            else:
                x, y = (chance.uniform(-1, 1) * (side / 2 - size) for side in (each.width, each.depth))
            yield Point(each.at.x + x, each.at.y + y), size, chance.uniform(0, 360)

    return tuple(specks())


def _planet(draw: ImageDraw.ImageDraw, at: XY, radius: float, well: float, sunward: float) -> None:
    for dash in dashes_round(at, radius + well, 4) if well else ():
        draw.line(dash, mix(VOID, WORLD.light, 0.6), 3)
    draw.circle(at, radius + 3, faded(WORLD.light, 0.3))
    for step in range(10):
        share = step / 10
        colour = (
            mix(WORLD.dark, WORLD.body, share * 2)
            if share < 0.5
            else mix(WORLD.body, WORLD.light, share - 0.5)
        )
        draw.circle(polar(at, sunward, radius * share * 0.55), radius * (1 - share * 0.7), colour)


def dashes_round(at: XY, radius: float, dash: float) -> list[tuple[XY, XY]]:
    count = max(8, round(math.pi * radius / dash / 1.2))
    starts = (360 * index / count for index in range(count))
    return [(polar(at, start, radius), polar(at, start + 150 / count, radius)) for start in starts]


@lru_cache(maxsize=2)
def sun(size: int) -> Image.Image:
    pen = Pen(2, 2, size / 2)
    pen.polygon(
        [polar(pen.centre, step * 11.25, 0.6 if step % 2 else 1) for step in range(32)], faded(HAZARD, 0.5)
    )
    pen.disc(pen.centre, 0.52, HAZARD)
    return pen.finish()
