"""What a player can tell a unit to do. Units, ships and ordnance are named by id."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.engine import Action
from rules.core.geometry import Point
from rules.gothic.profiles import Order

Intent = Literal["close", "broadside", "board", "contact", "away", "toward", "hold", "course"]


class Leg(NamedTuple):
    """So far straight ahead, and then a turn: clockwise, to starboard, is positive."""

    distance: float
    turn: float = 0


@dataclass(frozen=True)
class Command(Action):
    unit: str


@dataclass(frozen=True)
class Place(Command):
    """Deploy a unit about a point."""

    to: Point
    heading: float | None = None


@dataclass(frozen=True)
class GiveOrder(Command):
    """Try for a special order, before moving. The unit still has to be moved."""

    order: Order
    ram: str = ""
    """The ship to ram, on All Ahead Full."""


@dataclass(frozen=True)
class Helm(Command):
    """Move every ship of the unit that has not moved yet, each by a legal course of its own."""

    intent: Intent
    target: str = ""
    """A ship or a unit, for all but ``toward``, ``hold`` and ``course``."""
    to: Point | None = None
    """For ``toward``. A point off the table takes the unit off it."""
    legs: tuple[Leg, ...] = ()
    """For ``course``, which is refused if it is not legal."""
    ship: str = ""
    """Move only this member."""


@dataclass(frozen=True)
class Disengage(Command):
    """Test to leave the battle. A unit that has not moved first makes away from the enemy."""


@dataclass(frozen=True)
class Fire(Command):
    """Fire all that bears on a unit, a hulk or ordnance: batteries, then lances."""

    target: str
    weapons: str = ""
    """Only the weapons of this kind or on this mount. A nova cannon fires only when ``nova`` is named."""
    most: int | None = None
    """Use no more strength than this, and keep the rest for another target."""


@dataclass(frozen=True)
class Launch(Command):
    """Launch one kind of ordnance from every ship of the unit that can."""

    kind: str
    target: str = ""
    """A ship, a unit or a wave. Torpedoes are aimed as near to it as their arc allows."""
    strength: int | None = None
    """From each ship. Bays may launch the rest as another kind this turn, and tubes split a large salvo."""
    fighters: int = 0
    """How much of that strength goes as a fighter escort."""


@dataclass(frozen=True)
class Hold(Command):
    """Hold fire for the rest of the turn."""


@dataclass(frozen=True)
class Direct(Action):
    """Give attack craft or boarding torpedoes their task for the ordnance phases to come."""

    wave: str
    task: Literal["attack", "wait", "recall", "split"] = "attack"
    target: str = ""
    """With ``attack``: an enemy, a friend to patrol, or nothing to let it choose."""
