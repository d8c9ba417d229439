"""The key under the map. It explains only what the frame shows."""

from functools import lru_cache
from typing import cast

from PIL import Image, ImageDraw

from bot.render import pieces, routes, sprites, vehicles
from bot.render.models import badged_level
from bot.render.overlays import CLOUDS, RINGS, cloud, draw_cone, draw_flame, soft_line
from bot.render.palette import indexed
from bot.render.pen import Pen, lettering, one_line, stamp
from bot.render.style import GREEN, ICE, MUTED, PANEL, RED, SIDES, TEXT, faded
from rules.core.board import Block, Ground
from rules.core.engine import NEUTRAL
from rules.core.scene import Mark, Scene
from rules.core.shapes import MODEL_HEIGHT
from rules.core.squares import level_of

ROW = 38
SIDES_ROW = 52
ICON = (42, 36)
MARGIN = 30

Entry = tuple[str, str]
"""The kind of thing that is explained, and which one."""

WORDS = {
    "gun": "sentry gun",
    "strip": "deployment",
    "burst": "blast",
    "0": "under a deck",
    "control": "control range",
    "cone": "sentry's view",
}
RIDES = {"walk": "Slow", "run": "faster"}
BLOCKS: dict[str, dict[str, object]] = {
    "low cover": {"look": "crates", "height": 1},
    "blocks sight": {"look": "wall", "height": 3},
    "step up": {"look": "building", "height": 1, "roof": True},
}


def entries_of(scene: Scene) -> tuple[Entry, ...]:
    board, tokens = scene.board, scene.tokens
    marks = {mark for token in tokens for mark in token.marks}
    tops = [floor.z for floor in board.floors] + [b.z + b.height for b in board.blocks if b.roof]
    low = {block.height < MODEL_HEIGHT for block in board.blocks if not block.roof}
    places = [token.at for token in tokens] + [prize.at for prize in scene.prizes]
    places += [pin.at for pin in scene.pins if pin.kind != "target"]
    beneath = {0} & {badged_level(board, place) for place in places}
    levels = {level_of(top) for top in tops}
    pins = "ride" if any(token.selected and token.vehicle for token in tokens) else "pin"
    found: list[Entry] = [
        *(("level", str(level)) for level in sorted(levels - {0} | beneath)),
        *(("ladder", "ladder") for _ in board.ladders[:1]),
        *(("block", "low cover" if is_low else "blocks sight") for is_low in sorted(low, reverse=True)),
        *(("block", "step up") for _ in levels & {0}),
        *sorted(("ground", "dangerous" if patch.dangerous else patch.look) for patch in board.ground),
        *sorted(("monster", token.name) for token in tokens if token.shape == "monster"),
        *sorted((f"shape{t.side}", t.shape) for t in tokens if t.shape not in ("fighter", "monster")),
        *sorted(("prize", prize.kind) for prize in scene.prizes),
        *(("trace", "cone") for _ in scene.cones[:1]),
        *(("vehicle", which) for which in vehicles.legend_of(tokens)),
        *sorted(("route", mark.kind) for mark in (scene.route.marks if scene.route else ())),
        *(("mark", mark) for mark in sprites.MARKS if mark in marks),
        *(("shade", "activated") for _ in marks & {"activated"}),
        *sorted(("trace", trace.kind) for trace in scene.traces),
        *sorted(("cloud", area.kind) for area in scene.areas),
        *sorted(("ring", ring.kind) for ring in scene.rings),
        *(("strip", "strip") for _ in scene.strips[:1]),
        *((pins, kind) for kind in sprites.PINS if any(pin.kind == kind for pin in scene.pins)),
    ]
    return tuple(dict.fromkeys(found))


def lay_out(entries: tuple[Entry, ...], width: int) -> tuple[list[tuple[Image.Image, int, int]], int]:
    """Each entry's picture and place, in rows under the sides' names, and the height of it all."""
    return flow([_entry_picture(entry) for entry in entries], width)


