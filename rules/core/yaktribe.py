"""Reading YakTribe's exports: JSON, as served or as re-saved by other tools, and XML."""

import html
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from rules.core.errors import RefusalError
from rules.core.names import LONGEST_NAME
from rules.core.transcripts import CLASSIC, MODERN, Entrant, Transcript

MOST_LISTED = 75
"""Fighters in a file, the dead included."""
MOST_ENTRIES = 200
"""In any one list of gear, skills, injuries or territories."""
DEEPEST = 20
LONGEST_NOTE = 2000
_HIGHEST_FIGURE = 20
_HIGHEST = 1_000_000
_NUMBER = re.compile(r"(-?\d{1,3}(?:,\d{3}){1,2}|-?\d{1,9})(?:\.0+)? ?[+\"”″¢]?", re.ASCII)
_PLACEHOLDER = re.compile(r"no \w+( \w+)? found", re.IGNORECASE)
_FIT = ("alive", "active", "fit", "ok")
_FACTS = {
    "alignment": "Alignment", "allegiance": "Allegiance", "campaign": "Campaign", "meat": "Meat",
    "wealth": "Wealth", "gang_notes": "Notes",
}  # fmt: skip
_LISTS = ("gangers", "equipment", "skills", "injuries", "territories", "gang_stash", "stash")
_TOO_DEEP = f"That file is nested more than {DEEPEST} levels deep, which no roster is."


class NoRosterError(RefusalError):
    """It can be read, but it is something else."""


def load_json(data: bytes) -> Any:
    try:
        loaded = json.loads(data)
    except json.JSONDecodeError as error:
        raise NoRosterError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except UnicodeDecodeError as error:
        raise not_utf8(error) from None
    except RecursionError:
        raise RefusalError(_TOO_DEEP) from None
    except ValueError:
        raise NoRosterError("It has a number too long to read.") from None
    level = [loaded]
    for _ in range(DEEPEST):
        held = (each.values() if isinstance(each, dict) else each for each in level if _nests(each))
        level = [inner for each in held for inner in each]
    if any(map(_nests, level)):
        raise RefusalError(_TOO_DEEP)
    return loaded


def _nests(value: object) -> bool:
    return isinstance(value, dict | list)


def not_utf8(error: UnicodeDecodeError) -> RefusalError:
    line = error.object[: error.start].count(b"\n") + 1
    return NoRosterError(f"Line {line} is not UTF-8 text. Save the file as UTF-8 and try again.")


