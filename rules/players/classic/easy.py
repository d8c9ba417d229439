"""The ``easy`` player: it knows what it wants, but is careless of cover, dithers, and shoots the nearest."""

from rules.classic.actions import Hold
from rules.classic.battle import Battle, Shot
from rules.classic.state import Fighter
from rules.core.engine import Action
from rules.players.classic.normal import NormalPlayer, manoeuvre, next_shot
from rules.players.classic.positions import Temper
from rules.players.classic.targets import shot_value

_DITHERS = 0.2
"""How often a fighter on foot stays where he is."""
_HEADLONG = Temper(shooting=0.3, safety=0, ground=2)


def _nearness(battle: Battle, shot: Shot) -> float:
    """It still spares its friends, and keeps quiet before the alarm."""
    return 1 + 1 / (1 + shot.sighting.distance) if shot_value(battle, shot) > 0 else 0


class EasyPlayer(NormalPlayer):
    def move(self, battle: Battle, fighter: Fighter) -> Action:
        if not fighter.mounted and self.whim.random() < _DITHERS:
            return Hold(fighter.id)
        return manoeuvre(battle, fighter, _HEADLONG)

    def shoot(self, battle: Battle) -> Action | None:
        return next_shot(battle, _nearness)
