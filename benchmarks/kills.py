"""Kills a playing process with SIGKILL at random moments, and checks its file after each.

Run it with ``python -m benchmarks.kills --kills 200``. Each process plays on from the file that the last one
left, with a battle of each game going at once. An action is acknowledged when the write path returns.
"""

import argparse
import asyncio
import hashlib
import json
import multiprocessing
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from bot.battles import finding, moves, play, starting, store, terms
from bot.battles.records import Member, Seat
from bot.storage import Storage
from rules import games
from rules.players import make_player

SERVER = 1
SCENARIOS = ("gang-fight", "water-guild", "cruiser-clash")


def fingerprint(saved: str) -> str:
    return hashlib.sha256(saved.encode()).hexdigest()


async def keep_playing(storage: Storage, scenario: str, first_user: int, acks) -> None:
    chosen, player = terms.read(scenario), make_player("random", str(time.time()))
    while True:
        async with storage.write(SERVER) as db:
            running = await store.running(db, first_user)
            if not running:
                await starting.start(
                    db, chosen.game, chosen.setup(), [Seat(first_user), Seat(first_user + 1)], 1
                )
                continue
        battle = await finding.by_id(Member(storage, SERVER, first_user), running[0][0])
        while (side := battle.to_act) is not None:
            action = player.choose(battle.game, battle.game.view(battle.state, side))
            member = Member(storage, SERVER, first_user + side)
            battle = (await play.act(member, battle.id, moves.action(action), battle.revision)).battle
            acks.send((battle.id, battle.revision, fingerprint(battle.saved)))


def victim(folder: Path, acks) -> None:
    async def all_three() -> None:
        storage = Storage(folder)
        await asyncio.gather(
            *(keep_playing(storage, each, 10 + 2 * n, acks) for n, each in enumerate(SCENARIOS))
        )

    asyncio.run(all_three())


def check(path: Path, acked: dict[int, tuple[int, str]]) -> int:
    """Gives how many actions were saved but not yet acknowledged."""
    ahead = 0
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        battles = db.execute(
            "SELECT id, game, revision, to_act, dice_position, state FROM battles"
        ).fetchall()
        assert acked.keys() <= {each[0] for each in battles}, "a battle is lost"
        for number, game, revision, to_act, position, saved in battles:
            last, state = acked.get(number, (0, fingerprint(saved)))
            assert (revision, fingerprint(saved)) == (last, state) or revision == last + 1, (
                "an action is lost"
            )
            log = db.execute("SELECT event, revision FROM events WHERE battle_id = ?", (number,)).fetchall()
            dice = sum(len(faces) for event, _ in log for _, faces in json.loads(event).get("rolls", ()))
            assert dice == position, "the log and the state disagree"
            assert max(each or 0 for _, each in log) <= revision, "the log is ahead of the state"
            assert games.game(game).load(saved).to_act == to_act
            ((undoable,),) = db.execute("SELECT max(revision) FROM snapshots WHERE battle_id = ?", (number,))
            assert undoable == (None if to_act is None else revision or None), "undo and the state disagree"
            ahead += revision - last
            acked[number] = revision, fingerprint(saved)
    return ahead


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, whim = parser.parse_args().kills, random.Random(0)
    games.scenarios()
    # Forked, so that each victim starts with the rules loaded.
    context, acked, totals = multiprocessing.get_context("fork"), {}, Counter()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(kills):
            heard, acks = context.Pipe(duplex=False)
            process = context.Process(target=victim, args=(Path(folder), acks))
            process.start()
            acks.close()
            assert heard.poll(120), "play does not go on"
            time.sleep(whim.uniform(0, 0.5))
            assert process.is_alive(), "play stopped with a fault"
            process.kill()
            process.join()
            with heard, suppress(EOFError):
                while True:
                    number, *state = heard.recv()
                    acked[number], totals["actions"] = tuple(state), totals["actions"] + 1
            totals["ahead"] += check(Storage(Path(folder)).path(SERVER), acked)
    print(f"{kills} kills in {len(acked)} battles: all {totals['actions']} acknowledged actions were kept.")
    print(f"{totals['ahead']} more were saved whole but not yet acknowledged.")


if __name__ == "__main__":
    sys.exit(main())
