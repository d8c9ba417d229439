"""What an arbitrator can change in a modern gang. Each fix returns what was and what is."""

import re
from collections.abc import Callable
from typing import get_args

from rules.core.campaign import Correction
from rules.core.company import Task, tidy_name
from rules.core.corrections import RULE, correct_credits, correct_name, listed, new_total
from rules.core.errors import RefusalError
from rules.core.names import find
from rules.modern.campaign.book import book
from rules.modern.campaign.cards import injury_name, state_of
from rules.modern.campaign.fighters import change_of, profile_of, stepped
from rules.modern.campaign.injuries import Circumstances, inflict
from rules.modern.campaign.kit import items_of, name_of, new_item, take, wares
from rules.modern.campaign.records import GANG_STEPS, MOST_CARRIED, MOST_STASHED, Advance, Desk, Gang, Member
from rules.modern.campaign.upkeep import (
    depart,
    enrol,
    find_leader,
    forget_purchase,
    free_name,
    no_room,
    types_of,
)
from rules.modern.codex import codex
from rules.modern.profiles import CHARACTERISTICS, Rank

GangFix = Callable[[Desk, Gang, str], str]
MemberFix = Callable[[Desk, Gang, Member, str], str]
_MOST_LISTED = 100
_HIGHEST = 12
_STATUSES = ("fit", "recovery", "convalescence", "dead", "retired")


def _reputation(_office: Desk, gang: Gang, typed: str) -> str:
    before, gang.reputation = gang.reputation, max(1, new_total(typed, "reputation", gang.reputation))
    return f"reputation was {before} and is {gang.reputation}"


def _add_name(names: list[str], typed: str) -> str:
    if len(names) >= _MOST_LISTED:
        raise RefusalError(f"They have {len(names)} already, and there is no room for more.")
    names.append(tidy_name(typed))
    return f"they gain {names[-1]}"


def _remove_name(names: list[str], typed: str, what: str) -> str:
    lost = find(typed, zip(names, names, strict=True), what)
    names.remove(lost)
    return f"they lose {lost}"


def _add_fighter(office: Desk, gang: Gang, typed: str) -> str:
    rank, _, name = typed.strip().partition(" ")
    kinds = {each.rank: key for key, each in reversed(types_of(gang).items())}
    if (kind := find(rank, kinds.items(), "rank")) == kinds["leader"] and gang.leader:
        raise RefusalError(f"{gang.name} have a Leader. Add a Champion, then correct the rank.")
    member = enrol(office, gang, kind, name)
    return f"{member.name} joins as a {member.rank.capitalize()}"


def _add_item(office: Desk, gang: Gang, member: Member | None, typed: str) -> str:
    if len(items_of(gang, member)) >= (MOST_CARRIED if member else MOST_STASHED):
        raise RefusalError("There is no room for another item.")
    kind = find(typed, [(ware.name, key) for key, ware in wares({}).items()], "item")
    item = new_item(kind, office.house).model_copy(update={"id": gang.new_id()})
    items_of(gang, member).append(item)
    return f"{'' if member else 'the stash '}gains {name_of(item)}"


def _remove_item(_office: Desk, gang: Gang, member: Member | None, typed: str) -> str:
    item = find(typed, {name_of(item): item for item in items_of(gang, member)}.items(), "item there")
    take(gang, item)
    forget_purchase(gang, item.id)
    return f"{'' if member else 'the stash '}loses {name_of(item)}"


def _xp(_office: Desk, gang: Gang, member: Member, typed: str) -> str:
    before, member.xp = member.xp, new_total(typed, "experience", member.xp)
    if gang.status == "active":
        gang.agenda.append(Task(name="ganger-advances"))
    return f"XP was {before} and is {member.xp}"


