"""The movement phase: moves, runs, crawls and leaps, and a move that pauses under fire."""

import math

from rules.classic import hooks
from rules.classic.actions import Go
from rules.classic.aftermath import settle
from rules.classic.aiming import unable
from rules.classic.battle import Battle, strays
from rules.classic.contact import engage
from rules.classic.facing import natural_facing
from rules.classic.hiding import hide, never_hides
from rules.classic.nerve import keep_fleeing
from rules.classic.routes import (
    LONGEST_LEAP,
    RUN_HALT,
    Plan,
    Way,
    allowance,
    crawls,
    cut,
    plan,
    too_near_to_run,
)
from rules.classic.state import Fighter, Move, Pace, Step
from rules.classic.travel import advance, move_along, set_off, stopped
from rules.core.engine import Question
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON, Point, between, inches

_VERBS = {"walk": "moves", "run": "runs", "crawl": "crawls"}
_OVERHANG = 0.05
"""A leap's route starts and ends just inside the two edges, so it is up to this much longer than the gap."""


def cannot_move(battle: Battle, fighter: Fighter) -> str | None:
    """Why he has no move to make, as a sentence."""
    if battle.state.phase not in ("charges", "movement"):
        return "The movement phase is over." if battle.state.turn else "The battle has not begun."
    if fighter.carried_by and fighter.present:
        return f"{fighter.name} is riding behind {battle.fighter(fighter.carried_by).name}."
    crawler = (
        fighter.condition in ("standing", "down")
        and crawls(fighter)
        and not fighter.mounted
        and all(status.acts for status in fighter.statuses.values())
        and not (fighter.foes and fighter.up)
    )
    if not crawler and (reason := unable(fighter)):
        return f"{fighter.name} {reason} and cannot move."
    if fighter.turn.moved:
        return f"{fighter.name} {fighter.turn.busy or 'has already moved this turn'}."
    return None


def cannot_walk(battle: Battle, fighter: Fighter) -> str | None:
    """Why he has no move to make on his own feet, as a sentence."""
    return cannot_move(battle, fighter) or (f"{fighter.name} is not on foot." if fighter.mounted else None)


def budget_of(fighter: Fighter, pace: Pace, way: Way) -> float:
    """With a leap, the most that he could cover."""
    if way == "leap" and not fighter.has("classic.leap"):
        raise RefusalError(f"{fighter.name} does not have the Leap skill.")
    return allowance(fighter, pace) + (LONGEST_LEAP if way == "leap" else 0)


def check_go(battle: Battle, fighter: Fighter, go: Go) -> Plan:
    """The route of a legal move. Anything else is refused."""
    if reason := cannot_walk(battle, fighter):
        raise RefusalError(reason)
    name, square = fighter.name, battle.square(go.to)
    if fighter.tether and strays(fighter, go.to):
        raise RefusalError(f"{name} {fighter.tether.why}.")
    if go.hide and (habit := never_hides(fighter)):
        raise RefusalError(f"{name} cannot hide: {habit[1]}.")
    if crawls(fighter) != (go.pace == "crawl") or (go.pace == "crawl" and (go.way or go.hide)):
        raise RefusalError(f"{name} can only crawl." if crawls(fighter) else f"{name} has no need to crawl.")
    if go.pace == "run" and fighter.turn.walks:
        raise RefusalError(f'{name} {fighter.turn.busy} and cannot run: a move is {fighter.profile.m}".')
    if go.pace == "run" and go.hide and not fighter.has("classic.dive"):
        raise RefusalError(
            f'{name} cannot run and hide in one turn: that takes a move of {fighter.profile.m}".'
        )
    if other := battle.in_the_way(fighter, go.to):
        hint = "Pick a place beside." if other.side == fighter.side else "Only a charge may touch an enemy."
        raise RefusalError(f"{other.name} is in the way at {square}. {hint}")
    budget = budget_of(fighter, go.pace, go.way)
    found = plan(battle, fighter, go.to, go.pace, budget, go.way)
    if found is None:
        far = plan(battle, fighter, go.to, go.pace, budget, go.way, limit=math.inf)
        if far is None:
            raise RefusalError(f"{name} has no way to reach {square}.")
        raise RefusalError(
            f"{square} is {inches(far.route.cost)} away; {name} {_VERBS[go.pace]} {inches(budget)}."
        )
    if go.pace == "run" and (enemy := too_near_to_run(battle, fighter, fighter.at)):
        raise RefusalError(
            f'{name} cannot run with {enemy.name} in sight within {RUN_HALT}". {square} is '
            f'{inches(found.route.cost)} away; a move is {fighter.profile.m}".'
        )
    return found


def go(battle: Battle, fighter: Fighter, order: Go) -> None:
    found = check_go(battle, fighter, order)
    close_charges(battle)
    if cannot_move(battle, fighter):
        return
    sprint = order.pace == "run" and fighter.has("classic.sprint")
    move = move_along(fighter, found, order.pace, *(["classic.sprint"] if sprint else []))
    move.hide, move.facing = order.hide, order.facing
    fighter.turn.busy = found.gait.busy or fighter.turn.busy
    if order.way == "leap":
        leap(battle, fighter, move)
    begin(battle, move)


