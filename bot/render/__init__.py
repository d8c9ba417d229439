"""Draws a scene as a map."""

from bot.render import frame
from bot.render.stars import frame as star_frame
from rules.core.scene import Scene
from rules.core.stars import StarScene

__all__ = ["draw_scene"]


def draw_scene(scene: Scene | StarScene) -> bytes:
    """The scene as a PNG. It may be called from several threads at once."""
    return frame.encode(star_frame.compose(scene) if isinstance(scene, StarScene) else frame.compose(scene))
