"""Reading any gang from text: a list with a line or a few for each fighter, or a table with headings."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.core.errors import RefusalError
from rules.core.names import fold
from rules.core.transcripts import CLASSIC, MODERN, Transcript
from rules.core.yaktribe import MOST_ENTRIES, NoRosterError, check_size, note, number, read_fighter, word

LONGEST_LIST = 20_000
LONGEST_LINE = 1000

_OF_GANG = {
    "gang": "name", "gangname": "name", "house": "house", "gangtype": "house", "faction": "house",
    "credits": "credits", "reputation": "reputation", "rep": "reputation", "rating": "rating",
    "gangrating": "rating", "total": "rating", "territory": "territories", "territories": "territories",
    "stash": "stash",
}  # fmt: skip
_OF_FIGHTER = {
    "gear": "equipment", "equipment": "equipment", "weapon": "equipment", "weapons": "equipment",
    "wargear": "equipment", "skill": "skills", "skills": "skills", "injury": "injuries",
    "injuries": "injuries", "xp": "xp", "experience": "xp", "cost": "cost", "kills": "kills",
    "advances": "advance_count", "status": "status", "notes": "notes",
}  # fmt: skip
_COLUMNS = {**_OF_FIGHTER, **{key: key for key in (*MODERN, "name", "type", "title", "gang", "house")}}
_LISTS = ("equipment", "skills", "injuries")
_STATES = {"dead": "dead", "retired": "retired", "recovery": "recovery", "inrecovery": "recovery"}

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_BULLET = re.compile(r"\s*(?:[-*•·–>]+|\d{1,2}[.)])\s+|\s+")
_INDENT = re.compile(r"^[-*•·–>\s]*")
_CATEGORY = re.compile(r"\+ [^+]+ \+")
"""BattleScribe's heading over the fighters of one rank."""
_FIELD = re.compile(r"((?:[^,;:|\t()]|\([^()]*\)|[()])+)(:?)")
_DASH = re.compile(r"\s[-–—]\s|[()\[\]]")
_JOIN = re.compile(r"\s(?:and|&|\+)\s")
_MARK = r"""(?:[+"”″]|'')?"""
_NAMED = re.compile(rf"\b({'|'.join(MODERN)}) ?[:=]? ?(\d{{1,2}}(?!\d)|-){_MARK}", re.IGNORECASE)
_NAMED_RUN = re.compile(rf"(?:{_NAMED.pattern}[\s,;|/]*){{3,}}", re.IGNORECASE)
_BARE_RUN = re.compile(rf"(?<!\w)\d{{1,2}}{_MARK}(?:[\s,;|/]+(?:\d{{1,2}}|-){_MARK}(?!\w| ?[Xx][Pp])){{6,}}")
_CREDITS = r"(?:c|cr|creds?|credits?|pts|points|¢)"
_PRICE = re.compile(rf"[(\[=]? ?(\d+) ?{_CREDITS}?[)\]]?", re.IGNORECASE)
_TRAILING_PRICE = re.compile(rf" (?:[(\[]\d+ ?{_CREDITS}?[)\]]|\d+ ?{_CREDITS}|[-=] ?\d+)$", re.IGNORECASE)
_XP = re.compile(r"(\d+) ?xp|xp ?(\d+)", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,2})(?: ?[x×] ?| )(\D.*)|(.+?) [x×] ?(\d{1,2})", re.IGNORECASE)

Draft = dict[str, Any]
"""A fighter, under the keys that an export uses."""


def read_text(text: str, types: Iterable[str]) -> Transcript:
    """It is a roster if one fighter is of a known type, or has characteristics."""
    if len(text) > LONGEST_LIST:
        raise NoRosterError(f"A list can have {LONGEST_LIST:,} characters, and that has {len(text):,}.")
    reader, lines = _Reader(types), _CONTROL.sub(" ", text).splitlines()
    reader.join_headings(lines)
    for place, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise NoRosterError(f"Line {place} is longer than {LONGEST_LINE:,} characters.")
        if separator := _heads_a_table(line):
            reader.read_table(lines[place - 1 :], separator, place)
            break
        with _on_line(place):
            reader.read_line(line, place, "".join(lines[place : place + 1]))
    return reader.transcript()


@contextmanager
def _on_line(place: int) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise RefusalError(f"Line {place}: {refusal}") from None


def _heads_a_table(line: str) -> str:
    return next((mark for mark in "\t;,|" if {"name", "type"} <= set(map(fold, line.split(mark)))), "")


def _heads_a_profile(line: str) -> bool:
    return fold(line).startswith("".join(CLASSIC))


def _starts_a_profile(line: str) -> bool:
    text = line.strip(" \t`|")
    return _heads_a_profile(text) or bool(_NAMED_RUN.match(text) or _BARE_RUN.match(text))


