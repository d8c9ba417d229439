"""What an arbitrator can change in a register."""

from collections.abc import Callable

from rules.core.campaign import Correction
from rules.core.company import credit
from rules.core.corrections import RULE, correct_name, listed, new_total
from rules.core.errors import RefusalError
from rules.core.names import find, read_number
from rules.gothic.campaign.book import book
from rules.gothic.campaign.exchange import MOST_LISTED
from rules.gothic.campaign.menu import rename_member
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Register
from rules.gothic.codex import codex, rule_of
from rules.gothic.fleets.register import MOST_MEMBERS, Member
from rules.gothic.fleets.values import is_capital, lose_trait, vessels_of

FleetFix = Callable[[Desk, Register, str], str]
MemberFix = Callable[[Desk, Register, Member, str], str]
_IMPROVEMENTS = ("refits", "crew skills", "boons", "evolutions")
_MOST_TRAITS = 30


def _renown(_office: Desk, register: Register, typed: str) -> str:
    before = register.renown
    credit(register, max(1, new_total(typed, "renown", before)) - before, "Arbitrator's correction")
    return f"renown was {before} and is {register.renown}"


def _repair_points(_office: Desk, register: Register, typed: str) -> str:
    before = register.repair_points
    register.repair_points = new_total(typed, "repair points", before)
    return f"repair points were {before} and are {register.repair_points}"


def _reinforcements(_office: Desk, register: Register, typed: str) -> str:
    before, now = sum(register.reinforcements), read_number(typed, "reinforcements", 0, MOST_MEMBERS)
    register.reinforcements = [now] * bool(now)
    return f"reinforcements due were {before} and are {now}"


def _add_system(_office: Desk, register: Register, typed: str) -> str:
    if len(register.systems) >= MOST_LISTED:
        raise RefusalError(f"It has {MOST_LISTED} systems already.")
    register.systems.append(find(typed, [(each.name, key) for key, each in book().systems.items()], "system"))
    return f"it gains a system: {book().systems[register.systems[-1]].name}"


def _remove_system(_office: Desk, register: Register, typed: str) -> str:
    key = find(typed, [(book().systems[key].name, key) for key in register.systems], "system of theirs")
    register.systems.remove(key)
    return f"it loses a system: {book().systems[key].name}"


def _leadership(_office: Desk, _register: Register, member: Member, typed: str) -> str:
    if (before := member.leadership) is None:
        raise RefusalError(f"{member.name} has no leadership of its own.")
    member.leadership = read_number(typed, "leadership", 2, 10)
    return f"Ld was {before} and is {member.leadership}"


def _damage(office: Desk, _register: Register, member: Member, typed: str) -> str:
    before = member.repairs_needed
    if is_capital(member):
        most = vessels_of(member, office.house)[0].final_profile.hits - 1
        member.ships[0].damage = read_number(typed, "hits lost", 0, most)
    else:
        lost = read_number(typed, "escorts lost", 0, len(member.ships) - 1)
        for place, ship in enumerate(reversed(member.ships)):
            ship.lost, ship.damage = place < lost, 0
    return f"it needed {before} repair points and needs {member.repairs_needed}"


def _is_refit(trait: str) -> bool:
    return codex().traits[trait].topic.endswith("refits")


def _add_improvement(_office: Desk, _register: Register, member: Member, typed: str) -> str:
    traits = codex().traits
    rules = {rule_of(key) for key, each in traits.items() if each.topic.endswith(_IMPROVEMENTS)}
    key = find(
        typed, [(each.name, key) for key, each in traits.items() if rule_of(key) in rules], "improvement"
    )
    if key in member.traits or len(member.traits) >= _MOST_TRAITS:
        raise RefusalError(f"{member.name} has that already, or has no room for more.")
    member.traits.append(key)
    member.refits += _is_refit(key)
    return f"it gains {traits[key].name}"


def _remove_improvement(office: Desk, _register: Register, member: Member, typed: str) -> str:
    key = find(typed, [(codex().traits[key].name, key) for key in member.traits], "improvement of its")
    lose_trait(member, key, office.house)
    member.refits = max(0, member.refits - _is_refit(key))
    return f"it loses {codex().traits[key].name}"


def _ship_name(_office: Desk, register: Register, member: Member, typed: str) -> str:
    before = member.name
    rename_member(register, member, typed)
    return f"it was called {before}"


def _strike_off(_office: Desk, register: Register, member: Member, typed: str) -> str:
    find(typed, [("yes", True)], "answer")
    register.members.remove(member)
    register.agenda = [
        task for task in register.agenda if task.name == "favour-ship" or task.member != member.id
    ]
    member.fate = "Struck off"
    register.former.append(member)
    return "it is struck off the register"


_OF_FLEET: dict[str, tuple[str, str, FleetFix]] = {
    "renown": ("Renown", "+3, -2 or 12", _renown),
    "repair-points": ("Repair points", "+3, -2 or 5", _repair_points),
    "reinforcements": ("Reinforcements due", "2", _reinforcements),
    "add-system": ("Add a system", "Forge world", _add_system),
    "remove-system": ("Remove a system", "Forge world", _remove_system),
    "name": ("The fleet's name", "Battlegroup Orion", correct_name),
}
_OF_MEMBER: dict[str, tuple[str, str, MemberFix]] = {
    "leadership": ("Leadership", "8", _leadership),
    "damage": ("Hits or escorts lost", "2", _damage),
    "add-improvement": ("Add a refit, skill or evolution", "Extra shield", _add_improvement),
    "remove-improvement": ("Remove a refit, skill or evolution", "Extra shield", _remove_improvement),
    "ship-name": ("A ship's name", "Valour", _ship_name),
    "strike-off": ("Strike a ship off the register", "yes", _strike_off),
}


def corrections() -> dict[str, Correction]:
    return listed(_OF_FLEET, _OF_MEMBER)


def correct(office: Desk, register: Register, what: str, member_id: int | None, value: str) -> None:
    member = next((each for each in register.members if each.id == member_id), None)
    if register.engaged:
        raise RefusalError(f"{register.name} is in a match. Correct it afterwards, or void the match first.")
    if what in _OF_FLEET:
        office.log(
            register, RULE, f"Correction to {register.name}: {_OF_FLEET[what][2](office, register, value)}."
        )
    elif what not in _OF_MEMBER:
        raise RefusalError(f"That correction does not apply to {register.name}.")
    elif member is None:
        raise RefusalError("Name a ship or squadron that is in the fleet.")
    else:
        text = _OF_MEMBER[what][2](office, register, member, value)
        office.log(register, RULE, f"Correction to {member.name} of {register.name}: {text}.", member.id)
    register.prompt = None
    REGISTER_STEPS.run(office, register)
