"""The numbers that tie a menu's courses and targets to the map."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby

from PIL import ImageDraw

from bot.render.pen import polar, stamp
from bot.render.stars import counters
from bot.render.stars.layout import Crowd, Disc, between, inside
from bot.render.style import GREEN, RED
from rules.core.geometry import Point, flat_distance, turn_between
from rules.core.stars import Waypoint

SAME_PLACE, SAME_HEADING = 1.5, 12
"""Courses that end within so many centimetres and degrees of each other share a pin."""


def merged(pins: Sequence[Waypoint]) -> list[tuple[Waypoint, str]]:
    """Each pin that is drawn, with the numbers that it carries, such as ``1-3/7``."""
    groups: list[list[Waypoint]] = []
    for pin in pins:
        if alike := next((group for group in groups if _alike(group[0], pin)), None):
            alike.append(pin)
        else:
            groups.append([pin])
    return [(group[0], _runs([pin.number for pin in group])) for group in groups]


def _alike(one: Waypoint, other: Waypoint) -> bool:
    if one.kind != other.kind or one.kind == "target":
        return one.kind == other.kind and one.at == other.at
    turn = turn_between(one.heading or 0, other.heading or 0)
    return flat_distance(one.at, other.at) <= SAME_PLACE and abs(turn) <= SAME_HEADING


def _runs(numbers: list[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return "/".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else "/".join(map(str, run)) for run in runs)


def draw_pins(crowd: Crowd, pins: Sequence[Waypoint], things: Mapping[Point, Disc]) -> None:
    """``things`` says where the ship or ordnance at a point is drawn. A course ends in an arrowhead."""
    view, draw = crowd.view, ImageDraw.Draw(crowd.image)
    marked = [(pin, label, inside(view.place(pin.at), 10, view)) for pin, label in merged(pins)]
    crowd.taken += [(spot, 13) for pin, _, spot in marked if pin.heading is not None]
    heads = []
    for pin, label, spot in marked:
        target = pin.kind == "target"
        picture, choices, clear = counters.pin(label, target=target), [spot], 0.0
        if target and pin.at in things:
            (spot, clear), choices = things[pin.at], []
        elif pin.heading is not None:
            choices, clear = [], 13
        for far in (2, 24, 50, 80):
            for turn in (0, 45, -45, 90, -90, 135, -135, 180):
                x, y = polar((0, 0), (pin.heading or 0) + turn, 1)
                across, down = clear + far + picture.width / 2, clear + far + picture.height / 2
                choices.append((spot[0] + x * across, spot[1] + y * down))
        at = crowd.claim(choices, picture.width, picture.height) or spot
        if at != spot:
            foot = between(spot, at, 0.6 * clear * target / math.dist(at, spot))
            draw.line([foot, at], RED if target else GREEN, 4 if target else 2)
        heads.append((picture, at))
    for pin, _, spot in marked:
        if pin.heading is not None:
            stamp(crowd.image, counters.arrowhead(GREEN, round(pin.heading / 5) * 5 % 360, 34), spot)
    for picture, at in heads:
        stamp(crowd.image, picture, at)