def _is_only_a_name(line: str) -> bool:
    fields = _fields(line)
    figures = _starts_a_profile(line) or any(each.fullmatch(line.strip()) for each in (_XP, _PRICE))
    return len(fields) == 1 and not (fields[0][1] or figures or fold(line) in _STATES)


def _counted(text: str) -> tuple[int, str]:
    match = _COUNT.fullmatch(text)
    return (int(match[1] or match[4]), match[2] or match[3]) if match else (1, text)


def _fields(text: str) -> list[tuple[str, bool]]:
    """Each with whether a colon follows it."""
    found = [(" ".join(field.split()).strip("`"), bool(colon)) for field, colon in _FIELD.findall(text)]
    return [(field, colon) for field, colon in found if fold(field)]


def _things(text: str) -> list[str]:
    counted = [_counted(_TRAILING_PRICE.sub("", field.strip('".'))) for field, _ in _fields(text)]
    return [name for copies, name in counted for _ in range(copies) if fold(name) != "none"]


def _take_profile(line: str) -> tuple[str, dict[str, str]]:
    """The line without its characteristics, and those."""
    if run := _NAMED_RUN.search(line):
        profile = {key.lower(): figure for key, figure in _NAMED.findall(run[0])}
    elif run := _BARE_RUN.search(line):
        figures = re.findall(r"\d+|-", run[0])
        if len(figures) not in (len(CLASSIC), len(MODERN)):
            raise RefusalError(f"A profile has 9 figures, or 12 in modern, and that has {len(figures)}.")
        profile = dict(zip(MODERN, figures, strict=False))
    else:
        return line, {}
    return f"{line[: run.start()]},{line[run.end() :]}", profile


