"""Bikes in enemy hands: ransomed, sold, or won back in a raid. Only a bike's own gang records it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pydantic import TypeAdapter

from rules.bikers.campaign.machines import BIKE, DAMAGE, machine_of, remount
from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, ask
from rules.classic.campaign.before import set_scenario
from rules.classic.campaign.book import number
from rules.classic.campaign.bouts import both, bout_step
from rules.classic.campaign.captives import MOST_RANSOM
from rules.classic.campaign.goods import name_of
from rules.classic.campaign.records import Bout, Captivity, Desk, Gang, Item, Task
from rules.classic.campaign.upkeep import credit, in_match, pay, too_dear
from rules.classic.campaign.ways import ways_of
from rules.core.company import Name
from rules.core.data import Record
from rules.core.house import House
from rules.core.menus import Node, Prompt
from rules.core.names import read_number

_KEY = "captured-bikes"


class Prize(Record):
    bike: Item
    rider: int
    rider_name: Name
    held: Captivity

    @property
    def name(self) -> str:
        return f"{self.rider_name}'s bike"


_PRIZES = TypeAdapter(list[Prize])


def lost_by(gang: Gang) -> list[Prize]:
    return _PRIZES.validate_python(gang.extras.get(_KEY, []))


@contextmanager
def changing(gang: Gang) -> Iterator[list[Prize]]:
    prizes = lost_by(gang)
    yield prizes
    gang.extras[_KEY] = _PRIZES.dump_python(prizes, mode="json")


def _strike_off(gang: Gang, prize: Prize) -> None:
    with changing(gang) as prizes:
        prizes.remove(prize)


def _amend(gang: Gang, prize: Prize, **terms: int) -> None:
    with changing(gang) as prizes:
        prizes[prizes.index(prize)].held = prize.held.model_copy(update=terms)


def _bring_home(office: Desk, gang: Gang, prize: Prize, text: str) -> None:
    _strike_off(gang, prize)
    gang.stash.append(prize.bike)
    office.log(gang, DAMAGE, text, other=office.rosters.get(prize.held.holder))
    remount(office, gang, prize.bike, prize.rider)


@hooks.CHECK.add
def _check(gang: Gang) -> None:
    ids = [item.id for items in (gang.stash, *(each.items for each in gang.members)) for item in items]
    for prize in lost_by(gang):
        machine_of(prize.bike)
        if prize.bike.kind != BIKE or prize.bike.id in ids or prize.bike.id > gang.last_id:
            raise ValueError("A captured bike is not one of its own.")
        ids.append(prize.bike.id)


@hooks.CARD_LINES.add
def _card_lines(gang: Gang, _house: House) -> list[str]:
    return [f"{prize.name} is held by {prize.held.holder_name}." for prize in lost_by(gang)]


def _ours(office: Desk, gang: Gang, prize: Prize) -> Iterator[Node]:
    held, captor = prize.held, office.rosters.get(prize.held.holder)
    if captor is None:
        text = f"{held.holder_name} are gone, and {gang.name} fetch {prize.name}."
        yield Node("fetch", "Fetch it", do=lambda _typed: _bring_home(office, gang, prize, text))
        return

    def ransom(_typed: str) -> None:
        price = held.ransom or 0
        pay(gang, price, f"Ransom of {prize.name}")
        credit(captor, price, f"Ransom of {prize.name}")
        _bring_home(office, gang, prize, f"{gang.name} pay {captor.name} {price} credits for {prize.name}.")

    def forsake(_typed: str) -> None:
        if ways_of(captor).no_economy:
            _strike_off(gang, prize)
        else:
            _amend(gang, prize, forsaken=True)
        office.log(gang, DAMAGE, f"{gang.name} give up {prize.name}.", other=captor)

    no_deal = f"{captor.name} have named no ransom." * (held.ransom is None)
    barred = no_deal or too_dear(gang, held.ransom or 0) or in_match(captor)
    yield Node(f"pay-{held.ransom}", f"Pay the ransom of {held.ransom}", do=ransom, barred=barred)
    warning = f"{prize.name} will then be {captor.name}'s to dispose of."
    yield Node("forsake", "Give it up", do=forsake, warning=warning, barred="It is given up." * held.forsaken)


def _theirs(office: Desk, captor: Gang, owner: Gang, prize: Prize) -> Iterator[Node]:
    base = number(office, DAMAGE, "sale-credits")

    def demand(typed: str) -> None:
        price = read_number(typed, "a ransom", 0, MOST_RANSOM)
        _amend(owner, prize, ransom=price)
        office.log(owner, DAMAGE, f"{captor.name} ask {price} credits for {prize.name}.", other=captor)

    def release(_typed: str) -> None:
        _bring_home(office, owner, prize, f"{captor.name} give {prize.name} back.")

    def sell(_typed: str) -> None:
        price = base + office.dice.d6()
        _strike_off(owner, prize)
        credit(captor, price, f"Sold {prize.name}")
        office.log(owner, DAMAGE, f"{captor.name} sell {prize.name} for {price} ({base}+D6).", other=captor)

    barred = f"{captor.name} do not trade." if ways_of(captor).no_economy else in_match(owner)
    early = not prize.held.forsaken and owner.games <= prize.held.since
    unsold = barred or f"{owner.name} have until their next game to ransom or rescue it." * early
    free, final = f"{prize.name} will go home for nothing.", f"{prize.name} will be gone for good."
    yield Node("ransom", "Name a ransom", do=demand, asks="Credits", barred=barred)
    yield Node("release", "Give it back", do=release, warning=free, barred=barred)
    yield Node("sell", "Sell it", f"For {base}+D6", do=sell, warning=final, barred=unsold)


def _node(key: str, prize: Prize, detail: str, deeds: list[Node], advice: list[str]) -> Node:
    ransom = [f"The ransom is {prize.held.ransom} credits."] * (prize.held.ransom is not None)
    lines = [f"{prize.rider_name}'s {name_of(prize.bike)}.", *ransom, *advice]
    return Node(key, prize.name, detail, lines.copy, deeds.copy)


def _prizes(office: Desk, gang: Gang) -> Iterator[Node]:
    for prize in lost_by(gang):
        deeds = list(_ours(office, gang, prize))
        advice = ["Meet its captors in a match and you may raid them for it."]
        yield _node(str(prize.bike.id), prize, f"Yours, held by {prize.held.holder_name}", deeds, advice)
    for owner in office.rosters.values():
        for prize in (each for each in lost_by(owner) if each.held.holder == gang.key):
            deeds = list(_theirs(office, gang, owner, prize))
            advice = list(dict.fromkeys(each.barred for each in deeds if each.barred))
            yield _node(f"{owner.key[:8]}-{prize.bike.id}", prize, f"Taken from {owner.name}", deeds, advice)


@hooks.MENU.add
def _menu(office: Desk, gang: Gang) -> list[Node]:
    barred = "" if any(_prizes(office, gang)) else "There are no captured bikes."
    return [Node("bikes", "Captured bikes", children=partial(_prizes, office, gang), barred=barred)]


@hooks.BEFORE_SCENARIO.add
def _may_raid(gang: Gang, enemy: Gang) -> list[Task] | None:
    held = any(prize.held.holder == enemy.key for prize in lost_by(gang))
    return [Task(name="bikers/raid", roster=gang.key)] if held else None


@bout_step("bikers/raid")
def _raid(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    gang, captor = both(office, bout, task.roster)
    held = {str(each.bike.id): each.name for each in lost_by(gang) if each.held.holder == captor.key}
    if bout.scenario or picks == ["no"]:
        return None
    if picks is None:
        choices = {**{key: f"Raid for {name}" for key, name in held.items()}, "no": "Roll as usual"}
        return ask(gang, DAMAGE, f"{captor.name} hold a bike of yours. Win a raid to get it back?", choices)
    bout.stake = int(picks[0])
    set_scenario(office, bout, "the-raid", gang, DAMAGE, f"go after {held[picks[0]]}")
    return None


@hooks.DECIDED.add
def _won_back(office: Desk, bout: Bout) -> None:
    if bout.stake and bout.winner == bout.attacker:
        gang = both(office, bout, bout.attacker)[0]
        for prize in (each for each in lost_by(gang) if each.bike.id == bout.stake):
            _bring_home(office, gang, prize, f"{gang.name} ride off with {prize.name}.")
