"""Reading a gang from a typed list: a fighter to a line, such as ``Kane, leader: boltgun, chainsword``."""

import re
from dataclasses import dataclass, field

from rules.classic.campaign.book import book
from rules.classic.campaign.founding import equip, faults, refuse
from rules.classic.campaign.goods import RELOAD, SPECIAL_BUILD, wares
from rules.classic.campaign.records import MOST_CARRIED, MOST_FIGHTERS, Desk, Gang
from rules.classic.campaign.recruiting import sign_on
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.core.errors import RefusalError
from rules.core.names import find, fold
from rules.core.transcripts import UNLISTED

LONGEST_LIST = 20_000
_MOST_REASONS = 30
_BULLET = re.compile(r"^\s*(?:[-*•·–>]+\s|\d{1,2}[.)]\s)?\s*")
_FIELDS = re.compile(r"[,;:|\t()\[\]]|\s[-–—]\s")
_JOINS = re.compile(r"[+&/]|\b(?:and|with)\b|\bw/", re.IGNORECASE)
_PRICE = re.compile(r"=? ?\d+ ?(?:c|cr|creds?|credits?|pts|points|¢)?", re.IGNORECASE)
_TRAILING_PRICE = re.compile(r"(?<!\s[x×])[\s=]+\d+ ?(?:c|cr|creds?|credits?|pts|points|¢)?$", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,2}) ?[x×]? (.+)|(\d{1,2})[x×](.+)|(.+?) ?[x×] ?(\d{1,2})", re.IGNORECASE)
_XP = re.compile(r"\+?(\d{1,3}) ?xp|xp ?(\d{1,3})", re.IGNORECASE)
_FOOTERS = ("total", "stash", "credits", "rating", "gangrating", "remaining", "cost", "sep")
ALIASES = {
    "chain": "flail", "maul": "club", "bludgeon": "club", "massive axe": "massive-weapon",
    "massive sword": "massive-weapon", "massive club": "massive-weapon", "frag": "frag-grenades",
    "krak": "krak-grenades", "dum-dums": "dum-dum-bullets", "stubber": "heavy-stubber", "bolter": "boltgun",
    "knives": "knife", "swords": "sword", "manstoppers": "man-stopper-shells",
}  # fmt: skip


@dataclass
class Line:
    number: int
    kind: str
    name: str = ""
    copies: int = 1
    gear: list[str] = field(default_factory=list)
    xp: int = 0


def _counted(word: str) -> tuple[int, str]:
    match = _COUNT.fullmatch(word)
    return (int(match[1] or match[3] or match[6]), match[2] or match[4] or match[5]) if match else (1, word)


class _Reader:
    def __init__(self, office: Desk, gang: Gang) -> None:
        kinds = [*book().factions[gang.faction].types, *([] if ways_of(gang).no_economy else book().hired)]
        self.types = {fold(name): kind for kind in kinds for name in (kind, codex().types[kind].name)}
        self.types |= {f"{name}s": kind for name, kind in self.types.items()}
        self.types |= {
            name: kind for name, kind in (("heavies", "heavy"), ("gangleader", "leader")) if kind in kinds
        }
        known = {
            key: ware.name
            for key, ware in wares(office.house).items()
            if key not in (RELOAD, SPECIAL_BUILD, UNLISTED)
        }
        self.wares = [*((name, key) for key, name in known.items()), *ALIASES.items()]
        self.exact = {fold(name) for name, _ in self.wares}

    def item(self, word: str) -> str:
        plural = fold(word) not in self.exact and fold(word).removesuffix("s") in self.exact
        return find(word[:-1] if plural else word, self.wares, "item")

    def fighter(self, number: int, fields: list[str]) -> tuple[Line, list[str]] | None:
        """Who a line is about, and its other fields. The type may come before or after the name."""
        for place, word in enumerate(fields[:2]):
            copies, word = _counted(word)
            if kind := self.types.get(fold(word)):
                rest = fields[place + 1 :]
                named_after = not place and bool(rest) and not self.is_gear(rest[0])
                name = fields[0] if place else rest.pop(0) if named_after else ""
                return Line(number, kind, name, copies), rest
        first, *rest = _JOINS.split(fields[0], maxsplit=1)
        copies, first = _counted(first.strip())
        words = first.split()
        for kind_word, others in ((words[:1], words[1:]), (words[-1:], words[:-1])):
            if (kind := self.types.get(fold("".join(kind_word)))) and fold(first) not in self.exact:
                return Line(number, kind, " ".join(others), copies), [*rest, *fields[1:]]
        return None

    def is_gear(self, field: str) -> bool:
        word = fold(_counted(_TRAILING_PRICE.sub("", _JOINS.split(field)[0].strip()))[1])
        known = word in self.exact or word.removesuffix("s") in self.exact or f"{word}s" in self.exact
        return known or bool(_XP.fullmatch(field) or _PRICE.fullmatch(field))

    def add_gear(self, line: Line, fields: list[str]) -> list[str]:
        """Returns what could not be read."""
        problems = []
        for word in (word.strip(" .") for each in fields for word in _JOINS.split(each)):
            if xp := _XP.fullmatch(word):
                line.xp = int(xp[1] or xp[2])
            elif fold(word) and not _PRICE.fullmatch(word):
                copies, word = _counted(_TRAILING_PRICE.sub("", word))
                try:
                    line.gear += [self.item(word)] * copies
                except RefusalError as refusal:
                    problems.append(str(refusal))
        return problems