def flow(pictures: list[Image.Image], width: int) -> tuple[list[tuple[Image.Image, int, int]], int]:
    placed, x, y = [], MARGIN, SIDES_ROW
    for picture in pictures:
        if x + picture.width > width - MARGIN // 2:
            x, y = MARGIN, y + ROW
        placed.append((picture, x, y))
        x += picture.width + 14
    return placed, y + (ROW if pictures else 0) + 10


@lru_cache(maxsize=32)
def sides_row(sides: tuple[str, str], width: int) -> Image.Image:
    image = Image.new("RGB", (width, SIDES_ROW), PANEL)
    half, y = width // 2, SIDES_ROW / 2
    for side, name in enumerate(sides):
        left = MARGIN + side * (half - MARGIN)
        stamp(image, sprites.token_body(side, "fighter", "", 34), (left + ICON[0] / 2, y))
        words = lettering(one_line(name), 32, SIDES[side].rim, half - MARGIN - ICON[0] - 24)
        stamp(image, words, (left + ICON[0] + 8 + words.width / 2, y))
    return indexed(image)


@lru_cache(maxsize=64)
def _entry_picture(entry: Entry) -> Image.Image:
    group, which = entry
    known = RIDES if group == "ride" else WORDS
    words = lettering(known.get(which, f"level {which}" if group == "level" else which), 25, TEXT)
    image = Image.new("RGB", (ICON[0] + 4 + words.width, ICON[1]), PANEL)
    stamp(image, words, (ICON[0] + 4 + words.width / 2, ICON[1] / 2))
    if group == "trace":
        _trace_icon(image, which)
    else:
        stamp(image, _icon(group, which), (ICON[0] / 2, ICON[1] / 2))
    return indexed(image)


def _icon(group: str, which: str) -> Image.Image:
    match group:
        case "level":
            return sprites.level_badge(int(which), 26)
        case "vehicle":
            return vehicles.icon(which)
        case "route":
            return routes.sign(which, 1, 32)
        case "ladder":
            return pieces.ladder_picture(90, 20)
        case "block" | "ground":
            return _terrain_icon(which)
        case "shape0" | "shape1":
            return sprites.token_body(int(group[-1]), which, "", 28)
        case "monster":
            return sprites.token_body(NEUTRAL, "monster", "", 21)
        case "shape2":
            return sprites.token_body(NEUTRAL, which, "", 21)
        case "shade":
            return sprites.shaded(sprites.token_body(0, "fighter", "", 28))
        case "mark":
            return sprites.mark_badge(cast(Mark, which), 30)
        case "prize":
            return sprites.prize(which, 1, 30)
        case "cloud":
            return cloud(which, 32)
        case "pin" | "ride":
            return sprites.pin_head(which, "", 28)
    pen = Pen(32, 32)
    if group == "ring":
        pen.arc(pen.centre, 15, faded(RINGS[which], 0.6 if which == "danger" else 1), 3)
    else:
        pen.inset(2, GREEN)
        pen.inset(5, faded(GREEN, 0.2))
    return pen.finish()


def _terrain_icon(which: str) -> Image.Image:
    plot = {"name": which, "x": 0, "y": 0, "width": 2.2, "depth": 1.8}
    if which in BLOCKS:
        return pieces.block_picture(Block.model_validate({**plot, **BLOCKS[which]}), 16)
    look = {"look": "sludge", "dangerous": True} if which == "dangerous" else {"look": which}
    return pieces.patch_picture(Ground.model_validate({**plot, **look, "going": "difficult"}), 17)


def _trace_icon(image: Image.Image, kind: str) -> None:
    draw, y = ImageDraw.Draw(image, "RGBA"), ICON[1] / 2
    if kind == "move":
        for x in (8, 21, 34):
            stamp(image, sprites.dot(MUTED, 11), (x, y))
    elif kind in CLOUDS:
        stamp(image, cloud(kind, 32), (ICON[0] / 2, y))
    elif kind == "cone":
        draw_cone(draw, (8, y), 90, 70, 28)
    elif kind == "flame":
        draw_flame(draw, (0, y), 90, ICON[0] - 2, 11)
    else:
        soft_line(draw, [(2, y), (12, y)], RED if kind == "hit" else ICE, 2)
        stamp(image, sprites.shot_end(30, hit=kind == "hit"), (27, y))
