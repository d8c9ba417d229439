"""Captives: being taken, swapped, ransomed, sold and handed in. Only the captive's own gang records it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.classic.campaign.agenda import Picks, ask, step, then
from rules.classic.campaign.book import number
from rules.classic.campaign.fighters import bounty_on, carries, knows, value_of
from rules.classic.campaign.goods import is_implant
from rules.classic.campaign.records import GUILDERS, MOST_STASHED, Captivity, Desk, Gang, Item, Member, Task
from rules.classic.campaign.upkeep import credit, depart, give, in_match, pay, too_dear
from rules.classic.campaign.ways import ways_of
from rules.core.errors import RefusalError
from rules.core.menus import Node, Prompt
from rules.core.names import read_number

RULE = "classic.captives"
MOST_RANSOM = 10_000


def held_by(office: Desk, captor: Gang) -> list[tuple[Gang, Member]]:
    return [
        (gang, member)
        for gang in office.rosters.values()
        for member in gang.members
        if member.captivity and member.captivity.holder == captor.key and gang.status == "active"
    ]


def capture(office: Desk, gang: Gang, member: Member) -> None:
    after, name = gang.aftermath, member.name
    captor = office.rosters.get(after.enemy)
    if member.captivity:
        return
    if knows(member, "escape-artist"):
        office.log(gang, "classic.escape-artist", f"{name} is an Escape Artist, and slips away.", member.id)
    elif rule := ways_of(gang).dies_in_captivity:
        office.log(gang, rule, f"{name} is captured by {after.enemy_name}, and dies.", member.id)
        depart(office, gang, member, "dead")
    elif captor is None or captor.status == "disbanded":
        rule = RULE if captor else "classic.stand-in"
        office.log(gang, rule, f"{after.enemy_name} keep no prisoners: {name} is let go.", member.id)
    elif not (carries(member, "concealed-blade") and _cuts_free(office, gang, member, captor)):
        member.captivity = Captivity(holder=captor.key, holder_name=captor.name, since=gang.games)
        doom = ways_of(gang).never_returned
        text = f"{name} is held by {captor.name}." + " Only a Rescue in the next game can save him." * bool(
            doom
        )
        office.log(gang, doom or RULE, text, member.id, other=captor)


def _cuts_free(office: Desk, gang: Gang, member: Member, captor: Gang) -> bool:
    """False if he is still their prisoner."""
    die = office.dice.d6()
    outcome = {1: "is killed in the attempt", 2: "is caught again"}.get(
        die, "escapes, leaving his gear behind"
    )
    office.log(
        gang,
        "classic.concealed-blade",
        f"{member.name} draws a blade, rolls {die}, and {outcome}.",
        member.id,
    )
    if die == 1:
        depart(office, gang, member, "dead")
    elif die > 2:
        strip(office, member, captor, keeping="concealed-blade")
    return die != 2


def strip(office: Desk, member: Member, captor: Gang | None, keeping: str = "") -> None:
    """His gear, implants aside, goes to the captor's stash if they can use it."""
    taken = [item for item in member.items if not is_implant(item) and item.kind != keeping]
    member.items = [item for item in member.items if is_implant(item) or item.kind == keeping]
    plunder(office, captor, taken)


def plunder(office: Desk, captor: Gang | None, taken: list[Item]) -> None:
    if captor and not ways_of(captor).no_economy:
        loot = [item for item in taken if item.kind not in ("ratskin-map", "mung-vase")]
        for item in loot[: max(0, MOST_STASHED - len(captor.stash))]:
            give(office, captor, None, item.model_copy(update={"id": captor.new_id()}))


