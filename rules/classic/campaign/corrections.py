"""What an arbitrator can change in a gang."""

import re
from collections.abc import Callable

from rules.classic.campaign.agenda import start
from rules.classic.campaign.book import book, faction_of
from rules.classic.campaign.cards import injury_name, trait_name
from rules.classic.campaign.fighters import band_of, fighter_of
from rules.classic.campaign.goods import RELOAD, SPECIAL_BUILD, name_of, wares
from rules.classic.campaign.outlaws import declare_outlaw, make_lawful
from rules.classic.campaign.records import MOST_CARRIED, MOST_STASHED, Desk, Gang, Injury, Member, Task
from rules.classic.campaign.trading import new_item
from rules.classic.campaign.upkeep import depart, enrol, find_leader, free_name, give, take, tidy_name
from rules.classic.campaign.ways import WAYS, ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.core.campaign import Correction
from rules.core.corrections import RULE, correct_credits, correct_name, listed, new_total
from rules.core.errors import RefusalError
from rules.core.names import find
from rules.core.transcripts import UNLISTED

_LASTING = {"chest-wound", "leg-wound", "arm-wound", "head-wound", "blinded", "deafened", "shell-shock"}
_LASTING |= {"hand-injury", "old-battle-wound", "bitter-enmity", "horrible-scars", "impressive-scars"}

GangFix = Callable[[Desk, Gang, str], str]
MemberFix = Callable[[Desk, Gang, Member, str], str]


def _outlaw(office: Desk, gang: Gang, typed: str) -> str:
    outlaw = find(typed, [("yes", True), ("no", False), ("outlaw", True), ("lawful", False)], "answer")
    if (
        ways_of(gang).no_economy
        or ways_of(gang).born_outlaw
        or gang.status != "active"
        or outlaw == gang.outlaw
    ):
        raise RefusalError(f"{gang.name} cannot be made {'outlaws' if outlaw else 'lawful'}.")
    if outlaw:
        office.log(gang, "classic.outlaws", f"{gang.name} are outlawed.")
        declare_outlaw(office, gang)
    else:
        make_lawful(gang)
    return f"they are {'outlaws' if outlaw else 'lawful'}"


def _add_territory(_office: Desk, gang: Gang, typed: str) -> str:
    gang.territories.append(
        find(typed, [(each.name, key) for key, each in book().territories.items()], "territory")
    )
    return f"they gain {book().territories[gang.territories[-1]].name}"


def _remove_territory(_office: Desk, gang: Gang, typed: str) -> str:
    lost = find(
        typed, [(book().territories[key].name, key) for key in gang.territories], "territory of theirs"
    )
    gang.territories.remove(lost)
    return f"they lose {book().territories[lost].name}"


def _add_fighter(office: Desk, gang: Gang, typed: str) -> str:
    kind_word, _, name = typed.strip().partition(" ")
    kind = find(kind_word, faction_of(gang).words, "fighter type")
    member = enrol(gang, kind, name, codex(office.house).types[kind].cost)
    return f"{member.name} joins as a {kind}, with no experience"


def _add_item(office: Desk, gang: Gang, member: Member | None, typed: str) -> str:
    names = [
        (ware.name, key) for key, ware in wares({}).items() if key not in (RELOAD, SPECIAL_BUILD, UNLISTED)
    ]
    if len(member.items) >= MOST_CARRIED if member else len(gang.stash) >= MOST_STASHED:
        raise RefusalError("There is no room for another item.")
    item = new_item(office, find(typed, names, "item")).model_copy(update={"id": gang.new_id()})
    give(office, gang, member, item)
    return f"gains {name_of(item)}"


def _remove_item(_office: Desk, gang: Gang, member: Member | None, typed: str) -> str:
    items = {name_of(item): item for item in (member.items if member else gang.stash)}
    item = find(typed, items.items(), "item there")
    take(gang, item)
    return f"loses {name_of(item)}"


