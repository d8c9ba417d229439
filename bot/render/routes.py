"""A route that a player is being shown: its line, where it ends and faces, and where it takes dice."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render import sprites
from bot.render.overlays import soft_line
from bot.render.pen import Pen, polar, stamp
from bot.render.style import GREEN, HAZARD, ICE, INK, RED
from bot.render.view import View
from rules.core.scene import RoutePlan

_SIGN_PIXELS = 44


def draw_route(image: Image.Image, route: RoutePlan | None, view: View) -> None:
    if route is None:
        return
    draw, points = ImageDraw.Draw(image, "RGBA"), [view.place(point) for point in route.points]
    soft_line(draw, points, GREEN, view.sized(7))
    for corner in points[1:-1]:
        stamp(image, sprites.dot(GREEN, view.sized(16)), corner)
    stamp(image, _arrow(round(route.facing) % 360, view.sized(_SIGN_PIXELS)), points[-1])
    for mark in route.marks:
        at, size = view.place(mark.at), view.sized(_SIGN_PIXELS)
        if mark.kind == "strike":
            draw.circle(at, size * 0.86, outline=RED, width=view.sized(5))
            continue
        # The token at the start, or the arrow at the end, would hide it.
        if at in (points[0], points[-1]):
            beside = polar(at, 0 if at[1] > 2 * size else 180, size * 1.35)
            soft_line(draw, [at, beside], HAZARD, 2)
            at = beside
        stamp(image, sign(mark.kind, mark.rolls, size), at)


def _arrow(heading: int, size: int) -> Image.Image:
    pen = Pen(3, 3, size / 2)
    for radius, colour in ((1.3, INK), (1.05, GREEN)):
        corners = ((0, 1), (140, 1), (180, 0.4), (-140, 1))
        pen.polygon([polar(pen.centre, heading + turn, radius * share) for turn, share in corners], colour)
    return pen.finish()


@lru_cache(maxsize=32)
def sign(kind: str, rolls: int, size: int) -> Image.Image:
    """A skid is a road sign with its number of rolls."""
    pen = Pen(2, 2, size / 2)
    if kind == "strike":
        pen.arc(pen.centre, 0.95, RED, 0.22)
    elif kind == "skid":
        for radius, colour in ((1, INK), (0.86, HAZARD)):
            pen.polygon([polar(pen.centre, heading, radius) for heading in range(0, 360, 90)], colour)
        pen.text(pen.centre, str(rolls), 1.15, INK, 1)
    else:
        pen.disc(pen.centre, 0.85, INK)
        pen.disc(pen.centre, 0.72, ICE)
        pen.text(pen.centre, "↷", 1.5, INK, 1.2)
    return pen.finish()
