"""A weapon's profile, typed as a row of a rulebook's table: its figures, then its traits."""

import re
from typing import NamedTuple

from rules.core.errors import RefusalError

OWN = "own"
"""Follows the name of a weapon whose profile is its player's."""
MOST_ROWS = 4
NONE = "-"
_LONGEST_LABEL = 20
_FIGURE = re.compile(
    r"""[\s,|/]*(s ?[x×] ?\d|s[+-]\d|\d+-\d+|\d?d[36]|[+-]?\d+|auto|[-set])(?:\+|["”″])?(?=[\s,|/]|$)""",
    re.IGNORECASE,
)


class Row(NamedTuple):
    name: str
    figures: list[str]
    """In lower case, without inch marks or a plus that follows."""
    traits: list[str]


def rows_in(typed: str) -> list[Row]:
    """Several are parted by semicolons, and each then starts with a name and a colon."""
    rows = [_row(each) for each in re.sub("[–—−]", NONE, typed).split(";") if each.strip()]
    if not 1 <= len(rows) <= MOST_ROWS:
        raise RefusalError(f"Type 1 to {MOST_ROWS} profiles, with a semicolon between them.")
    if len(rows) == 1:
        return [rows[0]._replace(name="")]
    names = {row.name for row in rows if 0 < len(row.name) <= _LONGEST_LABEL}
    if len(names) < len(rows):
        raise RefusalError("Start each profile with a short name of its own and a colon, as in solid: 8 16 …")
    return rows


def _row(typed: str) -> Row:
    name, _, text = typed.rpartition(":")
    figures, place = [], 0
    while match := _FIGURE.match(text, place):
        figures.append(match[1].lower().replace(" ", "").replace("×", "x"))
        place = match.end()
    traits = [" ".join(each.split()) for each in re.split("[,|]", text[place:])]
    return Row(" ".join(name.lower().split()), figures, list(filter(None, traits)))


def figure(text: str, what: str, least: int, most: int) -> int:
    """A dash is 0. Of a span such as ``8-16``, its end."""
    match = re.fullmatch(r"(?:\d{1,3}-)?([+-]?\d{1,3})", "0" if text == NONE else text)
    if not match or not least <= int(match[1]) <= most:
        raise RefusalError(f'"{text[:10]}" will not do as {what}: type {least} to {most}.')
    return int(match[1])
