"""How a battle ends, and who has won."""

from rules.core.engine import Result
from rules.gothic.battle import Battle
from rules.gothic.missions import mission_of
from rules.gothic.subplots import settle_subplots, unmask_decoys
from rules.gothic.victory import hulks_held, victory_points


def score(battle: Battle, side: int) -> int:
    own = mission_of(battle).score
    return own(battle, side) if own else victory_points(battle.state, side)


def decided(battle: Battle) -> None:
    """End the battle if a fleet is gone. Fixed defences do not keep it going."""
    state = battle.state
    if state.result or not state.turn:
        return
    left = {
        ship.side
        for ship in state.ships.values()
        if ship.fate in ("active", "reserve") and ship.profile.type != "defence"
    }
    if len(left) < 2:
        finish(
            battle,
            f"Nothing of {state.names[1 - left.pop()]} is left in the battle."
            if left
            else "Both fleets are gone.",
        )


def concede(battle: Battle, side: int) -> None:
    for ship in battle.state.ships.values():
        if ship.side == side and ship.fate in ("active", "reserve") and ship.profile.type != "defence":
            ship.fate = "disengaged"
    finish(battle, f"{battle.state.names[side]} concedes, and its ships disengage.", 1 - side)


def finish(battle: Battle, reason: str, winner: int | None = None) -> None:
    state, mission = battle.state, mission_of(battle)
    unmask_decoys(battle)
    scores = [score(battle, side) for side in (0, 1)]
    if winner is None and scores[0] != scores[1]:
        winner = int(scores[1] > scores[0])
    for side, fleet in enumerate(state.fleets):
        fleet.victory_points, fleet.hulks_captured = victory_points(state, side), hulks_held(state, side)
    verdict = "It is a draw." if winner is None else f"Victory for {state.names[winner]}."
    text = f"{reason} {state.names[0]} {scores[0]}, {state.names[1]} {scores[1]}. {verdict}"
    rule = mission.scenario.rule if mission.score else "gothic.victory-points"
    state.result = Result(winner=winner, rule=rule, text=text)
    state.question, state.agenda, state.placing = None, [], {}
    battle.log(rule, text, heading=True)
    settle_subplots(battle)
