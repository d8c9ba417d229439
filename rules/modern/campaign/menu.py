"""Everything that a modern gang's player can do between battles."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.core.company import locked, tidy_name
from rules.core.menus import Node
from rules.core.names import counted
from rules.core.transcript_cards import tallied
from rules.modern.campaign import advances, founding, trading
from rules.modern.campaign.captives import captives
from rules.modern.campaign.cards import state_of
from rules.modern.campaign.fighters import profile_of, rating_of, title_of, value_of
from rules.modern.campaign.kit import SHELVES, cannot_carry, for_sale, items_of, name_of, shelf_of, wares
from rules.modern.campaign.own_weapons import profiles_menu
from rules.modern.campaign.records import Desk, Gang, Item, Member
from rules.modern.campaign.upkeep import free_name, types_of
from rules.modern.codex import Gear, WeaponType, codex

Children = Callable[[], Iterable[Node]]


def _ignoring_text(action: Callable[..., None], *arguments: object) -> Callable[[str], None]:
    return lambda _typed: action(*arguments)


def _label(item: Item) -> str:
    return name_of(item)[:1].upper() + name_of(item)[1:]


def _about_ware(ware: WeaponType | Gear) -> str:
    if isinstance(ware, WeaponType):
        return f"{ware.cost} credits{' · two slots' * (ware.slots == 2)} · {ware.modes[0].describe()}"
    save = "+1 to a suit's save" if ware.worn == "under" else f"save {ware.save}+"
    return f"{ware.cost} credits" + f" · {save}" * bool(ware.save)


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
            lines += [f"{m.name}, {m.type_name} ({value_of(m)}){self.kit(m, ': ')}" for m in gang.members]
            return lines + (founding.objections(self.office, gang) or ["Ready to be founded."])
        lines += [f"Reputation {gang.reputation}" + f" · {tallied(gang.titles)}" * bool(gang.titles)]
        lines += [f"{member.name} is {state_of(member)}." for member in gang.members if state_of(member)]
        return [*lines, *filter(None, [locked(gang)])]

    def kit(self, member: Member | None, lead: str = "") -> str:
        names = tallied(map(name_of, items_of(self.gang, member)))
        return lead + names if names else ""

    def loose(self, member: Member | None) -> list[Item]:
        return [item for item in items_of(self.gang, member) if not item.fixed]

    def menu(self, key: str, label: str, children: Children, barred: str = "") -> Node:
        return Node(key, label, "", self.purse, children, barred=barred)

    def top(self) -> Iterator[Node]:
        office, gang = self.office, self.gang
        undo_instead = "Until the gang is founded, undo the purchase instead." * self.draft
        no_gear = "There is no gear." * (not any(map(self.loose, (None, *gang.present))))
        nobody_due = not any(advances.can_advance(office, gang, member) for member in gang.present)
        held = captives(office, gang)
        nodes = [
            self.menu("advance", "Spend XP", self.learners, "Nobody has enough XP to spend." * nobody_due),
            self.menu("recruit", "Recruit", self.recruits),
            self.menu("buy", "Buy weapons and gear", partial(self.holders, self.shelves)),
            self.menu("move", "Move gear", partial(self.holders, self.movable, True), no_gear),
            self.menu("sell", "Sell gear", partial(self.holders, self.sales, True), undo_instead or no_gear),
            self.menu(
                "undo", "Undo a purchase", self.undoings, "There is none to undo." * (not gang.purchases)
            ),
            self.menu("captives", "Captives", held.copy, "There are no captives." * (not held)),
            profiles_menu(office, gang),
            self.menu("rename", "Rename", self.renamings),
            self.menu("retire", "Retire a fighter", self.retirements, undo_instead),
            Node("hire", "Hire a gun", barred="Modern leagues have no hired guns."),
            Node(
                "found",
                "Found the gang",
                "Unspent credits go to the stash",
                do=_ignoring_text(founding.found, office, gang),
                barred="" if self.draft else "It has been founded.",
            ),
        ]
        for node in nodes:
            yield replace(node, barred=locked(gang) or node.barred)

    def learners(self) -> Iterator[Node]:
        for member in self.gang.present:
            about = [f"{member.name} has {member.xp} XP to spend.", str(profile_of(member))]
            why = "rolls for advances, as a Ganger" if member.rank == "ganger" else "can buy no advance yet"
            yield Node(
                str(member.id),
                member.name,
                f"{member.xp} XP · {title_of(member)}",
                about.copy,
                partial(advances.offers, self.office, self.gang, member),
                barred=f"{member.name} {why}." * (not advances.can_advance(self.office, self.gang, member)),
            )

    def recruits(self) -> Iterator[Node]:
        """A house's own fighters are keyed by rank, so that either name finds them."""
        for kind, shipped in types_of(self.gang).items():
            known, own = codex(self.office.house).types[kind], shipped.house == self.gang.faction
            house = "" if own else f"{codex().houses[known.house]} "
            yield Node(
                known.rank if own else kind,
                f"{house}{known.rank.capitalize()}: {known.name}",
                f"{known.cost} credits · {known.profile}",
                do=partial(trading.recruit, self.office, self.gang, kind),
                asks="Name (leave blank to be given one)",
                barred=trading.cannot_recruit(self.office, self.gang, kind),
                aliases=(known.name,),
            )

    def holders(
        self, children: Callable[[Member | None], Iterable[Node]], owning: bool = False
    ) -> Iterator[Node]:
        for member in (*self.gang.present, None):
            name = member.name if member else "Stash"
            yield Node(
                str(member.id) if member else "stash",
                name,
                f"{member.rank.capitalize()}{self.kit(member, ': ')}" if member else self.kit(None),
                partial(self.about, member),
                partial(children, member),
                barred=f"{name} has no gear to part with." * (owning and not self.loose(member)),
            )

    def about(self, member: Member | None) -> list[str]:
        holder = member.name if member else "The stash"
        return [*self.purse(), f"{holder} has: {self.kit(member) or 'nothing yet'}"]

    def shelves(self, member: Member | None) -> Iterator[Node]:
        for shelf, label in SHELVES.items():
            nodes = [
                Node(
                    kind,
                    ware.name.capitalize(),
                    _about_ware(ware),
                    do=_ignoring_text(trading.buy, self.office, self.gang, member, kind),
                    barred=trading.cannot_buy(self.office, self.gang, member, kind),
                )
                for kind, ware in wares(self.office.house).items()
                if shelf_of(ware) == shelf and for_sale(kind)
            ]
            barred = nodes[0].barred * all(node.barred for node in nodes)
            yield Node(shelf, label, "", partial(self.about, member), nodes.copy, barred=barred)

    def movable(self, member: Member | None) -> Iterator[Node]:
        for item in self.loose(member):
            yield Node(str(item.id), _label(item), children=partial(self.destinations, member, item))

    def destinations(self, holder: Member | None, item: Item) -> Iterator[Node]:
        for member in (*self.gang.present, None):
            barred = "It is there already." * (member is holder)
            yield Node(
                str(member.id) if member else "stash",
                member.name if member else "Stash",
                self.kit(member),
                do=_ignoring_text(trading.move, self.office, self.gang, item, member),
                barred=barred or cannot_carry(self.gang, member, item, self.office.house),
            )

    def sales(self, member: Member | None) -> Iterator[Node]:
        for item in self.loose(member):
            price = trading.asking_price(self.office, item)
            yield Node(
                str(item.id),
                _label(item),
                f"For {price}",
                do=_ignoring_text(trading.sell, self.office, self.gang, item),
                warning=f"Sell the {name_of(item)} for {price}?",
            )

    def undoings(self) -> Iterator[Node]:
        owners = {item.id: f" ({member.name})" for member in self.gang.members for item in member.items}
        for purchase in reversed(self.gang.purchases):
            if thing := trading.bought(self.gang, purchase):
                yield Node(
                    str(purchase.id),
                    (thing.name if isinstance(thing, Member) else _label(thing))
                    + owners.get(purchase.id, ""),
                    f"{purchase.paid} credits back",
                    do=_ignoring_text(trading.undo, self.office, self.gang, purchase),
                )

    def renamings(self) -> Iterator[Node]:
        def rename(member: Member | None, typed: str) -> None:
            named, name = member or self.gang, tidy_name(typed)
            old, named.name = named.name, free_name(self.gang, name, member) if member else name
            self.office.log(self.gang, founding.RULE, f"{old}: now {name}.", member.id if member else None)

        yield Node("gang", self.gang.name, "The gang", do=partial(rename, None), asks="New name")
        for member in self.gang.members:
            yield Node(str(member.id), member.name, do=partial(rename, member), asks="New name")

    def retirements(self) -> Iterator[Node]:
        for member in self.gang.present:
            stowed = " The gear goes to the stash." * bool(self.loose(member))
            yield Node(
                str(member.id),
                member.name,
                title_of(member),
                do=_ignoring_text(trading.retire, self.office, self.gang, member),
                warning=f"{member.name} will leave for good.{stowed}",
            )
