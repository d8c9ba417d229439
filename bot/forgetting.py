"""Deleting a member's data, or a whole server's. Nothing of either is left in the file."""

import re

from aiosqlite import Connection

from bot.leagues import match_store, office, voiding
from bot.leagues.office import League
from bot.storage import Storage

NOBODY = "A former member"
_SMALLEST_DISCORD_ID = 2**22
DELETED = {
    "standing_orders": ("user_id",),
    "habits": ("user_id",),
    "absences": ("user_id",),
    "imports": ("user_id",),
    "rosters": ("user_id",),
    "challenges": ("challenger_id", "challenged_id"),
    "league_challenges": ("challenger_id", "challenged_id"),
    "table_games": ("keeper_id",),
    "leagues": ("solo_id",),
}
"""By table, the columns that make a row the member's own."""
ANONYMOUS = {
    "league_members": ("user_id",),
    "corrections": ("user_id",),
    "matches": ("first_user", "second_user", "reporter_id"),
    "match_panels": ("asked_id",),
    "fixtures": ("first_user", "second_user", "absent_user"),
    "standings": ("user_id",),
    "table_games": ("opponent_id",),
}
"""Rows that other members' results rest on. They stay, under an id that is nobody's."""


async def forget_member(storage: Storage, guild_id: int, user_id: int) -> None:
    async with storage.write(guild_id) as db:
        rows = await db.execute_fetchall(
            "SELECT league_id, name FROM league_members WHERE user_id = ?", (user_id,)
        )
        for league_id, name in rows:
            await _leave(db, await office.load_league(db, league_id), user_id, name)
        await db.execute(
            "DELETE FROM battles WHERE id IN (SELECT battle_id FROM seats WHERE user_id = ?)", (user_id,)
        )
        for table, columns in DELETED.items():
            await db.execute(f"DELETE FROM {table} WHERE ? IN ({', '.join(columns)})", (user_id,))
        ((alias,),) = await db.execute_fetchall(
            "SELECT coalesce(max(user_id), 0) + 1 FROM league_members WHERE user_id BETWEEN 1 AND ?",
            (_SMALLEST_DISCORD_ID,),
        )
        for table, columns in ANONYMOUS.items():
            for column in columns:
                await db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (alias, user_id))
    await storage.scrub(guild_id)


async def _leave(db: Connection, league: League, user_id: int, name: str) -> None:
    """Their roster is disbanded before it is deleted, so that its captives go free."""
    for meeting in await match_store.running(db, league, user_id):
        await voiding.annul(db, meeting)
    own = [key for key, row in (await office.roster_rows(db, league)).items() if row.user_id == user_id]
    if own:
        await office.change(
            db, league, lambda opened: league.campaign.disband(opened, opened.rosters[own[0]])
        )
    await db.execute(
        "UPDATE league_members SET name = ?, dropped_out = 1 WHERE league_id = ? AND user_id = ?",
        (NOBODY, league.id, user_id),
    )
    mention = re.compile(rf"<@!?{user_id}>|(?<!\w){re.escape(name)}(?!\w)")
    rulings = await db.execute_fetchall(
        "SELECT id, text, reason FROM corrections WHERE league_id = ?", (league.id,)
    )
    await db.executemany(
        "UPDATE corrections SET text = ?, reason = ? WHERE id = ?",
        [(*(mention.sub(NOBODY.lower(), each) for each in texts), number) for number, *texts in rulings],
    )


async def erase_server(storage: Storage, guild_id: int) -> None:
    """The empty file stays, to remember which ids old buttons carry."""
    async with storage.write(guild_id) as db:
        for (table,) in await db.execute_fetchall(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        ):
            await db.execute(f"DELETE FROM {table}")
    await storage.scrub(guild_id)
    pattern = storage.copy_path(guild_id, "*")
    for copy in pattern.parent.glob(f"{pattern.name}*"):
        copy.unlink()
