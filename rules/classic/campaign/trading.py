"""The trading post: buying, selling, rare offers, and taking a purchase back."""

from rules.classic.campaign.agenda import Picks, step
from rules.classic.campaign.book import Good, number, roll_on
from rules.classic.campaign.curios import is_fake, read_map, vase_price
from rules.classic.campaign.fighters import knows
from rules.classic.campaign.goods import (
    RELOAD,
    SPECIAL_BUILD,
    cannot_carry,
    is_common,
    is_implant,
    name_of,
    wares,
)
from rules.classic.campaign.records import MOST_STASHED, Desk, Gang, Item, Member, Offer, Purchase, Task
from rules.classic.campaign.upkeep import credit, forget_purchase, give, take, too_dear
from rules.classic.codex import codex
from rules.core.errors import RefusalError
from rules.core.names import either

RULE = "classic.trading"
RARE = "classic.rare-trade"
VASE, MAP = "mung-vase", "ratskin-map"
_UNRATED = (VASE, "auto-repairer")
_REROLL = "re-roll"


def new_item(office: Desk, kind: str, detail: str = "") -> Item:
    """It has no id until it is owned. A rare item is valued at the fixed part of its price."""
    known = wares(office.house)
    if kind == RELOAD:
        value = -(-known[detail].cost // 2)
    else:
        value = known[kind].cost * (2 if detail == SPECIAL_BUILD else 1)
    return Item(id=0, kind=kind, value=0 if kind in _UNRATED else value, detail=detail)


def cannot_buy(office: Desk, gang: Gang, member: Member | None, item: Item, price: int) -> str:
    return cannot_carry(gang, member, item, office.house) or too_dear(gang, price)


def acquire(
    office: Desk, gang: Gang, member: Member | None, item: Item, price: int, offer: Offer | None = None
) -> None:
    """Pay and take it, unchecked."""
    item.id = gang.new_id()
    give(office, gang, member, item)
    credit(gang, -price, name_of(item).capitalize())
    if item.kind not in (VASE, MAP):
        gang.purchases.append(Purchase(id=item.id, paid=price, offer=offer))


def buy(
    office: Desk, gang: Gang, member: Member | None, item: Item, price: int, offer: Offer | None = None
) -> None:
    if reason := cannot_buy(office, gang, member, item, price):
        raise RefusalError(reason)
    acquire(office, gang, member, item, price, offer)
    gang.offers = [each for each in gang.offers if each is not offer]
    text = f"{member.name if member else 'The stash'} gets: {name_of(item)}, for {price} credits."
    office.log(gang, RARE if offer else RULE, text, member.id if member else None)
    if item.kind == MAP:
        item.value = price
        read_map(office, gang, item)


def offered(office: Desk, member: Member | None, offer: Offer) -> list[tuple[Item, int]]:
    """What an offer could buy for him, with each price."""
    weapons = codex(office.house).weapons
    if offer.kind == RELOAD:
        owned = dict.fromkeys(item.kind for item in member.items) if member else {}
        items = [new_item(office, RELOAD, kind) for kind in owned if kind in weapons]
    elif offer.kind.startswith(SPECIAL_BUILD):
        kind = offer.kind.removeprefix(f"{SPECIAL_BUILD}-")
        guns = [
            key for key, gun in weapons.items() if gun.kind == kind and not gun.built_in and is_common(key)
        ]
        items = [new_item(office, key, SPECIAL_BUILD) for key in guns]
    else:
        return [(new_item(office, offer.kind), offer.price)]
    return [(item, item.value) for item in items]


def offer_name(offer: Offer) -> str:
    if offer.kind.startswith(SPECIAL_BUILD):
        return f"any {SPECIAL_BUILD} {offer.kind.rpartition('-')[2]} weapon at double price"
    name = wares({})[offer.kind].name
    return f"a {name} at half the weapon's price" if offer.kind == RELOAD else f"{name} for {offer.price}"


@step("rare-trade")
def _rare_trade(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    searching = gang.aftermath.searching
    table, count = "outlaw-trade" if gang.outlaw else "rare-trade", office.dice.d3() + searching
    known, told = wares(office.house), []
    for _ in range(count):
        rolls, kind = roll_on(office, table, lambda each: each != _REROLL)
        if not kind:
            return
        ware, price = known.get(kind), 0
        if ware and kind != RELOAD:
            price = ware.cost + office.dice.amount(ware.cost_dice or "0")
            price *= ware.times if isinstance(ware, Good) else 1
        gang.offers.append(Offer(id=gang.new_id(), kind=kind, price=price))
        told.append(f"{offer_name(gang.offers[-1])} ({rolls})")
    searchers = f" + {searching} searching" if searching else ""
    office.log(gang, RARE, f"Rare offers for {gang.name} (D3{searchers}): {either(told, 'and')}.")
    vase = next((offer for offer in gang.offers if offer.kind == VASE), None)
    if (
        searching
        and vase
        and gang.leader
        and not cannot_buy(office, gang, gang.leader, new_item(office, VASE), vase.price)
    ):
        office.log(gang, "classic.mung-vase", "A searching ganger has already paid for the Mung vase.")
        buy(office, gang, gang.leader, new_item(office, VASE), vase.price, vase)


@step("inventors")
def _inventors(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    known = wares(office.house)
    for member in [member for member in gang.regulars if knows(member, "inventor")]:
        die, made = office.dice.d6(), "nothing"
        if die == 6 and len(gang.stash) < MOST_STASHED:
            rolls, kind = roll_on(
                office, "rare-trade", lambda each: each in known and each not in (RELOAD, VASE, MAP)
            )
            if kind:
                item = new_item(office, kind).model_copy(update={"id": gang.new_id()})
                give(office, gang, None, item)
                made = f"{name_of(item)} ({rolls}), for the stash"
        office.log(
            gang, "classic.inventor", f"{member.name}, an Inventor, rolls {die} and makes {made}.", member.id
        )


def saleable(gang: Gang) -> list[Item]:
    carried = [item for member in gang.regulars for item in member.items if not is_implant(item)]
    return [item for item in (*gang.stash, *carried) if not is_fake(item)]


def asking_price(office: Desk, item: Item) -> str:
    return "what the dice say" if item.kind == VASE else f"{resale(office, item)} credits"


def resale(office: Desk, item: Item) -> int:
    listed = wares(office.house)[item.kind].cost if item.kind == "auto-repairer" else item.value
    return listed * number(office, "classic.selling", "percent") // 100


def sell(office: Desk, gang: Gang, item: Item) -> None:
    price = vase_price(office, gang) if item.kind == VASE else resale(office, item)
    take(gang, item)
    forget_purchase(gang, item.id)
    credit(gang, price, f"Sold {name_of(item)}")
    office.log(gang, "classic.selling", f"{gang.name} sell: {name_of(item)}, for {price} credits.")


def bought(gang: Gang, purchase: Purchase) -> Member | Item | None:
    things = [*gang.members, *gang.stash, *(item for member in gang.members for item in member.items)]
    return next(
        (thing for thing in things if isinstance(thing, Member | Item) and thing.id == purchase.id), None
    )


def undo(office: Desk, gang: Gang, purchase: Purchase) -> None:
    """A recruit's own new gear goes back with him, and anything else he was given goes to the stash."""
    thing = bought(gang, purchase)
    forget_purchase(gang, purchase.id)
    if isinstance(thing, Member):
        for each in [each for each in gang.purchases if any(item.id == each.id for item in thing.items)]:
            undo(office, gang, each)
        gang.members = [member for member in gang.members if member is not thing]
        for item in thing.items:
            give(office, gang, None, item)
        gang.kept_dice += filter(None, [purchase.die])
        name = thing.name
    elif thing:
        take(gang, thing)
        gang.offers += [purchase.offer] if purchase.offer else []
        name = name_of(thing)
    else:
        return
    credit(gang, purchase.paid, f"Refund: {name}")
    office.log(gang, RULE, f"{gang.name} undo a purchase: {name}, for {purchase.paid} credits back.")
