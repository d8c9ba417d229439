"""Reading the fighters that players at a table describe to a monster."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.errors import RefusalError
from rules.core.names import either
from rules.core.table_words import read_figures
from rules.modern.codex import codex

LONGEST_NAME = 32
MOST_VICTIMS = 6
"""As many bases as fit round one."""
_LIMITS = {
    "t": ("Toughness", 1, 10),
    "w": ("Wounds", 0, 10),
    "s": ("Strength", 1, 10),
    "save": ("A save", 2, 6),
}
_DOWN = "down"
_PARRY = "parry"


class Victim(NamedTuple):
    """``t`` and ``w`` are what he has left."""

    name: str
    t: int = 3
    w: int = 1
    s: int = 3
    save: int | None = None
    down: bool = False
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    parry: bool = False


def _words() -> dict[str, str]:
    """The ids of gear and skills, by the ways of typing them."""
    book, words = codex(), {_DOWN: _DOWN, "seriously injured": _DOWN, _PARRY: _PARRY}
    for key, name in (
        *((k, g.name) for k, g in book.gear.items()),
        *((k, s.name) for k, s in book.skills.items()),
    ):
        typed = name.lower()
        for way in (typed, key, typed.replace("armour", "armor"), typed.removeprefix("armoured ")):
            words[way.replace("-", " ")] = key
    return words


def _pattern() -> re.Pattern[str]:
    ways = (way.replace(" ", "[ -]") for way in sorted(_words(), key=len, reverse=True))
    return re.compile(rf"\b(?:{'|'.join(ways)})\b", re.IGNORECASE | re.ASCII)


def _described(typed: str) -> Iterator[str]:
    """A comma begins another fighter only if a name follows it."""
    for line in re.split(r"[;\n]", typed):
        found: list[str] = []
        for part in filter(None, (" ".join(each.split()) for each in line.split(","))):
            if found and read_figures(_pattern().sub(",", part), _LIMITS)[1].startswith(","):
                found[-1] += f", {part}"
            else:
                found.append(part)
        yield from found


def _victim(typed: str, unnamed: str) -> Victim:
    book, words = codex(), _words()
    keys = dict.fromkeys(words[each.lower().replace("-", " ")] for each in _pattern().findall(typed))
    figures, rest = read_figures(_pattern().sub(",", typed), _LIMITS)
    name, *others = (each.strip(" :()") for each in rest.split(","))
    if unread := [f'"{each}"' for each in others if each not in ("", "and")]:
        raise RefusalError(
            f"I can't read {either(unread, 'and')}. Give a name, then such as: T4 W2 5+ dodge. "
            "Put a semicolon between fighters."
        )
    if len(name) > LONGEST_NAME:
        raise RefusalError(f"A name can have {LONGEST_NAME} characters. Put a semicolon between fighters.")
    gear = tuple(key for key in keys if key in book.gear)
    if "save" in figures and any(book.gear[key].worn for key in gear):
        raise RefusalError("Give his armour or his save, not both.")
    return Victim(
        name or unnamed,
        t=figures.get("t", 3),
        w=figures.get("w", 0 if _DOWN in keys else 1),
        s=figures.get("s", 3),
        save=figures.get("save"),
        down=_DOWN in keys,
        parry=_PARRY in keys,
        gear=gear,
        skills=tuple(key for key in keys if key in book.skills),
    )


def read_victims(typed: str) -> list[Victim]:
    """``Kane T4 W2 5+ dodge; Vex mesh``. Whatever is left out is as a ganger has it."""
    described = list(_described(typed)) or [""]
    if len(described) > MOST_VICTIMS:
        raise RefusalError(f"At most {MOST_VICTIMS} fighters can touch it, and that is {len(described)}.")
    return [
        _victim(each, f"Fighter {number}" if described[1:] else "Fighter")
        for number, each in enumerate(described, 1)
    ]


def read_victim(typed: str) -> Victim:
    victim, *others = read_victims(typed)
    if others:
        raise RefusalError(
            f'A tentacle attacks one fighter at a time, and I read "{others[0].name}" as a second.'
        )
    return victim
