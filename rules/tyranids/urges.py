"""What a ship does without synaptic control, for the board or a table."""

from typing import NamedTuple

from rules.core.geometry import Point, ahead
from rules.gothic.courses import Handling, closest_approach, relative
from rules.gothic.profiles import SMALL_BASE
from rules.gothic.space import TOUCH, cm

BOARD, DRIFT = "tyranids.instinct-board", "tyranids.instinct-drift"


class Prey(NamedTuple):
    name: str
    distance: float
    reachable: bool
    """A normal, legal move can end in base contact with it, and it can be boarded."""


class Situation(NamedTuple):
    name: str
    speed: float
    """As it is now, after any damage."""
    prey: tuple[Prey, ...]
    unloaded: bool = False


class Urge(NamedTuple):
    rule: str
    text: str
    board: str | None = None
    distance: float = 0
    """How far it drifts, if it boards nothing."""
    reload: bool = False


def within_reach(
    handling: Handling, distance: float, bearing: float = 0, contact: float = 2 * SMALL_BASE
) -> bool:
    """Whether a move in clear space can end touching a ship so far off, and at that angle to the bow."""
    origin = Point(0, 0)
    return (
        closest_approach(handling, relative(origin, 0, ahead(origin, bearing, distance)))[0]
        <= contact + TOUCH
    )


def urge(situation: Situation) -> Urge:
    name = situation.name
    if reachable := [each for each in situation.prey if each.reachable]:
        prey = min(reachable, key=lambda each: each.distance).name
        text = f"{name} moves into base contact with {prey} to board it, and does not fire or launch."
        return Urge(BOARD, text, board=prey)
    half = situation.speed / 2
    text = (
        f"{name} can board nothing. It {'reloads, ' * situation.unloaded}moves {cm(half)} straight ahead "
        "and fires each weapon at its nearest enemy ship. It launches only what will attack this turn."
    )
    return Urge(DRIFT, text, distance=half, reload=situation.unloaded)
