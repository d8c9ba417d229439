"""A battle as it is stored."""

from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from bot.storage import Storage
from rules import games
from rules.core.engine import Game, Scenario, State
from rules.core.errors import RefusalError
from rules.core.events import Event


class Member(NamedTuple):
    """Whoever is asking, and the way to their server's data."""

    storage: Storage
    guild_id: int
    id: int
    arbitrator: bool = False
    """They have Manage Server."""
    roles: frozenset[int] = frozenset()
    name: str = ""


class Seat(NamedTuple):
    """Who holds a side: a member, or one of the bot's players."""

    user_id: int | None = None
    bot: str | None = None


class Entry(NamedTuple):
    """An event in a battle's log. Numbers count from 0."""

    number: int
    event: Event
    undone: bool = False


class StaleError(RefusalError):
    """A control from before the battle's latest change."""


_recent: deque[tuple[str, State]] = deque(maxlen=16)


def remember(saved: str, state: State) -> None:
    """A state that has just been saved, and will not change again, need not be read back to be shown."""
    _recent.append((saved, state))


@dataclass(frozen=True)
class Battle:
    id: int
    game_id: str
    seats: tuple[Seat, ...]
    channel_id: int
    revision: int
    to_act: int | None
    undo_asked_by: int | None
    seed: str = field(repr=False)
    dice_position: int
    saved: str = field(repr=False)

    @property
    def game(self) -> Game[Any]:
        return games.game(self.game_id)

    @cached_property
    def state(self) -> State:
        """For reading only."""
        known = (state for saved, state in _recent.copy() if saved == self.saved)
        state: State = next(known, None) or self.game.load(self.saved)
        return state

    @property
    def scenario(self) -> Scenario:
        return self.game.scenarios()[self.state.scenario]

    @property
    def over(self) -> bool:
        return self.to_act is None

    def side_of(self, user_id: int) -> int | None:
        return next((side for side, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def check(self, user_id: int, revision: int | None = None) -> int:
        """The member's side, provided that they play in this battle and it stands where they saw it."""
        side = self.side_of(user_id)
        if side is None:
            raise RefusalError(f"You are not playing in battle {self.id}. Start your own with /battle solo.")
        self.check_current(revision)
        return side

    def check_current(self, revision: int | None) -> None:
        if self.over:
            raise StaleError(f"Battle {self.id} is over.")
        if revision not in (None, self.revision):
            raise StaleError(
                "That control is out of date: the battle has moved on, so nothing was done. "
                "Use the newest panel, or bring it back with /battle map."
            )

    def check_turn(self, side: int) -> None:
        if side != self.to_act:
            waited_for = self.state.names[1 - side]
            raise RefusalError(f"It is not your turn: the battle is waiting for {waited_for}.")
