"""How a model gets about, and the route that it takes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.geometry import Point

LegKind = Literal["walk", "vault", "ladder", "climb", "fly", "jump", "leap"]


@dataclass(frozen=True)
class Mobility:
    """The defaults are a person on foot."""

    barrier_cost: float = 2.0
    """Extra inches to cross a barrier 1" to 2" high, or a lower one that is 1" or more wide."""
    ladders: bool = True
    climbs: bool = False
    """Changes level at any edge, paying the height."""
    climb_rate: float = 1
    """What an inch of such a climb costs."""
    flies: bool = False
    """Ignores ground and barriers and passes over the rest, paying 2 an inch up and a half down."""
    jumps: bool = False
    """May step off any edge, paying nothing for the drop."""
    leap: float = 0
    """The widest gap crossed to a raised surface that is no higher. A leaper pays nothing for barriers."""
    berth: float = 0
    """How far he keeps from the bases that he must avoid."""

    @property
    def vault_cost(self) -> float:
        return 0.0 if self.leap or self.flies else self.barrier_cost


class Leg(NamedTuple):
    """A straight part of a route. Along a walk, every inch costs the same."""

    to: Point
    cost: float
    kind: LegKind


class Route(NamedTuple):
    start: Point
    legs: tuple[Leg, ...]
    cost: float

    @property
    def end(self) -> Point:
        return self.legs[-1].to if self.legs else self.start
