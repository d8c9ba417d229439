"""How the bot leads a cyborg cult: it keeps servants in control range, and boosts where that beats a shot."""

from collections.abc import Callable

from rules.classic.battle import Battle, within
from rules.classic.state import Fighter
from rules.core.engine import Action
from rules.core.geometry import Point
from rules.cyborgs.boosts import RULE, Boost, cannot_boost
from rules.cyborgs.control import MINDLESS
from rules.cyborgs.servants import RANGES, controllers, needs_control
from rules.players.classic.targets import best_shot

_ZOMBIE_LOST, _BEAST_LOST = 0.6, 0.15
"""What it costs to leave one out of control range, against about 1 for a good shot."""
_RECALL = 8
"""A controller minds only those servants who are within this of his range."""


def leash(battle: Battle, fighter: Fighter) -> Callable[[Point], float] | None:
    """What a place would cost in control: his own, or that of the servants who depend on him."""
    if not (fighter.kind in RANGES or needs_control(fighter)):
        return None
    others = [each for each in controllers(battle, fighter.side) if each is not fighter]

    def covered(point: Point) -> bool:
        return any(within(each.at, point, RANGES[each.kind]) for each in others)

    if needs_control(fighter):
        cost = _ZOMBIE_LOST if fighter.has(MINDLESS) else _BEAST_LOST
        return lambda point: 0 if covered(point) else cost
    reach = RANGES[fighter.kind]
    strays = [
        each.at
        for each in battle.friends(fighter)
        if each.up
        and each.has(MINDLESS)
        and within(each.at, fighter.at, reach + _RECALL)
        and not covered(each.at)
    ]
    return (
        (lambda point: _BEAST_LOST * sum(not within(point, at, reach) for at in strays)) if strays else None
    )


def best_boost(battle: Battle) -> Action | None:
    """In the shooting phase: WS for a servant in a fight, or else BS if the Doctor has no shot himself."""
    for doctor in battle.gang(battle.state.active):
        if not doctor.has(RULE) or doctor.turn.holds_fire:
            continue
        friends = sorted(battle.friends(doctor), key=lambda each: -each.value)
        near = [e for e in friends if e.up and not cannot_boost(battle, doctor, e, whole_turn=False)]
        for servant in near:
            if any(foe.alert for foe in battle.foes(servant)):
                return Boost(doctor.id, servant.id, raises=("ws",))
        for servant in near if near and not best_shot(battle, doctor) else ():
            if not servant.turn.holds_fire and best_shot(battle, servant):
                return Boost(doctor.id, servant.id, raises=("bs",))
    return None
