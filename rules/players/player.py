"""What a bot player is, and the one that knows nothing of any game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.core.engine import Action, Game, State

_MAIN_MENU_WEIGHT = 4
"""Otherwise it would spend much of a battle turning on the spot."""


class GroupOrder(NamedTuple):
    id: str
    label: str
    detail: str


class Player(ABC):
    def __init__(self, seed: str) -> None:
        self.whim = random.Random(seed)

    @abstractmethod
    def choose(self, game: Game[Any], view: State) -> Action:
        """A legal action for the side to act, given the state as that side knows it."""


class RandomPlayer(Player):
    """Gives each waiting model any one of its options, and then moves on."""

    def choose(self, game: Game[Any], view: State) -> Action:
        waiting = [model for model in game.models(view) if model.waiting] if view.turn else []
        options = game.options(view, self.whim.choice(waiting).id) if waiting else []
        if options:
            weights = [_MAIN_MENU_WEIGHT if option.menu == "main" else 1 for option in options]
            return self.whim.choices(options, weights)[0].action
        options = game.options(view)
        return (self.whim.choice(options) if view.question else options[0]).action


class Levels(NamedTuple):
    """A game's three players, each made from the seed of its whims.

    A player may be made afresh at any point in a battle, so what it remembers can only save it work.
    It bounds its thinking by counts, never by a clock: the same view and whims give the same choice.
    """

    easy: Callable[[str], Player]
    normal: Callable[[str], Player]
    hard: Callable[[str], Player]


class Captain(NamedTuple):
    """What the bot knows of one game. Its functions are given the view of the side to act."""

    levels: Levels
    orders: Callable[[Any], list[GroupOrder]]
    next_action: Callable[[Any, str], Action | None]
    """The next step of a group order, or None once it has been carried out."""
    hint: str
    """What a newcomer is told about group orders, as markdown."""
