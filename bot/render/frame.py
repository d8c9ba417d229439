"""A whole frame: the title, the map inside its rulers, and the legend."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render import legend
from bot.render.models import draw_models
from bot.render.overlays import draw_overlays
from bot.render.palette import blank, indexed
from bot.render.pen import lettering, one_line, stamp
from bot.render.routes import draw_route
from bot.render.style import HAZARD, INK, MUTED, PANEL, TEXT, mix
from bot.render.terrain import TERRAIN
from bot.render.view import MAP_PIXELS, View, seen_in, view_of
from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scene import Scene
from rules.core.squares import square_of

RULER = 38
TITLE = 62
WIDTH = MAP_PIXELS + 2 * RULER
MAP_CORNER = (RULER, TITLE + RULER)
NARROWEST_LABEL = 32


def encode(image: Image.Image) -> bytes:
    """Light compression takes a third of the usual time, for a file a third larger."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def compose(scene: Scene) -> Image.Image:
    view = view_of(scene)
    scene = seen_in(scene, view)
    left, top = round(view.x * view.scale), round(view.y * view.scale)
    terrain = TERRAIN.picture(scene.board, view.scale)
    window = terrain.crop((left, top, left + view.width, top + view.height)).convert("RGB")
    draw_overlays(window, scene, view)
    draw_route(window, scene.route, view)
    draw_models(window, scene, view)

    entries, legend_height = legend.lay_out(legend.entries_of(scene), WIDTH)
    legend_top = TITLE + 2 * RULER + view.height
    image = blank((WIDTH, legend_top + legend_height), PANEL)
    image.paste(indexed(window), MAP_CORNER)
    image.paste(_title_bar(one_line(scene.title), one_line(scene.board.name)))
    draw_rulers(image, view, scene.board)
    image.paste(legend.sides_row(scene.sides, WIDTH), (0, legend_top))
    for picture, x, y in entries:
        image.paste(picture, (x, legend_top + y))
    return image


@lru_cache(maxsize=32)
def _title_bar(heading: str, board_name: str) -> Image.Image:
    """The board's name takes whatever room the title leaves."""
    image = _hazard_bar().copy()
    title = lettering(heading, 36, TEXT, WIDTH - 2 * RULER)
    stamp(image, title, (RULER + title.width / 2, TITLE / 2 - 3))
    place = _board_name(board_name)
    if title.width + place.width + 3 * RULER < WIDTH:
        stamp(image, place, (WIDTH - RULER - place.width / 2, TITLE / 2 - 1))
    return indexed(image)


@lru_cache(maxsize=32)
def _board_name(name: str) -> Image.Image:
    return lettering(name, 26, MUTED)


@lru_cache(maxsize=1)
def _hazard_bar() -> Image.Image:
    image = Image.new("RGB", (WIDTH, TITLE), INK)
    draw = ImageDraw.Draw(image)
    for x in range(0, WIDTH, 28):
        stripe = [(x + 6, TITLE - 6), (x + 20, TITLE - 6), (x + 14, TITLE), (x, TITLE)]
        draw.polygon(stripe, mix(HAZARD, INK, 0.3))
    return image


def draw_rulers(image: Image.Image, view: View, board: Board) -> None:
    x, y = MAP_CORNER
    side, (letters, numbers) = (
        board.square * view.scale,
        _square_names(board.width, board.depth, board.square),
    )
    columns = _ruler(letters, side, across=True)
    rows = _ruler(numbers, side, across=False)
    left, top = round(view.x * view.scale), round(view.y * view.scale)
    for edge in (y - RULER, y + view.height):
        image.paste(columns.crop((left, 0, left + view.width, RULER)), (x, edge))
    for edge in (x - RULER, x + view.width):
        image.paste(rows.crop((0, top, RULER, top + view.height)), (edge, y))


@lru_cache(maxsize=8)
def _square_names(width: float, depth: float, square: float) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The columns' letters are read from the rules, so that the map and the log cannot disagree."""
    board = Board(id="", name="", width=width, depth=depth, square=square)
    first_row = (
        square_of(board, Point((index + 0.5) * square, 0)) for index in range(math.ceil(width / square))
    )
    numbers = range(1, math.ceil(depth / square) + 1)
    return tuple(name.removesuffix("1") for name in first_row), tuple(map(str, numbers))


@lru_cache(maxsize=24)
def _ruler(names: tuple[str, ...], side: float, *, across: bool) -> Image.Image:
    """Labels a whole edge of squares, each ``side`` pixels long, shading every other one."""
    length = math.ceil(len(names) * side)
    image = Image.new("RGB", (length, RULER) if across else (RULER, length), PANEL)
    for index in range(0, len(names), 2):
        start, end = round(index * side), round((index + 1) * side)
        image.paste(mix(PANEL, MUTED, 0.16), (start, 0, end, RULER) if across else (0, start, RULER, end))
    for index in range(0, len(names), math.ceil(NARROWEST_LABEL / side)):
        middle = (index + 0.5) * side
        stamp(
            image, lettering(names[index], 27, TEXT), (middle, RULER / 2) if across else (RULER / 2, middle)
        )
    return indexed(image)
