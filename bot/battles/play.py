"""The write path of play: lock, load, check, apply, save, commit. Replies come afterwards.

The bot's answering turn is saved with the action that hands over to it, so no saved battle waits for the bot.
"""

import asyncio
from typing import NamedTuple

from bot.battles import endings, moves, snapshots, store
from bot.battles.moves import Move, Table
from bot.battles.records import Battle, Entry, Member
from rules.core.dice import SeededDice
from rules.core.engine import Concede
from rules.core.errors import RefusalError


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
    async with member.storage.write(member.guild_id) as db:
        before = await store.load(db, battle_id)
        side = before.check(member.id, revision)
        if own_turn:
            before.check_turn(side)
        table, cut_short = await asyncio.to_thread(_apply, before, side, move)
        battle = await store.advance(db, before, table.state, table.dice.position)
        entries = await store.append(db, battle_id, table.events, battle.revision)
        await store.touch(db, battle_id, member.id)
        if battle.over:
            await endings.ended(db, battle)
        else:
            await snapshots.keep(db, before, side, free=not (table.bot_played or _learnt(before, table)))
    readable = [entry for entry in entries if entry.event.private_to in (None, side)]
    return Outcome(before, battle, readable, cut_short)


def _apply(battle: Battle, side: int, move: Move) -> tuple[Table, str]:
    dice = SeededDice(battle.seed, battle.dice_position)
    whim = f"{battle.id}:{battle.revision}"
    table = Table(battle.game, battle.game.load(battle.saved), battle.seats, dice, whim)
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
