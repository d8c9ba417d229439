"""Everything saved about a modern gang. Its credits, rating and fighters' profiles derive from these."""

from rules.core.campaign import Office
from rules.core.company import Company, Count, Name
from rules.core.data import Record
from rules.core.sequences import Contest, MatchSteps, RosterSteps
from rules.modern.codex import Engagement
from rules.modern.profiles import Profile, Rank, Weapon
from rules.modern.state import BattleState

MOST_FIGHTERS = 40
MOST_CARRIED = 30
MOST_STASHED = 200
STAND_IN = "stand-in"
"""The key of every gang that the bot makes up."""


class Item(Record):
    id: int
    kind: str
    """A weapon or gear of the codex, or ``unlisted``."""
    value: Count
    """Its part of the rating, fixed when it was got."""
    name: str = ""
    """What an unlisted item is called."""
    weapon: Weapon | None = None
    """Its player's own profile for it."""
    fixed: bool = False
    """It came with its fighter, and cannot be moved or sold."""


class Injury(Record):
    kind: str
    steps: dict[str, int] = {}
    """What it did to each characteristic: -1 is a step worse. One already at its limit is left out."""
    against: str = ""
    """The key of the gang that a Bitter Enmity is with."""
    against_name: str = ""


class Advance(Record):
    what: str
    """A characteristic, ``skill``, or the rank that it promoted to."""
    value: Count
    steps: int = 1


class Captivity(Record):
    holder: str
    holder_name: str
    since: Count
    """How many games the fighter's own gang had played."""


class Member(Record):
    id: int
    name: Name
    type: str = ""
    """The codex's id, if it has this kind of fighter."""
    type_name: str
    rank: Rank
    profile: Profile
    """Before advances and injuries."""
    cost: Count
    xp: Count = 0
    """Not yet spent."""
    kills: Count = 0
    games: Count = 0
    advances: list[Advance] = []
    earlier_advances: Count = 0
    """Those from before the gang came here, which are in its profile and cost."""
    skills: list[str] = []
    injuries: list[Injury] = []
    items: list[Item] = []
    unlisted: dict[str, list[str]] = {}
    """Names with no effect in play, under headings such as ``Skills``."""
    recovery: bool = False
    convalescence: bool = False
    critical: bool = False
    """Waiting for the Doc."""
    acted: bool = False
    """A Leader's or Champion's post-battle action has been used."""
    captivity: Captivity | None = None
    fate: str = ""
    """Why the fighter is no longer in the gang."""
    notes: str = ""

    @property
    def commands(self) -> bool:
        return self.rank in ("leader", "champion")


class Purchase(Record):
    """An item or a fighter, by id, that can still be given back."""

    id: int
    paid: Count


class Gang(Company):
    house_name: str = ""
    """What its house is called, if the faction is ``unlisted``."""
    members: list[Member] = []
    former: list[Member] = []
    stash: list[Item] = []
    reputation: Count = 1
    """With its Settlement's."""
    territories: list[str] = []
    """By name: those that it holds besides the Settlement that every gang has."""
    titles: list[str] = []
    """One that it has won twice is here twice."""
    purchases: list[Purchase] = []
    notes: str = ""

    @property
    def present(self) -> list[Member]:
        """Those who are not captives."""
        return [member for member in self.members if not member.captivity]

    @property
    def leader(self) -> Member | None:
        return next((member for member in self.members if member.rank == "leader"), None)

    def member(self, member_id: int) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def key_of(self, member: Member) -> str:
        return f"{self.key}/{member.id}"


class Bout(Contest[Gang]):
    """A match between two gangs."""

    engagement: Engagement | None = None
    report: BattleState | None = None


Desk = Office[Gang]
GANG_STEPS = RosterSteps[Gang]()
BOUT_STEPS = MatchSteps[Gang, Bout]()
