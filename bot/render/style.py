"""The map's colours. Whatever colour tells apart, shape or brightness tells apart too."""

from typing import NamedTuple

Colour = tuple[int, ...]
"""Red, green and blue, and sometimes opacity."""
XY = tuple[float, float]

INK = (10, 12, 15)
WHITE = (255, 255, 255)
PANEL = (19, 22, 27)
TEXT = (232, 228, 216)
MUTED = (160, 168, 174)
HAZARD = (255, 208, 40)
RED = (255, 78, 66)
GREEN = (110, 232, 140)
FIRE = (255, 146, 44)
ICE = (214, 240, 255)
TARGET = (206, 26, 26)
BADGES = BLOOD, WATCH, SLEEP, WEB = (255, 150, 150), (90, 220, 255), (190, 180, 255), (214, 190, 140)
SMOKE = (206, 210, 214)
GAS = (178, 216, 62)
PLASMA = (120, 170, 255)

GROUND = (76, 79, 76)
GLOOM = (24, 40, 58)
LAMPLIGHT = (164, 122, 70)
FUMES = (92, 150, 60)
DUST = (150, 136, 112)


class Tone(NamedTuple):
    """The three shades of one material."""

    dark: Colour
    body: Colour
    light: Colour


LOW = Tone((84, 46, 26), (158, 92, 48), (204, 136, 78))
TALL = Tone((12, 14, 18), (29, 33, 40), (184, 190, 192))
PLINTH = Tone((74, 75, 70), (112, 112, 102), (146, 145, 132))
SLUDGE = Tone((38, 62, 34), (66, 106, 44), (134, 182, 66))
LEVELS = (
    Tone((34, 68, 86), (62, 112, 134), (132, 190, 208)),
    Tone((104, 100, 142), (150, 146, 190), (216, 212, 244)),
    Tone((146, 116, 132), (200, 170, 184), (246, 226, 234)),
)


class Livery(NamedTuple):
    body: Colour
    rim: Colour
    text: Colour


SIDES = (
    Livery(body=(255, 246, 222), rim=(255, 176, 46), text=INK),
    Livery(body=(58, 8, 44), rim=(255, 128, 200), text=WHITE),
    Livery(body=(16, 36, 20), rim=(196, 255, 70), text=WHITE),
)
"""The two sides, and then whatever is on neither."""


def level_tone(level: int) -> Tone:
    return LEVELS[min(level, len(LEVELS)) - 1] if level else PLINTH


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * opacity))
