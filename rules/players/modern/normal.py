"""The ``normal`` player, and the orders that have it play one activation for a member."""

from typing import Any

from rules.core.engine import Action, Answer, Game, NextPhase, State
from rules.core.errors import RefusalError
from rules.core.measure import gap
from rules.modern import actions
from rules.modern.aiming import distraction, guns
from rules.modern.ammo import cannot_reload
from rules.modern.battle import Battle
from rules.modern.commands import FOLLOWERS, activation_for, followers, status_of
from rules.modern.fighting import helpless_near, in_reach
from rules.modern.loot import at_hand
from rules.modern.options import waiting
from rules.modern.state import ACTIONS, BattleState, Fighter
from rules.players.modern.weighing import Outlook, Plan, Temper, best_charge, best_shot, prize
from rules.players.player import GroupOrder, Player

_ORDERS = {
    GroupOrder("attack", "Attack", "Your best-placed fighter shoots, charges or closes in"): Temper(
        1.5, 0, 0.8
    ),
    GroupOrder("loot", "Loot", "The fighter nearest a casket goes for it"): Temper(0.3, 2.5, 0.8),
    GroupOrder("take-cover", "Take cover", "The most exposed gets out of harm's way"): Temper(0.2, 0, 5),
}
_BOLDER = 0.2
_WORTH_A_CARD = 0.8
_GOOD_ENOUGH = 1.0
"""An attack that is not worth looking for a better place to make."""


def able(battle: Battle) -> list[Fighter]:
    return [each for each in battle.fielded(battle.state.active) if waiting(battle, each)]


def _choose_fighter(battle: Battle, temper: Temper) -> Fighter:
    """Whoever is nearest the action. The helpless go last."""

    def urgency(fighter: Fighter) -> tuple[bool, float]:
        things = battle.neutral("casket") if temper.loot > 1 else battle.enemies(fighter)
        helpless = fighter.condition == "down" or fighter.broken
        nearest = min((gap(fighter.at, each.at) for each in things), default=0)
        return helpless, nearest + 4 * fighter.prone

    return min(able(battle), key=urgency)


def _card(battle: Battle, fighter: Fighter) -> Action | None:
    useful = {
        "on-your-feet": fighter.condition == "pinned",
        "spare-clip": any(each.dry for each in fighter.weapons) and not any(guns(fighter)),
        "skeleton-key": bool(at_hand(battle, fighter)) and battle.is_active(fighter),
    }
    held = battle.state.camps[fighter.side].cards
    return next((actions.PlayCard(fighter.id, card) for card in held if useful.get(card)), None)


def reflex(battle: Battle, fighter: Fighter) -> Action | None:
    """What he does without weighing anything. With nothing, he is standing and free to choose."""
    finish, activation = actions.Finish(fighter.id), activation_for(battle, fighter)
    status = status_of(battle, fighter)
    if fighter.burning or fighter.broken or status == "down":
        return finish
    if card := _card(battle, fighter):
        return card
    if status == "pinned":
        return finish if "stand up" in activation.done else actions.StandUp(fighter.id)
    foes = [each for each in in_reach(battle, fighter) if not distraction(battle, fighter, each)]
    if foes and "fight" not in activation.done:
        return actions.Fight(fighter.id, (max(foes, key=lambda each: prize(battle, fighter, each)).id,))
    if status == "engaged":
        stuck = not foes and "retreat" not in activation.done
        return actions.Retreat(fighter.id) if stuck else finish
    victims = helpless_near(battle, fighter)
    return actions.CoupDeGrace(fighter.id, victims[0].id) if victims else None


def next_order(battle: Battle, fighter: Fighter, temper: Temper) -> Action:
    if forced := reflex(battle, fighter):
        return forced
    activation, held = activation_for(battle, fighter), battle.state.camps[fighter.side].cards
    caskets = at_hand(battle, fighter)
    if caskets and temper.loot and fighter.profile.intelligence and "bypass a casket" not in activation.done:
        return actions.Open(fighter.id, caskets[0].id, "bypass")
    plans = [
        Plan(plan.worth * temper.fighting, plan.action)
        for plan in (best_shot(battle, fighter), best_charge(battle, fighter))
        if plan
    ]
    attack = max((plan.worth for plan in plans), default=0)
    if attack > _WORTH_A_CARD and "steady-hands" in held:
        return actions.PlayCard(fighter.id, "steady-hands")
    if attack > _WORTH_A_CARD and "second-wind" in held and activation.actions == ACTIONS:
        return actions.PlayCard(fighter.id, "second-wind")
    for index, carried in enumerate(fighter.weapons):
        if carried.dry and not cannot_reload(battle, fighter, carried):
            plans.append(Plan(0.15 if any(guns(fighter)) else 0.5, actions.Reload(fighter.id, index)))
    if (not caskets or not temper.loot) and attack < _GOOD_ENOUGH:
        plans += Outlook(battle, fighter, temper).moves()
    best = max(plans, key=lambda plan: plan.worth, default=None)
    return best.action if best and best.worth > 0.02 else actions.Finish(fighter.id)


def _turn(battle: Battle, temper: Temper, *, leads: bool = False) -> Action:
    fighter = _choose_fighter(battle, temper)
    group = [each.id for each in followers(battle, fighter) if each.condition == "standing"]
    if group and leads:
        return actions.Lead(fighter.id, tuple(group[: FOLLOWERS[fighter.rank]]))
    return next_order(battle, fighter, temper)


def caution(state: BattleState) -> float:
    """Two careful gangs would watch each other for ever, so they grow bolder as the rounds pass."""
    return max(0.1, 1 - _BOLDER * max(0, state.turn - 2))


class NormalPlayer(Player):
    def activate(self, battle: Battle) -> Action:
        return _turn(battle, Temper(safety=caution(battle.state)), leads=True)

    def choose(self, game: Game[Any], view: State) -> Action:
        assert isinstance(view, BattleState)
        if view.question:
            return Answer(next(iter(view.question.choices)))
        return NextPhase() if view.placing else self.activate(Battle(view))


def available(view: BattleState) -> list[GroupOrder]:
    if view.placing or view.phase != "action":
        return []
    return [order for order in _ORDERS if order.id != "loot" or Battle(view).neutral("casket")]


def next_action(view: BattleState, order_id: str) -> Action | None:
    """An order lasts until play passes, so with no enemy left to act it serves everyone who is Ready."""
    temper = next((temper for order, temper in _ORDERS.items() if order.id == order_id), None)
    if temper is None:
        raise RefusalError("There is no such group order.")
    return None if view.question or view.placing else _turn(Battle(view), temper)
