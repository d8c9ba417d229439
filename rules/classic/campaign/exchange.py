"""Exporting a gang as JSON, and checking one that comes back."""

import json
import re
from collections.abc import Container
from typing import Literal

from pydantic import ValidationError

from rules.classic.campaign import hooks
from rules.classic.campaign.book import book
from rules.classic.campaign.cards import card
from rules.classic.campaign.goods import RELOAD, wares
from rules.classic.campaign.records import (
    GUILDERS,
    MOST_CARRIED,
    MOST_CREDITS,
    MOST_FIGHTERS,
    MOST_STASHED,
    Desk,
    Gang,
)
from rules.classic.campaign.upkeep import tidy_name
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.core.campaign import ROSTER_FORMAT
from rules.core.data import Record
from rules.core.errors import RefusalError

_SHOWN = 5
_MOST_LISTED = 100


class Export(Record):
    game: Literal["classic"]
    gang: Gang


def export(gang: Gang) -> str:
    if gang.engaged or gang.agenda:
        raise RefusalError(f"{gang.name} are part-way through a match or its sequence. Export them after it.")
    return Export(game="classic", gang=gang).model_dump_json(indent=1)


def _parse(saved: str) -> Gang:
    try:
        data = json.loads(saved.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise RefusalError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise RefusalError(
            "That file is nested too deeply, or has a number too long, to be a gang."
        ) from None
    gang = data.get("gang") if isinstance(data, dict) else None
    if not isinstance(gang, dict) or "format" not in gang:
        raise RefusalError("That is not a gang exported from Underhive GM.")
    if isinstance(gang["format"], int) and gang["format"] > ROSTER_FORMAT:
        raise RefusalError(f"That gang was exported by a newer Underhive GM (format {gang['format']}).")
    try:
        return Export.model_validate(data).gang
    except ValidationError as error:
        places = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()[:_SHOWN]]
        raise RefusalError("\n".join(["That export has been damaged.", *places])) from None


def _faults(gang: Gang) -> list[str]:
    everyone = [*gang.members, *gang.former]
    items = [*gang.stash, *(item for member in everyone for item in member.items)]
    known = wares({})
    named: list[tuple[str, list[str], Container[str]]] = [
        ("house", [gang.faction], book().factions),
        ("territory", gang.territories, book().territories),
        (
            "fighter type",
            [kind for member in everyone for kind in (member.type, member.origin)],
            codex().types,
        ),
        (
            "item",
            [item.kind for item in items] + [item.detail for item in items if item.kind == RELOAD],
            known,
        ),
        (
            "offer",
            [offer.kind for offer in gang.offers if not offer.kind.startswith("one-in-a-million-")],
            known,
        ),
        ("injury", [injury.kind for member in everyone for injury in member.injuries], book().injuries),
        ("characteristic", [key for member in everyone for key in member.advances], CHARACTERISTICS),
        ("skill", [each.partition(":")[0] for member in everyone for each in member.traits], codex().traits),
    ]
    found = [
        f'There is no {what} called "{name[:40]}".'
        for what, names, among in named
        for name in names
        if name not in among
    ]
    ids = [*(member.id for member in everyone), *(item.id for item in items)]
    checks = {
        "Its key is not one that Underhive GM makes.": not re.fullmatch(r"[\w-]{1,40}", gang.key, re.ASCII),
        "It was exported part-way through a match.": gang.engaged or gang.prompt or gang.agenda or gang.after,
        "Its accounts do not add up to a sum it could hold.": not gang.ledger
        or not 0 <= gang.credits <= MOST_CREDITS,
        "Two of its fighters or items share an id.": len(set(ids)) < len(ids)
        or max(ids, default=0) > gang.last_id,
        "Two of its fighters share a name.": len({member.name.casefold() for member in gang.members})
        < len(gang.members),
        f"A gang can have {MOST_FIGHTERS} fighters.": len(gang.members) > MOST_FIGHTERS,
        f"A stash holds {MOST_STASHED} items.": len(gang.stash) > MOST_STASHED,
        f"A gang can hold {_MOST_LISTED} territories.": len(gang.territories) > _MOST_LISTED,
        f"A fighter can carry {MOST_CARRIED} items.": any(
            len(member.items) > MOST_CARRIED for member in everyone
        ),
        "A fighter has more advances, skills or injuries than anyone could.": any(
            len(member.traits) + len(member.injuries) + sum(map(abs, member.advances.values())) > _MOST_LISTED
            for member in everyone
        ),
    }
    return list(dict.fromkeys([*found, *(text for text, failed in checks.items() if failed)]))[:_SHOWN]


def restore(office: Desk, saved: str) -> Gang:
    """A captive whose captors are not in this league goes free."""
    gang = _parse(saved)
    if faults := _faults(gang):
        raise RefusalError("\n".join(faults))
    if gang.key in office.rosters:
        raise RefusalError(f"That gang is already in this league, as {office.rosters[gang.key].name}.")
    gang.name = tidy_name(gang.name)
    for member in gang.members:
        member.name = tidy_name(member.name)
    try:
        ways_of(gang).check(gang)
        hooks.CHECK.all(gang)
        card(gang, office.house)
    except (KeyError, ValueError) as error:
        cause = "its faction's records" if isinstance(error, ValueError) else f"the word {str(error)[:40]}"
        raise RefusalError(f"That export has been damaged: I cannot make sense of {cause}.") from None
    gang.status = "draft" if gang.status == "draft" else "active"
    office.rosters[gang.key] = gang
    for member in gang.members:
        if member.captivity and member.captivity.holder not in (GUILDERS, *office.rosters):
            member.captivity = None
            office.log(
                gang, "classic.captives", f"{member.name}'s captors are not in this league: he goes free."
            )
    return gang
