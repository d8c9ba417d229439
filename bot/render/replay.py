"""A battle's maps, one after another, as an animated GIF."""

import io
from collections.abc import Sequence
from typing import TypeVar

from PIL import Image

from bot.render import compose
from bot.render.style import PANEL
from rules.core.scene import Scene
from rules.core.stars import StarScene

T = TypeVar("T")

MOST_BYTES = 8 * 2**20
"""With the map and the log, under the 10 MB that any server may upload."""
MOST_FRAMES = 24
FRAME_MS, LAST_FRAME_MS = 1400, 4500


def draw_replay(scenes: Sequence[Scene | StarScene], most_bytes: int = MOST_BYTES) -> bytes | None:
    """Frames are left out evenly until it fits. None if even the first and the last will not."""
    frames = [compose(scene) for scene in _spread(scenes, MOST_FRAMES)]
    size = max(each.width for each in frames), max(each.height for each in frames)
    for place, frame in enumerate(frames):
        frames[place] = _padded(frame, size)
    while len(replay := _encode(frames)) > most_bytes:
        if len(frames) <= 2:
            return None
        frames = _spread(frames, max(2, len(frames) // 2))
    return replay


def _spread(items: Sequence[T], most: int) -> list[T]:
    """Always with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]


def _padded(frame: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A map's key grows and shrinks with what is on it."""
    sheet = Image.new("RGB", (1, 1), PANEL).quantize(palette=frame).resize(size)
    sheet.paste(frame)
    return sheet


def _encode(frames: Sequence[Image.Image]) -> bytes:
    file, pauses = io.BytesIO(), [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(
        file, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0, optimize=False
    )
    return file.getvalue()
