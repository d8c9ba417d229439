"""Which battle a member means, and what they may read of it."""

import re

from aiosqlite import Connection

from bot.battles import store
from bot.battles.records import Battle, Entry, Member
from rules.core.errors import RefusalError
from rules.core.names import either, fold


async def by_id(member: Member, battle_id: int) -> Battle:
    async with member.storage.read(member.guild_id) as db:
        return await store.load(db, battle_id)


async def numbered(member: Member, typed: str) -> Battle:
    match = re.fullmatch(r"(?:battle)?([0-9]{1,12})", fold(typed))
    if not match:
        raise RefusalError("Give the battle's number, such as 3. It is on the battle's panel.")
    return await by_id(member, int(match[1]))


async def running(member: Member) -> list[Battle]:
    async with member.storage.read(member.guild_id) as db:
        return [await store.load(db, battle_id) for battle_id, _, _ in await store.running(db, member.id)]


async def meant(member: Member, channel_id: int, *, watching: bool = False) -> Battle:
    """Their battle in this channel (the one they played in last, of several), or else their only one.

    ``watching`` also admits the channel's latest battle, whoever's it is and even if it is over.
    """
    async with member.storage.read(member.guild_id) as db:
        own = await store.running(db, member.id)
        here = [battle_id for battle_id, _, channel in own if channel == channel_id]
        if not here and watching:
            here = await _latest_in(db, channel_id)
        if here or len(own) == 1:
            return await store.load(db, here[0] if here else own[0][0])
    if not own:
        raise RefusalError("You have no battle running. Start one with /battle solo.")
    named = either([f"battle {battle_id} ({scenario})" for battle_id, scenario, _ in own], "and")
    raise RefusalError(
        f"You are playing {named}. Type this in the thread or channel of the one you mean; "
        "/battle map with its number leads there."
    )


async def _latest_in(db: Connection, channel_id: int) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT id FROM battles WHERE channel_id = ? ORDER BY id DESC LIMIT 1", (channel_id,)
    )
    return [battle_id for (battle_id,) in rows]


async def attend(member: Member, battle_id: int) -> None:
    """Point the member's typed commands at this battle, where several of theirs share a channel."""
    async with member.storage.write(member.guild_id) as db:
        await store.touch(db, battle_id, member.id)


async def log(
    member: Member, battle_id: int, first: int = 0, last: int = store.LAST
) -> tuple[Battle, list[Entry]]:
    """What the member may read: their own side's secrets, and everybody's once the battle is over."""
    async with member.storage.read(member.guild_id) as db:
        battle = await store.load(db, battle_id)
        readers = [side for side in (0, 1) if battle.over or side == battle.side_of(member.id)]
        return battle, await store.entries(db, battle_id, first, last, readers=readers)
