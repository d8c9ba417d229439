"""The ``easy`` player: a green captain, who makes for the enemy and takes no thought for what comes back."""

from rules.core.engine import Action
from rules.gothic.actions import GiveOrder, Helm, Intent
from rules.gothic.battle import Battle
from rules.gothic.missions import mission_of
from rules.gothic.orders import why_not
from rules.gothic.state import Unit
from rules.players.gothic.normal import NormalPlayer

_REMEMBERS_TO_RELOAD = 0.5
_INTENTS: tuple[Intent, ...] = ("close", "close", "broadside")


class EasyPlayer(NormalPlayer):
    """It takes no special order but to reload, and never boards or withdraws."""

    def steer(self, battle: Battle, unit: Unit) -> Action:
        if not why_not(battle, unit, "reload") and self.whim.random() < _REMEMBERS_TO_RELOAD:
            return GiveOrder(unit.id, "reload")
        if goal := mission_of(battle).goal(battle, unit):
            return Helm(unit.id, "toward", to=goal)
        return Helm(unit.id, self.whim.choice(_INTENTS) if battle.enemies(unit.side) else "hold")
