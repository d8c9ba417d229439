"""Scenarios as the engine runs them: named set-up steps, and the rewards at the end."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.classic.battle import Battle
from rules.classic.codex import Force
from rules.classic.state import Fighter, SetupStep
from rules.core.engine import Question, Result, Scenario
from rules.core.geometry import Point
from rules.core.playbook import Playbook

Step = Callable[[Battle, int, str | None], Question | None]
"""Called for a side with no answer, and then with the answer to each question that it asks."""


class Fact(NamedTuple):
    """Something that the report of a table game must tell, because the scenario's rewards read it."""

    key: str
    question: str
    choices: Mapping[str, str] = {}
    """The answer goes into the state's ``facts``. With no choices, it is one of the ``tallies``."""
    sides: tuple[int, ...] = (0, 1)
    """Whose fighters are counted."""


class Goal(NamedTuple):
    """Where the scenario wants a fighter to be, for menus and for the bot."""

    at: Point
    target: Fighter | None = None
    """What he is to attack there. With none, he must reach the place itself."""


@dataclass(frozen=True)
class Mission:
    scenario: Scenario
    steps: tuple[SetupStep, ...]
    rewards: Callable[[Battle], None]
    objection: Callable[[Force, Force], str | None] = lambda _first, _second: None
    """Why these forces cannot play it."""
    ending: str = "classic.wiped-out"
    """The rule under which a side with nobody left standing loses."""
    attacker: int = 0
    """The side of the gang that picked it."""
    whole_gangs: tuple[bool, bool] = (True, True)
    """Whether all of each side take part."""
    facts: tuple[Fact, ...] = ()
    settled: Callable[[Battle], Result | None] = lambda _battle: None
    """The result, once an objective has ended the battle."""
    achieved: Callable[[Battle], str | None] = lambda _battle: None
    """What side 0 has done that wins it the battle whenever it ends, as a clause."""
    clear_up: Callable[[Battle], None] = lambda _battle: None
    """Turns what is on the board at the end into the facts and tallies that the rewards read."""
    goal: Callable[[Battle, Fighter], Goal | None] = lambda _battle, _fighter: None
    progress: Callable[[Battle, int], str] = lambda _battle, _side: ""
    """How a side stands with the objective, in a few words."""


_PLAYBOOK = Playbook[Mission]()
register, missions = _PLAYBOOK.register, _PLAYBOOK.missions
STEPS: dict[str, Step] = {}


def mission_of(battle: Battle) -> Mission:
    return missions()[battle.state.scenario]


def step(name: str) -> Callable[[Step], Step]:
    """Battles are saved with these names in them, so a name is never changed."""

    def add(function: Step) -> Step:
        STEPS[name] = function
        return function

    return add


def then(battle: Battle, *steps: SetupStep) -> None:
    """Put steps straight after the one under way."""
    battle.state.setup[1:1] = steps


def _goes_without_asking(battle: Battle, question: Question) -> bool:
    """A question on another topic is part of play, and is put even to those who deploy automatically."""
    automatic = question.topic == "set-up" and not battle.state.by_hand[question.side]
    return automatic or len(question.choices) == 1


def run_setup(battle: Battle, answer: str | None = None) -> bool:
    """Go through the set-up until a player is needed. True once it is complete."""
    state = battle.state
    while state.setup:
        name, side = state.setup[0]
        question = STEPS[name](battle, side, answer)
        while question and _goes_without_asking(battle, question):
            question = STEPS[name](battle, side, next(iter(question.choices)))
        if question:
            state.question = question
            return False
        answer = None
        del state.setup[0]
        if state.placing and state.by_hand[side]:
            state.active = side
            return False
        state.placing = {}
    return True
