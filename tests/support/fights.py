"""Hand-to-hand and set-up helpers for the arena."""

from itertools import combinations

from rules.classic.battle import gap
from rules.core.board import Block, Floor
from rules.core.dice import SeededDice
from rules.core.engine import EndTurn, Setup
from tests.support.arena import CLASSIC, Arena

RED, BLUE = (20, 24), (21, 24)
"""Two places in base contact."""


def lock(arena):
    """Put enemies who touch into hand-to-hand, as if they had met in an earlier turn."""
    for one, other in combinations(arena.state.fighters, 2):
        if one.side != other.side and gap(one.at, other.at) < 0.01 and other.id not in one.foes:
            one.foes.append(other.id)
            other.foes.append(one.id)


def bystanders(arena, *sides):
    """Eight more gangers in a far corner, so that a loss or two brings no bottle roll."""
    for side in sides or (0, 1):
        for number in range(8):
            arena.add(side, f"Extra {side}{number}", ((1, 47)[side], 1 + 1.2 * number))


def duel(red=None, blue=None, *, apart=0, z=0, **terrain):
    """Red and Blue, gangers with knives unless told otherwise: in hand-to-hand, or ``apart`` for a charge."""
    arena = Arena(**terrain)
    red = arena.add(0, "Red", (RED[0] - apart, RED[1], z), **(red or {}))
    blue = arena.add(1, "Blue", (*BLUE, z), **(blue or {}))
    bystanders(arena)
    lock(arena)
    return arena, red, blue


def spar(red=None, blue=None, **options):
    """A duel between two with ten wounds each, so that every hit which wounds can be counted."""
    return duel({"w": 9, **(red or {})}, {"w": 9, **(blue or {})}, **options)


def hurt(*fighters):
    """The wounds that each has lost."""
    lost = tuple(fighter.profile.w - fighter.wounds for fighter in fighters)
    return lost if len(lost) > 1 else lost[0]


def wounding(hits):
    """Dice that make so many hits wound."""
    return (6,) * hits


def roll(total):
    """Two dice that make a total."""
    return total // 2, total - total // 2


def earned(*fighters):
    return [sum(award.points for award in fighter.experience) for fighter in fighters]


def end_turn(arena, *faces):
    """In each round of hand-to-hand, the fighter whose turn it is rolls first."""
    return arena.play(EndTurn(), *faces)


def wall(x, y, width=1, depth=6, height=3):
    return Block(name="wall", look="wall", x=x, y=y, width=width, depth=depth, height=height)


def deck(x, y, width, depth, z):
    return Floor(name="deck", x=x, y=y, width=width, depth=depth, z=z)


class OpeningDice(SeededDice):
    """The given faces, and then dice that the test does not care about."""

    def __init__(self, faces):
        super().__init__("any")
        self.left = list(faces)

    def _face(self, sides):
        return self.left.pop(0) if self.left else super()._face(sides)


def begin(scenario, forces, *faces, board="cinder-foundry", by_hand=(False, False)):
    """An arena that holds a battle as the game starts it, and the opening events."""
    arena, dice = Arena(), OpeningDice(faces)
    arena.state, events = CLASSIC.start(Setup(scenario, forces, board, by_hand), dice)
    assert not dice.left, f"{dice.left} were never rolled"
    return arena, events
