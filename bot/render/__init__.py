"""Draws a scene as a map."""

from PIL import Image

from bot.render import frame
from bot.render.stars import frame as star_frame
from rules.core.scene import Scene
from rules.core.stars import StarScene

__all__ = ["compose", "draw_scene"]


def compose(scene: Scene | StarScene) -> Image.Image:
    return star_frame.compose(scene) if isinstance(scene, StarScene) else frame.compose(scene)


def draw_scene(scene: Scene | StarScene) -> bytes:
    """The scene as a PNG. It may be called from several threads at once."""
    return frame.encode(compose(scene))
