"""Times a busy map frame against merely encoding the same picture with Pillow's defaults.

Run it with ``python -m benchmarks.map_frame``. Times are medians of this process's CPU time. Every frame
has a new title and new places and facings for its 20 models, as a battle's frames do.
"""

import io
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.render import draw_scene
from bot.render.frame import compose
from rules.core.board_generator import generate_board
from rules.core.boards import boards
from rules.core.events import Trace
from rules.core.geometry import Point, ahead
from rules.core.scene import Area, Mark, Pin, Ring, Scene, Token

FRAMES = 60
COLD_BOARDS = 9
MARKS: tuple[tuple[Mark, ...], ...] = ((), ("pinned",), (), ("down",), ("hidden",), (), ("overwatch",))


def busy_scene(seed: int, *, zoom: bool) -> Scene:
    """Twenty models, six moves, four shots, smoke and five rings. A zoomed scene has 25 pins too."""
    chance = random.Random(seed)
    tokens = tuple(
        Token(
            tag=str(index // 2 + 1),
            name="Ganger",
            side=index % 2,
            at=Point(chance.uniform(2, 46), chance.uniform(2, 46), 3 if index % 5 == 0 else 0),
            facing=chance.uniform(0, 360),
            marks=MARKS[index % len(MARKS)],
        )
        for index in range(20)
    )
    moves = (Trace("move", t.side, (ahead(t.at, chance.uniform(0, 360), 7), t.at)) for t in tokens[:12:2])
    shots = (Trace("hit" if i % 4 else "miss", 0, (tokens[i].at, tokens[i + 1].at)) for i in (12, 14, 16, 18))
    middle = Point(chance.uniform(10, 38), chance.uniform(10, 38))
    pins = (
        Pin(number, ahead(middle, number * 137, 1.5 + number / 4), "walk" if number < 11 else "run")
        for number in range(1, 26)
    )
    return Scene(
        board=boards()["blackwater-sump"],
        title=f"Gang fight, turn {seed}",
        sides=("Iron Dogs", "Sump Cats"),
        tokens=(tokens[0]._replace(at=middle, selected=True), *tokens[1:]),
        traces=(*moves, *shots),
        areas=(Area("smoke", tokens[3].at, 2),),
        rings=(Ring("range", middle, 8, 'run 8"'), *(Ring("danger", t.at, 6) for t in tokens[1:9:2])),
        pins=tuple(pins) if zoom else (),
        zoom=zoom,
    )


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def report(label: str, *, zoom: bool) -> None:
    scenes = [busy_scene(seed, zoom=zoom) for seed in range(FRAMES)]
    png = draw_scene(scenes[0])
    frames, encodes = [], []
    for scene in scenes:
        frames.append(milliseconds(partial(draw_scene, scene)))
        encodes.append(milliseconds(partial(compose(scene).save, io.BytesIO(), "PNG")))
    unseen = [replace(scenes[0], board=generate_board(seed)) for seed in range(COLD_BOARDS)]
    cold = statistics.median(milliseconds(partial(draw_scene, scene)) for scene in unseen)
    frame, encoding = statistics.median(frames), statistics.median(encodes)
    width, height = compose(scenes[0]).size
    print(
        f"{label:<7}{width}x{height}  frame {frame:.1f} ms  encode {encoding:.1f} ms  "
        f"ratio {frame / encoding:.2f}  cold {cold:.0f} ms  size {len(png) / 1024:.0f} KB"
    )


if __name__ == "__main__":
    report("whole", zoom=False)
    report("zoomed", zoom=True)
