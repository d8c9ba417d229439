"""The key under the star map. It explains only what the frame shows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from PIL import Image, ImageDraw

from bot.render.legend import ICON, MARGIN, SIDES_ROW
from bot.render.pen import lettering, one_line, stamp
from bot.render.stars import counters
from bot.render.stars.colours import ARCS, MIND, VOID
from bot.render.stars.fleets import Placed
from bot.render.stars.hulls import hull_picture
from bot.render.stars.overlays import dashed_line
from bot.render.stars.sky import draw_phenomenon, sun
from bot.render.style import FIRE, GREEN, ICE, PANEL, RED, SIDES, TEXT, faded, mix
from bot.render.view import View
from rules.core.geometry import Point
from rules.core.stars import Hull, Look, Phenomenon, Salvo, StarScene

LINE, MOST_LINES = 31, 5
WORDS = {"cloud": "dust cloud", "rift": "warp rift", "burst": "explosion", "gauge": "hits, shields"}


def pictures(scene: StarScene, view: View, placed: Sequence[Placed]) -> list[Image.Image]:
    hulls = [each.thing for each in placed if isinstance(each.thing, Hull)]
    signals = {signal for hull in hulls for signal in hull.signals}
    present = {
        "gauge": any(hull.size in ("cruiser", "battleship") and not hull.hulk for hull in hulls),
        "hulk": any(hull.hulk for hull in hulls),
        "blast marker": any(view.touches([at], 0) for at in scene.blasts),
        "in range": bool(scene.arcs),
        "deployment": any(not berth.exit for berth in scene.berths),
        "sun": scene.glare,
    }
    names = [
        *(name for name, shown in present.items() if shown),
        *(signal for signal in counters.SIGNALS if signal in signals),
        *sorted(trace.kind for trace in scene.traces if view.touches(trace.points, trace.radius)),
        *sorted(
            each.kind
            for each in scene.phenomena
            if view.touches([each.at], max(each.radius, each.width / 2, each.depth / 2))
        ),
        *sorted(pin.kind for pin in scene.pins),
    ]
    ranges = [_entry(name, "reach") for name in sorted({reach.name for reach in scene.reaches})]
    reaches = "/".join(f"{each:g}" for each in sorted({arc.radius for arc in scene.arcs}))
    words = WORDS | {"in range": f"guns, {reaches} cm"}
    salvoes = [each.thing for each in placed if isinstance(each.thing, Salvo)]
    ordnance = sorted({(each.name or each.kind, each.kind, each.side) for each in salvoes})
    return [
        *(_entry(words.get(name, name), name) for name in dict.fromkeys(names)),
        *(_entry(*each) for each in ordnance),
        *ranges,
    ]


def fleets_picture(scene: StarScene, width: int) -> Image.Image:
    """Each side's name over its units' tags and names, since the log has only names and the map only tags."""
    columns = []
    for side, name in enumerate(scene.sides):
        hulls = [hull for hull in scene.hulls if hull.side == side]
        units = tuple(dict.fromkeys((hull.unit, hull.name) for hull in hulls if not hull.hulk))
        columns.append(_fleet(side, name, hulls[0].look if hulls else "ram", units, width // 2 - MARGIN))
    image = Image.new("RGB", (width, max(column.height for column in columns)), PANEL)
    for side, column in enumerate(columns):
        image.paste(column, (MARGIN + side * column.width, 0))
    return image


@lru_cache(maxsize=32)
def _fleet(side: int, name: str, look: Look, units: tuple[tuple[str, str], ...], width: int) -> Image.Image:
    """A fleet too large to list is left to its menu."""
    image = Image.new("RGB", (width, SIDES_ROW + MOST_LINES * LINE), PANEL)
    stamp(image, hull_picture(side, look, "cruiser", 90, 64, hulk=False), (34, SIDES_ROW / 2))
    words = lettering(one_line(name), 32, SIDES[side].rim, width - 90)
    stamp(image, words, (78 + words.width / 2, SIDES_ROW / 2))
    x, lines = width, 0
    for tag, title in units:
        letter, words = (
            lettering(one_line(tag), 25, SIDES[side].rim),
            lettering(one_line(title), 25, TEXT, 190),
        )
        if x + letter.width + words.width + 16 > width:
            x, lines = 0, lines + 1
        for picture, gap in ((letter, 4), (words, 14)):
            stamp(image, picture, (x + picture.width / 2, SIDES_ROW + (lines - 0.5) * LINE))
            x += picture.width + gap
    return image.crop((0, 0, width, SIDES_ROW + (lines * LINE if lines <= MOST_LINES else 0)))


@lru_cache(maxsize=64)
def _entry(text: str, name: str, side: int = 0) -> Image.Image:
    icon, words = _icon(name, side), lettering(text, 25, TEXT)
    room = icon.width if name == "gauge" else ICON[0]
    image = Image.new("RGB", (room + 4 + words.width, ICON[1]), PANEL)
    stamp(image, icon, (room / 2, ICON[1] / 2))
    stamp(image, words, (room + 4 + words.width / 2, ICON[1] / 2))
    return image


def _icon(name: str, side: int) -> Image.Image:
    if name in counters.SIGNALS:
        return counters.badge(name, 30)
    if name in (*counters.CRAFT, "torpedoes", "mine"):
        return counters.salvo(name, side, 90, 0, 28)
    match name:
        case "gauge":
            return counters.gauge("", 0, (6, 8), (1, 2))
        case "hulk":
            return hull_picture(0, "ram", "cruiser", 90, 40, hulk=True)
        case "blast marker":
            return counters.blast(26)
        case "sun":
            return sun(34)
        case "course":
            return counters.arrowhead(GREEN, 90, 32)
        case "target":
            return counters.pin("", target=True).resize((28, 28))
    return _swatch(name)


def _swatch(name: str) -> Image.Image:
    image = Image.new("RGB", ICON, PANEL)
    draw, (x, y) = ImageDraw.Draw(image, "RGBA"), (ICON[0] / 2, ICON[1] / 2)
    match name:
        case "in range":
            draw.pieslice((-26, y - 30, 34, y + 30), -35, 35, ARCS[-1], mix(VOID, ICE, 0.4), 2)
        case "deployment":
            draw.rectangle((6, 4, 36, 32), faded(GREEN, 0.1), faded(GREEN, 0.7), 3)
        case "move":
            draw.line([(4, y), (38, y)], mix(VOID, SIDES[0].rim, 0.5), 4)
        case "reach":
            dashed_line(draw, (4, y), (38, y), MIND, 4, 12)
        case "miss":
            dashed_line(draw, (4, y), (38, y), ICE, 2, 10)
        case "hit":
            draw.line([(0, y), (x, y)], RED, 3)
            stamp(image, counters.arrowhead(RED, 90, 28), (27, y))
        case "burst":
            draw.circle((x, y), 15, faded(FIRE, 0.2), FIRE, 3)
        case _:
            sample = Phenomenon(cast(Any, name), Point(3, 2.5), 5, 4.4, 2 if name == "planet" else 0)
            draw_phenomenon(draw, sample, View(0, 0, *ICON, 7, 1), 0)
    return image.convert("RGBA")
