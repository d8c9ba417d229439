"""Everything saved about a classic battle.

A fighter carries his own copy of his profile and weapons, and the battle its own copy of the board, so a
later change to the shipped data never alters a battle in progress.
"""

from typing import Any, Literal, NamedTuple

from pydantic import Field, SerializeAsAny, field_validator

from rules.classic.profiles import Effect, Mode, Never, Profile, WeaponKind
from rules.core.board import Board
from rules.core.data import Frozen, Record, packs
from rules.core.engine import State
from rules.core.geometry import Point
from rules.core.scene import Mark, Strip
from rules.core.strides import Step as Step

Condition = Literal["reserve", "standing", "pinned", "down", "out"]
Pace = Literal["still", "walk", "run", "charge", "crawl", "flee", "follow-up", "withdraw"]
Phase = Literal["set-up", "charges", "movement", "shooting", "hand-to-hand", "recovery"]

SECRET = "secret/"
"""Starts the key of a fact or an extra, or the topic of a question, that views hide."""
EXTRAS: dict[str, type[Record]] = {}
"""The kinds of record that factions keep in ``Fighter.extras``. Battles are saved with these keys."""


class Weapon(Record):
    rule: str
    name: str
    kind: WeaponKind
    modes: tuple[Mode, ...]
    built_in: bool = False
    """Part of a suit or a machine: it takes no hand."""
    attachments: tuple[str, ...] = ()
    """The rules of what is fitted to it."""
    lost: Literal["", "out of ammo", "exploded", "destroyed", "unusable"] = ""
    """It is unusable for want of hands."""
    reloaded: bool = False
    """Its reload has passed an ammo roll for it."""
    ready_on: int = 0
    """The first turn in which it can fire again."""

    def label(self, mode: Mode) -> str:
        return f"{self.name} ({mode.name})" if mode.name else self.name


class Status(Frozen):
    """Something that hampers a fighter for a while. It is kept under the id of its rule."""

    label: str
    mark: Mark = "hampered"
    acts: bool = True
    crawls: bool = False
    """He can do nothing but crawl."""
    helpless: bool = False
    """He notices nothing, and is hit automatically in hand-to-hand."""
    until: int | None = None
    """It ends with this turn."""
    limit: int | None = None
    """The house value that it holds him to: his WS and BS if he is blinded, or the inches that he crawls."""


class Turn(Record):
    """What a fighter has done since the start of his side's latest turn."""

    pace: Pace = "still"
    distance: float = 0
    moved: bool = False
    """His move is used up, even if he went nowhere."""
    busy: str = ""
    """Why he cannot shoot, as in ``Kane <busy>``."""
    walks: bool = False
    """He has used his shot for something else, and so cannot give it up to run."""
    shots: list[int] = []
    """The weapons fired, by their place in his list."""
    faced: bool = False
    over_obstacle: bool = False
    began_pinned: bool = False
    treated: bool = False
    restrained: bool = False
    """He has mastered his frenzy."""
    waded: bool = False
    """He has moved over toxic ground."""
    stays: bool = False
    holds_fire: bool = False
    """Like ``stays``, it only takes him off the list of those waiting for orders."""


class Line(NamedTuple):
    """A grapnel's wire, which serves for one turn."""

    start: Point
    end: Point
    turn: int


class Tether(NamedTuple):
    """A place that he will not leave."""

    at: Point
    radius: float
    """From centre to centre."""
    why: str
    """As in ``Kane <why>``."""


class Award(NamedTuple):
    points: int
    reason: str


