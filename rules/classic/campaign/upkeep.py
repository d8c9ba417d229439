"""The changes that many rules make to a gang: paying, being paid, gaining an item, joining and leaving."""

import unicodedata
from itertools import count

from rules.classic import hooks
from rules.classic.campaign.book import book, faction_of
from rules.classic.campaign.fighters import SIDES, bare_profile, felt, fighter_of
from rules.classic.campaign.goods import RELOAD, cannot_carry, hosts, is_implant, part_of
from rules.classic.campaign.records import MOST_FIGHTERS, Desk, Entry, Gang, Item, Member
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.core.campaign import LONGEST_NAME
from rules.core.errors import RefusalError


def credit(gang: Gang, amount: int, why: str) -> None:
    if amount:
        gang.ledger.append(Entry(amount=amount, why=why))


def too_dear(gang: Gang, price: int) -> str:
    return f"That costs {price} credits, and {gang.name} have {gang.credits}." if price > gang.credits else ""


def in_match(gang: Gang) -> str:
    return f"{gang.name} are in a match, and cannot be changed until it is over." if gang.engaged else ""


def pay(gang: Gang, price: int, why: str) -> None:
    if reason := too_dear(gang, price):
        raise RefusalError(reason)
    credit(gang, -price, why)


def tidy_name(typed: str) -> str:
    name = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in typed).split())
    name = unicodedata.normalize("NFC", name)
    if not name or len(name) > LONGEST_NAME:
        raise RefusalError(f"A name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    return name


def free_name(gang: Gang, typed: str, keeping: Member | None = None) -> str:
    """A name that nobody else in the gang has. With none typed, one is found for him."""
    taken = {member.name.casefold() for member in gang.members if member is not keeping}
    if typed.strip():
        name = tidy_name(typed)
        if name.casefold() in taken:
            raise RefusalError(f"{gang.name} already have a fighter called {name}.")
        return name
    taken |= {member.name.casefold() for member in gang.former}
    pool = book().names[book().factions[gang.faction].bands]
    start = sum(gang.key.encode()) % len(pool)
    names = (
        f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in (*pool[start:], *pool[:start])
    )
    return next(name for name in names if name.casefold() not in taken)


def enrol(gang: Gang, kind: str, typed_name: str, cost: int) -> Member:
    if len(gang.members) >= MOST_FIGHTERS:
        raise RefusalError(f"A gang can have {MOST_FIGHTERS} fighters.")
    member = Member(id=gang.new_id(), name=free_name(gang, typed_name), type=kind, origin=kind, cost=cost)
    gang.members.append(member)
    return member


def give(office: Desk, gang: Gang, member: Member | None, item: Item) -> None:
    """To a fighter, fitting it where it does most good, or to the stash."""
    if item.kind in codex().attachments and item.kind != RELOAD:
        item.detail = next((host.kind for host in hosts(member, item, office.house)), "") if member else ""
    if not member and part_of(item):
        item.detail = ""
    if member and (part := part_of(item)):
        free = [
            side
            for side in SIDES
            if all((part_of(each), each.detail) != (part, side) for each in member.items)
        ]
        hurt = [
            each.side
            for each in felt(member)
            if book().injuries[each.kind].part == part and each.side in free
        ]
        item.detail = [*hurt, *reversed(free), SIDES[0]][0]
    (member.items if member else gang.stash).append(item)


def take(gang: Gang, item: Item) -> None:
    """From whoever has it."""
    for items in (gang.stash, *(member.items for member in gang.members)):
        items[:] = [each for each in items if each is not item]


def stow_gear(office: Desk, gang: Gang, member: Member) -> None:
    """Whatever he can hand over goes to the stash."""
    for item in list(member.items):
        if not is_implant(item) and not cannot_carry(gang, None, item, office.house):
            take(gang, item)
            give(office, gang, None, item)


def forget_purchase(gang: Gang, thing_id: int) -> None:
    gang.purchases = [purchase for purchase in gang.purchases if purchase.id != thing_id]


def depart(office: Desk, gang: Gang, member: Member, fate: str) -> None:
    """He leaves for good, with whatever he still carries."""
    gang.members = [each for each in gang.members if each is not member]
    member.fate, member.captivity = fate, None
    gang.former.append(member)
    for thing_id in (member.id, *(item.id for item in member.items)):
        forget_purchase(gang, thing_id)
    if codex().types[member.type].leader:
        find_leader(office, gang)
    ways_of(gang).lost_member(office, gang)


def find_leader(office: Desk, gang: Gang) -> None:
    candidates = gang.regulars or [member for member in gang.members if not member.hired]
    leader = faction_of(gang).type_of("leader")
    if gang.leader or not candidates or leader not in faction_of(gang).types or ways_of(gang).irreplaceable:
        return
    heir = max(candidates, key=lambda member: (bare_profile(member, office.house).ld, member.xp))
    heir.type = leader
    office.log(gang, "classic.succession", f"{heir.name} takes over as leader of {gang.name}.", heir.id)


def learns(office: Desk, gang: Gang, member: Member) -> bool:
    return not hooks.NO_EXPERIENCE.first(fighter_of(gang, member, office.house))


def earn(office: Desk, gang: Gang, member: Member, points: int) -> None:
    if not member.hired:
        member.xp += points
        ways_of(gang).earned(office, gang, points)


def disband(office: Desk, gang: Gang, rule: str, text: str) -> None:
    gang.status, gang.prompt, gang.agenda = "disbanded", None, []
    office.log(gang, rule, text, heading=True)
    for other in office.rosters.values():
        for member in other.members:
            if member.captivity and member.captivity.holder == gang.key:
                member.captivity = None
                office.log(other, "classic.captives", f"{member.name} walks free.", member.id)
