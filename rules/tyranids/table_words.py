"""Reading the Hive Ships and the measurements that players at a real table type."""

import difflib
import re
from typing import NamedTuple

from rules.core.data import Frozen
from rules.core.errors import RefusalError
from rules.core.names import fold
from rules.gothic.fleets.lists import lists

LONGEST_NAME, MOST_LISTED, FARTHEST = 40, 8, 1000
_POWERS = ("imperative", "influence", "nexus")
_OTHER_POWERS = re.compile(r"\b(?:psychic[ -]?scream|hive mind(?= nexus))\b", re.IGNORECASE)
_LINKS = ("with", "and", "+", "&", "-", "–", "")

_NUMBER = r"(?<![\w.,#])(\d{1,4}(?:\.\d{1,3}|,\d(?!\d))?|\.\d{1,3})"
_CM = re.compile(rf"{_NUMBER} ?(?:cms?|centimet(?:re|er)s?)\b", re.IGNORECASE)
_BARE = re.compile(rf"{_NUMBER}(?!\w)")
_INCHES = re.compile(r"""\d ?(?:"|”|″|''|in\b|inch)""", re.IGNORECASE)
_DEGREES = re.compile(rf"[-+]?{_NUMBER} ?(?:°|º|deg(?:ree)?s?\b)", re.IGNORECASE)
_CLOCK = re.compile(r"\b(1[0-2]|[1-9]) ?o['’ ]?clock\b", re.IGNORECASE)
_BEARINGS = {"ahead": 0, "front": 0, "abeam": 90, "astern": 180, "behind": 180, "rear": 180}
_SIDES = ("port", "starboard", "left", "right")
_LARGE = ("large", "big", "battleship")
_FILLERS = ("at", "to", "away", "off", "the", "bow", "dead", "base", "on", "-", "")


class Hive(Frozen):
    name: str
    imperative: bool = False
    influence: bool = False
    nexus: bool = False

    @property
    def powers(self) -> list[str]:
        return [each.capitalize() for each in _POWERS if getattr(self, each)]


class Sighting(NamedTuple):
    """An enemy ship, measured from stem to stem."""

    name: str
    distance: float
    off_bow: float = 0
    """In degrees, to either side."""
    large_base: bool = False


def read_hives(typed: str) -> list[Hive]:
    """Such as ``Behemoth imperative influence; Charybdis``, or a number of plain ones, or ``none``."""
    typed = typed.strip()
    if fold(typed) in ("none", "no"):
        return []
    found: list[tuple[str, set[str]]] = []
    if re.fullmatch(r"\d{1,3}", typed):
        found, typed = [("", set()) for _ in range(int(typed))], ""
    elif not typed.strip(" ;,"):
        found = [("", set())]
    for entry in re.split(r"[;\n]", _OTHER_POWERS.sub(" ", typed)):
        opened = len(found)
        for name, powers in map(_named_powers, entry.split(",")):
            if name or (powers and len(found) == opened):
                found.append((name, powers))
            elif powers:
                found[-1][1].update(powers)
    if len(found) > MOST_LISTED:
        raise RefusalError(f"That is {len(found)} Hive Ships, and I keep up to {MOST_LISTED}.")
    names = [name or "Hive Ship" for name, _ in found]
    while len(set(map(str.casefold, names))) < len(names):
        taken = [name.casefold() for name in names]
        names = [
            f"{name} {n}" if taken.count(name.casefold()) > 1 else name for n, name in enumerate(names, 1)
        ]
    return [
        Hive(name=name, **dict.fromkeys(powers, True)) for name, (_, powers) in zip(names, found, strict=True)
    ]


