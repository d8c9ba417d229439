"""The round: priority, whose activation is next, and the End phase."""

from rules.core.checks import roll_off
from rules.modern.agenda import task
from rules.modern.battle import Battle
from rules.modern.commands import pass_with
from rules.modern.ending import stop
from rules.modern.injuries import recover
from rules.modern.missions import mission_of
from rules.modern.state import Task
from rules.modern.tactics import springs

PRIORITY = "modern.priority"
END_PHASE = "modern.end-phase"
SMOKE_STAYS = 5


@task("round")
def _round(battle: Battle, _job: Task) -> None:
    state = battle.state
    limit = int(battle.figure("modern.round-limit", "rounds"))
    if state.turn >= limit:
        stop(battle, f"Both gangs have had enough after {limit} rounds.", "modern.round-limit")
        return
    state.turn, state.phase = state.turn + 1, "priority"
    battle.log("modern.round", f"Round {state.turn}", heading=True)
    state.priority = state.due = state.active = roll_priority(battle)
    for camp in state.camps:
        camp.begun = camp.resting = False
    for each in battle.everyone():
        each.ready = each.role == "fighter" and each.present and not each.loses_ready
        each.loses_ready = each.concussed = each.disarmed = False
    mission_of(battle).priority(battle)
    battle.then("next")


def roll_priority(battle: Battle) -> int:
    state, names = battle.state, battle.state.names
    if state.priority is None:
        winner = roll_off(battle, names, PRIORITY, "priority")
        battle.log(PRIORITY, f"{names[winner]} go first.")
        return winner
    first, second = battle.dice.roll(2)
    winner = 1 - state.priority if first == second else int(second > first)
    tie = ", who did not have it last round" * (first == second)
    battle.log(
        PRIORITY,
        f"Priority: {names[0]} roll {first} and {names[1]} {second}. It goes to {names[winner]}{tie}.",
    )
    return 1 - winner if springs(battle, 1 - winner, "head-start") else winner


@task("next")
def _next(battle: Battle, _job: Task) -> None:
    """Hand play to whoever is to act, or begin the End phase."""
    state = battle.state
    state.phase = "action"
    state.group = [each for each in state.group if battle.fighter(each).ready]
    if activation := state.activation:
        fighter = battle.fighter(activation.fighter)
        if activation.actions and fighter.present:
            state.active = state.due
            return
        state.activation = None
        state.due = state.due if state.group else 1 - state.due
    for side in (state.due, 1 - state.due):
        ready = [each for each in battle.fielded(side) if each.ready]
        if ready:
            state.group = state.group if side == state.due else []
            state.due = state.active = side
            if state.camps[side].resting:
                pass_with(battle, ready[0])
                battle.then("next")
            return
    _end_phase(battle)


def _end_phase(battle: Battle) -> None:
    state = battle.state
    state.phase = "end"
    battle.log(END_PHASE, f"End of round {state.turn}", heading=True)
    mission_of(battle).end_phase(battle)
    first = state.priority or 0
    for name in ("bottle", "flight", "recovery", "rally", "reinforcements"):
        for side in (first, 1 - first):
            battle.then(name, side=side)
    battle.then("end-of-round")


@task("recovery")
def _recovery(battle: Battle, job: Task) -> None:
    gang = battle.fielded(job.side)
    helpers = [each for each in gang if each.condition == "standing"]
    for fighter in [each for each in gang if each.condition == "down"]:
        helper = recover(battle, fighter, helpers)
        helpers = [each for each in helpers if each is not helper]


@task("end-of-round")
def _end_of_round(battle: Battle, _job: Task) -> None:
    for cloud in list(battle.state.smoke):
        die = battle.dice.d6()
        outcome = "It lingers." if die >= SMOKE_STAYS else "It clears."
        battle.log("modern.smoke", f"The smoke at {battle.square(cloud)}: rolls {die}. {outcome}")
        if die < SMOKE_STAYS:
            battle.state.smoke.remove(cloud)
    mission_of(battle).end_of_round(battle)
    battle.then("round")