def _read(office: Desk, gang: Gang, typed: str) -> tuple[list[Line], list[str]]:
    """Titles before the first fighter, totals and blank lines are passed over."""
    reader, lines, problems = _Reader(office, gang), list[Line](), list[str]()
    for number, text in enumerate(typed.removeprefix("\ufeff").splitlines(), 1):
        fields = [
            word
            for each in _FIELDS.split(_BULLET.sub("", text))
            if (word := " ".join(each.split()).strip('"'))
        ]
        if not fold(text) or not fields or fold(text) == fold(gang.name) or len(problems) >= _MOST_REASONS:
            continue
        if found := reader.fighter(number, fields):
            lines.append(found[0])
            bad = reader.add_gear(*found)
        elif (
            fold(_TRAILING_PRICE.sub("", fields[0])).removesuffix("cost").startswith(_FOOTERS)
            or fold(fields[0]) == "cost"
        ):
            bad = ["A new gang's stash holds only credits."] * any(
                reader.is_gear(each) and not _PRICE.fullmatch(each) for each in fields[1:]
            )
        elif lines and reader.is_gear(fields[0]):
            bad = reader.add_gear(lines[-1], fields)
        elif lines or any(reader.is_gear(each) and not _PRICE.fullmatch(each) for each in fields):
            kinds = ", ".join(dict.fromkeys(reader.types.values()))
            bad = [f'"{text.strip()[:40]}" does not say what kind of fighter it is: {kinds}.']
        else:
            bad = []
        problems += [f"Line {number}: {each}" for each in bad]
    return lines, problems


def read_list(office: Desk, gang: Gang, typed: str) -> None:
    if len(typed) > LONGEST_LIST:
        raise RefusalError(f"A list can have {LONGEST_LIST:,} characters, and that has {len(typed):,}.")
    lines, problems = _read(office, gang, typed)
    if sum(line.copies for line in lines) > MOST_FIGHTERS:
        raise RefusalError(f"A gang can have {MOST_FIGHTERS} fighters.")
    if not lines and not problems:
        raise RefusalError("That lists no fighters. Give each a line, such as: Kane, leader: boltgun, sword")
    for line in lines:
        if "knife" in line.gear:
            line.gear.remove("knife")
        for copy in range(1, line.copies + 1):
            try:
                name = f"{line.name} {copy}" if line.name and line.copies > 1 else line.name
                member = sign_on(office, gang, line.kind, name)
                ways_of(gang).outfit(office, gang, member, line.gear, line.xp)
                equip(office, gang, member, line.gear[: MOST_CARRIED + 1])
            except RefusalError as refusal:
                problems.append(f"Line {line.number}: {refusal}")
    refuse([*problems, *ways_of(gang).objections(office, gang), *faults(office, gang)][:_MOST_REASONS])