def _named_powers(typed: str) -> tuple[str, set[str]]:
    """A named class brings its own powers."""
    words, powers = [], set()
    for word in re.sub(r"[():]", " ", typed).split():
        if power := difflib.get_close_matches(fold(word), _POWERS, n=1, cutoff=0.85):
            powers.add(power[0])
        elif word.lower() not in _LINKS:
            words.append(word)
    name = _checked(" ".join(words))
    for key, named in lists().classes.items():
        if fold(name) in (fold(key), fold(named.name)):
            powers.update(each for each in named.fittings if each in _POWERS)
    return name, powers


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise RefusalError(f"A ship's name has up to {LONGEST_NAME} characters. Put ; between ships.")
    return name


def read_centimetres(typed: str) -> float:
    typed = " ".join(typed.split())
    if re.fullmatch(r"\d+,\d+ ?[a-zA-Z]*", typed):
        typed = typed.replace(",", ".")
    if not (match := _CM.fullmatch(typed) or _BARE.fullmatch(typed)):
        raise RefusalError(f'I can\'t read "{typed}" as a distance. Type centimetres, such as 22.5.')
    return _number(match)


def _number(match: re.Match[str]) -> float:
    return float(match[1].replace(",", "."))


def read_sightings(typed: str) -> list[Sighting]:
    """Such as ``Agrippa 18 cm 30°; Sword 24 abeam``. One with no bearing is dead ahead."""
    if _INCHES.search(typed):
        raise RefusalError("Give the distances in centimetres, not inches.")
    entries: list[str] = []
    for entry in re.split(r"[;\n]", "" if fold(typed) in ("none", "nothing") else typed):
        entries.append("")
        for part in re.split(r"(?<!\d),|,(?!\d(?!\d))", entry):
            name, distances, _, _ = _parts(part)
            if (name or distances) and _parts(entries[-1])[1]:
                entries.append("")
            entries[-1] += f" {part}"
    entries = [" ".join(each.split()) for each in entries if each.strip()]
    if len(entries) > MOST_LISTED:
        raise RefusalError(f"That is {len(entries)} enemies. Give the nearest {MOST_LISTED}.")
    return [
        _sighting(entry, f"enemy {number}" if len(entries) > 1 else "the enemy")
        for number, entry in enumerate(entries, 1)
    ]


def _parts(typed: str) -> tuple[str, list[float], list[float], bool]:
    """A name, the distances and bearings given, and whether the base is large."""
    typed = " ".join(typed.split())
    bearings = [_number(each) for each in _DEGREES.finditer(typed)]
    bearings += [30.0 * int(each[1]) for each in _CLOCK.finditer(typed)]
    typed = _CLOCK.sub(" ", _DEGREES.sub(" ", typed))
    pattern = _CM if _CM.search(typed) else _BARE
    distances = [_number(each) for each in pattern.finditer(typed)]
    words = [each.strip("():.") for each in pattern.sub(" ", typed).split()]
    known = [each.lower() for each in words]
    bearings = (
        bearings
        or [_BEARINGS[each] for each in known if each in _BEARINGS]
        or [90 for each in known if each in _SIDES]
    )
    name = " ".join(each for each in words if each.lower() not in (*_BEARINGS, *_SIDES, *_LARGE, *_FILLERS))
    return name, distances, bearings, any(each in _LARGE for each in known)


def _sighting(typed: str, unnamed: str) -> Sighting:
    name, distances, bearings, large = _parts(typed)
    if (
        len(distances) != 1
        or len(set(bearings)) > 1
        or re.search(r"(?:^|\s)-[\d.]+(?: ?cm)?(?:\s(?![°d])|$)", typed)
    ):
        raise RefusalError(
            f'I can\'t tell where "{typed}" is. Give each enemy one distance and one bearing, '
            "such as: Agrippa 18 cm 30°; Sword 24 cm abeam."
        )
    bearing = bearings[0] if bearings else 0
    if bearing > 360:
        raise RefusalError(f"A bearing is up to 360°, not {bearing:g}°.")
    return Sighting(_checked(name) or unnamed, distances[0], min(bearing, 360 - bearing), large)
