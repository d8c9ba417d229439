"""Repair points, and withdrawing a unit to mend it."""

from collections.abc import Sequence

from rules.core.names import counted, either
from rules.gothic.campaign.book import band_of, book, rank_of
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import Desk, Register
from rules.gothic.fleets.register import Member
from rules.gothic.fleets.values import has_flag, is_capital

RULE = "gothic.campaign-repairs"
WITHDRAWALS = "gothic.withdrawals"
_NO_ROLL = -5
"""A D6 with this added never beats the least of 1."""


def earn(office: Desk, register: Register, systems: Sequence[str]) -> None:
    doctrine, band = doctrine_of(register), band_of(register)
    doctrine.replenish(office, register)
    points = rank_of(register, office.house).repairs
    for system in (book(office.house).systems[key] for key in systems):
        figure = system.repairs[band]
        points += max(1, figure + (office.dice.d6() if figure > _NO_ROLL else 0)) if system.rolled else figure
    register.repair_points = points
    office.log(register, doctrine.rule(RULE), f"{register.name} has {counted(points, 'repair point')}.")


def mend(member: Member, points: int) -> int:
    """Gives the points used. Lost escorts come before damaged ones."""
    left = points
    for ship in sorted(member.ships, key=lambda each: not each.lost):
        used = min(left, 1 if ship.lost else ship.damage)
        if ship.lost and used:
            ship.lost, ship.damage = False, 0
        else:
            ship.damage -= used
        left -= used
    return points - left


def repair(office: Desk, register: Register, member: Member, most: int) -> None:
    if used := mend(member, min(most, register.repair_points)):
        register.repair_points -= used
        what = counted(used, "hit") if is_capital(member) else counted(used, "escort")
        office.log(register, RULE, f"{member.name}: {what} made good.", member.id)


def spend_the_rest(office: Desk, register: Register) -> None:
    """The flagship first, and then whatever is quickest to finish."""
    for member in sorted(register.members, key=lambda each: (not has_flag(each), each.repairs_needed)):
        if not member.withdrawn:
            repair(office, register, member, member.repairs_needed)


def withdraw(office: Desk, register: Register, member: Member) -> None:
    member.withdrawn = not member.withdrawn
    what = "is withdrawn, and misses the next game" if member.withdrawn else "is recalled, still damaged"
    office.log(register, WITHDRAWALS, f"{member.name} {what}.", member.id)


def bring_back(office: Desk, register: Register) -> None:
    if away := [member for member in register.members if member.withdrawn]:
        for member in away:
            member.withdrawn = False
            mend(member, member.repairs_needed)
        names = either([member.name for member in away], "and")
        office.log(register, WITHDRAWALS, f"Back at full strength: {names}.")