def _characteristic(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    keys = {short.lower(): key for key, short in CHARACTERISTICS.items()}
    match = re.fullmatch(r'\s*([a-z]+)[\s:=]*(\d{1,2})[+"]?\s*', typed.lower())
    if not match or match[1] not in keys or not 1 <= int(match[2]) <= _HIGHEST:
        raise RefusalError(f"Type a characteristic and its new value, 1 to {_HIGHEST}: WS 3+, or T 4.")
    key = keys[match[1]]
    steps = stepped(key, 0, int(match[2]) - getattr(profile_of(member), key))
    if not steps:
        raise RefusalError(f"That is {member.name}'s {CHARACTERISTICS[key]} already.")
    change = change_of(member, key, steps)
    member.advances.append(Advance(what=key, value=0, steps=steps))
    return change


def _add_skill(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    key = find(typed, [(each.name, key) for key, each in codex().skills.items()], "skill")
    if key in member.skills:
        raise RefusalError(f"{member.name} already has {codex().skills[key].name}.")
    member.skills.append(key)
    return f"gains {codex().skills[key].name}"


def _strike(typed: str, known: list[str], member: Member, heading: str) -> tuple[str, int | None]:
    """The name that was meant, and its place among the known. One kept only by name is struck off here."""
    strange = member.unlisted.get(heading, [])
    name = find(typed, [(each, each) for each in (*known, *strange)], f"entry under {heading}")
    if name in known:
        return name, len(known) - 1 - known[::-1].index(name)
    strange.remove(name)
    return name, None


def _remove_skill(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    name, place = _strike(typed, [codex().skills[key].name for key in member.skills], member, "Skills")
    if place is not None:
        del member.skills[place]
    return f"loses {name}"


def _add_injury(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    name, _, hated = typed.partition(":")
    kind = find(name, [(each.name, key) for key, each in book().injuries.items() if each.lasts], "injury")
    setting = Circumstances()
    if kind == "bitter-enmity":
        if not hated.strip():
            raise RefusalError("Say which gang it is with, as in Bitter Enmity: Iron Dogs.")
        others = [(each.name, each.key) for each in office.rosters.values() if each is not gang]
        enemy = office.rosters[find(hated, others, "other gang")]
        setting = Circumstances(enemy.key, enemy.name)
    effects = inflict(office, member, kind, setting)
    return f"gains {book().injuries[kind].name}" + f" ({', '.join(effects)})" * bool(effects)


def _remove_injury(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    name, place = _strike(typed, [injury_name(each) for each in member.injuries], member, "Injuries")
    if place is not None:
        del member.injuries[place]
    return f"loses {name}"


def _fighter_name(_office: Desk, gang: Gang, member: Member, typed: str) -> str:
    before, member.name = member.name, free_name(gang, tidy_name(typed), member)
    return f"was called {before}"


def _rank(_office: Desk, gang: Gang, member: Member, typed: str) -> str:
    before, rank = member.rank, find(typed, [(each, each) for each in get_args(Rank)], "rank")
    if before == "leader":
        raise RefusalError(f"{member.name} is the Leader. Make someone else the Leader first.")
    if rank == "leader" and gang.leader:
        gang.leader.rank = "champion"
    member.rank = rank
    return f"was a {before.capitalize()} and is a {rank.capitalize()}"


def _status(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    status = find(typed, [(each, each) for each in _STATUSES], "status")
    before = member.fate or state_of(member) or "fit"
    if status in ("dead", "retired"):
        if not member.fate:
            depart(office, gang, member, status)
        member.fate = status
        return f"was {before} and is {status}"
    if member.fate:
        if reason := no_room(gang):
            raise RefusalError(reason)
        member.name = free_name(gang, member.name)
        member.rank = "champion" if member.rank == "leader" and gang.leader else member.rank
        gang.former = [each for each in gang.former if each is not member]
        gang.members.append(member)
    member.fate, member.captivity, member.critical = "", None, False
    member.recovery, member.convalescence = status == "recovery", status == "convalescence"
    find_leader(office, gang)
    return f"was {before} and is {state_of(member) or 'fit'}"


_OF_GANG: dict[str, tuple[str, str, GangFix]] = {
    "credits": ("Credits", "+40, -15 or 200", correct_credits),
    "reputation": ("Reputation", "+2, -1 or 5", _reputation),
    "gang-name": ("The gang's name", "Iron Dogs", correct_name),
    "add-title": ("Add a title", "Champions of the Sump", lambda _o, g, t: _add_name(g.titles, t)),
    "remove-title": ("Remove a title", "its name", lambda _o, g, t: _remove_name(g.titles, t, "title")),
    "add-territory": ("Add a territory", "Old Ruins", lambda _o, g, t: _add_name(g.territories, t)),
    "remove-territory": (
        "Remove a territory",
        "Old Ruins",
        lambda _o, g, t: _remove_name(g.territories, t, "territory that they can lose"),
    ),
    "add-fighter": ("Add a fighter", "ganger Vex", _add_fighter),
    "add-to-stash": ("Add to the stash", "lasgun", lambda o, g, t: _add_item(o, g, None, t)),
    "remove-from-stash": ("Remove from the stash", "lasgun", lambda o, g, t: _remove_item(o, g, None, t)),
}
_OF_MEMBER: dict[str, tuple[str, str, MemberFix]] = {
    "xp": ("Experience (a Ganger's advances are rolled)", "+5, -5 or 3", _xp),
    "characteristic": ("A characteristic", "WS 3+ or T 4", _characteristic),
    "add-skill": ("Add a skill", "Dodge", _add_skill),
    "remove-skill": ("Remove a skill", "Dodge", _remove_skill),
    "add-injury": ("Add an injury", "Hobbled", _add_injury),
    "remove-injury": ("Remove an injury", "Hobbled", _remove_injury),
    "add-item": ("Give an item", "lasgun", _add_item),
    "remove-item": ("Take an item", "lasgun", _remove_item),
    "fighter-name": ("A fighter's name", "Vex", _fighter_name),
    "rank": ("A fighter's rank", "leader, champion, specialist, ganger or juve", _rank),
    "status": (
        "Free, mend, revive, kill or retire",
        "fit, recovery, convalescence, dead or retired",
        _status,
    ),
}


def corrections() -> dict[str, Correction]:
    return listed(_OF_GANG, _OF_MEMBER)


def correct(office: Desk, gang: Gang, what: str, member_id: int | None, value: str) -> None:
    """A question that the gang was waiting on is put again, since the correction may have changed it."""
    member = next((each for each in (*gang.members, *gang.former) if each.id == member_id), None)
    if gang.engaged:
        raise RefusalError(f"{gang.name} are in a match. Correct them after it, or void it first.")
    if what in _OF_MEMBER:
        if member is None or (member.fate and what != "status"):
            raise RefusalError("Name a fighter who is in the gang.")
        text = _OF_MEMBER[what][2](office, gang, member, value)
        office.log(gang, RULE, f"Correction to {member.name} of {gang.name}: {text}.", member.id)
    elif what in _OF_GANG:
        text = _OF_GANG[what][2](office, gang, value)
        office.log(gang, RULE, f"Correction to {gang.name}: {text}.")
    else:
        raise RefusalError(f"That correction does not apply to {gang.name}.")
    gang.prompt = None
    GANG_STEPS.run(office, gang)
