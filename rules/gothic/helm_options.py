"""The helm orders and special orders that a unit's menu lists."""

from collections.abc import Iterator

from rules.core.engine import Option
from rules.core.errors import RefusalError
from rules.core.geometry import ahead
from rules.gothic import condition, hooks
from rules.gothic.actions import Disengage, GiveOrder, Helm, Intent, Leg
from rules.gothic.aiming import ready_guns
from rules.gothic.battle import Battle, middle, nearest_units
from rules.gothic.cards import tagged
from rules.gothic.courses import Course, describe, lay
from rules.gothic.disengaging import chance_to_leave, free_to_leave
from rules.gothic.helm import contacts, lead_course, leader, movers
from rules.gothic.helmsman import handling
from rules.gothic.leadership import for_order
from rules.gothic.missions import mission_of
from rules.gothic.orders import why_not
from rules.gothic.ordnance import attacks
from rules.gothic.profiles import ORDERS, Order
from rules.gothic.space import arc_of, arcs_of, cm, distance, entry, on_table
from rules.gothic.state import ORDNANCE_RADIUS, Ship, Unit

_EFFECTS: dict[Order, str] = {
    "lock-on": "re-roll misses; no turn",
    "all-ahead-full": "extra speed; no turn; guns halved",
    "come-to-new-heading": "two turns; guns halved",
    "burn-retros": "half speed or less, turn at once; guns halved",
    "reload": "tubes and bays ready again",
    "brace": "4+ save; guns halved; lasts through your next turn",
}
_ARCS = {"front": "ahead", "rear": "astern", "left": "to port", "right": "to starboard"}


def helm_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    if not (ships := movers(battle, unit)):
        return
    near = nearest_units(battle.enemies(unit.side), middle(ships), 3)
    yield from _contacts(battle, unit, ships, near)
    listed = set[tuple[str, str]]()
    friends = {each.id for each in battle.units(unit.side)}
    for helm, label, target in _orders(battle, unit, ships, near):
        try:
            lead, course = lead_course(battle, helm, ships)
        except RefusalError:
            continue
        # Far from the enemy, several orders come to the same move.
        move = "close" if helm.intent == "broadside" and not _bears(lead, course, target) else helm.intent
        key = "regroup" if helm.target in friends else move, describe(course)
        if key not in listed:
            listed.add(key)
            words = [
                describe(course) * (not label.startswith("Ahead")),
                *_outcome(battle, lead, course, target),
            ]
            yield Option(helm, label, " · ".join(filter(None, words)), at=course.end)


def _contacts(battle: Battle, unit: Unit, ships: list[Ship], near: list[Ship]) -> Iterator[Option]:
    maws = sorted({each.name for ship in ships for each in ship.profile.weapons if each.kind == "contact"})
    for enemy in near:
        reached = contacts(battle, Helm(unit.id, "contact", enemy.unit), ships)
        if not reached:
            continue
        name, (target, course) = tagged(battle, enemy.unit), next(iter(reached.values()))
        some = f"{len(reached)} of {len(ships)} reach it · " if len(ships) > 1 else ""
        if maws:
            detail = f"{some}{' and '.join(maws)}, no boarding"
            yield Option(Helm(unit.id, "contact", enemy.unit), f"Run in on {name}", detail, at=course.end)
        if not any(ship.bonus("unboardable") for ship in battle.named(enemy.unit)):
            value = sum(battle.ship(each).hits for each in reached)
            detail = f"{some}strength {value} against {target.hits + condition.turrets(target)} · no shooting"
            yield Option(Helm(unit.id, "board", enemy.unit), f"Board {name}", detail, at=course.end)


def _orders(
    battle: Battle, unit: Unit, ships: list[Ship], near: list[Ship]
) -> Iterator[tuple[Helm, str, Ship | None]]:
    first = near[0] if near else None
    if all(ship.order == "all-ahead-full" for ship in ships):
        yield Helm(unit.id, "hold"), "Full ahead", first
        return
    if goal := mission_of(battle).goal(battle, unit):
        yield Helm(unit.id, "toward", to=goal), "Make for the far edge", first
    broadsides = any(each.mount == "port" and each.kind != "bay" for each in ships[0].profile.weapons)
    intents: list[tuple[Intent, str, list[Ship]]] = [
        ("close", "Close on", near),
        ("broadside", "Broadside on", near[:2] if broadsides else []),
        ("away", "Stand away from", near[:1]),
    ]
    for intent, verb, enemies in intents:
        for enemy in enemies:
            yield Helm(unit.id, intent, enemy.unit), f"{verb} {tagged(battle, enemy.unit)}", enemy
    for lender in nearest_units([ship for ship, _ in _lenders(battle, ships[0])], middle(ships), 2):
        yield Helm(unit.id, "close", lender.unit), f"Regroup on {tagged(battle, lender.unit)}", first
    yield Helm(unit.id, "hold"), "Slow ahead", first
    limits = [handling(ship) for ship in ships]
    least, most = max(each.least for each in limits), min(each.most for each in limits)
    run, turn = max(least, *(each.turn_after for each in limits)), min(each.turn for each in limits)
    if least < most:
        yield Helm(unit.id, "course", legs=(Leg(most),)), f"Ahead {cm(most)}", first
    if run > most or not all(each.turns for each in limits):
        return
    pivot = max(each.turn_after for each in limits)
    for angle, side in ((-turn, "port"), (turn, "starboard")):
        yield Helm(unit.id, "course", legs=(Leg(run, angle),)), f"Ahead {cm(run)}, then hard to {side}", first
        if pivot < most:
            legs = Leg(pivot, angle), Leg(most - pivot)
            yield Helm(unit.id, "course", legs=legs), f"Hard to {side} at full speed", first


