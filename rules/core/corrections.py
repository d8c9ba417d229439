"""The arbitrator's corrections that are the same in every game. Each returns what was and what is."""

from collections.abc import Mapping

from rules.core.campaign import Correction
from rules.core.company import Company, credit, tidy_name
from rules.core.names import read_number

RULE = "core.correction"
_MOST = 100_000
Fixes = Mapping[str, tuple[str, str, object]]
"""By key: a label, an example value, and the function that makes the change."""


def listed(of_roster: Fixes, of_member: Fixes) -> dict[str, Correction]:
    return {
        key: Correction(label, example, fixes is of_member)
        for fixes in (of_roster, of_member)
        for key, (label, example, _) in fixes.items()
    }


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
