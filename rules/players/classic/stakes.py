"""What each fighter's loss would mean, now that the gangs stand as they do with their bottle rolls."""

from rules.classic.battle import Battle
from rules.classic.nerve import bottle_due
from rules.classic.state import Fighter

_BY_MARGIN = (0.5, 1.35, 1.1, 1.0)
"""What a casualty counts for, by how many more a gang can take before it must roll."""
_LEADER = 0.35
"""The bottle roll is made on his Leadership."""
_DOWN = 0.15
"""He is already counted, and may yet come round."""


def margin(battle: Battle, side: int) -> int:
    """The further casualties that would have a side rolling to bottle, by the scenario's own rule."""
    state = battle.state
    fighters = list(state.fighters)
    up = [place for place, each in enumerate(fighters) if each.side == side and each.up and not each.device]
    trial = Battle(state.model_copy(update={"fighters": fighters}))
    for lost, place in enumerate(up[: len(_BY_MARGIN) - 1]):
        if bottle_due(trial, side).required:
            return lost
        fighters[place] = fighters[place].model_copy(update={"condition": "down"})
    return min(len(up), len(_BY_MARGIN) - 1)


class Stakes:
    """Everything is measured in ordinary gangers put down."""

    def __init__(self, battle: Battle) -> None:
        self.margins = margin(battle, 0), margin(battle, 1)

    def worth(self, fighter: Fighter) -> float:
        if fighter.device:
            return 0.8 * any(not weapon.lost for weapon in fighter.weapons)
        if not fighter.up:
            return _DOWN
        counted = 0.75 * _BY_MARGIN[self.margins[fighter.side]]
        return counted + min(fighter.value, 400) / 400 + _LEADER * fighter.leader

    def winning(self, side: int) -> bool:
        """Only the enemy is rolling, so every turn that passes quietly may end the battle."""
        return self.margins[1 - side] == 0 < self.margins[side]
