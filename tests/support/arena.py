"""A small battle laid out by hand and played with scripted dice."""

from rules.classic.battle import Battle
from rules.classic.codex import Recruit
from rules.classic.muster import enlist
from rules.classic.state import BattleState
from rules.core.board import Board
from rules.core.dice import ScriptedDice
from rules.core.engine import NextPhase, Typed
from rules.core.geometry import Point
from rules.games import game

CLASSIC = game("classic")
SPYRERS = ("orrus", "jakara", "yeld", "malcadon", "matriarch", "patriarch")


class Log(list):
    """The events of one action."""

    @property
    def text(self):
        return "\n".join(event.text for event in self)

    @property
    def rules(self):
        return {rule for event in self for rule in event.rules}


class Arena:
    """It opens at the start of side 0's first turn, on a board that is bare unless given terrain.

    Side 0 faces east and side 1 west. Bases are 1" across, so centres 9" apart are at a range of 8".
    """

    def __init__(self, scenario="gang-fight", **terrain):
        self.state = BattleState(
            game="classic",
            scenario=scenario,
            names=("Reds", "Blues"),
            orders=({}, {}),
            board=Board(id="arena", name="Arena", **terrain),
            factions=("orlock", "goliath"),
            ratings=(1000, 1000),
            by_hand=(False, False),
            fighters=[],
            turn=1,
            phase="charges",
        )

    def add(self, side, name, at, kind="ganger", weapons=(), traits=(), facing=None, **advances):
        """The fighter's id is his name. Keywords such as ``bs=1`` are added to his profile."""
        recruit = Recruit(name=name, type=kind, weapons=weapons, traits=traits, advances=advances)
        fighter = enlist(recruit, name, side)
        fighter.at, fighter.condition = Point(*at), "standing"
        fighter.facing = (90, 270)[side] if facing is None else facing
        self.state.fighters.append(fighter)
        if kind in SPYRERS:
            self.state.factions = tuple(
                "spyrer" if n == side else f for n, f in enumerate(self.state.factions)
            )
        return fighter

    def play(self, action, *faces):
        """Play for the side to act. The action must roll exactly these dice."""
        return self._play([action], faces)

    def type(self, verb, fighter, *faces, **words):
        """Play a typed command, as Discord would."""
        return self._play(
            CLASSIC.read(self.state, self.state.to_act, Typed(verb, fighter.name, words)), faces
        )

    def to_shooting(self, *faces):
        return self.play(NextPhase(), *faces)

    def options(self, fighter):
        """The fighter's menu: label to option."""
        return {option.label: option for option in CLASSIC.options(self.state, fighter.id)}

    def battle(self, *faces):
        """For calling one rule directly."""
        return Battle(self.state, ScriptedDice(faces))

    def _play(self, actions, faces):
        dice, log = ScriptedDice(faces), Log()
        for action in actions:
            log += CLASSIC.play(self.state, self.state.to_act, action, dice)
        assert not dice.left, f"{list(dice.left)} were never rolled:\n{log.text}"
        return log
