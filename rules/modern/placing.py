"""Putting models on the table. The bot sets them down, and a player who wishes may then move them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.scene import Strip
from rules.modern.battle import Battle
from rules.modern.state import Fighter, Placing


@dataclass(frozen=True)
class Zone:
    rule: str
    text: Callable[[Battle], str]
    """Where, in words that follow "must be placed"."""
    allows: Callable[[Battle, Placing, Fighter, Point], bool]
    ranked: Callable[[Battle, Placing, Fighter], Iterable[Point]]
    """Places worth trying, the best for the placer first."""
    tell: Callable[[Battle, Placing], None]
    """Log where things ended up."""
    berth: float = 1.0
    strip: Callable[[Battle, Placing], Strip | None] = lambda _battle, _placing: None


ZONES: dict[str, Zone] = {}
"""Battles are saved with these names in them, so a name is never changed."""

GANG = "gang"
"""The zone of a whole gang, which is finished by a word from its player rather than by one pick."""


def legal(battle: Battle, placing: Placing, model: Fighter, point: Point) -> bool:
    zone = ZONES[placing.zone]
    return zone.allows(battle, placing, model, point) and battle.fits(model, point, zone.berth)


def places(battle: Battle, placing: Placing, model: Fighter) -> Iterable[Point]:
    ranked = ZONES[placing.zone].ranked(battle, placing, model)
    return (point for point in ranked if legal(battle, placing, model, point))


def does_by_hand(battle: Battle, side: int, order: str) -> bool:
    choice = battle.order(side, order)
    return choice == "hand" or (choice == "as-deployed" and battle.state.by_hand[side])


def set_down(battle: Battle, placing: Placing, by_hand: bool) -> bool:
    """False if there was no room for any of them. Those for whom there is none stay off the table."""
    placed = []
    for model in map(battle.fighter, placing.models):
        for point in islice(places(battle, placing, model), 1):
            _put(battle, model, point)
            placed.append(model.id)
    placing.models = placed
    if placed and by_hand:
        battle.state.placing, battle.state.active = placing, placing.side
    elif placed:
        _settle(battle, placing)
    return bool(placed)


def _put(battle: Battle, model: Fighter, point: Point) -> None:
    model.at, model.condition = point, "standing"
    battle.look_around(model)


def _settle(battle: Battle, placing: Placing) -> None:
    for model in map(battle.fighter, placing.models):
        model.took_part = model.present
    ZONES[placing.zone].tell(battle, placing)


def finish_placing(battle: Battle) -> None:
    placing, battle.state.placing = battle.state.placing, None
    if placing:
        _settle(battle, placing)


def being_placed(battle: Battle, model: Fighter) -> Placing:
    placing = battle.state.placing
    if placing is None or model.id not in placing.models:
        raise RefusalError(f"{model.name} is not being placed now.")
    return placing


def place(battle: Battle, model: Fighter, point: Point) -> None:
    placing = being_placed(battle, model)
    zone, square = ZONES[placing.zone], battle.square(point)
    if not zone.allows(battle, placing, model, point):
        raise RefusalError(f"{square} will not do: {model.name} must be placed {zone.text(battle)}.")
    if not battle.fits(model, point, zone.berth):
        raise RefusalError(f"There is no room for {model.name} at {square}.")
    _put(battle, model, point)
    if placing.zone == GANG:
        battle.log(zone.rule, f"{model.name} is set up at {battle.where(point)}.")
    else:
        finish_placing(battle)
