"""A working copy of a battle, on which members and the bot play. It is thrown away unless it is saved."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bot import workers
from bot.battles.records import Seat
from rules import games
from rules.core.dice import SeededDice
from rules.core.engine import Action, Game, State
from rules.core.events import Event
from rules.players import make_player, play_turn

T = TypeVar("T")

THINKER = "hard"
"""The player that is slow enough to be sent to a worker process."""


class Frame(NamedTuple):
    """The battle as a turn began."""

    after: int
    """How many events came before it."""
    saved: str


@dataclass
class Table:
    game: Game[Any]
    state: State
    seats: Sequence[Seat]
    dice: SeededDice
    whim: str
    """The seed of the bot's own choices, which owes nothing to the dice's."""
    events: list[Event] = field(default_factory=list)
    bot_played: bool = False
    mover: int | None = None
    """The side whose move this is."""
    frames: list[Frame] = field(default_factory=list)

    def __post_init__(self) -> None:
        # A table that comes with events has just been set up, perhaps as far as its first turn.
        self._turn = 0 if self.events else self.state.turn
        self.took([])

    def took(self, events: Sequence[Event]) -> None:
        """Note what was just played on the state."""
        self.events += events
        if self.state.turn != self._turn and not self.state.result:
            self._turn = self.state.turn
            self.frames.append(Frame(len(self.events), self.state.model_dump_json()))

    def play(self, side: int, action: Action) -> None:
        self.took(self.game.play(self.state, side, action, self.dice))

    def play_as(self, side: int, player_name: str) -> None:
        whim = f"{self.whim}:{len(self.events)}"
        if player_name == THINKER:
            saved = self.state.model_dump_json()
            saved, self.dice, events = workers.apart(_think, self.game.id, saved, side, whim, self.dice)
            self.state = self.game.load(saved)
        else:
            events = play_turn(self.game, self.state, side, make_player(player_name, whim), self.dice)
        self.took(events)

    def play_bots(self) -> None:
        """Play on until the battle waits for a member, or is over."""
        while (side := self.state.to_act) is not None and (bot := self.seats[side].bot):
            self.play_as(side, bot)
            self.bot_played = True


def _think(
    game_id: str, saved: str, side: int, whim: str, dice: SeededDice
) -> tuple[str, SeededDice, list[Event]]:
    game = games.game(game_id)
    state = game.load(saved)
    events = play_turn(game, state, side, make_player(THINKER, whim), dice)
    return state.model_dump_json(), dice, events


async def in_thread(seats: Sequence[Seat], work: Callable[[], T]) -> T:
    """Run a table's work. A wait for the thinker holds none of the threads that other battles need."""
    run = workers.patiently if any(seat.bot == THINKER for seat in seats) else asyncio.to_thread
    return await run(work)
