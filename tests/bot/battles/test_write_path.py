"""Races, which simcord cannot stage, and failures in the middle of a write."""

import asyncio
import threading

import pytest

from bot.battles import challenges, finding, moves, play, snapshots, starting, store, table, terms
from bot.battles.records import Member, StaleError
from bot.storage import Storage
from rules.core.engine import EndTurn
from rules.core.errors import RefusalError
from tests.support.drill import Do, Drill

THROW = moves.action(Do("throw", "R1"))


@pytest.fixture
async def ann(tmp_path, monkeypatch):
    Drill().install(monkeypatch)
    storage = Storage(tmp_path)
    yield Member(storage, guild_id=1, id=10)
    await storage.close()


@pytest.fixture
async def battle(ann):
    return await starting.solo(ann, 5, terms.read("drill"), "random")


async def test_two_presses_at_once_act_once(ann, battle):
    presses = [play.act(ann, battle.id, THROW, battle.revision) for _ in range(2)]
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert isinstance(second, StaleError)
    after, log = await finding.log(ann, battle.id)
    assert after == first.battle
    assert (after.revision, after.dice_position) == (1, 1)
    assert sum("throws" in entry.event.text for entry in log) == 1


async def test_accepting_twice_at_once_starts_one_battle(ann):
    bob = ann._replace(id=11)
    challenge = await challenges.issue(ann, bob.id, terms.read("drill"))
    presses = [challenges.accept(bob, challenge.id, 5, by_hand=False) for _ in range(2)]
    _, second = await asyncio.gather(*presses, return_exceptions=True)
    assert "already been answered" in str(second)
    assert len(await finding.running(bob)) == 1


async def test_a_write_that_fails_at_its_last_step_saves_nothing(ann, battle, monkeypatch):
    async def full_disk(*_, **__):
        raise OSError("No space left on device")

    before = await finding.log(ann, battle.id)
    monkeypatch.setattr(snapshots, "keep", full_disk)
    with pytest.raises(OSError, match="No space"):
        await play.act(ann, battle.id, THROW)
    assert await finding.log(ann, battle.id) == before


async def test_another_server_cannot_reach_the_battle(ann, battle):
    with pytest.raises(RefusalError, match="no battle 1 on this server"):
        await play.act(ann._replace(guild_id=2), battle.id, THROW)


@pytest.fixture
def pondering():
    """A throw that waits, the first time, until it is let go."""
    began, go, calls = threading.Event(), threading.Event(), []

    def move(table, side):
        calls.append(table.state.orders[side].copy())
        began.set()
        assert go.wait(60)
        THROW(table, side)

    yield move, lambda: asyncio.to_thread(began.wait, 60), go.set, calls
    go.set()


async def test_a_slow_move_holds_up_no_other_battle_of_its_server(ann, battle, pondering):
    move, begun, let_go, _ = pondering
    other = await starting.solo(ann, 6, terms.read("drill"), "random")
    slow = asyncio.create_task(play.act(ann, battle.id, move))
    await begun()
    assert (await play.act(ann, other.id, THROW)).battle.revision == 1
    assert not slow.done()
    let_go()
    assert (await slow).battle.revision == 1


async def test_a_change_made_while_a_move_is_worked_out_is_kept(ann, battle, pondering):
    move, begun, let_go, calls = pondering
    slow = asyncio.create_task(play.act(ann, battle.id, move, battle.revision))
    await begun()
    changed = battle.game.load(battle.saved)
    changed.orders[0]["stance"] = "bold"
    async with ann.storage.write(ann.guild_id) as db:
        await store.amend(db, battle, changed)
    let_go()
    after = (await slow).battle
    assert calls == [{}, {"stance": "bold"}]
    assert (after.state.orders[0], after.revision, after.dice_position) == ({"stance": "bold"}, 1, 1)


async def test_the_hard_player_thinks_in_another_process_and_its_dice_are_counted(ann, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(table, "play_turn", None)
    battle = await starting.solo(ann, 5, terms.read("first-blood"), "hard")
    after = (await play.act(ann, battle.id, moves.action(EndTurn()))).battle
    _, log = await finding.log(ann, battle.id)
    assert after.over or after.state.turn == 3
    assert after.dice_position == sum(len(roll.faces) for entry in log for roll in entry.event.rolls)
