"""A fleet as a player types it: a line for each capital ship or squadron of escorts.

``Agrippa: Lunar (nova cannon, flagship)``, or ``Red Squadron: 3 Swords, 2 Cobras``.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.company import refuse, tidy_name
from rules.core.errors import RefusalError
from rules.core.names import LONGEST_NAME, find, fold
from rules.gothic.codex import codex
from rules.gothic.fleets.building import classes_of, design_of, fitted, hull_of, option_name
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.register import MOST_MEMBERS, MOST_SHIPS, RANKED, Design, Member

LONGEST_LINE = 500
_MOST_OPTIONS = 20
_FENCE = re.compile(r"```(?:\w*(?=\r?$))?", re.MULTILINE)
_BULLET = re.compile(r"^(?:[-*•–]|\d{1,2}[.)])\s+")
_COUNT = re.compile(r"(\d{1,4}) ?(?:[x×*](?![a-z]))? ?(\D.*)|(.+?) ?[x×*] ?(\d{1,4})", re.IGNORECASE)
_GROUP = re.compile(r"([^(),;+]+)(?:\(([^()]*)\))? ?(?:[,;+] ?|$)")
_SQUADRON = re.compile(r"squadron:? (.+)", re.IGNORECASE)


class _Option(NamedTuple):
    kind: str
    key: str


def officer_name(key: str) -> str:
    officer = lists().officers.get(key)
    if officer is None:
        return "Flagship"
    return f"{officer.title} Ld {officer.leadership}" if officer.flag else officer.title


def read_members(faction: str, typed: str, officers: Sequence[str]) -> list[Member]:
    """Refused with every line that cannot be read. The list's limits are not checked."""
    bare = _FENCE.sub("", typed.removeprefix("\ufeff"))
    lines = [(number, " ".join(line.split())) for number, line in enumerate(bare.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not 0 < len(lines) <= MOST_MEMBERS:
        raise RefusalError(
            f"A fleet has 1 to {MOST_MEMBERS} lines, one for each capital ship or squadron, not {len(lines)}."
        )
    members, faults = [], []
    for number, line in lines:
        try:
            members.append(_member(faction, _BULLET.sub("", line), officers))
        except RefusalError as refusal:
            faults.append(f"Line {number}: {refusal}")
    refuse(faults)
    return members


def _counted(typed: str) -> tuple[int, str]:
    match = _COUNT.fullmatch(typed.strip())
    return (int(match[1] or match[4]), match[2] or match[3]) if match else (1, typed.strip())


def _member(faction: str, line: str, officers: Sequence[str]) -> Member:
    if len(line) > LONGEST_LINE:
        raise RefusalError(f"It has more than {LONGEST_LINE} characters.")
    name, _, rest = map(str.strip, line.replace("：", ":").rstrip(".").partition(":"))
    groups = list(_GROUP.finditer(rest))
    if not rest or "".join(group[0] for group in groups) != rest:
        raise RefusalError("Write a name, a colon and the class, with any options in brackets after it.")
    ships: list[Design] = []
    posts: list[_Option] = []
    for group in groups:
        count, kind = _counted(group[1])
        if not 0 < count <= MOST_SHIPS - len(ships):
            raise RefusalError(f"No squadron has {count and count + len(ships)} ships.")
        design = design_of(_class(faction, kind))
        options = _options(design, group[2] or "", officers)
        _fit(design, [each.key for each in options if each.kind == "fitting"])
        ships += [design.model_copy(deep=True) for _ in range(count)]
        posts += [each for each in options if each.kind != "fitting"]
    return _posted(Member(name=tidy_name(name), ships=ships), posts)


def _class(faction: str, typed: str) -> str:
    named = [(name, key) for key, name in classes_of(faction).items()]
    wanted = fold(typed[: LONGEST_NAME + 1])
    for name, key in named:
        short = fold(name.split()[-1]) == hull_of(design_of(key)).profile.type
        forms = (fold(name), fold(name.split()[-1]) if short else fold(name))
        if any(wanted in (form, f"{form}s", f"{form}class") for form in forms):
            return key
    return find(typed, named, "class of ship")


def _options(design: Design, typed: str, officers: Sequence[str]) -> list[_Option]:
    hull = hull_of(design)
    fleet_list = lists().lists[hull.faction]
    named = [
        (name, _Option("fitting", key))
        for slot in hull.slots.values()
        for key in slot.options
        for name in (option_name(hull, slot, key), f"{slot.name} {codex().fittings[key].name.lower()}")
    ]
    named += [(officer_name(key), _Option("officer", key)) for key in officers]
    named += [(codex().traits[key].name, _Option("mark", key)) for key in fleet_list.marks]
    named += [("Extra re-rolls", _Option("reroll", ""))] * bool(fleet_list.rerolls)
    found: list[_Option] = []
    for part in filter(None, map(str.strip, re.split("[,;+]", typed))):
        if squadron := _SQUADRON.fullmatch(part):
            found.append(_Option("squadron", tidy_name(squadron[1])))
            continue
        count, name = _counted(part)
        if len(found) + count > _MOST_OPTIONS:
            raise RefusalError(f"No ship has {len(found) + count} options.")
        found += [_option(name, named, hull.profile.name)] * count
    return found


def _option(typed: str, named: list[tuple[str, _Option]], hull: str) -> _Option:
    """By its name, the start of it, or its last word if only one option ends so: ``claws``."""
    endings = {option for name, option in named if fold(name.split()[-1]) == fold(typed)}
    exact = any(fold(name).startswith(fold(typed)) for name, _ in named)
    return endings.pop() if len(endings) == 1 and not exact else find(typed, named, f"{hull} option")


def _fit(design: Design, chosen: list[str]) -> None:
    """What is typed replaces the class's own options where a choice is needed, and is added elsewhere."""
    for slot in hull_of(design).slots.values():
        own, new = fitted(design, slot), [key for key in chosen if key in slot.options]
        dropped = own if new and slot.least else new
        design.fittings = [*(key for key in design.fittings if key not in dropped), *new]


def _posted(member: Member, posts: list[_Option]) -> Member:
    of = {kind: [each.key for each in posts if each.kind == kind] for kind in ("officer", "squadron", "mark")}
    for kind in ("officer", "squadron"):
        if len(of[kind]) > 1:
            raise RefusalError(f"A ship has one {kind}, not {len(of[kind])}.")
    member.officer, member.squadron, member.marks = (
        "".join(of["officer"]),
        "".join(of["squadron"]),
        of["mark"],
    )
    member.rerolls = sum(each.kind == "reroll" for each in posts)
    most = len(lists().lists[hull_of(member.ships[0]).faction].rerolls)
    if member.rerolls > most:
        raise RefusalError(f"A commander can buy {most} extra re-rolls, not {member.rerolls}.")
    if member.officer == RANKED and member.marks:
        raise RefusalError("The commander's marks come with his renown, and cannot be bought.")
    return member
