"""Rear platforms, and which juve starts a battle on each."""

from collections.abc import Iterator
from functools import partial

from rules.bikers.campaign.machines import bike_of, rides
from rules.classic.campaign import hooks
from rules.classic.campaign.records import Desk, Gang, Item, Member
from rules.core.house import House
from rules.core.menus import Node

PLATFORM = "rear-platform"
_NOBODY = 0


def _platforms(gang: Gang) -> list[tuple[Member, Item]]:
    return [
        (rider, item)
        for rider in gang.regulars
        if rides(rider)
        for item in rider.items
        if item.kind == PLATFORM
    ]


def _juves(gang: Gang) -> list[Member]:
    return [member for member in gang.regulars if member.type == "juve"]


def seats(gang: Gang) -> dict[int, Member]:
    """By rider. A platform that nobody was chosen for takes the first juve who has none."""
    free, seated, open_seats = _juves(gang), {}, []
    for rider, platform in _platforms(gang):
        chosen = platform.extras.get("passenger")
        if juve := next((each for each in free if each.id == chosen), None):
            seated[rider.id] = juve
            free.remove(juve)
        elif chosen != _NOBODY:
            open_seats.append(rider.id)
    return seated | dict(zip(open_seats, free, strict=False))


@hooks.CANNOT_CARRY.add
def _needs_a_bike(_gang: Gang, member: Member | None, item: Item, _house: House) -> str | None:
    if item.kind != PLATFORM or (member and bike_of(member)):
        return None
    return f"{member.name if member else 'The stash'} has no bike to fit a rear platform to."


@hooks.FIELDED.add
def _fielded(gang: Gang, member: Member, item: Item, _house: House) -> list[str] | None:
    if item.kind != PLATFORM:
        return None
    juve = seats(gang).get(member.id)
    return [f"{PLATFORM}:{juve.name}"] if juve else []


@hooks.CARD_LINES.add
def _card_lines(gang: Gang, _house: House) -> list[str]:
    seated = seats(gang)
    pairs = [f"{seated[each.id].name} behind {each.name}" for each in gang.members if each.id in seated]
    return [f"Passengers: {', '.join(pairs)}."] * bool(pairs)


@hooks.MENU.add
def _menu(office: Desk, gang: Gang) -> list[Node]:
    def seat(rider: Member, platform: Item, juve: Member | None, _typed: str) -> None:
        for _, other in _platforms(gang):
            if juve and other.extras.get("passenger") == juve.id:
                del other.extras["passenger"]
        platform.extras["passenger"] = juve.id if juve else _NOBODY
        text = f"{juve.name if juve else 'Nobody'} rides behind {rider.name}."
        office.log(gang, "bikers.rear-platform", text, rider.id)

    def passengers(rider: Member, platform: Item) -> Iterator[Node]:
        for juve in _juves(gang):
            yield Node(str(juve.id), juve.name, do=partial(seat, rider, platform, juve))
        yield Node("nobody", "Nobody", do=partial(seat, rider, platform, None))

    def riders() -> Iterator[Node]:
        seated = seats(gang)
        for rider, platform in _platforms(gang):
            now = f"Carries {seated[rider.id].name if rider.id in seated else 'nobody'}"
            yield Node(str(rider.id), rider.name, now, children=partial(passengers, rider, platform))

    barred = (
        "" if _platforms(gang) and _juves(gang) else "That needs a juve, and a bike with a rear platform."
    )
    return [Node("seat", "Seat a juve", children=riders, barred=barred)]
