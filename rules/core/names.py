"""Finding a thing by the name a player typed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from rules.core.errors import RefusalError

T = TypeVar("T")

LONGEST_NAME = 100
_LISTED = 12


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())


def spelling(name: str) -> str:
    """What two names share if they count as the same. One that is all punctuation is only itself."""
    return fold(name) or name


def find(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The thing with that name, or the only one whose name starts so. A thing may have several names."""
    if len(typed) > LONGEST_NAME:
        raise RefusalError(f"No {what} has a name of more than {LONGEST_NAME} characters.")
    wanted = fold(typed)
    entries = [(fold(name), name, thing) for name, thing in named]
    matches = [(name, thing) for key, name, thing in entries if key == wanted] or [
        (name, thing) for key, name, thing in entries if wanted and key.startswith(wanted)
    ]
    if matches and all(thing == matches[0][1] for _, thing in matches):
        return matches[0][1]
    if matches:
        raise RefusalError(f'"{typed}" could mean {either([name for name, _ in matches][:_LISTED])}.')
    names = {key: name for key, name, _ in entries}
    close = [names[key] for key in difflib.get_close_matches(wanted, names, n=3)]
    hint = f" Did you mean {either(close)}?" if close else ""
    if not close and 0 < len(names) <= _LISTED:
        hint = f" Choose {either(list(names.values()))}."
    raise RefusalError(f'There is no {what} called "{typed}".{hint}')


def either(words: list[str], joiner: str = "or") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def read_number(typed: str, what: str, least: int, most: int) -> int:
    """A whole number as people type it: ``40``, ``+40``, ``1,000``, ``40 credits``."""
    match = re.fullmatch(
        r"([+-]?) ?(\d{1,3}(?:[, ]\d{3}){1,2}|\d{1,9}) ?(?:cr|credits?|xp)?", typed.strip().lower()
    )
    number = int(match[1] + re.sub(r"\D", "", match[2])) if match else None
    if number is None or not least <= number <= most:
        raise RefusalError(
            f'"{typed[:LONGEST_NAME]}" will not do as {what}: type a whole number, {least} to {most}.'
        )
    return number
