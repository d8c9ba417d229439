"""Names and map tags that tell every model in a battle from the rest."""

from collections.abc import Iterable, Iterator
from itertools import count


def _tags(name: str) -> Iterator[str]:
    letters = [letter for letter in name if letter.isalpha()] or ["X"]
    first = letters[0].upper()[0]
    yield from (first + letter.lower()[0] for letter in letters[1:])
    yield from (a + b for a in f"{first}XYZ" for b in "abcdefghijklmnopqrstuvwxyz")


def told_apart(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name, numbered if it came before, and a tag of two letters."""
    used: set[str] = set()
    tags: set[str] = set()
    for name in names:
        copies = (f"{name} {copy}" if copy > 1 else name for copy in count(1))
        own = next(each for each in copies if each.casefold() not in used)
        tag = next(each for each in _tags(name) if each not in tags)
        used.add(own.casefold())
        tags.add(tag)
        yield own, tag
