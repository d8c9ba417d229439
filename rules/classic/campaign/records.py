"""Everything saved about a gang. Its credits, rating and fighters' profiles derive from these records."""

from typing import Literal

from pydantic import JsonValue

from rules.classic.codex import Engagement, Recruit, WeaponType
from rules.classic.state import BattleState
from rules.core.campaign import Office
from rules.core.company import Company, Name
from rules.core.company import Count as Count
from rules.core.company import Task as Task
from rules.core.data import Record
from rules.core.sequences import Contest

MOST_FIGHTERS = 40
MOST_CARRIED = 20
MOST_STASHED = 200
GUILDERS = "guilders"
"""Who holds a fighter that a bounty hunter has handed in."""


class Item(Record):
    id: int
    kind: str
    value: Count
    """Its part of the rating, fixed when it was got."""
    detail: str = ""
    """The weapon that it is fitted to, the side of a bionic, a special build, or a map's roll."""
    name: str = ""
    """What it is called, if its kind is unlisted."""
    weapon: WeaponType | None = None
    """The profile that its player gave an unlisted item."""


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
    type_name: str = ""
    """What an imported fighter is, if that is none of the known types. He plays as a ganger."""
    own_kit: bool = False
    """An imported hired gun has his own items, in place of his type's."""
    unlisted: dict[str, list[str]] = {}
    """Imported skills and injuries that have no effect here, by heading."""
    notes: str = ""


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


class Gang(Company):
    members: list[Member] = []
    former: list[Member] = []
    stash: list[Item] = []
    territories: list[str] = []
    outlaw: bool = False
    offers: list[Offer] = []
    purchases: list[Purchase] = []
    kept_dice: list[Count] = []
    """The experience rolls of recruits who were given back. The next recruits take them."""
    repairing: bool = False
    """The auto-repairer has been tended for the next game."""
    after: Aftermath | None = None
    extras: dict[str, JsonValue] = {}
    """A faction's own records."""
    house_name: str = ""
    """An imported gang's house, if its faction is unlisted."""
    unlisted: dict[str, list[str]] = {}
    """Imported territories that have no effect here, by heading."""
    notes: str = ""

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
        return next((member for member in self.members if member.type == "leader"), None)

    @property
    def aftermath(self) -> Aftermath:
        assert self.after, "this step belongs to the sequence after a battle"
        return self.after

    def member(self, member_id: int) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def key_of(self, member: Member) -> str:
        return f"{self.key}/{member.id}"


class Bout(Contest[Gang]):
    """A match between two gangs."""

    conditions: list[str] = []
    attacker: str = ""
    captive: str = ""
    """The key of the fighter to be rescued."""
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
