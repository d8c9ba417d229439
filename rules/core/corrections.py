"""The arbitrator's corrections that are the same in every game. Each returns what was and what is."""

from rules.core.company import Company, credit, tidy_name
from rules.core.names import read_number

RULE = "core.correction"
_MOST = 100_000


def new_total(typed: str, what: str, now: int) -> int:
    """A signed number is a change, and a plain one the new total."""
    if typed.strip().startswith(("+", "-")):
        return now + read_number(typed, f"a change of {what}", -now, _MOST)
    return read_number(typed, what, 0, _MOST)


def correct_credits(_office: object, roster: Company, typed: str) -> str:
    before = roster.credits
    credit(roster, new_total(typed, "credits", before) - before, "Arbitrator's correction")
    return f"credits were {before} and are {roster.credits}"


def correct_name(_office: object, roster: Company, typed: str) -> str:
    before, roster.name = roster.name, tidy_name(typed)
    return f"they were called {before}"
