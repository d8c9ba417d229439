"""The campaign's data, and rolling on its tables, as a league's house rules have them."""

from collections.abc import Callable
from typing import Literal

from rules.classic.campaign.records import Desk, Gang
from rules.classic.codex import Listed, codex
from rules.core.data import Frozen, read_sections
from rules.core.house import House, figure, overridden, per_house

_MOST_ROLLS = 1000


class Faction(Frozen):
    name: str
    types: tuple[str, ...]
    """Those that it can recruit."""
    skills: dict[str, tuple[str, ...]] = {}
    """The skill tables open to each type."""
    ways: str = "house"
    bands: str = "gang"
    ranks: dict[str, str] = {}
    """Its own types for a house gang's leader, ganger and juve."""
    aliases: dict[str, str] = {}
    """Other words for its types."""
    titles: dict[str, str] = {}
    """For types that have no experience bands."""

    @property
    def words(self) -> list[tuple[str, str]]:
        """Each word for one of its types, with that type."""
        return [*((kind, kind) for kind in self.types), *self.ranks.items(), *self.aliases.items()]

    def type_of(self, rank: str) -> str:
        return self.ranks.get(rank, rank)

    def rank_of(self, kind: str) -> str:
        return next((rank for rank, each in self.ranks.items() if each == kind), kind)


class Band(Frozen):
    xp: int
    title: str


class Territory(Frozen):
    name: str
    credits: int
    """Its income, or what its dice are multiplied by."""
    dice: str = ""
    perk: str = ""

    @property
    def usual(self) -> float:
        return self.credits * (3.5 * self.dice_count or 1)

    @property
    def dice_count(self) -> int:
        return int(self.dice.partition("D")[0] or 1) if "D" in self.dice else 0

    @property
    def income(self) -> str:
        return (
            f"{self.dice}{f'x{self.credits}' if self.credits != 1 else ''}"
            if self.dice
            else str(self.credits)
        )


class InjuryType(Frozen):
    name: str
    profile: dict[str, int] = {}
    part: Literal["", "arm", "leg", "eye"] = ""
    nth: int = 0
    """If set, only the injury with this number among its kind changes the profile."""


class Good(Listed):
    """An item whose effect is between battles, or on the whole gang."""

    times: int = 1
    """Its price is multiplied by this."""
    holder: Literal["anyone", "leader", "stash"] = "stash"


class Book(Frozen):
    factions: dict[str, Faction]
    bands: dict[str, tuple[Band, ...]]
    territories: dict[str, Territory]
    injuries: dict[str, InjuryType]
    goods: dict[str, Good]
    implants: dict[str, Literal["", "arm", "leg", "eye"]]
    """Items that cannot be taken out once fitted, each with the part of the body that it replaces."""
    stocked: dict[str, bool] = {}
    """Whether an item is common, where its price does not tell."""
    underdog: dict[int, dict[str, int]]
    """By the least gap in ratings."""
    profit: dict[int, dict[int, int]]
    """By the least income, and then the least number of fighters."""
    starting_xp: dict[str, int]
    """A D6 is added."""
    hired: dict[str, dict[str, int]]
    names: dict[str, tuple[str, ...]]


@per_house
def _read(house: House) -> Book:
    data = overridden(book().model_dump(mode="json"), house) if house else read_sections("campaign")
    return Book.model_validate(data)


def book(house: House | None = None) -> Book:
    return _read(house)


def faction_of(gang: Gang) -> Faction:
    return book().factions[gang.faction]


def number(office: Desk, rule: str, name: str) -> int:
    return int(figure(office.house, rule, name))


def results(office: Desk, table: str) -> list[str]:
    """Everything that a table can give, through any tables that it leads on to."""
    tables = codex(office.house).tables
    rows = dict.fromkeys(tables[table].rows.values())
    return [result for row in rows for result in (results(office, row) if row in tables else [row])]


def roll_on(office: Desk, table: str, accept: Callable[[str], bool] = bool) -> tuple[str, str]:
    """The rolls as text, and the result. What is not accepted is rolled again; if nothing is, it is empty."""
    tables, rolls = codex(office.house).tables, []
    for _ in range(_MOST_ROLLS if any(map(accept, results(office, table))) else 0):
        result, totals = table, []
        while result in tables:
            total, result = tables[result].roll(office.dice)
            totals.append(str(total))
        rolls.append(" then ".join(totals))
        if accept(result):
            return ", re-rolled to ".join(rolls), result
    return "nothing", ""
