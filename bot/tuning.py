"""Setting up a process that will serve many servers. ``benchmarks/load.py`` measures the effect."""

import gc
import sys

from bot.render import draw_scene
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.games import games

_SWITCH_SECONDS = 0.002
"""An action waits for the interpreter after each of its many queries, so a busy thread must soon let go."""
_YOUNG_OBJECTS = 20_000
"""Opening a battle makes thousands that are soon freed, and need no collection."""


def tune() -> None:
    """Load what the first player of each game would wait for, and keep the collector away from it."""
    for game in games().values():
        scenario = next(iter(game.scenarios().values()))
        draw_scene(game.scene(game.start(Setup(scenario.id, scenario.forces), SeededDice(""))[0]))
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    sys.setswitchinterval(_SWITCH_SECONDS)