def swap(office: Desk, one: Gang, other: Gang) -> None:
    if any(ways_of(gang).keeps_captives or ways_of(gang).never_returned for gang in (one, other)):
        return
    held = [
        sorted(
            (member for gang, member in held_by(office, captor) if gang is owner), key=value_of, reverse=True
        )
        for owner, captor in ((one, other), (other, one))
    ]
    for ours, theirs in zip(*held, strict=False):
        ours.captivity = theirs.captivity = None
        office.log(one, RULE, f"{ours.name} is swapped for {theirs.name}.", ours.id, other=other)


def _own_captive(office: Desk, gang: Gang, member: Member, held: Captivity) -> Iterator[Node]:
    captor = office.rosters.get(held.holder)
    bait = bool(captor and ways_of(captor).keeps_captives)

    def ransom(_typed: str) -> None:
        price = held.ransom or 0
        pay(gang, price, f"Ransom of {member.name}")
        if captor:
            credit(captor, price, f"Ransom of {member.name}")
        member.captivity = None
        text = f"{gang.name} pay {held.holder_name} {price} credits for {member.name}."
        office.log(gang, RULE, text, member.id, other=captor)

    def forsake(_typed: str) -> None:
        held.forsaken = True
        office.log(gang, RULE, f"{gang.name} leave {member.name} to his fate.", member.id, other=captor)
        if bait or captor is None:
            depart(office, gang, member, f"left to {held.holder_name}")
        else:
            ways_of(gang).forsaken(office, gang, member)

    no_deal = (
        f"{held.holder_name} {'take no' if bait else 'have named no'} ransom." if held.ransom is None else ""
    )
    barred = no_deal or too_dear(gang, held.ransom or 0) or (in_match(captor) if captor else "")
    yield Node(f"pay-{held.ransom}", f"Pay the ransom of {held.ransom}", do=ransom, barred=barred)
    warning = f"{member.name} will then be lost to you, or {held.holder_name}'s to dispose of."
    if ways_of(gang).irreplaceable and member is gang.leader:
        warning += " Without him the gang is disbanded."
    yield Node(
        "forsake", "Give him up", do=forsake, warning=warning, barred="He has been given up." * held.forsaken
    )


def _prisoner(office: Desk, captor: Gang, owner: Gang, member: Member, held: Captivity) -> Iterator[Node]:
    def demand(typed: str) -> None:
        held.ransom = read_number(typed, "a ransom", 0, MOST_RANSOM)
        office.log(
            owner,
            RULE,
            f"{captor.name} ask {held.ransom} credits for {member.name}.",
            member.id,
            other=captor,
        )

    def release(_typed: str) -> None:
        member.captivity = None
        office.log(owner, RULE, f"{captor.name} let {member.name} go.", member.id, other=captor)

    def sell(_typed: str) -> None:
        each = number(office, RULE, "sale-credits")
        price = office.dice.d6() * each
        strip(office, member, captor)
        _dispose(
            office,
            captor,
            owner,
            member,
            price,
            RULE,
            f"sell {member.name} for {price} (D6x{each}) and keep his gear",
        )

    bounty = bounty_on(member)

    def hand_in(_typed: str) -> None:
        _dispose(
            office, captor, owner, member, bounty, "classic.bounty", f"hand {member.name} in for {bounty}"
        )

    barred = "Their prisoners can only be rescued." if ways_of(captor).keeps_captives else in_match(owner)
    if ways_of(owner).never_returned and not ways_of(captor).keeps_captives:
        barred = f"{member.name} is executed after the next game of {owner.name}, unless they rescue him."
    early = not held.forsaken and owner.games <= held.since
    unsold = barred or f"{owner.name} have until their next game to ransom or rescue him." * early
    lawful = "Only a lawful gang can claim the bounty on an outlaw." * (captor.outlaw or not owner.outlaw)
    final = f"{member.name} will be gone for good."
    yield Node("ransom", "Name a ransom", do=demand, asks="Credits", barred=barred)
    yield Node(
        "release", "Let him go", do=release, warning=f"{member.name} will go home for nothing.", barred=barred
    )
    if not ways_of(captor).sells_no_captives:
        yield Node("sell", "Sell him", "Keep his gear", do=sell, warning=final, barred=unsold)
    for node in ways_of(captor).prisoner_nodes(office, captor, owner, member):
        yield replace(node, barred=unsold or node.barred)
    yield Node("bounty", f"Claim the bounty of {bounty}", do=hand_in, warning=final, barred=lawful or unsold)


