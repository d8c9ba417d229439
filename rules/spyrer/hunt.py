"""A team's hunt: its vow and its progress, training, and the return above the wall."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from rules.classic.campaign.agenda import Picks, start, step
from rules.classic.campaign.book import number
from rules.classic.campaign.records import Count, Desk, Gang, Member, Task
from rules.classic.campaign.upkeep import credit, pay
from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.house import House, figure
from rules.core.menus import Node
from rules.core.names import counted, read_number

Vow = Literal["kills", "experience", "survival"]
VOWS: dict[Vow, tuple[str, str, str]] = {
    "kills": ("Kill", "kill", "kills"),
    "experience": ("Learn", "XP earned", "XP earned"),
    "survival": ("Survive", "game survived", "games survived"),
}
"""Each one's label, and what it counts: one, and several."""
MOST_TRAINING = 401


class Hunt(Record):
    vow: Vow | None = None
    last_vow: Vow | None = None
    under_way: bool = False
    """False while the team is being put together, at first or above the wall."""
    number: Count = 0
    size: Count = 0
    progress: Count = 0
    complete: bool = False
    elders_used: list[str] = []
    replaced: list[int] = []
    """Former hunters whose cost has been given back."""


def hunt_of(gang: Gang) -> Hunt:
    return Hunt.model_validate(gang.extras.get("hunt", {}))


@contextmanager
def changing(gang: Gang) -> Iterator[Hunt]:
    hunt = hunt_of(gang)
    yield hunt
    gang.extras["hunt"] = hunt.model_dump(mode="json")


def goal(house: House, vow: Vow, size: int) -> int:
    return int(figure(house, "spyrer.vow", vow)) * size


def progress(gang: Gang, house: House) -> str:
    hunt = hunt_of(gang)
    if hunt.vow is None:
        return "No vow has been chosen."
    target = goal(house, hunt.vow, hunt.size if hunt.under_way else len(gang.members))
    state = ", fulfilled: they may return above the wall" if hunt.complete else ""
    return f"Vow: {hunt.progress} of {counted(target, *VOWS[hunt.vow][1:])}{state}."


def count_toward(office: Desk, gang: Gang, vow: Vow, amount: int) -> None:
    with changing(gang) as hunt:
        if not hunt.under_way or hunt.vow != vow:
            return
        hunt.progress += amount
        fulfilled = not hunt.complete and hunt.progress >= goal(office.house, vow, hunt.size)
        hunt.complete |= fulfilled
    if fulfilled:
        office.log(gang, "spyrer.vow", f"{gang.name} have fulfilled their vow", heading=True)
    if fulfilled or vow != "experience":
        office.log(gang, "spyrer.vow", progress(gang, office.house))


def newcomers(gang: Gang) -> list[Member]:
    """Those bought for the hunt that has yet to start."""
    return [member for member in gang.members if any(each.id == member.id for each in gang.purchases)]


def train(office: Desk, gang: Gang, member: Member, xp: int, *, checked: bool = True) -> None:
    """Set his bought experience. It is part of his cost."""
    price = (xp - member.xp) * number(office, "spyrer.training", "credits")
    if checked:
        pay(gang, price, f"{member.name}'s training")
    else:
        credit(gang, -price, f"{member.name}'s training")
    member.xp, member.cost = xp, member.cost + price
    next(each for each in gang.purchases if each.id == member.id).paid = member.cost
    office.log(
        gang, "spyrer.training", f"{member.name} trains to {xp} XP, and costs {member.cost}.", member.id
    )


def refund_the_lost(office: Desk, gang: Gang) -> None:
    with changing(gang) as hunt:
        for member in (member for member in gang.former if member.id not in hunt.replaced):
            hunt.replaced.append(member.id)
            credit(gang, member.cost, f"Replacing {member.name}")
            text = f"{member.name}, {member.fate}, may be replaced: {member.cost} credits."
            office.log(gang, "spyrer.return", text, member.id)


