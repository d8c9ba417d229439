"""A roster's card as pages to print: black on white, in two columns of boxes."""

import io
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pen import font
from rules.core.campaign import Card, Section

DPI = 200
PAGE = (1654, 2339)
"""A4. The margins leave room to print it on US Letter."""
MARGIN = 100
FOOT = PAGE[1] - 170
GAP = 24
PAD = 16
COLUMN = (PAGE[0] - 2 * MARGIN - GAP) // 2
BLACK, DARK, RULE, SHADE, WHITE = 0, 45, 130, 232, 255
TITLE, HEADING, BODY, SMALL = 60, 28, 24, 20
PROFILE_HEIGHT = 78


class Text(NamedTuple):
    words: str
    size: int
    shade: int
    indent: int = 0

    @property
    def height(self) -> int:
        return round(self.size * 1.35)


Strip = Text | Mapping[str, str]
"""A line of text, or a profile."""


class Box(NamedTuple):
    page: int
    x: int
    y: int
    strips: Sequence[Strip]

    @property
    def bottom(self) -> int:
        return self.y + _height(self.strips) + 2 * PAD


def draw_sheet(card: Card, footer: str) -> bytes:
    """A PDF."""
    first, *rest = draw_pages(card, footer)
    file = io.BytesIO()
    first.save(file, "PDF", resolution=DPI, save_all=True, append_images=rest, quality=80, title=card.title)
    return file.getvalue()


def draw_pages(card: Card, footer: str) -> list[Image.Image]:
    head, boxes = lay_out(card)
    pages = [Image.new("L", PAGE, WHITE) for _ in range(boxes[-1].page + 1 if boxes else 1)]
    pens = [ImageDraw.Draw(page) for page in pages]
    _draw_strips(pens[0], MARGIN, MARGIN, head)
    for box in boxes:
        pens[box.page].rounded_rectangle((box.x, box.y, box.x + COLUMN, box.bottom), 10, None, RULE, 2)
        _draw_strips(pens[box.page], box.x + PAD, box.y + PAD, box.strips)
    for number, pen in enumerate(pens, 1):
        label, *_ = wrap(f"{card.title} · {footer}", SMALL, RULE, PAGE[0] - 2 * MARGIN - 150)
        _draw_strips(pen, MARGIN, FOOT + GAP, [label])
        pen.text((PAGE[0] - MARGIN, FOOT + GAP), f"{number} of {len(pens)}", RULE, font(SMALL), "ra")
    return pages


def lay_out(card: Card) -> tuple[list[Text], list[Box]]:
    """The heading, and the boxes, each in whichever column is shorter."""
    width = PAGE[0] - 2 * MARGIN
    head = [*wrap(card.title, TITLE, BLACK, width)]
    head += [text for line in card.lines for text in wrap(line, BODY, DARK, width)]
    boxes, page, tops = [], 0, [MARGIN + _height(head) + GAP] * 2
    for strips in (part for section in card.sections for part in _parts(section)):
        if min(tops) + _height(strips) + 2 * PAD > FOOT:
            page, tops = page + 1, [MARGIN] * 2
        column = tops.index(min(tops))
        boxes.append(Box(page, MARGIN + column * (COLUMN + GAP), tops[column], strips))
        tops[column] = boxes[-1].bottom + GAP
    return head, boxes


def wrap(line: str, size: int, shade: int, width: int) -> Iterator[Text]:
    """Lines after the first are indented. A word is broken only if it is wider than a line."""
    face, indent = font(size), 0
    rest = "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", line).split())))
    while face.getlength(rest[:width]) > width - indent:
        fitting = bisect(range(1, width), float(width - indent), key=lambda end: face.getlength(rest[:end]))
        end = rest.rfind(" ", 1, fitting + 1)
        end = end if end > 0 else fitting
        yield Text(rest[:end], size, shade, indent)
        rest, indent = rest[end:].lstrip(), size
    yield Text(rest, size, shade, indent)


def _parts(section: Section) -> Iterator[list[Strip]]:
    """One box, unless the section is taller than a column."""
    width = COLUMN - 2 * PAD
    title = list(wrap(section.title, HEADING, BLACK, width))
    strips: list[Strip] = [*title, *([section.profile] if section.profile else [])]
    for text in (text for line in section.lines for text in wrap(line, BODY, DARK, width)):
        if _height([*strips, text]) + 2 * PAD > FOOT - MARGIN:
            yield strips
            strips = [*title]
        strips.append(text)
    yield strips


def _height(strips: Sequence[Strip]) -> int:
    return sum(strip.height if isinstance(strip, Text) else PROFILE_HEIGHT for strip in strips)


def _draw_strips(pen: ImageDraw.ImageDraw, x: int, y: int, strips: Sequence[Strip]) -> None:
    for strip in strips:
        if isinstance(strip, Text):
            pen.text((x + strip.indent, y), strip.words, strip.shade, font(strip.size))
        else:
            _draw_profile(pen, x, y + 4, strip)
        y += _height([strip])


def _draw_profile(pen: ImageDraw.ImageDraw, x: int, y: int, profile: Mapping[str, str]) -> None:
    width = COLUMN - 2 * PAD
    pen.rectangle((x, y, x + width, y + 28), SHADE)
    for place, (name, value) in enumerate(profile.items()):
        middle = x + (place + 0.5) * width / len(profile)
        pen.text((middle, y + 15), name, DARK, font(SMALL), "mm")
        pen.text((middle, y + 48), value, BLACK, font(HEADING), "mm")
