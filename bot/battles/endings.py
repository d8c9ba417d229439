"""What follows a battle's end, for whatever started it."""

from collections.abc import Awaitable, Callable

from aiosqlite import Connection

from bot.battles import snapshots, store
from bot.battles.records import Battle
from bot.post import waits
from rules.core.engine import Result
from rules.core.events import Event

CALLED_OFF = "called-off"
"""The ``rule`` of a result that no game gave."""

sequels: list[Callable[[Connection, Battle], Awaitable[None]]] = []
"""Each is run once for every battle that is played to its end, in the transaction that ends it."""


async def ended(db: Connection, battle: Battle) -> None:
    await snapshots.drop(db, battle.id)
    for sequel in sequels:
        await sequel(db, battle)


async def call_off(db: Connection, battle: Battle, event: Event) -> None:
    """End a running battle with no result and no sequel."""
    state = battle.game.load(battle.saved)
    state.question, state.result = None, Result(winner=None, rule=CALLED_OFF, text=event.text)
    await waits.moved(db, await store.advance(db, battle, state, battle.dice_position), state)
    await store.append(db, battle.id, [event])
    await snapshots.drop(db, battle.id)
