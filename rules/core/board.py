"""A battlefield as data. It is continuous and has heights; squares are only a way to point."""

import hashlib
from functools import cached_property
from typing import Literal

from pydantic import Field

from rules.core.data import Frozen


class Footprint(Frozen):
    """A rectangle from its north-west corner, or the circle inside it (then width equals depth)."""

    name: str
    x: float
    y: float
    width: float = Field(gt=0)
    depth: float = Field(gt=0)
    round: bool = False


class Block(Footprint):
    """Something solid that stops sight and movement. ``look`` matters only to the map."""

    look: Literal["wall", "building", "tank", "crates", "barrels", "barricade", "pipe", "machine", "pillar"]
    z: float = 0
    height: float = Field(gt=0)
    roof: bool = False
    """Whether models can stand on top."""


class Floor(Footprint):
    """A thin deck with open air beneath it: a gantry or a platform. Never round."""

    z: float = Field(gt=0)


class Ladder(Frozen):
    """Joins two places where a model can stand, about a base's width apart as seen from above."""

    foot: tuple[float, float, float]
    head: tuple[float, float, float]


class Ground(Footprint):
    """A patch at ground level that slows or stops movement, and hides nothing."""

    look: Literal["rubble", "sludge", "pit"]
    going: Literal["difficult", "very-difficult", "impassable"]
    dangerous: bool = False
    """In a game that has the rule, crossing it may cost a model his life."""


class Board(Frozen):
    id: str
    name: str
    width: float = 48
    depth: float = 48
    square: float = 2
    """The side of a lettered square."""
    blocks: tuple[Block, ...] = ()
    floors: tuple[Floor, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    ground: tuple[Ground, ...] = ()

    @cached_property
    def key(self) -> str:
        """Equal for equal boards: what caches of sight lines, paths and pictures are keyed by."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]
