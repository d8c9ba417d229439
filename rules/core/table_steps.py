"""Steps of a game at a real table, the last of which can be taken back."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from rules.core.dice import Dice
from rules.core.errors import RefusalError
from rules.core.events import Event, Referee


class Undoable(Protocol):
    before: Any
    """As it was before the last thing that happened, or None."""

    def model_copy(self, *, deep: bool) -> Any: ...


S = TypeVar("S", bound=Undoable)


def take(step: Callable[[S, Referee], object], state: S, dice: Dice) -> list[Event]:
    """Play a step so that it can be undone."""
    referee, state.before = Referee(dice), None
    before = state.model_copy(deep=True)
    step(state, referee)
    state.before = before
    return referee.events


def undo(state: Undoable, dice: Dice) -> list[Event]:
    """The dice are not wound back, so the same step rolls afresh."""
    if state.before is None:
        raise RefusalError("Only the last thing that happened can be undone.")
    for field, value in state.before:
        setattr(state, field, value)
    return [Event(rule="core.undo", text="The last step is taken back, with whatever it rolled.")]
