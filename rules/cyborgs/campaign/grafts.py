"""The Doctor's surgery: building bionics, and swapping one pit slave weapon for another."""

from collections.abc import Iterator
from functools import partial

from rules.classic.campaign.book import book
from rules.classic.campaign.goods import cannot_carry, name_of, part_of, wares
from rules.classic.campaign.records import Desk, Gang, Item, Member
from rules.classic.campaign.trading import new_item
from rules.classic.campaign.upkeep import forget_purchase, give, pay, take, too_dear
from rules.classic.codex import codex
from rules.core.dice import ScriptedDice
from rules.core.menus import Node
from rules.cyborgs.campaign.cult import doctor_away

RULE = "cyborgs.grafts"


def _is_pit_weapon(item: Item) -> bool:
    return item.kind in codex().weapons and bool(part_of(item))


def _fit(office: Desk, gang: Gang, member: Member, item: Item, price: int) -> None:
    item.id = item.id or gang.new_id()
    pay(gang, price, name_of(item).capitalize())
    give(office, gang, member, item)


def _bionics(office: Desk, gang: Gang, member: Member) -> Iterator[Node]:
    """The cult must afford the dearest roll, or a refusal would be a free re-roll."""

    def build(item: Item, dice: str, _typed: str) -> None:
        price = item.value + office.dice.amount(dice)
        _fit(office, gang, member, item, price)
        text = (
            f"The Doctor builds {member.name} a {name_of(item)}, for {price} credits ({item.value}+{dice})."
        )
        office.log(gang, RULE, text, member.id)

    for kind in (kind for kind, part in book().implants.items() if part):
        item, dice = new_item(office, kind), wares(office.house)[kind].cost_dice or "0"
        dearest = item.value + ScriptedDice([6] * 9).amount(dice)
        short = f"That may cost {dearest} credits, and {gang.name} have {gang.credits}."
        yield Node(
            kind,
            name_of(item).capitalize(),
            f"{item.value}+{dice} credits",
            do=partial(build, item, dice),
            warning="Once fitted, it cannot be taken out.",
            barred=cannot_carry(gang, member, item, office.house) or short * (dearest > gang.credits),
        )


def _replacements(office: Desk, gang: Gang, member: Member, old: Item) -> Iterator[Node]:
    def swap(new: Item, price: int, _typed: str) -> None:
        side = old.detail
        for item in (old, new):
            take(gang, item)
            forget_purchase(gang, item.id)
        give(office, gang, None, old)
        _fit(office, gang, member, new, price)
        new.detail = side
        cost = f", for {price} credits" * bool(price)
        office.log(
            gang, RULE, f"{member.name} swaps his {name_of(old)} for: {name_of(new)}{cost}.", member.id
        )

    spares = {item.kind: item for item in gang.stash}
    for kind in (kind for kind, weapon in codex().weapons.items() if weapon.grafted and kind != old.kind):
        new = spares.get(kind) or new_item(office, kind)
        price = 0 if kind in spares else new.value
        full = "" if kind in spares else cannot_carry(gang, None, old, office.house)
        yield Node(
            kind,
            name_of(new).capitalize(),
            "From the stash" if kind in spares else f"{price} credits",
            do=partial(swap, new, price),
            barred=full or too_dear(gang, price),
        )


def nodes(office: Desk, gang: Gang) -> Iterator[Node]:
    def purse() -> list[str]:
        return [f"{gang.credits} credits in the stash"]

    def patients() -> Iterator[Node]:
        for member in gang.regulars:
            choices = list(_bionics(office, gang, member))
            barred = "" if any(not each.barred for each in choices) else choices[-1].barred
            yield Node(
                str(member.id),
                member.name,
                codex().types[member.type].name,
                children=choices.copy,
                barred=barred,
            )

    swaps = [
        Node(
            str(item.id),
            f"{member.name}'s {name_of(item)}",
            children=partial(_replacements, office, gang, member, item),
        )
        for member in gang.regulars
        for item in filter(_is_pit_weapon, member.items)
    ]
    idle = "The cult must be founded first." * (gang.status == "draft") or doctor_away(gang)
    yield Node("bionics", "Build a bionic", lines=purse, children=patients, barred=idle)
    barred = idle or "Nobody has a pit slave weapon." * (not swaps)
    yield Node("swap", "Swap a pit slave weapon", lines=purse, children=swaps.copy, barred=barred)
