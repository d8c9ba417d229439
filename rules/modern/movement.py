"""The Move, Take Cover, Crawl and Carry actions."""

import math

from rules.core.errors import RefusalError
from rules.core.geometry import inches
from rules.core.strides import Step, steps_of
from rules.modern.actions import Go
from rules.modern.battle import Battle
from rules.modern.injuries import go_prone
from rules.modern.loot import at_hand
from rules.modern.missions import mission_of
from rules.modern.routes import beside, cut, survey
from rules.modern.state import Fighter
from rules.modern.travel import travel

SHARES = {"move": 1, "double": 2, "cover": 0.5, "crawl": 0.5}
"""Of his Movement."""
_TOLD = {"cover": ("modern.take-cover", "dives"), "crawl": ("modern.crawl", "crawls")}


def allowance(fighter: Fighter, pace: str) -> float:
    return fighter.profile.m * SHARES[pace]


def plan_move(battle: Battle, fighter: Fighter, go: Go) -> list[Step]:
    square, budget = battle.square(go.to), allowance(fighter, go.pace)
    if go.casket and (
        go.pace not in ("move", "double") or all(c.id != go.casket for c in at_hand(battle, fighter))
    ):
        raise RefusalError(f'To carry a casket, {fighter.name} must start a Move within 1" of it.')
    if go.to == fighter.at:
        return [Step(fighter.at, 0, "walk")]
    other = battle.in_the_way(fighter, go.to)
    if other and other.id != go.casket:
        hostile = other.creature and other.side != fighter.side and other.condition != "down"
        why = (
            f'Only a charge may come within 1" of {other.name}.'
            if hostile
            else f"{other.name} is in the way."
        )
        raise RefusalError(f"{fighter.name} cannot stand at {square}. {why}")
    way = "" if fighter.prone else go.way
    if route := survey(battle, fighter, budget, way).direct_route(go.to):
        return steps_of(route)
    if longer := survey(battle, fighter, math.inf, way).direct_route(go.to):
        how = {"move": "one Move takes", "double": "two Moves take", "cover": "Take Cover takes"}
        limit = f"{how.get(go.pace, 'a crawl takes')} {fighter.name} {inches(budget)}"
        raise RefusalError(f"{square} is {inches(longer.cost)} away; {limit}.")
    hint = "" if way or fighter.prone else " A climb, a jump or a leap might do it."
    raise RefusalError(f"{fighter.name} has no way to {square}.{hint}")


def waylaid(battle: Battle, fighter: Fighter) -> bool:
    """Between two actions, whether something strikes him hard enough to change his plans."""
    before = fighter.at, fighter.condition
    struck = mission_of(battle).around_action(battle, fighter)
    return struck and ((fighter.at, fighter.condition) != before or bool(battle.pending))


def move(battle: Battle, fighter: Fighter, go: Go, steps: list[Step]) -> None:
    """Two Moves are told as one, unless something lies in wait where the first of them ends."""
    rule, verb = _TOLD.get(go.pace, ("modern.move", "moves"))
    first = cut(battle, fighter, steps, fighter.profile.m) if go.pace == "double" else steps
    if first[-1].cost < steps[-1].cost and mission_of(battle).lies_in_wait(battle, first[-1].at):
        if not _walk(battle, fighter, go, first, rule, verb) or waylaid(battle, fighter):
            _refund(battle, fighter)
            return
        steps, verb = [first[-1], *(step for step in steps if step.cost > first[-1].cost)], "moves another"
    if _walk(battle, fighter, go, steps, rule, verb) and go.pace == "cover":
        go_prone(battle, fighter)
        battle.log(rule, f"{fighter.name} takes cover, and is pinned.")


def _refund(battle: Battle, fighter: Fighter) -> None:
    """The second Move was never begun. A fall, though, has ended the activation."""
    activation = battle.activation_of(fighter)
    if activation and not any(event.rule == "modern.falling" for event in battle.events):
        activation.actions += 1


def _walk(battle: Battle, fighter: Fighter, go: Go, steps: list[Step], rule: str, verb: str) -> bool:
    casket = battle.fighter(go.casket) if go.casket else None
    arrived = travel(battle, fighter, steps, rule, verb)
    if casket:
        spot = next(iter(beside(battle, casket, fighter.at)), None)
        casket.at = spot or battle.room_near(casket, fighter.at)
        battle.log(
            "modern.carrying-caskets", f"{casket.name} is dragged along, to {battle.square(casket.at)}."
        )
    if arrived and go.facing is None:
        battle.look_around(fighter)
    elif arrived and go.facing is not None:
        fighter.facing = go.facing
    return arrived
