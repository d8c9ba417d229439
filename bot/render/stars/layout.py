"""Setting things out so that each can be read, however closely the ships lie."""

import math
from collections.abc import Iterable
from itertools import combinations

from PIL import Image

from bot.render.pen import stamp
from bot.render.style import XY
from bot.render.view import View

SPREAD_ROUNDS = 14

Disc = tuple[XY, float]


def between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def inside(at: XY, margin: float, view: View) -> XY:
    return min(max(at[0], margin), view.width - margin), min(max(at[1], margin), view.height - margin)


def spread(discs: list[Disc], view: View) -> list[XY]:
    """Eases overlapping discs apart, the smaller giving way. One with room round it stays where it is."""
    places = [inside(at, radius, view) for at, radius in discs]
    radii = [radius for _, radius in discs]
    pairs = [
        (a, b, radii[a] + radii[b], radii[b] ** 3 / (radii[a] ** 3 + radii[b] ** 3))
        for a, b in combinations(range(len(discs)), 2)
        if math.dist(places[a], places[b]) < 3 * (radii[a] + radii[b])
    ]
    for _ in range(SPREAD_ROUNDS):
        before = places.copy()
        for a, b, gap, share in pairs:
            if (apart := math.dist(places[a], places[b])) < gap - 1:
                (ax, ay), (bx, by) = places[a], places[b]
                angle = math.atan2(by - ay, bx - ax) if apart > 1 else 2.4 * (a + b)
                x, y = math.cos(angle) * (gap - apart), math.sin(angle) * (gap - apart)
                places[a] = inside((ax - x * share, ay - y * share), radii[a], view)
                places[b] = inside((bx + x * (1 - share), by + y * (1 - share)), radii[b], view)
        if places == before:
            break
    return places


class Crowd:
    """The room that is taken so far."""

    def __init__(self, image: Image.Image, view: View, taken: Iterable[Disc]) -> None:
        self.image, self.view, self.taken = image, view, list(taken)

    def claim(self, choices: Iterable[XY], width: float, height: float, *, or_not: bool = False) -> XY | None:
        """The first place that overlaps nothing. Failing that the least bad, or with ``or_not`` none."""
        radius, half = height / 2, max(0, width - height) / 2
        best: tuple[float, XY] | None = None
        for choice in choices:
            x = min(max(choice[0], width / 2), self.view.width - width / 2)
            y = min(max(choice[1], radius), self.view.height - radius)
            if or_not and (x, y) != choice:
                continue
            overlap = sum(
                max(0, radius + size - math.hypot(max(0, abs(at[0] - x) - half), at[1] - y))
                for at, size in self.taken
                if abs(at[1] - y) < radius + size
            )
            if best is None or overlap < best[0]:
                best = overlap, (x, y)
            if overlap < 1:
                break
        if best is None or (or_not and best[0] >= 1):
            return None
        x, y = best[1]
        self.taken += [((x + along, y), radius) for along in {-half, 0, half}]
        return x, y

    def put(self, picture: Image.Image, choices: Iterable[XY], *, or_not: bool = False) -> None:
        if at := self.claim(choices, picture.width, picture.height, or_not=or_not):
            stamp(self.image, picture, at)
