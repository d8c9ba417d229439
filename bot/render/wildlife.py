"""The neutral things of a modern battle: monsters, tentacles, caskets and what is found in them."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, polar
from bot.render.style import BLOOD, FIRE, GREEN, HAZARD, ICE, INK, RED, SIDES, TARGET, WHITE, faded, mix
from rules.core.engine import NEUTRAL

BEASTS = ("monster", "tentacle")
FINDS = ("casket", "ammo cache", "frag trap")
_SEGMENTS = 7
_BEADS = 36


@lru_cache(maxsize=32)
def beast(shape: str, tag: str, size: int) -> Image.Image:
    """There is only ever one monster, so it wears no tag."""
    pen = Pen(3.4, 3.4, size / 2)
    if shape == "monster":
        _grub(pen)
    else:
        _tentacle(pen, tag)
    return pen.finish()


def _grub(pen: Pen) -> None:
    """A fat body, curled round a ring of teeth."""
    flesh, rim, _ = SIDES[NEUTRAL]
    pen.disc(pen.centre, 1.68, faded(RED, 0.45))
    pen.arc(pen.centre, 1.68, RED, 0.09)
    for step in range(_SEGMENTS):
        grown = step / (_SEGMENTS - 1)
        at, radius = polar(pen.centre, 95 + 205 * grown, 1.25 - 0.35 * grown), 0.24 + 0.38 * grown
        for margin, fill in ((0.09, INK), (0, rim), (-0.4 * radius, mix(rim, WHITE, 0.5))):
            pen.disc(at, radius + margin, fill)
    mouth = polar(pen.centre, 25, 0.45)
    for radius, fill in ((0.98, INK), (0.89, rim), (0.72, INK), (0.66, TARGET), (0.26, flesh)):
        pen.disc(mouth, radius, fill)
    for heading in range(0, 360, 45):
        roots = [polar(mouth, heading + turn, 0.68) for turn in (-15, 15)]
        pen.polygon([*roots, polar(mouth, heading, 0.26)], WHITE)


def _tentacle(pen: Pen, tag: str) -> None:
    """It rises from a hole that bears its tag, and hooks over."""
    hole, rim, text = SIDES[NEUTRAL]
    x, y = pen.centre
    at, beads = (x - 0.15, y + 0.2), []
    for along in (step / _BEADS for step in range(_BEADS)):
        beads.append((at, 0.4 - 0.33 * along))
        at = polar(at, -50 + 290 * along**1.3, 3.4 / _BEADS)
    for margin, fill in ((0.11, INK), (0, rim)):
        for at, radius in beads:
            pen.disc(at, radius + margin, fill)
    for at, radius in beads[6:26:4]:
        pen.disc(at, radius * 0.45, BLOOD)
    for radius, fill in ((0.9, INK), (0.8, rim), (0.68, hole)):
        pen.disc((x, y + 0.55), radius, fill)
    pen.text((x, y + 0.55), tag, 1.05, text, 1.15)


@lru_cache(maxsize=32)
def find(kind: str, label: str, size: int) -> Image.Image:
    """A casket is a gold chest with its number, a cache a case of rounds, and a trap a warning sign."""
    pen = Pen(2.4, 2.4, size / 2)
    x, y = pen.centre
    if kind == "frag trap":
        for radius, fill in ((1.38, INK), (1.2, WHITE), (0.98, TARGET)):
            pen.polygon([polar((x, y + 0.25), heading, radius) for heading in (0, 120, 240)], fill)
        pen.text((x, y + 0.12), "!", 1.2, WHITE, 1)
        return pen.finish()
    body, rim = (HAZARD, WHITE) if kind == "casket" else (mix(INK, GREEN, 0.3), ICE)
    for margin, fill in ((0, INK), (0.1, rim), (0.2, body)):
        pen.box(x - 1.05 + margin, y - 0.85 + margin, 2.1 - 2 * margin, 1.7 - 2 * margin, fill, 0.25)
    if kind == "casket":
        for across in (-0.75, 0.57):
            pen.box(x + across, y - 0.65, 0.18, 1.3, mix(INK, FIRE, 0.6))
        pen.text(pen.centre, label, 1.35, INK, 1.05)
    else:
        for across in (-0.5, 0, 0.5):
            pen.disc((x + across, y - 0.3), 0.17, FIRE)
            pen.box(x + across - 0.17, y - 0.25, 0.34, 0.72, HAZARD)
    return pen.finish()
