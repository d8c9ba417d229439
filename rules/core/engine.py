"""The contract between a game and everything that drives it: state + action + dice -> state + events.

A battle has two sides, 0 and 1. The saved state is the whole truth, so whatever is waiting on a
player, such as a move stopped under fire, is data in it. The engine knows nothing of turns or phases:
it asks the game who is to act and what they can do.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from rules.core.data import Frozen, Record
from rules.core.dice import Dice
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.geometry import Point
from rules.core.scene import Scene
from rules.core.stars import StarScene

STATE_FORMAT = 1
NEUTRAL = 2
"""The side of a monster, or of anything else that belongs to neither player."""


@dataclass(frozen=True)
class Action:
    """Something a player does."""

    @property
    def key(self) -> str:
        """A short name that is the same for equal actions, for menus to carry."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Answer(Action):
    """The reply to the state's question."""

    choice: str


@dataclass(frozen=True)
class NextPhase(Action):
    """Finish deploying, or the current phase of the turn."""


@dataclass(frozen=True)
class EndTurn(Action):
    pass


@dataclass(frozen=True)
class Concede(Action):
    """Open to either side at any time, and never among the listed options."""


@dataclass(frozen=True)
class SetOrder(Action):
    """Change a standing order. Open to either side at any time, and never among the listed options."""

    order: str
    choice: str


class Option(NamedTuple):
    """A legal action as a menu shows it."""

    action: Action
    label: str
    detail: str = ""
    menu: Literal["main", "other"] = "main"
    """``main`` holds destinations, charges and targets; ``other`` holds hiding, overwatch and the like."""
    at: Point | None = None
    """Where its number goes on the map. Options are numbered from 1 in the order listed."""


class Model(NamedTuple):
    """A fighter, vehicle or ship, as lists and menus show it."""

    id: str
    tag: str
    name: str
    side: int
    status: str
    """Such as ``F12, pinned``."""
    waiting: bool
    """It has yet to act in this phase, and can."""


class StandingOrder(Frozen):
    """A reaction decided beforehand. The first choice is the default."""

    title: str
    rule: str
    choices: dict[str, str]


class Scenario(Frozen):
    id: str
    name: str
    rule: str
    roles: tuple[str, str]
    """What sides 0 and 1 are called. A solo player takes side 0 unless they choose."""
    forces: tuple[str, str]
    """The ready-made forces used when nobody chooses."""
    aims: tuple[str, str]
    """What each side is trying to do, in a sentence."""
    picks_board: int | None = None
    """The side that chooses the terrain, if one does."""


@dataclass(frozen=True)
class Setup:
    scenario: str
    forces: tuple[str, str]
    board: str | None = None
    """A board's id, or ``generated``. Left out, the dice or the scenario's chooser decide."""
    by_hand: tuple[bool, bool] = (False, False)
    """Which sides make their own set-up choices and place their own models."""
    orders: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {})
    prepared: Frozen | None = None
    """A league's own forces and house rules, in the game's terms. ``forces`` then holds only their names."""


@dataclass(frozen=True)
class Typed:
    """A typed command: its verb, the model it is for and its other words, all as the player wrote them."""

    verb: str
    model: str
    words: Mapping[str, str] = field(default_factory=dict)


class Box(NamedTuple):
    word: str
    """Its key among a typed command's words."""
    label: str
    example: str


class Form(NamedTuple):
    """A typed command as boxes to fill in. Only the first is required, and there are at most five."""

    button: str
    title: str
    boxes: tuple[Box, ...]


class Question(Record):
    """A choice that play is waiting for. The first choice is the default."""

    side: int
    rule: str
    topic: str
    prompt: str
    choices: dict[str, str]


class Result(Record):
    winner: int | None
    rule: str
    text: str


class State(Record):
    format: int = STATE_FORMAT
    game: str
    scenario: str
    names: tuple[str, str]
    """What the two forces are called."""
    turn: int = 0
    """0 during set-up. Goes up with each side's turn or, where sides alternate model by model, each round."""
    active: int = 0
    question: Question | None = None
    result: Result | None = None
    orders: tuple[dict[str, str], dict[str, str]]

    @property
    def to_act(self) -> int | None:
        if self.result:
            return None
        return self.question.side if self.question else self.active


S = TypeVar("S", bound=State)


