"""Working territory, and what is left of the takings."""

from functools import partial

from rules.classic.campaign.agenda import Picks, ask, member_step, step, then
from rules.classic.campaign.book import book, faction_of, number
from rules.classic.campaign.captives import held_by
from rules.classic.campaign.fighters import knows, suffers
from rules.classic.campaign.goods import name_of
from rules.classic.campaign.records import MOST_FIGHTERS, Desk, Gang, Injury, Member, Task
from rules.classic.campaign.territory import best_first, described
from rules.classic.campaign.trading import asking_price, saleable, sell
from rules.classic.campaign.upkeep import credit, enrol, find_leader
from rules.classic.codex import codex
from rules.core.errors import RefusalError
from rules.core.menus import MOST_PICKS, Prompt
from rules.core.names import counted

RULE = "classic.working-territory"
REPAIRER = "auto-repairer"
HOARD = "archeotech-hoard"
_RISKY = ("chem-pit", "gambling-den")


def fit_gangers(gang: Gang) -> list[Member]:
    """Fixers first, so that they work the best territories."""
    out = {casualty.member for casualty in gang.aftermath.casualties}
    ganger = faction_of(gang).type_of("ganger")
    fit = [member for member in gang.regulars if member.type == ganger and member.id not in out]
    return sorted(fit, key=lambda member: not knows(member, "fixer"))


