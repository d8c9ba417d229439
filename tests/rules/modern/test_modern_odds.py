from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest
from icepool import d6

from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.geometry import Point
from rules.modern.aiming import aim
from rules.modern.battle import Battle
from rules.modern.codex import Engagement, Force, Recruit, codex
from rules.modern.melee import attack
from rules.modern.muster import blank_battle, summon
from rules.modern.odds import COUNTED, Target, fight_odds, shot_odds
from rules.modern.profiles import Mode, Profile, Weapon
from rules.modern.shooting import fire

FIREPOWER = icepool.Die([1, 1, 1, 2, 2, 3])
INJURY = icepool.Die(["flesh", "flesh", "serious", "serious", "serious", "out"])
TO_WOUND = {(3, 1): 2, (3, 2): 3, (3, 3): 4, (3, 4): 5, (4, 1): 2, (4, 2): 2, (4, 3): 3, (4, 4): 4}
"""By Strength and Toughness."""
RESULTS = ("unharmed", "wounded", "flesh_wound", "serious", "out")


def result(target, toughness, wounds, down):
    if toughness <= 0 or down:
        return "out" if toughness <= 0 else "serious"
    if toughness < target.toughness:
        return "flesh_wound"
    return "wounded" if wounds < target.wounds else "unharmed"


def injured(state, face):
    toughness, wounds, down = state
    if face == "out" or toughness <= 0:
        return 0, 0, False
    return (toughness, wounds, True) if face == "serious" and not down else (toughness - 1, wounds, down)


def damaged(state, points):
    """A point at a time."""
    spread = icepool.Die([state])
    for _ in range(points):
        spread = spread.map(
            lambda t, w, down: (
                (t, w - 1, down) if w > 1 else INJURY.map(lambda face: injured((t, 0, down), face))
            )
        )
    return spread


def one_hit(mode, save):
    @cache
    def hit(*state):
        if state[0] <= 0:
            return state
        toxin = "toxin" in mode.traits
        needs = max(2, state[0]) if toxin else TO_WOUND[mode.strength, state[0]]
        harm = INJURY.map(lambda face: injured(state, face)) if toxin else damaged(state, mode.damage)
        return ((d6 >= needs) & (d6 + mode.ap < (save or 7))).if_else(harm, state)

    return hit


def after_hits(hits, mode, target, save):
    spread = hits.map(
        lambda count: icepool.Die([tuple(target)]).map(one_hit(mode, save), repeat=count, star=True)
    )
    worst = spread.map(lambda *state: result(target, *state), star=True)
    return ((hits > 0).probability(True), *map(worst.probability, RESULTS))


WEAPONS = [Mode(strength=3), Mode(strength=4, ap=-1, damage=2), Mode(ap=-2, damage=0, traits="Toxin")]
TARGETS = [(Target(3), None), (Target(4, 3), 4), (Target(2, 0), 6)]


@pytest.mark.parametrize("mode", WEAPONS)
@pytest.mark.parametrize(("target", "save"), TARGETS)
def test_the_odds_agree_with_icepool(mode, target, save):
    rapid = mode.model_copy(update={"rapid": 2})
    shots = [
        (shot_odds(4, 1, mode, target, save), (d6 >= 3).if_else(1, 0)),
        (shot_odds(2, 3, rapid, target, save), (d6 >= 2).if_else(2 @ FIREPOWER, 0)),
        (shot_odds(5, -2, mode, target, save), ((d6 == 6) & (d6 >= 5)).if_else(1, 0)),
        (fight_odds(4, 0, 4, mode, target, save), 4 @ (d6 >= 4).if_else(1, 0)),
        (fight_odds(5, -2, 2, mode, target, save), 2 @ (d6 == 6).if_else(1, 0)),
    ]
    for odds, hits in shots:
        assert tuple(odds) == after_hits(hits, mode, target, save)