class Game(ABC, Generic[S]):
    id: str
    state_type: type[S]
    name = "Necromunda"
    noun = "fighter"
    """What its models are called."""
    other_menu = "Other actions"
    """What the second of a model's two menus is called."""
    forms: Mapping[str, Form] = {}
    """By verb."""

    @abstractmethod
    def scenarios(self) -> Mapping[str, Scenario]: ...

    @abstractmethod
    def forces(self) -> Mapping[str, str]:
        """Ready-made forces: id to a one-line description."""

    @abstractmethod
    def boards(self) -> Mapping[str, str]:
        """Boards that a set-up may name: id to name."""

    @abstractmethod
    def standing_orders(self) -> Mapping[str, StandingOrder]: ...

    @abstractmethod
    def check(self, setup: Setup) -> None:
        """Refuse a set-up whose forces do not suit its scenario."""

    @abstractmethod
    def start(self, setup: Setup, dice: Dice) -> tuple[S, list[Event]]: ...

    @abstractmethod
    def _perform(self, state: S, side: int, action: Action, dice: Dice) -> list[Event]:
        """Carry out an action in place. A refusal must come before any change or roll."""

    @abstractmethod
    def _options(self, state: S, model: str | None) -> list[Option]: ...

    @abstractmethod
    def models(self, state: S) -> list[Model]:
        """Everything on the table or lost from it, on both sides."""

    @abstractmethod
    def read(self, state: S, side: int, typed: Typed) -> list[Action]:
        """The actions that a typed command stands for, to be played in order."""

    @abstractmethod
    def view(self, state: S, side: int | None) -> S:
        """The state without what that side, or an onlooker, may not know. For reading only."""

    @abstractmethod
    def scene(
        self, state: S, events: Sequence[Event] = (), viewer: int | None = None, model: str | None = None
    ) -> Scene | StarScene:
        """The map with the marks of some events. With a model: its ranges and its numbered options."""

    @abstractmethod
    def headline(self, state: S) -> str:
        """Where the battle stands, such as ``Round 2: Iron Dogs, movement``."""

    @abstractmethod
    def tally(self, state: S, side: int) -> str:
        """How a side is doing, such as ``7 up, 2 down, 1 out; rolling to bottle``."""

    @abstractmethod
    def card(self, state: S, model: str, viewer: int | None) -> list[str]:
        """A model's profile, weapons, skills and condition, a line each."""

    def options(self, state: S, model: str | None = None) -> list[Option]:
        """What the side to act can do with one model or, with none named, as a whole."""
        if state.result:
            return []
        if state.question:
            choices = {} if model else state.question.choices
            return [Option(Answer(choice), label) for choice, label in choices.items()]
        return self._options(state, model)

    def verbs(self, state: S, model: str) -> list[str]:
        """Those of the ``forms`` that a waiting model's menu offers: at most three."""
        return []

    def legal_actions(self, state: S) -> list[Option]:
        """Every listed option of the side to act. A typed move may also go where no option does."""
        own = [model.id for model in self.models(state) if model.side == state.to_act]
        return [option for model in (None, *own) for option in self.options(state, model)]

    def play(self, state: S, side: int, action: Action, dice: Dice) -> list[Event]:
        """Change the state in place. A refused action changes nothing and rolls nothing."""
        if state.result:
            raise RefusalError("This battle is over.")
        if isinstance(action, SetOrder):
            return [self._set_order(state, side, action)]
        if not isinstance(action, Concede):
            if side != state.to_act:
                raise RefusalError(f"It is not your turn: the battle is waiting for {state.names[1 - side]}.")
            question = state.question
            if question and not (isinstance(action, Answer) and action.choice in question.choices):
                raise RefusalError(f"Answer this first: {question.prompt}")
            if not question and isinstance(action, Answer):
                raise RefusalError("There is no question to answer.")
        return self._perform(state, side, action, dice)

    def apply(self, state: S, side: int, action: Action, dice: Dice) -> tuple[S, list[Event]]:
        """Like ``play``, but the state given is left as it was."""
        after = self.load(state.model_dump_json())
        return after, self.play(after, side, action, dice)

    def load(self, saved: str) -> S:
        return self.state_type.model_validate_json(saved)

    def _set_order(self, state: S, side: int, action: SetOrder) -> Event:
        order = self.standing_orders().get(action.order)
        if order is None or action.choice not in order.choices:
            raise RefusalError("There is no such standing order.")
        state.orders[side][action.order] = action.choice
        text = f"Standing order, {order.title.lower()}: {order.choices[action.choice]}."
        return Event(rule=order.rule, text=text, private_to=side)
