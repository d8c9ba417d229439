"""A small fleet battle laid out by hand and played with scripted dice."""

import pytest

from rules.core.dice import ScriptedDice
from rules.core.engine import EndTurn, NextPhase, Setup, Typed
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.games import game
from rules.gothic.actions import Helm
from rules.gothic.battle import Battle
from rules.gothic.codex import codex
from rules.gothic.fleets.building import design_of, price_of, profile_of
from rules.gothic.forces import Engagement, Force, Squadron, Vessel
from rules.gothic.muster import enlist
from rules.gothic.state import BattleState, Feature, Fleet, Wave
from tests.support.arena import Log

GOTHIC = game("gothic")
NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270


def vessel(kind, fittings=None, name=None, **fields):
    """A hull or a named class, with its usual fittings unless given others."""
    design = design_of(kind)
    if fittings is not None:
        design.fittings = list(fittings)
    profile = profile_of(design)
    fields = {"points": price_of(design), "leadership": 8} | fields
    return Vessel(name=name or profile.name, hull=design.hull, profile=profile, **fields)


class Void:
    """It opens in side 0's first movement phase, in empty space, with nobody bracing unless told to.

    The table is 180 by 120 cm, x runs east and y south, and a heading of 0 is north. Side 0 faces east and
    side 1 west. Units are lettered A, B, ... as they are added, and a squadron's ships are A1, A2, ...
    Each side needs a ship, or the first action ends the battle.
    """

    def __init__(self, factions=("imperial", "chaos"), scenario="fleet-engagement", brace="never"):
        self.state = BattleState(
            game="gothic",
            scenario=scenario,
            names=("Reds", "Blues"),
            orders=({"brace": brace}, {"brace": brace}),
            fleets=tuple(Fleet(faction=faction, points=0) for faction in factions),
            units={},
            ships={},
            turn=1,
            phase="movement",
        )

    def add(self, side, kind, at, heading=None, **fields):
        """A lone ship on Ld 8. Keywords go to ``vessel``, such as ``traits``, ``damage`` or ``fittings``."""
        return self.squadron(side, kind, [at], heading, **fields)[0]

    def squadron(self, side, kinds, places, heading=None, **fields):
        """Its ships: one class for all, or a class for each place."""
        kinds = [kinds] * len(places) if isinstance(kinds, str) else kinds
        vessels = tuple(vessel(kind, **fields) for kind in kinds)
        squadron = Squadron(name=f"{vessels[0].name} squadron", ships=vessels)
        ships = self.battle().roster(enlist(self.state, side, squadron))
        self.state.fleets[side].points += squadron.points
        for ship, at in zip(ships, places, strict=True):
            ship.fate, ship.at = "active", Point(*at)
            ship.heading = (EAST, WEST)[side] if heading is None else heading
        return ships

    def wave(self, side, kind, at, strength=1, heading=None, **fields):
        """Ordnance already in flight. Torpedoes have a speed of 30 cm unless given another."""
        self.state.launched += 1
        known = codex().ordnance[kind]
        wave = Wave(
            id=f"w{self.state.launched}",
            side=side,
            kind=known,
            strength=strength,
            at=Point(*at),
            heading=(EAST, WEST)[side] if heading is None else heading,
            **{"speed": known.speed or 30, "fresh": False} | fields,
        )
        self.state.waves.append(wave)
        return wave

    def blast(self, *places):
        self.state.blasts += [Point(*at) for at in places]

    def feature(self, kind, at, **size):
        self.state.sky.features.append(Feature(kind=kind, at=Point(*at), **size))

    def unit(self, ship):
        return self.state.units[ship.unit]

    def shooting(self, side=0):
        """Go straight to a side's shooting phase, leaving every ship where it is."""
        self.state.active, self.state.phase = side, "shooting"
        return self

    def play(self, action, *faces):
        """Play for the side to act. The action must roll exactly these dice."""
        return self._play([action], faces)

    def type(self, verb, ship, *faces, **words):
        """Play a typed command, as Discord would."""
        typed = Typed(verb, self.unit(ship).name, words)
        return self._play(GOTHIC.read(self.state, self.state.to_act, typed), faces)

    def refused(self, action):
        """The reason. The action must change nothing and roll nothing."""
        before = self.state.model_dump_json()
        with pytest.raises(RefusalError) as refusal:
            self.play(action)
        assert self.state.model_dump_json() == before
        return str(refusal.value)

    def to_shooting(self, *faces):
        """Ships that have not moved hold their course."""
        return self.play(NextPhase(), *faces)

    def end_turn(self, *faces):
        """Ordnance, the end phase and the start of the other side's turn, with no more ships moving."""
        self.state.phase = "shooting"
        return self.play(EndTurn(), *faces)

    def options(self, ship):
        """Its unit's menu: label to option."""
        return {option.label: option for option in GOTHIC.options(self.state, ship.unit)}

    def battle(self, *faces):
        """For reading, or for calling one rule directly."""
        return Battle(self.state, ScriptedDice(faces))

    def run(self, rule, *arguments, dice=(), **keywords):
        """Call one rule with a battle and these arguments. It must roll exactly these dice."""
        battle = self.battle(*dice)
        rule(battle, *arguments, **keywords)
        log = Log(battle.events)
        assert not battle.dice.left, f"{list(battle.dice.left)} were never rolled:\n{log.text}"
        return log

    def _play(self, actions, faces):
        dice, log = ScriptedDice(faces), Log()
        for action in actions:
            log += GOTHIC.play(self.state, self.state.to_act, action, dice)
        assert not dice.left, f"{list(dice.left)} were never rolled:\n{log.text}"
        return log


def duel(kind="lunar", enemy="murder", at=(150, 100), heading=None, **fields):
    """The battle, ship A at (50, 60) facing east, and its enemy B. Keywords are A's, and go to ``vessel``."""
    void = Void()
    return void, void.add(0, kind, (50, 60), **fields), void.add(1, enemy, at, heading)


def course(*legs, unit="A"):
    return Helm(unit, "course", legs=legs)


def force(*units, **fields):
    """Each unit is a class, or a list of them for a squadron. Keywords go to ``vessel``."""
    squadrons = [
        Squadron(name=f"Unit {n}", ships=tuple(vessel(kind, **fields) for kind in kinds))
        for n, kinds in enumerate([unit] if isinstance(unit, str) else unit for unit in units)
    ]
    return Force(name="", faction=codex().hulls[squadrons[0].ships[0].hull].faction, squadrons=squadrons)


def opening(scenario, first, second, *faces, by_hand=(False, False), house=None):
    """A scenario set up with exactly these dice and no sub-plots, and the log of it."""
    forces = first.model_copy(update={"name": "Reds"}), second.model_copy(update={"name": "Blues"})
    prepared, orders = Engagement(forces=forces, house=house or {}), ({"brace": "never"},) * 2
    void, dice = Void(), ScriptedDice(faces)
    void.state, events = GOTHIC.start(
        Setup(scenario, ("Reds", "Blues"), None, by_hand, orders, prepared), dice
    )
    assert not dice.left, f"{list(dice.left)} were never rolled:\n{Log(events).text}"
    return void, Log(events)
