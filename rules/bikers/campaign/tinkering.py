"""The upgrades that a Tinkerer builds for his bike."""

from rules.bikers.campaign.machines import BIKE, FIGURES, SHINY_BITS, bike_of, changing, figure_of, machine_of
from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, ask, member_step
from rules.classic.campaign.book import number, roll_on
from rules.classic.campaign.fighters import knows
from rules.classic.campaign.records import Desk, Gang, Item, Member, Task
from rules.classic.campaign.upkeep import pay
from rules.classic.codex import codex
from rules.core.menus import Prompt

RULE = "bikers.tinkerer"


@hooks.PAID.add
def _tinkerers(gang: Gang) -> list[Task]:
    return [Task(name="bikers/tinker", member=each.id) for each in gang.regulars if knows(each, "tinkerer")]


def _name(upgrade: str) -> str:
    return (
        f"{FIGURES[upgrade]} parts (+1 {upgrade.upper()})"
        if upgrade in FIGURES
        else codex().traits[upgrade].name
    )


def _build(office: Desk, gang: Gang, member: Member, bike: Item) -> tuple[str, int] | None:
    """An upgrade that the gang could buy, and its price."""
    die, needs = office.dice.d6(), number(office, RULE, "needs")
    lead = f"{member.name} tinkers: needs {needs}+, rolls {die}."
    if die < needs:
        office.log(gang, RULE, f"{lead} Nothing comes of it.", member.id)
        return None
    rolls, upgrade = roll_on(office, "tinkering")
    if upgrade in FIGURES:
        wasted = figure_of(bike, upgrade, office.house) >= getattr(
            codex(office.house).types[BIKE].maximum, upgrade
        )
        price = 0 if wasted else number(office, RULE, "credits") + office.dice.total(2)
    else:
        upgrade = office.dice.pick(SHINY_BITS)
        wasted, price = upgrade in machine_of(bike).bits, codex(office.house).traits[upgrade].cost
    dear = f", but {gang.name} have {gang.credits}" * (price > gang.credits)
    outcome = "which his bike has no room for" if wasted else f"for {price} credits{dear}"
    office.log(gang, RULE, f"{lead} He rolls {rolls}: {_name(upgrade)}, {outcome}.", member.id)
    return None if wasted or dear else (upgrade, price)


@member_step("bikers/tinker")
def _tinker(office: Desk, gang: Gang, member: Member, task: Task, picks: Picks) -> Prompt | None:
    """The task's word is the upgrade on offer, and its number the price."""
    bike = bike_of(member)
    if bike is None or picks == ["no"]:
        return None
    if picks is None:
        if not (offer := _build(office, gang, member, bike)):
            return None
        task.word, task.numbers = offer[0], [offer[1]]
        text = f"{member.name} can fit {_name(task.word)} for {offer[1]} credits. You have {gang.credits}."
        return ask(gang, RULE, text, {"buy": "Buy it", "no": "Pass"})
    upgrade, price = task.word, task.numbers[0]
    pay(gang, price, f"Upgrade for {member.name}'s bike")
    bike.value += price
    with changing(bike) as machine:
        if upgrade in FIGURES:
            machine.change(upgrade, 1)
        else:
            machine.bits.append(upgrade)
    office.log(gang, RULE, f"{member.name}'s bike gets {_name(upgrade)}, for {price} credits.", member.id)
    return None
