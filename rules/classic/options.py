"""The legal actions as menus list them, each with what a player needs to know to choose."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.classic import hooks
from rules.classic.actions import (
    BreakOff,
    Charge,
    Face,
    Go,
    Grapple,
    Hide,
    Hold,
    Overwatch,
    Place,
    Shoot,
    Treat,
    Wield,
    Winch,
)
from rules.classic.aiming import aim, rolls_to_hit
from rules.classic.battle import Battle, Shot, gap, within
from rules.classic.charging import cannot_charge, may_break_off, way_to_treat
from rules.classic.contact import approach
from rules.classic.deployment import places
from rules.classic.destinations import Destination, highlights, shelter, threats
from rules.classic.firing import Target, ready_weapons, targets
from rules.classic.grapnel import anchors, way_to_winch
from rules.classic.grips import grip_name, grip_of, grips
from rules.classic.hiding import giveaway
from rules.classic.missions import mission_of
from rules.classic.movement import cannot_move, cannot_walk
from rules.classic.routes import LONGEST_LEAP, allowance, crawls, gaits, survey
from rules.classic.scenarios.errands import errands
from rules.classic.shooting import SPREAD_RANGE, forecast, shakes_roof
from rules.classic.stances import cannot_hide, cannot_turn, cannot_watch
from rules.classic.state import Fighter, Zone
from rules.core.engine import EndTurn, NextPhase, Option
from rules.core.geometry import COMPASS, Point, ahead, bearing, compass, flat_distance, inches
from rules.core.names import either

MENU = 25
_DESTINATIONS = 12
_HIDING_PLACES = 4
_ANCHORS = 4
COVER = ("no cover", "partial cover", "full cover", "out of sight")


def side_options(battle: Battle) -> list[Option]:
    phase = battle.state.phase
    if phase == "set-up":
        return [Option(NextPhase(), "Ready", "Keep everyone where they stand")]
    end = Option(EndTurn(), "End turn", "Hand-to-hand and recovery are rolled for you")
    return (
        [end] if phase == "shooting" else [Option(NextPhase(), "To shooting", "End the movement phase"), end]
    )


def waiting(battle: Battle, fighter: Fighter) -> bool:
    """Whether he has yet to be given an order in this phase, and can take one."""
    state = battle.state
    if state.result or state.question or fighter.side != state.active:
        return False
    if state.phase == "set-up":
        return fighter.id in state.placing and not fighter.turn.moved
    if state.phase == "shooting":
        return not fighter.turn.holds_fire and (any(targets(battle, fighter)) or _other_uses(battle, fighter))
    return not fighter.turn.stays and not cannot_move(battle, fighter)


def _special(battle: Battle, fighter: Fighter) -> list[Option]:
    return [option for options in hooks.OPTIONS.all(battle, fighter) for option in options]


def _other_uses(battle: Battle, fighter: Fighter) -> bool:
    """Whether he could spend his shot on something else."""
    return any(anchors(battle, fighter)) or bool(_special(battle, fighter))


def fighter_options(battle: Battle, fighter: Fighter) -> list[Option]:
    state = battle.state
    if fighter.side != state.active or not fighter.present:
        return []
    if state.phase == "set-up":
        zone = state.placing.get(fighter.id)
        found = [*_placings(battle, fighter, zone), *_facings(fighter)] if zone else []
    elif state.phase == "shooting":
        found = [
            *_shots(battle, fighter),
            *_grapnel_shots(battle, fighter),
            *_special(battle, fighter),
            *_grips(fighter),
        ]
    else:
        found = [
            *_special(battle, fighter),
            *errands(battle, fighter),
            *charges(battle, fighter),
            *_moves(battle, fighter),
            *_stances(battle, fighter),
        ]
    main = [option for option in found if option.menu == "main"]
    return [*main[:MENU], *islice((option for option in found if option.menu == "other"), MENU)]


def where(battle: Battle, point: Point) -> str:
    return f"{battle.square(point)}, {battle.terrain.place_name(point)}"


def _placings(battle: Battle, fighter: Fighter, zone: Zone) -> Iterator[Option]:
    chosen = [fighter.at]
    spacing = 1.5 if 0 < zone.radius < 8 else 4
    for point in places(battle, fighter, zone, most=400):
        if len(chosen) <= _DESTINATIONS and all(math.dist(point, other) >= spacing for other in chosen):
            chosen.append(point)
            yield Option(Place(fighter.id, point), f"Set up at {where(battle, point)}", at=point)


def charges(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """Those that he can be sure of making, and those that a leap might."""
    budget = allowance(fighter, "charge")
    for enemy in sorted(battle.enemies(fighter), key=lambda enemy: gap(fighter.at, enemy.at)):
        if cannot_charge(battle, fighter, enemy):
            continue
        state = "helpless" if enemy.helpless else enemy.condition
        about = f"WS{enemy.ws}, {grip_name(grip_of(enemy))}" if state in ("standing", "pinned") else state
        if enemy.mounted and (risk := hooks.FENDING_ODDS.first(fighter, enemy)):
            about = f"{risk:.0%} to be run down · {about}"
        if found := approach(battle, fighter, enemy, "charge", budget):
            how = ", over an obstacle" * found.contact.over_obstacle + ", by ladder" * bool(
                found.contact.climb
            )
            detail = f"{inches(found.cost)}{how} · {about}"
            yield Option(Charge(fighter.id, enemy.id), f"Charge {enemy.name}", detail, at=enemy.at)
        elif fighter.has("classic.leap") and (
            found := approach(battle, fighter, enemy, "charge", budget + LONGEST_LEAP, "leap")
        ):
            detail = f"{inches(found.cost)} with {budget:g}+D6 to spend · {about}"
            yield Option(Charge(fighter.id, enemy.id, "leap"), f"Leap at {enemy.name}", detail, at=enemy.at)


def warnings(battle: Battle, fighter: Fighter, point: Point) -> list[str]:
    return [
        f"sets off {other.name}"
        for other in battle.present()
        if other.side != fighter.side
        and (radius := hooks.DANGER.first(battle, other))
        and within(other.at, point, radius)
    ][:2]


def _move_option(
    battle: Battle, fighter: Fighter, destination: Destination, enemies: list[Fighter]
) -> Option:
    go, point = destination.go, destination.go.to
    facts = [f"{inches(destination.cost)}", COVER[shelter(battle, enemies, point)]]
    if enemies:
        nearest = min(enemies, key=lambda enemy: gap(enemy.at, point))
        facts.append(f"{inches(gap(nearest.at, point))} from {nearest.name}")
    if destination.gait.busy or (go.pace == "run" and not fighter.has("classic.hip-shooting")):
        facts.append("no shooting")
    label = f"{'Move' if go.pace == 'walk' else go.pace.capitalize()} to {where(battle, point)}"
    return Option(go, label, " · ".join([*facts, *warnings(battle, fighter, point)]), at=point)


def _moves(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    if cannot_walk(battle, fighter):
        return
    enemies = threats(battle, fighter)
    if isinstance(end := way_to_winch(battle, fighter), Point):
        yield Option(Winch(fighter.id), f"Winch to {where(battle, end)}", "Takes the move", at=end)
    here = battle.square(fighter.at)
    found = highlights(battle, fighter, _DESTINATIONS)
    found = [each for each in found if battle.square(each.go.to) != here] or found
    yield from (_move_option(battle, fighter, destination, enemies) for destination in found)
    if not fighter.turn.stays:
        cover = COVER[shelter(battle, enemies, fighter.at)]
        yield Option(Hold(fighter.id), "Stay put", f"{where(battle, fighter.at)} · {cover}")
    if crawls(fighter):
        return
    hides = [
        each.go
        for each in found
        if (each.go.pace == "walk" or fighter.has("classic.dive"))
        and not giveaway(battle, fighter, each.go.to, False)
    ]
    for go in hides[:_HIDING_PLACES]:
        yield Option(
            replace(go, hide=True), f"Hide at {where(battle, go.to)}", "Move there and hide", "other"
        )
    yield from _risky_moves(battle, fighter)


def _risky_moves(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """The best jump down and the best leap: each is offered only if it goes where he otherwise could not."""
    marks = [enemy.at for enemy in threats(battle, fighter)] or [fighter.at]
    walk = allowance(fighter, "walk")
    ways: list[tuple[Go, float, str, str]] = []
    if fighter.at.z:
        ways.append((Go(fighter.id, fighter.at, "walk", "jump"), walk, "Jump down to", "Hurts like a fall"))
    if fighter.has("classic.leap"):
        ways.append(
            (Go(fighter.id, fighter.at, "walk", "leap"), walk + 3, "Leap to", "Short of a gap is a fall")
        )
    for go, budget, verb, risk in ways:
        usual = {
            s.at
            for gait in gaits(fighter, "walk", walk)
            for s, _ in survey(battle, fighter, gait, walk).spots()
        }
        around = survey(battle, fighter, gaits(fighter, "walk", budget, go.way)[0], budget)
        fresh = [
            (s.at, cost) for s, cost in around.spots() if s.at not in usual and battle.fits(fighter, s.at)
        ]
        fresh.sort(key=lambda each: min(math.dist(each[0], mark) for mark in marks))
        for point, cost in fresh[:2]:
            yield Option(
                replace(go, to=point), f"{verb} {where(battle, point)}", f"{inches(cost)} · {risk}", "other"
            )


def _stances(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    if not cannot_watch(battle, fighter):
        yield Option(Overwatch(fighter.id), "Go on overwatch", "Fire in the enemy's movement phase", "other")
    if not cannot_hide(battle, fighter):
        yield Option(Hide(fighter.id), "Hide here", "Cannot be shot at or charged until spotted", "other")
    if may_break_off(battle, fighter):
        yield Option(BreakOff(fighter.id), "Break off", "Each opponent strikes as he turns away", "other")
    if fighter.has("classic.medi-pack"):
        for friend in battle.friends(fighter):
            if not isinstance(way_to_treat(battle, fighter, friend), str):
                yield Option(Treat(fighter.id, friend.id), f"Treat {friend.name}", "Takes the turn", "other")
    if not cannot_turn(battle, fighter):
        goal = mission_of(battle).goal(battle, fighter)
        if goal and goal.target and (heading := bearing(fighter.at, goal.at)) % 45:
            yield Option(Face(fighter.id, heading), f"Face {goal.target.name}", menu="other")
        yield from _facings(fighter)
    yield from _grips(fighter)


def _facings(fighter: Fighter) -> Iterator[Option]:
    if not (fighter.device or fighter.carried_by):
        for number, name in enumerate(COMPASS):
            yield Option(Face(fighter.id, 45.0 * number), f"Face {name}", menu="other")


def _grips(fighter: Fighter) -> Iterator[Option]:
    held = grip_name(grip_of(fighter))
    others = {grip_name(grip): grip for grip in grips(fighter) if fighter.alert and grip_name(grip) != held}
    for name, grip in islice(others.items(), 4):
        action = Wield(fighter.id, tuple(each.key for each in grip))
        yield Option(action, f"Fight with {name}", f"In place of {held}", "other")


def shot_worth(battle: Battle, shot: Shot) -> float:
    hit, harm = forecast(battle, shot)
    return (hit + 3 * harm) * max(1, 2 * shot.mode.sustained)


def _odds(battle: Battle, shot: Shot) -> str:
    hit, harm = forecast(battle, shot)
    facts = [inches(shot.sighting.distance)]
    if rolls_to_hit(shot.mode):
        facts.append(f"needs {max(2, shot.needs)}{'+' if shot.needs < 7 else ''}")
    each = " a shot" if shot.mode.sustained else ""
    facts.append(f"{hit:.0%} to hit" + (f", {harm:.0%} to wound{each}" if harm else ""))
    if shot.target and (shot.target.foes or not shot.target.up):
        facts.append("in a combat with a friend" if shot.target.foes else "already down")
    if shakes_roof(battle, shot.weapon):
        facts.append("risks the roof")
    return " · ".join(facts)


def _shots(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """The best weapon against each target is in the main menu, with the others after it if there is room."""
    found = sorted(targets(battle, fighter), key=lambda each: -shot_worth(battle, each.shot))
    pinned: set[str] = set()
    rest = []
    for order, shot in found:
        name = shot.target.name if shot.target else ""
        aims = hooks.AIMS.all(shot.weapon, shot.mode, shot.target) if order.aim and shot.target else []
        how = "".join(f", {each.label}" for each in aims if each.rule == order.aim)
        option = Option(order, f"Shoot {name}: {shot.weapon.label(shot.mode)}{how}", _odds(battle, shot))
        if name in pinned:
            rest.append(option)
        else:
            pinned.add(name)
            yield option._replace(at=shot.at)
    if not fighter.turn.holds_fire and (found or _other_uses(battle, fighter)):
        yield Option(Hold(fighter.id), "Hold fire")
    yield from rest
    yield from _bursts(battle, found)
    yield from _smoke(battle, fighter)


def _grapnel_shots(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for shot in islice(anchors(battle, fighter), _ANCHORS):
        label = f"Grapnel to {where(battle, shot.at)}"
        yield Option(
            Grapple(fighter.id, shot.at), label, f"{_odds(battle, shot)} · winch next turn", at=shot.at
        )


def _bursts(battle: Battle, found: list[Target]) -> Iterator[Option]:
    """Other ways to use sustained fire on the best target."""
    for order, shot in [each for each in found if each.shot.mode.sustained and not each.order.aim][:1]:
        beside = [
            other
            for other in battle.enemies(shot.shooter)
            if other is not shot.target and other.up and within(other.at, shot.at, SPREAD_RANGE)
            if not isinstance(aim(battle, shot.shooter, shot.weapon, shot.mode, other), str)
        ]
        name = shot.target.name if shot.target else ""
        if beside:
            names = either([name, *(other.name for other in beside)], "and")
            spread = replace(order, spread=tuple(other.id for other in beside))
            yield Option(spread, f"Spread fire over {names}", "The shots are dealt out in turn", "other")
        for dice in range(shot.mode.sustained):
            label = f"Fire {f'{dice}D3 shots' if dice else 'one shot'} at {name}"
            yield Option(replace(order, dice=dice), label, "Less risk of an ammo roll", "other")


def _smoke(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for index in ready_weapons(battle, fighter):
        weapon = fighter.weapons[index]
        for number, mode in enumerate(weapon.modes):
            for distance in (4, 8) if mode.effect == "smoke" else ():
                point = battle.terrain.surface_below(ahead(fighter.at, fighter.facing, distance))
                shot = aim(battle, fighter, weapon, mode, point)
                if battle.terrain.on_board(point.x, point.y) and not isinstance(shot, str):
                    way = f"{inches(flat_distance(fighter.at, point))} {compass(fighter.facing)}"
                    order = Shoot(fighter.id, point, index, number)
                    yield Option(
                        order, f"Smoke at {battle.square(point)}", f"{way} · {_odds(battle, shot)}", "other"
                    )
