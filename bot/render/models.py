"""Tokens and pins, set out so that each can be read however closely the models stand."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations

from PIL import Image, ImageDraw

from bot.render import sprites
from bot.render.overlays import soft_line
from bot.render.pen import one_line, polar, stamp
from bot.render.style import SIDES, XY
from bot.render.view import View
from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scene import Pin, Scene, Token
from rules.core.squares import level_of
from rules.core.terrain import BASE_RADIUS, terrain_of

TOKEN_PIXELS = 43
"""About twice a true base on the whole map: a true one could not hold a tag that a phone shows."""
PIN_PIXELS = 35
BADGE_PIXELS = 26
SPREAD_ROUNDS = 8
BESIDE = (315, 0, 270, 90, 180, 45, 225, 135)
"""Headings at which a pin tries to sit, best first. A token's badges are to its north-east and south."""


def draw_models(image: Image.Image, scene: Scene, view: View) -> None:
    size = view.sized(TOKEN_PIXELS)
    tokens = sorted(scene.tokens, key=lambda token: (token.shape != "monster", token.selected, token.at.z))
    places = [view.place(each.at) for each in tokens] + [view.place(p.at) for p in scene.prizes]
    places = _spread(places, size, view, sum(token.shape == "monster" for token in tokens))
    placed = list(zip(tokens, places, strict=False))
    draw = ImageDraw.Draw(image, "RGBA")
    for prize, at in zip(scene.prizes, places[len(tokens) :], strict=True):
        stamp(image, sprites.prize(prize.kind, prize.number, size), at)
        if (level := badged_level(scene.board, prize.at)) is not None:
            stamp(image, sprites.level_badge(level, view.sized(22)), polar(at, 45, size * 0.72))
    for token, at in placed:
        _under_token(image, draw, token, at, view)
    heads = _set_out_pins(image, draw, scene.pins, placed, places, view)
    for token, at in placed:
        tag = one_line(token.tag)[:3]
        wide = round(1.25 * size) if token.shape == "objective" else size
        body = sprites.token_body(token.side, token.shape, tag, wide, dimmed="down" in token.marks)
        stamp(image, sprites.shaded(body) if "activated" in token.marks else body, at)
    for token, at in placed:
        _badges(image, token, badged_level(scene.board, token.at), at, view)
    size = view.sized(PIN_PIXELS)
    for pin, at in heads:
        stamp(image, sprites.pin_head(pin.kind, str(pin.number), size), at)
        if pin.kind != "target" and (level := badged_level(scene.board, pin.at)) is not None:
            stamp(image, sprites.level_badge(level, view.sized(19)), polar(at, 40, size * 0.8))


def badged_level(board: Board, at: Point) -> int | None:
    """The ground goes without a badge, except where a base beneath a deck would seem to be on it."""
    if level := level_of(at.z):
        return level
    near = terrain_of(board).solids.at(at.x, at.y)
    return 0 if any(solid.bottom > at.z and solid.gap(at.x, at.y) < BASE_RADIUS for solid in near) else None


def _inside(at: XY, margin: float, view: View) -> XY:
    return min(max(at[0], margin), view.width - margin), min(max(at[1], margin), view.height - margin)


def _spread(places: list[XY], size: int, view: View, monsters: int) -> list[XY]:
    """Eases overlapping tokens apart. A token with room around it stays where its model is.

    The first places are those of the monsters, which are wider.
    """
    places = [_inside(at, size / 2, view) for at in places]
    neighbours = [
        (a, b) for a, b in combinations(range(len(places)), 2) if math.dist(places[a], places[b]) < 2.3 * size
    ]
    for _ in range(SPREAD_ROUNDS):
        for a, b in neighbours:
            gap = size * (1.25 if a < monsters else 0.92)
            distance = math.dist(places[a], places[b])
            if distance < gap:
                (ax, ay), (bx, by) = places[a], places[b]
                heading = math.degrees(math.atan2(bx - ax, ay - by)) if distance > 1 else 45 + 137 * a
                places[a] = _inside(polar(places[a], heading, (distance - gap) / 2), size / 2, view)
                places[b] = _inside(polar(places[b], heading, (gap - distance) / 2), size / 2, view)
    return places


