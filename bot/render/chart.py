"""Ratings over time, drawn to be read at a third of its size. Numbers tell the lines apart, as colours do."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render import style
from bot.render.pen import Pen, font, lettering, one_line, stamp
from bot.render.style import INK, MUTED, PANEL, TEXT, XY, Colour, mix

WIDTH = 1000
LEFT, TOP, RIGHT, BOTTOM = 130, 110, 880, 700
LETTERS, ROW, BADGE = 36, 58, 23
COLOURS = (
    style.HAZARD,
    style.WATCH,
    style.RED,
    style.GREEN,
    style.SLEEP,
    style.FIRE,
    style.WHITE,
    style.BLOOD,
)
GRID, CROWD = mix(PANEL, MUTED, 0.2), mix(PANEL, MUTED, 0.45)
DAY = 24 * 60 * 60


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[int, int]]
    """Seconds since 1970 and a rating, oldest first."""
    wanted: bool = False
    """It is named even if it is not among the highest."""


def draw_chart(title: str, series: Sequence[Series]) -> bytes:
    """Given highest first. As many as there are colours are named, and the rest are grey."""
    by_claim = sorted(range(len(series)), key=lambda index: not series[index].wanted)
    colours = dict(zip(sorted(by_claim[: len(COLOURS)]), COLOURS, strict=False))
    others = len(series) - len(colours)
    image = Image.new("RGB", (WIDTH, BOTTOM + 100 + ROW * (len(colours) + bool(others))), PANEL)
    _write(image, (30, 52), title, TEXT, size=44, room=WIDTH - 60)
    axes = _Axes(series)
    axes.draw(image)
    pen = Pen(WIDTH, BOTTOM + BADGE, fineness=2)
    for index in sorted(range(len(series)), key=lambda index: (index in colours, -index)):
        pen.line(axes.trace(series[index]), colours.get(index, CROWD), 6 if index in colours else 2)
    ends = [axes.trace(series[index])[-1] for index in colours]
    badges = [(WIDTH - 50.0, y) for y in _spread([y for _, y in ends])]
    for end, badge, colour in zip(ends, badges, colours.values(), strict=True):
        pen.line([end, badge], colour, 2)
        pen.disc(end, 8, colour)
    lines = pen.finish()
    image.paste(lines, (0, 0), lines)
    y = BOTTOM + 110
    for (index, colour), badge in zip(colours.items(), badges, strict=True):
        for at in (badge, (55, y)):
            stamp(image, _badge(index + 1, colour), at)
        _write(image, (95, y), series[index].name, TEXT, room=WIDTH - 270)
        ImageDraw.Draw(image).text(
            (WIDTH - 30, y), f"{series[index].points[-1][1]:,}", colour, font(LETTERS), "rm"
        )
        y += ROW
    if others:
        _write(image, (95, y), f"and {others} more, in grey", MUTED)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class _Axes:
    def __init__(self, series: Sequence[Series]) -> None:
        times, ratings = zip(*(point for each in series for point in each.points), strict=True)
        self.start, self.span = min(times), max((max(times) - min(times)) * 1.04, 120)
        rough = max(max(ratings) - min(ratings), 50) / 8
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        self.marks = range(max(0, min(ratings) - 1) // step * step, (max(ratings) // step + 2) * step, step)

    def _y(self, rating: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (rating - self.marks[0]) / (self.marks[-1] - self.marks[0])

    def trace(self, series: Series) -> list[XY]:
        """In steps, and on to the right edge: a rating holds until it changes."""
        xs = [LEFT + (RIGHT - LEFT) * (at - self.start) / self.span for at, _ in series.points]
        steps = zip(xs, [*xs[1:], RIGHT], series.points, strict=True)
        return [(x, self._y(rating)) for start, end, (_, rating) in steps for x in (start, end)]

    def draw(self, image: Image.Image) -> None:
        draw, face = ImageDraw.Draw(image), font(32)
        for mark in self.marks:
            draw.line([(LEFT, self._y(mark)), (RIGHT, self._y(mark))], GRID, 2)
            draw.text((LEFT - 14, self._y(mark)), f"{mark:,}", MUTED, face, "rm")
        pattern = "%d %b %Y" if self.span > 300 * DAY else "%d %b" if self.span > 2 * DAY else "%H:%M UTC"
        for share, anchor in ((0, "lm"), (0.5, "mm"), (1, "rm")):
            when = datetime.fromtimestamp(self.start + share * self.span, UTC).strftime(pattern)
            draw.text((LEFT + share * (RIGHT - LEFT), BOTTOM + 38), when, MUTED, face, anchor)


def _spread(heights: Sequence[float]) -> list[float]:
    """The heights, top first, moved apart until badges at them do not touch."""
    gap, placed = 2 * BADGE + 4, list[float]()
    for index, height in enumerate(heights):
        lowest = BOTTOM - gap * (len(heights) - 1 - index)
        placed.append(min(lowest, max(height, placed[-1] + gap if placed else TOP)))
    return placed


def _badge(number: int, colour: Colour) -> Image.Image:
    pen = Pen(2 * BADGE, 2 * BADGE)
    pen.disc(pen.centre, BADGE, colour)
    pen.text(pen.centre, str(number), 32, INK, 1.6 * BADGE)
    return pen.finish()


def _write(
    image: Image.Image, at: XY, text: str, colour: Colour, size: int = LETTERS, room: int = 800
) -> None:
    """From the middle of its left edge."""
    words = lettering(one_line(text), size, colour, room)
    stamp(image, words, (at[0] + words.width / 2, at[1]))
