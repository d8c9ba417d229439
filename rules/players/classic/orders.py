"""Group orders: one choice that moves or fires every fighter who has yet to act."""

from rules.classic.actions import Overwatch
from rules.classic.battle import Battle
from rules.classic.firing import ready_weapons
from rules.classic.stances import cannot_watch
from rules.classic.state import BattleState
from rules.core.engine import Action, Answer, NextPhase
from rules.core.errors import RefusalError
from rules.players.classic.normal import manoeuvre, movers, next_charge, next_shot
from rules.players.classic.positions import Temper
from rules.players.player import GroupOrder

ADVANCE = GroupOrder("advance", "Advance", "Move up through cover, and charge where that pays")
RUSH = GroupOrder("rush", "Rush", "Make for the objective or the enemy as fast as they can")
TAKE_COVER = GroupOrder("take-cover", "Take cover", "Get out of harm's way, and hide if they can")
OVERWATCH = GroupOrder("overwatch", "Overwatch", "Stand still and watch for movers")
FIRE = GroupOrder("fire-at-will", "Fire at will", "End movement, and everyone takes their best shot")
_TEMPERS = {
    ADVANCE.id: Temper(ground=2.5),
    RUSH.id: Temper(shooting=0.1, safety=0.1, ground=10),
    TAKE_COVER.id: Temper(shooting=0, safety=4, ground=0),
}


def available(view: BattleState) -> list[GroupOrder]:
    battle = Battle(view)
    if view.phase == "set-up":
        return []
    if view.phase == "shooting":
        return [FIRE._replace(detail="Everyone takes their best shot")] if next_shot(battle) else []
    waiting = movers(battle)
    watch = [OVERWATCH] if any(not cannot_watch(battle, fighter) for fighter in waiting) else []
    fire = [FIRE] if waiting or any(ready_weapons(battle, each) for each in battle.gang(view.active)) else []
    return [*([ADVANCE, RUSH, TAKE_COVER] if waiting else []), *watch, *fire]


def next_action(view: BattleState, order_id: str) -> Action | None:
    """None once the order has been carried out. A mover who draws fire carries on."""
    battle = Battle(view)
    if view.question:
        return Answer(next(iter(view.question.choices))) if view.move else None
    if view.phase == "set-up":
        return None
    if order_id == FIRE.id:
        return next_shot(battle) if view.phase == "shooting" else NextPhase()
    waiting = movers(battle)
    if order_id == OVERWATCH.id:
        return next((Overwatch(each.id) for each in waiting if not cannot_watch(battle, each)), None)
    if order_id not in _TEMPERS:
        raise RefusalError("There is no such group order.")
    charge = next_charge(battle) if order_id != TAKE_COVER.id else None
    return charge or (manoeuvre(battle, waiting[0], _TEMPERS[order_id]) if waiting else None)
