"""What a Gothic league saves: each player's register, and each match."""

from typing import Literal

from rules.core.campaign import Office
from rules.core.company import Company, Count
from rules.core.data import Record
from rules.core.sequences import Contest, MatchSteps, RosterSteps
from rules.gothic.fleets.register import Keys, Member
from rules.gothic.forces import Engagement
from rules.gothic.state import BattleState

STAND_IN = "stand-in"
Kind = Literal["raid", "major raid", "battle"]


class Favour(Record):
    """What an appeal for other help has granted."""

    kind: str
    member: Count = 0
    trait: str = ""
    """What that member has for its next game."""
    points: Count = 0


class Register(Company):
    """A player's whole fleet. Its ledger counts renown."""

    members: list[Member] = []
    former: list[Member] = []
    systems: list[str] = []
    marks: Keys = []
    """Those that the commander's rank has earned."""
    favours: list[Favour] = []
    repair_points: Count = 0
    reinforcements: list[Count] = []
    """How many are still to be taken from each round of appeals."""
    newcomers: list[Count] = []
    """Reinforcements whose options can still be changed."""
    subplot: str = ""
    """Of the match that it is in. It may be secret, so no card shows it."""

    @property
    def renown(self) -> int:
        return self.credits

    @property
    def available(self) -> list[Member]:
        return [member for member in self.members if member.afloat and not member.withdrawn]

    def member(self, member_id: int | str) -> Member:
        return next(member for member in self.members if member.id == int(member_id))


class Encounter(Contest[Register]):
    """Once the initiative is settled, the first roster attacks."""

    kind: Kind = "raid"
    system: str = ""
    contested: bool = False
    """The system is the defender's, not a neutral one."""
    size: int = 0
    """In points or, in a Cruiser Clash, in cruisers."""
    picked: list[list[int]] = []
    bait: int = 0
    engagement: Engagement | None = None
    report: BattleState | None = None


Desk = Office[Register]
REGISTER_STEPS = RosterSteps[Register]()
ENCOUNTER_STEPS = MatchSteps[Register, Encounter]()
