"""Everything that a fleet's player can do between games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.core.company import locked, tidy_name
from rules.core.errors import RefusalError
from rules.core.menus import Node
from rules.core.names import counted, spelling
from rules.gothic.campaign import cards, founding, repairs
from rules.gothic.campaign.builder import Builder
from rules.gothic.campaign.records import Register
from rules.gothic.fleets.register import RANKED, Member
from rules.gothic.fleets.values import composition, is_capital, value_of
from rules.gothic.subplots import briefing


def rename_member(register: Register, member: Member, typed: str) -> None:
    name = tidy_name(typed)
    others = (each.name for each in register.members if each is not member)
    if spelling(name) in map(spelling, others):
        raise RefusalError(f"{register.name} has a {name} already.")
    member.name = name


class Menus(Builder):
    def root(self) -> Node:
        barred = locked(self.register)

        def children() -> list[Node]:
            nodes = [*(self._drafting() if self.draft else self._campaigning()), *self._organising()]
            return [replace(node, barred=barred or node.barred) for node in nodes]

        return Node("", self.register.name, lines=self._lines, children=children)

    def _lines(self) -> Iterator[str]:
        register, house = self.register, self.office.house
        yield from cards.summary(register, house)
        if register.engaged and register.subplot:
            yield f"Your sub-plot: {briefing(register.subplot)}"
        yield ""
        for member in register.members:
            about = [composition(member), str(value_of(member, house)), cards.condition(member)]
            yield f"{member.name}{' ⚑' * (member.officer == RANKED)}: {', '.join(filter(None, about))}"
        if self.draft:
            yield from (f"⚠️ {fault}" for fault in founding.founding_faults(register, house))

    def _drafting(self) -> Iterator[Node]:
        register = self.register

        def removals() -> Iterator[Node]:
            for each in register.members:
                yield self.change(
                    str(each.id), each.name, composition(each), partial(register.members.remove, each)
                )

        empty = "It has no ships yet." * (not register.members)
        yield Node("add", "Add a ship or squadron", children=self.additions)
        yield Node(
            "design", "Change options", "Weapons, officers and escorts", children=self.designs, barred=empty
        )
        yield Node("remove", "Remove a ship or squadron", children=removals, barred=empty)
        faults = "\n".join(founding.founding_faults(register, self.office.house))
        yield Node(
            "found", "Found the fleet", do=lambda _: founding.found(self.office, register), barred=faults
        )

    def _campaigning(self) -> Iterator[Node]:
        office, register = self.office, self.register
        damaged = [member for member in register.members if member.repairs_needed]
        whole = "Nothing is damaged." * (not damaged)

        def amounts(member: Member) -> Iterator[Node]:
            for points in range(min(member.repairs_needed, register.repair_points), 0, -1):
                work = partial(repairs.repair, office, register, member, points)
                yield self.change(str(points), counted(points, "point"), "", work)

        def yards() -> Iterator[Node]:
            for each in damaged:
                yield Node(str(each.id), each.name, cards.condition(each), children=partial(amounts, each))

        def withdrawals() -> Iterator[Node]:
            for each in register.members:
                if each.repairs_needed or each.withdrawn:
                    detail = "Recall it" if each.withdrawn else cards.condition(each)
                    yield self.change(
                        str(each.id), each.name, detail, partial(repairs.withdraw, office, register, each)
                    )

        spent = "No repair points are left." * (not register.repair_points)
        left = f"{counted(register.repair_points, 'point')}. Any left are spent as the next match begins"
        yield Node("repair", "Repair", left, children=yards, barred=whole or spent)
        away = any(member.withdrawn for member in register.members)
        detail = "It misses a game, and returns at full strength"
        yield Node("withdraw", "Withdraw or recall", detail, children=withdrawals, barred=whole * (not away))
        none = "No reinforcements are due." * (not register.reinforcements)
        yield Node("add", "Take reinforcements", children=self.additions, barred=none)
        fixed = "Only a reinforcement can be changed, before its first match." * (not register.newcomers)
        yield Node("design", "Change options", "Of new reinforcements", children=self.designs, barred=fixed)

    def _organising(self) -> Iterator[Node]:
        register = self.register
        capitals = list(filter(is_capital, register.members))

        def flags() -> Iterator[Node]:
            for each in (member for member in capitals if not member.officer):
                yield self.change(
                    str(each.id), each.name, composition(each), partial(self.appoint, each, RANKED)
                )

        def squadrons() -> Iterator[Node]:
            for each in capitals:
                box = "Its squadron's name, or blank for none"
                yield Node(
                    str(each.id), each.name, each.squadron or "Alone", do=partial(self._join, each), asks=box
                )

        def names() -> Iterator[Node]:
            yield Node(
                "fleet",
                register.name,
                "The fleet",
                do=partial(self._rename, None),
                asks="New name",
                aliases=("fleet",),
            )
            for each in register.members:
                yield Node(
                    str(each.id),
                    each.name,
                    composition(each),
                    do=partial(self._rename, each),
                    asks="New name",
                )

        if any(member.officer == RANKED for member in capitals):
            yield Node("flag", "Move the flag", children=flags)
        if len(capitals) > 1:
            yield Node(
                "squadron",
                "Form squadrons",
                "Capital ships with the same squadron sail together",
                children=squadrons,
            )
        yield Node("rename", "Rename", children=names)

    def _join(self, member: Member, typed: str) -> None:
        self.checked(partial(setattr, member, "squadron", typed.strip() and tidy_name(typed)))

    def _rename(self, member: Member | None, typed: str) -> None:
        register = self.register
        before = (member or register).name
        if member:
            rename_member(register, member, typed)
        else:
            register.name = founding.check_name(self.office, typed, register)
        text = f"{before} is now called {(member or register).name}."
        self.office.log(register, founding.RULE, text, member.id if member else None)