def _return(office: Desk, gang: Gang, _typed: str) -> None:
    with changing(gang) as hunt:
        hunt.under_way, hunt.complete, hunt.progress = False, False, 0
        hunt.last_vow, hunt.vow, hunt.elders_used = hunt.vow, None, []
    office.log(gang, "spyrer.return", f"{gang.name} return above the wall", heading=True)
    refund_the_lost(office, gang)


def _descend(office: Desk, gang: Gang, _typed: str) -> None:
    reasons = ["Choose a vow."] * (hunt_of(gang).vow is None) + ["The team needs a hunter."] * (
        not gang.members
    )
    if newcomers(gang) and gang.credits >= max(1, number(office, "spyrer.training", "credits")):
        reasons.append(
            f"The recruits must cost what those they replace did: spend {gang.credits} more on them."
        )
    if reasons:
        raise RefusalError("\n".join(reasons))
    start(office, gang, Task(name="spyrer/begin-hunt"), Task(name="advances"))


@step("spyrer/begin-hunt")
def _begin(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    with changing(gang) as hunt:
        hunt.under_way, hunt.size, hunt.number = True, len(gang.members), hunt.number + 1
    gang.purchases = []
    credit(gang, -gang.credits, "Left in the Spire")
    text = f"Hunt {hunt.number} begins, with {counted(hunt.size, 'hunter')}. {progress(gang, office.house)}"
    office.log(gang, "spyrer.vow", text)


def nodes(office: Desk, gang: Gang) -> Iterator[Node]:
    hunt = hunt_of(gang)
    hunting = "That is settled before a hunt begins." * hunt.under_way

    def swear(vow: Vow, _typed: str) -> None:
        with changing(gang) as changed:
            changed.vow = vow
        office.log(gang, "spyrer.vow", progress(gang, office.house))

    def vows() -> Iterator[Node]:
        for vow, (label, *units) in VOWS.items():
            detail = f"{counted(goal(office.house, vow, 1), *units)} for each hunter who starts"
            barred = "The new vow must differ from the last." * (vow == hunt.last_vow)
            yield Node(vow, label, detail, do=partial(swear, vow), barred=barred)

    def trainees() -> Iterator[Node]:
        for member in newcomers(gang):
            yield Node(
                str(member.id), member.name, f"{member.xp} XP", do=partial(drill, member), asks="Total XP"
            )

    def drill(member: Member, typed: str) -> None:
        train(office, gang, member, read_number(typed, "experience", 0, MOST_TRAINING))

    def budget() -> list[str]:
        return [f"{gang.credits} credits left. Each XP costs {number(office, 'spyrer.training', 'credits')}."]

    yield Node(
        "vow", "Choose the vow", lines=lambda: [progress(gang, office.house)], children=vows, barred=hunting
    )
    no_recruits = "Only new recruits can train." * (not newcomers(gang))
    yield Node("train", "Train a recruit", lines=budget, children=trainees, barred=hunting or no_recruits)
    yield Node(
        "return",
        "Return above the wall",
        do=partial(_return, office, gang),
        warning="The team then replaces its losses, takes a new vow and starts a new hunt.",
        barred="" if hunt.complete else f"The vow is not fulfilled. {progress(gang, office.house)}",
    )
    above = gang.status == "active" and not hunt.under_way
    barred = "" if above else "The team is not above the wall."
    unspent = f"The {gang.credits} credits for replacements will be lost."
    yield Node(
        "descend",
        "Begin the new hunt",
        do=partial(_descend, office, gang),
        warning=unspent if gang.credits and not newcomers(gang) else "",
        barred=barred,
    )


@step("spyrer/survived")
def _survived(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    """It comes after the injuries, which may end the team."""
    count_toward(office, gang, "survival", 1)
    if hunt_of(gang).vow == "experience":
        office.log(gang, "spyrer.vow", progress(gang, office.house))
