"""The picture of a bare board, and the cache that spares each frame from drawing it."""

import math
from collections import OrderedDict
from itertools import groupby
from threading import Lock

from PIL import Image, ImageDraw, ImageFilter

from bot.render.ground import ground_picture, rule_squares
from bot.render.palette import indexed
from bot.render.pen import stamp
from bot.render.pieces import block_picture, floor_picture, ladder_picture, patch_picture
from bot.render.sprites import level_plate
from bot.render.style import XY
from rules.core.board import Block, Board, Floor
from rules.core.geometry import Point, bearing
from rules.core.squares import level_of

CACHE_BYTES = 48 * 2**20
SHADOW_SLANT = (0.22, 0.3)
"""How far a shadow falls to the east and south for each inch of height."""
SHADOW_DETAIL = 3
"""Shadows are soft, so they are painted this many times too small and stretched."""
SHADOW_DARKNESS = 125


class TerrainCache:
    """Keeps the most recently used pictures, at a byte to the pixel, within a budget of memory."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._pictures: OrderedDict[tuple[str, float], Image.Image] = OrderedDict()
        self._lock = Lock()

    @property
    def size(self) -> int:
        return sum(picture.width * picture.height for picture in self._pictures.values())

    def picture(self, board: Board, scale: float) -> Image.Image:
        """Shared between threads: copy it before drawing on it."""
        key = (board.key, scale)
        with self._lock:
            if key in self._pictures:
                self._pictures.move_to_end(key)
                return self._pictures[key]
        picture = indexed(draw_terrain(board, scale))
        with self._lock:
            self._pictures[key] = picture
            while self.size > self._budget:
                self._pictures.popitem(last=False)
        return picture


TERRAIN = TerrainCache(CACHE_BYTES)


def draw_terrain(board: Board, scale: float) -> Image.Image:
    """The board at ``scale`` pixels to the inch, painted from the ground up."""
    image = ground_picture(board, scale)
    for patch in board.ground:
        _lay(image, patch_picture(patch, scale), patch.x * scale, patch.y * scale)
    pieces: list[Block | Floor] = [*board.blocks, *board.floors]
    rule_squares(image, board.square * scale)
    for _, group in groupby(sorted(pieces, key=_top), _top):
        # Pieces of one height do not shade each other.
        layer = list(group)
        for piece in layer:
            _cast_shadow(image, piece, scale)
        for piece in layer:
            picture = block_picture(piece, scale) if isinstance(piece, Block) else floor_picture(piece, scale)
            if isinstance(piece, Block) and piece.roof:
                rule_squares(picture, board.square * scale, (piece.x * scale, piece.y * scale))
            _lay(image, picture, piece.x * scale, piece.y * scale)
    for ladder in board.ladders:
        foot, head = Point(*ladder.foot), Point(*ladder.head)
        middle = ((foot.x + head.x) / 2 * scale, (foot.y + head.y) / 2 * scale)
        stamp(image, ladder_picture(bearing(foot, head), scale), middle)
    for piece in pieces:
        if (isinstance(piece, Floor) or piece.roof) and (level := level_of(_top(piece))):
            x, y = _label_place(board, piece)
            stamp(image, level_plate(level, round(scale * 0.6 + 13)), (x * scale, y * scale))
    return image


def _top(piece: Block | Floor) -> float:
    return piece.z + piece.height if isinstance(piece, Block) else piece.z


def _lay(image: Image.Image, picture: Image.Image, x: float, y: float) -> None:
    image.paste(picture, (round(x), round(y)), picture)


def _cast_shadow(image: Image.Image, piece: Block | Floor, scale: float) -> None:
    """A block's shadow starts at its foot. A floor's lies apart, which shows that it is in the air."""
    unit, blur = scale / SHADOW_DETAIL, 0.3
    height = min(piece.height if isinstance(piece, Block) else piece.z, 8)
    east, south = (slant * height for slant in SHADOW_SLANT)
    size = (
        math.ceil((piece.width + east + 2 * blur) * unit),
        math.ceil((piece.depth + south + 2 * blur) * unit),
    )
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    steps = math.ceil(south * unit)
    for step in range(steps + 1) if isinstance(piece, Block) else (steps,):
        x, y = (blur + east * step / steps) * unit, (blur + south * step / steps) * unit
        bounds = (x, y, x + max(0, piece.width * unit - 1), y + max(0, piece.depth * unit - 1))
        (draw.ellipse if piece.round else draw.rectangle)(bounds, SHADOW_DARKNESS)
    mask = mask.filter(ImageFilter.BoxBlur(unit * 0.1))
    mask = mask.resize((size[0] * SHADOW_DETAIL, size[1] * SHADOW_DETAIL), Image.Resampling.BILINEAR)
    image.paste((4, 6, 12), (round((piece.x - blur) * scale), round((piece.y - blur) * scale)), mask)


def _label_place(board: Board, piece: Block | Floor) -> XY:
    """The middle of a deck, or as near as its ladders allow."""
    x, y = piece.x + piece.width / 2, piece.y + piece.depth / 2
    ends = [end[:2] for ladder in board.ladders for end in (ladder.foot, ladder.head)]
    places = [
        (x + dx, y + dy)
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0, 0.5), (0, -0.5))
        if abs(dx) <= max(0, piece.width / 2 - 1.1) and abs(dy) <= max(0, piece.depth / 2 - 0.8)
    ]
    return max(places, key=lambda place: min([1.8, *(math.dist(place, end) for end in ends)]))
