"""Carrying out a move, and all that a ship runs into on the way."""

import math
from functools import partial

from rules.core.events import Trace
from rules.core.geometry import Point, ahead, bearing, compass
from rules.gothic import condition, hooks
from rules.gothic.actions import Helm, Leg
from rules.gothic.battle import Battle, in_contact
from rules.gothic.courses import Course, describe, lay
from rules.gothic.damage import Attack, blast_beside, catastrophe, roll_hits, strike, tell_hits
from rules.gothic.disengaging import must_leave, try_to_leave
from rules.gothic.helm import movers, plot_with_prey
from rules.gothic.helmsman import SLOWED, Helmsman
from rules.gothic.hooks import Encounter
from rules.gothic.leadership import for_test, take_test
from rules.gothic.missions import mission_of
from rules.gothic.orders import threaten
from rules.gothic.ordnance import attack_ship, attacks, patrols, survives_blast
from rules.gothic.space import CENTRE, TOUCH, arc_of, distance, gap_to, on_table, square
from rules.gothic.state import DEPTH, ORDNANCE_RADIUS, WIDTH, Feature, Ship, Unit, Wave

_VERBS = {
    "close": "closes on",
    "broadside": "comes round on",
    "board": "moves to board",
    "contact": "runs in on",
    "away": "stands away from",
}


def steer(battle: Battle, unit: Unit, helm: Helm) -> None:
    courses, prey = plot_with_prey(battle, helm)
    name = battle.ship(helm.ship).name if helm.ship else unit.name
    verb = _VERBS.get(helm.intent)
    opening = (
        f"{name} {verb} {battle.name_of(helm.target) if helm.target else 'the enemy'}"
        if verb
        else f"{name} moves"
    )
    move(battle, unit, courses, opening, "gothic.movement", prey, boarding=helm.intent == "board")
    if not movers(battle, unit) and must_leave(battle, unit):
        try_to_leave(battle, unit)


def move(
    battle: Battle,
    unit: Unit,
    courses: dict[str, Course],
    opening: str,
    rule: str,
    prey: dict[str, str],
    *,
    boarding: bool,
) -> None:
    """Move ships one by one. The log has one line for them all, which follows the first."""
    told, also = len(battle.events), ["gothic.movement", *["gothic.squadrons"] * (len(courses) > 1)]
    rocks: list[Ship] = []
    sailed = []
    for ship_id, course in courses.items():
        ship = battle.ship(ship_id)
        if not ship.active:
            continue
        sailed.append(_sail(battle, ship, course, prey.get(ship_id, ""), rocks, also))
        target = battle.state.ships.get(prey.get(ship_id, ""))
        if boarding and target and ship.active and target.active and in_contact(ship, target):
            ship.turn.boarding = target.id
    _pelt(battle, rocks)
    course = sailed[0]
    where = (
        f"{square(course.end)}, heading {compass(course.heading)}"
        if on_table(course.end)
        else "off the table"
    )
    battle.log(
        rule,
        f"{opening}: {describe(course)}; {where}.",
        also=also,
        trace=Trace("move", unit.side, course.points),
    )
    battle.events.insert(told, battle.events.pop())


