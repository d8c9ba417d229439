"""A draft gang: starting one, what is wrong with it, and founding it."""

from rules.classic.campaign.agenda import start
from rules.classic.campaign.book import book, number
from rules.classic.campaign.goods import cannot_carry, is_common, name_of
from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.classic.campaign.recruiting import sign_on
from rules.classic.campaign.trading import acquire, new_item
from rules.classic.campaign.upkeep import credit, tidy_name
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import Recruit, codex
from rules.core.company import refuse as refuse
from rules.core.names import find
from rules.core.transcripts import UNLISTED

RULE = "classic.founding"


def new_draft(office: Desk, key: str, name: str, faction: str) -> Gang:
    names = [
        (each, key) for key, known in book().factions.items() if key != UNLISTED for each in (key, known.name)
    ]
    gang = Gang(key=key, name=tidy_name(name), faction=find(faction, names, "house"))
    gang.outlaw = ways_of(gang).born_outlaw
    credit(gang, number(office, RULE, "credits"), "Founding budget")
    return gang


def kit_of(recruit: Recruit) -> list[str]:
    gear = [
        written
        for written in recruit.traits
        if written in codex().traits and codex().traits[written].kind == "gear"
    ]
    return [*(part for written in recruit.weapons for part in written.split("+")), *gear]


def equip(office: Desk, gang: Gang, member: Member, kinds: list[str]) -> None:
    """Buy at list prices, unchecked."""
    for kind in kinds:
        item = new_item(office, kind)
        acquire(office, gang, member, item, item.value)


def fill_ready_made(office: Desk, gang: Gang) -> None:
    for recruit in codex().forces[gang.faction].fighters:
        equip(office, gang, sign_on(office, gang, recruit.type, recruit.name), kit_of(recruit))


def faults(office: Desk, gang: Gang) -> list[str]:
    """Every rule of buying that a draft breaks."""
    found, weapons = [], codex().weapons
    if gang.credits < 0:
        budget = gang.ledger[0].amount
        found.append(
            f"It costs {budget - gang.credits} credits, which is {-gang.credits} over the {budget} allowed."
        )
    for member in gang.members:
        kinds = [item.kind for item in member.items]
        for item in member.items:
            reason = cannot_carry(gang, member, item, office.house)
            if not is_common(item.kind):
                reason = f"{member.name} cannot start with a rare item ({name_of(item)})."
            found += [reason] if reason else []
        if "missile-launcher" in kinds and not any(kind.endswith("-missiles") for kind in kinds):
            found.append(f"{member.name}'s missile launcher needs missiles.")
        if "grenade-launcher" in kinds and not any(
            kind in weapons and weapons[kind].launchable for kind in kinds
        ):
            found.append(f"{member.name}'s grenade launcher needs grenades.")
    return list(dict.fromkeys(found))


def objections(office: Desk, gang: Gang) -> list[str]:
    return [
        *ways_of(gang).objections(office, gang),
        *faults(office, gang),
        *filter(None, [ways_of(gang).unready(gang)]),
    ]


def found(office: Desk, gang: Gang) -> None:
    refuse(objections(office, gang))
    gang.status, gang.purchases = "active", []
    office.log(gang, RULE, f"{gang.name} are founded ({book().factions[gang.faction].name})", heading=True)
    seasoning = [Task(name="season", member=member.id) for member in gang.members]
    start(office, gang, *seasoning, *ways_of(gang).founding(office, gang))
