"""The 256 colours that every frame is reduced to.

A byte to the pixel makes a PNG a third of the size in half the time, and a cached board a quarter of the
memory. A new colour in the style needs a place here, or it is drawn as its nearest neighbour.
"""

from functools import cache
from itertools import chain

from PIL import Image

from bot.render import style
from bot.render.style import GROUND, INK, WHITE, Colour, mix


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def blank(size: tuple[int, int], colour: Colour) -> Image.Image:
    """A sheet of one of the palette's colours, on which indexed pictures can be pasted."""
    image = Image.new("P", size, _colours().index(colour))
    image.putpalette(_palette().getpalette() or [])
    return image


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(list(chain.from_iterable(_colours())))
    return image


def _ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    """Leaves out the start."""
    return [mix(start, end, step / steps) for step in range(1, steps + 1)]


@cache
def _colours() -> tuple[Colour, ...]:
    colours = [INK, style.PANEL, style.TEXT, style.MUTED, style.TARGET, style.SMOKE, *_ramp(INK, WHITE, 14)]
    lights = ((style.GLOOM, 0.3), (GROUND, 0), (style.LAMPLIGHT, 0.12), (style.LAMPLIGHT, 0.26))
    for light, share in (*lights, (style.FUMES, 0.16)):
        colours += _ramp(INK, mix(GROUND, light, share), 16)[4:]
    for tone in (style.LOW, style.SLUDGE, *style.LEVELS[:2]):
        colours += [mix(tone.dark, INK, 0.4), tone.dark, *_ramp(tone.dark, tone.body, 4)]
        colours += [*(mix(tone.body, tone.light, share) for share in (0.12, 0.25, 0.6)), tone.light]
        colours += [mix(tone.body, style.GREEN, 0.16), mix(tone.body, style.SMOKE, 0.55)]
    colours += [*style.TALL, *style.PLINTH, *style.LEVELS[2], *_ramp(GROUND, style.DUST, 4)]
    colours += [
        *_ramp(style.PLINTH.dark, style.PLINTH.body, 5),
        *_ramp(style.PLINTH.body, style.PLINTH.light, 4),
    ]
    colours += [*_ramp(style.TALL.body, style.TALL.light, 7), *_ramp(style.SMOKE, style.ICE, 2)]
    colours += [mix(mix(GROUND, INK, 0.25), style.RED, share) for share in (0.16, 0.38)]
    colours += [mix(tone.body, style.RED, 0.38) for tone in style.LEVELS[:2]]
    for side in style.SIDES:
        colours += [side.body, mix(side.body, side.rim, 0.5), *_ramp(INK, side.rim, 4)]
    for colour in (style.HAZARD, style.RED, style.GREEN, style.FIRE, style.GAS, style.PLASMA, style.ICE):
        colours += [mix(INK, colour, 0.3), mix(INK, colour, 0.6), colour]
        colours += [mix(GROUND, colour, share) for share in (0.1, 0.2, 0.36, 0.55, 0.75)]
    colours += [mix(mix(GROUND, INK, share), style.GREEN, 0.16) for share in (0.15, 0.3, 0.5, 0.7)]
    return tuple(dict.fromkeys([*colours, *style.BADGES]))
