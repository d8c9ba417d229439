"""The write path of play: load, check, apply, then lock, check again, save and commit. Replies come last.

A move is worked out with the server's file unlocked, so a thinking bot holds up only its own battle. Its
answering turn is saved with the action that hands over to it, so no saved battle waits for the bot.
"""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from aiosqlite import Connection

from bot.battles import endings, finding, moves, snapshots, store
from bot.battles.moves import Move
from bot.battles.records import Battle, Entry, Member, remember
from bot.battles.table import Table, in_thread
from bot.post import waits
from bot.turnstile import admitted
from rules.core.dice import SeededDice
from rules.core.engine import Concede
from rules.core.errors import RefusalError

_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


class Outcome(NamedTuple):
    before: Battle
    battle: Battle
    entries: list[Entry]
    """What happened, as far as the member who acted may read it."""
    cut_short: str = ""
    """Why the rest of a command was refused, when its first part had to stand."""

    @property
    def asks_undo(self) -> bool:
        return self.before.undo_asked_by is None and self.battle.undo_asked_by is not None


async def act(member: Member, battle_id: int, move: Move, revision: int | None = None) -> Outcome:
    """Play a move on the member's own turn. Given a revision, the battle must not have changed since."""
    return await _write(member, battle_id, move, revision, own_turn=True)


async def concede(member: Member, battle_id: int) -> Outcome:
    return await _write(member, battle_id, moves.action(Concede()), None, own_turn=False)


async def _write(
    member: Member, battle_id: int, move: Move, revision: int | None, *, own_turn: bool
) -> Outcome:
    async with _locks.setdefault((member.guild_id, battle_id), asyncio.Lock()), admitted(member.storage):
        while True:
            before = await finding.by_id(member, battle_id)
            side = before.check(member.id, revision)
            if own_turn:
                before.check_turn(side)
            table, cut_short = await work_out(before, side, move)
            async with member.storage.write(member.guild_id) as db:
                # An undo, a standing order or an arbitrator may have come in between.
                if await store.load(db, battle_id) != before:
                    continue
                await store.touch(db, battle_id, member.id)
                battle, entries = await save(db, before, table)
            readable = [entry for entry in entries if entry.event.private_to in (None, side)]
            return Outcome(before, battle, readable, cut_short)


async def work_out(battle: Battle, side: int, move: Move) -> tuple[Table, str]:
    """A move and the bot's answer, unsaved, and why the move was cut short if it was."""
    return await in_thread(battle.seats, lambda: _apply(battle, side, move))


async def save(
    db: Connection, before: Battle, table: Table, *, timed_out: bool = False
) -> tuple[Battle, list[Entry]]:
    """The battle must still stand as it did ``before``. ``timed_out`` means that a deadline made the move."""
    battle = await store.advance(db, before, table.state, table.dice.position)
    remember(battle.saved, table.state)
    entries = await store.record(db, battle.id, table, battle.revision)
    await waits.moved(db, battle, table.state, None if timed_out else table.mover, timed_out=timed_out)
    if battle.over:
        await endings.ended(db, battle)
    elif table.mover is not None:
        free = not (timed_out or table.bot_played or _learnt(before, table))
        await snapshots.keep(db, before, table.mover, free=free)
    return battle, entries


def _apply(battle: Battle, side: int, move: Move) -> tuple[Table, str]:
    dice = SeededDice(battle.seed, battle.dice_position)
    whim = f"{battle.id}:{battle.revision}"
    table = Table(battle.game, battle.game.load(battle.saved), battle.seats, dice, whim, mover=side)
    cut_short = ""
    try:
        move(table, side)
    except RefusalError as refusal:
        # Taking back a roll or a secret would let a player look ahead for nothing.
        if not _learnt(battle, table):
            raise
        cut_short = str(refusal)
    table.play_bots()
    return table, cut_short


def _learnt(before: Battle, table: Table) -> bool:
    return table.dice.position != before.dice_position or any(event.reveals for event in table.events)
