"""Tokens, badges and pins. Each is drawn once and kept, so a frame only pastes them."""

from functools import lru_cache

from PIL import Image, ImageEnhance

from bot.render import wildlife
from bot.render.pen import Pen, polar
from bot.render.style import (
    BLOOD,
    FIRE,
    GREEN,
    HAZARD,
    ICE,
    INK,
    MUTED,
    RED,
    SIDES,
    SLEEP,
    TARGET,
    WATCH,
    WEB,
    WHITE,
    XY,
    Colour,
    faded,
    level_tone,
    mix,
)
from rules.core.engine import NEUTRAL
from rules.core.scene import Mark

MARKS: dict[Mark, tuple[str, Colour]] = {
    "down": ("✖", RED),
    "pinned": ("▼", HAZARD),
    "broken": ("⚑", WHITE),
    "engaged": ("⚔", FIRE),
    "wounded": ("✚", BLOOD),
    "overwatch": ("◉", WATCH),
    "hidden": ("◐", GREEN),
    "asleep": ("Z", SLEEP),
    "hampered": ("#", WEB),
    "spent": ("Ø", MUTED),
    "sentry": ("?", ICE),
    "has loot": ("$", HAZARD),
    "wanted": ("★", WHITE),
    "on fire": ("♨", FIRE),
    "blind": ("☀", ICE),
}
"""A token that is ``activated`` is shaded, and has no badge for it."""
PINS = {"walk": GREEN, "run": ICE, "target": RED}
FACING_STEP = 10


@lru_cache(maxsize=256)
def token_body(side: int, shape: str, tag: str, size: int, *, dimmed: bool = False) -> Image.Image:
    """The first side is round and light, and the second square and dark, whatever the shape."""
    if shape in wildlife.BEASTS:
        return wildlife.beast(shape, tag, size)
    pen = Pen(2.8, 2.8, size / 2)
    body, rim, text = SIDES[side]
    if shape == "objective":
        body, rim, text = HAZARD, SIDES[side].rim, INK
    if dimmed:
        body, rim = mix(body, (96, 96, 96), 0.35), mix(rim, (96, 96, 96), 0.7)
    x, y = pen.centre
    _outline(pen, side, shape, (x + 0.08, y + 0.14), 1.1, faded(INK, 0.45))
    for radius, colour in ((1.08, INK), (0.98, rim), (0.8, body)):
        _outline(pen, side, shape, pen.centre, radius, colour)
    room = 1.42 if shape == "fighter" else 1.1
    pen.text(pen.centre, tag, 1.36 if shape == "fighter" else 1.15, text, room)
    return pen.finish()


def shaded(sprite: Image.Image) -> Image.Image:
    """For a model that has had its activation."""
    return ImageEnhance.Brightness(sprite).enhance(0.6)


def _outline(pen: Pen, side: int, shape: str, at: XY, radius: float, fill: Colour) -> None:
    if shape == "counter":
        pen.polygon([polar(at, heading, radius * 1.16) for heading in range(0, 360, 90)], fill)
    elif shape == "objective":
        pen.polygon([polar(at, step * 36, radius * (0.82 if step % 2 else 1.28)) for step in range(10)], fill)
    elif shape == "gun":
        teeth = [polar(at, step * 22.5, radius * (0.86 if step % 2 else 1.2)) for step in range(16)]
        pen.polygon(teeth, fill)
    elif side == NEUTRAL:
        pen.polygon([polar(at, heading, radius * 1.25) for heading in (0, 120, 240)], fill)
    elif side == 0:
        pen.disc(at, radius, fill)
    else:
        half = radius * 0.92
        pen.box(at[0] - half, at[1] - half, 2 * half, 2 * half, fill, radius * 0.24)


@lru_cache(maxsize=32)
def prize(kind: str, number: int, size: int) -> Image.Image:
    """Loot is a gold case, and a captive one of the first side's tokens behind bars."""
    if kind in wildlife.FINDS:
        return wildlife.find(kind, str(number), size)
    pen = Pen(2.4, 2.4, size / 2)
    x, y = pen.centre
    if kind == "loot":
        for margin, fill in ((0, INK), (0.1, WHITE), (0.2, HAZARD)):
            pen.box(x - 1.05 + margin, y - 0.85 + margin, 2.1 - 2 * margin, 1.7 - 2 * margin, fill, 0.25)
        pen.text(pen.centre, f"${number}" if number > 1 else "$", 1.35, INK, 1.5)
    else:
        pen.inset(0.1, INK, 0.2)
        pen.inset(0.2, SIDES[0].rim, 0.14)
        pen.inset(0.36, INK)
        pen.disc(pen.centre, 0.72, SIDES[0].body)
        for across in (-0.42, 0, 0.42):
            pen.box(x + across - 0.07, 0.36, 0.14, 1.68, INK)
    return pen.finish()


