"""The star map's own colours, and the 256 that its frames are reduced to."""

from functools import cache
from itertools import chain

from PIL import Image

from bot.render import style
from bot.render.style import INK, WHITE, Colour, Tone, mix

VOID = (8, 11, 22)
GRID = (24, 30, 48)
GOLD = (198, 160, 84)
SHIELD = (90, 220, 255)
MIND = (190, 150, 255)
ARCS = ((14, 24, 44), (18, 34, 60), (26, 50, 84))
"""From the longest range to the shortest."""
DUST = Tone((20, 38, 44), (30, 62, 66), (74, 138, 134))
ROCK = Tone((32, 27, 28), (104, 88, 76), (164, 144, 120))
WARP = Tone((44, 12, 44), (120, 28, 112), (236, 96, 220))
WORLD = Tone((14, 28, 48), (44, 92, 132), (126, 182, 206))
WRECK = style.Livery(body=(52, 54, 60), rim=(134, 138, 146), text=style.TEXT)


def reduced(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def _ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    return [mix(start, end, step / steps) for step in range(1, steps + 1)]


@cache
def _palette() -> Image.Image:
    colours = [VOID, GRID, INK, style.PANEL, style.TEXT, style.MUTED, style.TARGET, *ARCS, *WRECK[:2]]
    colours += [*_ramp(VOID, WHITE, 14), *_ramp(style.PANEL, style.MUTED, 6), *style.BADGES]
    colours += [mix(arc, style.ICE, 0.1) for arc in ARCS]
    for tone in (DUST, ROCK, WARP, WORLD):
        colours += [tone.dark, *_ramp(tone.dark, tone.body, 6), *_ramp(tone.body, tone.light, 6)]
    for side in style.SIDES:
        colours += [side.body, *_ramp(side.body, side.rim, 4), *_ramp(VOID, side.rim, 8)]
        colours += _ramp(INK, side.body, 4)
    for colour in (style.HAZARD, style.RED, style.GREEN, style.FIRE, style.ICE, SHIELD, MIND, GOLD):
        colours += _ramp(VOID, colour, 10)
    image = Image.new("P", (1, 1))
    image.putpalette(list(chain.from_iterable(dict.fromkeys(colours))))
    return image
