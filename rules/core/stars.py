"""What a star map shows, as plain data. A game builds it for one viewer, and the application draws it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.board import Board
from rules.core.events import Trace
from rules.core.geometry import Point

Size = Literal["escort", "cruiser", "battleship", "defence"]
Look = Literal["ram", "blade", "living"]
Signal = Literal[
    "all ahead full", "new heading", "burn retros", "lock on", "reload", "braced", "on instinct", "standby",
    "boarding", "crippled", "wounded", "on fire", "critical", "flagship",
]  # fmt: skip


class Hull(NamedTuple):
    tag: str
    unit: str
    """The tag of its squadron, or its own."""
    side: int
    at: Point
    heading: float
    size: Size
    look: Look
    hits: tuple[int, int] = (1, 1)
    """Those left, and those it has when whole."""
    shields: tuple[int, int] = (0, 0)
    """Those working, and those it has."""
    signals: tuple[Signal, ...] = ()
    hulk: bool = False
    selected: bool = False
    name: str = ""
    """Its unit's."""


class Salvo(NamedTuple):
    kind: Literal["torpedoes", "fighters", "bombers", "assault boats", "mine"]
    side: int
    at: Point
    heading: float
    strength: int
    run: float = 0
    """How far it will fly straight ahead, if it cannot steer."""
    selected: bool = False
    name: str = ""
    """What the log calls it, if not by its kind."""


class Phenomenon(NamedTuple):
    """A rectangle about ``at``, or with a radius a disc, or with ``inner`` a ring."""

    kind: Literal["cloud", "asteroids", "rift", "planet"]
    at: Point
    width: float = 0
    depth: float = 0
    radius: float = 0
    inner: float = 0
    well: float = 0
    """How far its gravity reaches from its edge."""


class Arc(NamedTuple):
    """A quarter circle that a selected ship's weapons cover. Only those with a label are outlined."""

    at: Point
    heading: float
    radius: float
    label: str = ""


class Reach(NamedTuple):
    """Circles round a ship, each with its radius and its label."""

    name: str
    side: int
    at: Point
    circles: tuple[tuple[float, str], ...]


class Berth(NamedTuple):
    """A deployment zone or, as an ``exit``, where a side makes for. From its north-west corner."""

    x: float
    y: float
    width: float
    depth: float
    exit: bool = False


class Waypoint(NamedTuple):
    """A numbered course or target, matching a menu."""

    number: int
    at: Point
    kind: Literal["course", "target"]
    heading: float | None = None
    path: tuple[Point, ...] = ()


@dataclass(frozen=True)
class StarScene:
    board: Board
    """Empty: it gives only the table's name, its size and its squares."""
    title: str
    sides: tuple[str, str]
    hulls: tuple[Hull, ...] = ()
    salvoes: tuple[Salvo, ...] = ()
    blasts: tuple[Point, ...] = ()
    phenomena: tuple[Phenomenon, ...] = ()
    traces: tuple[Trace, ...] = ()
    arcs: tuple[Arc, ...] = ()
    reaches: tuple[Reach, ...] = ()
    berths: tuple[Berth, ...] = ()
    pins: tuple[Waypoint, ...] = ()
    sunward: float = 0
    """The heading toward the sun."""
    glare: bool = False
    """The sun is near enough to spoil aim."""
