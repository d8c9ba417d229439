"""How a cyborg cult's campaign differs from a house gang's."""

from collections.abc import Iterable

from rules.classic.campaign.agenda import Picks, ask, member_step, step, then
from rules.classic.campaign.book import number
from rules.classic.campaign.fighters import bare_profile
from rules.classic.campaign.records import Desk, Gang, Item, Member, Task
from rules.classic.campaign.territory import described
from rules.classic.campaign.upkeep import disband
from rules.classic.campaign.ways import WAYS, Ways
from rules.classic.profiles import CHARACTERISTICS
from rules.core.house import House
from rules.core.menus import Node, Prompt
from rules.cyborgs.campaign import conversion, executions, grafts, repairs
from rules.cyborgs.campaign.cult import (
    BEAST,
    CYBORG,
    DOCTOR,
    FACTION,
    ZOMBIE,
    cannot_operate,
    cult_of,
    note_battle,
)

HIDEOUT = "cyborgs.hideout"
FINEST = "cyborgs.finest-creation"
_ONE_BEAST = "A cult may have only one Cyber Beast."


class CultWays(Ways):
    born_outlaw = True
    never_returned = executions.RULE
    sells_no_captives = conversion.RULE
    irreplaceable = "cyborgs.irreplaceable"

    def objections(self, office: Desk, gang: Gang) -> list[str]:
        return super().objections(office, gang) + [_ONE_BEAST] * (self._count(gang, BEAST) > 1)

    def cannot_recruit(self, office: Desk, gang: Gang, kind: str) -> str:
        if kind == BEAST and self._count(gang, BEAST):
            return _ONE_BEAST
        return super().cannot_recruit(office, gang, kind)

    def outfit(self, office: Desk, gang: Gang, member: Member, gear: list[str], xp: int) -> None:
        super().outfit(office, gang, member, gear, xp)
        if member.type == BEAST:
            gear[:] = ["beast-plate" if kind == "armour-plate" else kind for kind in gear]

    def seasoning(self, member: Member) -> list[Task]:
        """An imported Beast may have had its improvements already."""
        unimproved = member.type == BEAST and not member.advances
        return [Task(name="cyborgs/finest-creation", member=member.id)] * unimproved

    def single_territory(self, gang: Gang) -> str:
        return HIDEOUT

    def nodes(self, office: Desk, gang: Gang) -> Iterable[Node]:
        return [*grafts.nodes(office, gang), repairs.beast_node(office, gang)]

    def card_lines(self, gang: Gang, house: House) -> list[str]:
        return [cannot_operate(gang)] if gang.status == "active" and cannot_operate(gang) else []

    def fought(self, office: Desk, gang: Gang, guests: list[str], took_part: bool) -> None:
        note_battle(gang)
        gang.agenda.insert(0, Task(name="cyborgs/executions"))

    def sequence(self, steps: list[str]) -> list[str]:
        return ["cyborgs/hideout", *steps]

    def meal(self, office: Desk, member: Member) -> int | None:
        if member.type in (BEAST, ZOMBIE):
            return None
        return (
            number(office, "cyborgs.upkeep", "credits")
            if member.type == CYBORG
            else super().meal(office, member)
        )

    def salvages(self, office: Desk, gang: Gang, member: Member, item: Item) -> bool:
        if member.type != DOCTOR:
            repairs.wreck(office, gang, member, item)
        return member.type != DOCTOR

    def prisoner_nodes(self, office: Desk, gang: Gang, owner: Gang, member: Member) -> Iterable[Node]:
        return conversion.nodes(office, gang, owner, member)

    def forsaken(self, office: Desk, gang: Gang, member: Member) -> None:
        executions.execute(office, gang, member)

    def lost_member(self, office: Desk, gang: Gang) -> None:
        if gang.status == "active" and not gang.leader:
            disband(office, gang, self.irreplaceable, f"Without their Doctor, {gang.name} fall apart")

    def check(self, gang: Gang) -> None:
        cult_of(gang)
        if gang.status != "draft" and not gang.leader:
            raise ValueError("A cult has a Doctor.")


@member_step("cyborgs/finest-creation")
def _finest_creation(office: Desk, gang: Gang, beast: Member, task: Task, picks: Picks) -> Prompt | None:
    """The task's word is the first of the two, once that is chosen."""
    for key in picks or ():
        beast.advances[key] = beast.advances.get(key, 0) + 1
        now = getattr(bare_profile(beast, office.house), key)
        office.log(
            gang, FINEST, f"{beast.name} is built with +1 {CHARACTERISTICS[key]}, making {now}.", beast.id
        )
        if task.word:
            return None
        task.word = key
    profile = bare_profile(beast, office.house)
    choices = {
        key: f"{short} {getattr(profile, key)} → {getattr(profile, key) + 1}"
        for key, short in CHARACTERISTICS.items()
        if key != task.word
    }
    which = "second" if task.word else "first"
    return ask(gang, FINEST, f"{beast.name} gains +1 to two characteristics. Pick the {which}.", choices)


@step("cyborgs/hideout")
def _move_hideout(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    if not gang.territories or picks == ["stay"]:
        return None
    name = described(gang.territories[0], office.house)
    if picks is None:
        text = f"Your hideout is {name}. Before income, you may abandon it and roll another."
        return ask(gang, HIDEOUT, text, {"stay": "Stay", "move": "Roll a new hideout"})
    gang.territories = []
    office.log(gang, HIDEOUT, f"{gang.name} abandon {name}.")
    then(gang, Task(name="roll-territory"))
    return None


WAYS[FACTION] = CultWays()
