"""Many servers, each with a battle, under a steady stream of actions.

Run it with ``python -m benchmarks.load --servers 1000``, and with ``--servers 100 --seconds 30`` to
compare the cost of the same actions.
Each action is ``/battle act`` in a battle between two members, and is timed from when it was due to arrive.
The servers share out 30 battles of the three games, each a few turns in. Linux only: it reads /proc.
"""

import argparse
import asyncio
import logging
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

from discord.http import Route

from benchmarks import stub_discord
from bot.app import create_bot
from bot.battles import moves, play, starting, terms
from bot.battles.records import Member, Seat
from bot.storage import Storage
from bot.tuning import tune
from bot.workers import pool_of
from rules.core.dice import SeededDice
from rules.players import make_player

SCENARIOS = ("gang-fight", "water-guild", "cruiser-clash", "scavengers", "the-raiders")
BATTLES = 30
USERS = (2**23, 2**23 + 1)


class Cue(NamedTuple):
    user_id: int
    options: dict[str, str]


async def _rehearse(storage: Storage, number: int, length: int) -> list[Cue]:
    """Save a battle as server ``number``, and give legal actions to follow. Its dice are already decided."""
    chosen, whim = terms.read(SCENARIOS[number % len(SCENARIOS)]), random.Random(number)
    while True:
        async with storage.write(number) as db:
            await db.execute("DELETE FROM battles")
            battle = await starting.start(db, chosen.game, chosen.setup(), [Seat(each) for each in USERS], 1)
        for _ in range(whim.randint(1, 4)):
            if not battle.over:
                member = Member(storage, number, USERS[battle.to_act])
                battle = (await play.act(member, battle.id, moves.whole_turn)).battle
        game, state, cues = battle.game, battle.game.load(battle.saved), []
        dice, player = SeededDice(battle.seed, battle.dice_position), make_player("random", str(number))
        while (side := state.to_act) is not None and len(cues) <= length:
            action = player.choose(game, game.view(state, side))
            own = [model for model in game.models(state) if model.waiting and not state.question]
            tags = (m.tag for m in own if any(each.action == action for each in game.options(state, m.id)))
            tag = next(tags, "")
            cues.append(Cue(USERS[side], {"action": action.key} | ({"fighter": tag} if tag else {})))
            game.play(state, side, action, dice)
        if len(cues) > length:
            async with storage.write(number) as db:
                await db.execute(
                    "INSERT INTO panels SELECT ?1, 1, ?2, ?3, ?4, count(*), count(*) FROM events",
                    (battle.id, battle.revision, battle.state.turn, battle.to_act),
                )
            return cues


def prepare(folder: Path, servers: int, length: int) -> dict[int, list[Cue]]:
    """It runs in another process, so that it warms no cache of the one that is measured."""

    async def work() -> dict[int, list[Cue]]:
        models, storage = Storage(folder / "models"), Storage(folder / "servers")
        scripts = [await _rehearse(models, number, length) for number in range(BATTLES)]
        await models.close()
        storage.folder.mkdir()
        for server in range(1, servers + 1):
            shutil.copy(models.path(server % BATTLES), storage.path(server))
            async with storage.write(server) as db:
                await db.execute("UPDATE battles SET channel_id = ?1, home_id = ?1", (server,))
        await storage.close()
        return {server: scripts[server % BATTLES] for server in range(1, servers + 1)}

    return asyncio.run(work())


def usage() -> tuple[int, int, int]:
    """Peak memory in MB, threads and open files."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return (
        int(status["VmHWM"].split()[0]) // 1024,
        int(status["Threads"]),
        len(list(Path("/proc/self/fd").iterdir())),
    )


def spread(seconds: list[float]) -> str:
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=100)[98]
    figures = {"median": median, "99th percentile": high, "slowest": max(seconds)}
    return ", ".join(f"{name} {value * 1000:.0f} ms" for name, value in figures.items())


async def measure(folder: Path, scripts: dict[int, list[Cue]], actions: int, rate: float) -> int:
    due, undrawn, acks, maps = {}, {server: deque() for server in scripts}, [], []

    def hear(route: Route, has_file: bool) -> None:
        if route.path.endswith("/callback"):
            acks.append(time.perf_counter() - due.pop(route.webhook_token))
        elif has_file and undrawn.get(route.channel_id):
            maps.append(time.perf_counter() - undrawn[route.channel_id].popleft())

    bot, order = create_bot(folder, use_threads=False), random.Random(0).sample(list(scripts), len(scripts))
    async with stub_discord.running(bot, hear):
        await bot.timers.catch_up()
        tune()
        began, cpu, most = time.perf_counter(), time.process_time(), usage()
        for number in range(actions):
            lap, place = divmod(number, len(order))
            server, due[f"t{number}"] = order[place], began + number / rate
            undrawn[server].append(due[f"t{number}"])
            await asyncio.sleep(due[f"t{number}"] - time.perf_counter())
            cue = scripts[server][lap]
            stub_discord.slash(bot, server, cue.user_id, f"t{number}", "battle act", cue.options)
            if number % 20 == 0:
                most = tuple(map(max, most, usage()))
        await asyncio.gather(*(each for each in asyncio.all_tasks() if "CommandTree" in each.get_name()))
        cpu, most = time.process_time() - cpu, tuple(map(max, most, usage()))
    print(f"{len(scripts)} servers, {actions} actions at {rate:g} a second, {len(maps)} maps")
    print(f"acknowledged: {spread(acks)}\nmap ready: {spread(maps)}")
    print(f"an action: {cpu / actions * 1000:.1f} ms of CPU")
    print("at most {} MB, {} threads and {} open files".format(*most))
    return int(len(maps) != actions)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--rate", type=float, default=20, help="actions a second")
    args = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    actions = int(args.seconds * args.rate)
    with tempfile.TemporaryDirectory() as folder:
        with pool_of(1) as pool:
            scripts = pool.submit(prepare, Path(folder), args.servers, actions // args.servers + 1).result()
        return asyncio.run(measure(Path(folder), scripts, actions, args.rate))


if __name__ == "__main__":
    sys.exit(main())
