"""Special orders, and bracing by standing order."""

from typing import cast

from rules.core.errors import RefusalError
from rules.gothic import hooks
from rules.gothic.actions import GiveOrder
from rules.gothic.battle import Battle
from rules.gothic.codex import Effect
from rules.gothic.helm import cannot_move
from rules.gothic.leadership import best_two, for_order, for_test, take_test
from rules.gothic.profiles import ORDERS, Order
from rules.gothic.state import Ship, Unit

_SIZES = ("escort", "cruiser", "battleship", "defence")
_LIKELY = 0.5
"""The expected damage at which it is likely."""


def unloaded(ship: Ship) -> bool:
    return not (ship.tubes_loaded and ship.bays_loaded)


def why_not(battle: Battle, unit: Unit, order: Order) -> str | None:
    ships = battle.formation(unit)
    if not ships:
        return f"{unit.name} is not in the battle."
    if barred := next((ship for ship in ships if ship.bonus(cast("Effect", f"barred/{order}"))), None):
        return f"{barred.name} can never {ORDERS[order]}."
    if current := next((ship.order for ship in ships if ship.order), None):
        return f"{unit.name} is already on {ORDERS[current]}."
    if any(ship.turn.moved for ship in ships):
        return f"{unit.name} has moved, and special orders come first."
    if order not in ("reload", "brace") and (stuck := cannot_move(battle, ships[0])):
        return f"{unit.name} {stuck}."
    if order == "reload" and not any(map(unloaded, ships)):
        return f"{unit.name} has nothing to reload."
    if order == "brace":
        return f"{unit.name} has already failed to brace." if unit.turn.failed_brace else None
    if reason := "is on standby" if unit.standby else unit.turn.no_orders:
        return f"{unit.name} {reason}, and can take no special order this turn."
    if battle.state.fleets[unit.side].check_failed and not unit.turn.commanded:
        return "A command check has failed, so the fleet gets no more special orders this turn."
    return hooks.NO_ORDERS.first(battle, unit.side)


def give_order(battle: Battle, unit: Unit, action: GiveOrder) -> None:
    order = action.order
    if objection := why_not(battle, unit, order):
        raise RefusalError(objection)
    target = battle.ship(action.ram) if action.ram else None
    if target and order != "all-ahead-full":
        raise RefusalError("Only a ship on All Ahead Full can ram.")
    if target and (target.side == unit.side or not target.present):
        raise RefusalError(f"{target.name} is not an enemy on the table.")
    rule, ships = f"gothic.{order}", battle.formation(unit)
    if unit.turn.commanded:
        battle.log(rule, f"{unit.name} goes on {ORDERS[order]}.", also=[unit.turn.commanded])
    elif not _check(battle, unit, order, ships):
        unit.turn.failed_brace = order == "brace"
        battle.state.fleets[unit.side].check_failed |= order != "brace"
        return
    if target:
        _line_up(battle, unit, ships, target)
    put_on(battle, ships, order)


def _check(battle: Battle, unit: Unit, order: Order, ships: list[Ship]) -> bool:
    leadership = for_order(battle, unit, order, ships)
    leadership = leadership._replace(rule=leadership.rule or "gothic.command-check")
    skills = best_two(ships, order)
    attempt = f"{unit.name} checks for {ORDERS[order]}"
    return take_test(battle, unit, f"gothic.{order}", attempt, leadership, skills=skills)


def _line_up(battle: Battle, unit: Unit, ships: list[Ship], target: Ship) -> None:
    larger = _SIZES.index(target.profile.type) - _SIZES.index(ships[0].profile.type)
    dice = 2 if not larger else 1 if larger > 0 else 3
    attempt = f"{unit.name} lines up to ram {target.name}"
    if take_test(battle, unit, "gothic.ramming", attempt, for_test(battle, ships), dice=dice):
        for ship in ships:
            ship.turn.ramming = target.id


def put_on(battle: Battle, ships: list[Ship], order: Order) -> None:
    """The order takes effect."""
    state = battle.state
    for ship in ships:
        ship.order = order
        if order == "reload":
            ship.tubes_loaded = ship.bays_loaded = True
        elif order == "brace":
            ship.braced_until = state.turn + (2 if ship.side == state.active else 1)
    if order == "all-ahead-full":
        dice = min(ship.profile.boost_dice for ship in ships)
        boost = battle.dice.total(dice)
        for ship in ships:
            ship.turn.boost = boost
        text = f"{state.units[ships[0].unit].name} adds {dice}D6 to its move: {boost} cm."
        battle.log("gothic.all-ahead-full", text, also=hooks.BOOST_RULE.all(ships[0]))


def threaten(battle: Battle, ship: Ship, damage: float, shooter: Ship | None = None) -> None:
    """An attack is about to be rolled that should do so much damage. Its target may brace."""
    hooks.EXPOSED.all(battle, ship, shooter)
    policy = battle.standing_order(ship.side, "brace")
    if not ship.active or ship.order == "brace" or ship.bonus("barred/brace") or policy == "never":
        return
    unit = battle.unit(ship.unit)
    formed = battle.formation(unit)
    ships = formed if ship in formed else [ship]
    heavy = min(2, ship.hits) if ship.capital else max(1, len(ships) / 3)
    failed = battle.unit(shooter.unit).turn.unbraced if shooter else []
    if damage < (heavy if policy == "heavy" else _LIKELY) or unit.id in failed:
        return
    if _check(battle, unit, "brace", ships):
        put_on(battle, [each for each in ships if not each.bonus("barred/brace")], "brace")
    else:
        failed.append(unit.id)