class Fighter(Record):
    id: str
    tag: str
    name: str
    side: int
    kind: str
    """The id of his type, such as ``ganger``."""
    key: str = ""
    """Who he is in a league."""
    captive: bool = False
    profile: Profile
    armour: int | None = None
    close_strength: dict[str, int] = {}
    """Added to his Strength in hand-to-hand only, by rule."""
    value: int = 0
    leader: bool = False
    device: bool = False
    """A machine: it is never pinned or injured, takes no tests, and is not one of the gang."""
    traits: dict[str, str] = {}
    """Skills, equipment and special rules by rule id, each with what was chosen for it, if anything."""
    never: dict[Never, str] = {}
    """What does not apply to him, each with the rule that says so."""
    extras: dict[str, SerializeAsAny[Record]] = {}
    weapons: list[Weapon] = []
    grafts: int = 0
    """The hands that weapons have replaced."""
    grip: tuple[tuple[int, int], ...] | None = None
    """The weapons and modes that his player chose for hand-to-hand."""
    owner: str | None = None
    """The fighter that a device is tied to. Only its own side may know."""

    at: Point = Point(0, 0)
    facing: float = 0
    mounted: bool = False
    """He rides something, and its faction's rules move him."""
    carried_by: str | None = None
    """He rides behind that fighter, and is part of his model."""
    tether: Tether | None = None
    condition: Condition = "reserve"
    left: bool = False
    """He has left the table by choice, and is in reserve for good."""
    wounds: int
    flesh_wounds: int = 0
    broke_on: int | None = None
    hidden: bool = False
    overwatch: bool = False
    statuses: dict[str, Status] = {}
    foes: list[str] = []
    """Those he is in hand-to-hand with."""
    fought: list[str] = []
    """Those he has already fought a round with in this combat."""
    used: list[str] = []
    """Rules that work once a battle."""
    turn: Turn = Field(default_factory=Turn)
    last_distance: float = 0
    clipped_at: Point | None = None
    """Where he fastened his clip harness."""
    line: Line | None = None
    arrives: str = ""
    """The rule that keeps him out of the set-up and brings him on later."""

    wounding_hits: int = 0
    taken_out_by: str | None = None
    taken_out_with: str | None = None
    taken_out_close: bool = False
    """It happened in hand-to-hand."""
    tallies: dict[str, int] = {}
    """What a scenario counts for him, such as loot."""
    experience: list[Award] = []

    @field_validator("extras", mode="before")
    @classmethod
    def _typed_extras(cls, saved: dict[str, Any]) -> dict[str, Record]:
        packs()
        return {key: EXTRAS[key].model_validate(extra) for key, extra in saved.items()}

    def has(self, rule: str) -> bool:
        return rule in self.traits

    @property
    def present(self) -> bool:
        return self.condition not in ("reserve", "out")

    @property
    def up(self) -> bool:
        """Neither down nor out of action."""
        return self.condition in ("standing", "pinned")

    @property
    def broken(self) -> bool:
        return self.broke_on is not None

    @property
    def helpless(self) -> bool:
        return bool(self.statuses) and any(status.helpless for status in self.statuses.values())

    @property
    def alert(self) -> bool:
        """Up and aware of what goes on around him."""
        return self.up and not self.helpless

    @property
    def ws(self) -> int:
        return self._impaired(self.profile.ws)

    @property
    def bs(self) -> int:
        return self._impaired(self.profile.bs)

    def _impaired(self, skill: int) -> int:
        skill -= self.flesh_wounds
        if blinded := self.statuses.get("classic.photon-flash"):
            skill = min(skill, 1 if blinded.limit is None else blinded.limit)
        return max(0, skill)

    @property
    def frenzied(self) -> bool:
        return self.has("classic.frenzy") and not self.turn.restrained

    def sides(self, injury: str) -> set[str]:
        """Which of left and right an injury has struck."""
        side = self.traits.get(injury)
        return {"left", "right"} if side == "both" else {side} if side else set()

    @property
    def hands(self) -> int:
        return max(0, 2 - len(self.sides("classic.lost-hand")) - self.grafts)

    @property
    def sound_arms(self) -> int:
        """Those with a hand and no wound."""
        return 2 - len(self.sides("classic.lost-hand") | self.sides("classic.arm-wound"))

    @property
    def initiative(self) -> int:
        return (self.profile.i + 1) // 2 if self.has("classic.carapace-armour") else self.profile.i

    @property
    def attacks(self) -> int:
        return self.profile.a + self.has("classic.bionic-leg")

    def carries(self, *kinds: WeaponKind) -> bool:
        return any(
            weapon.kind in kinds and not weapon.built_in and weapon.lost in ("", "out of ammo")
            for weapon in self.weapons
        )