@lru_cache(maxsize=256)
def facing_pointer(side: int, heading: int, size: int, *, barrel: bool) -> Image.Image:
    """Goes under a token's body, and sticks out the way that it faces."""
    pen = Pen(4, 4, size / 2, 2)
    centre, rim = pen.centre, SIDES[side].rim
    if barrel:
        pen.line([centre, polar(centre, heading, 1.85)], INK, 0.62)
        pen.line([centre, polar(centre, heading, 1.76)], rim, 0.38)
        return pen.finish()
    corner = 0.2 * (1 - abs(heading % 90 - 45) / 45) if side else 0
    for tip, base, colour in ((1.9, 1.12, INK), (1.72, 0.95, rim)):
        wings = [polar(centre, heading + turn, base + corner) for turn in (48, -48)]
        pen.polygon([polar(centre, heading, tip + corner), *wings], colour)
    return pen.finish()


@lru_cache(maxsize=8)
def halo(size: int) -> Image.Image:
    """Marks the selected model."""
    pen = Pen(4, 4, size / 2)
    pen.disc(pen.centre, 1.7, faded(WHITE, 0.3))
    for heading in range(0, 360, 90):
        pen.arc(pen.centre, 1.9, INK, 0.36, heading + 12, heading + 78)
        pen.arc(pen.centre, 1.82, WHITE, 0.2, heading + 15, heading + 75)
    return pen.finish()


@lru_cache(maxsize=64)
def mark_badge(mark: Mark, size: int) -> Image.Image:
    glyph, colour = MARKS[mark]
    pen = Pen(2, 2, size / 2)
    pen.disc(pen.centre, 1, INK)
    pen.disc(pen.centre, 0.86, colour)
    pen.text(pen.centre, glyph, 1.9 if mark == "engaged" else 1.45, INK, 1.6)
    return pen.finish()


@lru_cache(maxsize=32)
def level_badge(level: int, size: int) -> Image.Image:
    """Dark for the ground, and pale above it."""
    pen = Pen(1.45, 1, size)
    fill, ink = (level_tone(level).light, INK) if level else (INK, WHITE)
    pen.inset(0, ink, 0.26)
    pen.inset(0.08, fill, 0.2)
    pen.text(pen.centre, f"L{level}", 0.88, ink, 1.15)
    return pen.finish()


@lru_cache(maxsize=32)
def level_plate(level: int, size: int) -> Image.Image:
    """The level as painted on a deck."""
    pen, tone = Pen(1.5, 1.05, size), level_tone(level)
    pen.inset(0, mix(tone.dark, INK, 0.3), 0.14)
    pen.text(pen.centre, f"L{level}", 0.96, mix(tone.light, WHITE, 0.4), 1.25)
    return pen.finish()


@lru_cache(maxsize=192)
def pin_head(kind: str, label: str, size: int) -> Image.Image:
    """A walk is a lozenge, a run an arrow and a target a hexagon: never the shape of a side's tokens."""
    pen, colour = Pen(1.4, 1.2, size), PINS[kind]
    x, y = pen.centre
    if kind == "walk":
        pen.box(0.04, 0.1, 1.32, 1, INK, 0.5)
        pen.box(0.11, 0.17, 1.18, 0.86, colour, 0.43)
    elif kind == "run":
        for margin, fill in ((0, INK), (0.07, colour)):
            half, tail, tip = 0.48 - margin, 1.6 * margin, 1.4 - 1.3 * margin
            edge = [(tail, -half), (tip - 0.66 * half, -half), (tip, 0), (tip - 0.66 * half, half)]
            pen.polygon([(a, y + b) for a, b in (*edge, (tail, half), (tail + 0.4 * half, 0))], fill)
    else:
        for radius, fill in ((0.69, INK), (0.62, WHITE), (0.54, TARGET)):
            pen.polygon([polar((x, y), heading, radius) for heading in range(30, 390, 60)], fill)
    pen.text(pen.centre, label, 0.74, WHITE if kind == "target" else INK, 0.86)
    return pen.finish()


@lru_cache(maxsize=64)
def dot(colour: Colour, size: int) -> Image.Image:
    pen = Pen(2, 2, size / 2)
    pen.disc(pen.centre, 1, INK)
    pen.disc(pen.centre, 0.72, colour)
    return pen.finish()


@lru_cache(maxsize=16)
def footprint(side: int, size: int) -> Image.Image:
    """One step of a move, in the shape of its side's tokens."""
    pen = Pen(2, 2, size / 2)
    for radius, colour in ((1, INK), (0.72, SIDES[side].rim)):
        _outline(pen, side, "fighter", pen.centre, radius, colour)
    return pen.finish()


@lru_cache(maxsize=8)
def shot_end(size: int, *, hit: bool) -> Image.Image:
    """A flash where a shot hit, or a cross where one missed."""
    pen = Pen(2, 2, size / 2)
    if hit:
        for radius, colour in ((1, INK), (0.9, RED), (0.62, HAZARD), (0.34, WHITE)):
            rays = [polar(pen.centre, step * 22.5, radius * (0.5 if step % 2 else 1)) for step in range(16)]
            pen.polygon(rays, colour)
    else:
        for reach, colour, width in ((0.72, INK, 0.4), (0.62, ICE, 0.2)):
            for heading in (45, 135):
                pen.line(
                    [polar(pen.centre, heading, reach), polar(pen.centre, heading, -reach)], colour, width
                )
    return pen.finish()