def _xp(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    before, member.xp = member.xp, new_total(typed, "experience", member.xp)
    if member.band < band_of(gang, member.xp, office.house) and gang.status == "active":
        gang.agenda.append(Task(name="advances"))
    return f"XP was {before} and is {member.xp}"


def _characteristic(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    match = re.fullmatch(r"\s*([a-z]+)[\s:=]*([+-]?\d+)\s*|\s*([+-]\d+)\s*([a-z]+)\s*", typed.lower())
    if not match or (key := match[1] or match[4]) not in CHARACTERISTICS:
        raise RefusalError("Type a characteristic and its value or change, such as WS 4 or T -1.")
    before = getattr(fighter_of(gang, member, office.house).profile, key)
    after = new_total(match[2] or match[3], CHARACTERISTICS[key], before)
    if not 1 <= after <= 12:
        raise RefusalError("A characteristic runs from 1 to 12.")
    member.advances[key] = member.advances.get(key, 0) + after - before
    return f"{CHARACTERISTICS[key]} was {before} and is {after}"


def _add_skill(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    data = codex()
    name, choice = [*re.split(r"[:(]", typed.rstrip(") "), maxsplit=1), ""][:2]
    skills = [(each.name, key) for key, each in data.traits.items() if each.kind in ("skill", "boost")]
    key = find(name, skills, "skill or boost")
    trait = data.traits[key]
    if fighter_of(gang, member, office.house).has(trait.rule):
        raise RefusalError(f"{member.name} already has {trait.name}.")
    if trait.choice and not choice.strip():
        raise RefusalError(
            f"Say what it is for, as in {trait.name}: {'lasgun' if trait.choice == 'weapon' else 'WS'}."
        )
    if trait.choice == "weapon":
        key += ":" + find(choice, [(each.name, gun) for gun, each in data.weapons.items()], "weapon")
    elif trait.choice:
        plain = [each for each in skills if not data.traits[each[1]].choice]
        key += ":" + find(
            choice, [*((each, each) for each in CHARACTERISTICS), *plain], "skill or characteristic"
        )
    member.traits.append(key)
    fighter_of(gang, member, office.house)
    return f"gains {trait_name(key)}"


def _remove_skill(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    written = find(typed, [(trait_name(each), each) for each in member.traits], "skill of his")
    member.traits.remove(written)
    return f"loses {trait_name(written)}"


def _add_injury(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    name, hated = [*typed.split(":", 1), ""][:2]
    names = [(each.name, key) for key, each in book().injuries.items() if key in _LASTING]
    injury = Injury(kind=find(re.sub(r"(?i)\b(left|right)\b", "", name), names, "lasting injury"))
    if book().injuries[injury.kind].part:
        injury.side = "left" if "left" in typed.lower() else "right"
    injury.fingers = int(injury.kind == "hand-injury")
    if injury.kind == "bitter-enmity":
        if not hated.strip():
            raise RefusalError("Say which house he hates, as in bitter enmity: Goliath.")
        injury.hates = find(hated, [(key, key) for key in book().factions], "house")
        injury.note = f"all {book().factions[injury.hates].name}"
    member.injuries.append(injury)
    return f"gains {injury_name(injury)}"


def _remove_injury(_office: Desk, _gang: Gang, member: Member, typed: str) -> str:
    injury = find(typed, [(injury_name(each), each) for each in member.injuries], "injury of his")
    member.injuries.remove(injury)
    return f"loses {injury_name(injury)}"


def _fighter_name(_office: Desk, gang: Gang, member: Member, typed: str) -> str:
    before, member.name = member.name, free_name(gang, tidy_name(typed), member)
    return f"was called {before}"


def _type(_office: Desk, gang: Gang, member: Member, typed: str) -> str:
    faction = faction_of(gang)
    kind = find(typed, faction.words, "fighter type")
    if faction.rank_of(kind) == "leader" and (old := gang.leader):
        fits = old.origin in faction.types and faction.rank_of(old.origin) not in ("leader", "juve")
        old.type = old.origin if fits else faction.type_of("ganger")
    before, member.type = member.type, kind
    return f"was a {before} and is a {kind}"


def _status(office: Desk, gang: Gang, member: Member, typed: str) -> str:
    status = find(typed, [(each, each) for each in ("fit", "dead", "retired")], "status")
    before = member.fate or ("a captive" if member.captivity else "in the gang")
    if status == "fit":
        if member.fate:
            member.name = free_name(gang, member.name)
            gang.former = [each for each in gang.former if each is not member]
            if gang.leader and gang.leader.type == member.type:
                member.type = faction_of(gang).type_of("ganger")
            gang.members.append(member)
        member.fate, member.captivity, member.sick, member.meals_missed = "", None, False, 0
        find_leader(office, gang)
    elif member.fate:
        member.fate = status
    else:
        depart(office, gang, member, status)
    return f"was {before} and is {status}"


_OF_GANG: dict[str, tuple[str, str, GangFix]] = {
    "credits": ("Credits", "+40, -15 or 200", correct_credits),
    "gang-name": ("The gang's name", "Iron Dogs", correct_name),
    "outlaw": ("Outlawed", "yes or no", _outlaw),
    "add-territory": ("Add a territory", "Water Still", _add_territory),
    "remove-territory": ("Remove a territory", "Slag", _remove_territory),
    "add-fighter": ("Add a fighter", "ganger Vex", _add_fighter),
    "add-to-stash": (
        "Add to the stash",
        "lasgun",
        lambda o, g, typed: f"the stash {_add_item(o, g, None, typed)}",
    ),
    "remove-from-stash": (
        "Remove from the stash",
        "lasgun",
        lambda o, g, t: f"the stash {_remove_item(o, g, None, t)}",
    ),
}
_OF_MEMBER: dict[str, tuple[str, str, MemberFix]] = {
    "xp": ("Experience (new advances are rolled)", "+5, -5 or 30", _xp),
    "characteristic": ("A characteristic", "WS 4 or T -1", _characteristic),
    "add-skill": ("Add a skill or boost", "Dodge, or Rapid Fire: lasgun", _add_skill),
    "remove-skill": ("Remove a skill or boost", "Dodge", _remove_skill),
    "add-injury": ("Add an injury", "left leg wound", _add_injury),
    "remove-injury": ("Remove an injury", "leg wound", _remove_injury),
    "add-item": ("Give an item", "lasgun", _add_item),
    "remove-item": ("Take an item", "lasgun", _remove_item),
    "fighter-name": ("A fighter's name", "Vex", _fighter_name),
    "type": ("A fighter's type", "leader", _type),
    "status": ("Free, revive, kill or retire", "fit, dead or retired", _status),
}


def corrections() -> dict[str, Correction]:
    return {
        **listed(_OF_GANG, _OF_MEMBER),
        **{key: each for ways in WAYS.values() for key, each in ways.corrections().items()},
    }


def correct(office: Desk, gang: Gang, what: str, member_id: int | None, value: str) -> None:
    member = next((each for each in (*gang.members, *gang.former) if each.id == member_id), None)
    if gang.engaged:
        raise RefusalError(f"{gang.name} are in a match. Correct them after it, or void it first.")
    if what in _OF_MEMBER:
        if member is None or (member.fate and what != "status"):
            raise RefusalError("Name a fighter who is in the gang.")
        text = _OF_MEMBER[what][2](office, gang, member, value)
        office.log(gang, RULE, f"Correction to {member.name} of {gang.name}: {text}.", member.id)
    elif what in _OF_GANG or what in ways_of(gang).corrections():
        fix = _OF_GANG[what][2] if what in _OF_GANG else None
        text = fix(office, gang, value) if fix else ways_of(gang).correct(office, gang, what, value)
        office.log(gang, RULE, f"Correction to {gang.name}: {text}.")
    else:
        raise RefusalError(f"That correction does not apply to {gang.name}.")
    start(office, gang)
