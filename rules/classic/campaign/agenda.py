"""A gang's sequence: named steps that run by themselves until one has a real choice to ask about."""

from collections.abc import Callable, Sequence

from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.core.errors import RefusalError
from rules.core.menus import Prompt

Picks = Sequence[str] | None
Step = Callable[[Desk, Gang, Task, Picks], Prompt | None]
"""Called with no picks, and then with the answer to each prompt that it returns."""
MemberStep = Callable[[Desk, Gang, Member, Task, Picks], Prompt | None]

STEPS: dict[str, Step] = {}


def step(name: str) -> Callable[[Step], Step]:
    """Gangs are saved with these names in them, so a name is never changed."""

    def add(function: Step) -> Step:
        STEPS[name] = function
        return function

    return add


def member_step(name: str) -> Callable[[MemberStep], MemberStep]:
    """A step about one fighter. It lapses if he has left the gang."""

    def add(function: MemberStep) -> MemberStep:
        def run_for(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
            member = gang.member(task.member)
            return function(office, gang, member, task, picks) if member else None

        STEPS[name] = run_for
        return function

    return add


def then(gang: Gang, *tasks: Task) -> None:
    """Put steps straight after the one under way."""
    gang.agenda[1:1] = tasks


def ask(gang: Gang, rule: str, text: str, choices: dict[str, str]) -> Prompt:
    return Prompt(roster=gang.key, rule=rule, text=text, choices=choices)


def no_choice(prompt: Prompt) -> bool:
    return not prompt.asks and len(prompt.choices) <= (0 if prompt.most else 1)


def run(office: Desk, gang: Gang, picks: Picks = None) -> None:
    """Go on until its player is needed. With no picks, a gang that is waiting for one stays as it is."""
    if gang.prompt and picks is None:
        return
    gang.prompt = None
    while gang.agenda and gang.status != "disbanded":
        task = gang.agenda[0]
        prompt = STEPS[task.name](office, gang, task, picks)
        while prompt and no_choice(prompt):
            prompt = STEPS[task.name](office, gang, task, prompt.default())
        if prompt:
            gang.prompt = prompt
            return
        gang.agenda[:1], picks = [], None


def start(office: Desk, gang: Gang, *tasks: Task) -> None:
    gang.agenda += tasks
    run(office, gang)


def answer(office: Desk, gang: Gang, picks: Sequence[str]) -> None:
    if gang.prompt is None:
        raise RefusalError(f"{gang.name} have no question to answer.")
    gang.prompt.check(picks)
    run(office, gang, picks)
