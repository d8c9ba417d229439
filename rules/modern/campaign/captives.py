"""Fighters in enemy hands: ransom, release, rescue and sale."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.company import credit, in_match, pay, too_dear
from rules.core.menus import Node
from rules.modern.campaign.book import number
from rules.modern.campaign.fighters import free_to_act, value_of
from rules.modern.campaign.records import Desk, Gang, Member
from rules.modern.campaign.upkeep import CAPTIVES, depart


def price_of(office: Desk, member: Member) -> int:
    """The ransom, and what the Guilders pay: rounded up to 5."""
    return 5 * -(-value_of(member) * number(office, CAPTIVES, "percent") // 500)


def held_by(owner: Gang, captor: Gang) -> list[Member]:
    return [each for each in owner.members if each.captivity and each.captivity.holder == captor.key]


def rescue(office: Desk, winner: Gang, loser: Gang) -> None:
    for member in held_by(winner, loser):
        member.captivity = None
        office.log(winner, CAPTIVES, f"{member.name} is rescued from {loser.name}.", member.id, other=loser)


def _own_options(office: Desk, gang: Gang, member: Member) -> Iterator[Node]:
    assert member.captivity
    captor, price = office.rosters.get(member.captivity.holder), price_of(office, member)

    def ransom(_typed: str) -> None:
        pay(gang, price, f"Ransom for {member.name}")
        if captor:
            credit(captor, price, f"Ransom for {member.name}")
        member.captivity = None
        office.log(gang, CAPTIVES, f"{gang.name} ransom {member.name} for {price}.", member.id, other=captor)

    def abandon(_typed: str) -> None:
        if captor:
            credit(captor, price, f"Sold {member.name}")
        sale = f" {captor.name} get {price} from the Guilders." if captor else ""
        office.log(gang, CAPTIVES, f"{gang.name} give {member.name} up.{sale}", member.id, other=captor)
        depart(office, gang, member, "sold")

    away = in_match(captor) if captor else ""
    yield Node(
        "ransom",
        f"Pay {price} credits",
        do=ransom,
        warning=f"Pay {price} credits to have {member.name} back?",
        barred=away or too_dear(gang, price),
    )
    warning = f"{member.name} will be sold to the Guilders, with all gear, and cannot come back."
    yield Node("abandon", "Give up for lost", do=abandon, warning=warning, barred=away)


def _cannot_sell(gang: Gang, owner: Gang, member: Member) -> str:
    assert member.captivity
    if owner.games <= member.captivity.since:
        return f"{owner.name} have until after their next battle to get {member.name} back."
    return "A sale takes the action of a Leader or Champion, and none is free." * (not free_to_act(gang))


def _captor_options(office: Desk, gang: Gang, owner: Gang, member: Member) -> Iterator[Node]:
    price = price_of(office, member)

    def release(_typed: str) -> None:
        member.captivity = None
        office.log(owner, CAPTIVES, f"{gang.name} let {member.name} go.", member.id, other=gang)

    def sell(_typed: str) -> None:
        seller = free_to_act(gang)
        assert seller
        seller.acted = True
        credit(gang, price, f"Sold {member.name}")
        text = f"{seller.name} of {gang.name} sells {member.name} to the Guilders for {price} credits."
        office.log(owner, CAPTIVES, text, member.id, other=gang)
        depart(office, owner, member, "sold")

    away = in_match(owner)
    yield Node("release", "Let go", do=release, warning=f"Let {member.name} go for nothing?", barred=away)
    yield Node(
        "sell",
        f"Sell for {price} credits",
        do=sell,
        warning=f"{member.name} will be gone for good.",
        barred=away or _cannot_sell(gang, owner, member),
    )


def _page(key: str, member: Member, detail: str, options: Callable[[], Iterator[Node]]) -> Node:
    def lines() -> list[str]:
        return [detail, *dict.fromkeys(node.barred for node in options() if node.barred)]

    return Node(key, member.name, detail, lines, options)


def captives(office: Desk, gang: Gang) -> list[Node]:
    """Its own fighters who are held, and then its prisoners."""
    nodes = [
        _page(
            str(member.id),
            member,
            f"Held by {member.captivity.holder_name}. Beat them, or pay {price_of(office, member)}.",
            partial(_own_options, office, gang, member),
        )
        for member in gang.members
        if member.captivity
    ]
    return nodes + [
        _page(
            f"{owner.key}-{member.id}",
            member,
            f"Your prisoner, of {owner.name}.",
            partial(_captor_options, office, gang, owner, member),
        )
        for owner in office.rosters.values()
        for member in held_by(owner, gang)
    ]
