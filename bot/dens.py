"""Spyrer dens at real tables: one to a channel, kept until it is packed up."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.battles.records import Member
from bot.battles.starting import new_seed
from rules.core.dice import Dice, SeededDice
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.spyrer import table
from rules.spyrer.table import Den
from rules.spyrer.table_words import read_spyrers


@dataclass(frozen=True)
class KeptDen:
    id: int
    keeper_id: int
    """The Spyrer player."""
    attacker_id: int | None
    revision: int
    seed: str
    dice_position: int
    den: Den

    def check(self, member: Member, revision: int | None = None, *, keeper_only: bool = False) -> None:
        allowed = (self.keeper_id,) if keeper_only else (self.keeper_id, self.attacker_id)
        if member.id not in allowed and not member.arbitrator:
            who = "the Spyrer player" if keeper_only or not self.attacker_id else "the two players"
            raise RefusalError(f"That is for {who} or an arbitrator.")
        if revision not in (None, self.revision):
            raise RefusalError("The den has changed since that message. Use the latest, or /spyrer defences.")


async def _load(db: Connection, den_id: int | None = None, channel_id: int | None = None) -> KeptDen | None:
    rows = await db.execute_fetchall(
        "SELECT id, keeper_id, attacker_id, revision, seed, dice_position, state FROM dens "
        "WHERE id = ? OR channel_id = ?",
        (den_id, channel_id),
    )
    for number, keeper_id, attacker_id, revision, seed, position, state in rows:
        return KeptDen(
            number, keeper_id, attacker_id, revision, seed, position, Den.model_validate_json(state)
        )
    return None


async def _existing(db: Connection, den_id: int) -> KeptDen:
    if kept := await _load(db, den_id):
        return kept
    raise RefusalError("That den has been packed up. Start another with /spyrer defences.")


async def in_channel(member: Member, channel_id: int) -> KeptDen | None:
    async with member.storage.read(member.guild_id) as db:
        return await _load(db, channel_id=channel_id)


async def by_id(member: Member, den_id: int) -> KeptDen:
    async with member.storage.read(member.guild_id) as db:
        return await _existing(db, den_id)


async def create(member: Member, channel_id: int, spyrers: str, attacker_id: int | None) -> KeptDen:
    seed, names = new_seed(), read_spyrers(spyrers)
    async with member.storage.write(member.guild_id) as db:
        if await _load(db, channel_id=channel_id):
            raise RefusalError("This channel already has a den. Pack it up first, or use another channel.")
        dice = SeededDice(seed)
        den = table.set_up(names, dice)
        cursor = await db.execute(
            "INSERT INTO dens (channel_id, keeper_id, attacker_id, seed, dice_position, state) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (channel_id, member.id, attacker_id, seed, dice.position, den.model_dump_json()),
        )
        return await _existing(db, cursor.lastrowid or 0)


async def name_attacker(member: Member, den_id: int, attacker_id: int) -> KeptDen:
    async with member.storage.write(member.guild_id) as db:
        (await _existing(db, den_id)).check(member, keeper_only=True)
        await db.execute("UPDATE dens SET attacker_id = ? WHERE id = ?", (attacker_id, den_id))
        return await _existing(db, den_id)


async def change(
    member: Member,
    den_id: int,
    revision: int,
    happening: Callable[[Den, Dice], list[Event]],
    *,
    keeper_only: bool = False,
) -> tuple[KeptDen, list[Event]]:
    async with member.storage.write(member.guild_id) as db:
        kept = await _existing(db, den_id)
        kept.check(member, revision, keeper_only=keeper_only)
        dice = SeededDice(kept.seed, kept.dice_position)
        events = happening(kept.den, dice)
        await db.execute(
            "UPDATE dens SET revision = revision + 1, dice_position = ?, state = ? WHERE id = ?",
            (dice.position, kept.den.model_dump_json(), den_id),
        )
    return replace(kept, revision=revision + 1, dice_position=dice.position), events


async def pack_up(member: Member, den_id: int) -> KeptDen:
    async with member.storage.write(member.guild_id) as db:
        kept = await _existing(db, den_id)
        kept.check(member, keeper_only=True)
        await db.execute("DELETE FROM dens WHERE id = ?", (den_id,))
    return kept
