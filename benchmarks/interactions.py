"""Counts the interactions that one turn of a ten-fighter gang takes, by hand and with group orders.

Run it with ``python -m benchmarks.interactions``. It plays whole gang fights against the bot through simcord.
Every press of a button and every pick from a menu is one interaction, answers to questions included. By hand,
each fighter takes the first option in every phase in which it has one. It fails if a turn is over its limit.
"""

import asyncio
import logging
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import simcord

from bot.app import create_bot
from tests.support.battle_ui import Phone, saved, solo
from tests.support.discord import make_server

BATTLES = 5
FIGHTERS = 10
WAYS = {"by hand": (Phone.play_turn_by_hand, 25), "with group orders": (Phone.play_turn_by_group_orders, 3)}


class Turn(NamedTuple):
    interactions: int
    seconds: float


async def play(way: str, seed: str) -> list[Turn]:
    turns = []
    with tempfile.TemporaryDirectory() as folder, patch("bot.battles.starting.new_seed", return_value=seed):
        bot = create_bot(Path(folder))
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                server = make_server(env)
                phone = await solo(server, "gang-fight")
                battle = await saved(server)
                assert sum(model.side == 0 for model in battle.game.models(battle.state)) == FIGHTERS
                while not phone.over:
                    taps, started = phone.taps, time.process_time()
                    await WAYS[way][0](phone)
                    turns.append(Turn(phone.taps - taps, time.process_time() - started))
        finally:
            await bot.close()
    return turns


async def main() -> int:
    logging.disable(logging.WARNING)
    within = True
    for way, (_, limit) in WAYS.items():
        turns = [turn for number in range(BATTLES) for turn in await play(way, f"battle {number}")]
        counts = [turn.interactions for turn in turns]
        each = sum(turn.seconds for turn in turns) / sum(counts)
        print(
            f"{way}: median {statistics.median(counts):g}, most {max(counts)} (limit {limit}) "
            f"over {len(turns)} turns; {each * 1000:.0f} ms of CPU an interaction, the bot's turns included"
        )
        within &= max(counts) <= limit
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
