"""A fleet battle as it is saved. The table's corner is 0, 0; x runs east and y south, in centimetres."""

from typing import Literal, NamedTuple

from rules.core.data import Frozen, Record
from rules.core.engine import State
from rules.core.events import Modifier
from rules.core.geometry import Point
from rules.gothic.codex import Effect
from rules.gothic.profiles import Order, OrdnanceType, Profile, Role

WIDTH, DEPTH = 180.0, 120.0
BLAST_RADIUS = 1.25
ORDNANCE_RADIUS = 1.25

Edge = Literal["north", "east", "south", "west"]
Fate = Literal["reserve", "active", "drifting", "blazing", "destroyed", "disengaged", "escaped"]
"""``drifting`` and ``blazing`` are hulks. ``escaped`` is through a blockade."""
Critical = Literal["dorsal", "starboard", "port", "prow", "engines", "fire", "thrusters", "bridge", "shields"]


class Feature(Frozen):
    """A celestial phenomenon: a rectangle about ``at``, or with a radius a disc, or with ``inner`` a ring."""

    kind: Literal["cloud", "asteroids", "rift", "planet"]
    at: Point
    width: float = 0
    depth: float = 0
    radius: float = 0
    inner: float = 0
    well: float = 0
    """How far a planet's or a moon's gravity reaches from its edge."""


class Sky(Record):
    zone: str = "open-space"
    name: str = "open space"
    sunward: Edge = "north"
    glare: bool = False
    """Range shifts are doubled when firing sunward."""
    features: list[Feature] = []
    flares: int = 0
    bursts: int = 0
    flaring: bool = False
    radiation: int = 0
    """What this turn's burst takes off all leadership."""


class Zone(NamedTuple):
    """Where a unit may be placed: a rectangle from its north-west corner."""

    x: float
    y: float
    width: float
    depth: float
    heading: float | None = None
    """The way it must face, if the scenario says."""


class ShipTurn(Record):
    """Cleared at the start of its side's turn."""

    moved: bool = False
    origin: Point | None = None
    """Where its move began."""
    boost: int = 0
    """The distance rolled for All Ahead Full."""
    ramming: str = ""
    boarding: str = ""
    latched: str = ""
    silenced: str = ""
    """Why it can neither fire nor launch."""
    fired: dict[int, int] = {}
    """The strength used so far, by the weapon's place in the profile."""
    launched: dict[str, int] = {}
    """The strength sent out so far, from ``tubes`` and from ``bay``."""
    salvo: tuple[str, float] | None = None
    """The name and heading of a salvo whose other part may still be fired."""


class Ship(Record):
    id: str
    tag: str
    """Its unit's letter, and in a squadron its number."""
    name: str
    side: int
    unit: str
    faction: str
    hull: str
    key: str = ""
    """Empty for a ship that the scenario or a sub-plot added."""
    profile: Profile
    traits: list[str] = []
    effects: dict[Effect, list[Modifier]] = {}
    points: int
    leadership: int
    commander: str = ""
    flagship: bool = False
    hits: int
    """Those it has left."""
    began_with: int
    fate: Fate = "reserve"
    at: Point = Point(0, 0)
    heading: float = 0
    travelled: float = 5
    """In its last move. Under 5 cm, it is shot at as a defence."""
    order: Order | None = None
    braced_until: int = 0
    """The turn at whose end Brace for Impact lapses."""
    criticals: list[Critical] = []
    tubes_loaded: bool = True
    bays_loaded: bool = True
    grappling: str = ""
    """The ship that it boarded, if they have been locked together by a draw."""
    damaged: bool = False
    was_crippled: bool = False
    """It became crippled in this battle, even if it has healed since."""
    struck_by: str = ""
    """The ship that crippled or destroyed it."""
    turn: ShipTurn = ShipTurn()

    @property
    def active(self) -> bool:
        return self.fate == "active"

    @property
    def hulk(self) -> bool:
        return self.fate in ("drifting", "blazing")

    @property
    def present(self) -> bool:
        return self.fate in ("active", "drifting", "blazing")

    @property
    def lost(self) -> bool:
        return self.fate in ("drifting", "blazing", "destroyed")

    @property
    def capital(self) -> bool:
        return self.profile.capital

    @property
    def crippled(self) -> bool:
        """Only a capital ship is ever crippled."""
        return self.hits > 0 and self.hits * 2 <= self.profile.hits and self.capital

    @property
    def radius(self) -> float:
        return self.profile.radius

    def bonus(self, effect: Effect) -> int:
        return sum(each.value for each in self.effects[effect]) if effect in self.effects else 0

    def modifiers(self, effect: Effect) -> list[Modifier]:
        return self.effects.get(effect, [])

    def rules(self, effect: Effect) -> list[str]:
        """The rules that give it an effect. With none, it does not have it."""
        return [each.rule for each in self.effects[effect]] if effect in self.effects else []


