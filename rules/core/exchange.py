"""Exporting a roster as JSON, and the checks that any roster must pass to come back."""

import json
import re
from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError

from rules.core.campaign import ROSTER_FORMAT, Office
from rules.core.company import MOST_CREDITS, Company, refuse, tidy_name
from rules.core.errors import RefusalError

C = TypeVar("C", bound=Company)
_SHOWN = 5


def export(roster: Company, game: str, noun: str = "gang") -> str:
    if roster.engaged or roster.agenda:
        raise RefusalError(
            f"{roster.name} are part-way through a match or its sequence. Export them after it."
        )
    return json.dumps({"game": game, noun: roster.model_dump(mode="json")}, indent=1, ensure_ascii=False)


def parse(saved: str, kind: type[C], game: str, noun: str = "gang") -> C:
    try:
        data = json.loads(saved.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise RefusalError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise RefusalError(
            f"That file is nested too deeply, or has a number too long, to be a {noun}."
        ) from None
    roster = data.get(noun) if isinstance(data, dict) else None
    if not isinstance(roster, dict) or "format" not in roster:
        raise RefusalError(f"That is not a {noun} exported from Underhive GM.")
    if data.get("game") != game:
        raise RefusalError(f'That {noun} is for the game "{str(data.get("game"))[:40]}", not "{game}".')
    if isinstance(roster["format"], int) and roster["format"] > ROSTER_FORMAT:
        raise RefusalError(f"That {noun} was exported by a newer Underhive GM (format {roster['format']}).")
    try:
        return kind.model_validate(roster)
    except ValidationError as error:
        places = [
            f"{'.'.join(map(str, (noun, *each['loc'])))}: {each['msg']}." for each in error.errors()[:_SHOWN]
        ]
        raise RefusalError("\n".join(["That export has been damaged.", *places])) from None


def vet(office: Office[C], roster: C, faults: Mapping[str, object], noun: str = "gang") -> None:
    """Refuse a parsed roster that cannot join. ``faults``: the game's complaints, and whether each holds."""
    checks = {
        "Its key is not one that Underhive GM makes.": not re.fullmatch(r"[\w-]{1,40}", roster.key, re.ASCII),
        "It was exported part-way through a match.": roster.engaged or roster.prompt or roster.agenda,
        "Its accounts do not add up to a sum it could hold.": not 0 <= roster.credits <= MOST_CREDITS,
    }
    found = dict.fromkeys(text for each in (faults, checks) for text, failed in each.items() if failed)
    refuse(list(found)[:_SHOWN])
    if roster.key in office.rosters:
        raise RefusalError(f"That {noun} is already in this league, as {office.rosters[roster.key].name}.")
    roster.name = tidy_name(roster.name)
    roster.status = "draft" if roster.status == "draft" else "active"
