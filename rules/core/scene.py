"""What a map shows, as plain data. A game builds it for one viewer, and the application draws it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.board import Board
from rules.core.events import Trace
from rules.core.geometry import Point

Mark = Literal[
    "pinned", "down", "broken", "hidden", "overwatch", "asleep", "hampered", "wounded", "engaged", "spent",
    "sentry", "has loot", "wanted", "on fire", "activated", "blind",
    "no signal",
]  # fmt: skip
PrizeKind = Literal["loot", "captive", "casket", "ammo cache", "frag trap"]


class Vehicle(NamedTuple):
    heading: float
    speed: int
    """In bands: 0 at a standstill."""
    state: Literal["ridden", "riderless", "wrecked"] = "ridden"
    passenger: str = ""
    """The tag of whoever rides behind."""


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
    vehicle: Vehicle | None = None


class Area(NamedTuple):
    """A cloud that lingers."""

    kind: Literal["smoke", "gas", "plasma"]
    at: Point
    radius: float


class Ring(NamedTuple):
    """A range. ``danger`` rings are faint and many; the others are the selected model's."""

    kind: Literal["range", "danger", "zone", "control"]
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

    kind: PrizeKind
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


class RouteMark(NamedTuple):
    kind: Literal["skid", "jump", "strike"]
    at: Point
    rolls: int = 1


class RoutePlan(NamedTuple):
    """A route that a player has yet to commit to, with the places where it takes dice."""

    points: tuple[Point, ...]
    facing: float
    marks: tuple[RouteMark, ...] = ()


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
    route: RoutePlan | None = None
    zoom: bool = False
    """Show only the part of the board around the selected token and the pins."""