class UnitTurn(Record):
    """Cleared at the start of its side's turn."""

    no_orders: str = ""
    """Why it can take no special order."""
    commanded: str = ""
    """A rule under which its special order needs no check."""
    automatic: str = ""
    """A rule under which the bot moves and fires it, and its player cannot."""
    holds: bool = False
    """It is done with this phase."""
    free_choice: bool | None = None
    """The result of its test to fire past the nearest enemy."""
    volleys: list[str] = []
    """``target/kind`` for each volley fired."""
    shaken: list[str] = []
    """The hulks that have rolled for its hits."""
    unbraced: list[str] = []
    """The units that have failed to brace against its fire."""
    navigated: bool | None = None
    """The result of its test to cross asteroids."""
    tried_leaving: bool = False
    failed_brace: bool = False


class Unit(Record):
    """A lone ship or a squadron. Its id is its tag, and a lone ship shares it."""

    id: str
    name: str
    side: int
    ships: list[str]
    key: str = ""
    standby: bool = False
    leaving: bool = False
    """One of its escorts has left, so the rest must try to."""
    swerved: bool = False
    spent: list[str] = []
    """The once-a-battle effects that it has used."""
    turn: UnitTurn = UnitTurn()


class Wave(Record):
    """A torpedo salvo, a wave of attack craft or a mine."""

    id: str
    """Also its tag."""
    side: int
    kind: OrdnanceType
    strength: int
    fighters: int = 0
    """Those that escort a wave of bombers or assault boats."""
    speed: float
    at: Point
    heading: float
    source: str = ""
    """The ship that launched it."""
    target: str = ""
    """A ship or a wave to make for. A friendly ship is one to patrol. Empty, it chooses for itself."""
    waits: bool = False
    """It has been told to stay where it is."""
    fresh: bool = True
    """It has not moved yet."""
    passed: list[str] = []
    """The ships that it cannot attack again this turn."""
    points: int = 0

    def can(self, role: Role) -> bool:
        return role in self.kind.roles

    @property
    def craft(self) -> bool:
        return not self.can("torpedo") and not self.can("mine")


class Subplot(Record):
    rule: str
    """Empty until it is rolled."""
    ships: list[str] = []
    """Those that it names or adds."""
    number: int = 0
    """A limit in turns, or the turn of an effect."""
    done: bool = False
    """Its deed has been done."""
    won: bool | None = None
    """Settled when the battle ends."""


class Fleet(Record):
    """What belongs to a side as a whole."""

    faction: str
    points: int
    key: str = ""
    rerolls: int = 0
    mines: int = 0
    defences_lost: int = 0
    subplot: Subplot | None = None
    check_failed: bool = False
    """It gets no more special orders this turn."""
    damage_taken: int = 0
    ordnance_lost: int = 0
    """The value of bought mines that are gone."""
    victory_points: int = 0
    """Standard victory points in every scenario, set at the end."""
    hulks_captured: int = 0


class Task(NamedTuple):
    """A step of set-up or of a turn that is still to be run."""

    name: str
    side: int = 0
    subject: str = ""


class BattleState(State):
    fleets: tuple[Fleet, Fleet]
    units: dict[str, Unit]
    ships: dict[str, Ship]
    waves: list[Wave] = []
    blasts: list[Point] = []
    sky: Sky = Sky()
    phase: Literal["set-up", "movement", "shooting", "ordnance", "end"] = "set-up"
    agenda: list[Task] = []
    """Run in order whenever no question is open and nobody is placing ships."""
    placing: dict[str, list[Zone]] = {}
    """The units that the active side may still rearrange during set-up."""
    by_hand: tuple[bool, bool] = (False, False)
    launched: int = 0
    facts: dict[str, str] = {}
    """What a scenario or a faction has to remember."""
    house: dict[str, str] = {}

    @property
    def round(self) -> int:
        """The game turn: one turn of each side."""
        return (self.turn + 1) // 2
