"""Size and speed. simcord and the conftest fail any request that breaks one of Discord's limits."""

import threading

import pytest

from bot.battles import table
from bot.render import frame
from tests.support.battle_ui import AUTO, duel, labels, log_of, menu_of, solo, text_of
from tests.support.drill import Drill

AWKWARD = " *_@everyone_*" * 25


async def test_the_largest_battle_fits_and_loses_no_line(server, monkeypatch):
    Drill(size=40, padding=AWKWARD, variants=25, lines=30).install(monkeypatch)
    ann, bob = await duel(server, "drill")
    await ann.press("Play by hand")
    assert [len(menu_of(ann.menu, verb).options) for verb in ("menu", "main", "other")] == [24, 25, 25]
    await ann.pick("menu", -1)
    assert "Red 25" in ann.told
    await ann.pick("other")
    for option, command in [("fighter", "battle move"), ("action", "battle act")]:
        assert len(await ann.hints(command, option)) == 25
    await ann.press("End turn")

    reports = [message for message in bob.public() if labels(message) == ["Why?"]]
    assert sum(message.content.count(" throws ") for message in reports) == 30
    await bob.press("Why?", reports[0])
    await bob.type("battle fighter", fighter="B40")
    assert bob.told.startswith("**Blue 40")
    await bob.type("battle log")
    read = bob.told.count(" throws ")
    while not bob.menu.components[0].children[0].disabled:
        await bob.press("Earlier", bob.menu)
        read += bob.told.count(" throws ")
    assert read == sum(bool(entry.event.rolls) for entry in await log_of(server)) == 30

    await bob.type("battle concede")
    await bob.press("Yes, concede", bob.menu)
    assert bob.over
    assert "@everyone" not in "".join(map(text_of, bob.seen()))


@pytest.fixture
def slow_work(server, monkeypatch):
    """Each piece of thinking or drawing: whether it ran on the event loop, or before the acknowledgement."""
    game, calls = Drill().install(monkeypatch), set()

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*args, **kwargs):
            *_, interaction = server.env.backend.interactions.values()
            on_loop = threading.current_thread() is threading.main_thread()
            calls.add((name, on_loop, not interaction.responded))
            return work(*args, **kwargs)

        monkeypatch.setattr(owner, name, watched)

    for name in ("start", "options", "read", "play", "scene"):
        watch(game, name)
    watch(table, "play_turn")
    watch(frame, "compose")
    return calls


async def test_slow_work_follows_the_acknowledgement_and_stays_off_the_event_loop(server, slow_work):
    await duel(server, "drill")
    ann = await solo(server, "drill")
    await ann.type("battle move", fighter="R1", to="A1")
    await ann.type("battle undo")
    await ann.press("Play by hand")
    await ann.pick("main")
    await ann.fill("Type a square", to="A1")
    await ann.type("battle map")
    await ann.type("battle end")
    await ann.press(AUTO)
    names = ("start", "options", "read", "play", "scene", "play_turn", "compose")
    assert slow_work == {(name, False, False) for name in names}


async def test_suggestions_are_worked_out_off_the_event_loop(server, slow_work):
    ann = await solo(server, "drill")
    slow_work.clear()
    assert await ann.hints("battle move", "to", fighter="R1")
    assert await ann.hints("battle charge", "target", fighter="R1")
    assert {on_loop for _, on_loop, _ in slow_work} == {False}