def _sail(
    battle: Battle, ship: Ship, course: Course, quarry: str, rocks: list[Ship], also: list[str]
) -> Course:
    """The course as far as it was followed."""
    helmsman, riders = Helmsman(battle, ship), patrols(battle, ship)
    blast = helmsman.meets_blast(course) if course.length else None
    if blast is not None:
        also += ship.rules("unslowed") or ["gothic.blast-markers"]
    if helmsman.swung(course) or (helmsman.in_orbit and not course.length):
        also.append("gothic.planets")
    if any(leg.turn for leg in course.legs):
        also += ship.rules("turning-distance")
    ship.turn.moved, ship.turn.origin = True, ship.at
    if leaves := next((n for n, point in enumerate(course.points) if not on_table(point)), 0):
        course = lay(ship.at, ship.heading, course.legs[:leaves])
    found = _encounters(battle, ship, course, rocks) + hooks.ENCOUNTER.all(battle, ship, course, quarry)
    if blast is not None and not condition.shield_value(ship):
        found.append(Encounter(blast, partial(_scorch, battle, ship)))
    stopped = False
    for encounter in sorted(found, key=lambda each: each.distance):
        so_far = course.until(encounter.distance)
        ship.at, ship.heading = so_far.end, so_far.heading
        if stopped := encounter.meet() or not ship.active:
            course = so_far
            break
    if not stopped:
        if ship in rocks and blast is None and course.length > helmsman.handling.most - SLOWED:
            course = course.until(max(helmsman.handling.most - SLOWED, 0))
        ship.at, ship.heading = course.end, course.heading
    ship.travelled = course.length
    for wave in riders:
        wave.at, wave.heading = ahead(ship.at, ship.heading + 180, ship.radius), ship.heading
    if ship.active and not on_table(ship.at):
        _leave_table(battle, ship)
    return course


def _encounters(battle: Battle, ship: Ship, course: Course, rocks: list[Ship]) -> list[Encounter]:
    found: list[tuple[float | None, partial[bool]]] = []
    for feature in battle.features("asteroids", "rift") if course.length else ():
        meet = (
            partial(_navigate, battle, ship, rocks)
            if feature.kind == "asteroids"
            else partial(_enter_rift, battle, ship, feature)
        )
        found.append((course.enters(feature, ship.radius), meet))
    for wave in battle.state.waves:
        if wave.source != ship.id and attacks(wave, ship):
            found.append(
                (
                    course.reaches(wave.at, ship.radius + ORDNANCE_RADIUS),
                    partial(_run_into, battle, ship, wave),
                )
            )
    if target := battle.state.ships.get(ship.turn.ramming):
        found.append(
            (course.reaches(target.at, ship.radius + target.radius), partial(_ram, battle, ship, target))
        )
    return [Encounter(along, meet) for along, meet in found if along is not None]


def _scorch(battle: Battle, ship: Ship) -> bool:
    bombed, told = roll_hits(battle, 1, 6)
    battle.log("gothic.blast-markers", f"{ship.name} crosses blast markers with no shields: {told}")
    strike(battle, ship, bombed, Attack(ship.at))
    return False


def _run_into(battle: Battle, ship: Ship, wave: Wave) -> bool:
    if wave.strength and (not battle.blasts_on(ship) or survives_blast(battle, wave)):
        attack_ship(battle, wave, ship, wave.at)
    return False


def _navigate(battle: Battle, ship: Ship, rocks: list[Ship]) -> bool:
    unit = battle.unit(ship.unit)
    if unit.turn.navigated is None:
        unit.turn.navigated = take_test(
            battle,
            unit,
            "gothic.asteroids",
            f"{unit.name} navigates the asteroids",
            for_test(battle, battle.members(unit), "navigation"),
            dice=3 if ship.order == "all-ahead-full" else 2,
            free_reroll=not ship.capital,
        )
    if not unit.turn.navigated and ship not in rocks:
        rocks.append(ship)
    return False


def _pelt(battle: Battle, rocks: list[Ship]) -> None:
    """D6 hits for each capital ship that blundered into asteroids, and D6 among the escorts."""
    escorts = [ship for ship in rocks if not ship.capital]
    for ships in [*([ship] for ship in rocks if ship.capital), escorts]:
        if not (ships := [ship for ship in ships if ship.active]):
            continue
        threaten(battle, ships[0], 3.5 - condition.shields(battle, ships[0]))
        hits = battle.dice.d6()
        battle.log("gothic.asteroids", f"Asteroids strike {battle.name_of(ships[0].unit)}. {tell_hits(hits)}")
        for ship in ships:
            hits -= strike(battle, ship, hits, Attack(ship.at, shields=True, markers=False))


