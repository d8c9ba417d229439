"""Straight walks at one height: what stops them and what they cost."""

import math
from itertools import pairwise

from rules.core.geometry import Point
from rules.core.moves import Leg
from rules.core.shapes import CLEARANCE, STEP, TOUCH, Shape, ShapeIndex, Span, heading_of, merged
from rules.core.terrain import Terrain

HIGHEST_BARRIER = 2.0
FREE_BARRIER = 1.0
"""A barrier that is both lower and narrower than this costs nothing."""
VERGE = 0.01
"""How far outside bad ground a route that skirts it keeps."""

Toll = tuple[float, int]
"""What a move costs beyond its length as seen from above: inches, and barriers to cross."""
FREE: Toll = (0.0, 0)


def stacked(terrain: Terrain) -> frozenset[Shape]:
    """The blocks that carry another block, and so are no barrier however low they are."""

    def find() -> frozenset[Shape]:
        raised = [block for block in terrain.blocks if block.bottom > 0]
        return frozenset(
            block
            for block in terrain.blocks
            for upper in raised
            if abs(upper.bottom - block.top) <= TOUCH and upper.gap_to(block) < -TOUCH
        )

    return terrain.derived("stacked", find)


def level_at(terrain: Terrain, z: float) -> "Level":
    """The level at one of the terrain's heights."""
    return terrain.derived(("level", z), lambda: Level(terrain, z))


