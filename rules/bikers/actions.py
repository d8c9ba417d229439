"""What a player can tell a biker to do."""

from dataclasses import dataclass
from typing import Literal

from rules.bikers.tables import Speed
from rules.classic.actions import Special
from rules.core.geometry import Point

Attack = Literal["", "hit-and-run", "overrun", "drive-by"]


@dataclass(frozen=True)
class Ride(Special):
    to: Point
    speed: Speed
    facing: float | None = None
    """Left out, any turns to spare bring him round toward the enemy."""
    attack: Attack = ""
    victim: str | None = None
    via: Point | None = None
    """From here the route runs straight to its end."""
    brake: Speed | None = None
    jumps: bool = False
    """It jumps a gap even if there is a way round."""
    leaves: bool = False
    """It ends off the table."""
    sure: bool = False
    """It is ridden without being shown first."""

    @property
    def pin(self) -> Literal["walk", "run", "target"]:
        return "target" if self.victim else "walk" if self.speed is Speed.SLOW else "run"


@dataclass(frozen=True)
class Dismount(Special):
    at: Point | None = None
    """A passenger waits until this turn's ride comes nearest to here."""


@dataclass(frozen=True)
class Mount(Special):
    owner: str
    """Whose bike it is."""


@dataclass(frozen=True)
class Repair(Special):
    pass
