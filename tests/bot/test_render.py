import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import get_args

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render import draw_scene, style
from bot.render.frame import MAP_CORNER, compose
from bot.render.legend import entries_of
from bot.render.palette import indexed
from bot.render.pieces import patch_picture
from bot.render.terrain import TerrainCache
from bot.render.view import MAP_PIXELS, view_of
from rules.core.board import Block, Board, Floor, Ground, Ladder
from rules.core.board_generator import generate_board
from rules.core.boards import boards
from rules.core.engine import NEUTRAL
from rules.core.events import Trace
from rules.core.geometry import Point
from rules.core.scene import Area, Cone, Haven, Mark, Pin, Prize, Ring, Scene, Strip, Token

BARE = Scene(Board(id="bare", name="Bare"), "Turn 1", ("Dogs", "Cats"))
VEX = Token("7", "Vex", 0, Point(11, 23), None)
"""In the middle of F12."""
SQUARE = MAP_PIXELS / 24


def map_of(scene=BARE, **changes):
    """The map alone, so that a change to the legend cannot pass for a change on the board."""
    x, y = MAP_CORNER
    return compose(replace(scene, **changes)).crop((x, y, x + MAP_PIXELS, y + MAP_PIXELS)).convert("RGB")


def changed(before, after):
    return ImageChops.difference(before, after).getbbox()


def around(image, point, reach):
    x, y = point.x / 2 * SQUARE, point.y / 2 * SQUARE
    return image.crop((x - reach, y - reach, x + reach, y + reach))


def brightness(image):
    return ImageStat.Stat(image.convert("L")).mean[0]


def all_differ(images):
    """Even to someone who sees no colour."""
    return len({image.convert("L").tobytes() for image in images}) == len(images)


@pytest.mark.parametrize("board", [*boards().values(), generate_board(1)], ids=lambda board: board.id)
def test_a_frame_is_a_large_picture_in_a_small_file(board):
    png = draw_scene(replace(BARE, board=board, tokens=(VEX,)))
    image = Image.open(io.BytesIO(png))
    assert image.format == "PNG"
    assert min(image.size) >= 1000
    assert len(png) < 300_000


@pytest.mark.parametrize(("at", "column", "row"), [((11, 23), 5, 11), ((45, 3), 22, 1), ((3, 41), 1, 20)])
def test_a_token_is_drawn_in_its_square(at, column, row):
    left, top, right, bottom = changed(map_of(), map_of(tokens=(VEX._replace(at=Point(*at)),)))
    assert (left + right) / 2 / SQUARE == pytest.approx(column + 0.5, abs=0.1)
    assert (top + bottom) / 2 / SQUARE == pytest.approx(row + 0.5, abs=0.1)


@pytest.mark.parametrize("shape", ["fighter", "counter", "gun"])
def test_the_sides_differ_in_greyscale(shape):
    light, dark = (map_of(tokens=(VEX._replace(side=side, shape=shape),)) for side in (0, 1))
    assert brightness(around(light, VEX.at, 14)) > brightness(around(dark, VEX.at, 14)) + 70


def test_every_mark_shape_tag_and_level_looks_different():
    tokens = [
        VEX,
        *(VEX._replace(marks=(mark,)) for mark in get_args(Mark)),
        *(VEX._replace(shape=shape) for shape in ("counter", "gun", "objective")),
        *(VEX._replace(side=NEUTRAL, shape=shape) for shape in ("monster", "tentacle")),
        VEX._replace(side=NEUTRAL, shape="tentacle", tag="2"),
        *(VEX._replace(at=Point(11, 23, z)) for z in (3, 6)),
        VEX._replace(tag="8"),
        VEX._replace(selected=True),
    ]
    assert all_differ([map_of(tokens=(token,)) for token in tokens])


def test_prizes_havens_and_a_sentrys_view_each_look_different():
    edge = Strip(0, 0, 48, 2)
    maps = [
        map_of(),
        *(map_of(prizes=(Prize(kind, VEX.at, n),)) for kind, n in (("loot", 1), ("loot", 2), ("captive", 1))),
        *(
            map_of(havens=(Haven(kind, side, edge),))
            for kind, side in (("exit", 0), ("home", 0), ("home", 1))
        ),
        *(map_of(cones=(Cone(VEX.at, heading, 90, 12),)) for heading in (0, 90)),
    ]
    assert all_differ(maps)