class Level:
    """The board as a model at one height finds it. It takes in every surface up to a step higher."""

    def __init__(self, terrain: Terrain, z: float) -> None:
        self.z = z
        self.supports = [s for s in terrain.surfaces if z - TOUCH <= s.top <= z + STEP + TOUCH]
        self.steps = [surface for surface in self.supports if surface.top > z + TOUCH]
        self.rates = {} if z else terrain.slow_ground
        self.walls: list[Shape] = [] if z else [*terrain.pits]
        barriers = []
        for solid in (*terrain.blocks, *terrain.floors):
            if not solid.obstructs(z, z) or solid in self.steps:
                continue
            if z and not any(solid.gap_to(surface) < CLEARANCE for surface in self.supports):
                continue
            height, width = solid.top - z, 2 * (min(solid.half_width, solid.half_depth) + solid.radius)
            if height > HIGHEST_BARRIER + TOUCH or solid in terrain.floors or solid in stacked(terrain):
                self.walls.append(solid)
            elif terrain.pays_heights or max(height, width) > FREE_BARRIER - TOUCH:
                barriers.append(solid)
        self.barriers = {each: each.top - z if terrain.pays_heights else 0.0 for each in barriers}
        """Each with the inches that it costs everyone, apart from what a model's mobility charges."""
        self._pays_heights = terrain.pays_heights
        self._on_board = terrain.on_board
        self._obstacles = ShapeIndex([*self.rates, *self.barriers, *self.walls], CLEARANCE)
        self._supports = ShapeIndex(self.supports, TOUCH)

    def supported(self, x: float, y: float) -> bool:
        return not self.z or any(surface.gap(x, y) <= TOUCH for surface in self._supports.at(x, y))

    def passable(self, x: float, y: float) -> bool:
        """Whether a walk may pass through a place, if only by crossing a barrier."""
        for shape in self._obstacles.at(x, y):
            if shape not in self.barriers and shape not in self.rates and shape.gap(x, y) < CLEARANCE:
                return False
        return self._on_board(x, y) and self.supported(x, y)

    def on_barrier(self, x: float, y: float) -> bool:
        return any(
            shape in self.barriers and shape.gap(x, y) < CLEARANCE for shape in self._obstacles.at(x, y)
        )

    def height_paid(self, x: float, y: float) -> float:
        """For coming onto whatever barrier is there."""
        near = (shape for shape in self._obstacles.at(x, y) if shape in self.barriers)
        return max((self.barriers[shape] for shape in near if shape.gap(x, y) < CLEARANCE), default=0.0)

    def ways_out(self, x: float, y: float) -> list[Point]:
        """The nearest places outside the bad ground that a place is in, if it is in any."""
        found = []
        for patch in self.rates:
            if abs(x - patch.x) > patch.half_width + patch.radius or patch.gap(x, y) > 0:
                continue
            if patch.radius:
                ux, uy, _ = heading_of(patch.x, patch.y, x, y)
                found.append((patch.x + ux * (patch.radius + VERGE), patch.y + uy * (patch.radius + VERGE)))
            else:
                found.append((patch.x + math.copysign(patch.half_width + VERGE, x - patch.x), y))
                found.append((x, patch.y + math.copysign(patch.half_depth + VERGE, y - patch.y)))
        return [Point(*place, self.z) for place in found if self.passable(*place)]

    def toll(self, ax: float, ay: float, bx: float, by: float) -> Toll | None:
        """The toll of a straight walk between passable places, or None if there is no such walk."""
        length = math.hypot(bx - ax, by - ay)
        if length < 1e-9:
            return FREE
        ux, uy = (bx - ax) / length, (by - ay) / length
        if self.z and not self._carried(ax, ay, bx, by, ux, uy, length):
            return None
        wide, deep = abs(uy), abs(ux)
        vaults: list[Span] = []
        slow: list[tuple[Span, float]] = []
        for shape in self._obstacles.along(ax, ay, bx, by):
            dx, dy, across, down = shape.x - ax, shape.y - ay, shape.half_width, shape.half_depth
            if abs(dx * uy - dy * ux) >= across * wide + down * deep + shape.radius + CLEARANCE:
                continue
            if shape in self.barriers:
                if span := shape.clip(ax, ay, ux, uy, length, CLEARANCE):
                    vaults.append(span)
            elif shape in self.rates:
                if span := shape.clip(ax, ay, ux, uy, length, 0.0):
                    slow.append((span, self.rates[shape]))
            else:
                # The endless line meets this wall, so the walk does if it starts by nearing the wall
                # and ends by leaving it.
                dx = dx - across if dx > across else dx + across if dx < -across else 0.0
                dy = dy - down if dy > down else dy + down if dy < -down else 0.0
                if dx * ux + dy * uy >= 0:
                    dx, dy = shape.x - bx, shape.y - by
                    dx = dx - across if dx > across else dx + across if dx < -across else 0.0
                    dy = dy - down if dy > down else dy + down if dy < -down else 0.0
                    if dx * ux + dy * uy <= 0:
                        return None
        if not vaults and not slow:
            return FREE
        if len(vaults) > 1:
            vaults = merged(vaults)
        # A barrier is paid for on the way in, so one that the walk starts on is already paid for.
        inches = _slowing(slow)
        for on, off in vaults if self._pays_heights else ():
            if on:
                inches += self.height_paid(ax + ux * (on + off) / 2, ay + uy * (on + off) / 2)
        return inches, len(vaults) - (1 if vaults and vaults[0][0] == 0 else 0)

    def legs(self, a: Point, b: Point, vault_cost: float) -> list[Leg]:
        """A straight walk, cut wherever its going or its height changes."""
        ux, uy, length = heading_of(a.x, a.y, b.x, b.y)

        def clip(shape: Shape, margin: float) -> Span | None:
            return shape.clip(a.x, a.y, ux, uy, length, margin)

        near = self._obstacles.along(a.x, a.y, b.x, b.y)
        vaults = merged([span for s in near if s in self.barriers and (span := clip(s, CLEARANCE))])
        slow = [(span, self.rates[s]) for s in near if s in self.rates and (span := clip(s, 0.0))]
        tops = [(span, step.top) for step in self.steps if (span := clip(step, 0.0))]
        spans = [span for span, _ in (*slow, *tops)]
        spans += [span for step in self.steps if (span := clip(step, CLEARANCE + TOUCH))]
        cuts = {cut for span in spans for cut in span if not any(on < cut < off for on, off in vaults)}
        cuts.update(cut for span in vaults for cut in span)
        legs = []
        for start, end in pairwise([0.0, *sorted(cut for cut in cuts if 0 < cut < length), length]):
            inside = [((max(on, start), min(off, end)), rate) for (on, off), rate in slow]
            cost = end - start + _slowing([(span, rate) for span, rate in inside if span[0] < span[1]])
            vault = any(on <= start and end <= off for on, off in vaults)
            # Stopping a hair short of a barrier leaves the model somewhere he can stand.
            along = end - 1e-7 if any(end == on for on, _ in vaults) else end + 1e-7 if vault else end
            z = max((top for (on, off), top in tops if on <= end <= off), default=self.z)
            to = b if end == length else Point(a.x + ux * along, a.y + uy * along, z)
            if vault and start:
                middle = (start + end) / 2
                cost += vault_cost + self.height_paid(a.x + ux * middle, a.y + uy * middle)
            legs.append(Leg(to, cost, "vault" if vault else "walk"))
        return legs

    def _carried(
        self, ax: float, ay: float, bx: float, by: float, ux: float, uy: float, length: float
    ) -> bool:
        spans = []
        for surface in self._supports.along(ax, ay, bx, by):
            if span := surface.clip(ax, ay, ux, uy, length, TOUCH):
                spans.append(span)
        reached = 0.0
        for start, end in sorted(spans):
            if start > reached:
                return False
            if end > reached:
                reached = end
        return reached >= length


def _slowing(slow: list[tuple[Span, float]]) -> float:
    """The extra inches that stretches of bad ground cost. Where they overlap, the worst counts."""
    if len(slow) < 2:
        return (slow[0][0][1] - slow[0][0][0]) * (slow[0][1] - 1) if slow else 0.0
    return sum(
        (end - start) * (max((rate for (on, off), rate in slow if on <= start and end <= off), default=1) - 1)
        for start, end in pairwise(sorted({cut for span, _ in slow for cut in span}))
    )
