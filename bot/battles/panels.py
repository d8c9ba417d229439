"""How much of a battle its channel has been shown, so that a post that failed is made good by the next."""

from typing import NamedTuple

from bot.battles import store
from bot.battles.records import Battle, Entry, Member


class Panel(NamedTuple):
    message_id: int | None = None
    revision: int | None = None
    turn: int | None = None
    to_act: int | None = None
    report_from: int = 0
    """The first entry that no finished report holds."""
    marks_from: int = 0
    """The first entry whose moves and shots the map shows."""


async def load(member: Member, battle_id: int) -> tuple[Battle, Panel | None, list[Entry]]:
    """The battle, its panel unless it has yet to be announced, and the public entries the panel needs."""
    async with member.storage.read(member.guild_id) as db:
        rows = await db.execute_fetchall(
            "SELECT message_id, revision, turn, to_act, report_from, marks_from FROM panels"
            " WHERE battle_id = ?",
            (battle_id,),
        )
        panel = next((Panel(*row) for row in rows), None)
        first = min(panel.report_from, panel.marks_from) if panel else 0
        return await store.load(db, battle_id), panel, await store.entries(db, battle_id, first)


async def homes(member: Member, battle_id: int) -> list[int]:
    """The channels that could take a battle in: the one it began in, and its league's."""
    async with member.storage.read(member.guild_id) as db:
        (row,) = await db.execute_fetchall(
            "SELECT home_id, leagues.channel_id FROM battles LEFT JOIN matches ON battle_id = battles.id"
            " LEFT JOIN leagues ON leagues.id = league_id WHERE battles.id = ?",
            (battle_id,),
        )
    return [channel_id for channel_id in row if channel_id]


async def save(member: Member, battle_id: int, channel_id: int, panel: Panel) -> None:
    async with member.storage.write(member.guild_id) as db:
        await db.execute(
            "INSERT OR REPLACE INTO panels (battle_id, message_id, revision, turn, to_act, report_from,"
            " marks_from) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (battle_id, *panel),
        )
        await db.execute(
            "UPDATE battles SET channel_id = :channel WHERE id = :battle AND channel_id != :channel",
            {"channel": channel_id, "battle": battle_id},
        )
