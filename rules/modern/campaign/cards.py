"""A gang as its card and its spreadsheet show it."""

from rules.core.adopting import by_name
from rules.core.campaign import Card, Section
from rules.core.house import House
from rules.core.names import counted
from rules.core.transcript_cards import tallied
from rules.modern.campaign.book import book
from rules.modern.campaign.fighters import (
    advance_value,
    gear_value,
    house_of,
    profile_of,
    rating_of,
    skills_of,
    title_of,
    value_of,
)
from rules.modern.campaign.kit import label_of, weapon_of
from rules.modern.campaign.records import Gang, Injury, Member
from rules.modern.codex import codex
from rules.modern.profiles import CHARACTERISTICS

_RECENT_ENTRIES = 5


def injury_name(injury: Injury) -> str:
    return book().injuries[injury.kind].name + f" ({injury.against_name})" * bool(injury.against_name)


def state_of(member: Member) -> str:
    states = [
        f"held by {member.captivity.holder_name}" if member.captivity else "",
        "critically injured" * member.critical,
        "in Recovery" * member.recovery,
        "in Convalescence" * (member.convalescence and not member.recovery),
    ]
    return ", ".join(filter(None, states))


def _facts(member: Member) -> dict[str, str]:
    rises = [
        CHARACTERISTICS.get(each.what, each.what) + f" {each.steps:+d}" * (each.steps != 1)
        for each in member.advances
    ]
    earlier = [f"{member.earlier_advances} earlier"] * bool(member.earlier_advances)
    return {
        "Gear": tallied(map(label_of, member.items)),
        "Skills": ", ".join(codex().skills[key].name for key in skills_of(member)),
        "Advances": tallied([*earlier, *rises]),
        "Injuries": tallied(map(injury_name, member.injuries)),
        "State": state_of(member),
        "Notes": member.notes,
    }


def _section(member: Member) -> Section:
    parts = {"cost": member.cost, "gear": gear_value(member), "advances": advance_value(member)}
    facts = {**_facts(member), **by_name(member.unlisted)}
    figures = [
        f"{member.xp} XP",
        counted(member.kills, "kill") * bool(member.kills),
        f"value {value_of(member)}{_itemised(parts)}",
    ]
    lines = [*(f"{what}: {text}" for what, text in facts.items() if text), " · ".join(filter(None, figures))]
    return Section(
        f"{member.name}, {title_of(member)}", tuple(lines), member.id, profile_of(member).written()
    )


def _itemised(parts: dict[str, int]) -> str:
    shown = [f"{amount} {what}" for what, amount in parts.items() if amount]
    return f" = {' + '.join(shown)}" * (len(shown) > 1)


def _weapon_profiles(gang: Gang, house: House) -> list[str]:
    carried = (weapon_of(item, house) for member in gang.members for item in member.items)
    return sorted(
        f"{each.name[:1].upper()}{each.name[1:]}: {'; '.join(mode.describe() for mode in each.modes)}"
        for each in set(carried)
        if each
    )


def card(gang: Gang, house: House) -> Card:
    parts = {
        "fighters": sum(member.cost for member in gang.members),
        "gear": sum(map(gear_value, gang.members)),
        "advances": sum(map(advance_value, gang.members)),
    }
    facts = [
        house_of(gang),
        gang.status * (gang.status != "active"),
        counted(len(gang.members), "fighter"),
        counted(gang.games, "game"),
        counted(gang.credits, "credit"),
    ]
    wealth = rating_of(gang) + gang.credits + sum(item.value for item in gang.stash)
    lines = [
        " · ".join(filter(None, facts)),
        f"Rating {rating_of(gang)}{_itemised(parts)}",
        f"Reputation {gang.reputation} · wealth {wealth}",
        f"Titles: {tallied(gang.titles)}" * bool(gang.titles),
    ]
    lists = {
        "Weapons": _weapon_profiles(gang, house),
        "Territory": [tallied(["Settlement", *gang.territories])],
        "Stash": [tallied(map(label_of, gang.stash))],
        "Latest accounts": [f"{entry.amount:+d} {entry.why}" for entry in gang.ledger[-_RECENT_ENTRIES:]],
        "Gone": [", ".join(f"{member.name} ({member.fate})" for member in gang.former)],
        "Notes": gang.notes.splitlines(),
    }
    sections = [*map(_section, gang.members)]
    sections += [Section(title, tuple(text)) for title, text in lists.items() if any(text)]
    return Card(gang.name, tuple(filter(None, lines)), tuple(sections))


def rows(gang: Gang) -> list[dict[str, str | int]]:
    return [_row(gang, member) for member in gang.members]


def _row(gang: Gang, member: Member) -> dict[str, str | int]:
    """Every row has the same columns, so what is known only by name shares one with what is known."""
    facts, profile = _facts(member), profile_of(member)
    for heading, names in member.unlisted.items():
        column = heading if heading in facts else "Notes"
        facts[column] = ", ".join(filter(None, [facts[column], *names]))
    return {
        "Gang": gang.name,
        "House": house_of(gang),
        "Name": member.name,
        "Type": member.type_name or member.rank.capitalize(),
        "Rank": member.rank.capitalize(),
        **{short: getattr(profile, key) for key, short in CHARACTERISTICS.items()},
        "Cost": value_of(member),
        "XP": member.xp,
        "Kills": member.kills,
        **facts,
    }
