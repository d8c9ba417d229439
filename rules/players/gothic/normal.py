"""The ``normal`` player: it takes each unit's best move in turn, and then its best shots."""

from rules.core.engine import Action, Answer, EndTurn, Game, NextPhase, State
from rules.gothic import hooks
from rules.gothic.actions import Disengage, GiveOrder
from rules.gothic.battle import Battle
from rules.gothic.disengaging import free_to_leave
from rules.gothic.helm import movers
from rules.gothic.missions import last_round, mission_of
from rules.gothic.orders import why_not
from rules.gothic.space import distance
from rules.gothic.state import BattleState, Ship, Unit
from rules.players.gothic.prospects import Temper
from rules.players.gothic.steering import manoeuvre
from rules.players.gothic.weapons import next_attack
from rules.players.player import Player

_ROUTED = 0.22
"""A fleet gives up when it has less than this share of the enemy's strength."""
_SINKING = 0.25
_IN_DANGER = 45


class NormalPlayer(Player):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._turn, self._fired = 0, set[str]()

    def choose(self, game: Game[BattleState], view: State) -> Action:
        assert isinstance(view, BattleState)
        battle = Battle(view)
        if view.question:
            return Answer(next(iter(view.question.choices)))
        if view.phase == "set-up":
            return game.options(view)[0].action
        if view.phase == "shooting":
            if self._turn != view.turn:
                self._turn, self._fired = view.turn, set()
            return next_shot(battle, self._fired, self.gunners(battle)) or EndTurn()
        if units := to_move(battle):
            return self.steer(battle, units[0])
        return reload_in_place(battle) or NextPhase()

    def steer(self, battle: Battle, unit: Unit) -> Action:
        return Disengage(unit.id) if _beaten(battle, unit) else manoeuvre(battle, unit, Temper())

    def gunners(self, battle: Battle) -> list[Unit]:
        """In the order that they fire."""
        return commanded(battle)


def commanded(battle: Battle) -> list[Unit]:
    return [
        each for each in battle.units(battle.state.active) if not each.turn.automatic and not each.turn.holds
    ]


def to_move(battle: Battle) -> list[Unit]:
    """Those that others keep station on go first, and then the dearest, whose orders matter most."""

    def precedence(unit: Unit) -> tuple[bool, int]:
        ships = battle.members(unit)
        return not hooks.RANGES.all(battle, ships[0]), -sum(ship.points for ship in ships)

    return sorted((unit for unit in commanded(battle) if movers(battle, unit)), key=precedence)


def reload_in_place(battle: Battle) -> Action | None:
    """For a defence, which has no move to plan."""
    empty = (unit for unit in commanded(battle) if not why_not(battle, unit, "reload"))
    return next((GiveOrder(unit.id, "reload") for unit in empty), None)


def next_shot(battle: Battle, done: set[str], units: list[Unit] | None = None) -> Action | None:
    """Units found to have nothing to fire are added to ``done``, and not looked at again."""
    for unit in units or commanded(battle):
        if unit.id not in done:
            if attack := next_attack(battle, unit):
                return attack
            done.add(unit.id)
    return None


def strength(ships: list[Ship]) -> float:
    return sum(ship.points * ship.hits / ship.profile.hits for ship in ships)


def routed(battle: Battle, side: int) -> bool:
    ships = battle.state.ships.values()
    fleet = [ship for ship in ships if ship.side == side and ship.fate in ("active", "reserve")]
    return strength(fleet) < _ROUTED * strength(battle.enemies(side))


def _beaten(battle: Battle, unit: Unit) -> bool:
    """A ship about to be lost gives away less by leaving, and so does a fleet that cannot win."""
    state, ships = battle.state, free_to_leave(battle, unit)
    if not ships or mission_of(battle).goal(battle, unit) or state.turn == 2 * last_round(battle):
        return False
    enemies = battle.enemies(unit.side)
    if routed(battle, unit.side):
        return True
    sinking = all(ship.capital and ship.hits <= _SINKING * ship.profile.hits for ship in ships)
    return sinking and any(
        distance(enemy.at, ships[0].at) <= _IN_DANGER for enemy in enemies if not enemy.crippled
    )
