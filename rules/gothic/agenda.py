"""The steps that play runs through by itself. They are saved by name, so play can pause between any two."""

from collections.abc import Callable

from rules.core.engine import Question
from rules.gothic.battle import Battle
from rules.gothic.state import Task

Step = Callable[[Battle, Task, str | None], Question | None]
"""Called with no answer, and then with the answer to each question that it asks."""
STEPS: dict[str, Step] = {}


def step(name: str) -> Callable[[Step], Step]:
    """Battles are saved with these names in them, so a name is never changed."""

    def add(function: Step) -> Step:
        STEPS[name] = function
        return function

    return add


def chore(name: str) -> Callable[[Callable[[Battle, Task], None]], Callable[[Battle, Task], None]]:
    """A step that asks nothing."""

    def add(function: Callable[[Battle, Task], None]) -> Callable[[Battle, Task], None]:
        STEPS[name] = lambda battle, task, _answer: function(battle, task)
        return function

    return add


def then(battle: Battle, *tasks: Task) -> None:
    """Put steps straight after the one under way."""
    battle.state.agenda[1:1] = tasks


def set_up_choice(side: int, rule: str, prompt: str, choices: dict[str, str]) -> Question:
    """A question that is put only to a side that sets up by hand."""
    return Question(side=side, rule=rule, topic="set-up", prompt=prompt, choices=choices)


def run_step(battle: Battle, answer: str | None) -> None:
    """Run the first step until it is done, or needs a player."""
    state = battle.state
    task = state.agenda[0]
    question = STEPS[task.name](battle, task, answer)
    while question and (
        len(question.choices) == 1 or (question.topic == "set-up" and not state.by_hand[question.side])
    ):
        question = STEPS[task.name](battle, task, next(iter(question.choices)))
    state.question = question
    if not question:
        del state.agenda[:1]
