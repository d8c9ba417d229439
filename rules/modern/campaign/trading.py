"""Recruiting, retiring, buying, selling and moving gear, and taking a purchase back."""

from rules.core.company import Task, credit, refuse, too_dear
from rules.modern.campaign import kit
from rules.modern.campaign.book import number
from rules.modern.campaign.kit import cannot_carry, items_of, name_of, take
from rules.modern.campaign.records import GANG_STEPS, Desk, Gang, Item, Member, Purchase
from rules.modern.campaign.upkeep import depart, enrol, find_leader, forget_purchase, no_room, stow_gear
from rules.modern.codex import codex

RECRUITING = "modern.recruiting"
TRADING = "modern.trading"
SELLING = "modern.selling"
COMPOSITION = "The Leader and Champions cannot outnumber the other fighters."


def top_heavy(gang: Gang, more: int = 0) -> bool:
    """With so many more Leaders and Champions."""
    return sum(1 if member.commands else -1 for member in gang.members) + more > 0


def cannot_recruit(office: Desk, gang: Gang, kind: str) -> str:
    """A draft may be top-heavy until it is founded."""
    known = codex(office.house).types[kind]
    if known.rank == "leader" and gang.leader:
        return f"{gang.name} have a Leader: {gang.leader.name}."
    if known.rank == "champion" and gang.status != "draft" and top_heavy(gang, 1):
        return COMPOSITION
    return no_room(gang) or too_dear(gang, known.cost)


def sign_on(office: Desk, gang: Gang, kind: str, name: str) -> Member:
    """Pay for a fighter, unchecked."""
    member = enrol(office, gang, kind, name)
    credit(gang, -member.cost, f"Recruited {member.name}")
    gang.purchases.append(Purchase(id=member.id, paid=member.cost))
    return member


def recruit(office: Desk, gang: Gang, kind: str, name: str) -> None:
    refuse([*filter(None, [cannot_recruit(office, gang, kind)])])
    member = sign_on(office, gang, kind, name)
    text = f"{member.name}, {member.type_name}, joins {gang.name} for {member.cost} credits."
    office.log(gang, RECRUITING, text, member.id)
    if gang.status != "draft":
        GANG_STEPS.start(office, gang, Task(name="first-skill", member=member.id))
        find_leader(office, gang)


def retire(office: Desk, gang: Gang, member: Member) -> None:
    stowed = " The gear goes to the stash." * bool(stow_gear(gang, member))
    office.log(gang, RECRUITING, f"{member.name} leaves {gang.name}.{stowed}", member.id)
    depart(office, gang, member, "retired")


def acquire(office: Desk, gang: Gang, member: Member | None, kind: str) -> Item:
    """Pay and take it, unchecked."""
    item = kit.new_item(kind, office.house).model_copy(update={"id": gang.new_id()})
    items_of(gang, member).append(item)
    credit(gang, -item.value, name_of(item).capitalize())
    gang.purchases.append(Purchase(id=item.id, paid=item.value))
    return item


def cannot_buy(office: Desk, gang: Gang, member: Member | None, kind: str) -> str:
    item = kit.new_item(kind, office.house)
    return cannot_carry(gang, member, item, office.house) or too_dear(gang, item.value)


def buy(office: Desk, gang: Gang, member: Member | None, kind: str) -> None:
    refuse([*filter(None, [cannot_buy(office, gang, member, kind)])])
    item = acquire(office, gang, member, kind)
    text = f"{member.name if member else 'The stash'} gets: {name_of(item)}, for {item.value} credits."
    office.log(gang, TRADING, text, member.id if member else None)


def move(office: Desk, gang: Gang, item: Item, member: Member | None) -> None:
    take(gang, item)
    items_of(gang, member).append(item)
    text = f"{member.name if member else 'The stash'} takes: {name_of(item)}."
    office.log(gang, kit.RULE, text, member.id if member else None)


def resale(office: Desk, item: Item, die: int) -> int:
    least = min(item.value, number(office, SELLING, "least"))
    return max(least, item.value - die * number(office, SELLING, "off-each-pip"))


def asking_price(office: Desk, item: Item) -> str:
    worst, best = resale(office, item, 6), resale(office, item, 1)
    return f"{worst} credits" if worst == best else f"{worst} to {best} credits"


def sell(office: Desk, gang: Gang, item: Item) -> None:
    die = office.dice.d6()
    price, off = resale(office, item, die), number(office, SELLING, "off-each-pip")
    take(gang, item)
    forget_purchase(gang, item.id)
    credit(gang, price, f"Sold {name_of(item)}")
    text = f"{gang.name} sell: {name_of(item)}. {item.value} less D6x{off}, rolls {die}: {price} credits."
    office.log(gang, SELLING, text)


def bought(gang: Gang, purchase: Purchase) -> Member | Item | None:
    carried = (item for member in gang.members for item in member.items)
    things: list[Member | Item] = [*gang.members, *gang.stash, *carried]
    return next((thing for thing in things if thing.id == purchase.id), None)


def undo(office: Desk, gang: Gang, purchase: Purchase) -> None:
    """A recruit's own new gear goes back too, and whatever else was handed over goes to the stash."""
    thing = bought(gang, purchase)
    assert thing, "a purchase is forgotten when its fighter or item goes"
    forget_purchase(gang, purchase.id)
    if isinstance(thing, Member):
        for each in [each for each in gang.purchases if any(item.id == each.id for item in thing.items)]:
            undo(office, gang, each)
        stow_gear(gang, thing)
        gang.members = [member for member in gang.members if member is not thing]
        name = thing.name
    else:
        take(gang, thing)
        name = name_of(thing)
    credit(gang, purchase.paid, f"Refund: {name}")
    office.log(gang, TRADING, f"{gang.name} undo a purchase: {name}, for {purchase.paid} credits back.")
    if gang.status != "draft":
        find_leader(office, gang)
