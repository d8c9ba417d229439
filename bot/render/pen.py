"""Small smooth-edged pictures, and lettering. Pillow's shapes are jagged, so they are drawn large."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.render.style import INK, XY, Colour

FONT = Path(__file__).parent / "fonts" / "DejaVuSansCondensed-Bold.ttf"
LONGEST_TEXT = 120


@lru_cache(maxsize=48)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, max(1, size))


def one_line(text: str) -> str:
    """A player's text with no breaks or control characters, cut to more than any line can show."""
    words = unicodedata.normalize("NFC", text[:LONGEST_TEXT]).split()
    return "".join(filter(str.isprintable, " ".join(words)))


def lettering(text: str, size: int, colour: Colour, room: int = 400, outline: int = 0) -> Image.Image:
    """One line, ending in an ellipsis if it is wider than ``room``."""
    face = font(size)
    while (width := face.getlength(text)) > room and len(text) > 1:
        text = text[: min(len(text) - 2, int(len(text) * room / width))].rstrip() + "…"
    image = Image.new("RGBA", (math.ceil(width) + 2 * outline + 2, round(size * 1.3) + 2 * outline))
    middle = (image.width / 2, image.height / 2)
    ImageDraw.Draw(image).text(middle, text, colour, face, "mm", stroke_width=outline, stroke_fill=INK)
    return image


def stamp(image: Image.Image, sprite: Image.Image, at: XY) -> None:
    """Pastes a sprite by its centre."""
    image.paste(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)), sprite)


def polar(at: XY, heading: float, distance: float) -> XY:
    angle = math.radians(heading)
    return at[0] + math.sin(angle) * distance, at[1] - math.cos(angle) * distance


def spaced(length: float, gap: float) -> Iterator[float]:
    """The places that divide a length into equal parts of about ``gap``."""
    parts = max(1, round(length / gap))
    return (length * index / parts for index in range(1, parts))


class Pen:
    """Draws on a clear sheet, in units of ``scale`` pixels. Paint replaces what is under it."""

    def __init__(self, width: float, height: float, scale: float = 1, fineness: int = 3) -> None:
        self.width, self.height = width, height
        self.centre = (width / 2, height / 2)
        self._fineness = fineness
        self._unit = scale * fineness
        size = (max(1, round(width * scale)) * fineness, max(1, round(height * scale)) * fineness)
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, width: float, height: float, fill: Colour, corner: float = 0) -> None:
        left, top, right, bottom = (round(each * self._unit) for each in (x, y, x + width, y + height))
        if width > 0 and height > 0:
            bounds = (left, top, max(left, right - 1), max(top, bottom - 1))
            self._draw.rounded_rectangle(bounds, round(corner * self._unit), fill)

    def inset(self, margin: float, fill: Colour, corner: float = 0) -> None:
        """Fills the whole sheet but for a margin."""
        self.box(margin, margin, self.width - 2 * margin, self.height - 2 * margin, fill, corner)

    def disc(self, at: XY, radius: float, fill: Colour) -> None:
        if radius > 0:
            self._draw.ellipse(self._around(at, radius), fill)

    def arc(
        self, at: XY, radius: float, fill: Colour, width: float, start: float = 0, end: float = 360
    ) -> None:
        """Drawn inwards from the radius, clockwise between two headings."""
        if radius > 0:
            self._draw.arc(self._around(at, radius), start - 90, end - 90, fill, self._thickness(width))

    def line(self, points: Iterable[XY], fill: Colour, width: float) -> None:
        self._draw.line(self._scaled(points), fill, self._thickness(width))

    def polygon(self, points: Iterable[XY], fill: Colour) -> None:
        self._draw.polygon(self._scaled(points), fill)

    def text(self, at: XY, text: str, size: float, fill: Colour, room: float) -> None:
        """Centred on its ink, and made smaller if it is wider than ``room``."""
        points = round(size * self._unit)
        width = font(points).getlength(text)
        face = font(int(points * min(1, room * self._unit / max(width, 1))))
        left, top, right, bottom = face.getbbox(text)
        corner = (at[0] * self._unit - (left + right) / 2, at[1] * self._unit - (top + bottom) / 2)
        self._draw.text(corner, text, fill, face)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._fineness)

    def _around(self, at: XY, radius: float) -> tuple[float, float, float, float]:
        x, y, reach = at[0] * self._unit - 0.5, at[1] * self._unit - 0.5, radius * self._unit
        return round(x - reach), round(y - reach), round(x + reach), round(y + reach)

    def _scaled(self, points: Iterable[XY]) -> list[XY]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self._unit))
