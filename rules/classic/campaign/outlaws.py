"""Living outside the law: foraging, hunger and the guild price."""

from itertools import accumulate

from rules.classic.campaign.agenda import Picks, ask, start, step
from rules.classic.campaign.book import number
from rules.classic.campaign.fighters import bare_profile, rating_of, value_of
from rules.classic.campaign.records import Desk, Gang, Task
from rules.classic.campaign.upkeep import depart, pay, too_dear
from rules.classic.campaign.ways import ways_of
from rules.core.menus import MOST_PICKS, Node, Prompt
from rules.core.names import counted

HUNGER = "classic.starvation"


def declare_outlaw(office: Desk, gang: Gang) -> None:
    gang.outlaw, gang.offers = True, []
    for member in [member for member in gang.members if member.type == "bounty-hunter"]:
        office.log(gang, "classic.bounty-hunter", f"{member.name} will not work for outlaws.", member.id)
        depart(office, gang, member, "left")
    start(office, gang, Task(name="keep-one-territory"), Task(name="need-territory"))


@step("forage")
def _forage(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    after = gang.aftermath
    if not gang.outlaw or not after.searching:
        return None
    if picks is None:
        idle = after.searching
        choices = {str(n): f"{idle - n} forage, {n} search" for n in range(idle + 1)}
        text = "A forager brings D6 credits, and a searcher one more rare offer. What do the rest do?"
        return ask(gang, "classic.foraging", text, choices)
    foragers, after.searching = after.searching - int(picks[0]), int(picks[0])
    if foragers:
        found = office.dice.total(foragers)
        after.income += found
        office.log(
            gang, "classic.foraging", f"Foraging by {counted(foragers, 'ganger')} brings {found} credits."
        )
    return None


@step("feed")
def _feed(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    """Everyone eats if there is enough. If not, the player picks among the 25 neediest."""
    if not gang.outlaw:
        return None
    prices = {m.id: price for m in gang.regulars if (price := ways_of(gang).meal(office, m)) is not None}
    mouths = [member for member in gang.regulars if member.id in prices]
    meals = sum(bill <= gang.credits for bill in accumulate(sorted(prices.values())))
    neediest = sorted(mouths, key=lambda member: (-member.meals_missed, -value_of(member)))
    fed: list[int] = []
    for member in neediest:
        fed += [member.id] * (sum(prices[each] for each in (*fed, member.id)) <= gang.credits)
    if picks is None and 0 < meals < min(len(mouths), MOST_PICKS):
        choices = {str(m.id): m.name + ", starving" * bool(m.meals_missed) for m in neediest[:MOST_PICKS]}
        text = f"There are credits for {counted(meals, 'meal')} among {len(mouths)}. Who eats?"
        usual = [key for key in choices if int(key) in fed]
        return Prompt(roster=gang.key, rule=HUNGER, text=text, choices=choices, most=meals, usual=usual)
    fed = fed if picks is None else [int(key) for key in picks]
    bill = sum(prices[each] for each in fed)
    pay(gang, bill, "Food")
    office.log(gang, HUNGER, f"{gang.name} feed {len(fed)} of {len(mouths)}, for {bill} credits.")
    for member in mouths:
        member.meals_missed = 0 if member.id in fed else member.meals_missed + 1
        profile = bare_profile(member, office.house)
        if member.meals_missed and min(profile.s, profile.t) < 1:
            office.log(gang, HUNGER, f"{member.name} starves to death.", member.id)
            depart(office, gang, member, "dead")
        elif member.meals_missed:
            office.log(gang, HUNGER, f"{member.name} goes hungry: S{profile.s} and T{profile.t}.", member.id)
    return None


def make_lawful(gang: Gang) -> None:
    gang.outlaw, gang.offers = False, []
    for member in gang.members:
        member.meals_missed = 0


def pardon(office: Desk, gang: Gang) -> Node:
    price = rating_of(gang) * number(office, "classic.guild-price", "percent") // 100

    def buy(_typed: str) -> None:
        pay(gang, price, "Guild price")
        make_lawful(gang)
        office.log(
            gang, "classic.guild-price", f"{gang.name} pay the guild price of {price}, and are lawful again."
        )

    barred = "Only an outlawed house gang can buy a pardon." * (not gang.outlaw or ways_of(gang).born_outlaw)
    warning = f"This costs {price} credits."
    return Node(
        "pardon",
        f"Pay the guild price of {price}",
        do=buy,
        warning=warning,
        barred=barred or too_dear(gang, price),
    )
