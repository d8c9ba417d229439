"""Gaining and losing territory."""

from rules.classic.campaign.agenda import Picks, ask, step, then
from rules.classic.campaign.book import book, number, roll_on
from rules.classic.campaign.records import Desk, Gang, Task
from rules.classic.campaign.ways import ways_of
from rules.core.house import House
from rules.core.menus import Prompt

RULE = "classic.territory"
FREE_CHOICE = "green-hivers"


def described(territory: str, house: House) -> str:
    kind = book(house).territories[territory]
    return f"{kind.name} ({kind.income})"


def best_first(territories: list[str], house: House) -> list[str]:
    return sorted(territories, key=lambda each: -book(house).territories[each].usual)


@step("roll-territory")
def _roll(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    rolls, territory = roll_on(office, "territories")
    name = "Green Hivers" if territory == FREE_CHOICE else book().territories[territory].name
    office.log(
        gang,
        ways_of(gang).single_territory(gang) or RULE,
        f"Territory roll for {gang.name}: {rolls}, {name}.",
    )
    then(gang, Task(name="settle", word=territory))


@step("settle")
def _settle(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    if task.word == FREE_CHOICE and picks is None:
        kinds = best_first(list(book().territories), office.house)
        text = "Green Hivers show you the way to any territory you like."
        return ask(gang, RULE, text, {kind: described(kind, office.house) for kind in kinds})
    gang.territories.append(picks[0] if picks else task.word)
    if picks:
        office.log(gang, RULE, f"{gang.name} choose {described(picks[0], office.house)}.")
    return None


@step("need-territory")
def _need(_office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    """A gang that lives in one territory finds another when it has none."""
    if ways_of(gang).single_territory(gang) and not gang.territories:
        then(gang, Task(name="roll-territory"))


@step("gain-territory")
def _gain(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    rule, name = ways_of(gang).single_territory(gang), described(task.word, office.house)
    if not rule or not gang.territories:
        gang.territories.append(task.word)
        return None
    loots = not ways_of(gang).no_economy
    if not loots and task.word in gang.territories:
        return None
    if picks is None:
        text = f"You can hold only one territory, and have {described(gang.territories[0], office.house)}."
        other = {"loot": "Loot it once, for double its income"} if loots else {"stay": "Stay where you are"}
        return ask(gang, rule, f"{text} What of {name}?", {"move": "Move there", **other})
    if picks[0] == "move":
        gang.territories = [task.word]
        office.log(gang, rule, f"{gang.name} move to {name}.")
    elif loots:
        kind = book(office.house).territories[task.word]
        times = number(office, "classic.hideout", "looting-times")
        haul = office.dice.amount(kind.dice or "1") * kind.credits * times
        gang.aftermath.income += haul
        office.log(gang, rule, f"{gang.name} loot {name} for {haul}, and leave it in ruins.")
    else:
        office.log(gang, rule, f"{gang.name} stay where they are, and abandon {name}.")
    return None


@step("keep-one-territory")
def _keep_one(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {each: described(each, office.house) for each in best_first(gang.territories, office.house)}
        return ask(gang, "classic.hideout", "Outlaws hold one territory. Which is your hideout?", choices)
    gang.territories = list(picks)
    for territory in picks:
        office.log(gang, "classic.hideout", f"{gang.name} hide out in {described(territory, office.house)}.")
    return None