@step("work")
def _work(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    after, gangers = gang.aftermath, fit_gangers(gang)
    territories = best_first(gang.territories, office.house)[after.raided :][: MOST_PICKS - 1]
    limit = number(office, RULE, "most-worked")
    if picks is None and gangers:
        choices = {str(place): described(each, office.house) for place, each in enumerate(territories)}
        usual = [key for key in choices if territories[int(key)] not in _RISKY][: min(limit, len(gangers))]
        if any(item.kind == REPAIRER for item in gang.stash) and any(
            m.type == "heavy" for m in gang.regulars
        ):
            choices[REPAIRER] = "Tend the auto-repairer"
        idle = "forage or search" if gang.outlaw else "search for rare items"
        text = f"You have {counted(len(gangers), 'fit ganger')}. Pick the work; any left over {idle}."
        most = max(1, min(len(gangers), len(choices), limit + (REPAIRER in choices)))
        return Prompt(roster=gang.key, rule=RULE, text=text, choices=choices, most=most, usual=usual)
    worked = [territories[place] for place in sorted(int(key) for key in picks or () if key != REPAIRER)]
    if len(worked) > limit:
        raise RefusalError(f"A gang can work {limit} territories at most.")
    gang.repairing = REPAIRER in (picks or ())
    after.searching = len(gangers) - len(worked) - gang.repairing
    worked.sort(key=lambda each: not book().territories[each].dice)
    then(
        gang,
        *(Task(name="takings", member=m.id, word=each) for m, each in zip(gangers, worked, strict=False)),
    )
    return None


@member_step("takings")
def _takings(office: Desk, gang: Gang, worker: Member, task: Task, picks: Picks) -> Prompt | None:
    """The task's numbers are the dice on the table."""
    kind = book(office.house).territories[task.word]
    if task.word == HOARD and picks is None:
        choices = {str(n): f"{n} dice" + (", safely" if n == 2 else "") for n in range(2, 7)}
        return ask(
            gang,
            f"classic.{HOARD}",
            "How many dice for the hoard? With 3 or more, a double ends it.",
            choices,
        )
    if not task.numbers:
        count = int(picks[0]) if picks else kind.dice_count
        task.numbers = [office.dice.amount("D3" if "D3" in kind.dice else "D6") for _ in range(count)]
        if task.numbers not in ([], [6]) and knows(worker, "fixer"):
            rolled = ", ".join(map(str, task.numbers))
            office.log(
                gang, "classic.fixer", f"{worker.name}, a Fixer, rolls {rolled} for {kind.name}.", worker.id
            )
            text = f"{worker.name} rolled {rolled} for {described(task.word, office.house)}. Roll again?"
            return ask(gang, "classic.fixer", text, {"keep": "Keep it", "again": "Roll again"})
    elif picks == ["again"]:
        task.numbers = [office.dice.amount("D3" if "D3" in kind.dice else "D6") for _ in task.numbers]
    _collect(office, gang, worker, task.word, task.numbers)
    return None


def _collect(office: Desk, gang: Gang, worker: Member, territory: str, dice: list[int]) -> None:
    kind, rule, twist = book(office.house).territories[territory], RULE, ""
    double = len(set(dice)) < len(dice)
    miners = len(held_by(office, gang)) if territory == "mine-workings" else 0
    amount = (sum(dice) + miners if dice else int(kind.dice or 1)) * kind.credits
    if miners:
        twist = f", with {counted(miners, 'captive')} digging"
    elif territory == "chem-pit" and (double or sum(dice) == 6):
        amount, twist = 0, ", and is horribly scarred"
        worker.injuries += [Injury(kind="horrible-scars")] * (not suffers(worker, "horrible-scars"))
    elif territory == "gambling-den" and double:
        amount, twist = -amount, ", lost at the tables"
    elif territory == "spore-cave" and dice == [1, 1]:
        worker.sick, twist = True, ", and catches spore sickness"
    elif territory == HOARD and double and len(dice) > 2:
        gang.territories[gang.territories.index(HOARD)] = "old-ruins"
        twist = ", and leaves only Old Ruins"
    if twist:
        rule = f"classic.{territory}"
    if gang.outlaw and amount > 0:
        amount = amount * number(office, "classic.hideout", "percent") // 100
        twist = f" at the outlaws' rate{twist}"
    gang.aftermath.income += amount
    rolled = f"rolls {', '.join(map(str, dice))}: " if dice else ""
    office.log(gang, rule, f"{worker.name} works {kind.name}, {rolled}{amount} credits{twist}.", worker.id)


@step("contacts")
def _contacts(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    after = gang.aftermath
    if after.loot and "guilder-contact" in gang.territories:
        extra = after.loot * number(office, "classic.guilder-contact", "credits")
        after.income += extra
        office.log(gang, "classic.guilder-contact", f"The Guilder Contact pays {extra} more for the loot.")
    if after.killed and "friendly-doc" in gang.territories:
        each = number(office, "classic.friendly-doc", "credits")
        extra = office.dice.total(after.killed) * each
        after.income += extra
        text = f"The Friendly Doc pays {extra} for the dead ({after.killed}D6x{each})."
        office.log(gang, "classic.friendly-doc", text)


def profit(office: Desk, income: int, size: int) -> int:
    table = book(office.house).profit
    row = table[max(least for least in table if least <= income)]
    return row[max(least for least in row if least <= max(1, size))]


@step("profit")
def _profit(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    income, size = gang.aftermath.income, len(gang.regulars)
    if income < 0:
        then(gang, Task(name="debt", numbers=[-income]))
        return
    kept = income if gang.outlaw else profit(office, income, size)
    credit(gang, kept, f"Income after game {gang.games}")
    keep = "all of it" if gang.outlaw else f"{kept}, after the keep of {counted(size, 'fighter')}"
    text = f"{gang.name} take in {income} and stash {keep}. They have {gang.credits} credits."
    office.log(gang, "classic.foraging" if gang.outlaw else "classic.profit", text)


@step("debt")
def _debt(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    """What cannot be raised by selling everything is written off."""
    rule, owed = "classic.gambling-den", task.numbers[0]
    items = {str(item.id): item for item in saleable(gang)}
    for key in picks or ():
        if key in items:
            sell(office, gang, items.pop(key))
    if gang.credits < owed and items:
        owners = {item.id: member.name for member in gang.members for item in member.items}
        choices = {
            key: f"{owners.get(item.id, 'Stash')}: {name_of(item)}, for {asking_price(office, item)}"
            for key, item in items.items()
        }
        return ask(gang, rule, f"You owe {owed} and have {gang.credits}. Sell what?", choices)
    paid = min(owed, gang.credits)
    credit(gang, -paid, "Gambling debt")
    office.log(gang, rule, f"{gang.name} pay {paid} of a gambling debt of {owed} from the stash.")
    return None


@step("settlers")
def _settlers(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    kind = faction_of(gang).type_of("juve")
    for _ in range(gang.territories.count("settlement") if kind in faction_of(gang).types else 0):
        die, log = office.dice.d6(), partial(office.log, gang, "classic.settlement")
        if die == 6 and len(gang.members) < MOST_FIGHTERS:
            juve = enrol(gang, kind, "", codex(office.house).types[kind].cost)
            log(f"The Settlement rolls 6: {juve.name} joins as a juve, for nothing.", juve.id)
            find_leader(office, gang)
        else:
            log(f"The Settlement rolls {die}: nobody joins.")
