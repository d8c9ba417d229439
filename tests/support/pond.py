"""A small modern battle, laid out by hand and played with scripted dice."""

from rules.core.board import Board
from rules.core.dice import ScriptedDice
from rules.core.engine import Typed
from rules.core.geometry import Point
from rules.games import game
from rules.modern import agenda
from rules.modern.battle import Battle
from rules.modern.codex import Recruit, codex
from rules.modern.muster import enlist, marker, summon
from rules.modern.profiles import Mode, Profile, Weapon
from rules.modern.state import BattleState, Camp
from tests.support.arena import Log

MODERN = game("modern")
GANGER = Profile.model_validate("5 4 4 3 3 1 4 1 7 7 7 7")


def own_weapon(**mode):
    """One with any profile, such as ``own_weapon(range=(6, 12), strength=3, ammo=4, traits="Web")``."""
    return Weapon(rule="modern.shooting", name="oddity", modes=(Mode(**mode),))


class Pond:
    """It opens at side 0's first activation of round 1, on a 48" board that is bare unless given terrain.

    Side 0 faces east and side 1 west. Bases are 1" across, so centres 9" apart are 8" from each other.
    Far off in the south stand a spare fighter of each side and a casket, so that neither the round nor the
    battle ends by accident. No tentacles are left to hand out. Only with ``larvae`` is the Larvae rolled for.
    """

    def __init__(self, larvae=False, **terrain):
        self.state = BattleState(
            game="modern",
            scenario="water-guild",
            names=("Reds", "Blues"),
            orders=({}, {}),
            board=Board(id="arena", name="Arena", **terrain),
            camps=(Camp(faction="orlock"), Camp(faction="escher")),
            fighters=[],
            turn=1,
            phase="action",
            priority=0,
            tallies={"tentacles": 6, "larvae-appeared": int(not larvae)},
        )
        self.larvae = summon(codex().beasts["larvae"], "larvae", "SL")
        self.state.others.append(self.larvae)
        self.spares = self.add(0, "Spare Red", (1, 47)), self.add(1, "Spare Blue", (47, 47))
        self.casket((24, 47))

    def add(self, side, name, at, weapons=(), gear=(), skills=(), rank="ganger", facing=None, **profile):
        """A Ready ganger whose id is his name. Keywords such as ``bs=3`` replace his characteristics."""
        recruit = Recruit(
            name=name,
            title=rank.title(),
            rank=rank,
            profile=GANGER.model_copy(update=profile),
            weapons=[codex().weapons[each].issue() if isinstance(each, str) else each for each in weapons],
            gear=gear,
            skills=skills,
        )
        fighter = enlist(recruit, name, side)
        fighter.at, fighter.condition, fighter.ready, fighter.took_part = Point(*at), "standing", True, True
        fighter.facing = (90, 270)[side] if facing is None else facing
        self.state.fighters.append(fighter)
        return fighter

    def _put(self, model, at):
        model.at, model.condition = Point(*at), "standing"
        self.state.others += [model] * (model is not self.larvae)
        return model

    def casket(self, at, role="casket"):
        number = len(self.state.others)
        return self._put(marker(role, f"c{number}", f"C{number}", f"{role.capitalize()} {number}"), at)

    def tentacle(self, at):
        number = 1 + sum(each.role == "lair" for each in self.state.others)
        return self._put(
            summon(codex().beasts["tentacle"], f"t{number}", f"T{number}", f"Tentacle {number}"), at
        )

    def surface(self, at):
        return self._put(self.larvae, at)

    def play(self, action, *faces):
        """Play for the side to act. The action must roll exactly these dice."""
        return self._rolling(faces, lambda dice: MODERN.play(self.state, self.state.to_act, action, dice))

    def type(self, verb, fighter, *faces, **words):
        """Play a typed command, as Discord would."""
        (action,) = MODERN.read(self.state, self.state.to_act, Typed(verb, fighter.name, words))
        return self.play(action, *faces)

    def settle(self, task, *faces, **details):
        """Run one task of the agenda, such as ``"recovery"``, and whatever it leads to."""

        def run(dice):
            battle = Battle(self.state, dice)
            battle.then(task, **details)
            agenda.run(battle)
            return battle.events

        return self._rolling(faces, run)

    def options(self, fighter=None):
        """The fighter's menu, or the side's: label to option."""
        return {option.label: option for option in MODERN.options(self.state, fighter and fighter.id)}

    def _rolling(self, faces, run):
        dice = ScriptedDice(faces)
        log = Log(run(dice))
        assert not dice.left, f"{list(dice.left)} were never rolled:\n{log.text}"
        return log
