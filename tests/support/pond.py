"""A small modern battle, laid out by hand and played with scripted dice."""

from rules.core.board import Board
from rules.core.dice import ScriptedDice
from rules.core.engine import Typed
from rules.core.geometry import Point
from rules.games import game
from rules.modern import agenda
from rules.modern.actions import Charge, Fight, Go, Shoot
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


def gun(traits="", **mode):
    """12" of short range and as much again of long, at S3 with ammo 4+."""
    return own_weapon(**{"range": (12, 24), "strength": 3, "ammo": 4, "traits": traits, **mode})


def blade(traits="", **mode):
    return own_weapon(traits=f"Melee, {traits}", **mode)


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


class Duel(Pond):
    """Kane of the Reds has Grub of the Blues ``away`` inches to his east. Other keywords describe Grub."""

    def __init__(self, *weapons, away=8, kane=None, terrain=None, larvae=False, arms=(), **grub):
        super().__init__(larvae, **terrain or {})
        self.kane = self.add(0, "Kane", (5, 21), weapons, **kane or {})
        self.grub = self.add(1, "Grub", (6 + away, 21), arms, **grub)

    def shoot(self, *faces, target="Grub", weapon=0, **order):
        """The hit roll comes first, and then the firepower dice."""
        return self.play(Shoot("Kane", target, weapon, **order), *faces)

    def fight(self, *faces, targets=("Grub",), grip=None):
        return self.play(Fight("Kane", targets, grip), *faces)

    def charge(self, *faces, target="Grub"):
        return self.play(Charge("Kane", target), *faces)

    def go(self, to, *faces, pace="move", **order):
        return self.play(Go("Kane", Point(*to), pace, **order), *faces)

    def again(self):
        """Begin Kane's next activation, with nothing else changed."""
        self.state.activation, self.state.active, self.state.due, self.kane.ready = None, 0, 0, True