def _dispose(
    office: Desk, captor: Gang, owner: Gang, member: Member, price: int, rule: str, deed: str
) -> None:
    credit(captor, price, f"Captive {member.name}")
    office.log(owner, rule, f"{captor.name} {deed}.", member.id, other=captor)
    depart(office, owner, member, f"sold by {captor.name}")


def captives_menu(office: Desk, gang: Gang) -> Node:
    nodes = [
        Node(
            str(member.id),
            member.name,
            f"Yours, held by {held.holder_name}",
            partial(_way_out, held),
            partial(_own_captive, office, gang, member, held),
        )
        for member in gang.members
        if (held := member.captivity)
    ]
    nodes += [
        Node(
            f"{owner.key[:8]}-{member.id}",
            member.name,
            f"Your prisoner, of {owner.name}"
            + (f"; ransom {held.ransom}" if held.ransom is not None else ""),
            partial(_terms, office, gang, owner, member, held),
            partial(_prisoner, office, gang, owner, member, held),
        )
        for owner, member in held_by(office, gang)
        if (held := member.captivity)
    ]
    return Node(
        "captives", "Captives", children=lambda: nodes, barred="" if nodes else "There are no captives."
    )


def _way_out(held: Captivity) -> list[str]:
    ransom = [] if held.ransom is None else [f"The ransom is {held.ransom} credits."]
    return ransom + ["Meet his captors in a match and you may choose a Rescue."] * (held.holder != GUILDERS)


def _terms(office: Desk, captor: Gang, owner: Gang, member: Member, held: Captivity) -> list[str]:
    nodes = _prisoner(office, captor, owner, member, held)
    return list(dict.fromkeys(each.barred for each in nodes if each.barred and each.key != "bounty"))


@step("wanted")
def _wanted(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    if all(member.type != "bounty-hunter" for member in gang.present):
        return
    for owner, member in held_by(office, gang):
        if member.captivity and not (member.captivity.looked_up or ways_of(owner).never_returned):
            member.captivity.looked_up, die = True, office.dice.d6()
            text = f"Is {member.name} wanted? The bounty hunter rolls {die}: {'yes' if die == 6 else 'no'}."
            office.log(gang, "classic.bounty-hunter", text)
            if die == 6:
                then(gang, Task(name="hand-in", roster=owner.key, member=member.id))


@step("hand-in")
def _hand_in(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    rule = "classic.bounty-hunter"
    found = [
        pair for pair in held_by(office, gang) if (pair[0].key, pair[1].id) == (task.roster, task.member)
    ]
    if not found or picks == ["keep"]:
        return None
    owner, member = found[0]
    worth = value_of(member)
    if picks is None:
        text = f"{member.name} is wanted. Hand him and his gear in, for {worth} credits of income?"
        return ask(gang, rule, text, {"hand-in": "Hand him in", "keep": "Keep him"})
    if reason := in_match(owner):
        raise RefusalError(reason)
    gang.aftermath.income += worth
    strip(office, member, None)
    die = office.dice.d6()
    fate = {1: "is never seen again", 2: f"can be bought back for {worth}"}.get(
        die, "is let go without his gear"
    )
    office.log(
        owner, rule, f"{gang.name} hand {member.name} in. He rolls {die}, and {fate}.", member.id, other=gang
    )
    guilders = Captivity(holder=GUILDERS, holder_name="the Guilders", since=owner.games, ransom=worth)
    member.captivity = guilders if die == 2 else None
    if die == 1:
        depart(office, owner, member, "taken by the Guilders")
    return None
