"""What a ship does without synaptic control, for the board or a table."""

from typing import NamedTuple

from rules.gothic.space import cm

BOARD, DRIFT = "tyranids.instinct-board", "tyranids.instinct-drift"


class Prey(NamedTuple):
    name: str
    distance: float
    reachable: bool
    """A normal, legal move can end in base contact with it, and it can be boarded."""
    id: str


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


def urge(situation: Situation) -> Urge:
    name = situation.name
    if reachable := [each for each in situation.prey if each.reachable]:
        prey = min(reachable, key=lambda each: each.distance)
        text = f"{name} moves into base contact with {prey.name} to board it, and does not fire or launch."
        return Urge(BOARD, text, board=prey.id)
    half = situation.speed / 2
    text = (
        f"{name} can board nothing. It {'reloads, ' * situation.unloaded}moves {cm(half)} straight ahead "
        "and fires each weapon at its nearest enemy ship. It launches only what will attack this turn."
    )
    return Urge(DRIFT, text, distance=half, reload=situation.unloaded)
