"""What a player can tell a gang or a fighter to do. Models are named by id."""

from dataclasses import dataclass
from typing import Literal

from rules.core.engine import Action
from rules.core.geometry import Point
from rules.modern.grips import Grip
from rules.modern.routes import Way


@dataclass(frozen=True)
class Rest(Action):
    """Pass with everyone who is still Ready."""


@dataclass(frozen=True)
class GiveWay(Action):
    """Choose to fail the next bottle test, or think better of it."""


@dataclass(frozen=True)
class Withdraw(Action):
    pass


@dataclass(frozen=True)
class Command(Action):
    """The first command of a Ready fighter begins his activation."""

    fighter: str


@dataclass(frozen=True)
class Place(Command):
    to: Point


@dataclass(frozen=True)
class HoldBack(Command):
    pass


@dataclass(frozen=True)
class Lead(Command):
    """Name a group activation."""

    followers: tuple[str, ...]


@dataclass(frozen=True)
class Finish(Command):
    """End his activation. For one who is broken or on fire, this is all of it."""


@dataclass(frozen=True)
class Go(Command):
    to: Point
    pace: Literal["move", "double", "cover", "crawl"] = "move"
    """``double`` is two Move actions along one route, and ``cover`` is Take Cover."""
    way: Way = ""
    facing: float | None = None
    casket: str = ""
    """The one that he carries along."""


@dataclass(frozen=True)
class Face(Command):
    facing: float


@dataclass(frozen=True)
class StandUp(Command):
    pass


@dataclass(frozen=True)
class Aim(Command):
    pass


@dataclass(frozen=True)
class Shoot(Command):
    """From a pinned fighter, this is Blind Fire."""

    target: str | Point
    weapon: int
    mode: int = 0
    aim: bool = False
    """Take the Aim action first."""
    twin: int | None = None
    """A second sidearm."""
    spread: tuple[str, ...] = ()
    """Others who share Rapid Fire hits."""
    dice: int | None = None
    """Of Rapid Fire: all of them if left out."""


@dataclass(frozen=True)
class Reload(Command):
    weapon: int


@dataclass(frozen=True)
class Charge(Command):
    target: str
    way: Way = ""
    grip: Grip | None = None
    """Left out, his best."""


@dataclass(frozen=True)
class Fight(Command):
    targets: tuple[str, ...]
    grip: Grip | None = None


@dataclass(frozen=True)
class Retreat(Command):
    pass


@dataclass(frozen=True)
class CoupDeGrace(Command):
    target: str


@dataclass(frozen=True)
class Open(Command):
    casket: str
    how: Literal["bypass", "smash"]


@dataclass(frozen=True)
class PlayCard(Command):
    card: str
