"""Everything saved about a modern battle. Who is engaged with whom follows from where they stand."""

from typing import Literal

from rules.core.board import Board
from rules.core.data import Record
from rules.core.engine import State
from rules.core.geometry import Point
from rules.modern.profiles import Profile, Rank, Weapon

Role = Literal["fighter", "monster", "lair", "casket", "ammo cache", "frag trap"]
Condition = Literal["reserve", "standing", "pinned", "down", "out", "fled"]
"""``down`` is seriously injured. A monster in ``reserve`` is underground."""

ON_TABLE = ("standing", "pinned", "down")
ACTIONS = 2


class Carried(Record):
    """A weapon in a fighter's hands. The lists hold numbers of its modes."""

    weapon: Weapon
    dry: list[int] = []
    """Out of ammo, until reloaded."""
    spent: list[int] = []
    """Of no more use in this battle."""
    used_up: list[int] = []
    """Limited ammunition that has run out, and leaves the roster."""
    rerolled: bool = False
    """Master-crafted has been used."""

    def loaded(self, mode: int) -> bool:
        return mode not in self.dry and mode not in self.spent


class Fighter(Record):
    """Anything with a base: a gang's fighter, a monster or a marker."""

    id: str
    tag: str
    name: str
    side: int
    role: Role = "fighter"
    title: str = ""
    rank: Rank = "ganger"
    key: str = ""
    value: int = 0
    profile: Profile
    hide: int | None = None
    """A save that is his own, and comes from no gear."""
    weapons: list[Carried] = []
    gear: list[str] = []
    skills: list[str] = []
    unknown: list[str] = []

    at: Point = Point(0, 0)
    facing: float = 0
    condition: Condition = "reserve"
    wounds: int
    flesh_wounds: int = 0
    ready: bool = False
    broken: bool = False
    burning: bool = False
    webbed: bool = False
    blind: bool = False
    loses_ready: bool = False
    """He was blinded after he had acted, and so is not Ready next round."""
    concussed: bool = False
    disarmed: bool = False
    scrambled: bool = False
    """He was pinned when he was engaged, and counts as having turned."""
    boosted: bool = False
    """His bio-booster has been used."""

    took_part: bool = False
    xp: int = 0
    """Earned in this battle."""
    lasting: int = 0
    """Lasting injury rolls owed."""
    felled_by: str = ""
    """Who put him out of action."""
    fled_down: bool = False
    """He left the table seriously injured."""

    @property
    def present(self) -> bool:
        return self.condition in ON_TABLE

    @property
    def prone(self) -> bool:
        return self.condition in ("pinned", "down")

    @property
    def creature(self) -> bool:
        """It fights, and has to be kept clear of."""
        return self.role in ("fighter", "monster")

    @property
    def toughness(self) -> int:
        return self.profile.t - self.flesh_wounds

    @property
    def initiative(self) -> int:
        worse = 2 * self.concussed + ("heavy-carapace" in self.gear)
        return self.profile.i and max(self.profile.i, min(6, self.profile.i + worse))


class Activation(Record):
    fighter: str
    actions: int = ACTIONS
    """Those that are left."""
    done: list[str] = []
    """The Basic actions that he has taken."""
    to_hit: int = 0
    """What a tactics card adds to his hit rolls."""
    checked: list[str] = []
    """The lairs that have had their roll against him."""
    credited: dict[str, int] = {}
    """The experience earned in it, by ``<attacker>/<victim>``. Those who strike back earn some too."""


class Camp(Record):
    """A side, apart from its fighters."""

    faction: str
    key: str = ""
    cards: list[str] = []
    """Its unplayed tactics: the codex's ids, or the names of a league's own. They are secret."""
    bottled: bool = False
    giving_way: bool = False
    """It has chosen to fail its next bottle test."""
    withdrawn: bool = False
    begun: bool = False
    """It has activated someone this round."""
    resting: bool = False
    """It passes for the rest of this round."""

    credits: int = 0
    """This and what follows are what it takes home."""
    reputation_gained: int = 0
    reputation_lost: int = 0
    titles: list[str] = []


class Task(Record):
    """Something that is still to be settled, by the name of the function that settles it."""

    name: str
    side: int = 0
    who: str = ""
    other: str = ""
    word: str = ""
    at: Point | None = None


class Placing(Record):
    """Models that the bot has set down, and that a player may now put elsewhere."""

    side: int
    zone: str
    models: list[str]
    anchor: Point | None = None


class BattleState(State):
    """``turn`` is the round."""

    board: Board
    house: dict[str, str] = {}
    league_cards: list[str] = []
    by_hand: tuple[bool, bool] = (False, False)
    camps: tuple[Camp, Camp]
    fighters: list[Fighter]
    """The two gangs."""
    others: list[Fighter] = []
    """Monsters and markers."""
    smoke: list[Point] = []
    edges: tuple[str, str] = ("south", "north")

    phase: Literal["set-up", "priority", "action", "end"] = "set-up"
    priority: int | None = None
    due: int = 0
    """The side whose activation it is, or is next."""
    activation: Activation | None = None
    group: list[str] = []
    """Those of a group activation who have yet to act."""
    agenda: list[Task] = []
    placing: Placing | None = None

    tallies: dict[str, int] = {}
    """What a scenario counts as it goes."""
    facts: dict[str, str] = {}
    """What its result and rewards read. The board fills these in, or the report of a table game does."""
