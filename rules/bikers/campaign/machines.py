"""A bike on a roster: who may have one, what has been done to it, and how it takes the field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from rules.bikers.bikes import bike_trait
from rules.classic.campaign import hooks
from rules.classic.campaign.book import faction_of
from rules.classic.campaign.goods import list_of, ware_of
from rules.classic.campaign.records import Desk, Gang, Item, Member
from rules.classic.campaign.upkeep import give, take
from rules.classic.codex import codex
from rules.core.data import Record
from rules.core.house import House

FACTION = "bikers"
BIKE, BIKER = "bike", "biker"
DAMAGE = "bikers.bike-damage"
FIGURES = {"m": "engine", "t": "frame"}
"""A bike's characteristics that can change, and the part of it that each stands for."""
SHINY_BITS = ("oooge-xhausts", "moto-x", "spiked-hubs", "big-smokey")


class Machine(Record):
    """It stays with the bike, whoever rides."""

    changes: dict[Literal["m", "t"], Annotated[int, Field(ge=-20, le=20)]] = {}
    bits: list[str] = []
    laid_up: bool = False
    """It misses the next game."""

    def change(self, key: str, by: int) -> None:
        which: Literal["m", "t"] = "m" if key == "m" else "t"
        self.changes[which] = self.changes.get(which, 0) + by


def machine_of(bike: Item) -> Machine:
    machine = Machine.model_validate(bike.extras)
    if not set(machine.bits) <= set(SHINY_BITS):
        raise ValueError("A bike has shiny bits that do not exist.")
    return machine


@contextmanager
def changing(bike: Item) -> Iterator[Machine]:
    machine = machine_of(bike)
    yield machine
    bike.extras = machine.model_dump(mode="json", exclude_defaults=True)


def figure_of(bike: Item, key: str, house: House) -> int:
    changes = {str(which): by for which, by in machine_of(bike).changes.items()}
    return max(1, int(getattr(codex(house).types[BIKE].profile.plus(changes), key)))


def bike_of(member: Member) -> Item | None:
    return next((item for item in member.items if item.kind == BIKE), None)


def bikes_of(gang: Gang) -> list[Item]:
    carried = (item for member in gang.members for item in member.items)
    return [item for item in (*gang.stash, *carried) if item.kind == BIKE]


def rides(member: Member) -> bool:
    """Whether he has a bike that is fit for the next game."""
    bike = bike_of(member)
    return bike is not None and not machine_of(bike).laid_up


def remount(office: Desk, gang: Gang, bike: Item, rider_id: int) -> None:
    """From the stash to its rider, if he can still have it."""
    rider = gang.member(rider_id)
    if rider and not (rider.captivity or bike_of(rider) or _too_heavily_armed(rider)):
        take(gang, bike)
        give(office, gang, rider, bike)
    else:
        name = next((each.name for each in (*gang.members, *gang.former) if each.id == rider_id), "The rider")
        office.log(gang, DAMAGE, f"{name}'s bike goes to the stash.")


def _is_big_gun(item: Item) -> bool:
    return list_of(ware_of(item, {})) in ("special", "heavy")


def _too_heavily_armed(member: Member) -> bool:
    return any(map(_is_big_gun, member.items))


@hooks.CANNOT_CARRY.add
def _who_rides(gang: Gang, member: Member | None, item: Item, _house: House) -> str | None:
    outlaws, house_gang = gang.faction == FACTION, faction_of(gang).ways == "house"
    either_or = "A rider has his bike in place of a heavy or special weapon"
    if member and bike_of(member) and _is_big_gun(item) and house_gang:
        return f"{either_or}, and {member.name} has a bike."
    if item.kind != BIKE:
        return None
    if not (outlaws or house_gang):
        return f"Nobody in {gang.name} can ride a bike."
    if member is None:
        return None
    if outlaws and member.type == "juve":
        return f"{member.name} is a juve, and juves never drive. He can ride on a rear platform."
    if house_gang and "heavy" not in (member.type, member.origin):
        return f"In a house gang only a heavy rides a bike, and {member.name} is not one."
    return (
        f"{either_or}, and {member.name} has such a weapon."
        if house_gang and _too_heavily_armed(member)
        else None
    )


@hooks.ITEM_DETAIL.add
def _described(item: Item) -> str | None:
    if item.kind != BIKE:
        return None
    machine = machine_of(item)
    changes = [f"{by:+d} {key.upper()}" for key, by in sorted(machine.changes.items()) if by]
    bits = [codex().traits[bit].name for bit in machine.bits]
    return ", ".join([*changes, *bits, *["misses the next game"] * machine.laid_up])


@hooks.CARD_LINES.add
def _card_lines(gang: Gang, house: House) -> list[str]:
    stock = codex(house).types[BIKE]
    figures = [
        f"{member.name} M{figure_of(bike, 'm', house)} T{figure_of(bike, 't', house)}"
        for member in gang.members
        if (bike := bike_of(member))
    ]
    return [f"Bikes (W{stock.profile.w}, save {stock.armour}+): {', '.join(figures)}."] * bool(figures)


@hooks.FIELDED.add
def _fielded(_gang: Gang, member: Member, item: Item, house: House) -> list[str] | None:
    if item.kind not in (BIKE, *SHINY_BITS):
        return None
    if not rides(member):
        return []
    if item.kind != BIKE:
        return [item.kind]
    return [bike_trait(figure_of(item, "m", house), figure_of(item, "t", house)), *machine_of(item).bits]


@hooks.SKILL_TABLE.add
def _bike_skills(gang: Gang, member: Member) -> str | None:
    return "bike" if gang.faction == FACTION or bike_of(member) else None


@hooks.CHECK.add
def _check(gang: Gang) -> None:
    for bike in bikes_of(gang):
        machine_of(bike)
