"""The dome's floor: one worn plate to a square, under pools of lamplight."""

import math
import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.render.pen import polar
from bot.render.style import FUMES, GLOOM, GROUND, INK, LAMPLIGHT, WHITE, XY, faded, mix
from rules.core.board import Board

LIGHT_DETAIL = 96
"""Light and grime are soft, so they are painted this many pixels wide and stretched."""
GRID_SHADE = (186, 186, 190)


def ground_picture(board: Board, scale: float) -> Image.Image:
    chance = random.Random(board.key)
    size = (round(board.width * scale), round(board.depth * scale))
    image = _light(board, chance).resize(size, Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(image, "RGBA")
    side, fine = board.square * scale, max(1, round(scale / 21))
    for column in range(round(board.width / board.square)):
        for row in range(round(board.depth / board.square)):
            _plate(draw, chance, column * side, row * side, side, fine)
    for _ in range(26):
        crack = [(chance.uniform(0, size[0]), chance.uniform(0, size[1]))]
        heading = chance.uniform(0, 360)
        for _ in range(5):
            crack.append(polar(crack[-1], heading + chance.uniform(-50, 50), side * chance.uniform(0.1, 0.3)))
        draw.line(crack, faded(INK, 0.28), fine)
    return image


def rule_squares(image: Image.Image, side: float, corner: XY = (0, 0)) -> None:
    """Darkens the lines between squares, on a picture that lies with its corner here on the board."""
    for axis, start in enumerate(corner):
        for index in range(math.ceil(start / side), math.ceil((start + image.size[axis]) / side)):
            at = round(index * side) - round(start) - 1
            line = (0, at, image.width, at + 2) if axis else (at, 0, at + 2, image.height)
            strip = image.crop(line)
            image.paste(ImageChops.multiply(strip, Image.new(image.mode, strip.size, GRID_SHADE)), line)


def _light(board: Board, chance: random.Random) -> Image.Image:
    unit = LIGHT_DETAIL / max(board.width, board.depth)
    size = (max(1, round(board.width * unit)), max(1, round(board.depth * unit)))
    image = Image.new("RGB", size, mix(GROUND, GLOOM, 0.5))
    draw = ImageDraw.Draw(image, "RGBA")
    draw.circle((size[0] / 2, size[1] / 2), LIGHT_DETAIL * 0.54, GROUND)
    draw.circle((size[0] / 2, size[1] / 2), LIGHT_DETAIL * 0.11, faded(LAMPLIGHT, 0.28))
    for ladder in board.ladders:
        draw.circle((ladder.foot[0] * unit, ladder.foot[1] * unit), 5, faded(LAMPLIGHT, 0.4))
    for patch in board.ground:
        if patch.look == "sludge":
            middle = ((patch.x + patch.width / 2) * unit, (patch.y + patch.depth / 2) * unit)
            draw.circle(middle, max(patch.width, patch.depth) * unit * 0.7, faded(FUMES, 0.3))
    grime = Image.frombytes("L", (40, 40), chance.randbytes(1600)).point(lambda value: 222 + value // 8)
    stretched = grime.resize(size, Image.Resampling.BICUBIC).convert("RGB")
    return ImageChops.multiply(image.filter(ImageFilter.GaussianBlur(4)), stretched)


def _plate(
    draw: ImageDraw.ImageDraw, chance: random.Random, x: float, y: float, side: float, fine: int
) -> None:
    wear = chance.random()
    if wear < 0.3:
        draw.rectangle((x, y, x + side - 1, y + side - 1), faded(INK if wear < 0.18 else WHITE, 0.035))
    if wear < 0.035:
        for slat in range(2, 8):
            top = y + side * slat / 9
            draw.rectangle((x + side * 0.2, top - fine, x + side * 0.8, top + fine / 2), faded(INK, 0.3))
    elif wear > 0.55:
        for left in (x + side * 0.12, x + side * 0.85):
            for top in (y + side * 0.12, y + side * 0.85):
                draw.rectangle((left, top, left + fine, top + fine), faded(WHITE, 0.09))
