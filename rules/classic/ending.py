"""How a battle ends."""

from rules.classic.battle import Battle
from rules.classic.missions import missions
from rules.classic.nerve import bottle_due
from rules.core.engine import Result

_SAFE_UP_TO = 3


def finish(battle: Battle, winner: int | None, rule: str, text: str) -> None:
    state = battle.state
    state.result = Result(winner=winner, rule=rule, text=text)
    state.question, state.move, state.placing, state.setup = None, None, {}, []
    battle.log(rule, text, heading=True)
    if not state.turn:
        return
    for fighter in state.fighters:
        if fighter.condition == "down":
            die = battle.dice.d6()
            outcome = "Unharmed" if die <= _SAFE_UP_TO else "Counts as out of action"
            battle.log(
                "classic.recovery", f"{fighter.name} is still down at the end: rolls {die}. {outcome}."
            )
            if die > _SAFE_UP_TO:
                fighter.condition, fighter.hidden = "out", False
                battle.disengage(fighter)
    missions()[state.scenario].rewards(battle)


def lose(battle: Battle, side: int, rule: str, how: str) -> None:
    names = battle.state.names
    finish(battle, 1 - side, rule, f"{names[1 - side]} win: {names[side]} {how}.")


def concede(battle: Battle, side: int) -> None:
    if battle.state.turn and bottle_due(battle, side).required:
        lose(battle, side, "classic.bottle", "bottle out by choice")
    else:
        lose(battle, side, "classic.withdrawing", "withdraw")


def decided(battle: Battle) -> bool:
    """End the battle if a side has nobody left standing."""
    state = battle.state
    if not state.result and state.turn:
        beaten = [side for side in (0, 1) if not any(fighter.up for fighter in battle.gang(side))]
        rule = missions()[state.scenario].ending
        if len(beaten) == 2:
            finish(battle, None, rule, "A draw: neither side has anybody able to fight.")
        elif beaten:
            lose(battle, beaten[0], rule, "have nobody able to fight")
    return state.result is not None
