"""What the bot keeps for games at real tables: one of each kind to a channel, until it is packed up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from aiosqlite import Connection
from pydantic import BaseModel

from bot.battles.records import Member
from bot.battles.starting import new_seed
from rules.core.dice import Dice, SeededDice
from rules.core.errors import RefusalError
from rules.core.events import Event

S = TypeVar("S", bound=BaseModel)
Happening = Callable[[S, Dice], list[Event]]
"""Changes the state in place. If it refuses, nothing is saved."""


@dataclass(frozen=True)
class Kept(Generic[S]):
    id: int
    keeper_id: int
    """Who set it up."""
    opponent_id: int | None
    revision: int
    seed: str
    dice_position: int
    state: S


@dataclass(frozen=True)
class TableGames(Generic[S]):
    """All the games of one kind."""

    kind: str
    """Stored with each, and its noun in refusals."""
    model: type[S]
    command: str
    """What sets one up, or brings its panel back."""
    keeper: str
    """What refusals call the player who set it up."""

    def check(
        self, kept: Kept[S], member: Member, revision: int | None = None, *, keeper_only: bool = False
    ) -> None:
        allowed = (kept.keeper_id,) if keeper_only else (kept.keeper_id, kept.opponent_id)
        if member.id not in allowed and not member.arbitrator:
            who = self.keeper if keeper_only or not kept.opponent_id else "the two players"
            raise RefusalError(f"That is for {who} or an arbitrator.")
        if revision not in (None, kept.revision):
            raise RefusalError(
                f"The {self.kind} has changed since that message. Use the latest, or {self.command}."
            )

    async def in_channel(self, member: Member, channel_id: int) -> Kept[S] | None:
        async with member.storage.read(member.guild_id) as db:
            return await self._load(db, channel_id=channel_id)

    async def by_id(self, member: Member, game_id: int) -> Kept[S]:
        async with member.storage.read(member.guild_id) as db:
            return await self._existing(db, game_id)

    async def checked(
        self, member: Member, game_id: int, revision: int | None = None, *, keeper_only: bool = False
    ) -> Kept[S]:
        kept = await self.by_id(member, game_id)
        self.check(kept, member, revision, keeper_only=keeper_only)
        return kept

    async def create(
        self, member: Member, channel_id: int, set_up: Callable[[Dice], S], opponent_id: int | None
    ) -> Kept[S]:
        seed = new_seed()
        async with member.storage.write(member.guild_id) as db:
            if await self._load(db, channel_id=channel_id):
                raise RefusalError(
                    f"This channel already has a {self.kind}. Pack it up first, or use another channel."
                )
            dice = SeededDice(seed)
            state = set_up(dice)
            cursor = await db.execute(
                "INSERT INTO table_games "
                "(kind, channel_id, keeper_id, opponent_id, seed, dice_position, state) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (self.kind, channel_id, member.id, opponent_id, seed, dice.position, state.model_dump_json()),
            )
            return await self._existing(db, cursor.lastrowid or 0)

    async def name_opponent(self, member: Member, game_id: int, opponent_id: int) -> Kept[S]:
        async with member.storage.write(member.guild_id) as db:
            self.check(await self._existing(db, game_id), member, keeper_only=True)
            await db.execute("UPDATE table_games SET opponent_id = ? WHERE id = ?", (opponent_id, game_id))
            return await self._existing(db, game_id)

    async def change(
        self,
        member: Member,
        game_id: int,
        revision: int | None,
        happening: Happening[S],
        *,
        keeper_only: bool = False,
    ) -> tuple[Kept[S], list[Event]]:
        """A typed command has no revision: it applies to the game as it stands."""
        async with member.storage.write(member.guild_id) as db:
            kept = await self._existing(db, game_id)
            self.check(kept, member, revision, keeper_only=keeper_only)
            dice = SeededDice(kept.seed, kept.dice_position)
            events = happening(kept.state, dice)
            await db.execute(
                "UPDATE table_games SET revision = revision + 1, dice_position = ?, state = ? WHERE id = ?",
                (dice.position, kept.state.model_dump_json(), game_id),
            )
        return replace(kept, revision=kept.revision + 1, dice_position=dice.position), events

    async def pack_up(self, member: Member, game_id: int) -> Kept[S]:
        async with member.storage.write(member.guild_id) as db:
            kept = await self._existing(db, game_id)
            self.check(kept, member, keeper_only=True)
            await db.execute("DELETE FROM table_games WHERE id = ?", (game_id,))
        return kept

    async def _load(
        self, db: Connection, game_id: int | None = None, channel_id: int | None = None
    ) -> Kept[S] | None:
        rows = await db.execute_fetchall(
            "SELECT id, keeper_id, opponent_id, revision, seed, dice_position, state FROM table_games "
            "WHERE kind = ? AND (id = ? OR channel_id = ?)",
            (self.kind, game_id, channel_id),
        )
        for number, keeper_id, opponent_id, revision, seed, position, saved in rows:
            state = self.model.model_validate_json(saved)
            return Kept(number, keeper_id, opponent_id, revision, seed, position, state)
        return None

    async def _existing(self, db: Connection, game_id: int) -> Kept[S]:
        if kept := await self._load(db, game_id):
            return kept
        raise RefusalError(f"That {self.kind} has been packed up. Start another with {self.command}.")
