"""The few places, of all that a fighter could reach, that are worth a line in a menu."""

import math
from collections.abc import Callable, Iterator
from typing import Literal

from rules.core.engine import Option
from rules.core.geometry import Point, inches
from rules.core.measure import gap, within
from rules.core.paths import Reach
from rules.core.shapes import STEP
from rules.core.sight import Cover
from rules.modern.actions import Go
from rules.modern.battle import BERTH, Battle
from rules.modern.commands import activation_for, status_of
from rules.modern.loot import at_hand
from rules.modern.missions import mission_of
from rules.modern.movement import allowance
from rules.modern.routes import Way, beside, crosses_danger, destinations, survey, way_to
from rules.modern.state import ACTIONS, Fighter
from rules.modern.travel import jump_modifier

Pace = Literal["move", "double", "cover", "crawl"]

_THREATS = 3
_APART = 2.0
_SHELTER = ("exposed", "partial cover", "full cover", "out of sight")
_VERBS = {"move": "Move", "double": "Move twice", "cover": "Take cover", "crawl": "Crawl"}


def threats(battle: Battle, fighter: Fighter) -> list[Point]:
    """Where the nearest enemies stand who might shoot at him."""
    armed = [
        each.at for each in battle.enemies(fighter) if each.condition != "down" and each.role == "fighter"
    ]
    return sorted(armed, key=lambda at: gap(at, fighter.at))[:_THREATS]


def shelter(battle: Battle, enemies: list[Point], point: Point) -> Cover:
    """The best view that any of them has of a place."""
    return min((battle.sight(enemy, point) for enemy in enemies), default=Cover.BLOCKED)


def to_casket(battle: Battle, fighter: Fighter, around: Reach, casket: Fighter) -> tuple[Point, float] | None:
    """The nearest place from which he could open it."""
    if gap(fighter.at, casket.at) > around.budget + 1:
        return None
    places = (
        *beside(battle, fighter, casket.at, 0.9, BERTH),
        *beside(battle, fighter, casket.at, 0.05, BERTH),
    )
    route = way_to(battle, fighter, around, (at for at in places if within(at, casket.at, 1)), tries=3)
    return (route.end, route.cost) if route else None


def _option(battle: Battle, fighter: Fighter, go: Go, cost: float, around: Reach, label: str = "") -> Option:
    facts = [
        battle.square(go.to),
        _SHELTER[shelter(battle, threats(battle, fighter), go.to)],
        inches(cost),
        f"in reach of {lurker.name}" if (lurker := mission_of(battle).lies_in_wait(battle, go.to)) else "",
        "crosses dangerous ground" * crosses_danger(battle, around, go.to, cost),
    ]
    label = f"{_VERBS[go.pace]}: {label or battle.terrain.place_name(go.to)}"
    return Option(go, label, " · ".join(filter(None, facts)), at=go.to)


def _highlights(
    battle: Battle, fighter: Fighter, places: list[tuple[Point, float]], most: int, taken: list[Point]
) -> Iterator[tuple[Point, float]]:
    """A spread of them: toward the enemy in cover, toward loot, up high, forward at any price, and back."""
    enemies = threats(battle, fighter)
    foes = [each.at for each in battle.enemies(fighter)] or [fighter.at]
    loot = [each.at for each in battle.neutral("casket")] or foes
    cover = {at: shelter(battle, enemies, at) for at, _ in places}

    def nearness(point: Point, marks: list[Point] = foes) -> float:
        return -min(math.dist(point, mark) for mark in marks)

    tastes: list[Callable[[Point], float]] = [
        lambda point: nearness(point) + (0, 3, 5, 1)[cover[point]],
        lambda point: nearness(point, loot) + cover[point] / 2,
        lambda point: 3 * point.z + nearness(point) / 2 + cover[point],
        lambda point: 3 * cover[point] - nearness(point),
        nearness,
    ]
    for taste in tastes[:most]:
        apart = [each for each in places if all(math.dist(each[0], other) >= _APART for other in taken)]
        if apart:
            best = max(apart, key=lambda each: taste(each[0]))
            taken.append(best[0])
            yield best


