"""One picture for each piece of terrain, measured in inches.

Colour says what a piece does, and texture what it is: rust is cover that a model sees over, black with
a pale rim blocks sight, and each level has a tint of its own.
"""

import math
import random
from collections.abc import Callable
from itertools import pairwise

from PIL import Image

from bot.render.pen import Pen, polar, spaced
from bot.render.style import (
    DUST,
    FIRE,
    GREEN,
    GROUND,
    HAZARD,
    INK,
    LAMPLIGHT,
    LOW,
    RED,
    SLUDGE,
    TALL,
    Colour,
    Tone,
    faded,
    level_tone,
    mix,
)
from rules.core.board import Block, Floor, Footprint, Ground
from rules.core.shapes import MODEL_HEIGHT
from rules.core.squares import level_of

LADDER_SIZE = (1.25, 2.1)
MESH = 0.4
KERB = 0.42
PLATE = 2
LAMPS = (FIRE, GREEN, HAZARD)


def block_picture(block: Block, scale: float) -> Image.Image:
    if block.roof:
        pen = _sheet(block, scale, smooth=block.round)
        _roof(pen, block)
        return pen.finish()
    pen = _sheet(block, scale, smooth=True)
    tone = LOW if block.height < MODEL_HEIGHT else TALL
    if block.look != "barrels":
        _fill(pen, block, 0, INK)
        _fill(pen, block, 0.05, tone.light)
        _fill(pen, block, 0.2 if tone is TALL else 0.12, tone.body)
    TEXTURES[block.look](pen, tone, block)
    return pen.finish()


def floor_picture(floor: Floor, scale: float) -> Image.Image:
    """A grating, which lets what is beneath it show."""
    pen, tone = _sheet(floor, scale, smooth=False), level_tone(level_of(floor.z))
    pen.inset(0, faded(tone.dark, 0.72))
    for step in range(math.ceil(max(pen.width, pen.height) / MESH)):
        pen.box(step * MESH, 0, MESH / 2, pen.height, tone.body)
        pen.box(0, step * MESH, pen.width, MESH / 2, tone.body)
    for along in spaced(max(pen.width, pen.height), 2.6):
        _across(pen, along, 0.2, mix(tone.body, tone.light, 0.25))
    for thickness, colour in ((0.19, tone.light), (0.05, INK)):
        for x in (0, pen.width - thickness):
            pen.box(x, 0, thickness, pen.height, colour)
        for y in (0, pen.height - thickness):
            pen.box(0, y, pen.width, thickness, colour)
    return pen.finish()


def ladder_picture(heading: float, scale: float) -> Image.Image:
    """Narrowest at its foot. ``heading`` points from the foot to the head."""
    width, length = LADDER_SIZE
    pen = Pen(width, length, scale)
    taper = 0.16
    pen.polygon([(0, 0), (width, 0), (width - taper, length), (taper, length)], INK)
    for y in spaced(length, 0.42):
        pen.box(0.3, y - 0.075, width - 0.6, 0.15, HAZARD)
    for top, bottom in ((0.2, 0.2 + taper), (width - 0.2, width - 0.2 - taper)):
        pen.line([(top, 0.1), (bottom, length - 0.1)], HAZARD, 0.18)
    return pen.finish().rotate(-heading, Image.Resampling.BICUBIC, expand=True)


def patch_picture(patch: Ground, scale: float) -> Image.Image:
    pen = _sheet(patch, scale, smooth=True)
    {"rubble": _rubble, "sludge": _sludge, "pit": _pit}[patch.look](pen, patch)
    if patch.dangerous:
        _fill(pen, patch, 0.1, RED, 0.8)
        _fill(pen, patch, 0.24, SLUDGE.dark, 0.7)
        pen.text(pen.centre, "☠", 1.7, HAZARD, pen.width)
    return pen.finish()


def _sheet(piece: Footprint, scale: float, *, smooth: bool) -> Pen:
    return Pen(piece.width, piece.depth, scale, 2 if smooth else 1)


def _chance(piece: Footprint) -> random.Random:
    """The same wear and tear at every scale."""
    return random.Random(f"{piece.x},{piece.y}")


def _fill(pen: Pen, piece: Footprint, margin: float, colour: Colour, corner: float = 0) -> None:
    if piece.round:
        pen.disc(pen.centre, pen.width / 2 - margin, colour)
    else:
        pen.inset(margin, colour, corner)


def _across(pen: Pen, along: float, thickness: float, colour: Colour, margin: float = 0) -> None:
    """A band across the sheet's short way."""
    if pen.width >= pen.height:
        pen.box(along - thickness / 2, margin, thickness, pen.height - 2 * margin, colour)
    else:
        pen.box(margin, along - thickness / 2, pen.width - 2 * margin, thickness, colour)


