"""Two processes share one data folder, each with one of two shards, while every server has a reminder due.

Run it with ``python -m benchmarks.shards``. It fails unless each server is reminded once, by its own process.
"""

import asyncio
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import stub_discord
from bot.app import create_bot
from bot.battles import starting, terms
from bot.battles.records import Seat
from bot.storage import Storage
from bot.workers import pool_of

SERVERS = [number << 22 for number in range(10, 16)]
LATER = 2 * 24 * 60 * 60


async def prepare(folder: Path) -> None:
    storage, chosen = Storage(folder / "servers"), terms.read("cruiser-clash")
    for server in SERVERS:
        async with storage.write(server) as db:
            await starting.start(db, chosen.game, chosen.setup(), [Seat(2**23), Seat(2**24)], server)
    await storage.close()


def serve(folder: Path, shard: int) -> tuple[int, list[int]]:
    """Gives its process id, and the server of each panel that it posted."""
    posted = []

    async def run() -> None:
        bot = create_bot(folder, shard_count=2, shard_ids=[shard], clock=lambda: time.time() + LATER)
        async with stub_discord.running(
            bot, lambda route, has_map: has_map and posted.append(route.channel_id)
        ):
            await bot.timers.catch_up()

    asyncio.run(run())
    return os.getpid(), sorted(posted)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, pool_of(1) as first, pool_of(1) as second:
        asyncio.run(prepare(Path(folder)))
        jobs = [
            pool.submit(partial(serve, Path(folder)), shard) for shard, pool in enumerate((first, second))
        ]
        results = [job.result() for job in jobs]
    for shard, (process, posted) in enumerate(results):
        print(f"Shard {shard}, in process {process}, posted in servers {posted}")
    return int([posted for _, posted in results] != [SERVERS[0::2], SERVERS[1::2]])


if __name__ == "__main__":
    sys.exit(main())
