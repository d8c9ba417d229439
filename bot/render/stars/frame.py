"""A whole star map: the title, the window on the table inside its rulers, and the key."""

from functools import lru_cache

from PIL import Image

from bot.render import legend
from bot.render.frame import MAP_CORNER, RULER, TITLE, WIDTH, draw_rulers
from bot.render.pen import lettering, one_line, stamp
from bot.render.stars import fleets, key, overlays
from bot.render.stars.colours import GOLD, VOID, reduced
from bot.render.stars.sky import draw_sky
from bot.render.stars.window import window_of
from bot.render.style import INK, MUTED, PANEL, TEXT
from rules.core.stars import StarScene


def compose(scene: StarScene) -> Image.Image:
    view = window_of(scene)
    placed = fleets.set_out(scene, view)
    space = Image.new("RGB", (view.width, view.height), VOID)
    overlays.fill_arcs(space, scene, view)
    draw_sky(space, scene, view)
    captions = overlays.draw_overlays(space, scene, view, fleets.shown_at(placed))
    crowd = fleets.draw_fleets(space, scene, view, placed)
    for label, places in captions:
        crowd.put(label, places, or_not=True)

    entries, key_height = legend.flow(key.pictures(scene, view, placed), WIDTH)
    names, names_top = key.fleets_picture(scene, WIDTH), TITLE + 2 * RULER + view.height
    key_top = names_top + names.height + 6 - legend.SIDES_ROW
    image = Image.new("RGB", (WIDTH, key_top + key_height), PANEL)
    image.paste(space, MAP_CORNER)
    image.paste(_title_bar(one_line(scene.title), one_line(scene.board.name)))
    draw_rulers(image, view, scene.board)
    image.paste(names, (0, names_top))
    for picture, x, y in entries:
        image.paste(picture, (x, key_top + y))
    return reduced(image)


@lru_cache(maxsize=16)
def _title_bar(heading: str, place_name: str) -> Image.Image:
    """The name of the place takes whatever room the title leaves."""
    image = Image.new("RGB", (WIDTH, TITLE), INK)
    image.paste(GOLD, (0, TITLE - 4, WIDTH, TITLE))
    title, place = lettering(heading, 36, TEXT, WIDTH - 2 * RULER), lettering(place_name, 26, MUTED)
    stamp(image, title, (RULER + title.width / 2, TITLE / 2 - 3))
    if title.width + place.width + 3 * RULER < WIDTH:
        stamp(image, place, (WIDTH - RULER - place.width / 2, TITLE / 2 - 1))
    return image
