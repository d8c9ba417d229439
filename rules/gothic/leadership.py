"""What a unit tests on, and the re-rolls that it may spend."""

from collections.abc import Sequence
from typing import cast

from rules.core.events import Modifier
from rules.gothic import hooks
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership, roll_against
from rules.gothic.codex import Effect
from rules.gothic.profiles import Order
from rules.gothic.space import distance
from rules.gothic.state import Ship, Unit

BRIDGE = Modifier("gothic.criticals", -3, "bridge smashed")
_IN_ACTION = 45
BLAST = Modifier("gothic.blast-markers", -1, "blast marker")


def own_leadership(ship: Ship) -> Leadership:
    smashed = [BRIDGE] if "bridge" in ship.criticals else []
    rule = "gothic.commanders" if ship.commander else ""
    return Leadership(ship.leadership, (*ship.modifiers("leadership"), *smashed), rule)


def circumstances(battle: Battle, ships: list[Ship], purpose: hooks.Purpose) -> list[Modifier]:
    """What bears on every test that these ships take."""
    modifiers = hooks.LEADERSHIP_MODIFIER.all(battle, ships, purpose)
    if dreaded := next(filter(None, (battle.afflicting(ship, "dread") for ship in ships)), None):
        modifiers.append(dreaded.modifiers("dread")[0])
    if radiation := battle.state.sky.radiation:
        modifiers.append(Modifier("gothic.radiation", -radiation, "radiation"))
    return modifiers


def for_test(battle: Battle, ships: list[Ship], purpose: hooks.Purpose = "other") -> Leadership:
    best = hooks.LEADERSHIP.first(battle, ships, purpose)
    best = best or max(map(own_leadership, ships), key=lambda each: each.value)
    return best.plus(circumstances(battle, ships, purpose))


def for_order(battle: Battle, unit: Unit, order: Order, ships: list[Ship] | None = None) -> Leadership:
    """The value of a command check. A stray takes its own."""
    ships = ships or battle.formation(unit)
    leadership = for_test(battle, ships, order)
    if leadership.settled:
        return leadership
    modifiers = list(shared(ships, cast("Effect", f"leadership/{order}")))
    if any(battle.blasts_on(ship) for ship in ships):
        modifiers += [BLAST, *shared(ships, "ignores-blast")[:1]]
    if any(enemy.order for enemy in battle.enemies(unit.side)):
        modifiers += [Modifier("gothic.command-check", 1, "enemy on orders"), *shared(ships, "enemy-orders")]
    return leadership.plus(modifiers)


def shared(ships: Sequence[Ship], effect: Effect) -> list[Modifier]:
    """A squadron has an effect as its best ship does."""
    return max(ships, key=lambda ship: ship.bonus(effect)).modifiers(effect)


def best_two(ships: Sequence[Ship], order: Order) -> list[str]:
    return [each.rule for each in shared(ships, cast("Effect", f"best-two/{order}"))]


def worth_a_reroll(battle: Battle, unit: Unit, *, bracing: bool = False) -> bool:
    policy = battle.standing_order(unit.side, "rerolls")
    if policy == "capital":
        return any(ship.capital for ship in battle.members(unit))
    return policy == "any" or (policy == "brace" and bracing)


def in_action(battle: Battle, unit: Unit) -> bool:
    """Whether to spend what it has once a battle: an enemy is near, and its side allows it."""
    near = any(
        distance(ship.at, enemy.at) <= _IN_ACTION
        for ship in battle.members(unit)
        for enemy in battle.enemies(unit.side)
    )
    return near and battle.standing_order(unit.side, "rerolls") != "never"


def fleet_rerolls(battle: Battle, unit: Unit) -> int:
    """Those that this unit may draw on."""
    if battle.state.sky.radiation and not any(ship.flagship for ship in battle.members(unit)):
        return 0
    return 0 if hooks.NO_FLEET_REROLL.first(battle, unit) else battle.state.fleets[unit.side].rerolls


def _spend_own(battle: Battle, unit: Unit, effect: Effect) -> str | None:
    for ship in battle.members(unit):
        mark = f"{ship.id}/{effect}" if ship.capital else effect
        if ship.bonus(effect) and mark not in unit.spent and in_action(battle, unit):
            unit.spent.append(mark)
            return ship.rules(effect)[0]
    return None


def _spend_reroll(battle: Battle, unit: Unit, leadership: Leadership) -> str | None:
    if rule := hooks.REROLL.first(battle, leadership):
        return rule
    if not fleet_rerolls(battle, unit):
        return None
    battle.state.fleets[unit.side].rerolls -= 1
    return "gothic.rerolls"


def take_test(
    battle: Battle,
    unit: Unit,
    rule: str,
    attempt: str,
    leadership: Leadership,
    *,
    dice: int = 2,
    skills: Sequence[str] = (),
    free_reroll: bool = False,
) -> bool:
    """Roll it, spending what the standing order allows. With ``skills``, it is the best two of 3D6."""
    worth = worth_a_reroll(battle, unit, bracing=rule == "gothic.brace")
    if spent := _spend_own(battle, unit, "automatic-pass"):
        battle.log(rule, f"{attempt}: its officers need no roll, this once. Passed.", also=[spent])
        return True
    if roll_against(battle, rule, attempt, leadership, dice=dice, best_two=bool(skills), also=skills):
        return True
    spent = rule if free_reroll else None
    if not spent and leadership.value >= dice:
        spent = _spend_own(battle, unit, "reroll") or (
            _spend_reroll(battle, unit, leadership) if worth else None
        )
    if not spent:
        return False
    again = f"{unit.name} re-rolls"
    return roll_against(battle, rule, again, leadership, dice=dice, best_two=bool(skills), also=[spent])
