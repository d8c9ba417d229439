"""Where factions, scenarios and sub-plots plug in. Each function returns ``None`` when it does not apply."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.core.events import Modifier
from rules.core.hooks import Hook
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership
from rules.gothic.courses import Course
from rules.gothic.profiles import Order
from rules.gothic.state import Ship, Task, Unit

Purpose = Order | Literal["navigation", "other"]


class Crippling(NamedTuple):
    """What being crippled does, besides slowing a ship and halving its guns."""

    rule: str
    weakens_defences: bool = True
    """Shields and turrets are halved, and boarders have the advantage."""
    ordnance: float = 0.5


class Quality(NamedTuple):
    pierces_shields: bool = False
    rerolls_criticals: bool = False


class Targeting(NamedTuple):
    """Each weapon must fire at its nearest enemy ship, or at one of the ``spotted``. No test helps."""

    rule: str
    spotted: frozenset[str]
    reminder: str


class Encounter(NamedTuple):
    """Something that happens so far along a move. ``meet`` says whether the ship stops there."""

    distance: float
    meet: Callable[[], bool]


LEADERSHIP: Hook[[Battle, list[Ship], Purpose], Leadership] = Hook()
"""What these ships test on, in place of their own value."""
LEADERSHIP_MODIFIER: Hook[[Battle, list[Ship], Purpose], Modifier] = Hook()
BORROWS_LEADERSHIP: Hook[[str], bool] = Hook()
"""Ships of this faction have no value of their own to roll for."""
REROLL: Hook[[Battle, Leadership], str] = Hook()
"""Spends a re-roll that goes with a borrowed value, and names its rule."""
NO_FLEET_REROLL: Hook[[Battle, Unit], str] = Hook()
NO_ORDERS: Hook[[Battle, int], str] = Hook()
"""Why a side can take no special order this turn."""

BOOST_RULE: Hook[[Ship], str] = Hook()
"""The rule that sets its All Ahead Full dice."""
ENCOUNTER: Hook[[Battle, Ship, Course, str], Encounter] = Hook()
"""Given the ship that it is steering for, if any."""
CRIPPLING: Hook[[Ship], Crippling] = Hook()
QUALITY: Hook[[str], Quality] = Hook()
"""Of the weapons with this rule."""
TARGETING: Hook[[Battle, int], Targeting] = Hook()
DAMAGE_CONTROL: Hook[[Battle, Ship], bool] = Hook()
"""Rolls a capital ship's repairs in place of the usual rule."""

EXPOSED: Hook[[Battle, Ship, Ship | None], None] = Hook()
"""It is about to attack or be attacked. The second ship is one that is shooting at it."""
FELLED: Hook[[Battle, Ship], None] = Hook()
"""It has just been crippled or destroyed."""
ENTERED: Hook[[Battle, Ship, bool], None] = Hook()
"""The enemy have come aboard it: in a boarding action, or if false in a hit-and-run attack."""

START_OF_TURN: Hook[[Battle], list[Task]] = Hook()
START_OF_SHOOTING: Hook[[Battle], list[Task]] = Hook()
START_OF_END_PHASE: Hook[[Battle], None] = Hook()

RANGES: Hook[[Battle, Ship], list[tuple[float, str]]] = Hook()
"""Radii for the map to draw round it, with their labels."""
NOTES: Hook[[Battle, Unit], str] = Hook()
"""A line for its card."""
