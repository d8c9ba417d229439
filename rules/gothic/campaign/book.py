"""The campaign's data, as a league's house rules have it."""

from collections.abc import Callable
from typing import Literal

from rules.core.data import Frozen, read_sections
from rules.core.house import House, overridden, per_house
from rules.core.tables import Table
from rules.gothic.campaign.records import Desk, Register


class Rank(Frozen):
    title: str = ""
    leadership: int = 8
    rerolls: int = 1
    marks: int = 0
    repairs: int = 0
    """Repair points that need no system."""


class Navy(Frozen):
    points: int
    """The most that a new register is worth."""
    ranks: tuple[Rank, ...]
    """One for each band of renown."""


class Bands(Frozen):
    least: tuple[int, ...]
    appeals: tuple[int, ...]


class SystemType(Frozen):
    name: str
    repairs: tuple[int, ...]
    rolled: bool = False
    """Its figure is added to a D6, for at least 1."""


class FavourType(Frozen):
    name: str
    lasts: bool = False
    """Otherwise it is spent in the next game."""
    to: Literal["fleet", "chosen", "flagship", "officers"] = "fleet"
    ships: int = 1
    traits: tuple[str, ...] = ()
    allies: str = ""
    """Ships that join free, as a player would type them."""
    cuts: Literal["", "fleet", "defences"] = ""
    """What the enemy loses D6 x 30 points of."""


class Book(Frozen):
    bands: Bands
    navies: dict[str, Navy]
    systems: dict[str, SystemType]
    appeals: dict[str, int]
    """The roll that each needs."""
    favours: dict[str, FavourType]
    rolls: dict[str, Table[str]]


@per_house
def _read(house: House) -> Book:
    data = overridden(book().model_dump(mode="json"), house) if house else read_sections("campaign-gothic")
    return Book.model_validate(data)


def book(house: House | None = None) -> Book:
    return _read(house)


def band_of(register: Register) -> int:
    return max(0, sum(register.renown >= least for least in book().bands.least) - 1)


def rank_of(register: Register, house: House) -> Rank:
    return book(house).navies[register.faction].ranks[band_of(register)]


def roll_for_new(office: Desk, table: str, allowed: Callable[[str], bool]) -> tuple[str, str]:
    """Roll until a row is allowed. Gives the rolls in words and the row, or two blanks if none is."""
    rolls, totals = book(office.house).rolls[table], []
    while any(map(allowed, rolls.rows.values())):
        total, row = rolls.roll(office.dice)
        totals.append(str(total))
        if allowed(row):
            return ", then ".join(totals), row
    return "", ""