def test_caskets_and_what_is_found_in_them_each_look_different():
    kinds = (("loot", 1), ("casket", 1), ("casket", 2), ("ammo cache", 1), ("frag trap", 1))
    assert all_differ([map_of(prizes=(Prize(kind, VEX.at, number),)) for kind, number in kinds])


@pytest.mark.parametrize("side", [0, 1])
def test_a_model_that_has_acted_is_darker_and_no_larger(side):
    ready, done = (map_of(tokens=(VEX._replace(side=side, marks=marks),)) for marks in ((), ("activated",)))
    assert brightness(around(done, VEX.at, 20)) < 0.75 * brightness(around(ready, VEX.at, 20))
    assert changed(map_of(), done) == changed(map_of(), ready)


def test_a_monsters_trail_and_dangerous_ground_are_told_apart_and_explained():
    trail = (Point(4, 4), VEX.at)
    assert all_differ([map_of(traces=(Trace("move", side, trail),)) for side in (0, 1, NEUTRAL)])
    pool = {"name": "pool", "x": 4, "y": 4, "width": 2, "depth": 2, "look": "sludge", "going": "difficult"}
    safe, deadly = (
        Board(id="pool", name="Pool", ground=(Ground(**pool, dangerous=each),)) for each in (False, True)
    )
    assert all_differ([patch_picture(board.ground[0], 20) for board in (safe, deadly)])
    scene = replace(BARE, board=deadly, tokens=(VEX._replace(marks=("activated",)),))
    assert [which for _, which in entries_of(scene)] == ["dangerous", "activated"]


def test_loot_shows_from_under_a_model_that_stands_on_it():
    left, top, right, bottom = changed(map_of(), map_of(tokens=(VEX,), prizes=(Prize("loot", VEX.at),)))
    assert max(right - left, bottom - top) > 1.6 * SQUARE


def test_a_model_on_a_plinth_has_no_level_badge():
    assert changed(map_of(tokens=(VEX,)), map_of(tokens=(VEX._replace(at=Point(11, 23, 1)),))) is None


def test_only_a_model_or_pin_under_a_deck_is_badged_as_on_the_ground():
    deck = Floor(name="deck", x=8, y=20, width=6, depth=6, z=3)
    scene = replace(BARE, board=Board(id="deck", name="Deck", floors=(deck,)))

    def width(**changes):
        left, _, right, _ = changed(map_of(scene), map_of(scene, **changes))
        return right - left, ("level", "0") in entries_of(replace(scene, **changes))

    for drawn in (lambda at: {"tokens": (VEX._replace(at=at),)}, lambda at: {"pins": (Pin(1, at, "walk"),)}):
        (under, explained), (outside, needless) = width(**drawn(VEX.at)), width(**drawn(Point(15, 23)))
        assert under > outside + 5
        assert (explained, needless) == (True, False)


@pytest.mark.parametrize(("facing", "east", "south"), [(0, 0, -1), (90, 1, 0), (180, 0, 1), (-90, -1, 0)])
def test_the_pointer_shows_the_facing(facing, east, south):
    left, top, right, bottom = changed(map_of(tokens=(VEX,)), map_of(tokens=(VEX._replace(facing=facing),)))
    x, y = (left + right) / 2 - 5.5 * SQUARE, (top + bottom) / 2 - 11.5 * SQUARE
    assert x * east + y * south > 20


def test_models_in_base_contact_do_not_hide_each_others_tags():
    def tag_area(first, second):
        pair = (VEX._replace(tag=first), VEX._replace(tag=second, at=Point(12, 23)))
        left, top, right, bottom = changed(
            map_of(tokens=(pair[0]._replace(tag=""), pair[1])), map_of(tokens=pair)
        )
        return (right - left) * (bottom - top)

    left, top, right, bottom = changed(
        map_of(tokens=(VEX._replace(tag=""),)), map_of(tokens=(VEX._replace(tag="10"),))
    )
    assert tag_area("10", "2") == (right - left) * (bottom - top)


