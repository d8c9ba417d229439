"""The campaign's data, as a league's house rules have it."""

from typing import Literal

from rules.core.data import Frozen, read_sections
from rules.core.house import House, figure, overridden, per_house
from rules.core.tables import Table
from rules.modern.campaign.records import Desk

Access = Literal["primary", "secondary", "any"]


class InjuryType(Frozen):
    name: str
    steps: dict[str, int] = {}
    """-1 is a step worse."""
    rest: Literal["", "recovery", "convalescence"] = ""
    skill: str = ""
    once: bool = False
    """A repeat is Out Cold."""
    lasts: bool = True
    """It is written on the roster."""


class Price(Frozen):
    xp: int
    value: int


class SkillPrice(Price):
    name: str
    access: Access
    chosen: bool = False


class Rise(Price):
    """The price of either of two characteristics."""

    either: tuple[str, str]


class Book(Frozen):
    rolls: dict[str, Table[str]]
    injuries: dict[str, InjuryType]
    rises: dict[str, Rise]
    training: dict[str, SkillPrice]
    promotions: dict[str, Price]
    """By the new rank."""
    sets: dict[str, tuple[str, ...]]
    access: dict[str, dict[Access, tuple[str, ...]]]
    """The skill sets of each house, and those that a rank adds."""
    names: dict[str, tuple[str, ...]]


@per_house
def _read(house: House) -> Book:
    data = overridden(book().model_dump(mode="json"), house) if house else read_sections("campaign-modern")
    return Book.model_validate(data)


def book(house: House | None = None) -> Book:
    return _read(house)


def number(office: Desk, rule: str, name: str) -> int:
    return int(figure(office.house, rule, name))
