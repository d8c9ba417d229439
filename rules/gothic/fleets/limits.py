"""Every rule of its list that a fleet breaks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rules.core.hooks import Hook
from rules.core.house import House
from rules.core.names import counted, either, spelling
from rules.gothic.codex import codex
from rules.gothic.fleets.building import design_faults, hull_of, price_of
from rules.gothic.fleets.lists import FleetList, SquadronType, lists
from rules.gothic.fleets.register import MOST_MEMBERS, RANKED, Member
from rules.gothic.fleets.values import has_flag, is_capital, total_value, units_of

NO_COMMANDER = "It needs a commander, on a capital ship."
LIST_FAULTS: Hook[[str, Sequence[Member], House], list[str]] = Hook()
"""The limits that a faction's list has of its own. It is given the faction."""


def fleet_faults(faction: str, members: Sequence[Member], house: House) -> list[str]:
    fleet_list = lists(house).lists[faction]
    names = Counter(spelling(member.name) for member in members)
    found = [
        *ship_faults(members, house),
        *(
            f"Two of its ships or squadrons are called {member.name}."
            for member in members
            if names[spelling(member.name)] > 1
        ),
        *squadron_faults(fleet_list, members),
        *_number_faults(fleet_list, members, house),
        *_officer_faults(fleet_list, members, house),
        *(fault for faults in LIST_FAULTS.all(faction, members, house) for fault in faults),
    ]
    if len(members) > MOST_MEMBERS:
        found.append(f"A fleet holds {MOST_MEMBERS} capital ships and escort squadrons, not {len(members)}.")
    return list(dict.fromkeys(found))


def ship_faults(members: Sequence[Member], house: House) -> list[str]:
    return [
        f"{member.name} {fault}."
        for member in members
        for ship in member.ships
        for fault in design_faults(ship, house)
    ]


def squadron_type(fleet_list: FleetList, hull: str) -> SquadronType:
    return next(kind for kind in fleet_list.squadrons.values() if hull in kind.hulls)


def shares_a_line(member: Member) -> bool:
    """A capital ship has been listed together with another ship."""
    return len(member.ships) > 1 and any(hull_of(ship).profile.capital for ship in member.ships)


def squadron_faults(fleet_list: FleetList, members: Sequence[Member]) -> Iterator[str]:
    escorts = sum(len(member.ships) for member in members if not is_capital(member))
    for member in members:
        if shares_a_line(member):
            yield f"{member.name}: each capital ship has a name and a line of its own."
        if member.squadron and not is_capital(member):
            yield f"{member.name} is a squadron already, and cannot join another."
    for unit in units_of(members):
        name, hulls = unit[0].squadron or unit[0].name, [ship.hull for each in unit for ship in each.ships]
        kind = squadron_type(fleet_list, hulls[0])
        alone = fleet_list.lone_escort and escorts == 1 and not is_capital(unit[0])
        if stranger := next((hull for hull in hulls if hull not in kind.hulls), None):
            others = squadron_type(fleet_list, stranger).name
            yield f"{name}: {kind.name} cannot share a squadron with {others}."
        elif kind.most == 1 < len(hulls):
            yield f"{name}: {kind.name} cannot be put in a squadron."
        elif not (kind.least <= len(hulls) <= kind.most or alone):
            yield f"{name}: a squadron of {kind.name} has {kind.least} to {kind.most}, not {len(hulls)}."


def _number_faults(fleet_list: FleetList, members: Sequence[Member], house: House) -> Iterator[str]:
    ships = [ship for member in members for ship in member.ships]
    types = Counter(hull_of(ship).profile.type for ship in ships)
    if fleet_list.most_cruisers is not None and types["cruiser"] > fleet_list.most_cruisers:
        yield f"It can have {counted(fleet_list.most_cruisers, 'cruiser')}, not {types['cruiser']}."
    needed = types["battleship"] * (fleet_list.cruisers_per_battleship or 0)
    if types["cruiser"] < needed:
        battleships = counted(types["battleship"], "battleship")
        yield f"With {battleships} it needs {counted(needed, 'cruiser')}, and has {types['cruiser']}."
    for fitting, variant in fleet_list.variants.items():
        having = [member.name for member in members if fitting in member.ships[0].fittings]

        if having and len(having) > variant.most * ceil(total_value(members, house) / variant.every):
            yield (
                f"{either(having, 'and')} have {codex().fittings[fitting].name.lower()}, which is allowed to "
                f"{counted(variant.most, 'ship')} for every {variant.every} points."
            )


def _officer_faults(fleet_list: FleetList, members: Sequence[Member], house: House) -> Iterator[str]:
    flagships = [member for member in members if has_flag(member)]
    lieutenants = [member for member in members if member.officer and not has_flag(member)]
    above = fleet_list.commander_above
    if len(flagships) > 1:
        yield f"It can have one flagship, not {either([each.name for each in flagships], 'and')}."
    if members and not flagships and above is not None and total_value(members, house) > above:
        yield NO_COMMANDER
    if len(lieutenants) > fleet_list.most_lieutenants:
        title = lists().officers[lieutenants[0].officer].title
        yield f"It can have {counted(fleet_list.most_lieutenants, title)}, not {len(lieutenants)}."
    for member in members:
        yield from post_faults(member, house)


def post_faults(member: Member, house: House) -> Iterator[str]:
    officer = lists(house).officers.get(member.officer)
    if member.officer and not is_capital(member):
        yield f"{member.name}: an officer needs a capital ship."
    if len(set(member.marks)) < len(member.marks):
        yield f"{member.name} can bear each mark only once."
    elif member.marks and not member.officer:
        yield f"{member.name} needs an officer to bear a mark."
    elif officer and len(member.marks) > officer.marks:
        yield f"{member.name}: a {officer.title} can bear {counted(officer.marks, 'mark')}."
    if member.rerolls and (member.officer == RANKED or not has_flag(member)):
        yield f"{member.name}: extra re-rolls are for a commander bought from the list."


def flag_faults(faction: str, members: Sequence[Member], house: House) -> list[str]:
    """Checked when a fleet is first listed. Reinforcements do not move the flag."""
    capitals = [member for member in members if is_capital(member)]
    if not capitals or not lists().lists[faction].flag_on_dearest:
        return []
    dearest = max(capitals, key=lambda member: price_of(member.ships[0], house))
    return [
        f"The commander must be on the dearest ship, which is {dearest.name}, not {member.name}."
        for member in capitals
        if has_flag(member) and price_of(member.ships[0], house) < price_of(dearest.ships[0], house)
    ]
