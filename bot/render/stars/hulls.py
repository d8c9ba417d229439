"""Ships' outlines. The first side's are light and solid, and the second's dark with a bright edge."""

from functools import lru_cache

from PIL import Image

from bot.render.pen import Pen, polar
from bot.render.stars.colours import WRECK
from bot.render.style import INK, SIDES, WHITE, XY, Livery, mix
from rules.core.stars import Look, Size

HEADING_STEP = 5
_PROW = 0.44

Outline = tuple[XY, ...]
"""The starboard half from bow to stern, as distances abeam and ahead. A ship is 2 long."""

# fmt: off
_OUTLINES: dict[tuple[Look, Size], Outline] = {
    ("ram", "escort"): (
        (0, 1.25), (0.46, 0.44), (0.46, -0.45), (0.58, -0.55), (0.58, -0.85), (0, -0.85),
    ),
    ("ram", "cruiser"): (
        (0, 1.05), (0.3, 0.58), (0.3, 0.46), (0.2, 0.42), (0.2, 0.32), (0.31, 0.28), (0.31, -0.34),
        (0.2, -0.38), (0.2, -0.46), (0.38, -0.58), (0.38, -0.8), (0.22, -0.8), (0.22, -0.95), (0, -0.95),
    ),
    ("ram", "battleship"): (
        (0, 1.05), (0.32, 0.66), (0.32, 0.5), (0.22, 0.46), (0.22, 0.38), (0.35, 0.34), (0.35, 0.1),
        (0.48, 0.06), (0.48, -0.14), (0.35, -0.18), (0.35, -0.42), (0.24, -0.46), (0.46, -0.6), (0.46, -0.84),
        (0.28, -0.84), (0.28, -0.97), (0.08, -0.97), (0.08, -0.88), (0, -0.88),
    ),
    ("blade", "escort"): (
        (0, 1.25), (0.38, 0.44), (0.66, -0.92), (0.28, -0.62), (0, -0.78),
    ),
    ("blade", "cruiser"): (
        (0, 1.08), (0.2, 0.5), (0.33, 0.56), (0.28, 0.1), (0.32, -0.25), (0.56, -0.78), (0.24, -0.64),
        (0.16, -0.95), (0, -0.84),
    ),
    ("blade", "battleship"): (
        (0, 1.08), (0.18, 0.6), (0.36, 0.74), (0.3, 0.26), (0.52, 0.3), (0.36, -0.2), (0.66, -0.82),
        (0.3, -0.66), (0.2, -0.98), (0, -0.86),
    ),
    ("living", "escort"): (
        (0, 1.3), (0.56, 0.44), (0.46, 0.3), (0.52, -0.1), (0.44, -0.5), (0.24, -0.76), (0, -0.84),
    ),
    ("living", "cruiser"): (
        (0, 1.12), (0.42, 0.44), (0.26, 0.4), (0.34, 0.2), (0.48, -0.04), (0.34, -0.02), (0.35, -0.2),
        (0.46, -0.44), (0.32, -0.4), (0.29, -0.62), (0.17, -0.82), (0, -0.88),
    ),
    ("living", "battleship"): (
        (0, 1.12), (0.5, 0.44), (0.32, 0.42), (0.42, 0.3), (0.6, 0.06), (0.44, 0.1), (0.46, -0.04),
        (0.62, -0.28), (0.45, -0.24), (0.43, -0.38), (0.54, -0.6), (0.37, -0.56), (0.3, -0.76), (0.16, -0.88),
        (0, -0.92),
    ),
}
# fmt: on
_PLATFORM: Outline = tuple(polar((0, 0), 180 - step * 22.5, 0.68 if step % 2 else 0.92) for step in range(9))


def _mirrored(half: Outline) -> Outline:
    return (*half, *((-abeam, fore) for abeam, fore in half[::-1]))


def _prow(half: Outline) -> Outline:
    """The part that is painted to show the heading."""
    return (*(point for point in half if point[1] >= _PROW), (0, _PROW + 0.16))


def livery(side: int, *, hulk: bool) -> Livery:
    return WRECK if hulk else SIDES[side]


@lru_cache(maxsize=512)
def hull_picture(side: int, look: Look, size: Size, heading: int, length: int, *, hulk: bool) -> Image.Image:
    half = _PLATFORM if size == "defence" else _OUTLINES[look, size]
    pen, (body, rim, _) = Pen(2.8, 2.8, length / 2, 2), livery(side, hulk=hulk)

    def turned(points: Outline) -> list[XY]:
        return [polar(polar(pen.centre, heading, fore), heading + 90, abeam) for abeam, fore in points]

    outline, pixel = turned(_mirrored(half)), 2 / length
    pen.line(outline, INK, 8 * pixel)
    pen.polygon(outline, body)
    if size != "defence":
        pen.polygon(turned((*half, (0, half[-1][1]))), mix(body, rim, 0.22))
        pen.polygon(
            turned(_mirrored(_prow(half))), mix(rim, INK, 0.45) if side == 0 or hulk else mix(rim, WHITE, 0.4)
        )
    pen.line(outline, rim, 3 * pixel)
    if hulk:
        pen.line(turned(((-0.4, 0.5), (-0.1, 0.3), (0.1, 0.5), (0.4, 0.25))), INK, 5 * pixel)
    return pen.finish()