class EveryThrow(Dice):
    """Each time it is rewound, it shows the next of all the ways in which the dice can fall."""

    def __init__(self):
        super().__init__()
        self.faces, self.used = [], 0

    def _face(self, sides):
        assert sides == 6
        self.used += 1
        self.faces += [1] * (self.used - len(self.faces))
        return self.faces[self.used - 1]

    def rewind(self):
        while self.faces and self.faces[-1] == 6:
            self.faces.pop()
        self.used = 0
        self.take_rolls()
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def played_every_way(mode, target, save, attacks=0, skill=5):
    line = f"5 {skill} {skill} 3 {target.toughness} {target.wounds} 4 {attacks} 7 7 7 7"
    weapons = (Weapon(rule="modern.fight", name="weapon", modes=(mode,)),)
    recruit = Recruit(name="Kane", title="", rank="ganger", profile=Profile.model_validate(line))
    gangs = [(recruit.model_copy(update={"weapons": weapons}),), (recruit,)]
    forces = tuple(Force(name="Gang", faction="orlock", fighters=each) for each in gangs)
    state = blank_battle("water-guild", Engagement(forces=forces), Board(id="bare", name="Bare"))
    state.others.append(summon(codex().beasts["larvae"], "larvae", "L"))
    attacker, victim = state.fighters
    attacker.at, attacker.condition, attacker.facing = Point(10, 10), "standing", 90
    victim.at, victim.hide, victim.condition = Point(11 if attacks else 14, 10), save, "standing"
    dice, chances = EveryThrow(), Counter()
    battle = Battle(state, dice)
    shot = None if attacks else aim(battle, attacker, attacker.weapons[0], 0, victim)
    while True:
        victim.condition, victim.wounds, victim.flesh_wounds = "standing", target.wounds, 0
        battle.events.clear()
        if shot:
            fire(battle, [shot])
        else:
            attack(battle, attacker, [victim], ((0, 0),))
        toughness = 0 if victim.condition == "out" else victim.toughness
        chances[result(target, toughness, victim.wounds, victim.condition == "down")] += Fraction(
            1, 6**dice.used
        )
        if not dice.rewind():
            return tuple(chances[each] for each in RESULTS)


SINGLE_HIT_TRAITS = [each for each in COUNTED if each not in ("rapid-fire", "scattershot")]


@pytest.mark.parametrize("trait", SINGLE_HIT_TRAITS)
def test_a_blow_with_each_trait_has_the_odds_that_the_engine_plays(trait):
    target = Target(4, 1 + (trait in ("power", "rending", "toxin")))
    mode, plain = (Mode(strength=3, ap=-1, traits=("melee", *traits)) for traits in ([trait], []))
    odds = fight_odds(5, 0, 1, mode, target, 4)
    assert odds[1:] == played_every_way(mode, target, 4, attacks=1)
    assert odds != fight_odds(5, 0, 1, plain, target, 4)


def test_a_second_blow_finds_the_target_as_the_first_left_him():
    mode = Mode(strength=2, traits="Melee")
    assert fight_odds(6, 0, 2, mode, Target(2), None)[1:] == played_every_way(
        mode, Target(2), None, 2, skill=6
    )


@pytest.mark.parametrize(
    ("traits", "accuracy", "target"),
    [("Rapid Fire (1), Shock", 0, Target(4, 4)), ("Power", -1, Target(3, 2)), ("Melta", 1, Target(3))],
)
def test_a_shot_has_the_odds_that_the_engine_plays(traits, accuracy, target):
    skill = 5 if accuracy >= 0 else 6
    mode = Mode(range=(6, 12), accuracy=(accuracy, 0), strength=3, traits=traits)
    assert shot_odds(skill, accuracy, mode, target, None)[1:] == played_every_way(
        mode, target, None, skill=skill
    )


def test_scattershot_is_d6_wound_rolls():
    plain, scatter = Mode(strength=3), Mode(strength=3, traits="Scattershot")
    assert tuple(shot_odds(4, 0, scatter, Target(4, 2), 5)) == after_hits(
        (d6 >= 4).if_else(d6, 0), plain, Target(4, 2), 5
    )
