"""Starting a battle."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aiosqlite import Connection

from bot.battles import orders, store
from bot.battles.records import Battle, Member, Seat
from bot.battles.table import Table, in_thread
from bot.battles.terms import Terms
from bot.post import waits
from rules.core.dice import SeededDice, seed_hash
from rules.core.engine import Game, Setup


def new_seed() -> str:
    return secrets.token_hex(16)


async def solo(member: Member, channel_id: int, terms: Terms, opponent: str) -> Battle:
    seats = [Seat(bot=opponent)]
    seats.insert(terms.side, Seat(user_id=member.id))
    async with member.storage.write(member.guild_id) as db:
        return await start(db, terms.game, terms.setup(), seats, channel_id)


async def start(
    db: Connection, game: Game[Any], setup: Setup, seats: Sequence[Seat], channel_id: int
) -> Battle:
    """Set up with each member's standing orders, and play on until the battle waits for a member."""
    first, second = [await orders.chosen(db, seat.user_id, game) if seat.user_id else {} for seat in seats]
    seed = new_seed()

    def set_up() -> Table:
        game.check(setup)
        dice = SeededDice(seed)
        state, events = game.start(replace(setup, orders=(first, second)), dice)
        # The hash is public, so the bot learns nothing from it.
        table = Table(game, state, seats, dice, seed_hash(seed), events)
        table.play_bots()
        return table

    table = await in_thread(seats, set_up)
    battle_id = await store.create(db, table.state, seats, channel_id, seed, table.dice.position)
    await store.record(db, battle_id, table)
    battle = await store.load(db, battle_id)
    await waits.moved(db, battle, table.state)
    return battle
