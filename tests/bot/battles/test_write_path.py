"""Races, which simcord cannot stage, and failures in the middle of a write."""

import asyncio

import pytest

from bot.battles import challenges, finding, moves, play, snapshots, starting, terms
from bot.battles.records import Member, StaleError
from bot.storage import Storage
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
