"""The fleet builder's menus: adding ships, and changing their options in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.core.company import refuse
from rules.core.menus import Node
from rules.gothic.campaign import cards, founding
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import Desk, Register
from rules.gothic.codex import Slot, codex
from rules.gothic.fleets import building
from rules.gothic.fleets.limits import fleet_faults, post_faults, ship_faults, squadron_type
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.reading import officer_name
from rules.gothic.fleets.register import MOST_MEMBERS, RANKED, Design, Member
from rules.gothic.fleets.values import composition, has_flag, is_capital, value_of

MOST_REINFORCING = 5
"""Escorts in a squadron that an appeal brings."""


def _toggle(held: list[str], key: str) -> None:
    (held.remove if key in held else held.append)(key)


@dataclass
class Builder:
    office: Desk
    register: Register

    @property
    def draft(self) -> bool:
        return self.register.status == "draft"

    def change(self, key: str, label: str, detail: str, work: Callable[[], object], barred: str = "") -> Node:
        return Node(key, label, detail, do=lambda _typed: self.checked(work), barred=barred)

    def checked(self, work: Callable[[], object]) -> None:
        """A draft may break the list's limits on its way to being legal, but no ship is ever illegal."""
        register, house = self.register, self.office.house
        before = fleet_faults(register.faction, register.members, house)
        work()
        found = ship_faults(register.members, house)
        found += [fault for member in register.members for fault in post_faults(member, house)]
        refuse([fault for fault in found if fault not in before])
        if not self.draft:
            refuse(
                [
                    each
                    for each in fleet_faults(register.faction, register.members, house)
                    if each not in before
                ]
            )

    def additions(self) -> Iterator[Node]:
        register, house = self.register, self.office.house
        for kind, name in building.classes_of(register.faction).items():
            design = building.design_of(kind)
            count = squadron_type(lists(house).lists[register.faction], design.hull).least
            companion = doctrine_of(register).companions.get(design.hull)
            detail = f"{count} × " * (count > 1) + f"{building.price_of(design, house)} points"
            detail += f", with {companion}" * bool(companion)
            full = len(register.members) + bool(companion) >= MOST_MEMBERS
            barred = f"A fleet holds {MOST_MEMBERS} capital ships and escort squadrons." * full
            if self.draft:
                yield self.change(
                    kind, name, detail, partial(founding.add_class, register, kind, house), barred
                )
            else:
                barred = barred or founding.cannot_reinforce(register, kind)
                barred = barred or f"An appeal brings at most {MOST_REINFORCING} escorts." * (
                    count > MOST_REINFORCING
                )
                yield self.change(
                    kind, name, detail, partial(founding.reinforce, self.office, register, kind), barred
                )

    def designs(self) -> Iterator[Node]:
        house = self.office.house
        for member in self.register.members:
            if self.draft or member.id in self.register.newcomers:
                yield Node(
                    str(member.id),
                    member.name,
                    f"{composition(member)}, {value_of(member, house)} points",
                    lines=partial(self._about, member),
                    children=partial(self._options if is_capital(member) else self._escorts, member),
                )

    def _about(self, member: Member) -> list[str]:
        section = cards.section(member, self.office.house)
        return [cards.summary(self.register, self.office.house)[0], "", section.title, *section.lines]

    def _options(self, member: Member) -> Iterator[Node]:
        design = member.ships[0]
        for key, slot in building.hull_of(design, self.office.house).slots.items():
            places = [place for place, each in enumerate(design.fittings) if each in slot.options]
            names = [codex().fittings[design.fittings[place]].name for place in places]
            if not slot.least:
                yield Node(
                    key, slot.name, ", ".join(names) or "None", children=partial(self._extras, design, slot)
                )
                continue
            for number, (place, name) in enumerate(zip(places, names, strict=True), 1):
                label = slot.name + f" {number}" * (len(places) > 1)
                yield Node(f"{key}{number}", label, name, children=partial(self._swaps, design, slot, place))
        if self.draft:
            yield from self._posts(member)

    def _price(self, design: Design, slot: Slot, fitting: str) -> str:
        return f"{building.option_price(design, slot, fitting, self.office.house)} points"

    def _swaps(self, design: Design, slot: Slot, place: int) -> Iterator[Node]:
        for key in slot.options:
            detail = self._price(design, slot, key) + ", fitted" * (design.fittings[place] == key)
            yield self.change(
                key, codex().fittings[key].name, detail, partial(design.fittings.__setitem__, place, key)
            )

    def _extras(self, design: Design, slot: Slot) -> Iterator[Node]:
        for key in slot.options:
            detail = (
                "Fitted: pick it to take it off" if key in design.fittings else self._price(design, slot, key)
            )
            yield self.change(key, codex().fittings[key].name, detail, partial(_toggle, design.fittings, key))

    def _posts(self, member: Member) -> Iterator[Node]:
        known = lists(self.office.house)
        fleet_list, officer = known.lists[self.register.faction], known.officers.get(member.officer)

        def officers() -> Iterator[Node]:
            for key in founding.officers_of(self.register.faction, self.office.house):
                price = "Free" if key == RANKED else f"{known.officers[key].points} points"
                yield self.change(key, officer_name(key), price, partial(self.appoint, member, key))
            yield self.change("none", "No officer", "", partial(self.appoint, member, ""))

        def marks() -> Iterator[Node]:
            for key, price in fleet_list.marks.items():
                detail = "Borne: pick it to take it off" if key in member.marks else f"{price} points"
                yield self.change(key, codex().traits[key].name, detail, partial(_toggle, member.marks, key))

        def rerolls() -> Iterator[Node]:
            for count, price in enumerate((0, *fleet_list.rerolls)):
                yield self.change(
                    str(count), str(count), f"{price} points", partial(setattr, member, "rerolls", count)
                )

        if fleet_list.officers:
            yield Node(
                "officer", "Officer", officer_name(member.officer) * bool(member.officer), children=officers
            )
        if officer and officer.marks:
            yield Node("marks", "Marks", children=marks)
        if officer and officer.flag and fleet_list.rerolls:
            yield Node("rerolls", "Extra re-rolls", str(member.rerolls), children=rerolls)

    def appoint(self, member: Member, officer: str) -> None:
        """A fleet has one flagship, so naming another moves the flag."""
        member.officer, member.marks, member.rerolls = officer, [], 0
        for other in self.register.members:
            if other is not member and has_flag(other) and has_flag(member):
                other.officer, other.marks, other.rerolls = "", [], 0

    def _escorts(self, member: Member) -> Iterator[Node]:
        house, ships = self.office.house, member.ships
        kind = squadron_type(lists(house).lists[self.register.faction], ships[0].hull)
        variants = [each for hull in kind.hulls for each in _variants(hull)]

        def among(work: Callable[[Design], object], designs: list[Design]) -> Iterator[Node]:
            for design in designs:
                key, price = str(variants.index(design)), f"{building.price_of(design, house)} points"
                yield self.change(key, cards.variant_name(design), price, partial(work, design))

        def convert(design: Design) -> None:
            ships[:] = [design.model_copy(deep=True) for _ in ships]

        most = kind.most if self.draft else min(kind.most, MOST_REINFORCING)
        full = f"{member.name} has as many ships as it can." * (len(ships) >= most)
        yield Node("more", "Add a ship", children=partial(among, ships.append, variants), barred=full)
        held, last = [each for each in variants if each in ships], "It is the last." * (len(ships) == 1)
        yield Node("fewer", "Take a ship out", children=partial(among, ships.remove, held), barred=last)
        yield Node("all", "Make them all", children=partial(among, convert, variants))


def _variants(hull: str) -> list[Design]:
    """An escort has one slot at most."""
    options = [key for slot in codex().hulls[hull].slots.values() for key in slot.options]
    return [Design(hull=hull, fittings=[key]) for key in options] or [Design(hull=hull)]
