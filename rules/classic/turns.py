"""The sequence of a turn."""

from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.battle import Battle
from rules.classic.charging import may_break_off
from rules.classic.clouds import roll_for_clouds
from rules.classic.ending import conclude, decided, lose
from rules.classic.facing import look_around
from rules.classic.harness import scramble_up
from rules.classic.hazards import cave_in
from rules.classic.head_wounds import gather_wits, hold_back, run_amok
from rules.classic.melee import fight
from rules.classic.missions import run_setup
from rules.classic.movement import cannot_move, close_charges
from rules.classic.nerve import face_terror, holds_bottle
from rules.classic.overwatch import last_chance
from rules.classic.recovery import escape_pinning, recover, struggle
from rules.classic.state import Turn
from rules.classic.tunnels import arrivals


def start_turn(battle: Battle) -> None:
    """Open the active side's turn. Turns in which nobody can be given an order play themselves."""
    state = battle.state
    while _open(battle):
        gang = battle.gang(state.active)
        if any(not cannot_move(battle, fighter) or may_break_off(battle, fighter) for fighter in gang):
            return
        asleep = not any(fighter.alert for fighter in gang)
        if not asleep:
            battle.log("classic.turn", f"{state.names[state.active]} can be given no orders this turn.")
        passed = _close(battle)
        if passed and asleep and battle.events[-1].heading and not battle.events[-1].rolls:
            battle.events.pop()
        if not passed:
            return


def end_turn(battle: Battle) -> None:
    if _close(battle):
        start_turn(battle)


def end_movement(battle: Battle) -> None:
    close_charges(battle)
    look_around(battle)
    last_chance(battle)
    settle(battle)
    hooks.END_OF_MOVEMENT.all(battle)
    battle.state.phase = "shooting"


def _open(battle: Battle) -> bool:
    state = battle.state
    rounds = int(battle.figure("classic.round-limit", "rounds"))
    if state.turn >= 2 * rounds:
        conclude(battle, None, "classic.round-limit", f"A draw: nobody has won after {rounds} rounds.")
        return False
    state.turn += 1
    state.phase = "charges"
    cave_in(battle)
    if decided(battle):
        return False
    battle.log("classic.turn", f"Round {state.round}: {state.names[state.active]}", heading=True)
    gang = battle.gang(state.active)
    for fighter in gang:
        fighter.last_distance, fighter.turn, fighter.overwatch = fighter.turn.distance, Turn(), False
    if not holds_bottle(battle, state.active):
        lose(battle, state.active, "classic.bottle", "bottle out")
        return False
    roll_for_clouds(battle)
    hooks.START_OF_TURN.all(battle)
    for stage in (struggle, scramble_up, escape_pinning, hold_back, face_terror, gather_wits, run_amok):
        for fighter in gang:
            if fighter.present:
                stage(battle, fighter)
        settle(battle)
    hooks.TURN_OPENED.all(battle)
    cave_in(battle)
    return not decided(battle)


def _close(battle: Battle) -> bool:
    """Play out the rest of the turn and pass it on. False if the battle ends, or waits for a player."""
    state = battle.state
    if state.phase != "shooting":
        end_movement(battle)
    cave_in(battle)
    state.phase = "hand-to-hand"
    if not decided(battle):
        engaged = [fighter for fighter in state.fighters if fighter.foes]
        fight(battle)
        hooks.AFTER_COMBAT.all(battle, engaged)
    state.phase = "recovery"
    if not decided(battle):
        recover(battle)
    if decided(battle):
        return False
    if steps := arrivals(battle):
        state.phase, state.setup = "set-up", steps
        return run_setup(battle)
    state.active = 1 - state.active
    return True
