"""What a fleet is made of, as it is saved. Profiles and values are worked out from it."""

from typing import Annotated

from pydantic import Field

from rules.core.campaign import LONGEST_NAME
from rules.core.company import Count, Name
from rules.core.data import Record
from rules.core.menus import MOST_PICKS

MOST_MEMBERS = MOST_PICKS
"""A fleet's ships and squadrons are picked for a battle from one menu."""
MOST_SHIPS = 24
"""In one squadron, whatever a league's house rules say."""
RANKED = "ranked"
"""The officer who commands a campaign fleet. He is free, and renown gives him his rank."""

Keys = Annotated[list[str], Field(max_length=40)]


class Design(Record):
    """One ship: a hull and its options."""

    hull: str
    fittings: Keys = []
    damage: Count = 0
    lost: bool = False
    """An escort that has yet to be replaced."""


class Member(Record):
    """A capital ship, or a squadron of escorts: what gains experience, and is picked for a battle whole."""

    id: Count = 0
    name: Name
    ships: list[Design] = Field(min_length=1, max_length=MOST_SHIPS)
    squadron: str = Field(default="", max_length=LONGEST_NAME)
    """The name of the squadron that a capital ship sails in."""
    officer: str = ""
    marks: Keys = []
    rerolls: Count = 0
    """Extra ones, bought for its commander."""
    leadership: int | None = Field(default=None, ge=2, le=10)
    traits: Keys = []
    """What it has gained in a campaign."""
    refits: Count = 0
    games: Count = 0
    withdrawn: bool = False
    fate: str = Field(default="", max_length=LONGEST_NAME)
    """Why it is no longer in the fleet."""

    @property
    def afloat(self) -> list[Design]:
        return [ship for ship in self.ships if not ship.lost]

    @property
    def repairs_needed(self) -> int:
        return sum(1 if ship.lost else ship.damage for ship in self.ships)
