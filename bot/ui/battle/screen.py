"""A message and its controls as plain data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from discord import ButtonStyle

MOST_CHOICES = 25
MOST_BUTTONS = 5
CUSTOM_ID = re.compile(r"battle:(?P<verb>[a-z-]+):(?P<id>\d+):(?P<revision>\d+):(?P<argument>.*)")


class Address(NamedTuple):
    """What a control's custom id says. Old messages keep theirs, so a verb never changes its meaning."""

    verb: str
    id: int = 0
    """A battle, or a challenge."""
    revision: int = 0
    argument: str = ""

    @property
    def custom_id(self) -> str:
        return f"battle:{self.verb}:{self.id}:{self.revision}:{self.argument}"

    @classmethod
    def read(cls, match: re.Match[str]) -> Self:
        return cls(match["verb"], int(match["id"]), int(match["revision"]), match["argument"])

    def to(self, verb: str, argument: object = "") -> Self:
        return self._replace(verb=verb, argument=str(argument))


class Button(NamedTuple):
    label: str
    address: Address
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Choice(NamedTuple):
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    address: Address
    choices: Sequence[Choice]
    most: int = 0
    """If above 0, any number up to this can be picked, or none."""


Row = list[Button] | Menu


class Attachment(NamedTuple):
    name: str
    content: bytes
    in_note: bool = False
    """A picture that is shown under the note's text."""


@dataclass(frozen=True)
class Screen:
    text: str
    rows: Sequence[Row] = ()
    """Empty rows and menus are left out."""
    picture: bytes | None = None
    caption: str = ""
    """The picture's alternative text."""
    note: str = ""
    """Markdown in a box between the picture and the controls."""
    files: Sequence[Attachment] = ()


def window(choices: Sequence[Choice]) -> list[Choice]:
    """As many as a menu holds, around the chosen one. Of too many, the last leads on to the rest."""
    if len(choices) <= MOST_CHOICES:
        return list(choices)
    size = MOST_CHOICES - 1
    start = next((index for index, choice in enumerate(choices) if choice.chosen), 0) // size * size
    following = choices[start + size if start + size < len(choices) else 0]
    return [*choices[start : start + size], Choice("More…", following.value, f"From {following.label}")]
