"""Voiding a match: it leaves the standings and, while that is safe, both rosters go back to before it."""

from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.battles import endings, store
from bot.battles.records import Member
from bot.leagues import finding, match_store
from bot.leagues.arbitration import Ruling
from bot.leagues.match_store import Meeting
from bot.leagues.office import change
from rules.core.campaign import Office
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.names import either, fold

RULE = "core.correction"


class Kept(NamedTuple):
    roster_id: int
    history_id: int
    saved: str


async def void(member: Member, league_id: int, match_id: int, reason: str, *, restore: bool = True) -> Ruling:
    """A match that is under way is always restored: nothing else frees its rosters."""
    async with finding.arbitrating(member, league_id) as (db, league):
        meeting = await match_store.load(db, match_id, league)
        if meeting.stage == "void":
            raise RefusalError(f"Match {match_id} is already void.")
        text, battle_id = await annul(db, meeting, restore=restore)
        await finding.log_correction(db, league, member, text, reason)
    return Ruling(league, text, reason, match_id=match_id, battle_id=battle_id)


async def annul(db: Connection, meeting: Meeting, *, restore: bool = True) -> tuple[str, int | None]:
    """Gives what was done, and the battle that was called off."""
    kept, moved_on = await _kept(db, meeting)
    text = f"Voided match {meeting.id}, {meeting.title}."
    if meeting.over and (moved_on or not restore):
        why = f", since {either(moved_on, 'and')} can no longer be put back" if moved_on else ""
        text += f" It is dropped from the standings only, and the rosters stay as they are{why}."
    else:
        await _restore(db, meeting, kept)
        text += f" {'Both rosters are' if kept[1:] else 'The roster is'} back as before it."
    await db.execute(
        "UPDATE matches SET stage = 'void', winner = NULL, revision = revision + 1 WHERE id = ?",
        (meeting.id,),
    )
    await db.execute("UPDATE fixtures SET match_id = NULL WHERE match_id = ?", (meeting.id,))
    await db.execute("DELETE FROM kept_rosters WHERE match_id = ?", (meeting.id,))
    await match_store.recount(db, meeting)
    battle_id = meeting.battle_id if meeting.stage == "board" else None
    if battle_id:
        event = Event(rule=RULE, text=f"An arbitrator voided match {meeting.id}.")
        await endings.call_off(db, await store.load(db, battle_id), event)
    return text, battle_id


async def _kept(db: Connection, meeting: Meeting) -> tuple[list[Kept], list[str]]:
    """The rosters that can be put back, and the names of those that cannot."""
    kept, moved_on = [], []
    for side in meeting.sides:
        rows = await db.execute_fetchall(
            "SELECT roster_id, history_id, saved FROM kept_rosters WHERE roster_id = ? AND match_id = ?"
            " AND NOT EXISTS (SELECT 1 FROM rosters WHERE league_id = ? AND (user_id = ? OR key = ?)"
            " AND id != roster_id AND status != 'disbanded')",
            (side.roster_id, meeting.id, meeting.league.id, side.user_id, side.key),
        )
        kept += [Kept(*row) for row in rows]
        if side.roster_id and not rows:
            moved_on.append(side.name)
    return kept, moved_on


async def _restore(db: Connection, meeting: Meeting, kept: list[Kept]) -> None:
    league = meeting.league
    for each in kept:
        # The office holds no disbanded roster, and a later recruit may be given a forgotten one's id.
        await db.execute("UPDATE rosters SET status = 'active' WHERE id = ?", (each.roster_id,))
        await db.execute("UPDATE history SET member = NULL WHERE roster_id = ? AND id > ?", each[:2])

    def work(office: Office[Any]) -> None:
        rosters = [league.campaign.roster_type.model_validate_json(each.saved) for each in kept]
        now = {roster.key: office.rosters.pop(roster.key).name for roster in rosters}
        taken = {fold(other.name) for other in office.rosters.values()}
        for roster in rosters:
            if fold(roster.name) in taken:
                roster.name = now[roster.key]
            office.rosters[roster.key] = roster
            office.log(roster, RULE, f"Match {meeting.id} is void: everything since it began is undone.")

    await change(db, league, work)
