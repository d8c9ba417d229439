"""A challenge between two members. It is stored only while it waits for an answer."""

import asyncio
from dataclasses import asdict, replace
from typing import NamedTuple

from aiosqlite import Connection

from bot.battles import starting
from bot.battles.records import Battle, Member, Seat
from bot.battles.terms import Terms
from rules.core.errors import RefusalError


class Challenge(NamedTuple):
    id: int
    challenger_id: int
    challenged_id: int
    terms: Terms

    @property
    def board_is_open(self) -> bool:
        """The challenged member's side chooses the terrain."""
        return self.terms.played.picks_board == 1 - self.terms.side


async def issue(member: Member, challenged_id: int, terms: Terms) -> Challenge:
    challenge = Challenge(0, member.id, challenged_id, terms)
    if challenged_id == member.id:
        raise RefusalError("You cannot challenge yourself. To play alone, use /battle solo.")
    if terms.board and challenge.board_is_open:
        chooser = terms.played.roles[1 - terms.side]
        raise RefusalError(f"In {terms.played.name} the {chooser} choose the board. Leave board out.")
    async with member.storage.write(member.guild_id) as db:
        ((challenge_id,),) = await db.execute_fetchall(
            "INSERT INTO challenges (challenger_id, challenged_id, scenario, side, force, enemy, board,"
            " by_hand) VALUES (:challenger, :challenged, :scenario, :side, :force, :enemy, :board, :by_hand)"
            " RETURNING id",
            {"challenger": member.id, "challenged": challenged_id, **asdict(terms)},
        )
    return challenge._replace(id=challenge_id)


async def choose(
    member: Member, challenge_id: int, *, force: str | None = None, board: str | None = None
) -> Challenge:
    """The challenged member's force, or their board where that is theirs to choose."""
    async with member.storage.write(member.guild_id) as db:
        challenge = await _put_to(db, member, challenge_id)
        if board and not challenge.board_is_open:
            raise RefusalError("The board is not yours to choose in this scenario.")
        terms = challenge.terms
        terms = replace(terms, enemy=force or terms.enemy, board=board or terms.board)
        await asyncio.to_thread(terms.game.check, terms.setup())
        await db.execute(
            "UPDATE challenges SET enemy = ?, board = ? WHERE id = ?",
            (terms.enemy, terms.board, challenge_id),
        )
    return challenge._replace(terms=terms)


async def accept(
    member: Member, challenge_id: int, channel_id: int, *, by_hand: bool
) -> tuple[Challenge, Battle]:
    async with member.storage.write(member.guild_id) as db:
        challenge = await _put_to(db, member, challenge_id)
        terms = challenge.terms
        seats = [Seat(user_id=challenge.challenged_id)]
        seats.insert(terms.side, Seat(user_id=challenge.challenger_id))
        await _close(db, challenge_id)
        setup = terms.setup(enemy_by_hand=by_hand)
        return challenge, await starting.start(db, terms.game, setup, seats, channel_id)


async def decline(member: Member, challenge_id: int) -> Challenge:
    async with member.storage.write(member.guild_id) as db:
        challenge = await _put_to(db, member, challenge_id)
        await _close(db, challenge_id)
    return challenge


async def withdraw(member: Member, challenge_id: int) -> Challenge:
    async with member.storage.write(member.guild_id) as db:
        challenge = await _load(db, challenge_id)
        if member.id != challenge.challenger_id:
            raise RefusalError("Only the member who made this challenge can withdraw it.")
        await _close(db, challenge_id)
    return challenge


async def _put_to(db: Connection, member: Member, challenge_id: int) -> Challenge:
    challenge = await _load(db, challenge_id)
    if member.id != challenge.challenged_id:
        raise RefusalError("Only the member who was challenged can answer.")
    return challenge


async def _load(db: Connection, challenge_id: int) -> Challenge:
    for row in await db.execute_fetchall("SELECT * FROM challenges WHERE id = ?", (challenge_id,)):
        terms = Terms(
            row["scenario"], row["side"], row["force"], row["enemy"], row["board"], bool(row["by_hand"])
        )
        return Challenge(challenge_id, row["challenger_id"], row["challenged_id"], terms)
    raise RefusalError("That challenge has already been answered or withdrawn.")


async def _close(db: Connection, challenge_id: int) -> None:
    await db.execute("DELETE FROM challenges WHERE id = ?", (challenge_id,))
