"""The words of a typed command: which model, which square, which way."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.core.board import Board
from rules.core.errors import RefusalError
from rules.core.geometry import COMPASS, EPSILON, Point, bearing, flat_distance
from rules.core.names import LONGEST_NAME, either, find, fold
from rules.core.squares import centre_of, looks_like_square

Words = Mapping[str, str]

_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_HEADINGS = {fold(name): 45.0 * (number % 8) for number, name in enumerate((*COMPASS, *_INITIALS))}


class Placed(Protocol):
    name: str
    tag: str
    at: Point


T = TypeVar("T")
P = TypeVar("P", bound=Placed)


def chosen(words: Words, key: str, choices: Mapping[str, T], default: T) -> T:
    """A command's choices serve every game and model, so one that is spelt right may still not apply."""
    try:
        return find(words[key], choices.items(), key) if key in words else default
    except RefusalError:
        wrong = f'The {key} option cannot be "{words[key][:LONGEST_NAME]}" here.'
        raise RefusalError(f"{wrong} Choose {either(list(choices))}.") from None


def needed(words: Words, key: str, question: str) -> str:
    if key not in words:
        raise RefusalError(question)
    return words[key]


def describes(typed: str, name: str) -> bool:
    """Whether each typed word starts a word of the name: ``plasma max``."""
    wanted, parts = (re.findall(r"\w+", text.casefold()) for text in (typed, name))
    return bool(wanted) and all(any(part.startswith(word) for part in parts) for word in wanted)


@dataclass(frozen=True)
class Pointer(Generic[P]):
    board: Board
    everyone: Sequence[P]
    present: Sequence[P]

    def named(self, name: str, among: Sequence[P], otherwise: str) -> P:
        """By name or tag, then by the start of a name or one word of it. ``otherwise`` refuses the rest."""
        exact = [each for each in self.everyone if fold(name) in (fold(each.name), fold(each.tag))]
        if found := next((each for each in exact if any(each is other for other in among)), None):
            return found
        if exact:
            raise RefusalError(f"{exact[0].name} {otherwise}")
        starting = any(fold(each.name).startswith(fold(name)) for each in among)
        by_word = [each for each in among if fold(name) in map(fold, each.name.split())]
        if len(by_word) == 1 and not starting:
            return by_word[0]
        return among[find(name, [(each.name, number) for number, each in enumerate(among)], "fighter")]

    def on_table(self, word: str, alternative: str) -> P:
        try:
            return self.named(word, self.present, "is not on the table.")
        except RefusalError as refusal:
            raise RefusalError(f"{refusal} You can also type {alternative}.") from None

    def is_square(self, word: str) -> bool:
        return looks_like_square(word) and all(fold(word) != fold(each.name) for each in self.everyone)

    def heading(self, model: P, word: str, start: Point) -> float:
        if fold(word) in _HEADINGS:
            return _HEADINGS[fold(word)]
        if self.is_square(word):
            mark = centre_of(self.board, word)
        else:
            mark = self.on_table(word, "a compass point such as north-east, or a square").at
        if flat_distance(start, mark) < EPSILON:
            raise RefusalError(f"That is where {model.name} stands. Face a compass point, or something else.")
        return bearing(start, mark)
