"""Bikes and wrecks. A bike lies under its rider's token, with a chevron ahead for each band of speed."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.render import sprites
from bot.render.pen import Pen, one_line, polar, stamp
from bot.render.style import FIRE, HAZARD, ICE, INK, MUTED, RED, SIDES, WHITE, XY, Colour
from rules.core.scene import Token, Vehicle

_LEGEND = {"ridden": "bike", "riderless": "loose bike", "wrecked": "wreck"}
_SPEED = "1 Slow, 2 Cruisin', 3 Fast"
_PILLION = 0.66
"""The size of a passenger's token, against his rider's."""


def stands_alone(token: Token) -> bool:
    """Whether it is a bike with nobody on it, and so has no token's body."""
    return token.vehicle is not None and token.vehicle.state != "ridden"


def draw_vehicle(image: Image.Image, token: Token, vehicle: Vehicle, at: XY, size: int) -> None:
    heading = round(vehicle.heading / 5) * 5 % 360
    stamp(image, _bike(token.side, heading, vehicle.speed, vehicle.state, size), at)
    if tag := vehicle.passenger or (token.tag if vehicle.state == "riderless" else ""):
        place = polar(at, heading + 180, size * 0.8) if vehicle.passenger else at
        small = round(size * _PILLION)
        stamp(
            image,
            sprites.token_body(token.side, "fighter", one_line(tag)[:3], small, dimmed=at == place),
            place,
        )


def _chevrons(pen: Pen, start: XY, heading: float, number: int, size: float) -> None:
    for colour, width in ((INK, 0.36), (ICE, 0.19)):
        for band in range(number):
            tip = polar(start, heading, band * 0.4 * size)
            wings = [polar(tip, heading + turn, 0.66 * size) for turn in (128, -128)]
            pen.line([wings[0], tip, wings[1]], colour, width * size)
            pen.disc(tip, width * size / 2, colour)


def _bar(pen: Pen, start: XY, end: XY, colour: Colour, width: float) -> None:
    pen.line([start, end], colour, width)
    for point in (start, end):
        pen.disc(point, width / 2, colour)


@lru_cache(maxsize=128)
def _bike(side: int, heading: int, speed: int, state: str, size: int) -> Image.Image:
    pen = Pen(8.2, 8.2, size / 2, 2)
    centre, rim = pen.centre, MUTED if state == "wrecked" else SIDES[side].rim
    nose, tail, fork = (polar(centre, heading, along) for along in (1.75, -1.6, 1.15))
    grips = [polar(fork, heading + turn, 0.9) for turn in (102, -102)]
    for colour, more in ((INK, 0.2), (rim, 0)):
        _bar(pen, tail, nose, colour, 0.66 + more)
        _bar(pen, polar(centre, heading, -0.7), polar(centre, heading, 0.4), colour, 1.0 + more)
        for grip in grips:
            _bar(pen, fork, grip, colour, 0.2 + more)
    for reach, colour in ((0.82, INK), (0.6, MUTED if state == "wrecked" else WHITE)):
        pen.polygon([polar(nose, heading + turn, reach) for turn in (0, 125, -125)], colour)
    _bar(pen, polar(centre, heading, -1.1), tail, INK, 0.32)
    _chevrons(pen, polar(centre, heading, 2.95), heading, speed, 1)
    if state == "wrecked":
        for radius, colour in ((1.2, INK), (1.08, RED), (0.8, FIRE), (0.45, HAZARD)):
            pen.polygon(
                [polar(centre, step * 25.7, radius * (0.55 if step % 2 else 1)) for step in range(14)], colour
            )
    return pen.finish()


def legend_of(tokens: Sequence[Token]) -> list[str]:
    vehicles = [token.vehicle for token in tokens if token.vehicle]
    found = [word for state, word in _LEGEND.items() if any(each.state == state for each in vehicles)]
    return found + [_SPEED] * any(each.speed for each in vehicles)


def icon(which: str) -> Image.Image:
    if which == _SPEED:
        pen = Pen(2, 2, 16)
        _chevrons(pen, (0.85, 1), 90, 2, 1.3)
        return pen.finish()
    state = next(state for state, word in _LEGEND.items() if word == which)
    picture = _bike(0, 90, 0, state, 17).copy()
    if state == "ridden":
        stamp(picture, sprites.token_body(0, "fighter", "", 17), (picture.width / 2, picture.height / 2))
    return picture
