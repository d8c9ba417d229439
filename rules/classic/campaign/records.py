"""Everything saved about a gang. Its credits, rating and fighters' profiles derive from these records."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.classic.codex import Engagement, Recruit, codex
from rules.classic.state import BattleState
from rules.core.campaign import LONGEST_NAME, Match, Office, Roster
from rules.core.data import Record

MOST_FIGHTERS = 40
MOST_CARRIED = 20
MOST_STASHED = 200
MOST_CREDITS = 1_000_000
GUILDERS = "guilders"
"""Who holds a fighter that a bounty hunter has handed in."""

Count = Annotated[int, Field(ge=0, le=MOST_CREDITS)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class Item(Record):
    id: int
    kind: str
    value: Count
    """Its part of the rating, fixed when it was got."""
    detail: str = ""
    """The weapon that it is fitted to, the side of a bionic, a special build, or a map's roll."""
    extras: dict[str, JsonValue] = {}
    """A faction's own records."""


class Injury(Record):
    kind: str
    side: Literal["", "left", "right"] = ""
    fingers: Count = 0
    hates: str = ""
    """A faction, or the key of a gang or a fighter."""
    note: str = ""


class Captivity(Record):
    holder: str
    holder_name: str
    since: Count
    """How many games his gang had played."""
    ransom: Count | None = None
    forsaken: bool = False
    looked_up: bool = False
    """A bounty hunter has checked whether he is wanted."""


class Member(Record):
    id: int
    name: Name
    type: str
    origin: str
    """The type he joined as, whose profile he keeps."""
    cost: Count
    xp: Count = 0
    band: Count = 0
    """The highest experience band that he has had his advance for."""
    advances: dict[str, int] = {}
    traits: list[str] = []
    """Skills and power boosts, written as a roster does: ``rapid-fire:lasgun``."""
    injuries: list[Injury] = []
    items: list[Item] = []
    games: Count = 0
    hired: bool = False
    paid_up: bool = False
    """A hired gun's fee for the next game has been paid."""
    sick: bool = False
    meals_missed: Count = 0
    captivity: Captivity | None = None
    fate: str = ""
    """Why he is no longer in the gang."""


class Entry(Record):
    amount: int = Field(ge=-MOST_CREDITS, le=MOST_CREDITS)
    why: str


class Offer(Record):
    id: int
    kind: str
    price: Count


class Purchase(Record):
    """An item or a fighter, by id, that can still be given back."""

    id: int
    paid: Count
    offer: Offer | None = None
    die: Count = 0
    """What a recruit rolled for his starting experience."""


class Task(Record):
    """A step of a sequence that is still to come, with whatever it must remember across a question."""

    name: str
    roster: str = ""
    member: int = 0
    word: str = ""
    via: str = ""
    numbers: list[int] = []


class Casualty(Record):
    member: int
    by: str = ""
    """The key of the enemy who did it, if it was one."""
    by_name: str = ""
    by_enemy: bool = False
    seized: bool = False
    """A bounty hunter has him."""
    stunned: bool = False
    """A power maul did it, so no serious injury follows."""
    roll: int = 0


class Aftermath(Record):
    """What the sequence after a battle needs to know of it, and has worked out so far."""

    enemy: str
    enemy_name: str
    enemy_faction: str
    enemy_leader: str
    enemy_leader_name: str
    casualties: list[Casualty]
    experience: dict[int, int]
    earned_for: dict[int, str] = {}
    """What each one's experience is made of, dice and all."""
    underdog: int = 0
    loot: int = 0
    raided: bool = False
    killed: int = 0
    income: int = 0
    searching: int = 0


class Gang(Roster):
    members: list[Member] = []
    former: list[Member] = []
    stash: list[Item] = []
    territories: list[str] = []
    ledger: list[Entry] = []
    outlaw: bool = False
    games: Count = 0
    offers: list[Offer] = []
    purchases: list[Purchase] = []
    kept_dice: list[Count] = []
    """The experience rolls of recruits who were given back. The next recruits take them."""
    repairing: bool = False
    """The auto-repairer has been tended for the next game."""
    agenda: list[Task] = []
    after: Aftermath | None = None
    last_id: Count = 0
    extras: dict[str, JsonValue] = {}
    """A faction's own records."""

    @property
    def credits(self) -> int:
        return sum(entry.amount for entry in self.ledger)

    @property
    def present(self) -> list[Member]:
        """Those who are not captives."""
        return [member for member in self.members if not member.captivity]

    @property
    def regulars(self) -> list[Member]:
        """Those who are neither captives nor hired guns."""
        return [member for member in self.present if not member.hired]

    @property
    def leader(self) -> Member | None:
        return next((member for member in self.members if codex().types[member.type].leader), None)

    @property
    def aftermath(self) -> Aftermath:
        assert self.after, "this step belongs to the sequence after a battle"
        return self.after

    def member(self, member_id: int) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def key_of(self, member: Member) -> str:
        return f"{self.key}/{member.id}"

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


class Bout(Match):
    """A match between two gangs."""

    steps: list[Task] = []
    stand_in: Gang | None = None
    conditions: list[str] = []
    attacker: str = ""
    captive: str = ""
    """The key of the fighter to be rescued."""
    stake: int = 0
    """The id of an item of the attacker's, which it gets back by winning."""
    absent: list[str] = []
    moods: dict[str, str] = {}
    """What each head wound has brought on, by fighter's key."""
    guests: dict[str, list[Recruit]] = {}
    """Who joins each gang for this battle alone."""
    guests_only: str = ""
    """The gang whose own fighters stay at home."""
    guests_fielded: int = 0
    """How many of that gang's guests fight."""
    engagement: Engagement | None = None
    report: BattleState | None = None


Desk = Office[Gang]
