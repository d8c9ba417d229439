"""The battle's agenda: named tasks that run by themselves until a player is needed.

It is saved with the battle, so play can stop between any two tasks, a monster's among them.
"""

from collections.abc import Callable

from rules.core.engine import Question
from rules.modern.battle import Battle
from rules.modern.ending import decided
from rules.modern.state import Fighter, Task

Settle = Callable[[Battle, Task, str | None], Question | None]
"""Called with no answer, and then with the answer to each question that it asks."""

SET_UP = "set-up"
"""The topic of a question that is put only to those who set up by hand."""
SECRET = "secret"
"""The topic of a question whose choices the other side may not see."""

_TASKS: dict[str, Settle] = {}


def question_task(name: str) -> Callable[[Settle], Settle]:
    """Battles are saved with these names in them, so a name is never changed."""

    def add(function: Settle) -> Settle:
        _TASKS[name] = function
        return function

    return add


def task(name: str) -> Callable[[Callable[[Battle, Task], None]], None]:
    """A task that asks nothing."""

    def add(function: Callable[[Battle, Task], None]) -> None:
        _TASKS[name] = lambda battle, each, _answer: function(battle, each)

    return add


def run(battle: Battle, answer: str | None = None) -> None:
    state = battle.state
    state.question = None
    _take_pending(battle)
    while not (state.placing or decided(battle)) and state.agenda:
        current = state.agenda.pop(0)
        question = _TASKS[current.name](battle, current, answer)
        while question and _goes_without_asking(battle, question):
            question = _TASKS[current.name](battle, current, next(iter(question.choices)))
        answer = None
        _take_pending(battle)
        if question:
            state.agenda.insert(0, current)
            state.question, state.active = question, question.side
            return


def _take_pending(battle: Battle) -> None:
    battle.state.agenda[:0] = battle.pending
    battle.pending = []
    for fighter in battle.state.fighters:
        if fighter.condition == "pinned":
            stand_if_engaged(battle, fighter)


def stand_if_engaged(battle: Battle, fighter: Fighter) -> None:
    if fighter.condition == "pinned" and battle.foes(fighter):
        fighter.condition, fighter.scrambled = "standing", True
        battle.log("modern.engaged", f"{fighter.name} is engaged, and scrambles up.")


def _goes_without_asking(battle: Battle, question: Question) -> bool:
    automatic = question.topic == SET_UP and not battle.state.by_hand[question.side]
    return automatic or len(question.choices) == 1
