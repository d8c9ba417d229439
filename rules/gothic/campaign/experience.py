"""How a navy's ships improve: leadership, crew skills and refits."""

from typing import NamedTuple

from rules.core.company import Task
from rules.core.menus import Prompt
from rules.core.sequences import Picks, ask
from rules.gothic.campaign.book import book, roll_for_new
from rules.gothic.campaign.records import REGISTER_STEPS, Desk, Register
from rules.gothic.codex import codex, rule_of
from rules.gothic.fleets.building import profile_of
from rules.gothic.fleets.register import Member
from rules.gothic.fleets.values import REFITS

RULE = "gothic.experience"
RAW, SKILLED, BEST = 6, 8, 10
_NEEDS = {"gothic.skill-pilots": {"bay"}, "gothic.refit-loaders": {"bay", "tubes"}}


class Service(NamedTuple):
    """How a member came through a battle."""

    member: Member
    crippled: bool
    """It ended the battle so, or became so during it."""
    newly_crippled: bool


def carries(member: Member, kinds: set[str]) -> bool:
    return any(weapon.kind in kinds for ship in member.ships for weapon in profile_of(ship).weapons)


def _can_gain(member: Member, trait: str) -> bool:
    return trait not in member.traits and (trait not in _NEEDS or carries(member, _NEEDS[trait]))


def _has_room(office: Desk, member: Member, table: str) -> bool:
    return any(_can_gain(member, trait) for trait in book(office.house).rolls[table].rows.values())


def _gain(office: Desk, register: Register, member: Member, table: str, rule: str, what: str) -> None:
    told, trait = roll_for_new(office, table, lambda each: _can_gain(member, each))
    member.traits.append(trait)
    text = f"{member.name} {what}: rolls {told}. {codex().traits[trait].name}."
    office.log(register, rule, text, member.id, also=[rule_of(trait)])


def learn(office: Desk, register: Register, service: Service) -> None:
    member = service.member
    before = member.leadership or RAW
    if service.crippled:
        member.leadership = max(min(before, RAW), before - 1)
        change = f"stays at Ld {before}" if member.leadership == before else f"drops to Ld {before - 1}"
        office.log(register, RULE, f"{member.name} was crippled, and {change}.", member.id)
        return
    total = office.dice.total(2)
    outcome = "It improves" if total > before else "No change"
    office.log(register, RULE, f"{member.name}: needs over {before}, rolls {total}. {outcome}.", member.id)
    if total > before:
        register.agenda.append(Task(name="improve", member=member.id))


@REGISTER_STEPS.step("improve")
def _improve(office: Desk, register: Register, task: Task, picks: Picks) -> Prompt | None:
    member = register.member(task.member)
    now = member.leadership or RAW
    if picks is None:
        choices = {"leadership": f"Ld {now + 1}"} if now < BEST else {}
        if now >= SKILLED and _has_room(office, member, "skills"):
            choices["skill"] = "Roll for a crew skill"
        return ask(register, RULE, f"How does {member.name} improve?", choices) if choices else None
    if picks[0] == "skill":
        _gain(office, register, member, "skills", RULE, "learns a crew skill")
    else:
        member.leadership = now + 1
        office.log(register, RULE, f"{member.name} rises to Ld {now + 1}.", member.id)
    return None


def refit(office: Desk, register: Register, member: Member) -> None:
    told, part = roll_for_new(office, "refits", lambda each: _has_room(office, member, f"{each}-refits"))
    if not part:
        office.log(register, REFITS, f"{member.name} has every refit already.", member.id)
        return
    member.refits += 1
    _gain(office, register, member, f"{part}-refits", REFITS, f"rolls {told} for its {part} refit")
