"""What is posted when a battle ends."""

import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from bot.battles import store
from bot.cli import main
from bot.render import replay
from bot.ui.battle import story
from tests.support.battle_ui import AUTO, duel, saved, solo, text_of
from tests.support.drill import Drill

pytestmark = [pytest.mark.replay, pytest.mark.usefixtures("seeded")]


async def files_of(message):
    return {each.filename: await each.read() for each in message.attachments}


async def frames_of(server):
    async with server.env.bot.storage.read(server.guild.id) as db:
        return await store.frames(db, 1)


@pytest.mark.parametrize("scenario", ["gang-fight", "water-guild", "cruiser-clash"])
async def test_a_battle_ends_with_its_story_a_replay_and_a_log_that_verifies(
    server, scenario, tmp_path, capsys
):
    ann = await solo(server, scenario)
    posted = next(re.search("`([0-9a-f]{64})`", each.content) for each in server.channel.history())[1]
    while not ann.over and (await saved(server)).state.turn < 5:
        await ann.press(AUTO)
    if not ann.over:
        await ann.type("battle concede")
        await ann.press("Yes, concede", ann.menu)
    last, battle = ann.public()[-1], await saved(server)
    files = await files_of(last)

    assert re.search(r"\*\*Luck\*\*\n.*: \d+ of \d+ rolls? made, [\d.]+ expected", text_of(last))
    assert list(files) == ["map.png", "battle-1-log.txt", "battle-1-replay.gif"]
    assert (
        Image.open(io.BytesIO(files["battle-1-replay.gif"])).n_frames == len(await frames_of(server)) + 1 > 2
    )
    log = tmp_path / "log.txt"
    log.write_bytes(files["battle-1-log.txt"])
    assert main(["verify", str(log), "--hash", posted]) == 0
    assert f"All {battle.dice_position} dice" in capsys.readouterr().out


async def test_a_turn_that_was_undone_is_not_in_the_replay(server, monkeypatch):
    Drill().install(monkeypatch)
    first, _ = await duel(server, "drill")
    before = await frames_of(server)
    await first.press("End turn")
    assert len(await frames_of(server)) == len(before) + 1
    await first.press("Undo")
    assert await frames_of(server) == before


@pytest.mark.faults
async def test_the_log_is_posted_even_if_the_replay_cannot_be_drawn(server, monkeypatch, caplog):
    monkeypatch.setattr(story, "draw_replay", lambda scenes: 1 / 0)
    ann = await solo(server, "gang-fight")
    await ann.type("battle concede")
    await ann.press("Yes, concede", ann.menu)
    assert list(await files_of(ann.public()[-1])) == ["map.png", "battle-1-log.txt"]
    assert "Could not draw the replay of battle 1" in caplog.text


async def test_a_replay_drops_frames_to_fit_and_keeps_the_first_and_the_last(server):
    await solo(server, "gang-fight")
    battle = await saved(server)
    scenes = [replace(battle.game.scene(battle.state), title=f"Turn {n}" * n) for n in range(1, 7)]
    whole = replay.draw_replay(scenes)
    short = replay.draw_replay(scenes, len(whole) - 1)

    def ends(gif):
        image = Image.open(io.BytesIO(gif))
        first = image.convert("RGB").tobytes()
        image.seek(image.n_frames - 1)
        return first, image.convert("RGB").tobytes()

    assert [Image.open(io.BytesIO(each)).n_frames for each in (whole, short)] == [6, 3]
    assert ends(short) == ends(whole)
    assert replay.draw_replay(scenes, 1000) is None
