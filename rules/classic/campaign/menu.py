"""Everything that a gang's player can do between battles."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.classic.campaign import recruiting, trading
from rules.classic.campaign.book import book
from rules.classic.campaign.captives import captives_menu
from rules.classic.campaign.curios import is_fake, items_menu
from rules.classic.campaign.fighters import rating_of, value_of
from rules.classic.campaign.founding import found, objections
from rules.classic.campaign.goods import IMPLANTS, LISTS, cannot_carry, is_common, list_of, name_of, wares
from rules.classic.campaign.outlaws import pardon
from rules.classic.campaign.own_weapons import profiles_menu
from rules.classic.campaign.records import Desk, Gang, Item, Member, Offer
from rules.classic.campaign.upkeep import free_name, give, take, tidy_name
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import WeaponType, codex
from rules.core.company import locked
from rules.core.menus import Node
from rules.core.names import counted

_WORTH_A_WARNING = 5

Children = Callable[[], Iterable[Node]]


def _ignoring_text(action: Callable[..., None], *arguments: object) -> Callable[[str], None]:
    return lambda _typed: action(*arguments)


class Menus:
    def __init__(self, office: Desk, gang: Gang) -> None:
        self.office, self.gang = office, gang
        self.draft = gang.status == "draft"

    def root(self) -> Node:
        return Node("", self.gang.name, lines=self.summary, children=self.top)

    def purse(self) -> list[str]:
        gang = self.gang
        left = "left to spend" if self.draft else "in the stash"
        size = counted(len(gang.members), "fighter")
        return [f"{gang.credits} credits {left} · {size} · rating {rating_of(gang)}"]

    def summary(self) -> list[str]:
        gang, lines = self.gang, self.purse()
        if self.draft:
            lines += [
                f"{m.name}, {codex().types[m.type].name} ({value_of(m)}){self.kit(m, ': ')}"
                for m in gang.members
            ]
            return lines + (objections(self.office, gang) or ["Ready to be founded."])
        if gang.offers:
            lines.append(
                f"Rare offers, until the next game: {'; '.join(map(trading.offer_name, gang.offers))}"
            )
        return [*lines, *ways_of(gang).card_lines(gang, self.office.house), *filter(None, [locked(gang)])]

    def kit(self, member: Member | None, lead: str = "") -> str:
        names = ", ".join(map(name_of, member.items if member else self.gang.stash))
        return lead + names if names else ""

    def menu(self, key: str, label: str, children: Children, barred: str = "", detail: str = "") -> Node:
        return Node(key, label, detail, self.purse, children, barred=barred)

    def top(self) -> Iterator[Node]:
        office, gang, ways = self.office, self.gang, ways_of(self.gang)
        no_trade = f"{gang.name} do not trade." if ways.no_economy else ""
        undo_instead = "Until the gang is founded, undo the purchase instead." * self.draft
        no_gear = "There is no gear." * (not trading.saleable(gang))
        nodes = [
            self.menu(
                "recruit", "Recruit", self.recruits, "They cannot recruit now." * (not ways.recruiting(gang))
            ),
            self.menu("buy", "Buy weapons and gear", partial(self.holders, self.lists), no_trade),
            self.menu("move", "Move gear", partial(self.holders, self.movable, True), no_trade or no_gear),
            self.menu(
                "sell",
                "Sell gear",
                partial(self.holders, self.sales, True),
                no_trade or undo_instead or no_gear,
            ),
            self.menu("hire", "Hire a gun", self.hires, no_trade),
            self.menu(
                "undo", "Undo a purchase", self.undoings, "There is none to undo." * (not gang.purchases)
            ),
            replace(captives_menu(office, gang), lines=self.purse),
            items_menu(office, gang),
            pardon(office, gang),
            profiles_menu(office, gang),
            self.menu("rename", "Rename", self.renamings),
            self.menu("retire", "Retire a fighter", self.retirements, undo_instead),
            Node(
                "found",
                "Found the gang",
                "Rolls its experience and territory",
                do=_ignoring_text(found, office, gang),
                warning=f"The {gang.credits} credits not spent will be lost."
                * bool(ways.no_economy and gang.credits >= _WORTH_A_WARNING),
                barred="" if self.draft else "It has been founded.",
            ),
        ]
        for node in (*ways.nodes(office, gang), *nodes):
            changes = node.do or node.children
            yield replace(node, barred=locked(gang)) if changes and locked(gang) else node

    def _type(self, kind: str, barred: str, per: str = "") -> Node:
        known = codex(self.office.house).types[kind]
        return Node(
            kind,
            known.name.capitalize(),
            f"{known.cost} credits{per} · {known.profile}",
            do=partial(recruiting.recruit, self.office, self.gang, kind),
            asks="Name (leave blank to be given one)",
            barred=barred,
        )

    def recruits(self) -> Iterator[Node]:
        for kind in book().factions[self.gang.faction].types:
            yield self._type(kind, recruiting.cannot_recruit(self.office, self.gang, kind))

    def hires(self) -> Iterator[Node]:
        for kind in book().hired:
            yield self._type(kind, recruiting.cannot_hire(self.office, self.gang, kind), " a game")

    def holders(
        self, children: Callable[[Member | None], Iterable[Node]], owning: bool = False
    ) -> Iterator[Node]:
        for member in (*self.gang.regulars, None):
            name = member.name if member else "Stash"
            detail = (
                f"{codex().types[member.type].name}{self.kit(member, ': ')}" if member else self.kit(None)
            )
            yield Node(
                str(member.id) if member else "stash",
                name,
                detail,
                partial(self.about, member),
                partial(children, member),
                barred=f"{name} has no gear." * (owning and not self.kit(member)),
            )

    def about(self, member: Member | None) -> list[str]:
        return [
            *self.purse(),
            f"{member.name if member else 'The stash'} has: {self.kit(member) or 'nothing yet'}",
        ]

    def lists(self, member: Member | None) -> Iterator[Node]:
        shelves = {"rare": ("Rare offers", list(self.rare(member)))}
        shelves |= {key: (label, []) for key, label in LISTS.items()}
        for kind, ware in wares(self.office.house).items():
            if is_common(kind):
                item = trading.new_item(self.office, kind)
                shelves[list_of(ware)][1].append(self._ware(kind, member, item, item.value, None))
        for key, (label, nodes) in shelves.items():
            barred = (
                ""
                if any(not node.barred for node in nodes)
                else nodes[0].barred
                if nodes
                else "There are none."
            )
            yield Node(key, label, "", partial(self.about, member), nodes.copy, barred=barred)

    def rare(self, member: Member | None) -> Iterator[Node]:
        for offer in self.gang.offers:
            for number, (item, price) in enumerate(trading.offered(self.office, member, offer)):
                yield self._ware(f"{offer.id}-{number}", member, item, price, offer)

    def _ware(self, key: str, member: Member | None, item: Item, price: int, offer: Offer | None) -> Node:
        ware = wares(self.office.house)[item.kind]
        profile = f" · {ware.modes[0].describe()}" if isinstance(ware, WeaponType) and ware.modes else ""
        return Node(
            key,
            name_of(item).capitalize(),
            f"{price} credits{profile}",
            do=_ignoring_text(trading.buy, self.office, self.gang, member, item, price, offer),
            barred=trading.cannot_buy(self.office, self.gang, member, item, price),
        )

    def _fixed(self, member: Member | None, item: Item) -> str:
        return f"The {name_of(item)} cannot be taken out." if member and item.kind in IMPLANTS else ""

    def movable(self, member: Member | None) -> Iterator[Node]:
        for item in member.items if member else self.gang.stash:
            destinations = partial(self.destinations, member, item)
            yield Node(
                str(item.id),
                name_of(item).capitalize(),
                children=destinations,
                barred=self._fixed(member, item),
            )

    def destinations(self, holder: Member | None, item: Item) -> Iterator[Node]:
        def hand_over(member: Member | None, _typed: str) -> None:
            take(self.gang, item)
            give(self.office, self.gang, member, item)
            text = f"{member.name if member else 'The stash'} takes: {name_of(item)}."
            self.office.log(self.gang, "classic.carrying", text, member.id if member else None)

        for member in (*self.gang.regulars, None):
            barred = "It is there already." * (member is holder)
            yield Node(
                str(member.id) if member else "stash",
                member.name if member else "Stash",
                self.kit(member),
                do=partial(hand_over, member),
                warning="Once fitted, it cannot be taken out." * bool(self._fixed(member, item)),
                barred=barred or cannot_carry(self.gang, member, item, self.office.house),
            )

    def sales(self, member: Member | None) -> Iterator[Node]:
        for item in member.items if member else self.gang.stash:
            price = trading.asking_price(self.office, item)
            yield Node(
                str(item.id),
                name_of(item).capitalize(),
                f"For {price}",
                do=_ignoring_text(trading.sell, self.office, self.gang, item),
                warning=f"Sell the {name_of(item)} for {price}?",
                barred=self._fixed(member, item) or "Nobody will buy a fake map." * is_fake(item),
            )

    def undoings(self) -> Iterator[Node]:
        owners = {item.id: f" ({member.name})" for member in self.gang.members for item in member.items}
        for purchase in reversed(self.gang.purchases):
            if thing := trading.bought(self.gang, purchase):
                name = thing.name if isinstance(thing, Member) else name_of(thing).capitalize()
                undo = _ignoring_text(trading.undo, self.office, self.gang, purchase)
                yield Node(
                    str(purchase.id),
                    name + owners.get(purchase.id, ""),
                    f"{purchase.paid} credits back",
                    do=undo,
                )

    def renamings(self) -> Iterator[Node]:
        def rename(member: Member | None, typed: str) -> None:
            named = member or self.gang
            old, named.name = (
                named.name,
                free_name(self.gang, tidy_name(typed), member) if member else tidy_name(typed),
            )
            self.office.log(
                self.gang, "classic.founding", f"{old}: now {named.name}.", member.id if member else None
            )

        yield Node("gang", self.gang.name, "The gang", do=partial(rename, None), asks="New name")
        for member in self.gang.members:
            yield Node(str(member.id), member.name, do=partial(rename, member), asks="New name")

    def retirements(self) -> Iterator[Node]:
        last = ways_of(self.gang).last_to_leave(self.gang) if len(self.gang.members) == 1 else ""
        for member in self.gang.present:
            stowed = "The gear goes to the stash." * bool(member.items)
            yield Node(
                str(member.id),
                member.name,
                codex().types[member.type].name,
                do=_ignoring_text(recruiting.retire, self.office, self.gang, member),
                warning=" ".join(filter(None, [f"{member.name} will leave for good.", stowed, last])),
            )
