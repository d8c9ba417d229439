"""Lasting injuries, and the Doc."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from rules.core.checks import faces
from rules.core.company import Task, pay
from rules.core.menus import Prompt
from rules.core.sequences import Picks, ask, then
from rules.modern.campaign.book import book, number
from rules.modern.campaign.fighters import can_step, change_of, free_to_act, skills_of
from rules.modern.campaign.records import GANG_STEPS, Captivity, Desk, Gang, Injury, Member
from rules.modern.campaign.upkeep import CAPTIVES, DEATHS, depart, stow_gear
from rules.modern.codex import codex

RULE = "modern.lasting-injuries"
REST = "modern.recovery-and-convalescence"
DOC = "modern.doc"
_OUT_COLD, _MULTIPLE = "out-cold", "multiple-injuries"
_GRAVE = _CAPTURED, _CRITICAL, _DEAD = "captured", "critical-injury", "memorable-death"
_ESCAPES = 4


@dataclass(frozen=True)
class Circumstances:
    enemy: str = ""
    enemy_name: str = ""
    outcome: Literal["win", "draw", "loss"] = "win"
    webbed: bool = False


def _roll(office: Desk, barred: Container[str]) -> tuple[str, str]:
    """The rolls as text, and the result. A table with nothing but barred results gives Out Cold."""
    table, totals = book(office.house).rolls["lasting-injuries"], []
    while any(row not in barred for row in table.rows.values()):
        total, result = table.roll(office.dice)
        totals.append(str(total))
        if result not in barred:
            return ", re-rolled to ".join(totals), result
    return "nothing", _OUT_COLD


def inflict(office: Desk, member: Member, kind: str, setting: Circumstances) -> list[str]:
    """Write an injury on the roster. Returns what it did."""
    known = book(office.house).injuries[kind]
    repeat = any(each.kind == kind for each in member.injuries)
    harmless = kind == "partially-deafened" and not repeat
    injury, effects = Injury(kind=kind), []
    for key, steps in ({} if harmless else known.steps).items():
        if steps and can_step(member, key, 1 if steps > 0 else -1):
            effects.append(change_of(member, key, steps))
            injury.steps[key] = steps
    if known.skill:
        effects.append(codex().skills[known.skill].name)
    if kind == "bitter-enmity":
        injury.against, injury.against_name = setting.enemy, setting.enemy_name
        effects[-1] += f" against {setting.enemy_name}"
    if known.lasts:
        member.injuries.append(injury)
    return effects


def _suffer(office: Desk, gang: Gang, member: Member, setting: Circumstances, barred: Container[str]) -> str:
    """One roll, with every effect but those of the grave results. Returns its result."""
    rolls, kind = _roll(office, barred)
    known = book(office.house).injuries[kind]
    text = f"{member.name} rolls {rolls} for a lasting injury: {known.name}"
    if known.once and (
        known.skill in skills_of(member) or any(each.kind == kind for each in member.injuries)
    ):
        office.log(gang, RULE, f"{text}, which can add nothing, so Out Cold.", member.id)
        return _OUT_COLD
    effects = inflict(office, member, kind, setting)
    if kind == "lesson-learned":
        member.xp += (gain := office.dice.d3())
        effects.append(f"+{gain} XP")
    if known.rest:
        setattr(member, known.rest, True)
        effects += [f"in {known.rest.capitalize()}"] * (kind != known.rest)
    more = office.dice.d3() if kind == _MULTIPLE else 0
    effects += [f"{more} more"] * bool(more)
    told = f" ({', '.join(effects)})" * bool(effects)
    office.log(gang, RULE, f"{text}{told}.", member.id, also=[REST] * bool(known.rest))
    for _ in range(more):
        _suffer(office, gang, member, setting, (_OUT_COLD, _MULTIPLE, *_GRAVE))
    return kind


def roll_injuries(office: Desk, gang: Gang, member: Member, count: int, setting: Circumstances) -> bool:
    """True if it was a Memorable Death. Nobody takes a critically injured fighter captive."""
    results = []
    for _ in range(count):
        results.append(_suffer(office, gang, member, setting, ()))
        if results[-1] == _DEAD:
            die(office, gang, member)
            return True
    if _CRITICAL in results:
        member.critical = True
        gang.agenda.append(Task(name="doc", member=member.id, roster=setting.enemy, word=setting.enemy_name))
    elif _CAPTURED in results:
        _try_to_escape(office, gang, member, setting)
    return False


def _try_to_escape(office: Desk, gang: Gang, member: Member, setting: Circumstances) -> None:
    penalties = {"draw": [(1, "a draw")], "loss": [(2, "a loss")]}.get(setting.outcome, [])
    penalties += [(2, "webbed")] * setting.webbed
    needs, roll = min(6, _ESCAPES + sum(size for size, _ in penalties)), office.dice.d6()
    why = f" ({', '.join(f'-{size} {reason}' for size, reason in penalties)})" * bool(penalties)
    if roll >= needs:
        member.convalescence, result = True, "Gets away, into Convalescence"
    else:
        member.captivity = Captivity(holder=setting.enemy, holder_name=setting.enemy_name, since=gang.games)
        result = f"Held by {setting.enemy_name}"
    text = f"{member.name} tries to escape: needs {needs}+{why}, rolls {roll}. {result}."
    office.log(gang, CAPTIVES, text, member.id, other=office.rosters.get(setting.enemy))


def die(office: Desk, gang: Gang, member: Member) -> None:
    stowed = " The stash takes all the gear but armour." * bool(stow_gear(gang, member, armour=False))
    office.log(gang, DEATHS, f"{member.name} is dead.{stowed}", member.id)
    depart(office, gang, member, "dead")


def old_wounds(office: Desk, gang: Gang) -> None:
    for member in gang.present:
        if any(each.kind == "old-battle-wound" for each in member.injuries):
            roll = office.dice.d6()
            member.convalescence |= roll == 1
            result = "It flares up: in Convalescence" if roll == 1 else "It is quiet"
            office.log(
                gang, RULE, f"{member.name} rolls {roll} for an Old Battle Wound. {result}.", member.id
            )


@GANG_STEPS.step("doc")
def _quote(office: Desk, gang: Gang, task: Task, _picks: Picks) -> None:
    member, escort = gang.member(task.member), free_to_act(gang)
    if member is None or not member.critical:
        return
    if escort is None:
        office.log(gang, DOC, f"No Leader or Champion is free to take {member.name} to the Doc.", member.id)
        die(office, gang, member)
        return
    escort.acted, dice, each_pip = True, office.dice.roll(2), number(office, DOC, "credits-each-pip")
    fee = sum(dice) * each_pip
    text = f"{escort.name} takes {member.name} to the Doc, who asks 2D6x{each_pip}: rolls {faces(dice)}."
    office.log(gang, DOC, f"{text} {fee} credits.", member.id)
    then(gang, task.model_copy(update={"name": "doc-fee", "numbers": [fee]}))


@GANG_STEPS.step("doc-fee")
def _treat(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    member, (fee,) = gang.member(task.member), task.numbers
    if member is None or not member.critical:
        return None
    if picks is None and fee <= gang.credits:
        text = f"The Doc wants {fee} of your {gang.credits} credits to try to save {member.name}."
        return ask(gang, DOC, text, {"pay": f"Pay {fee}", "refuse": f"Let {member.name} die"})
    if picks is None or picks[0] == "refuse":
        office.log(gang, DOC, f"{gang.name} {'do not' if picks else 'cannot'} pay the Doc.", member.id)
        die(office, gang, member)
        return None
    pay(gang, fee, f"The Doc, for {member.name}")
    roll, result = book(office.house).rolls["doc"].roll(office.dice)
    told = {"dies": "It fails", "stabilised": "In Recovery, with a lasting injury", "mended": "In Recovery"}
    office.log(gang, DOC, f"The Doc operates on {member.name}: rolls {roll}. {told[result]}.", member.id)
    if result == "dies":
        die(office, gang, member)
        return None
    member.critical, member.recovery = False, True
    if result == "stabilised":
        _suffer(office, gang, member, Circumstances(task.roster, task.word), _GRAVE)
    return None