class Watch(NamedTuple):
    """The moment of a move at which a fighter on overwatch means to fire, and with what."""

    step: int
    weapon: int
    mode: int


class Move(Record):
    """A move under way. The first step is where it began."""

    fighter: str
    pace: Pace
    steps: list[Step]
    done: int = 0
    rules: tuple[str, ...] = ()
    hide: bool = False
    facing: float | None = None
    target: str | None = None
    """Whom its last step touches: an enemy to fight, or a friend to treat."""
    over_obstacle: bool = False
    watches: dict[str, Watch] = {}
    told_as: tuple[str, str] | None = None
    """The rule and the verb for the log, in place of those of its pace."""


class Cloud(Record):
    rule: str
    effect: Effect
    at: Point
    radius: float
    mode: Mode
    fading: bool = False
    source: str | None = None
    """The fighter who trails it. It is never rolled for, and halts nobody."""


class Zone(Frozen):
    """Where a model may be set up. Every limit that is given applies."""

    rule: str
    text: str
    """As in ``Kane must be set up <text>``."""
    ideal: Point
    """Automatic deployment keeps close to this."""
    strip: Strip | None = None
    centre: Point | None = None
    near: tuple[str, ...] = ()
    radius: float = 0
    """From the centre, or from any one of those named in ``near``."""
    clear: float = 0
    """The least distance from any enemy."""
    sight: Literal["any", "covered", "unseen"] = "any"
    level: Literal["any", "ground", "raised"] = "any"
    hidden: bool = False


class Marker(Record):
    """Something on the table that is not a model, and cannot be attacked."""

    kind: Literal["loot", "captive"]
    at: Point
    prisoner: Fighter | None = None
    finder: str | None = None
    """Who has moved over it in the action under way."""


class SetupStep(NamedTuple):
    name: str
    side: int = 0


class Spoils(Record):
    """What a finished battle means for a campaign, besides experience and casualties."""

    loot: list[int] = [0, 0]
    """The counters that each side recovered."""
    income: list[int] = [0, 0]
    """Credits that join each side's income."""
    seizes: int | None = None
    """The side that takes one of the other's territories."""
    raided: int | None = None
    """The side whose best territory was wrecked."""
    rescued: bool = False
    new_camp: str = ""
    """The territory that side 1 must move to."""


class BattleState(State):
    board: Board
    factions: tuple[str, str]
    ratings: tuple[int, int]
    by_hand: tuple[bool, bool]
    fighters: list[Fighter]
    jammed: int | None = None
    """The side whose detection gear does not work."""
    phase: Phase = "set-up"
    setup: list[SetupStep] = []
    """The steps of the set-up that are still to come."""
    placing: dict[str, Zone] = {}
    """The models that the active side may still re-place."""
    groups: list[list[str]] = []
    """Parties picked during the set-up."""
    party_size: int = 0
    free_groups: int = 0
    """How many groups may set up where they like."""
    edge: str = ""
    """The table edge that was chosen."""
    exit: str = ""
    """The edge by which side 0 may leave the table."""
    homes: tuple[str, str] | None = None
    """Each side's own edge, where that matters after the set-up."""
    markers: list[Marker] = []
    reinforcements: list[list[Fighter]] = []
    """Side 1's groups that have yet to arrive. They are not among the fighters until they do."""
    quiet: bool = False
    """Side 1 has sentries out, and the alarm has not been raised."""
    move: Move | None = None
    clouds: list[Cloud] = []
    keys: tuple[str, str] = ("", "")
    """Who the gangs are in a league."""
    perks: tuple[list[str], list[str]] = ([], [])
    perks_used: tuple[list[str], list[str]] = ([], [])
    """Those that work once a battle."""
    conditions: tuple[str, ...] = ()
    house: dict[str, str] = {}
    facts: dict[str, str] = {}
    """What a scenario remembers, such as its mission. No view shows a key that starts ``secret/``."""
    spoils: Spoils = Field(default_factory=Spoils)

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2
