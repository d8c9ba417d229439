"""What the stewards of both kinds of gang have in common."""

from collections.abc import Sequence
from typing import Any

from rules.players.stewards.steward import Errands

_NAMES = (
    *("Rust Saints", "Slag Wardens", "The Low Lamps", "Cinder Kin", "Drain Kings", "The Ninth Shift"),
    *("Bolt Widows", "Sump Choir", "The Bad Air", "Gantry Crows", "Ash Debtors", "The Short Fuses"),
)


def names(_faction: str) -> Sequence[str]:
    return _NAMES


def settle_captives(errands: Errands[Any], deals: Sequence[str]) -> None:
    """For each captive, its own or another's, the first deal that is open. Its key may end in a price."""
    for captive in errands.choices("captives"):
        offered = [each.key for each in captive.choices()]
        wanted = [key for deal in deals for key in offered if key.partition("-")[0] == deal]
        errands.do_first(("captives", captive.key), wanted)
