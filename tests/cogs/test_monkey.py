"""Every command, with odd values. MONKEY_SEEDS=50 makes a long run of it."""

import os
import random

import pytest

from bot.forgetting import erase_server
from tests.support.exports import as_xml, old_hands
from tests.support.monkey import Monkey
from tests.support.seasons import GAMES, league_under_way, play_to_the_end

SEEDS = int(os.environ.get("MONKEY_SEEDS", len(GAMES)))


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_a_monkey_meets_neither_silence_nor_a_fault(server, seed):
    club, whim = await league_under_way(server, GAMES[seed % len(GAMES)]), random.Random(seed)
    if seed % 2:
        await play_to_the_end(club)
    monkey = Monkey(server, [club.server.channel, *club.server.channel.threads[-1:]], whim)
    commands = monkey.commands()
    for command in whim.sample(commands, len(commands)):
        await monkey.type(command)
    await monkey.press_every_kind()
    await erase_server(server.env.bot.storage, server.guild.id)
    await monkey.press_every_kind()
    assert server.env.errors == []
    assert len(monkey.pressed) > 15


OPENINGS = [
    ("tyranids table", {}),
    ("water_guild table", {}),
    ("spyrer defences", {}),
    *(("battle solo", {"scenario": each}) for each in ("gang-fight", "water-guild", "cruiser-clash")),
    ("gang import", {"file": ("gang.xml", as_xml(old_hands()))}),
    ("gang found", {"name": "Strays", "house": "orlock", "start": "paste a list"}),
]


@pytest.mark.parametrize("seed", range(SEEDS // len(GAMES)))
@pytest.mark.parametrize(
    ("command", "options"), OPENINGS, ids=lambda each: each if isinstance(each, str) else ""
)
async def test_a_monkey_wanders_deep_into_a_panel(seeded, club, server, command, options, seed):
    server.env.bot.use_threads = False
    monkey = Monkey(server, [server.channel], random.Random(seed))
    await server.arbitrator.slash(server.channel, command, **options)
    for _ in range(50):
        await monkey.press(server.arbitrator, server.channel)
    assert (server.env.errors, bool(monkey.pressed)) == ([], True)
