"""How a battle ends."""

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.missions import mission_of
from rules.classic.nerve import bottle_due
from rules.core.engine import Result

SAFE_UP_TO = 3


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
            outcome = "Unharmed" if die <= SAFE_UP_TO else "Counts as out of action"
            battle.log(
                "classic.recovery", f"{fighter.name} is still down at the end: rolls {die}. {outcome}."
            )
            if die > SAFE_UP_TO:
                fighter.condition, fighter.hidden = "out", False
                battle.disengage(fighter)
    hooks.BATTLE_OVER.all(battle)
    mission = mission_of(battle)
    # A game played at a table has no phases, and nothing on the board to clear up.
    if state.phase != "set-up":
        state.fighters = [each for each in state.fighters if each.condition != "reserve" or each.left]
        state.reinforcements = []
        mission.clear_up(battle)
    mission.rewards(battle)


def conclude(battle: Battle, winner: int | None, rule: str, text: str) -> None:
    """Finish with this result, unless side 0 has already done what it came for."""
    mission = mission_of(battle)
    if winner != 0 and (feat := mission.achieved(battle)):
        winner, rule, text = 0, mission.scenario.rule, f"{battle.state.names[0]} win: {feat}."
    finish(battle, winner, rule, text)


def lose(battle: Battle, side: int, rule: str, how: str) -> None:
    names = battle.state.names
    conclude(battle, 1 - side, rule, f"{names[1 - side]} win: {names[side]} {how}.")


def concede(battle: Battle, side: int) -> None:
    if battle.state.turn and bottle_due(battle, side).required:
        lose(battle, side, "classic.bottle", "bottle out by choice")
    else:
        names = battle.state.names
        finish(battle, 1 - side, "classic.withdrawing", f"{names[1 - side]} win: {names[side]} withdraw.")


def _beaten(battle: Battle, side: int) -> bool:
    return not any(fighter.up for fighter in battle.gang(side)) and not (side and battle.state.reinforcements)


def decided(battle: Battle) -> bool:
    """End the battle if its objective is settled, or a side has nobody left standing."""
    state = battle.state
    if not state.result and state.turn:
        hooks.TAKE_STOCK.all(battle)
        mission = mission_of(battle)
        beaten = [side for side in (0, 1) if _beaten(battle, side)]
        if result := mission.settled(battle):
            finish(battle, result.winner, result.rule, result.text)
        elif len(beaten) == 2:
            conclude(battle, None, mission.ending, "A draw: neither side has anybody able to fight.")
        elif beaten:
            gone = any(fighter.left for fighter in battle.gang(beaten[0]))
            lose(battle, beaten[0], mission.ending, "have left" if gone else "have nobody able to fight")
    return state.result is not None