def _lenders(battle: Battle, ship: Ship) -> list[tuple[Ship, list[tuple[float, str]]]]:
    """The friends whose leadership it borrows, each with its labelled ranges."""
    if hooks.RANGES.all(battle, ship):
        return []
    return [(each, circles) for each in battle.fleet(ship.side) for circles in hooks.RANGES.all(battle, each)]


def _bears(ship: Ship, course: Course, target: Ship | None) -> bool:
    """Whether any of its guns would have the target in range and arc."""
    return target is not None and any(
        distance(course.end, target.at) <= weapon.range
        and not set(weapon.arcs).isdisjoint(arcs_of(course.end, course.heading, target.at))
        for _, weapon, _ in ready_guns(ship)
    )


def _outcome(battle: Battle, lead: Ship, course: Course, target: Ship | None) -> list[str]:
    """Dangers come first, since a phone cuts off the end."""
    words = _dangers(battle, lead, course)
    if target and on_table(course.end):
        where = _ARCS[arc_of(course.end, course.heading, target.at)]
        bears = ", guns bear" * _bears(lead, course, target)
        words.append(f"leaves {target.unit} {distance(course.end, target.at):.0f} cm {where}{bears}")
    if lenders := _lenders(battle, lead):
        inside = [
            ring for ship, rings in lenders for ring in rings if distance(course.end, ship.at) <= ring[0]
        ]
        words.append(f"in the {min(inside)[1]} ring" if inside else "out of synapse range")
    return words


def _dangers(battle: Battle, ship: Ship, course: Course) -> list[str]:
    words = ["LEAVES THE TABLE"] * (not on_table(course.end))
    for hazard in battle.features("asteroids", "rift"):
        if course.length and course.enters(hazard, ship.radius) is not None:
            words.append("enters a warp rift" if hazard.kind == "rift" else "crosses asteroids")
    for wave in battle.state.waves:
        met = course.reaches(wave.at, ship.radius + ORDNANCE_RADIUS) is not None
        if met and wave.source != ship.id and attacks(wave, ship):
            words.append(f"runs into {wave.kind.name}")
    return list(dict.fromkeys(words))


def order_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    for order, effect in _EFFECTS.items():
        if why_not(battle, unit, order):
            continue
        odds = "no check"
        if not unit.turn.commanded:
            leadership = for_order(battle, unit, order)
            odds = f"Ld {leadership.value}, {leadership.chance:.0%}"
        words = [odds, effect, *(_headlong(battle, unit) if order == "all-ahead-full" else ())]
        yield Option(GiveOrder(unit.id, order), ORDERS[order], " · ".join(words), "other")
        if order == "all-ahead-full":
            yield from _rams(battle, unit, odds)
    if ships := free_to_leave(battle, unit):
        detail = f"Ld test, {chance_to_leave(battle, ships).chance:.0%} here · leave, or no firing"
        yield Option(Disengage(unit.id), "Disengage", detail, "other")


def _headlong(battle: Battle, unit: Unit) -> list[str]:
    """What All Ahead Full would run into on an average roll. It cannot turn away once the order is given."""
    ship = leader(battle, unit, battle.formation(unit))
    run = Leg(condition.speed(ship) + 3.5 * ship.profile.boost_dice)
    return _dangers(battle, ship, lay(ship.at, ship.heading, [run]))


def _rams(battle: Battle, unit: Unit, odds: str) -> Iterator[Option]:
    ship = battle.formation(unit)[0]
    speed = condition.speed(ship)
    end = ahead(ship.at, ship.heading, speed + 6 * ship.profile.boost_dice)
    for enemy in battle.enemies(unit.side):
        if (along := entry(ship.at, end, enemy.at, ship.radius + enemy.radius)) is not None:
            detail = f"{odds}, then a Ld test · {cm(along)} away, with {speed}+{ship.profile.boost_dice}D6"
            yield Option(
                GiveOrder(unit.id, "all-ahead-full", enemy.id),
                f"Ram {tagged(battle, enemy.id)}",
                detail,
                "other",
            )
