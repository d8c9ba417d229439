"""Choosing a unit's special order and its course."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.core.engine import Action
from rules.core.errors import RefusalError
from rules.gothic import condition
from rules.gothic.actions import GiveOrder, Helm, Leg
from rules.gothic.battle import Battle
from rules.gothic.courses import Course
from rules.gothic.helm import contacts, lead_course, leader, movers
from rules.gothic.helmsman import Helmsman
from rules.gothic.launching import capacity
from rules.gothic.orders import why_not
from rules.gothic.profiles import Order
from rules.gothic.space import distance
from rules.gothic.state import Ship, Unit
from rules.players.gothic.prospects import HITS_A_GRIP, Outlook, Temper, boarding_gain, grips, worth

_WORTH_A_CHECK = 3
"""A failed check costs the rest of the fleet its orders, so an order must gain at least this."""
_LOCKED_ON = 1.6
_A_LOAD = {"tubes": 2.5, "bay": 7.0}
"""The worth of each point of strength reloaded."""
_TIDINESS = 0.5
"""An order by intent reads better in the log than a bare course, so it wins a near tie."""


class Plan(NamedTuple):
    value: float
    action: Action


def manoeuvre(battle: Battle, unit: Unit, temper: Temper) -> Action:
    """A special order if one would pay, or else the move. It is asked again once an order has been tried."""
    ships = movers(battle, unit)
    outlook = Outlook(battle, unit, ships, leader(battle, unit, ships), temper)
    share = _share(outlook.lead)
    best, guns = Plan(-float("inf"), Helm(unit.id, "hold")), 0.0
    for helm, course in courses(battle, unit, outlook):
        fire, torpedoes = outlook.harm(course.end, course.heading)
        value = fire * share + torpedoes + outlook.standing(course) + _TIDINESS * (helm.intent != "course")
        if value > best.value:
            best, guns = Plan(value, helm), fire
    plans = [best, *(_assaults(battle, unit, outlook) if temper.harm else ())]
    best = max(plans, key=lambda plan: plan.value)
    orders = _special_orders(
        battle, unit, outlook, best.value, idle=guns < _WORTH_A_CHECK and best is plans[0]
    )
    return max([best, *orders], key=lambda plan: plan.value).action


def _share(ship: Ship) -> float:
    """What its order does to its guns."""
    return _LOCKED_ON if ship.order == "lock-on" else condition.gun_share(ship) * (2 if ship.crippled else 1)


def courses(battle: Battle, unit: Unit, outlook: Outlook) -> Iterator[tuple[Helm, Course]]:
    ships, foes = outlook.ships, outlook.foes
    helms = [Helm(unit.id, "hold")]
    if outlook.goal:
        helms.append(Helm(unit.id, "toward", to=outlook.goal))
    if foes:
        helms += [Helm(unit.id, "close", foes[0].ship.unit), Helm(unit.id, "broadside", foes[0].ship.unit)]
    if foes and len(ships) > 1:
        helms += [Helm(unit.id, "close", foe.ship.unit) for foe in foes[1:2]]
        helms += [Helm(unit.id, "toward", to=at) for at, _ in outlook.beacons]
    if foes and outlook.temper.closing <= 0:
        helms.append(Helm(unit.id, "away"))
    for helm in helms:
        yield helm, lead_course(battle, helm, ships)[1]
    if len(battle.members(unit)) == 1:
        yield from ((Helm(unit.id, "course", legs=each.legs), each) for each in _fan(battle, outlook.lead))


def _fan(battle: Battle, ship: Ship) -> Iterator[Course]:
    """Straight ahead, and hard over either way, early and late."""
    helmsman = Helmsman(battle, ship)
    least, most, turn_after, limit, turns = helmsman.handling
    fan = [(Leg(least),), (Leg((least + most) / 2),), (Leg(most),), *(
        (Leg(pivot, turn), Leg(length - pivot))
        for length in (max(least, turn_after), most)
        for pivot in (turn_after, length)
        for turn in (-limit, limit)
        if turns and turn_after <= most
    )]  # fmt: skip
    for course in dict.fromkeys(map(helmsman.fit, fan)):
        if not helmsman.objection(course):
            yield course


def _assaults(battle: Battle, unit: Unit, outlook: Outlook) -> Iterator[Plan]:
    """Boarding, and running into an enemy with weapons that strike on contact."""
    ships, lead = outlook.ships, outlook.lead
    reach = condition.speed(lead) + lead.turn.boost + outlook.spread + 6
    for foe in outlook.foes[:2]:
        if distance(lead.at, foe.ship.at) > reach:
            continue
        boards = not foe.ship.bonus("unboardable") and boarding_gain(battle, ships, foe.ship) > 0
        if not boards and not any(map(grips, ships)):
            continue
        helm = Helm(unit.id, "contact", foe.ship.unit)
        with suppress(RefusalError):
            if met := contacts(battle, helm, ships):
                boarders = [battle.ship(each) for each in met]
                target, course = next(iter(met.values()))
                gripped = min(sum(map(grips, boarders)) * HITS_A_GRIP, target.hits + 1) * worth(target)
                guns = outlook.harm(course.end, course.heading)[0] * _share(lead)
                value = outlook.standing(course) + gripped
                yield Plan(value + guns, helm)
                if boards:
                    gain = boarding_gain(battle, boarders, target) + guns * (1 - len(met) / len(ships))
                    yield Plan(value + gain, Helm(unit.id, "board", foe.ship.unit))


def worth_of_reloading(ships: list[Ship]) -> float:
    return sum(
        _A_LOAD["tubes"] * capacity(ship, "tubes") * (not ship.tubes_loaded)
        + _A_LOAD["bay"] * capacity(ship, "bay") * (not ship.bays_loaded)
        for ship in ships
    )


def _special_orders(
    battle: Battle, unit: Unit, outlook: Outlook, usual: float, *, idle: bool
) -> Iterator[Plan]:
    """Those that weaken guns are for a unit that is ``idle``, with nothing much to fire at."""
    ships, lead = outlook.ships, outlook.lead
    if not why_not(battle, unit, "reload"):
        yield Plan(usual + worth_of_reloading(ships) - _WORTH_A_CHECK, GiveOrder(unit.id, "reload"))
    wanted: list[Order] = ["all-ahead-full", "come-to-new-heading", "burn-retros"] if idle else ["lock-on"]
    if outlook.goal and not idle:
        wanted.append("all-ahead-full")
    for order in wanted:
        if not why_not(battle, unit, order):
            yield Plan(_under(battle, unit, outlook, lead, order) - _WORTH_A_CHECK, GiveOrder(unit.id, order))


def _under(battle: Battle, unit: Unit, outlook: Outlook, lead: Ship, order: Order) -> float:
    """The value of its best move on an order. All Ahead Full is judged by a low roll and a high one."""

    def value(ship: Ship, course: Course) -> float:
        guns, torpedoes = outlook.harm(course.end, course.heading)
        return guns * _share(ship) + torpedoes + outlook.standing(course)

    if order == "all-ahead-full":
        boosts = (lead.turn.model_copy(update={"boost": lead.profile.boost_dice * each}) for each in (2, 5))
        rushing = [lead.model_copy(update={"order": order, "turn": turn}) for turn in boosts]
        return sum(value(ship, course) for ship in rushing for course in _fan(battle, ship)) / len(rushing)
    ship = lead.model_copy(update={"order": order})
    if order == "lock-on":
        return max((value(ship, course) for course in _fan(battle, ship)), default=-float("inf"))
    helm = Helm(unit.id, "toward", to=outlook.goal) if outlook.goal else Helm(unit.id, "close")
    return (
        value(ship, lead_course(battle, helm, [ship])[1]) if outlook.foes or outlook.goal else -float("inf")
    )