def _lengthwise(pen: Pen, share: float, thickness: float, colour: Colour) -> None:
    if pen.width >= pen.height:
        pen.box(0.15, pen.height * share - thickness / 2, pen.width - 0.3, thickness, colour)
    else:
        pen.box(pen.width * share - thickness / 2, 0.15, thickness, pen.height - 0.3, colour)


def _roof(pen: Pen, block: Block) -> None:
    tone, chance = level_tone(level_of(block.z + block.height)), _chance(block)
    for margin, colour in ((0, INK), (0.08, tone.light), (0.3, tone.dark), (KERB, tone.body)):
        _fill(pen, block, margin, colour)
    seam = mix(tone.body, tone.dark, 0.55)
    if block.round:
        for heading in range(0, 360, 30):
            pen.line([pen.centre, polar(pen.centre, heading, pen.width / 2 - 0.4)], seam, 0.06)
        pen.disc(pen.centre, pen.width / 5, seam)
        pen.disc(pen.centre, pen.width / 5 - 0.08, tone.body)
        return
    # Plates follow the squares, since any other seam would be mistaken for the grid.
    for x in _plates(block.x, pen.width):
        for y in _plates(block.y, pen.height):
            plate = mix(tone.body, chance.choice([tone.dark, tone.light]), chance.choice([0, 0.08, 0.16]))
            width, height = x[1] - x[0], y[1] - y[0]
            pen.box(x[0], y[0], width, height, plate)
            if min(width, height) > 1.2 and chance.random() < 0.3:
                for slat in spaced(height - 0.3, 0.3):
                    pen.box(x[0] + 0.35, y[0] + slat + 0.1, width - 0.7, 0.1, seam)
            elif min(width, height) > 0.8:
                for left in (x[0] + 0.2, x[1] - 0.3):
                    for top in (y[0] + 0.2, y[1] - 0.3):
                        pen.box(left, top, 0.1, 0.1, seam)


def _plates(start: float, length: float) -> list[tuple[float, float]]:
    """Where each of a roof's plates begins and ends, inside its kerb."""
    seams = (edge - start for edge in range(0, math.ceil(start + length), PLATE))
    return list(pairwise([KERB, *(seam for seam in seams if KERB < seam < length - KERB), length - KERB]))


def _wall(pen: Pen, tone: Tone, block: Block) -> None:
    _fill(pen, block, 0.2, tone.dark)
    for along in spaced(max(pen.width, pen.height), 1.3):
        _across(pen, along, 0.08, mix(tone.body, tone.light, 0.4), 0.16)


def _tank(pen: Pen, tone: Tone, block: Block) -> None:
    radius, seam = min(pen.centre), mix(tone.body, tone.light, 0.3)
    for step in range(5):
        middle = polar(pen.centre, 315, radius * 0.05 * step)
        pen.disc(middle, radius * (0.82 - 0.13 * step), mix(tone.body, tone.light, 0.04 * step))
    for heading in range(0, 360, 45):
        pen.line([pen.centre, polar(pen.centre, heading, radius - 0.2)], tone.dark, 0.06)
        pen.disc(polar(pen.centre, heading + 22.5, radius - 0.4), 0.06, seam)
    pen.disc(pen.centre, radius * 0.3, tone.dark)
    pen.arc(pen.centre, radius * 0.24, mix(tone.body, _chance(block).choice(LAMPS), 0.6), 0.1)


def _crates(pen: Pen, tone: Tone, block: Block) -> None:
    batten = mix(tone.body, tone.light, 0.6 if tone is LOW else 0.35)
    for along in spaced(max(pen.width, pen.height), 0.4):
        _across(pen, along, 0.05, tone.dark, 0.2)
    for colour, thickness in ((tone.dark, 0.28), (batten, 0.18)):
        pen.line([(0.22, 0.22), (pen.width - 0.22, pen.height - 0.22)], colour, thickness)
        pen.line([(0.22, pen.height - 0.22), (pen.width - 0.22, 0.22)], colour, thickness)


def _barrels(pen: Pen, tone: Tone, block: Block) -> None:
    radius, turn = min(pen.centre) * 0.5, _chance(block).randrange(120)
    for heading in range(turn, turn + 360, 120):
        at = polar(pen.centre, heading, radius)
        for share, colour in ((1, INK), (0.88, tone.light), (0.68, tone.dark), (0.58, tone.body)):
            pen.disc(at, radius * share, colour)
        pen.disc(polar(at, heading, radius * 0.25), radius * 0.14, tone.dark)


def _barricade(pen: Pen, tone: Tone, block: Block) -> None:
    for along in spaced(max(pen.width, pen.height), 0.75):
        _across(pen, along, 0.14, tone.dark, 0.05)


