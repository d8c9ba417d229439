"""Checking an exported register that comes back."""

from collections.abc import Container

from rules.core import exchange
from rules.core.company import tidy_name
from rules.gothic.campaign.book import book
from rules.gothic.campaign.founding import check_name
from rules.gothic.campaign.records import STAND_IN, Desk, Register
from rules.gothic.codex import codex
from rules.gothic.fleets.building import classes_of
from rules.gothic.fleets.limits import post_faults, shares_a_line, ship_faults
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import MOST_MEMBERS, RANKED
from rules.gothic.fleets.values import is_capital, vessels_of

MOST_LISTED = 200


def _unknown(register: Register) -> dict[str, object]:
    if register.faction not in book().navies:
        return {f'There is no fleet list called "{register.faction[:40]}".': True}
    everyone, fleet_list = [*register.members, *register.former], lists().lists[register.faction]
    hulls = codex().hulls.keys() & classes_of(register.faction).keys()
    traits = [*(t for each in everyone for t in each.traits), *(f.trait for f in register.favours if f.trait)]
    named: list[tuple[str, list[str], Container[str]]] = [
        ("hull", [ship.hull for each in everyone for ship in each.ships], hulls),
        ("officer", [each.officer for each in everyone], {"", RANKED, *fleet_list.officers}),
        ("mark", [*register.marks, *(mark for each in everyone for mark in each.marks)], fleet_list.marks),
        ("improvement", traits, codex().traits),
        ("system", register.systems, book().systems),
        ("favour", [each.kind for each in register.favours], book().favours),
    ]
    return {
        f'Its list has no {what} called "{name[:40]}".': name not in among
        for what, names, among in named
        for name in names
    }


def _faults(register: Register) -> dict[str, object]:
    members, everyone = register.members, [*register.members, *register.former]
    ids, most_rerolls = [each.id for each in everyone], len(lists().lists[register.faction].rerolls)
    longest = max(len(register.systems), len(register.favours), len(register.reinforcements))
    faults: dict[str, object] = {
        **dict.fromkeys(ship_faults(everyone, {}), True),
        **{fault: True for each in everyone for fault in post_faults(each, {})},
        "Its key is not one that a league gives out.": register.key == STAND_IN,
        "Its renown is below 1.": register.renown < 1,
        "Its ships' ids are missing or shared.": len({0, *ids}) <= len(ids)
        or max([0, *ids]) > register.last_id,
        f"A fleet holds {MOST_MEMBERS} capital ships and escort squadrons.": len(members) > MOST_MEMBERS,
        "A capital ship shares its line with another ship.": any(map(shares_a_line, everyone)),
        "A capital ship is marked as a lost escort.": any(is_capital(m) and not m.afloat for m in everyone),
        "A commander has more re-rolls than can be bought.": any(m.rerolls > most_rerolls for m in everyone),
        "It holds more systems, favours or reinforcements than any fleet could.": longest > MOST_LISTED,
    }
    if not any(faults.values()):
        ships = [vessel for each in members for vessel in vessels_of(each, {})]
        faults["A ship has more damage than hits."] = any(s.damage >= s.final_profile.hits for s in ships)
    return faults


def restore(office: Desk, saved: str) -> Register:
    register = exchange.parse(saved, Register, "gothic", "fleet")
    unknown = _unknown(register)
    exchange.vet(office, register, unknown if any(unknown.values()) else _faults(register), "fleet")
    register.name, register.subplot = check_name(office, register.name), ""
    for member in register.members:
        member.name = tidy_name(member.name)
    office.rosters[register.key] = register
    return register
