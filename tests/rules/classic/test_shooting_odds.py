"""Every way that the dice of a shot can fall, played by the engine, against odds worked out with icepool."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d3, d6

from rules.classic.actions import Shoot
from rules.classic.odds import shot_odds
from rules.classic.state import Turn
from rules.core.dice import Dice
from tests.support.arena import CLASSIC, Arena

pytestmark = pytest.mark.rule("classic.to-hit", "classic.wound", "classic.armour", "classic.injury")

MISSED, PINNED, FLESH_WOUND, DOWN, OUT = range(5)


class EveryRoll(Dice):
    """Counts through every sequence of faces, as an odometer does."""

    def __init__(self):
        super().__init__()
        self.path, self.rolled = [], 0

    def _face(self, sides):
        if self.rolled == len(self.path):
            self.path.append([1, sides])
        self.rolled += 1
        return self.path[self.rolled - 1][0]

    def __iter__(self):
        while True:
            self.rolled = 0
            yield self
            while self.path and self.path[-1][0] == self.path[-1][1]:
                self.path.pop()
            if not self.path:
                return
            self.path[-1][0] += 1

    @property
    def chance(self):
        chance = Fraction(1)
        for _, sides in self.path:
            chance /= sides
        return chance


def lined_up(weapon, inches, bs=3, traits=(), armour=(), **target):
    arena = Arena()
    kane = arena.add(0, "Kane", (5, 21), "heavy", [weapon], traits, bs=bs - 3)
    brakk = arena.add(1, "Brakk", (6 + inches, 21), traits=armour, ws=9, **target)
    arena.add(0, "Vex", (1, 1))
    arena.add(1, "Gort", (1, 47))
    arena.to_shooting()
    return arena, kane, brakk


def played(dice=None, jams=False, **shot):
    """The chance of each fate of the target, and of the gun. Unless it ``jams`` it makes no ammo roll."""
    arena, kane, brakk = lined_up(**shot)
    gun = kane.weapons[0]
    if not jams:
        gun.modes = tuple(mode.model_copy(update={"ammo": None}) for mode in gun.modes)
    order = Shoot("Kane", "Brakk", 0, len(gun.modes) - 1, dice=dice)
    fates, guns = Counter(), Counter()
    for roll in EveryRoll():
        for each in (kane, brakk):
            each.condition, each.wounds, each.flesh_wounds = "standing", each.profile.w, 0
            each.statuses, each.used, each.turn = {}, [], Turn()
        gun.lost, gun.ready_on = "", 0
        CLASSIC.play(arena.state, 0, order, roll)
        hurt = FLESH_WOUND if not brakk.wounds else PINNED
        fates[{"standing": MISSED, "pinned": hurt, "down": DOWN, "out": OUT}[brakk.condition]] += roll.chance
        guns[gun.lost] += roll.chance
    assert sum(fates.values()) == 1
    return dict(fates), dict(guns)


def chances(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


def injury(flesh=1, out=6):
    return d6.map(lambda face: FLESH_WOUND if face <= flesh else OUT if face >= out else DOWN)


def worst_of(number, die):
    return number.map(lambda count: die.highest(count, 1))


def chain(hits, wounds, saves=(), harm=None):
    harm = injury() if harm is None else harm
    for save in saves:
        harm = (d6 >= save).if_else(PINNED, harm)
    return hits.if_else(wounds.if_else(harm, PINNED), MISSED)


def six_then(second):
    return (d6 == 6) & (d6 >= second)


CASES = {
    "a lasgun at long range": ({"weapon": "lasgun", "inches": 20}, chain(d6 >= 4, d6 >= 4)),
    "a 1 misses": ({"weapon": "autopistol", "inches": 4, "bs": 6, "t": 1}, chain(d6 >= 2, d6 >= 5)),
    "needing 7": ({"weapon": "stub-gun", "inches": 12, "bs": 1}, chain(six_then(4), d6 >= 4)),
    "needing 9": (
        {"weapon": "stub-gun", "inches": 12, "bs": 1, "armour": ["evade", "small-target"], "t": 3},
        chain(six_then(6), d6 >= 6),
    ),
    "armour and Dodge": (
        {"weapon": "boltgun", "inches": 10, "bs": 1, "armour": ["carapace-armour", "dodge"], "t": 1},
        chain(d6 >= 5, d6 >= 4, saves=(5, 6)),
    ),
    "a hot shot at True Grit": (
        {"weapon": "shotgun+hot-shot-shells", "inches": 10, "armour": ["true-grit"]},
        chain(d6 >= 5, (d6 >= 3) | (d6 >= 3), harm=injury(flesh=2)),
    ),
    "Crack Shot": (
        {"weapon": "autogun", "inches": 20, "traits": ["crack-shot"]},
        chain(d6 >= 4, d6 >= 4, harm=injury().reroll([FLESH_WOUND], depth=1)),
    ),
    "a needle": (
        {"weapon": "needle-rifle", "inches": 20, "armour": ["mesh-armour"], "t": 5},
        chain(d6 >= 4, Die([True]), saves=(6,), harm=injury(flesh=2)),
    ),
    "high impact": (
        {"weapon": "plasma-gun", "inches": 20, "dice": 0, "armour": ["carapace-armour"]},
        chain(d6 >= 4, d6 >= 2, saves=(6,), harm=injury(out=5)),
    ),
    "damage D3": (
        {"weapon": "heavy-bolter", "inches": 20, "bs": 1, "dice": 0, "t": 3},
        chain(d6 >= 6, d6 >= 5, harm=worst_of(d3, injury())),
    ),
    "sustained fire": (
        {"weapon": "heavy-stubber", "inches": 20, "bs": 1, "dice": 1, "t": 5},
        worst_of(d3, chain(d6 >= 6, Die([False]))),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_chain_as_played_has_the_exact_odds(case):
    shot, expected = CASES[case]
    assert played(**shot)[0] == chances(expected)


@pytest.mark.rule("classic.ammo", "classic.exploding-weapon")
@pytest.mark.parametrize(("weapon", "ammo"), [("lasgun", 2), ("autogun", 4)])
def test_the_odds_of_losing_the_gun(weapon, ammo):
    explosion = (d6 >= ammo).if_else("out of ammo", "exploded")
    roll = d6.map(lambda face: "" if face >= ammo else explosion if face == 1 else "out of ammo")
    assert played(weapon=weapon, inches=20, jams=True, t=4)[1] == chances((d6 == 6).if_else(roll, ""))


@pytest.mark.parametrize("case", ["needing 7", "armour and Dodge", "a hot shot at True Grit", "a needle"])
def test_the_menu_quotes_the_same_odds(case):
    shot, expected = CASES[case]
    hit, wound = (float(expected.probability(">=", fate)) for fate in (PINNED, FLESH_WOUND))
    arena, kane, _ = lined_up(**shot)
    details = [option.detail for option in arena.options(kane).values()]
    assert any(f"{hit:.0%} to hit, {wound:.0%} to wound" in detail for detail in details), details


def test_the_odds_calculator_agrees_with_play():
    fates = played(**CASES["high impact"][0])[0]
    odds = shot_odds(bs=3, strength=7, toughness=3, save=4, save_modifier=-2)
    assert odds.hit == 1 - fates[MISSED]
    assert (odds.flesh_wound, odds.down, odds.out) == (fates[FLESH_WOUND], fates[DOWN], fates[OUT])
