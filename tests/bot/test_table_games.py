import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot import dens
from bot.battles.records import Member
from bot.dens import DENS
from bot.storage import Storage
from bot.storage.schema import read_migrations
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.spyrer import table

GUILD, CHANNEL, ANN, BOB = 1, 20, 300, 4000


@pytest.fixture
async def ann(tmp_path):
    storage = Storage(tmp_path)
    yield Member(storage, GUILD, ANN, False, frozenset(), "Ann")
    await storage.close()


@pytest.mark.parametrize("kept_ids", [[], [7]])
async def test_older_dens_keep_their_ids_and_a_packed_ones_id_is_never_reused(ann, tmp_path, kept_ids):
    den = table.set_up(["Orrus"], SeededDice("seed"))
    with closing(sqlite3.connect(ann.storage.path(GUILD))) as db:
        db.executescript(";".join([*read_migrations()[:3], "PRAGMA user_version = 3"]))
        rows = [
            (each, CHANNEL + each, ANN, BOB, 5, "seed", 2, den.model_dump_json()) for each in (*kept_ids, 9)
        ]
        db.executemany("INSERT INTO dens VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        db.execute("DELETE FROM dens WHERE id = 9")
        db.commit()
    for den_id in kept_ids:
        kept, _ = await DENS.change(ann._replace(id=BOB), den_id, 5, table.next_turn)
        assert (kept.seed, kept.dice_position, kept.revision) == ("seed", 2, 6)
        assert kept.state.turn == den.turn + 1
        assert await DENS.in_channel(ann, CHANNEL + den_id) == kept
    assert (await dens.create(ann, CHANNEL, "Yeld", None)).id == 10


async def test_a_channel_holds_one_game_of_each_kind_and_neither_answers_for_the_other(ann):
    lairs = replace(DENS, kind="lair")
    den = await dens.create(ann, CHANNEL, "Yeld", None)
    lair = await lairs.create(ann, CHANNEL, lambda dice: den.state, None)
    assert [(await kind.in_channel(ann, CHANNEL)).id for kind in (DENS, lairs)] == [den.id, lair.id]
    with pytest.raises(RefusalError, match="That lair has been packed up"):
        await lairs.pack_up(ann, den.id)
