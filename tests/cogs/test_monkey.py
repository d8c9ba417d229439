"""Every command, with odd values. MONKEY_SEEDS=50 makes a long run of it."""

import os
import random

import pytest

from tests.support.monkey import Monkey
from tests.support.seasons import GAMES, league_under_way, play_to_the_end


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", len(GAMES)))))
async def test_a_monkey_meets_neither_silence_nor_a_fault(server, seed):
    club, whim = await league_under_way(server, GAMES[seed % len(GAMES)]), random.Random(seed)
    if seed % 2:
        await play_to_the_end(club)
    monkey = Monkey(server, [club.server.channel, *club.server.channel.threads[-1:]], whim)
    commands = monkey.commands()
    for command in whim.sample(commands, len(commands)):
        await monkey.type(command)
    assert server.env.errors == []
    assert len(monkey.pressed) > 15