def test_every_overlay_shows_and_looks_different():
    a, b = Point(10, 10), Point(18, 14)
    changes = [
        {},
        *({"traces": (Trace(kind, 0, (a, b), 1.5),)} for kind in ("move", "hit", "miss", "flame")),
        {"traces": (Trace("burst", 0, (b,), 2),)},
        *({"areas": (Area(kind, b, 2),)} for kind in ("smoke", "gas", "plasma")),
        *({"rings": (Ring(kind, b, 6),)} for kind in ("range", "danger", "zone")),
        {"rings": (Ring("range", b, 6, "run"),)},
        {"strips": (Strip(0, 0, 48, 8),)},
        *({"pins": (Pin(1, b, kind),)} for kind in ("walk", "run", "target")),
        {"pins": (Pin(2, b, "walk"),)},
    ]
    assert all_differ([map_of(**change) for change in changes])


def test_a_burst_is_as_wide_as_its_radius_says():
    bounds = changed(map_of(), map_of(traces=(Trace("burst", 0, (Point(20, 30),), 2),)))
    assert [edge / SQUARE * 2 for edge in bounds] == pytest.approx([18, 28, 22, 32], abs=0.15)


@pytest.mark.parametrize("at", [Point(11, 23), Point(0.5, 0.5), Point(47.5, 47.5)])
def test_a_target_pin_never_hides_its_token(at):
    tokens = (VEX._replace(at=at),)
    plain, pinned = map_of(tokens=tokens), map_of(tokens=tokens, pins=(Pin(1, at, "target"),))
    face = changed(map_of(tokens=(VEX._replace(at=at, tag=""),)), plain)
    assert changed(plain, pinned)
    assert changed(plain.crop(face), pinned.crop(face)) is None


