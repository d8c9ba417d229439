"""Sequences: named steps that run by themselves until one has a real choice to ask about.

A step is called with no picks, and then with the answer to each prompt that it returns. Rosters and matches
are saved with steps' names in them, so a name is never changed.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from rules.core.campaign import Match, Office, Roster
from rules.core.company import Company, Task
from rules.core.data import Frozen
from rules.core.engine import Setup
from rules.core.errors import RefusalError
from rules.core.menus import Prompt

Picks = Sequence[str] | None
C = TypeVar("C", bound=Company)
T = TypeVar("T")
Step = Callable[[Office[C], T, Task, Picks], Prompt | None]


class Contest(Match, Generic[C]):
    """A match with a sequence of its own, in which each question names the roster that must answer."""

    steps: list[Task] = []
    stand_in: C | None = None


K = TypeVar("K", bound=Contest[Any])


def ask(roster: Roster, rule: str, text: str, choices: dict[str, str]) -> Prompt:
    return Prompt(roster=roster.key, rule=rule, text=text, choices=choices)


def then(company: Company, *tasks: Task) -> None:
    """Put steps straight after the one under way."""
    company.agenda[1:1] = tasks


def next_steps(match: Contest[Any], *tasks: Task) -> None:
    match.steps[1:1] = tasks


def both(office: Office[C], match: Contest[C], first: str = "") -> tuple[C, C]:
    """The two rosters, in the order of the sides or with that one first."""
    known = office.rosters | ({match.stand_in.key: match.stand_in} if match.stand_in else {})
    if not known.keys() >= set(match.rosters):
        raise RefusalError("One of the sides in this match has been disbanded. An arbitrator can void it.")
    one, other = (known[key] for key in match.rosters)
    return (other, one) if other.key == first else (one, other)


def setup_of(match: Match, engagement: Frozen | None) -> Setup:
    if match.stage != "ready" or engagement is None:
        raise RefusalError("This match is not ready to be played.")
    return Setup(match.scenario, match.names, prepared=engagement)


class _Steps(Generic[C, T]):
    def __init__(self) -> None:
        self.steps: dict[str, Step[C, T]] = {}

    def step(self, name: str) -> Callable[[Step[C, T]], Step[C, T]]:
        def add(function: Step[C, T]) -> Step[C, T]:
            self.steps[name] = function
            return function

        return add

    def _take(
        self, office: Office[C], owner: T, task: Task, picks: Picks, unattended: str = ""
    ) -> Prompt | None:
        """Prompts with nothing to choose, and those for the unattended roster, take their defaults."""
        prompt = self.steps[task.name](office, owner, task, picks)
        while prompt and (prompt.roster == unattended or _no_choice(prompt)):
            prompt = self.steps[task.name](office, owner, task, prompt.default())
        return prompt


def _no_choice(prompt: Prompt) -> bool:
    return not prompt.asks and len(prompt.choices) <= (0 if prompt.most else 1)


class RosterSteps(_Steps[C, C]):
    """One game's steps for a roster's ``agenda``."""

    def run(self, office: Office[C], roster: C, picks: Picks = None) -> None:
        """Go on until its player is needed. With no picks, a roster that is waiting for one stays so."""
        if roster.prompt and picks is None:
            return
        roster.prompt = None
        while roster.agenda and roster.status != "disbanded":
            if prompt := self._take(office, roster, roster.agenda[0], picks):
                roster.prompt = prompt
                return
            roster.agenda[:1], picks = [], None

    def start(self, office: Office[C], roster: C, *tasks: Task) -> None:
        roster.agenda += tasks
        self.run(office, roster)

    def answer(self, office: Office[C], roster: C, picks: Sequence[str]) -> None:
        if roster.prompt is None:
            raise RefusalError(f"{roster.name} have no question to answer.")
        roster.prompt.check(picks)
        self.run(office, roster, picks)


class MatchSteps(_Steps[C, K]):
    """One game's steps for a match. Before the battle, a stand-in takes every default."""

    def run(self, office: Office[C], match: K, picks: Picks = None) -> None:
        match.prompt = None
        while match.steps:
            bot = match.stand_in.key if match.stand_in and match.stage == "before" else ""
            if prompt := self._take(office, match, match.steps[0], picks, bot):
                match.prompt = prompt
                return
            match.steps[:1], picks = [], None

    def answer(self, office: Office[C], match: K, picks: Sequence[str]) -> None:
        if match.prompt is None:
            raise RefusalError("This match has no question to answer.")
        match.prompt.check(picks)
        self.run(office, match, picks)
