"""Wrecked parts and their repair, and mending the Beast."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, member_step, then
from rules.classic.campaign.book import number
from rules.classic.campaign.bouts import bout_step
from rules.classic.campaign.cards import injury_name
from rules.classic.campaign.fighters import armament, felt
from rules.classic.campaign.goods import name_of
from rules.classic.campaign.records import Bout, Desk, Gang, Injury, Item, Member, Task
from rules.classic.campaign.report import pick_several, took_part
from rules.classic.campaign.upkeep import pay, take, too_dear
from rules.classic.codex import codex
from rules.classic.state import Fighter
from rules.core.menus import Node, Prompt
from rules.cyborgs.campaign.cult import BEAST, cannot_operate, doctor_away
from rules.cyborgs.parts import DAMAGED, damaged_parts

RULE = "cyborgs.repair"
MENDING = "cyborgs.beast-repair"


def _repair_of(member: Member, item: Item) -> Task:
    return Task(name="cyborgs/repair", member=member.id, numbers=[item.id])


def wreck(office: Desk, gang: Gang, member: Member, item: Item) -> None:
    """For an injury that lands on an implant. The repair follows all the gang's injuries."""
    text = f"It wrecks {member.name}'s {name_of(item)}, and does no other harm."
    office.log(gang, "cyborgs.implant-injury", text, member.id)
    then(gang, _repair_of(member, item))


@hooks.FOUGHT.add
def _damaged_in_battle(office: Desk, _bout: Bout, gang: Gang, own: Mapping[int, Fighter]) -> list[Task]:
    return [
        _repair_of(member, item)
        for member in gang.members
        if member.id in own
        for place, (item, _) in enumerate(armament(member, office.house))
        if place in damaged_parts(own[member.id])
    ]


@member_step("cyborgs/repair")
def _repair(office: Desk, gang: Gang, member: Member, task: Task, _picks: Picks) -> None:
    """A part that was damaged twice has one roll, at the last of its steps."""
    item = next((each for each in member.items if each.id == task.numbers[0]), None)
    if item is None or task in gang.agenda[1:]:
        return
    what, mended = f"{member.name}'s {name_of(item)}", False
    if member.captivity or cannot_operate(gang):
        text = f"The Doctor cannot work on {what}. It is struck off."
    else:
        workshop = "workshop" in gang.territories
        needs, die = number(office, RULE, "with-workshop" if workshop else "needs"), office.dice.d6()
        mended = die >= needs
        text = f"The Doctor works on {what}: needs {needs}+{' (Workshop)' * workshop}, rolls {die}."
        text += " Mended." if mended else " It is struck off."
    if not mended:
        take(gang, item)
    office.log(gang, RULE, text, member.id)


@hooks.REPORT_STEP.add
def _report_step() -> str:
    return "cyborgs/report"


@bout_step("cyborgs/report")
def _parts_damaged(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    """Only Disarm damages a part during a battle."""
    if not any(each.has("classic.disarm") for each in took_part(bout, 1 - task.member)):
        return None
    grafted = {weapon.rule for weapon in codex().weapons.values() if weapon.grafted}
    parts = {
        f"{fighter.id}-{place}": (fighter, weapon)
        for fighter in took_part(bout, task.member)
        for place, weapon in enumerate(fighter.weapons)
        if weapon.rule in grafted
    }
    for key in picks or ():
        parts[key][1].attachments += (DAMAGED,)
    choices = {key: f"{fighter.name}'s {weapon.name}" for key, (fighter, weapon) in parts.items()}
    return pick_several(bout, task, picks, DAMAGED, "which parts did Disarm damage?", choices)


@hooks.REPORTED.add
def _reported(fighters: list[Fighter]) -> dict[str, list[str]]:
    parts = [
        f"{each.name}'s {each.weapons[place].name}" for each in fighters for place in damaged_parts(each)
    ]
    return {"damaged": parts}


def beast_node(office: Desk, gang: Gang) -> Node:
    price = number(office, MENDING, "credits")
    beast = next((member for member in gang.present if member.type == BEAST), None)
    injuries = felt(beast) if beast else []

    def mend(injury: Injury, _typed: str) -> None:
        assert beast
        pay(gang, price, f"Repairing {beast.name}")
        beast.injuries.remove(injury)
        text = f"The Doctor repairs {beast.name}'s {injury_name(injury)}, for {price} credits."
        office.log(gang, MENDING, text, beast.id)

    def choices() -> Iterator[Node]:
        for place, injury in enumerate(injuries):
            name = injury_name(injury)
            yield Node(str(place), name[0].upper() + name[1:], f"{price} credits", do=partial(mend, injury))

    barred = "There is no injured Beast." * (not injuries) or doctor_away(gang) or too_dear(gang, price)
    return Node("mend", "Repair the Beast", children=choices, barred=barred)
