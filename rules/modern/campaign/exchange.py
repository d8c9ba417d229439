"""Checking an exported gang that comes back."""

from collections.abc import Container

from rules.core import exchange
from rules.core.company import tidy_name
from rules.core.transcripts import UNLISTED
from rules.modern.campaign.book import book
from rules.modern.campaign.fighters import profile_of
from rules.modern.campaign.kit import wares
from rules.modern.campaign.own_weapons import is_sound
from rules.modern.campaign.records import (
    MOST_CARRIED,
    MOST_FIGHTERS,
    MOST_STASHED,
    STAND_IN,
    Desk,
    Gang,
)
from rules.modern.campaign.trading import bought
from rules.modern.campaign.upkeep import CAPTIVES
from rules.modern.codex import codex
from rules.modern.profiles import CHARACTERISTICS

_MOST_LISTED = 200
_HIGHEST_FIGURE = 99


def _faults(gang: Gang) -> dict[str, object]:
    everyone = [*gang.members, *gang.former]
    items = [*gang.stash, *(item for member in everyone for item in member.items)]
    injuries = [injury for member in everyone for injury in member.injuries]
    named: list[tuple[str, list[str], Container[str]]] = [
        ("house", [gang.faction], {*codex().houses, UNLISTED}),
        ("fighter type", [member.type for member in everyone if member.type], codex().types),
        ("item", [item.kind for item in items], {*wares({}), UNLISTED}),
        ("injury", [injury.kind for injury in injuries], book().injuries),
        ("characteristic", [key for injury in injuries for key in injury.steps], CHARACTERISTICS),
        ("skill", [skill for member in everyone for skill in member.skills], codex().skills),
    ]
    ids = [*(member.id for member in everyone), *(item.id for item in items)]
    return {
        **{
            f'There is no {what} called "{name[:40]}".': name not in among
            for what, names, among in named
            for name in names
        },
        "Its key is not one that a league gives out.": gang.key == STAND_IN,
        "Two of its fighters or items share an id.": len(set(ids)) < len(ids)
        or max(ids, default=0) > gang.last_id,
        "Two of its fighters share a name.": len({member.name.casefold() for member in gang.members})
        < len(gang.members),
        "It has a purchase to undo that it does not own.": not all(bought(gang, p) for p in gang.purchases),
        "One of its items has no name.": any(item.kind == UNLISTED and not item.name for item in items),
        "A weapon has a profile that no player could have given it.": any(
            item.weapon and not (item.kind == UNLISTED and is_sound(item.weapon)) for item in items
        ),
        "A fighter is still waiting for the Doc.": any(member.critical for member in gang.members),
        f"A gang can have {MOST_FIGHTERS} fighters.": len(gang.members) > MOST_FIGHTERS,
        f"A stash holds {MOST_STASHED} items.": len(gang.stash) > MOST_STASHED,
        f"A gang can hold {_MOST_LISTED} territories.": len(gang.territories) > _MOST_LISTED,
        f"A fighter can carry {MOST_CARRIED} items.": any(
            len(each.items) > MOST_CARRIED for each in everyone
        ),
        f"A characteristic is at most {_HIGHEST_FIGURE}.": any(
            max(profile_of(member).model_dump().values()) > _HIGHEST_FIGURE for member in gang.members
        ),
        "A fighter has more advances, skills or injuries than anyone could.": any(
            len(member.skills) + len(member.injuries) + len(member.advances) > _MOST_LISTED
            for member in everyone
        ),
    }


def restore(office: Desk, saved: str) -> Gang:
    """A captive whose captors are not in this league goes free."""
    gang = exchange.parse(saved, Gang, "modern")
    exchange.vet(office, gang, _faults(gang))
    office.rosters[gang.key] = gang
    for member in gang.members:
        member.name = tidy_name(member.name)
        if member.captivity and member.captivity.holder not in (STAND_IN, *office.rosters):
            member.captivity = None
            office.log(gang, CAPTIVES, f"{member.name} goes free: the captors are not in this league.")
    return gang
