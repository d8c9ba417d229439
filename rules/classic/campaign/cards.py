"""A gang as its card and its spreadsheet show it."""

from itertools import chain

from rules.classic.campaign import hooks
from rules.classic.campaign.book import book
from rules.classic.campaign.fighters import (
    felt,
    fighter_of,
    gear_value,
    rating_of,
    title_of,
    type_of,
    value_of,
)
from rules.classic.campaign.goods import name_of
from rules.classic.campaign.own_weapons import describe, unlisted_items
from rules.classic.campaign.records import Gang, Injury, Member
from rules.classic.campaign.territory import described
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.core.adopting import by_name
from rules.core.campaign import Card, Section
from rules.core.house import House
from rules.core.names import counted
from rules.core.transcripts import LEFT_BEHIND

_RECENT_ENTRIES = 5


def trait_name(written: str) -> str:
    key, _, choice = written.partition(":")
    data = codex()
    if key in CHARACTERISTICS:
        return f"+1 {CHARACTERISTICS[key]}"
    name = data.weapons[key].name if key in data.weapons else data.traits[key].name
    return f"{name} ({trait_name(choice)})" if choice else name


def injury_name(injury: Injury) -> str:
    facts = [injury.side, injury.note, f"{counted(injury.fingers, 'finger')} lost" * bool(injury.fingers)]
    detail = ", ".join(filter(None, facts))
    return book().injuries[injury.kind].name + (f" ({detail})" if detail else "")


def _facts(member: Member) -> dict[str, str]:
    kind, data, felt_now = type_of(member), codex(), felt(member)
    issued = [data.weapons[written.partition("+")[0]].name for written in kind.weapons]
    issued += [data.traits[key].name for key in kind.traits if data.traits[key].kind == "gear"]
    inborn = [key for key in kind.traits if data.traits[key].kind == "skill"]
    states = [
        f"held by {member.captivity.holder_name}" if member.captivity else "",
        "spore sickness" * member.sick,
        f"{counted(member.meals_missed, 'meal')} missed" * bool(member.meals_missed),
    ]
    injuries = [
        injury_name(each) + ("" if any(each is other for other in felt_now) else ", mended")
        for each in member.injuries
    ]
    return {
        "Gear": ", ".join([*map(name_of, member.items), *issued]),
        "Skills": ", ".join(map(trait_name, dict.fromkeys([*inborn, *member.traits]))),
        "Injuries": "; ".join(injuries),
        "State": ", ".join(filter(None, states)),
        **by_name(member.unlisted),
        **({"Notes": member.notes} if member.notes else {}),
    }


def _type_name(member: Member) -> str:
    name = codex().types[member.type].name
    return f"{member.type_name}, playing as a {name}" if member.type_name else name


def _profile(gang: Gang, member: Member, house: House) -> dict[str, str]:
    fighter = fighter_of(gang, member, house)
    profile = {short: str(getattr(fighter.profile, key)) for key, short in CHARACTERISTICS.items()}
    return {**profile, "Sv": f"{fighter.armour}+" if fighter.armour else "-"}


def _section(gang: Gang, member: Member, house: House) -> Section:
    parts = f"{member.cost} cost + {gear_value(member)} gear + {member.xp} XP"
    worth = f"Value {value_of(member)}" + ("" if member.hired else f" = {parts}")
    lines = [f"{what}: {text}" for what, text in _facts(member).items() if text]
    useless = [
        each.name for each in fighter_of(gang, member, house).weapons if each.lost and each.name != "knife"
    ]
    lines += [f"Too few hands for: {', '.join(useless)}"] * bool(useless)
    title = f"{member.name}, {_type_name(member)} ({title_of(gang, member, house)})"
    return Section(title, (*lines, worth), member.id, _profile(gang, member, house))


def _weapon_profiles(gang: Gang, house: House) -> list[str]:
    data = codex(house)
    kinds = {item.kind for member in gang.members for item in member.items}
    kinds |= {kind for member in gang.members for kind in type_of(member).weapons}
    own = {item.weapon.name: item.weapon for item in unlisted_items(gang) if item.weapon}
    return [f"{name}: {describe(weapon)}" for name, weapon in own.items()] + [
        f"{each.name.capitalize()}: {'; '.join(mode.describe() for mode in each.modes)}"
        for key, each in {**data.weapons, **data.ammunition}.items()
        if key in kinds and each.modes
    ]


def _is_listed(former: Member) -> bool:
    """Hired guns come and go too often, but one who was imported is part of what the file said."""
    return not former.hired or former.fate == LEFT_BEHIND


def card(gang: Gang, house: House) -> Card:
    regulars = gang.regulars
    parts = {
        "fighters": sum(member.cost for member in regulars),
        "gear": sum(map(gear_value, gang.present)),
        "XP": sum(member.xp for member in gang.present),
        "hired guns": sum(member.cost for member in gang.present if member.hired),
    }
    itemised = " + ".join(f"{amount} {what}" for what, amount in parts.items() if amount)
    facts = [
        gang.house_name or book().factions[gang.faction].name,
        "outlaws" * gang.outlaw,
        gang.status * (gang.status != "active"),
        counted(len(gang.members), "fighter"),
        counted(gang.games, "game"),
        counted(gang.credits, "credit"),
    ]
    lines = [" · ".join(filter(None, facts)), f"Rating {rating_of(gang)}" + f" = {itemised}" * bool(itemised)]
    lists = {
        "Weapons": _weapon_profiles(gang, house),
        "Territory": [", ".join(described(each, house) for each in gang.territories)],
        **{what: [text] for what, text in by_name(gang.unlisted).items()},
        "Stash": [", ".join(map(name_of, gang.stash))],
        "Latest accounts": [f"{entry.amount:+d} {entry.why}" for entry in gang.ledger[-_RECENT_ENTRIES:]],
        "Gone": [", ".join(f"{member.name} ({member.fate})" for member in gang.former if _is_listed(member))],
        "Notes": [gang.notes],
    }
    sections = [_section(gang, member, house) for member in gang.members]
    sections += [Section(title, tuple(text)) for title, text in lists.items() if any(text)]
    lines += chain(*hooks.CARD_LINES.all(gang, house))
    return Card(gang.name, (*lines, *ways_of(gang).card_lines(gang, house)), tuple(sections))


def rows(gang: Gang, house: House) -> list[dict[str, str | int]]:
    return [
        {
            "Gang": gang.name,
            "Name": member.name,
            "Type": _type_name(member),
            "Title": title_of(gang, member, house),
            **{
                key: int(text) if text.isdecimal() else text.strip("-")
                for key, text in _profile(gang, member, house).items()
            },
            "Cost": member.cost,
            "Gear value": gear_value(member),
            "XP": member.xp,
            "Value": value_of(member),
            **_facts(member),
        }
        for member in gang.members
    ]
