"""The steps of a gang's sequence."""

from collections.abc import Callable

from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.core.menus import Prompt
from rules.core.sequences import Picks, RosterSteps, ask, then

__all__ = ["Picks", "answer", "ask", "member_step", "run", "start", "step", "then"]

MemberStep = Callable[[Desk, Gang, Member, Task, Picks], Prompt | None]

_STEPS = RosterSteps[Gang]()
step, run, start, answer = _STEPS.step, _STEPS.run, _STEPS.start, _STEPS.answer


def member_step(name: str) -> Callable[[MemberStep], MemberStep]:
    """A step about one fighter. It lapses if he has left the gang."""

    def add(function: MemberStep) -> MemberStep:
        @step(name)
        def run_for(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
            member = gang.member(task.member)
            return function(office, gang, member, task, picks) if member else None

        return function

    return add