def close_charges(battle: Battle) -> None:
    """Chargers go first, then those who must flee, then everyone else."""
    if battle.state.phase == "charges":
        battle.state.phase = "movement"
        for fighter in battle.gang(battle.state.active):
            if fighter.broken:
                keep_fleeing(battle, fighter)
                settle(battle)


def leap(battle: Battle, fighter: Fighter, move: Move) -> None:
    """Roll the extra distance, and cut the move down to what it allows."""
    die = battle.dice.d6()
    battle.log("classic.leap", f'{fighter.name} leaps: the D6 adds {die}".')
    budget, steps = allowance(fighter, move.pace) + die, move.steps
    airborne = [number for number, step in enumerate(steps) if step.kind == "leap"]
    if airborne and steps[airborne[0] - 1].cost < budget:
        edge = steps[airborne[0] - 1]
        last = next(number for number in airborne if number + 1 not in airborne)
        width, reach = steps[last].cost - edge.cost, min(die, budget - edge.cost)
        short = between(edge.at, steps[last].at, min(1.0, reach / width))
        below = battle.terrain.surface_below(Point(short.x, short.y, edge.at.z))
        if reach < width - _OVERHANG and below.z < steps[last].at.z:
            others = [other.at for other in battle.present() if other is not fighter]
            landing = battle.terrain.nearest_standable(below, 6, others) or below
            battle.log("classic.leap", f"The gap is {inches(width)}: {fighter.name} falls short.")
            move.steps = [
                *steps[: airborne[0]],
                Step(landing, edge.cost + reach, "jump", edge.at.z - below.z),
            ]
            move.target, move.hide = None, False
            return
        if later := [number for number in airborne if number > last]:
            budget = min(budget, steps[later[0] - 1].cost)
    if steps[-1].cost > budget + EPSILON:
        move.steps, move.target = cut(battle, fighter, steps, budget), None


def begin(battle: Battle, move: Move) -> None:
    turn = battle.fighter(move.fighter).turn
    turn.moved, turn.pace = True, move.pace
    _proceed(battle, move, alarmed=set_off(battle, move))


def resume(battle: Battle, choice: str) -> None:
    """Answer the question that a paused move asked."""
    move, battle.state.move = battle.state.move, None
    if move and choice == "carry-on":
        _proceed(battle, move, alarmed=False)
    elif move:
        _stop(battle, move)


def _proceed(battle: Battle, move: Move, *, alarmed: bool) -> None:
    fighter = battle.fighter(move.fighter)
    order = battle.order(fighter.side, "under-fire")
    wary = move.pace in ("walk", "run") and order != "carry-on"
    if advance(battle, move, wary=wary, alarmed=alarmed):
        _arrive(battle, move)
        return
    settle(battle)
    if unable(fighter) or fighter.at != move.steps[move.done].at:
        return
    if order == "stop":
        _stop(battle, move)
        return
    end = move.steps[-1]
    left = inches(end.cost - move.steps[move.done].cost)
    battle.state.move = move
    battle.state.question = Question(
        side=fighter.side,
        rule="classic.interrupted-move",
        topic="move",
        prompt=f"{fighter.name} is still standing, {left} short of {battle.square(end.at)}. Carry on?",
        choices={"carry-on": "Carry on", "stop": "Stop here"},
    )


def _stop(battle: Battle, move: Move) -> None:
    fighter = battle.fighter(move.fighter)
    battle.log("classic.interrupted-move", f"{fighter.name} stops at {battle.square(fighter.at)}.")
    _arrive(battle, move)


def _arrive(battle: Battle, move: Move) -> None:
    fighter = battle.fighter(move.fighter)
    if not stopped(fighter, move):
        target = battle.fighter(move.target) if move.target else None
        if target and target.present and fighter.at == move.steps[-1].at:
            _touch(battle, fighter, target, move)
        elif move.pace == "charge":
            battle.log("classic.charge", f"{fighter.name}'s charge falls short.")
        if move.facing is not None:
            fighter.facing, fighter.turn.faced = move.facing, True
        elif not fighter.foes and battle.order(fighter.side, "facing") != "keep":
            fighter.facing = natural_facing(battle, fighter)
        if move.hide:
            hide(battle, fighter)
    settle(battle)


def _touch(battle: Battle, fighter: Fighter, target: Fighter, move: Move) -> None:
    if target.side == fighter.side:
        fighter.turn.busy = "is using a medi-pack"
        target.turn.treated, target.turn.moved, target.turn.busy = True, True, "is being treated"
        battle.log("classic.medi-pack", f"{fighter.name} treats {target.name} with a medi-pack.")
    elif not (target.mounted and hooks.FENDS_OFF.first(battle, fighter, target)):
        fighter.turn.over_obstacle = move.over_obstacle
        engage(battle, fighter, target)