class _Tree(TreeBuilder):
    depth = 0

    def doctype(self, *_: object) -> None:
        raise RefusalError(
            "That XML has a DOCTYPE, which can define entities. No roster needs one: remove it."
        )

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > DEEPEST:
            raise RefusalError(_TOO_DEEP)
        return super().start(tag.rpartition("}")[2], attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def load_xml(data: bytes) -> Any:
    """In the shape that the JSON has."""
    parser = XMLParser(target=_Tree())
    try:
        parser.feed(data.lstrip())
        root = parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise NoRosterError(f"It is not valid XML: {str(error)[:LONGEST_NAME]}.") from None
    return {root.tag: _value(root)}


def _value(element: Element) -> Any:
    if element.tag in _LISTS and len(element):
        return [_value(child) for child in element]
    return {child.tag: _value(child) for child in element} if len(element) else element.text or ""


def read_export(loaded: Any) -> Transcript:
    """The game is told by the characteristics, not by the kind of file."""
    gang = loaded.get("gang", loaded) if isinstance(loaded, dict) else None
    if not isinstance(gang, dict) or "gangers" not in gang:
        raise NoRosterError("It has no list of gangers.")
    listed = gang["gangers"] or []
    if not isinstance(listed, list) or not listed or not all(isinstance(each, dict) for each in listed):
        raise NoRosterError("It lists no fighters.")
    check_size(len(listed))
    modern = any(key in each for each in listed for key in MODERN.keys() - CLASSIC.keys())
    facts = {label: note(gang.get(key), key) for key, label in _FACTS.items()}
    facts["Rackets"] = ", ".join(_names(gang, "campaign_rackets", "The gang"))
    return Transcript(
        game="modern" if modern else "classic",
        name=word(gang.get("gang_name"), "The gang's name"),
        house=word(gang.get("gang_type"), "The gang's type"),
        credits=number(gang.get("credits"), "The gang's credits", least=-_HIGHEST),
        rating=number(gang.get("gang_rating"), "The gang's rating"),
        reputation=number(gang.get("reputation"), "The gang's reputation", least=-_HIGHEST),
        territories=_territories(gang),
        stash=_names(gang, "stash", "The gang") + _names(gang, "gang_stash", "The gang"),
        facts={label: text for label, text in facts.items() if text not in ("", "0")},
        fighters=tuple(
            read_fighter(each, place, MODERN if modern else CLASSIC) for place, each in enumerate(listed, 1)
        ),
    )


def check_size(fighters: int) -> None:
    if fighters > MOST_LISTED:
        raise RefusalError(f"That lists {fighters:,} fighters, and the limit is {MOST_LISTED}.")


def _territories(gang: Mapping[str, Any]) -> tuple[str, ...]:
    """A gang's one Settlement may be in both lists."""
    own, held = (_names(gang, key, "The gang") for key in ("territories", "campaign_territories"))
    return own + tuple(each for each in held if each != "Settlement" or each not in own)


def read_fighter(record: Mapping[str, Any], place: int, needed: Mapping[str, str]) -> Entrant:
    """``needed`` are the characteristics that he must have."""
    name = word(record.get("name"), f"The name of fighter {place}")
    who, record = name or f"Fighter {place}", {"int": record.get("intelligence"), **record}
    figures = {key: characteristic(record.get(key), f"{who}'s {MODERN[key]}") for key in MODERN}
    if missing := [short for key, short in needed.items() if figures[key] is None]:
        raise RefusalError(f"{who} has no {', '.join(missing)}. Every characteristic is needed.")
    status = word(record.get("status"), f"{who}'s status").lower()
    return Entrant(
        name=name,
        type=word(record.get("type"), f"{who}'s type"),
        title=word(record.get("title"), f"{who}'s title"),
        profile={key: figure for key, figure in figures.items() if figure is not None},
        cost=number(record.get("cost"), f"{who}'s cost"),
        xp=number(record.get("xp"), f"{who}'s XP"),
        kills=number(record.get("kills"), f"{who}'s kills") or 0,
        advances=number(record.get("advance_count"), f"{who}'s advances") or 0,
        gear=_names(record, "equipment", who),
        skills=_names(record, "skills", who),
        injuries=_names(record, "injuries", who),
        status="" if status in _FIT else status,
        notes=note(record.get("notes"), f"{who}'s notes"),
    )


def _names(record: Mapping[str, Any], key: str, whose: str) -> tuple[str, ...]:
    """An entry is a name, or holds a name and how many there are."""
    listed, what = record.get(key) or [], f"{whose}'s {key.replace('_', ' ')}"
    names: list[str] = []
    for entry in listed if isinstance(listed, list) else [listed]:
        parts = entry if isinstance(entry, dict) else {"name": entry}
        parts = {label.rpartition("_")[2]: value for label, value in parts.items()}
        if "name" not in parts:
            raise RefusalError(f"{what} has an entry with no name.")
        name, copies = word(parts["name"], what), number(parts.get("qty"), what, most=MOST_ENTRIES)
        if name and not _PLACEHOLDER.fullmatch(name):
            names += [name] * (1 if copies is None else copies)
        if len(names) > MOST_ENTRIES:
            raise RefusalError(f"{what} has more than {MOST_ENTRIES} entries.")
    return tuple(names)


def _text(value: object, what: str) -> str:
    if _nests(value):
        raise RefusalError(f"{what} should be text, and is a list or a record.")
    text = html.unescape("" if value is None else str(value)[: 10 * LONGEST_NOTE])
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") and c != "\n" else c for c in text)


def word(value: object, what: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(_text(value, what).split()))
    if len(text) > LONGEST_NAME:
        raise RefusalError(f'{what} is longer than {LONGEST_NAME} characters: "{text[:30]}…"')
    return text


def note(value: object, what: str) -> str:
    lines = (" ".join(line.split()) for line in _text(value, what).split("\n"))
    text = " / ".join(filter(None, lines))
    return text if len(text) <= LONGEST_NOTE else f"{text[: LONGEST_NOTE - 1]}…"


def number(value: object, what: str, least: int = 0, most: int = _HIGHEST) -> int | None:
    if not (text := word(value, what)):
        return None
    match = _NUMBER.fullmatch(text)
    if not match or not least <= (found := int(match[1].replace(",", ""))) <= most:
        raise RefusalError(f'{what}: "{text[:30]}" should be a whole number from {least:,} to {most:,}.')
    return found


def characteristic(value: object, what: str) -> int | None:
    return 0 if value in ("-", "–") else number(value, what, most=_HIGHEST_FIGURE)
