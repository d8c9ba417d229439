"""Draws a scene as a map."""

from bot.render.frame import draw_scene

__all__ = ["draw_scene"]
