"""The synapse tests that open a Tyranid turn."""

from typing import cast

from rules.core.engine import Question
from rules.gothic import hooks
from rules.gothic.agenda import chore, step, then
from rules.gothic.battle import Battle
from rules.gothic.checks import Leadership
from rules.gothic.codex import Effect
from rules.gothic.leadership import best_two, circumstances, fleet_rerolls, in_action, shared, worth_a_reroll
from rules.gothic.orders import put_on, why_not
from rules.gothic.profiles import ORDERS, Order
from rules.gothic.state import Task, Unit
from rules.tyranids.brood import FACTION, is_hive, is_vanguard
from rules.tyranids.hive_mind import alone, hive_values, keep, ledger_of, own_values
from rules.tyranids.synapse import OBEDIENCE, RULE, Attempt, obey, reroll_control, roll_control
from rules.tyranids.urges import DRIFT

BOT = "bot"
_LISTED = 24
_OBEY = "obey"


@hooks.START_OF_TURN.add
def _tests_due(battle: Battle) -> list[Task] | None:
    side = battle.state.active
    if battle.state.fleets[side].faction != FACTION:
        return None
    return [Task("synapse-opens", side)]


@chore("synapse-opens")
def _open(battle: Battle, task: Task) -> None:
    """The tests go last among the steps that open a turn, so that reinforcements take them too."""
    ledger = ledger_of(battle, task.side)
    ledger.new_turn()
    keep(battle, task.side, ledger)
    battle.state.agenda += [Task("synapse", task.side), Task("instinct-moves", task.side)]


def values(battle: Battle, unit: Unit) -> list[Leadership]:
    """Those that it may test on now, best first. Its own wins a tie, since it locks nothing out."""
    ships, state = battle.members(unit), battle.state
    locked = ledger_of(battle, unit.side).locked
    found = own_values(battle, ships)
    found += [each for each in hive_values(battle, ships) if battle.ship(each.lender).name not in locked]
    hiveless = not any(is_hive(ship) and ship.side == unit.side for ship in state.ships.values())
    if state.scenario == "cruiser-clash" and hiveless and not found:
        found.append(alone(battle, ships, "tyranids.scenarios"))
    others = circumstances(battle, ships, "other")
    return sorted((each.plus(others) for each in found), key=lambda each: -each.value)


def _untested(battle: Battle, side: int) -> list[Unit]:
    """In the bot's order: Hive Ships, cruisers, Escort Drones, and last the vanguards."""

    def rank(unit: Unit) -> tuple[bool, bool, bool]:
        ship = battle.members(unit)[0]
        return not is_hive(ship), not ship.capital, is_vanguard(ship)

    waiting = (
        unit
        for unit in battle.units(side)
        if not (unit.turn.commanded or unit.turn.automatic or unit.standby)
    )
    return sorted(waiting, key=rank)


@step("synapse")
def _next_test(battle: Battle, task: Task, answer: str | None) -> Question | None:
    if answer and answer != BOT:
        then(battle, Task("control-test", task.side, answer), task)
        return None
    automatic = BOT in (answer, task.subject, battle.standing_order(task.side, "synapse"))
    choices: dict[str, str] = {}
    for unit in _untested(battle, task.side):
        if not (found := values(battle, unit)):
            _out_of_touch(battle, unit)
        for each in found:
            through = f" through {battle.ship(each.lender).name}" if each.lender not in ("", unit.id) else ""
            choices[f"{unit.id}/{each.lender}"] = f"{unit.name}{through}: Ld {each.value}"
        if choices and automatic:
            break
    if len(choices) > 1 and not automatic:
        listed = {BOT: "Roll the rest for me", **dict(list(choices.items())[:_LISTED])}
        return Question(
            side=task.side, rule=RULE, topic="synapse", prompt="Who tests for control next?", choices=listed
        )
    if choices:
        then(
            battle,
            Task("control-test", task.side, next(iter(choices))),
            task._replace(subject=BOT * automatic),
        )
    return None


def _out_of_touch(battle: Battle, unit: Unit) -> None:
    unit.turn.automatic = DRIFT
    locked = bool(hive_values(battle, battle.members(unit)))
    why = "has no Hive Ship left to test on" if locked else "is out of range of any Hive Ship"
    battle.log("tyranids.synapse-lockout" if locked else RULE, f"{unit.name} {why}. Instinct takes over.")


def _order_bonus(battle: Battle, unit: Unit, order: Order) -> Leadership:
    return Leadership(0, tuple(shared(battle.members(unit), cast("Effect", f"leadership/{order}"))))


def _declarable(battle: Battle, unit: Unit) -> list[Order]:
    """The special orders that would make its test easier."""
    ships = battle.members(unit)
    helped = (each for each in ORDERS if best_two(ships, each) or _order_bonus(battle, unit, each).value > 0)
    return [order for order in helped if order != "brace" and not why_not(battle, unit, order)]


@step("control-test")
def _test(battle: Battle, task: Task, answer: str | None) -> Question | None:
    unit_id, _, lender = task.subject.partition("/")
    unit = battle.unit(unit_id)
    asked = battle.standing_order(task.side, "synapse") != BOT
    if answer is None:
        choices = {str(order): f"Declare {ORDERS[order]}" for order in _declarable(battle, unit)}
        if asked and _obedience(battle, unit):
            choices[_OBEY] = "Pass without a roll (once a battle)"
        if choices:
            prompt = f"{unit.name} has an easier way to take its test. A declared order binds it."
            choices = {"none": "Test as usual"} | choices
            return Question(side=task.side, rule=RULE, topic="synapse", prompt=prompt, choices=choices)
    order = next((each for each in ORDERS if each == answer), None)
    leadership = next(each for each in values(battle, unit) if each.lender == lender)
    if order:
        leadership = leadership.plus(_order_bonus(battle, unit, order).modifiers)
    mark = _obedience(battle, unit)
    obeys = bool(mark) and (answer == _OBEY if asked else in_action(battle, unit))
    if obeys:
        unit.spent.append(mark)
        obey(battle, unit.name)
    if obeys or _roll(battle, unit, leadership, order):
        unit.turn.commanded = RULE
        if order:
            battle.log(f"gothic.{order}", f"{unit.name} goes on {ORDERS[order]}.", also=[RULE])
            put_on(battle, battle.formation(unit), order)
    else:
        unit.turn.automatic = DRIFT
    return None


def _obedience(battle: Battle, unit: Unit) -> str:
    """What marks an automatic pass as spent, if it has one left. A squadron of escorts shares one."""
    marks = (
        f"{ship.id}/obedience" if ship.capital else "obedience"
        for ship in battle.members(unit)
        if OBEDIENCE in ship.traits
    )
    return next((mark for mark in marks if mark not in unit.spent), "")


def _roll(battle: Battle, unit: Unit, leadership: Leadership, order: Order | None) -> bool:
    ledger = ledger_of(battle, unit.side)
    ledger.rerolls = rerolls = fleet_rerolls(battle, unit)
    hive = battle.ship(leadership.lender).name if leadership.lender else ""
    attempt = Attempt(unit.name, leadership, hive, bool(order and best_two(battle.members(unit), order)))
    again = worth_a_reroll(battle, unit) and ledger.can_reroll(attempt)
    passed = roll_control(battle, ledger, attempt, final=not again)
    if again and not passed:
        passed = reroll_control(battle, ledger, attempt, influence=bool(ledger.influence.get(hive)))
    battle.state.fleets[unit.side].rerolls -= rerolls - ledger.rerolls
    keep(battle, unit.side, ledger)
    return passed
