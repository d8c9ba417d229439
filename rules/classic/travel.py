"""Carrying out a move, half an inch at a time, with everything that it sets off on the way."""

import math
from itertools import pairwise

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.clouds import clouds_at, engulf
from rules.classic.falling import land
from rules.classic.hiding import spot
from rules.classic.overwatch import lie_in_wait, spring
from rules.classic.routes import Plan, halt_at, last_footing, rules_of, steps_of
from rules.classic.state import Fighter, Move, Pace
from rules.core.events import Trace
from rules.core.geometry import Point, flat_distance, inches

_PACES: dict[Pace, tuple[str, str]] = {
    "walk": ("classic.move", "moves"),
    "run": ("classic.run", "runs"),
    "charge": ("classic.charge", "charges"),
    "crawl": ("classic.crawl", "crawls"),
    "flee": ("classic.broken", "flees"),
    "follow-up": ("classic.follow-up", "follows up"),
    "withdraw": ("classic.breaking-off", "pulls back"),
}


def move_along(fighter: Fighter, found: Plan, pace: Pace, *rules: str) -> Move:
    return Move(fighter=fighter.id, pace=pace, steps=steps_of(found.route), rules=(*rules, *rules_of(found)))


def set_off(battle: Battle, move: Move) -> bool:
    """Begin a move. True if that alone drew a reaction."""
    fighter = battle.fighter(move.fighter)
    fighter.overwatch = False
    battle.disengage(fighter)
    if fighter.hidden and move.pace not in ("walk", "crawl") and not move.hide:
        fighter.hidden = False
        battle.log("classic.hiding", f"{fighter.name} comes out of hiding.")
    if battle.own_turn(fighter) and battle.state.phase in ("charges", "movement") and fighter.up:
        lie_in_wait(battle, fighter, move)
    logged = len(battle.events)
    spring(battle, fighter, move)
    return len(battle.events) > logged


def stopped(fighter: Fighter, move: Move) -> bool:
    """Whether what has happened to him ends the move."""
    if not fighter.present or any(not status.acts for status in fighter.statuses.values()):
        return True
    hampered = any(status.crawls for status in fighter.statuses.values())
    return move.pace != "crawl" and (fighter.condition != "standing" or hampered)


def advance(
    battle: Battle, move: Move, *, wary: bool = False, alarmed: bool = False, until: int | None = None
) -> bool:
    """Go on to the end, or until he is stopped. True if the move is over.

    A ``wary`` fighter pauses at the first place where he can stand after anything reacts to him.
    Anyone pauses at the step ``until``.
    """
    fighter, told = battle.fighter(move.fighter), move.done
    halt = None
    while move.done < len(move.steps) - 1 and not stopped(fighter, move):
        if wary and alarmed and battle.fits(fighter, fighter.at):
            _tell(battle, move, told)
            return False
        if halt := halt_at(battle, fighter, move.pace, move.steps, move.done):
            break
        logged, place = len(battle.events), move.steps[move.done + 1].at
        alarmed |= _step(battle, fighter, move)
        if len(battle.events) > logged:
            # The log reads in the order of play: first the ground he covered, then what came of it.
            _tell(battle, move, told, unfinished=move.done < len(move.steps) - 1)
            battle.events.insert(logged, battle.events.pop())
            told = move.done
        if fighter.at != place:
            return True
        if move.done == until and not stopped(fighter, move):
            _tell(battle, move, told)
            return False
    touching = bool(move.target) and not stopped(fighter, move)
    arrived = move.done == len(move.steps) - 1 and battle.fits(fighter, fighter.at, touching)
    if not arrived and fighter.present:
        footing = last_footing(battle, fighter, move.steps[: move.done + 1])
        fighter.at, move.done = move.steps[footing].at, footing
        if footing < told:
            text = f"{fighter.name} cannot stay there, and goes back to {battle.square(fighter.at)}."
            battle.log("classic.move", text)
    _tell(battle, move, told)
    if halt:
        battle.log(halt.rule, f"{fighter.name} halts: {halt.why}.")
    return True


def travel(battle: Battle, move: Move) -> None:
    """A whole move that never pauses."""
    set_off(battle, move)
    advance(battle, move)


def _step(battle: Battle, fighter: Fighter, move: Move) -> bool:
    """True if an enemy reacted."""
    before = move.steps[move.done]
    move.done += 1
    step = move.steps[move.done]
    fighter.at = step.at
    if battle.own_turn(fighter):
        fighter.turn.distance += (flat_distance if step.drop else math.dist)(before.at, step.at)
    if step.drop:
        land(battle, fighter, step.drop)
    if battle.state.clouds:
        left = clouds_at(battle, before.at)
        for cloud in clouds_at(battle, step.at):
            if cloud not in left:
                engulf(battle, fighter, cloud)
    if not fighter.present:
        return False
    if fighter.hidden:
        spot(battle, fighter)
    if fighter.alert:
        for enemy in battle.state.fighters:
            if enemy.hidden and enemy.side != fighter.side:
                spot(battle, enemy, fighter)
    logged = len(battle.events)
    hooks.STEP.all(battle, fighter, move)
    if not stopped(fighter, move):
        spring(battle, fighter, move)
    return len(battle.events) > logged


def _tell(battle: Battle, move: Move, since: int, *, unfinished: bool = False) -> None:
    """Log the part of the move made since a step."""
    if move.done <= since:
        return
    fighter, steps = battle.fighter(move.fighter), move.steps[since : move.done + 1]
    rule, verb = move.told_as or _PACES[move.pace]
    end = steps[-1].at
    where = f"{battle.square(end)}, {battle.terrain.place_name(end)}"
    if not battle.terrain.standable(end):
        where = battle.square(end)
    text = f"{fighter.name} {verb}{' a further' if since else ''} {inches(steps[-1].cost - steps[0].cost)}"
    trace = Trace("move", fighter.side, _corners([step.at for step in steps]))
    text += f" {'within' if battle.square(steps[0].at) == battle.square(end) else 'to'} {where}"
    if unfinished and not since and steps[-1].cost < 1:
        text = f"{fighter.name} starts {'a charge' if move.pace == 'charge' else 'to move'}"
    battle.log(rule, f"{text}.", also=move.rules, trace=trace)


def _corners(points: list[Point]) -> tuple[Point, ...]:
    """A path without the points that lie on its straight stretches."""
    kept = [points[0]]
    for point, following in pairwise(points[1:]):
        if math.dist(kept[-1], point) + math.dist(point, following) > math.dist(kept[-1], following) + 1e-4:
            kept.append(point)
    return (*kept, points[-1])
