"""The end of a battle, whether it was played on the board or at a table."""

from rules.core.engine import Result
from rules.modern.battle import Battle
from rules.modern.missions import mission_of


def decided(battle: Battle) -> bool:
    state = battle.state
    if state.turn and not state.result:
        if why := mission_of(battle).over(battle):
            stop(battle, why)
        elif (side := _routed(battle)) is not None:
            why = f"{state.names[side]} have withdrawn, leaving only their seriously injured."
            stop(battle, why, "modern.withdrawal")
    return state.result is not None


def _routed(battle: Battle) -> int | None:
    withdrawn = (side for side, camp in enumerate(battle.state.camps) if camp.withdrawn)
    return next((s for s in withdrawn if all(each.condition == "down" for each in battle.fielded(s))), None)


def stop(battle: Battle, why: str, rule: str = "", winner: int | None = None) -> None:
    """End a battle on the board."""
    mission_of(battle).clear_up(battle)
    finish(battle, why, rule, winner)


def finish(battle: Battle, why: str, rule: str = "", winner: int | None = None) -> None:
    """Give the result and the rewards. A ``winner`` that is named overrides the scenario's."""
    state, mission = battle.state, mission_of(battle)
    verdict = mission.verdict(battle)
    text = f"{why} {verdict.text}" if winner is None else why
    _close(
        battle,
        Result(winner=verdict.winner if winner is None else winner, rule=rule or mission.ending, text=text),
    )
    state.phase = "end"
    mission.rewards(battle)


def concede(battle: Battle, side: int) -> None:
    """Once fighting has begun, it counts as bottling out and leaving the field."""
    state = battle.state
    why = f"{state.names[side]} concede."
    if not state.turn:
        _close(battle, Result(winner=1 - side, rule="modern.withdrawal", text=why))
        return
    state.camps[side].bottled = state.camps[side].withdrawn = True
    stop(battle, why, "modern.withdrawal", 1 - side)


def _close(battle: Battle, result: Result) -> None:
    state = battle.state
    state.result = result
    state.question = state.placing = state.activation = None
    state.agenda, state.group, battle.pending = [], [], []
    battle.log(result.rule, result.text, heading=True)
