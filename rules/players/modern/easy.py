"""The ``easy`` player: it loots and fights, but in no order, without aiming, and heedless of danger."""

from dataclasses import replace

from rules.core.engine import Action
from rules.modern.actions import Finish, Shoot
from rules.modern.battle import Battle
from rules.players.modern.normal import NormalPlayer, able, next_order
from rules.players.modern.weighing import Temper

_DITHERS = 0.25
"""How often a fighter lets his second action go."""
_HEEDLESS = Temper(fighting=0.7, loot=1, safety=0)


class EasyPlayer(NormalPlayer):
    def activate(self, battle: Battle) -> Action:
        fighter = self.whim.choice(able(battle))
        if battle.activation_of(fighter) and self.whim.random() < _DITHERS:
            return Finish(fighter.id)
        order = next_order(battle, fighter, _HEEDLESS)
        return replace(order, aim=False) if isinstance(order, Shoot) else order
