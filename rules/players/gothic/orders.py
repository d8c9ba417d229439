"""Group orders: one choice that moves or fires every unit that has yet to act."""

from rules.core.engine import Action, NextPhase
from rules.core.errors import RefusalError
from rules.gothic.actions import Helm, Intent
from rules.gothic.battle import Battle
from rules.gothic.missions import mission_of
from rules.gothic.state import BattleState
from rules.players.gothic.normal import next_shot, reload_in_place, to_move
from rules.players.gothic.prospects import Temper
from rules.players.gothic.steering import manoeuvre
from rules.players.player import GroupOrder

ENGAGE = GroupOrder("engage", "Engage", "Each takes the special order and the course that suit it best")
BREAK_OUT = ENGAGE._replace(label="Break out", detail="Run for the far edge, firing on the way")
CLOSE = GroupOrder("close", "Close in", "Straight at the nearest enemy, with no special orders")
BROADSIDES = GroupOrder(
    "broadsides", "Broadsides", "Turn side-on to the nearest enemy, with no special orders"
)
FALL_BACK = GroupOrder("fall-back", "Fall back", "Open the range, without leaving the table")
FIRE = GroupOrder("fire-at-will", "Fire at will", "End movement, and every ship fires and launches as it can")
_INTENTS: dict[str, Intent] = {CLOSE.id: "close", BROADSIDES.id: "broadside", FALL_BACK.id: "away"}


def available(view: BattleState) -> list[GroupOrder]:
    battle = Battle(view)
    if view.phase == "set-up":
        return []
    if view.phase == "shooting":
        return (
            [FIRE._replace(detail="Every ship fires and launches as it can")]
            if next_shot(battle, set())
            else []
        )
    units = to_move(battle)
    if not units:
        return [FIRE]
    first = BREAK_OUT if mission_of(battle).goal(battle, units[0]) else ENGAGE
    return [first, *([CLOSE, BROADSIDES, FALL_BACK] if battle.enemies(view.active) else []), FIRE]


def next_action(view: BattleState, order_id: str) -> Action | None:
    """None once the order has been carried out, or when the player has a question to answer."""
    battle = Battle(view)
    if view.question or view.phase == "set-up":
        return None
    if order_id == FIRE.id:
        return next_shot(battle, set()) if view.phase == "shooting" else NextPhase()
    if order_id != ENGAGE.id and order_id not in _INTENTS:
        raise RefusalError("There is no such group order.")
    if view.phase != "movement":
        return None
    units = to_move(battle)
    if order_id == ENGAGE.id:
        return manoeuvre(battle, units[0], Temper()) if units else reload_in_place(battle)
    return Helm(units[0].id, _INTENTS[order_id]) if units and battle.enemies(view.active) else None
