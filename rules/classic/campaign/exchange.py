"""Exporting a gang as JSON, and checking one that comes back."""

from collections.abc import Container

from rules.classic.campaign.book import book
from rules.classic.campaign.cards import card
from rules.classic.campaign.goods import RELOAD, wares
from rules.classic.campaign.own_weapons import is_sound
from rules.classic.campaign.records import (
    GUILDERS,
    MOST_CARRIED,
    MOST_FIGHTERS,
    MOST_STASHED,
    Desk,
    Gang,
)
from rules.classic.campaign.upkeep import tidy_name
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.core import exchange
from rules.core.errors import RefusalError
from rules.core.transcripts import UNLISTED

_MOST_LISTED = 100


def export(gang: Gang) -> str:
    return exchange.export(gang, "classic")


def _faults(gang: Gang) -> dict[str, object]:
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
        "It was exported part-way through a match.": gang.after,
        "Its accounts do not add up to a sum it could hold.": not gang.ledger,
        "Two of its fighters or items share an id.": len(set(ids)) < len(ids)
        or max(ids, default=0) > gang.last_id,
        "A weapon has a profile that no player could have given it.": any(
            item.weapon and not (item.kind == UNLISTED and is_sound(item.weapon)) for item in items
        ),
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
    return {**dict.fromkeys(found, True), **checks}


def restore(office: Desk, saved: str) -> Gang:
    """A captive whose captors are not in this league goes free."""
    gang = exchange.parse(saved, Gang, "classic")
    exchange.vet(office, gang, _faults(gang))
    for member in gang.members:
        member.name = tidy_name(member.name)
    try:
        ways_of(gang).check(gang)
        card(gang, office.house)
    except (KeyError, ValueError) as error:
        cause = "its faction's records" if isinstance(error, ValueError) else f"the word {str(error)[:40]}"
        raise RefusalError(f"That export has been damaged: I cannot make sense of {cause}.") from None
    office.rosters[gang.key] = gang
    for member in gang.members:
        if member.captivity and member.captivity.holder not in (GUILDERS, *office.rosters):
            member.captivity = None
            office.log(
                gang, "classic.captives", f"{member.name}'s captors are not in this league: he goes free."
            )
    return gang
