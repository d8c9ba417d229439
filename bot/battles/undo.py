"""Taking back a side's last action, with everything that followed it.

The dice never rewind, standing orders stay as they are now, and the log keeps what was undone.
"""

import asyncio
from collections.abc import Awaitable, Callable

from aiosqlite import Connection

from bot.battles import snapshots, store
from bot.battles.play import Outcome
from bot.battles.records import Battle, Member, StaleError
from bot.battles.snapshots import Snapshot
from bot.post import waits
from rules.core.engine import State
from rules.core.errors import RefusalError
from rules.core.events import Event

RULE = "core.undo"

appointments: list[Callable[[Connection, Battle, Member], Awaitable[bool]]] = []
"""Each says whether whatever started a battle makes a member its arbitrator."""


async def ask(member: Member, battle_id: int, revision: int | None = None) -> Outcome:
    """Undo at once if that is free. Otherwise leave a request, which ``Battle.undo_asked_by`` shows."""
    async with member.storage.write(member.guild_id) as db:
        battle = await store.load(db, battle_id)
        side = battle.check(member.id, revision)
        snapshot = await _last_action(db, battle, side)
        if snapshot.free:
            return await _take_back(db, battle, side, snapshot, "")
        if battle.undo_asked_by is not None:
            raise RefusalError("A request to undo is already waiting on the panel.")
        first = await _first_words(db, battle, snapshot)
        text = f"{battle.state.names[side]} ask to undo their last action and all that followed.{first}"
        return await _note(db, battle, side, text)


async def answer(member: Member, battle_id: int, revision: int, asker: int, *, allow: bool) -> Outcome:
    """Allow or refuse a side's request. The member who asked can only withdraw it."""
    async with member.storage.write(member.guild_id) as db:
        battle = await store.load(db, battle_id)
        battle.check_current(revision)
        if battle.undo_asked_by != asker:
            raise StaleError("That request to undo has already been answered.")
        if not allow and battle.side_of(member.id) == asker:
            return await _note(db, battle, None, "The request to undo is withdrawn.")
        for appoints in appointments:
            member = member._replace(arbitrator=member.arbitrator or await appoints(db, battle, member))
        judge = _judge(member, battle, asker)
        if not allow:
            return await _note(db, battle, None, f"The undo is refused by {judge}.")
        snapshot = await _last_action(db, battle, asker)
        # The player has now seen what lies ahead of their earlier actions too.
        await snapshots.forbid_free_undo(db, battle_id)
        return await _take_back(db, battle, asker, snapshot, f", allowed by {judge}")


def _judge(member: Member, battle: Battle, asker: int) -> str:
    side = battle.side_of(member.id)
    against_bot = battle.seats[1 - asker].bot is not None
    if side == 1 - asker:
        return battle.state.names[1 - asker]
    if member.arbitrator and (side is None or against_bot):
        return "an arbitrator"
    if against_bot:
        raise RefusalError("Only an arbitrator can answer this request: the bot never allows an undo.")
    raise RefusalError("Only the opponent, or an arbitrator who is not playing, can answer this request.")


async def _last_action(db: Connection, battle: Battle, side: int) -> Snapshot:
    snapshot = await snapshots.latest(db, battle.id, side)
    if snapshot is None:
        raise RefusalError("You have taken no recent action, so there is nothing to undo.")
    return snapshot


async def _first_words(db: Connection, battle: Battle, snapshot: Snapshot) -> str:
    """The first public line of an action, to know it by."""
    rows = await db.execute_fetchall(
        "SELECT event FROM events WHERE battle_id = ? AND revision = ? ORDER BY number",
        (battle.id, snapshot.revision),
    )
    events = (Event.model_validate_json(event) for (event,) in rows)
    return next((f" It began: {event.text}" for event in events if event.private_to is None), "")


async def _note(db: Connection, battle: Battle, asker: int | None, text: str) -> Outcome:
    await db.execute("UPDATE battles SET undo_asked_by = ? WHERE id = ?", (asker, battle.id))
    entries = await store.append(db, battle.id, [Event(rule=RULE, text=text)])
    return Outcome(battle, await store.load(db, battle.id), entries)


async def _take_back(db: Connection, battle: Battle, side: int, snapshot: Snapshot, allowed: str) -> Outcome:
    def restore() -> State:
        state: State = battle.game.load(snapshot.saved)
        state.orders = battle.state.orders
        return state

    state = await asyncio.to_thread(restore)
    after = await store.advance(db, battle, state, battle.dice_position)
    await snapshots.drop(db, battle.id, snapshot.revision)
    await db.execute(
        "UPDATE events SET undone = 1 WHERE battle_id = ? AND revision >= ?", (battle.id, snapshot.revision)
    )
    event = Event(rule=RULE, text=f"Undo: {state.names[side]} take back their last action{allowed}.")
    entries = await store.append(db, battle.id, [event])
    await waits.moved(db, after, state, None if allowed else side, took_back=not allowed)
    return Outcome(battle, after, entries)
