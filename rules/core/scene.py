"""What a map shows, as plain data. A game builds it for one viewer, and the application draws it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.board import Board
from rules.core.events import Trace
from rules.core.geometry import Point

Mark = Literal[
    "pinned", "down", "broken", "hidden", "overwatch", "asleep", "hampered", "wounded", "engaged", "spent",
    "sentry", "has loot", "wanted", "on fire", "activated", "blind",
]  # fmt: skip


class Token(NamedTuple):
    tag: str
    """One or two characters on the token, repeated beside the name in menus."""
    name: str
    side: int
    at: Point
    facing: float | None
    shape: Literal["fighter", "counter", "gun", "objective", "monster", "tentacle"] = "fighter"
    marks: tuple[Mark, ...] = ()
    selected: bool = False


class Area(NamedTuple):
    """A cloud that lingers."""

    kind: Literal["smoke", "gas", "plasma"]
    at: Point
    radius: float


class Ring(NamedTuple):
    """A range. ``danger`` rings are faint and many; the others are the selected model's."""

    kind: Literal["range", "danger", "zone"]
    at: Point
    radius: float
    label: str = ""


class Strip(NamedTuple):
    """A rectangular deployment zone."""

    x: float
    y: float
    width: float
    depth: float


class Prize(NamedTuple):
    """Something to be reached, which is not a model."""

    kind: Literal["loot", "captive", "casket", "ammo cache", "frag trap"]
    at: Point
    number: int = 1


class Haven(NamedTuple):
    """Where a side leaves the table, or must bring something."""

    kind: Literal["exit", "home"]
    side: int
    strip: Strip


class Cone(NamedTuple):
    """What a sentry may see."""

    at: Point
    heading: float
    width: float
    radius: float


class Pin(NamedTuple):
    """A numbered destination or target, matching a menu."""

    number: int
    at: Point
    kind: Literal["walk", "run", "target"]


@dataclass(frozen=True)
class Scene:
    board: Board
    title: str
    sides: tuple[str, str]
    tokens: tuple[Token, ...] = ()
    traces: tuple[Trace, ...] = ()
    areas: tuple[Area, ...] = ()
    rings: tuple[Ring, ...] = ()
    strips: tuple[Strip, ...] = ()
    pins: tuple[Pin, ...] = ()
    prizes: tuple[Prize, ...] = ()
    havens: tuple[Haven, ...] = ()
    cones: tuple[Cone, ...] = ()
    zoom: bool = False
    """Show only the part of the board around the selected token and the pins."""
