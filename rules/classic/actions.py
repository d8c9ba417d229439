"""What a player can tell a fighter to do. Fighters are named by id."""

from dataclasses import dataclass
from typing import Literal

from rules.classic.routes import Way
from rules.core.engine import Action
from rules.core.geometry import Point


@dataclass(frozen=True)
class Command(Action):
    fighter: str


@dataclass(frozen=True)
class Special(Command):
    """An order that a faction carries out."""

    @property
    def pin(self) -> Literal["walk", "run", "target"]:
        """How its number is drawn on the map."""
        return "target"


@dataclass(frozen=True)
class Place(Command):
    to: Point


@dataclass(frozen=True)
class Go(Command):
    to: Point
    pace: Literal["walk", "run", "crawl"] = "walk"
    way: Way = ""
    hide: bool = False
    facing: float | None = None


@dataclass(frozen=True)
class Errand(Go):
    """A move that ends in something that the scenario asks for."""

    task: Literal["loot", "captive", "exit"] = "loot"


@dataclass(frozen=True)
class Charge(Command):
    target: str
    way: Way = ""


@dataclass(frozen=True)
class Treat(Command):
    """Walk up to a downed friend and use a medi-pack."""

    patient: str


@dataclass(frozen=True)
class Grapple(Command):
    """Fire a grapnel at a place."""

    to: Point


@dataclass(frozen=True)
class Winch(Command):
    """Move along the line of a grapnel fired last turn."""


@dataclass(frozen=True)
class BreakOff(Command):
    pass


@dataclass(frozen=True)
class Hide(Command):
    pass


@dataclass(frozen=True)
class Overwatch(Command):
    facing: float | None = None


@dataclass(frozen=True)
class Face(Command):
    facing: float


@dataclass(frozen=True)
class Wield(Command):
    grip: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Hold(Command):
    """Stay put in the movement phase, or hold fire in the shooting phase."""


@dataclass(frozen=True)
class Shoot(Command):
    target: str | Point
    weapon: int
    mode: int = 0
    spread: tuple[str, ...] = ()
    """Others who share sustained fire."""
    dice: int | None = None
    """Of sustained fire: all of them if left out, and a single shot if 0."""
    aim: str = ""
    """The rule by which it is aimed at one part of the target."""
