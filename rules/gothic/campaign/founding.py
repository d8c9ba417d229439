"""Listing a register, founding it, and adding to it later."""

from rules.core.company import credit, refuse, spare_name, tidy_name
from rules.core.errors import RefusalError
from rules.core.house import House, figure
from rules.core.names import spelling
from rules.gothic.campaign.book import book
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import Desk, Register
from rules.gothic.codex import codex
from rules.gothic.fleets.building import design_of
from rules.gothic.fleets.limits import NO_COMMANDER, flag_faults, fleet_faults, squadron_type
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.reading import read_members
from rules.gothic.fleets.register import RANKED, Member
from rules.gothic.fleets.values import composition, has_flag, is_capital, total_value

RULE = "gothic.registers"
REINFORCEMENTS = "gothic.reinforcements"
SYSTEMS = "gothic.systems"
LIST_GUIDE = """\
Give each capital ship, and each squadron of escorts, a line. Options go in brackets.
```
Resolute: Lunar (nova cannon, flagship)
Red Squadron: 3 Swords, 2 Cobras
```
For Tyranids: `Mother: Hive Ship (prow torpedoes, dorsal launch bay, 3 bio-plasma, Imperative)`."""


def officers_of(faction: str, house: House) -> list[str]:
    """Those that a register may have. A ranked commander stands in for every one that could be bought."""
    known = lists().lists[faction].officers
    if not known or figure(house, "gothic.fleet-officers", "bought"):
        return list(known)
    return [RANKED, *(key for key in known if not lists().officers[key].flag)]


def check_name(office: Desk, typed: str, own: Register | None = None) -> str:
    name = tidy_name(typed)
    others = (each.name for each in office.rosters.values() if each is not own)
    if spelling(name) in map(spelling, others):
        raise RefusalError(f"This league has a fleet called {name} already.")
    return name


def new_draft(office: Desk, key: str, name: str, faction: str) -> Register:
    if faction not in book().navies:
        raise RefusalError(f'There is no fleet list called "{faction[:40]}".')
    register = Register(key=key, name=check_name(office, name), faction=faction)
    credit(register, 1, "A new command")
    return register


def enrol(register: Register, member: Member) -> Member:
    member.id = register.new_id()
    register.members.append(member)
    return member


def free_name(register: Register, member: Member) -> str:
    fleet_list = lists().lists[register.faction]
    pool = fleet_list.ship_names if is_capital(member) else fleet_list.squadron_names
    return spare_name(register, pool, (each.name for each in (*register.members, *register.former)))


def add_class(register: Register, kind: str, house: House) -> list[Member]:
    """One capital ship or the smallest squadron, and whatever has to come with it."""
    design = design_of(kind)
    count = squadron_type(lists(house).lists[register.faction], design.hull).least
    added = [Member(name=kind, ships=[design.model_copy(deep=True) for _ in range(count)])]
    if companion := doctrine_of(register).companions.get(design.hull):
        added += read_members(register.faction, f"Escort: {companion}", ())
    for member in added:
        member.name = free_name(register, member)
        enrol(register, member)
    if RANKED in officers_of(register.faction, house) and not any(map(has_flag, register.members)):
        added[0].officer = RANKED * is_capital(added[0])
    return added


def fill_ready_made(register: Register, house: House) -> None:
    """Under house prices, as much of it as can be afforded."""
    faction = register.faction
    typed, allowed = lists().ready[faction].fleets["register"], officers_of(faction, house)
    for member in read_members(faction, typed, officers_of(faction, {})):
        if member.officer and member.officer not in allowed:
            member.officer = allowed[0]
        enrol(register, member)
    while register.members and total_value(register.members, house) > book(house).navies[faction].points:
        register.members.pop()


def read_list(register: Register, typed: str, house: House) -> None:
    for member in read_members(register.faction, typed, officers_of(register.faction, house)):
        enrol(register, member)
    capitals = list(filter(is_capital, register.members))
    if capitals and RANKED in officers_of(register.faction, house) and not any(map(has_flag, capitals)):
        dearest = max(capitals, key=lambda member: total_value([member], house))
        dearest.officer = dearest.officer or RANKED
    refuse(founding_faults(register, house))


def founding_faults(register: Register, house: House) -> list[str]:
    faction, members = register.faction, register.members
    if not members:
        return ["It has no ships yet."]
    found = [*fleet_faults(faction, members, house), *flag_faults(faction, members, house)]
    if RANKED in officers_of(faction, house) and not any(map(has_flag, members)):
        found.append(NO_COMMANDER)
    if (value := total_value(members, house)) > (most := book(house).navies[faction].points):
        found.append(f"It is worth {value:,} points, and a new register may have {most:,}.")
    return list(dict.fromkeys(found))


def roll_leadership(office: Desk, register: Register, penalty: int = 0) -> None:
    """For every member that has none."""
    if doctrine_of(register).raider:
        return
    table, told = codex(office.house).tables["leadership"], []
    for member in register.members:
        if member.leadership is None:
            member.leadership = int(table.roll(office.dice)[1]) - penalty
            told.append(f"{member.name} {member.leadership}")
    if told:
        why = f" ({-penalty} for new crews)" * bool(penalty)
        office.log(register, REINFORCEMENTS if penalty else RULE, f"Leadership{why}: {', '.join(told)}.")


def found(office: Desk, register: Register) -> None:
    refuse(founding_faults(register, office.house))
    register.status, value = "active", total_value(register.members, office.house)
    text = f"{register.name} ({codex().factions[register.faction].name}) musters, worth {value:,} points"
    office.log(register, RULE, text, heading=True)
    roll_leadership(office, register)
    if not doctrine_of(register).raider and not register.systems:
        die, system = book(office.house).rolls["systems"].roll(office.dice)
        register.systems.append(system)
        office.log(register, SYSTEMS, f"Its home: rolls {die}. {book().systems[system].name}.")


def reinforcements_needed(register: Register, kind: str) -> int:
    return 1 + (design_of(kind).hull in doctrine_of(register).companions)


def cannot_reinforce(register: Register, kind: str) -> str:
    needed = reinforcements_needed(register, kind)
    if max(register.reinforcements, default=0) >= needed:
        return ""
    return "That takes two reinforcements won together." if needed > 1 else "No reinforcements are due."


def reinforce(office: Desk, register: Register, kind: str) -> None:
    needed, left = reinforcements_needed(register, kind), register.reinforcements
    left[left.index(min(each for each in left if each >= needed))] -= needed
    register.reinforcements = [each for each in left if each]
    for member in add_class(register, kind, office.house):
        register.newcomers.append(member.id)
        text = f"{member.name} ({composition(member)}) joins {register.name}."
        office.log(register, doctrine_of(register).rule(REINFORCEMENTS), text, member.id)