def _enter_rift(battle: Battle, ship: Ship, rift: Feature) -> bool:
    leadership = for_test(battle, [ship], "navigation")
    if not take_test(
        battle, battle.unit(ship.unit), "gothic.rifts", f"{ship.name} enters a warp rift", leadership, dice=3
    ):
        for_good = battle.dice.d6() == 1
        ship.fate, ship.hits = ("destroyed", 0) if for_good else ("disengaged", ship.hits)
        battle.log(
            "gothic.rifts",
            f"{ship.name} is lost in the warp{' for good' if for_good else ' until after the battle'}.",
        )
        return True
    reach, heading = battle.dice.total(2) * 10, bearing(ship.at, CENTRE)
    places = (
        ahead(ship.at, heading + turn, step) for turn in (0, 90, 180, 270) for step in range(5, reach + 1, 5)
    )
    clear = (at for at in places if on_table(at) and gap_to(rift, at) > ship.radius + TOUCH)
    ship.at = next(clear, ship.at)
    ship.heading = bearing(rift.at, ship.at)
    battle.log(
        "gothic.rifts", f"{ship.name} may emerge up to {reach} cm away, and does so at {square(ship.at)}."
    )
    return True


def _ram(battle: Battle, ship: Ship, target: Ship) -> bool:
    if not target.present:
        return False
    struck = arc_of(target.at, target.heading, ship.at)
    prow_to_prow = struck == "front" == arc_of(ship.at, ship.heading, target.at)
    head_on = prow_to_prow or target.profile.type == "defence"
    armour, prow = target.profile.armour_on(struck), ship.profile.armour_on("front")
    answer = target.profile.hits if head_on else math.ceil(target.profile.hits / 2)
    threaten(battle, target, ship.profile.hits * (7 - armour) / 6)
    threaten(battle, ship, answer * (7 - prow) / 6)
    dealt, told = roll_hits(battle, ship.profile.hits, armour)
    battle.log("gothic.ramming", f"{ship.name} rams {target.name}: {told}")
    taken, told = roll_hits(battle, answer, prow)
    battle.log("gothic.ramming", f"{target.name} tears at its prow: {told}")
    strike(battle, target, dealt, Attack(ship.at, ship.id))
    if ship.active:
        strike(battle, ship, taken, Attack(target.at, target.id))
    return False


def _leave_table(battle: Battle, ship: Ship) -> None:
    if mission_of(battle).escapes(battle, ship):
        ship.fate = "escaped"
        battle.log(mission_of(battle).scenario.rule, f"{ship.name} gets through.")
    else:
        ship.fate = "disengaged"
        battle.unit(ship.unit).leaving |= not ship.capital
        battle.log("gothic.disengaging", f"{ship.name} leaves the table, and is out of the battle.")
    ship.at = Point(min(max(ship.at.x, 0), WIDTH), min(max(ship.at.y, 0), DEPTH))


def drift_hulks(battle: Battle) -> None:
    for hulk in battle.hulks():
        if hulk.side != battle.state.active or not hulk.hulk:
            continue
        course = lay(hulk.at, hulk.heading, [Leg(battle.dice.total(4))])
        solid = battle.features("asteroids", "rift", "planet")
        hit = next((each for each in solid if course.enters(each, 0) is not None), None)
        trace = Trace("move", hulk.side, course.points)
        opening = f"The hulk of {hulk.name} drifts {distance(*course.points):.0f} cm"
        if hit or not on_table(course.end):
            hulk.fate = "destroyed"
            battle.log(
                "gothic.hulks",
                f"{opening}, and is lost {f'to the {hit.kind}' if hit else 'off the table'}.",
                trace=trace,
            )
            continue
        hulk.at, hulk.travelled = course.end, course.length
        blast_beside(battle, hulk, hulk.heading + 180)
        battle.log("gothic.hulks", f"{opening} to {square(hulk.at)}.", trace=trace)
        if hulk.fate == "blazing":
            catastrophe(battle, hulk)