def moves(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    status, both = status_of(battle, fighter), activation_for(battle, fighter).actions >= ACTIONS
    open_to: dict[Pace, bool] = {
        "move": status == "active",
        "double": status == "active" and both,
        "crawl": fighter.prone and both,
    }
    paces = [pace for pace, allowed in open_to.items() if allowed]
    if not paces:
        return
    around = survey(battle, fighter, allowance(fighter, paces[-1]))
    places, taken, single = destinations(battle, fighter, around), [fighter.at], allowance(fighter, paces[0])
    if len(paces) > 1:
        places += destinations(battle, fighter, survey(battle, fighter, single))
    for casket in battle.neutral("casket") if status == "active" else ():
        if not within(fighter.at, casket.at, 1) and (found := to_casket(battle, fighter, around, casket)):
            at, cost = found
            taken.append(at)
            go = Go(fighter.id, at, "move" if cost <= single else "double")
            yield _option(battle, fighter, go, cost, around, f"to {casket.name}")
    for pace in paces:
        fitting = [(at, cost) for at, cost in places if (cost > single) == (pace == "double")]
        for at, cost in _highlights(battle, fighter, fitting, 4 if len(paces) > 1 else 5, taken):
            yield _option(battle, fighter, Go(fighter.id, at, pace), cost, around)


def other_moves(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """Diving for cover, carrying a casket off, and the quick ways up and down."""
    activation = activation_for(battle, fighter)
    if status_of(battle, fighter) != "active":
        return
    enemies, single = threats(battle, fighter), allowance(fighter, "move")

    def listed(go: Go, cost: float, around: Reach, label: str, extra: str = "") -> Option:
        option = _option(battle, fighter, go, cost, around)
        detail = " · ".join(filter(None, [option.detail, extra]))
        return Option(go, f"{label} {battle.terrain.place_name(go.to)}", detail, "other")

    if "take cover" not in activation.done:
        around = survey(battle, fighter, allowance(fighter, "cover"))
        covered = [
            each for each in destinations(battle, fighter, around) if shelter(battle, enemies, each[0])
        ]
        for at, cost in sorted(covered, key=lambda each: -shelter(battle, enemies, each[0]))[:2]:
            yield listed(Go(fighter.id, at, "cover"), cost, around, "Take cover")
    for casket in at_hand(battle, fighter)[:1]:
        around = survey(battle, fighter, single)
        places = destinations(battle, fighter, around)
        places.sort(key=lambda each: -min((gap(each[0], at) for at in enemies), default=each[1]))
        for at, cost in places[:2]:
            yield listed(Go(fighter.id, at, casket=casket.id), cost, around, f"Carry {casket.name}:")
    on_foot = survey(battle, fighter, single * min(ACTIONS, activation.actions))
    ways: list[Way] = ["jump", "leap", "climb"] if fighter.at.z > STEP else ["climb"]
    for way in ways:
        around = survey(battle, fighter, on_foot.budget, way)
        gained = [
            (spot.at, cost) for spot, cost in around.spots() if spot.at.z != fighter.at.z or way == "leap"
        ]
        gained = [(at, cost) for at, cost in gained if on_foot.cost(at) is None and battle.fits(fighter, at)]
        for at, cost in sorted(gained, key=lambda each: each[1])[:1]:
            go = Go(fighter.id, at, "move" if cost <= single else "double", way)
            needs = fighter.initiative - jump_modifier(fighter.at.z - at.z).value * (way == "jump")
            risk = "" if way == "climb" else f"falls unless I test makes {needs}+"
            actions = "2 actions" if go.pace == "double" else ""
            yield listed(go, cost, around, f"{way.capitalize()}:", " · ".join(filter(None, [actions, risk])))
