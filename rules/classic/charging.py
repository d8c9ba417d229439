"""Charges, and the other things that a fighter does by touching another or by leaving him."""

import math

from rules.classic.actions import Charge
from rules.classic.aftermath import finish_off, settle
from rules.classic.aiming import unable
from rules.classic.battle import Battle, within
from rules.classic.contact import Approach, approach
from rules.classic.movement import begin, budget_of, cannot_move, cannot_walk, close_charges, leap
from rules.classic.nerve import dares_to_charge, dread, keeps_nerve
from rules.classic.retreat import break_off
from rules.classic.routes import allowance, crawls, cut
from rules.classic.state import Fighter
from rules.classic.travel import move_along
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON


def cannot_charge(battle: Battle, fighter: Fighter, target: Fighter) -> str | None:
    if reason := cannot_walk(battle, fighter):
        return reason
    if crawls(fighter):
        return f"{fighter.name} can only crawl."
    if fighter.turn.busy:
        return f"{fighter.name} {fighter.turn.busy} and cannot charge."
    if fighter.tether and not within(fighter.tether.at, target.at, fighter.tether.radius):
        return f"{fighter.name} {fighter.tether.why}."
    if target.carried_by:
        return f"{target.name} is riding behind {battle.fighter(target.carried_by).name}. Charge the driver."
    if battle.state.phase != "charges":
        return "Charges come before all other moves, and somebody has already moved this turn."
    if target.side == fighter.side or not target.present:
        return f"{target.name} is not an enemy on the table."
    if target.device:
        return f"{target.name} cannot be fought hand-to-hand. Shoot it."
    return f"{target.name} is hidden and cannot be charged." if target.hidden else None


def charge(battle: Battle, fighter: Fighter, order: Charge) -> None:
    target = battle.fighter(order.target)
    if reason := cannot_charge(battle, fighter, target):
        raise RefusalError(reason)
    budget = budget_of(fighter, "charge", order.way)

    def way_in() -> Approach | None:
        return approach(battle, fighter, target, "charge", budget, order.way) or approach(
            battle, fighter, target, "charge", budget, order.way, limit=math.inf
        )

    found = way_in()
    if found is None:
        raise RefusalError(f"{fighter.name} has no way to get into contact with {target.name}.")
    battle.log("classic.charge", f"{fighter.name} declares a charge on {target.name}.")
    fighter.turn.moved = True
    if not dares_to_charge(battle, fighter, target):
        settle(battle)
        return
    fighter.turn.busy = "charged this turn"
    rule = dread(target, fighter, charged=True) if found.cost <= budget + EPSILON else None
    if rule and not keeps_nerve(battle, target, rule, f"is charged by the fearsome {fighter.name}"):
        settle(battle)
        found = way_in() if target.present and not unable(fighter) else None
        if found is None:
            return
    move = move_along(fighter, found.plan, "charge", *(["classic.sprint"] * fighter.has("classic.sprint")))
    move.target, move.over_obstacle = target.id, found.contact.over_obstacle
    move.steps[-1] = move.steps[-1]._replace(cost=found.cost)
    if order.way == "leap":
        leap(battle, fighter, move)
    elif found.cost > budget + EPSILON:
        move.steps, move.target = cut(battle, fighter, move.steps, budget), None
    begin(battle, move)


def way_to_treat(battle: Battle, medic: Fighter, patient: Fighter) -> Approach | str:
    """His walk to the patient, or why there is none."""
    if reason := cannot_walk(battle, medic):
        return reason
    if not medic.has("classic.medi-pack") or crawls(medic):
        return f"{medic.name} has no medi-pack to hand."
    if patient.side != medic.side or patient.condition != "down" or patient.foes:
        return f"{patient.name} is not a downed friend who is clear of the fighting."
    found = approach(battle, medic, patient, "walk", allowance(medic, "walk"))
    return found or f'{medic.name} cannot reach {patient.name} with a move of {medic.profile.m}".'


def treat(battle: Battle, medic: Fighter, patient: Fighter) -> None:
    found = way_to_treat(battle, medic, patient)
    if isinstance(found, str):
        raise RefusalError(found)
    close_charges(battle)
    if not cannot_move(battle, medic):
        move = move_along(medic, found.plan, "walk")
        move.target = patient.id
        begin(battle, move)


def may_break_off(battle: Battle, fighter: Fighter) -> bool:
    free = fighter.alert and not (fighter.broken or fighter.turn.moved or crawls(fighter))
    free = free and not fighter.frenzied and all(status.acts for status in fighter.statuses.values())
    return (
        battle.state.phase in ("charges", "movement") and bool(fighter.foes) and free and not fighter.mounted
    )


def leave_combat(battle: Battle, fighter: Fighter) -> None:
    if not may_break_off(battle, fighter):
        raise RefusalError(f"{fighter.name} is not in a combat that can be left now.")
    close_charges(battle)
    fighter.turn.moved, fighter.turn.busy = True, "broke off this turn"
    break_off(battle, fighter)
    finish_off(battle, fighter)
    settle(battle)