def _under_token(image: Image.Image, draw: ImageDraw.ImageDraw, token: Token, at: XY, view: View) -> None:
    size, true = view.sized(TOKEN_PIXELS), view.place(token.at)
    if token.selected:
        stamp(image, sprites.halo(size), at)
    if math.dist(at, true) > size / 2:
        soft_line(draw, [true, at], SIDES[token.side].rim, 2)
        stamp(image, sprites.dot(SIDES[token.side].rim, view.sized(12)), true)
    if token.facing is not None:
        heading = round(token.facing / sprites.FACING_STEP) * sprites.FACING_STEP % 360
        stamp(image, sprites.facing_pointer(token.side, heading, size, barrel=token.shape == "gun"), at)


def _badges(image: Image.Image, token: Token, level: int | None, at: XY, view: View) -> None:
    """Badges go round the rim, leaving the tag and the facing pointer clear."""
    reach = view.sized(TOKEN_PIXELS) * 0.68
    headings = [45, 135, 225, 315, 180, 270, 90, 0]
    if token.facing is not None:
        facing = token.facing
        headings.sort(key=lambda heading: abs((heading - facing + 180) % 360 - 180) < 35)
    badges = [
        sprites.mark_badge(mark, view.sized(BADGE_PIXELS)) for mark in token.marks if mark in sprites.MARKS
    ]
    if level is not None:
        badges.insert(0, sprites.level_badge(level, view.sized(22)))
    for badge, heading in zip(badges, headings, strict=False):
        stamp(image, badge, _inside(polar(at, heading, reach), badge.width / 2, view))


def _set_out_pins(
    image: Image.Image,
    draw: ImageDraw.ImageDraw,
    pins: tuple[Pin, ...],
    tokens: list[tuple[Token, XY]],
    filled: list[XY],
    view: View,
) -> list[tuple[Pin, XY]]:
    """Finds each pin's head a clear place, and ties it to its spot if that is elsewhere."""
    size, token_size = view.sized(PIN_PIXELS), view.sized(TOKEN_PIXELS)
    clearance = token_size * 0.68 + size * 0.6
    taken = [(at, clearance) for at in filled]
    drawn_at = {token.at: at for token, at in tokens}
    heads = []
    for pin in pins:
        spot = view.place(pin.at)
        if pin.kind == "target":
            spot = drawn_at.get(pin.at, spot)
            # Between two tokens, the head alone would not show which it is for.
            draw.circle(spot, token_size * 0.86, outline=sprites.PINS[pin.kind], width=view.sized(5))
        choices = _places_for(spot, clearance + 1, beside=pin.kind == "target")
        at = _clearest((_inside(choice, size * 0.7, view) for choice in choices), taken)
        taken.append((at, size * 1.25))
        heads.append((pin, at))
        if at != spot:
            soft_line(draw, [spot, at], sprites.PINS[pin.kind], 3)
            stamp(image, sprites.dot(sprites.PINS[pin.kind], view.sized(14)), spot)
    return heads


def _places_for(spot: XY, step: float, *, beside: bool) -> Iterator[XY]:
    if not beside:
        yield spot
    for far in (1, 1.6, 2.3):
        for heading in BESIDE:
            yield polar(spot, heading, step * far)


def _clearest(choices: Iterable[XY], taken: list[tuple[XY, float]]) -> XY:
    """The first choice that overlaps nothing, or else the one that overlaps least."""
    overlaps = []
    for at in choices:
        overlap = sum(room - apart for other, room in taken if (apart := math.dist(at, other)) < room)
        if not overlap:
            return at
        overlaps.append((overlap, at))
    return min(overlaps)[1]