def _pipe(pen: Pen, tone: Tone, block: Block) -> None:
    breadth = min(pen.width, pen.height)
    _fill(pen, block, 0.05, tone.dark)
    _lengthwise(pen, 0.44, breadth * 0.58, tone.body)
    _lengthwise(pen, 0.34, breadth * 0.16, tone.light)
    length = max(pen.width, pen.height)
    for along in (0.2, *spaced(length, 1.8), length - 0.2):
        _across(pen, along, 0.36, INK)
        _across(pen, along, 0.22, mix(tone.body, tone.light, 0.5), 0.04)


def _machine(pen: Pen, tone: Tone, block: Block) -> None:
    half, length = min(pen.centre), max(pen.width, pen.height)
    metal, lamp = mix(tone.body, tone.light, 0.35), _chance(block).choice(LAMPS)
    hub = (half, half)
    pen.disc(hub, half - 0.32, metal)
    pen.disc(hub, half - 0.4, tone.dark)
    for heading in range(0, 360, 72):
        pen.polygon([hub, polar(hub, heading, half - 0.45), polar(hub, heading + 36, half - 0.45)], metal)
    pen.disc(hub, 0.13, lamp)
    for index, along in enumerate(spaced(length - 2 * half + 0.1, 0.28)):
        colour = metal if index % 3 else mix(tone.body, lamp, 0.6)
        _across(pen, 2 * half - 0.3 + along, 0.12, colour, 0.45)


def _pillar(pen: Pen, tone: Tone, block: Block) -> None:
    (x, y), reach = pen.centre, min(pen.centre) * 0.45
    _fill(pen, block, 0.2, tone.dark)
    girder = mix(tone.body, tone.light, 0.5)
    pen.box(x - 0.08, y - reach, 0.16, 2 * reach, girder)
    for edge in (y - reach, y + reach):
        pen.box(x - reach, edge - 0.08, 2 * reach, 0.16, girder)


TEXTURES: dict[str, Callable[[Pen, Tone, Block], None]] = {
    "wall": _wall,
    "building": _wall,
    "tank": _tank,
    "crates": _crates,
    "barrels": _barrels,
    "barricade": _barricade,
    "pipe": _pipe,
    "machine": _machine,
    "pillar": _pillar,
}


def _strewn(pen: Pen, patch: Ground, density: float, margin: float) -> list[tuple[float, float]]:
    chance = _chance(patch)
    points = (
        (chance.uniform(margin, pen.width - margin), chance.uniform(margin, pen.height - margin))
        for _ in range(round(pen.width * pen.height * density))
    )
    return [at for at in points if not patch.round or math.dist(at, pen.centre) < pen.width / 2 - margin]


def _rubble(pen: Pen, patch: Ground) -> None:
    chance = _chance(patch)
    _fill(pen, patch, 0, mix(mix(GROUND, LAMPLIGHT, 0.26), INK, 0.35), 0.5)
    for x, y in _strewn(pen, patch, 4, 0.3):
        size, turn = chance.uniform(0.12, 0.34), chance.randrange(90)
        corners = [polar((x, y), turn + 90 * side + chance.uniform(-25, 25), size) for side in range(4)]
        pen.polygon([(a + 0.06, b + 0.07) for a, b in corners], mix(GROUND, INK, 0.6))
        pen.polygon(corners, mix(GROUND, DUST, chance.choice([0.35, 0.55, 0.8])))


def _sludge(pen: Pen, patch: Ground) -> None:
    chance = _chance(patch)
    _fill(pen, patch, 0, SLUDGE.dark, 0.9)
    _fill(pen, patch, 0.16, SLUDGE.body, 0.8)
    for at in _strewn(pen, patch, 1.2, 0.85):
        pen.disc(at, chance.uniform(0.3, 0.6), mix(SLUDGE.body, SLUDGE.light, 0.22))
    for at in _strewn(pen, patch, 0.9, 0.55):
        pen.arc(at, chance.uniform(0.08, 0.24), SLUDGE.light, 0.05)


def _pit(pen: Pen, patch: Ground) -> None:
    warning = mix(HAZARD, GROUND, 0.4)
    _fill(pen, patch, 0, INK)
    if patch.round:
        for heading in range(0, 360, 30):
            pen.arc(pen.centre, pen.width / 2, warning, 0.25, heading, heading + 15)
    else:
        for x in spaced(pen.width, 0.6):
            pen.box(x - 0.15, 0, 0.3, pen.height, warning)
        for y in spaced(pen.height, 0.6):
            pen.box(0, y - 0.15, pen.width, 0.3, warning)
    for step in range(4):
        _fill(pen, patch, 0.25 + 0.16 * step, mix(mix(LOW.dark, INK, 0.5), INK, step / 3))
