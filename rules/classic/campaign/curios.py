"""Rare finds with rules of their own: the Ratskin map, the Mung vase and the fuel rod."""

from collections.abc import Iterator
from functools import partial

from rules.classic.campaign.agenda import Picks, ask, start, step
from rules.classic.campaign.book import number
from rules.classic.campaign.goods import RELOAD, hosts, name_of
from rules.classic.campaign.records import Desk, Gang, Item, Task
from rules.classic.campaign.territory import described
from rules.classic.campaign.upkeep import forget_purchase, take
from rules.core.menus import Node, Prompt

MAP = "classic.ratskin-map"
_SHIFTS = {"3": 1, "4": 2, "5": 2, "6": 3}
_VASES = {1: (0, 0, 0), 2: (0, 1, 1), 3: (30, 4, 1), 4: (30, 6, 1), 5: (0, 2, 5), 6: (0, 2, 10)}
"""By the D6: credits, dice, and what the dice are multiplied by."""


def read_map(office: Desk, gang: Gang, item: Item) -> None:
    die = office.dice.d6()
    item.detail = str(die)
    if die == 1:
        outcome = "a fake, and the next opponent will pick the scenario"
    elif die == 2:
        found = office.dice.d6()
        outcome = (
            f"a treasure map. A further {found} finds {'an Archeotech Hoard' if found == 6 else 'nothing'}"
        )
    else:
        outcome = f"the scenario roll may be shifted by up to {_SHIFTS[item.detail]}"
    office.log(gang, MAP, f"The Ratskin map rolls {die}: {outcome}.")
    if die == 2 and found == 6:
        start(office, gang, Task(name="found-hoard"))
    elif die == 5:
        start(office, gang, Task(name="dig-tunnels"))


@step("found-hoard")
def _found_hoard(_office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    gang.territories.append("archeotech-hoard")
    if gang.outlaw:
        gang.agenda.append(Task(name="keep-one-territory"))


@step("dig-tunnels")
def _dig_tunnels(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {each: described(each, office.house) for each in gang.territories if each != "tunnels"}
        return ask(gang, MAP, "The map shows tunnels. Swap a territory for them?", {"none": "No", **choices})
    if picks[0] in gang.territories:
        _convert(office, gang, picks[0], "tunnels", MAP)
    return None


def _convert(office: Desk, gang: Gang, old: str, new: str, rule: str) -> None:
    gang.territories[gang.territories.index(old)] = new
    office.log(gang, rule, f"{described(old, office.house)} becomes {described(new, office.house)}.")


def maps_of(gang: Gang) -> list[Item]:
    return [item for member in gang.present for item in member.items if item.kind == "ratskin-map"]


def is_fake(item: Item) -> bool:
    return item.kind == "ratskin-map" and item.detail == "1"


def scenario_shift(office: Desk, gang: Gang) -> tuple[int, str]:
    """How far it may move the scenario roll, and by which rule."""
    guides = [(_SHIFTS.get(item.detail, 0), MAP) for item in maps_of(gang)]
    if any(member.type == "ratskin-scout" for member in gang.present):
        guides.append((number(office, "classic.ratskin-scout", "shift"), "classic.ratskin-scout"))
    return max(guides, default=(0, MAP))


def vase_price(office: Desk, gang: Gang) -> int:
    die = office.dice.d6()
    flat, dice, times = _VASES[die]
    price = flat + (office.dice.total(dice) * times if dice else 0)
    office.log(gang, "classic.mung-vase", f"The Mung vase rolls {die}, and is worth {price}.")
    return price


def items_menu(office: Desk, gang: Gang) -> Node:
    def light(rod: Item, territory: str, _typed: str) -> None:
        take(gang, rod)
        forget_purchase(gang, rod.id)
        _convert(office, gang, territory, "settlement", "classic.fuel-rod")

    def refit(item: Item, weapon: Item, _typed: str) -> None:
        item.detail = weapon.kind
        office.log(gang, "classic.carrying", f"Refitted: {name_of(item)}.")

    def uses() -> Iterator[Node]:
        for rod in [item for item in gang.stash if item.kind == "fuel-rod"][:1]:
            for territory in dict.fromkeys(each for each in gang.territories if each != "settlement"):
                label = f"Fuel rod: settle {described(territory, office.house)}"
                yield Node(
                    f"rod-{territory}", label, do=partial(light, rod, territory), warning="This uses it up."
                )
        for member in gang.regulars:
            for item in (item for item in member.items if item.kind != RELOAD):
                for weapon in (
                    each for each in hosts(member, item, office.house) if each.kind != item.detail
                ):
                    label = f"{member.name}: move the {name_of(item)} to the {name_of(weapon)}"
                    yield Node(f"fit-{item.id}-{weapon.id}", label, do=partial(refit, item, weapon))

    return Node(
        "items", "Use or refit an item", children=uses, barred="" if any(uses()) else "There is none to use."
    )
