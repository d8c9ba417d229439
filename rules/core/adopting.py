"""What both Necromundas do alike with a gang from elsewhere: matching names, and finding room for it."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Generic, TypeVar

from pydantic import BaseModel

from rules.core.campaign import LONGEST_NAME
from rules.core.company import refuse
from rules.core.names import fold
from rules.core.transcript_cards import tallied
from rules.core.transcripts import BY_NAME, Entrant, Transcript

T = TypeVar("T")
RULE = "core.importing"


def spelling(name: str) -> str:
    """The same for names that differ only in case, punctuation, word order, plurals or US spelling."""
    words = re.findall(r"[^\W_]+", name.casefold().replace("armor", "armour"))
    return "".join(sorted(fold(word).removesuffix("s") for word in words))


class Names(Generic[T]):
    """Finds a thing by its whole name. What is only similar is not found."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._things: dict[str, T] = {}
        for name, thing in named:
            for key in self._keys(name):
                self._things.setdefault(key, thing)

    def get(self, name: str) -> T | None:
        return next((self._things[key] for key in self._keys(name) if key in self._things), None)

    @staticmethod
    def _keys(name: str) -> list[str]:
        return list(filter(None, [fold(name).removesuffix("s"), spelling(name)]))


def house_in(written: str) -> str:
    """Without the book that YakTribe adds, as in ``Cawdor (HoF)``."""
    return re.sub(r"(?i)^house (of )?| ?\((ho\w|gotu|gw\d?|n\d\d)\)$", "", written)


def shortened(name: str, room: int = LONGEST_NAME) -> str:
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"


def own_name(name: str, taken: Iterable[str]) -> str:
    """Short enough, and numbered if someone else has it."""
    used = {each.casefold() for each in taken}
    names = (shortened(name) if n == 1 else f"{shortened(name, LONGEST_NAME - 3)} {n}" for n in count(1))
    return next(each for each in names if each.casefold() not in used)


def notes_of(entrant: Entrant, name: str) -> str:
    """With what his record has no other place for. ``name`` is the one that he has been given."""
    renamed = f"Listed as {entrant.name}" * (bool(entrant.name) and name != entrant.name)
    return " / ".join(filter(None, [renamed, entrant.notes]))


def check_room(transcript: Transcript, fighters: int, carried: int, stashed: int) -> None:
    coming = [each for each in transcript.fighters if not each.gone]
    checks = {
        "Nobody comes along.": not coming,
        f"A gang can have {fighters} fighters, not {len(coming)}: leave some behind.": len(coming) > fighters,
        f"A stash holds {stashed} items, not {len(transcript.stash)}.": len(transcript.stash) > stashed,
        **{
            f"{each.name} has {len(each.gear)} items, and can carry {carried}.": len(each.gear) > carried
            for each in transcript.fighters
        },
    }
    refuse([text for text, failed in checks.items() if failed])


def by_name(unlisted: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Headings and text for a card."""
    return {f"{what} ({BY_NAME})": text for what, names in unlisted.items() if (text := tallied(names))}


def has_only(record: BaseModel, fields: str) -> bool:
    """Whether all its other fields are at their defaults."""
    return record.model_dump(exclude_defaults=True).keys() <= set(fields.split())
