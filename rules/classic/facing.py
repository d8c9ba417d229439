"""Which way a fighter looks when his player has not said."""

from rules.classic.battle import Battle, gap
from rules.classic.state import Fighter
from rules.core.geometry import Point, bearing


def natural_facing(battle: Battle, fighter: Fighter) -> float:
    """Toward the nearest enemy in sight, then a machine in sight, then the nearest enemy of all."""
    others = sorted(
        (other for other in battle.present() if other.side != fighter.side),
        key=lambda other: (not other.up, not other.weapons and other.device, gap(fighter.at, other.at)),
    )
    seen = next((other for other in others if battle.sees(fighter, other)), None)
    board = battle.state.board
    mark = seen or next((other for other in others if not other.device), None)
    return bearing(fighter.at, mark.at if mark else Point(board.width / 2, board.depth / 2))


def look_around(battle: Battle) -> None:
    """Turning is free, so as movement ends those who were given no facing take the natural one."""
    if battle.order(battle.state.active, "facing") == "keep":
        return
    for fighter in battle.gang(battle.state.active):
        if (
            fighter.alert
            and fighter.condition == "standing"
            and not (fighter.turn.faced or fighter.foes or fighter.mounted)
        ):
            fighter.facing = natural_facing(battle, fighter)
