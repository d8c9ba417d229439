"""A member of a fleet: what it is worth, and the ships that it brings to a battle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from rules.core.house import House, figure
from rules.gothic.fleets.building import class_name, hull_of, price_of, profile_of
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import RANKED, Member
from rules.gothic.forces import Commander, Squadron, Vessel

REFITS = "gothic.refits"


def is_capital(member: Member) -> bool:
    return hull_of(member.ships[0]).profile.capital


def has_flag(member: Member) -> bool:
    return member.officer == RANKED or bool(member.officer and lists().officers[member.officer].flag)


def composition(member: Member) -> str:
    """A capital ship's class, or how many of each class a squadron has."""
    counts = Counter(map(class_name, member.ships))
    return ", ".join(name if is_capital(member) else f"{count} × {name}" for name, count in counts.items())


def _extras(member: Member, house: House) -> int:
    """What refits and officers add to a capital ship."""
    if not (member.refits or member.officer):
        return 0
    known = lists(house)
    fleet_list = known.lists[hull_of(member.ships[0]).faction]
    percent = member.refits * figure(house, REFITS, "percent") if member.refits else 0
    return (
        ceil(price_of(member.ships[0], house) * percent / 100)
        + (known.officers[member.officer].points if member.officer in known.officers else 0)
        + sum(fleet_list.marks[mark] for mark in member.marks)
        + (fleet_list.rerolls[member.rerolls - 1] if member.rerolls else 0)
    )


def value_of(member: Member, house: House) -> int:
    """Without the escorts that it has lost."""
    return sum(price_of(ship, house) for ship in member.afloat) + _extras(member, house)


def total_value(members: Iterable[Member], house: House) -> int:
    return sum(value_of(member, house) for member in members)


def bought_rerolls(members: Iterable[Member]) -> int:
    """A commander from the list brings one of his own."""
    return sum(1 + member.rerolls for member in members if has_flag(member))


def vessels_of(
    member: Member, house: House, ranked: Commander | None = None, boons: Sequence[str] = ()
) -> list[Vessel]:
    """``ranked`` is the fleet's commander as his renown has him. A ship's key is ``member/place``."""
    officer = lists(house).officers.get(member.officer)
    commander = ranked if member.officer == RANKED else None
    if officer:
        commander = Commander(title=officer.title, leadership=officer.leadership, flag=officer.flag)
    return [
        Vessel(
            name=member.name if len(member.ships) == 1 else f"{member.name} {place + 1}",
            hull=ship.hull,
            profile=profile_of(ship, house),
            points=price_of(ship, house) + _extras(member, house),
            traits=(*member.marks, *member.traits, *boons),
            leadership=member.leadership,
            commander=commander,
            damage=ship.damage,
            key=f"{member.id}/{place}" if member.id else "",
        )
        for place, ship in enumerate(member.ships)
        if not ship.lost
    ]


def units_of(members: Iterable[Member]) -> list[list[Member]]:
    """Capital ships that share a squadron go together."""
    units: dict[object, list[Member]] = {}
    for place, member in enumerate(members):
        units.setdefault(member.squadron.casefold() or place, []).append(member)
    return list(units.values())


def squadron_of(unit: Sequence[Member], ships: Iterable[Vessel], bait: bool = False) -> Squadron:
    first = unit[0]
    name = first.squadron if len(unit) > 1 else first.name
    return Squadron(name=name, ships=tuple(ships), key=str(first.id or ""), bait=bait)


def lose_trait(member: Member, trait: str, house: House) -> None:
    """If it took hits with it, each ship keeps at least one."""
    member.traits.remove(trait)
    for ship, vessel in zip(member.afloat, vessels_of(member, house), strict=True):
        ship.damage = min(ship.damage, vessel.final_profile.hits - 1)
