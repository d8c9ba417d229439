"""What a battle's last panel gains: its story, its replay and its whole log."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot import workers
from bot.battles import store
from bot.battles.records import Battle, Entry, Member
from bot.battles.table import Frame
from bot.render.replay import draw_replay
from bot.ui.battle.panel import title
from bot.ui.battle.screen import Attachment, Screen
from bot.ui.text import plain
from rules.annals import Story, caption, story_of
from rules.core.logbook import write_log
from rules.core.scene import Scene
from rules.core.stars import StarScene

log = logging.getLogger(__name__)


class _Told(NamedTuple):
    text: str
    logbook: str
    scenes: list[Scene | StarScene]


async def added_to(last_panel: Screen, member: Member, battle: Battle) -> Screen:
    async with member.storage.read(member.guild_id) as db:
        entries = await store.entries(db, battle.id, readers=(0, 1))
        frames = await store.frames(db, battle.id)
    told = await asyncio.to_thread(_tell, battle, entries, frames)
    files = [Attachment(f"battle-{battle.id}-log.txt", told.logbook.encode())]
    if replay := await _replay(battle, told.scenes):
        files.append(Attachment(f"battle-{battle.id}-replay.gif", replay, in_note=True))
    return replace(last_panel, note=told.text, files=files)


async def _replay(battle: Battle, scenes: Sequence[Scene | StarScene]) -> bytes | None:
    try:
        return await workers.patiently(draw_replay, scenes) if scenes[1:] else None
    except Exception:
        # The log is the proof of the dice, and must be posted whatever becomes of the picture.
        log.exception("Could not draw the replay of battle %s", battle.id)
        return None


def _tell(battle: Battle, entries: Sequence[Entry], frames: Sequence[Frame]) -> _Told:
    game, end = battle.game, battle.state
    assert end.result
    states = [*(game.load(frame.saved) for frame in frames), end]
    standing = [entry for entry in entries if not entry.undone]
    starts = [*(frame.after for frame in frames), store.LAST]
    scenes = [replace(game.scene(state), title="Deployment") for state in states[:1] if frames]
    for (began, ended), (first, following) in zip(pairwise(states), pairwise(starts), strict=True):
        marks = [e.event for e in standing if first <= e.number < following and e.event.private_to is None]
        scenes.append(replace(game.scene(ended, marks), title=caption(began)))
    heading = [title(battle), " v ".join(end.names), end.result.text]
    return _Told(
        _text(battle, story_of(states, [entry.event for entry in standing])),
        write_log(heading, battle.seed, [(entry.event, entry.undone) for entry in entries]),
        scenes,
    )


def _text(battle: Battle, story: Story) -> str:
    names = battle.state.names
    parts = {
        "Turning points": story.turning_points,
        f"Best {battle.game.noun}": [story.best] if story.best else [],
        "Luck": [f"{names[side]}: {luck}." for side, luck in enumerate(story.luck) if luck.tries],
    }
    told = ["\n".join([f"**{heading}**", *map(plain, lines)]) for heading, lines in parts.items() if lines]
    return "\n\n".join([*told, "Anyone can check the log's dice with `underhive-gm verify`."])
