"""What gangs and fleets have in common: a ledger, a sequence of steps still to come, and named members."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated

from pydantic import Field

from rules.core.campaign import LONGEST_NAME, Roster
from rules.core.data import Record
from rules.core.errors import RefusalError

MOST_CREDITS = 1_000_000

Count = Annotated[int, Field(ge=0, le=MOST_CREDITS)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class Entry(Record):
    amount: int = Field(ge=-MOST_CREDITS, le=MOST_CREDITS)
    why: str


class Task(Record):
    """A step of a sequence that is still to come, with whatever it must remember across a question."""

    name: str
    roster: str = ""
    member: int = 0
    word: str = ""
    via: str = ""
    numbers: list[int] = []


class Company(Roster):
    ledger: list[Entry] = []
    games: Count = 0
    agenda: list[Task] = []
    last_id: Count = 0

    @property
    def credits(self) -> int:
        return sum(entry.amount for entry in self.ledger)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


def credit(company: Company, amount: int, why: str) -> None:
    if amount:
        company.ledger.append(Entry(amount=amount, why=why))


def too_dear(company: Company, price: int) -> str:
    short = price > company.credits
    return f"That costs {price} credits, and {company.name} have {company.credits}." if short else ""


def pay(company: Company, price: int, why: str) -> None:
    if reason := too_dear(company, price):
        raise RefusalError(reason)
    credit(company, -price, why)


def in_match(roster: Roster) -> str:
    return f"{roster.name} are in a match, and cannot be changed until it is over." if roster.engaged else ""


def locked(roster: Roster) -> str:
    """Why its player can change nothing."""
    return in_match(roster) or (f"Answer this first: {roster.prompt.text}" if roster.prompt else "")


def busy(roster: Roster) -> str:
    """Why it cannot begin a match, whatever its game."""
    if roster.status != "active":
        return f"{roster.name} have not been founded."
    if roster.engaged:
        return f"{roster.name} are already in a match."
    return f"{roster.name} have a question to answer first: {roster.prompt.text}" if roster.prompt else ""


def refuse(reasons: Sequence[str]) -> None:
    if reasons:
        raise RefusalError("\n".join(reasons))


def tidy_name(typed: str) -> str:
    name = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in typed).split())
    name = unicodedata.normalize("NFC", name)
    if not name or len(name) > LONGEST_NAME:
        raise RefusalError(f"A name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    return name


def spare_name(roster: Roster, pool: Sequence[str], taken: Iterable[str]) -> str:
    """The first that is free. Each roster starts at its own place in the pool."""
    used, start = {name.casefold() for name in taken}, sum(roster.key.encode()) % len(pool)
    names = (
        f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in (*pool[start:], *pool[:start])
    )
    return next(name for name in names if name.casefold() not in used)
