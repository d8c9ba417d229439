"""A match's steps. They run as a gang's do, but each question names the gang that must answer."""

from collections.abc import Callable

from rules.classic.campaign.agenda import Picks, no_choice
from rules.classic.campaign.records import Bout, Desk, Gang, Task
from rules.core.errors import RefusalError
from rules.core.menus import Prompt

BoutStep = Callable[[Desk, Bout, Task, Picks], Prompt | None]

BOUT_STEPS: dict[str, BoutStep] = {}


def bout_step(name: str) -> Callable[[BoutStep], BoutStep]:
    """Matches are saved with these names in them, so a name is never changed."""

    def add(function: BoutStep) -> BoutStep:
        BOUT_STEPS[name] = function
        return function

    return add


def gang_in(office: Desk, bout: Bout, key: str) -> Gang:
    if bout.stand_in and key == bout.stand_in.key:
        return bout.stand_in
    if key not in office.rosters:
        raise RefusalError("One of the gangs in this match has been disbanded. An arbitrator can void it.")
    return office.rosters[key]


def both(office: Desk, bout: Bout, first: str = "") -> tuple[Gang, Gang]:
    """The two gangs, in the order of the sides or with that one first."""
    one, other = (gang_in(office, bout, key) for key in bout.rosters)
    return (other, one) if other.key == first else (one, other)


def next_steps(bout: Bout, *tasks: Task) -> None:
    bout.steps[1:1] = tasks


def run_bout(office: Desk, bout: Bout, picks: Picks = None) -> None:
    bout.prompt = None
    while bout.steps:
        task = bout.steps[0]
        prompt = BOUT_STEPS[task.name](office, bout, task, picks)
        while prompt and (no_choice(prompt) or _for_the_bot(bout, prompt)):
            prompt = BOUT_STEPS[task.name](office, bout, task, prompt.default())
        if prompt:
            bout.prompt = prompt
            return
        bout.steps[:1], picks = [], None


def _for_the_bot(bout: Bout, prompt: Prompt) -> bool:
    return bout.stage == "before" and bout.stand_in is not None and prompt.roster == bout.stand_in.key