def test_each_of_twenty_five_crowded_pins_can_be_read():
    pins = [Pin(n + 1, Point(20 + n % 5 * 1.5, 20 + n // 5 * 1.5), "walk") for n in range(25)]
    crowded = map_of(pins=tuple(pins))

    def number_area(index, among, before):
        renumbered = [pin._replace(number=88) if pin is pins[index] else pin for pin in among]
        left, top, right, bottom = changed(before, map_of(pins=tuple(renumbered)))
        return (right - left) * (bottom - top)

    for index in (0, 6, 12, 18):
        alone = [pins[index]]
        assert number_area(index, pins, crowded) >= 0.9 * number_area(index, alone, map_of(pins=tuple(alone)))


def test_terrain_is_told_apart_by_what_it_does():
    plot = {"name": "thing", "x": 20, "y": 20, "width": 4, "depth": 4}

    def seen(**pieces):
        return around(map_of(board=Board(id="one", name="One", **pieces)), Point(22, 22), 30)

    low, tall = (seen(blocks=(Block(**plot, look="crates", height=height),)) for height in (1.2, 1.8))
    first, second = (seen(floors=(Floor(**plot, z=z),)) for z in (3, 6))
    laddered = seen(floors=(Floor(**plot, z=3),), ladders=(Ladder(foot=(19.3, 22, 0), head=(20.7, 22, 3)),))
    assert brightness(low) > brightness(tall) + 40
    assert brightness(second) > brightness(first) + 25
    assert changed(first, laddered)


def test_the_legend_explains_only_what_is_in_use():
    assert entries_of(BARE) == ()
    scene = replace(BARE, tokens=(VEX._replace(marks=("pinned",)),) * 2, pins=(Pin(1, Point(3, 3), "run"),))
    assert entries_of(scene) == (("mark", "pinned"), ("pin", "run"))
    assert compose(scene).height > compose(BARE).height


@pytest.mark.parametrize("at", [Point(11, 23), Point(0.5, 0.5), Point(47.5, 30)])
def test_a_zoom_is_larger_and_keeps_the_model_and_its_pins_in_view(at):
    pin = Pin(1, Point(at.x, at.y + 8), "run")
    scene = replace(BARE, tokens=(VEX._replace(at=at, selected=True),), pins=(pin,), zoom=True)
    view = view_of(scene)
    assert view.scale == 2 * view_of(BARE).scale
    assert all(0 < along < MAP_PIXELS for point in (at, pin.at) for along in view.place(point))
    face = changed(map_of(scene), map_of(scene, tokens=(scene.tokens[0]._replace(tag=""),)))
    assert ((face[0] + face[2]) / 2, (face[1] + face[3]) / 2) == pytest.approx(view.place(at), abs=12)


def test_a_zoom_shows_the_same_terrain_and_ruler_marks_wherever_its_window_is():
    def frame(x):
        tokens = (VEX._replace(at=Point(x, 40), selected=True),)
        return compose(replace(BARE, board=boards()["cinder-foundry"], tokens=tokens, zoom=True))

    x, y = MAP_CORNER
    shift = 2 * 2 * SQUARE
    west = frame(20).crop((x + shift, y - 30, x + 800, y + 300))
    east = frame(24).crop((x, y - 30, x + 800 - shift, y + 300))
    assert west.tobytes() == east.tobytes()


def test_a_zoom_that_cannot_hold_its_pins_or_has_no_subject_shows_everything():
    far = replace(BARE, tokens=(VEX._replace(selected=True),), pins=(Pin(1, Point(46, 23), "target"),))
    for scene in (far, BARE):
        assert draw_scene(replace(scene, zoom=True)) == draw_scene(scene)


@pytest.mark.parametrize(
    "text",
    ["", " ", "W" * 100_000, "a\nb\r\tc\0", "Zoë 漢字 😀 مرحبا", "e" + "\u0301" * 500, "\ud83d", "\u202e"],
    ids=["empty", "blank", "long", "breaks", "scripts", "accents", "surrogate", "direction"],
)
def test_odd_text_stays_in_its_place(text):
    odd = replace(BARE, title=text, sides=(text, text))
    assert compose(odd).size == compose(BARE).size
    assert changed(map_of(odd), map_of()) is None
    left, top, right, bottom = changed(map_of(), map_of(tokens=(VEX._replace(tag=text, name=text),)))
    assert max(right - left, bottom - top) < 1.5 * SQUARE
    assert draw_scene(replace(BARE, rings=(Ring("range", VEX.at, 4, text),))).startswith(b"\x89PNG")


def test_the_title_and_both_names_are_shown_and_a_long_name_leaves_the_other_alone():
    scenes = [BARE, replace(BARE, title="Turn 2"), replace(BARE, sides=("Rats", "Cats"))]
    assert all_differ([compose(scene) for scene in (*scenes, replace(BARE, sides=("Dogs", "Rats")))])
    plain, long = (compose(replace(BARE, sides=(name, "Cats"))) for name in ("Dogs", "Dogs" * 50))
    assert changed(plain.convert("RGB"), long.convert("RGB"))[2] < plain.width / 2


def test_marks_of_no_size_or_off_the_board_are_drawn_or_skipped():
    here, away = VEX.at, Point(-30, 90)
    traces = [
        Trace(kind, 0, points)
        for kind in ("move", "hit", "miss", "flame", "burst")
        for points in ((), (here,), (here, here), (here, away))
    ]
    picture = map_of(
        traces=tuple(traces),
        rings=(Ring("range", here, 0), Ring("zone", here, 500, "far")),
        areas=(Area("gas", here, 0),),
    )
    assert changed(map_of(), picture)
    assert changed(map_of(), map_of(tokens=(VEX._replace(at=away),), areas=(Area("gas", away, 3),))) is None


def test_a_board_need_not_be_square():
    scene = replace(
        BARE, board=Board(id="wide", name="Wide", width=72, depth=48), tokens=(VEX._replace(selected=True),)
    )
    assert compose(scene).height == compose(BARE).height - MAP_PIXELS // 3
    assert compose(replace(scene, zoom=True)).height == compose(BARE).height


def test_frames_leave_nothing_on_the_cached_terrain_even_across_threads():
    scenes = [BARE, *(replace(BARE, tokens=(VEX._replace(at=Point(x, 9)),)) for x in (5, 20, 35))]
    alone = [draw_scene(scene) for scene in scenes]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_scene, scenes * 3)) == alone * 3
    assert len(set(alone)) == len(scenes)


def test_the_terrain_cache_keeps_the_latest_used_within_its_budget():
    cache = TerrainCache(budget=2 * 96 * 96)
    first, second, third = (generate_board(seed) for seed in range(3))
    kept, dropped = cache.picture(first, 2), cache.picture(second, 2)
    assert cache.picture(generate_board(0), 2) is kept
    cache.picture(third, 2)
    assert cache.size == 2 * 96 * 96
    assert cache.picture(first, 2) is kept
    assert cache.picture(second, 2) is not dropped


def test_the_palette_keeps_the_colours_that_carry_meaning():
    tones = (style.LOW, style.TALL, *style.LEVELS)
    for colour in (*style.SIDES[0], *style.SIDES[1], *(tone.body for tone in tones), *style.BADGES):
        drawn = indexed(Image.new("RGB", (1, 1), colour)).convert("RGB").getpixel((0, 0))
        assert drawn == pytest.approx(colour, abs=6)
