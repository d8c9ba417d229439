"""Sight lines and cover.

A viewer looks from the top of his head, upright or leaning to either side, at three upright lines on the
target: its middle and its two flanks. The shadow that the terrain throws on each line is worked out
exactly, and the viewer takes his best view. A low block that a model hugs never hinders him, and never
hides him altogether. If either of two models can see the other, both can.
"""

import math
from enum import IntEnum

from rules.core.geometry import Point
from rules.core.shapes import BASE_RADIUS, MODEL_HEIGHT, TOUCH, Shape, heading_of
from rules.core.terrain import Terrain

EYE = MODEL_HEIGHT - 0.01
LEAN = 0.45
"""Less than a base's radius, so that nobody leans into a wall."""
HUGGING = BASE_RADIUS + 0.5 + TOUCH
"""A model whose centre is this near a low block leans over it."""
PAIRS_KEPT = 2048
_REACH = LEAN + 1e-9
_SIDES = (0.0, -LEAN, LEAN)
_SLIVER = 1e-7
_HALF = len(_SIDES) / 2 + _SLIVER


class Cover(IntEnum):
    NONE = 0
    PARTIAL = 1
    """Up to half of the target is obscured."""
    FULL = 2
    """More than half is."""
    BLOCKED = 3


def cover(terrain: Terrain, viewer: Point, target: Point) -> Cover:
    """How much of a model is hidden from another. Models never block sight."""
    known: dict[tuple[Point, Point], Cover] = terrain.derived("cover", dict)
    found = known.get((viewer, target))
    if found is None:
        if len(known) >= PAIRS_KEPT:
            known.clear()
        found = known[viewer, target] = _cover(terrain, viewer, target)
    return found


def _cover(terrain: Terrain, viewer: Point, target: Point) -> Cover:
    ax, ay, az = viewer
    bx, by, bz = target
    ux, uy, _ = heading_of(ax, ay, bx, by)
    wide, deep = abs(uy), abs(ux)
    feet, eyes = (az + TOUCH, bz + EYE) if az < bz else (bz + TOUCH, az + EYE)
    screens: list[Shape] = []
    shelters: list[Shape] = []
    """Low blocks that the target hugs."""
    overhead = False
    for solid in terrain.solids.along(ax, ay, bx, by):
        top = solid.top
        if top <= feet or solid.bottom >= eyes:
            continue
        dx, dy, across, down = solid.x - ax, solid.y - ay, solid.half_width, solid.half_depth
        overlap = across * wide + down * deep + solid.radius - abs(dx * uy - dy * ux)
        if overlap < -_REACH:
            continue
        # The solid is in line. It is out of the way if it is behind the viewer or beyond the target.
        dx = dx - across if dx > across else dx + across if dx < -across else 0.0
        dy = dy - down if dy > down else dy + down if dy < -down else 0.0
        from_viewer = math.hypot(dx, dy) - solid.radius
        if from_viewer > _REACH and dx * ux + dy * uy < 0:
            continue
        dx, dy = solid.x - bx, solid.y - by
        dx = dx - across if dx > across else dx + across if dx < -across else 0.0
        dy = dy - down if dy > down else dy + down if dy < -down else 0.0
        from_target = math.hypot(dx, dy) - solid.radius
        if from_target > _REACH and dx * ux + dy * uy > 0:
            continue
        if from_target <= HUGGING and TOUCH < top - bz <= MODEL_HEIGHT + TOUCH:
            shelters.append(solid)
            continue
        if from_viewer <= HUGGING and TOUCH < top - az <= MODEL_HEIGHT + TOUCH:
            continue
        if top >= eyes and solid.bottom <= feet and min(overlap, from_viewer, from_target) > _REACH:
            return Cover.BLOCKED
        if solid.bottom > feet:
            overhead = True
        screens.append(solid)

    if not screens and not shelters:
        return Cover.NONE
    found = _best_view(screens + shelters, viewer, target, ux, uy)
    if found is not Cover.BLOCKED:
        return found
    if shelters and _glimpsed(screens, viewer, target, ux, uy):
        return Cover.FULL
    # Only something overhead can hide a model's head and leave his legs in view.
    return Cover.FULL if overhead and _glimpsed(screens, target, viewer, ux, uy) else Cover.BLOCKED


def _best_view(solids: list[Shape], viewer: Point, target: Point, ux: float, uy: float) -> Cover:
    ax, ay, az = viewer
    bx, by, bz = target
    best, to_beat = Cover.BLOCKED, len(_SIDES) - _SLIVER
    for lean in _SIDES:
        x, y = ax - uy * lean, ay + ux * lean
        hidden = 0.0
        for flank in _SIDES:
            hidden += _shadow(solids, x, y, az + EYE, bx - uy * flank - x, by + ux * flank - y, bz)
            if hidden > to_beat:
                break
        else:
            if hidden <= _SLIVER:
                return Cover.NONE
            best, to_beat = (Cover.PARTIAL, _SLIVER) if hidden <= _HALF else (Cover.FULL, _HALF)
    return best


def _glimpsed(solids: list[Shape], viewer: Point, target: Point, ux: float, uy: float) -> bool:
    ax, ay, az = viewer
    bx, by, bz = target
    for lean in _SIDES:
        x, y = ax - uy * lean, ay + ux * lean
        for flank in _SIDES:
            if _shadow(solids, x, y, az + EYE, bx - uy * flank - x, by + ux * flank - y, bz) < 1 - _SLIVER:
                return True
    return False


def _shadow(solids: list[Shape], x: float, y: float, eye: float, dx: float, dy: float, feet: float) -> float:
    """The share of an upright line, as tall as a model and dx, dy away, that is hidden from an eye."""
    # A tiny slant stands in for a line that is due north, east or overhead, so nothing divides by zero.
    dx, dy = dx or 1e-12, dy or 1e-12
    rise = eye - feet
    shadows = []
    for solid in solids:
        ox, oy = solid.x - x, solid.y - y
        if solid.radius:
            squared = dx * dx + dy * dy
            off = ox * dy - oy * dx
            inside = solid.radius * solid.radius * squared - off * off
            if inside < 0:
                continue
            middle, half = (ox * dx + oy * dy) / squared, math.sqrt(inside) / squared
            near, far = middle - half, middle + half
        else:
            middle, half = ox / dx, abs((solid.half_width + 1e-9) / dx)
            near, far = middle - half, middle + half
            middle, half = oy / dy, abs((solid.half_depth + 1e-9) / dy)
            if middle - half > near:
                near = middle - half
            if middle + half < far:
                far = middle + half
        if near < 1e-9:
            near = 1e-9
        if far > 1.0:
            far = 1.0
        if near > far:
            continue
        top, bottom = solid.top - eye, solid.bottom - eye
        high = rise + top / (near if top > 0 else far)
        low = rise + bottom / (far if bottom > 0 else near)
        if high > 0 and low < EYE:
            if high >= EYE and low <= 0:
                return 1.0
            shadows.append((low, high if high < EYE else EYE))
    if not shadows:
        return 0.0
    shadows.sort()
    hidden = reached = 0.0
    for low, high in shadows:
        if high > reached:
            hidden += high - (low if low > reached else reached)
            reached = high
    return hidden / EYE