class _Reader:
    def __init__(self, types: Iterable[str]) -> None:
        self.types = {fold(name): name for name in types}
        self.plurals = {re.sub("y$", "ie", key) + "s": name for key, name in self.types.items()}
        self.gang: dict[str, Any] = {"territories": [], "stash": []}
        self.fighters: list[tuple[int, Draft]] = []
        self.unread: list[str] = []

    def kind(self, text: str) -> str:
        return text if fold(text) in self.types else self.plurals.get(fold(text), "")

    def join_headings(self, lines: list[str]) -> None:
        """A card that is copied from a page has the name, the type and the profile on a line each."""
        for place, (name, kind, profile) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
            level = _INDENT.findall(name) == _INDENT.findall(kind)
            if level and self.kind(kind.strip()) and _starts_a_profile(profile) and _is_only_a_name(name):
                lines[place : place + 2] = "", f"{name}, {kind}"

    def read_table(self, lines: list[str], separator: str, first: int) -> None:
        rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
        headings = next(rows)
        for row in (row for row in rows if fold("".join(row))):
            draft: Draft = {key: [] for key in _LISTS}
            others = []
            for heading, cell in zip(headings, map(str.strip, row), strict=False):
                if (key := _COLUMNS.get(fold(heading))) in _LISTS:
                    draft[key] += _things(cell)
                elif key:
                    draft[key] = cell
                elif cell:
                    others.append(f"{heading.strip()}: {cell}")
            draft["notes"] = "\n".join([draft.get("notes", ""), *others])
            place = first + rows.line_num - 1
            if draft.get("type") and not fold("".join(row[len(headings) :])):
                self.fighters.append((place, draft))
                self.gang |= {_OF_GANG[key]: draft[key] for key in ("gang", "house") if draft.get(key)}
            else:
                self.unread.append(f"Line {place}: {separator.join(row)}")

    def read_line(self, written: str, place: int, following: str) -> None:
        bullet = _BULLET.match(written)
        line = written[bullet.end() if bullet else 0 :].replace("**", "").strip()
        label, colon, rest = line.partition(":")
        if not fold(line) or line.startswith("sep=") or _heads_a_profile(line) or _CATEGORY.fullmatch(line):
            return
        if colon and fold(label) == "name" and not (self.fighters or self.gang.get("name")):
            label = "gang"
        if colon and fold(label) in _OF_GANG:
            self.about_gang(_OF_GANG[fold(label)], rest.strip())
            return
        line, profile = _take_profile(line)
        fields = _fields(line)
        goes_on = not fields or (fields[0][1] and fold(fields[0][0]) in _OF_FIGHTER)
        goes_on = goes_on or any(each.fullmatch(fields[0][0]) for each in (_XP, _PRICE, _NAMED))
        profiled = bool(profile) or _starts_a_profile(following)
        if not goes_on and (found := self.fighter(fields, profiled)):
            copies, name, kind, fields = found
            check_size(len(self.fighters) + copies)
            for copy in range(1, copies + 1):
                draft = {"name": f"{name} {copy}" if name and copies > 1 else name, "type": kind, **profile}
                self.fighters.append((place, self.fill({**draft, **{key: [] for key in _LISTS}}, fields)))
        elif self.fighters and (goes_on or bullet) and not profile.keys() & self.fighters[-1][1].keys():
            for _, draft in (each for each in self.fighters if each[0] == self.fighters[-1][0]):
                self.fill(draft, fields).update(profile)
        elif not self.fighters and "name" not in self.gang and len(fields) == 1 and len(line) <= 60:
            self.gang["name"] = fields[0][0].strip("#+ ")
        else:
            self.unread.append(f"Line {place}: {written.strip()}")

    def about_gang(self, key: str, text: str) -> None:
        price = _PRICE.fullmatch(text)
        if key == "stash" and price:
            self.gang["credits"] = price[1]
        elif key in ("territories", "stash"):
            self.gang[key] += _things(text)
        else:
            self.gang[key] = price[1] if price and key not in ("name", "house") else text

    def fighter(
        self, fields: list[tuple[str, bool]], has_profile: bool
    ) -> tuple[int, str, str, list[tuple[str, bool]]] | None:
        """How many, their name and type, and the other fields. A name may come before or after a type."""
        parts = [part for each in _DASH.split(fields[0][0]) if (part := each.strip())]
        if len(parts) > 1 and not any(self.kind(field) for field, _ in fields[:2]):
            fields = [*((part, False) for part in parts[:-1]), (parts[-1], fields[0][1]), *fields[1:]]
        (first, colon), rest = fields[0], fields[1:]
        second, *more = [part.strip() for part in _DASH.split(rest[0][0]) if part.strip()] if rest else [""]
        if self.kind(second):
            return 1, first, self.kind(second), [*((part, False) for part in more), *rest[1:]]
        copies, kind = _counted(first)
        if self.kind(kind):
            heading = next((rest[: place + 1] for place, each in enumerate(rest) if each[1]), [])
            words = [field for field, _ in heading if not _PRICE.fullmatch(field)]
            named = not colon and bool(words) and words == [rest[0][0]] and fold(words[0]) not in _OF_FIGHTER
            return copies, rest[0][0] if named else "", self.kind(kind), rest[named:]
        if rest and not colon and (has_profile or rest[0][1]):
            return 1, first, rest[0][0], rest[1:]
        return (1, first, "", rest) if has_profile else None

    def fill(self, draft: Draft, fields: list[tuple[str, bool]]) -> Draft:
        key = "equipment"
        for field, colon in fields:
            if colon and fold(field) in _OF_FIGHTER:
                key = _OF_FIGHTER[fold(field)]
            elif key == "notes":
                draft[key] = ", ".join(filter(None, [draft.get(key), field]))
            elif key not in _LISTS:
                price = _PRICE.fullmatch(field)
                draft[key], key = price[1] if price else field, "equipment"
            elif xp := _XP.fullmatch(field):
                draft["xp"] = xp[1] or xp[2]
            elif price := _PRICE.fullmatch(field):
                draft["cost"] = price[1]
            elif not _NAMED.sub("", field).strip():
                draft |= {name.lower(): figure for name, figure in _NAMED.findall(field)}
            elif fold(field) in _STATES:
                draft["status"] = _STATES[fold(field)]
            else:
                draft[key] += _things(_JOIN.sub(",", field) if key == "equipment" else field)
                if len(draft[key]) > MOST_ENTRIES:
                    raise RefusalError(f"A fighter's {key} can have {MOST_ENTRIES} entries.")
        return draft

    def transcript(self) -> Transcript:
        drafts = [draft for _, draft in self.fighters]
        if not any(self.kind(each["type"]) or each.keys() >= CLASSIC.keys() for each in drafts):
            raise NoRosterError("It lists no fighters.")
        check_size(len(drafts))
        fighters = []
        for count, (place, draft) in enumerate(self.fighters, 1):
            with _on_line(place):
                fighters.append(read_fighter(draft, count, {}))
        modern = any(each.profile.keys() - CLASSIC.keys() for each in fighters)
        classic = any(each.profile.keys() == CLASSIC.keys() for each in fighters)
        gang = self.gang
        return Transcript(
            game="modern" if modern else "classic" if classic else "",
            name=word(gang.get("name"), "The gang's name"),
            house=word(gang.get("house"), "The house"),
            credits=number(gang.get("credits"), "The gang's credits"),
            rating=number(gang.get("rating"), "The gang's rating"),
            reputation=number(gang.get("reputation"), "The gang's reputation"),
            territories=tuple(word(each, "A territory") for each in gang["territories"]),
            stash=tuple(word(each, "An item in the stash") for each in gang["stash"]),
            fighters=tuple(fighters),
            unread=tuple(note(each, "A line") for each in self.unread),
        )
