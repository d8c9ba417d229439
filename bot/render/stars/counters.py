"""Tags, gauges, badges, ordnance and pins. Each is drawn once and kept, so a frame only pastes them."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, font, polar
from bot.render.stars.colours import MIND, SHIELD, VOID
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
    WHITE,
    Colour,
    Livery,
    faded,
    mix,
)
from rules.core.stars import Signal

SIGNALS: dict[Signal, tuple[str, Colour]] = {
    "all ahead full": ("»", ICE),
    "new heading": ("↻", ICE),
    "burn retros": ("«", ICE),
    "lock on": ("◉", ICE),
    "reload": ("R", ICE),
    "braced": ("■", HAZARD),
    "on instinct": ("∞", MIND),
    "standby": ("Z", SLEEP),
    "boarding": ("⚔", FIRE),
    "crippled": ("✖", RED),
    "wounded": ("✚", BLOOD),
    "on fire": ("▲", FIRE),
    "critical": ("!", HAZARD),
    "flagship": ("★", WHITE),
}
CRAFT = {"fighters": "✈", "bombers": "▼", "assault boats": "◆"}
MOST_PIPS = 6


@lru_cache(maxsize=256)
def tag(text: str, livery: Livery, size: int) -> Image.Image:
    """On a patch of its hull's colour, since it stays upright while the hull turns."""
    width = 0.4 + 0.42 * len(text)
    pen = Pen(width, 0.95, size)
    pen.inset(0, livery.body, 0.4)
    pen.text(pen.centre, text, 1.05, livery.text, width - 0.08)
    return pen.finish()


@lru_cache(maxsize=256)
def gauge(owner: str, side: int, hits: tuple[int, int], shields: tuple[int, int]) -> Image.Image:
    """Its ship's tag, a bar with the hits left, and a pip for each shield: hollow once it is down."""
    (left, whole), pips = hits, min(shields[1], MOST_PIPS)
    start, bar = 12 + 14 * len(owner), 42 if left == whole else 64
    pen = Pen(start + bar + 4 + 13 * pips, 30)
    colour = GREEN if left == whole else HAZARD if left * 2 > whole else RED
    pen.inset(0, INK, 6)
    pen.text((start / 2, 15), owner, 25, SIDES[side].rim, start - 4)
    pen.box(start, 2, bar, 26, mix(VOID, WHITE, 0.2), 4)
    pen.box(start, 2, bar * left / whole, 26, mix(VOID, colour, 0.5), 4)
    pen.text((start + bar / 2, 15), f"{left}/{whole}" if left < whole else str(left), 25, WHITE, bar - 4)
    for pip in range(pips):
        x = start + bar + 3 + 13 * pip
        pen.box(x, 3, 10, 24, SHIELD if pip < shields[0] else mix(VOID, SHIELD, 0.5), 4)
        if pip >= shields[0]:
            pen.box(x + 2, 5, 6, 20, INK, 2)
    return pen.finish()


@lru_cache(maxsize=32)
def badge(signal: Signal, size: int) -> Image.Image:
    glyph, colour = SIGNALS[signal]
    pen = Pen(2, 2, size / 2)
    pen.disc(pen.centre, 1, INK)
    pen.disc(pen.centre, 0.88, colour)
    pen.text(pen.centre, glyph, 2.1 if glyph in "»«⚔∞" else 1.55, INK, 1.5)
    return pen.finish()


@lru_cache(maxsize=16)
def blast(size: int) -> Image.Image:
    pen = Pen(2, 2, size / 2)
    for radius, colour in ((1, mix(VOID, FIRE, 0.4)), (0.6, mix(VOID, FIRE, 0.8)), (0.22, HAZARD)):
        rays = [polar(pen.centre, step * 20, radius * (0.66 if step % 2 else 1)) for step in range(18)]
        pen.polygon(rays, colour)
    return pen.finish()


@lru_cache(maxsize=256)
def salvo(kind: str, side: int, heading: int, strength: int, size: int) -> Image.Image:
    """Torpedoes are darts that point their way, craft a plate with a sign and a mine a spiked ball."""
    pen, (body, rim, text) = Pen(3, 3, size / 2, 2), SIDES[side]
    centre, label = pen.centre, str(strength or "")
    if kind == "torpedoes":
        for abeam, tip in ((-0.52, 1.1), (0, 1.45), (0.52, 1.1)):
            tail = polar(centre, heading + 90, abeam)
            wings = [polar(tail, heading + turn, 0.3) for turn in (90, 270)]
            pen.polygon([polar(tail, heading, tip), *wings], rim)
        pen.disc(centre, 0.74, rim)
        pen.disc(centre, 0.62, body)
    elif kind == "mine":
        for turn in (0, 60, 120):
            pen.line([polar(centre, turn, 0.85), polar(centre, turn, -0.85)], rim, 0.18)
        pen.disc(centre, 0.58, rim)
        pen.disc(centre, 0.42, body)
        label = ""
    else:
        label = CRAFT[kind] + label
        for margin, fill in ((0, INK), (0.08, rim), (0.2, body)):
            pen.box(0.25 + margin, 0.74 + margin, 2.5 - 2 * margin, 1.52 - 2 * margin, fill, 0.7)
    pen.text(centre, label, 1.15, text, 1.05 if kind == "torpedoes" else 1.9)
    return pen.finish()


@lru_cache(maxsize=256)
def pin(label: str, *, target: bool) -> Image.Image:
    """A course's is round-ended, and a target's square."""
    width, corner = max(38, round(font(29).getlength(label)) + 16), 3 if target else 19
    pen = Pen(width, 38)
    pen.inset(0, WHITE if target else INK, corner)
    pen.inset(2, TARGET if target else GREEN, corner - 2)
    pen.text(pen.centre, label, 29, WHITE if target else INK, width - 8)
    return pen.finish()


@lru_cache(maxsize=256)
def arrowhead(colour: Colour, heading: int, size: int) -> Image.Image:
    pen = Pen(2, 2, size / 2, 2)
    for radius, fill in ((1, INK), (0.8, colour)):
        corners = ((0, 1), (140, 1), (180, 0.35), (220, 1))
        pen.polygon([polar(pen.centre, heading + turn, radius * far) for turn, far in corners], fill)
    return pen.finish()


@lru_cache(maxsize=16)
def brackets(size: int) -> Image.Image:
    """Marks what is selected."""
    pen = Pen(size, size)
    pen.disc(pen.centre, size / 2, faded(WHITE, 0.14))
    for heading in range(0, 360, 90):
        pen.arc(pen.centre, size / 2, WHITE, 3, heading + 20, heading + 70)
    return pen.finish()


@lru_cache(maxsize=128)
def signpost(text: str, side: int, heading: int) -> Image.Image:
    """Stands at the window's edge for a unit that is beyond it."""
    pen, (body, rim, ink) = Pen(64, 64, 1, 2), SIDES[side]
    wings = [polar(pen.centre, heading + turn, 22) for turn in (35, -35)]
    pen.polygon([polar(pen.centre, heading, 32), *wings], MUTED)
    pen.disc(pen.centre, 17, rim)
    pen.disc(pen.centre, 14.5, body)
    pen.text(pen.centre, text, 24, ink, 24)
    return pen.finish()
