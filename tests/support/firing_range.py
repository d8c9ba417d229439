"""An arena in which losing a fighter or two neither ends the battle nor calls for a bottle roll."""

import re
from contextlib import contextmanager

import pytest

from rules.core.board import Block, Floor, Ground, Ladder
from rules.core.engine import EndTurn
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import Arena
from tests.support.survey import block

HOME = (5, 21)
"""The centre of C11, where Kane starts."""
_RESERVES = 7
_KINDS = {"blocks": Block, "floors": Floor, "ladders": Ladder, "ground": Ground}


def east(inches, south=0, z=0):
    """The place at that range from ``HOME``, base to base."""
    return Point(HOME[0] + 1 + inches, HOME[1] + south, z)


def screen(x, height):
    """A thin wall from north to south that cannot be gone round."""
    return block(x, 0, 0.5, 44, height)


class FiringRange(Arena):
    """Each side has reserves, and a lookout who stands out of sight behind a wall along the south edge."""

    def __init__(self, *pieces, width=48):
        pieces = (*pieces, block(0, 44, width, 1, 30, name="back wall"))
        terrain = {name: tuple(p for p in pieces if isinstance(p, kind)) for name, kind in _KINDS.items()}
        super().__init__(width=width, **terrain)
        for side, x in enumerate((1, width - 1)):
            lookout = self.add(side, f"Lookout {side}", (x, 47))
            self.state.fighters += [
                lookout.model_copy(update={"id": name, "name": name, "condition": "reserve"})
                for name in (f"Reserve {side}-{number}" for number in range(_RESERVES))
            ]

    def kane(self, *weapons, at=HOME, **more):
        return self.add(0, "Kane", at, weapons=weapons, **more)

    def brakk(self, at, *weapons, **more):
        return self.add(1, "Brakk", at, **{"weapons": weapons, **more})

    def shoot(self, shooter, target, *faces, **words):
        return self.type("shoot", shooter, *faces, target=target.name, **words)

    def end_turn(self, *faces):
        return self.play(EndTurn(), *faces)

    def next_round(self):
        """Both sides end their turns, and nothing is rolled."""
        self.end_turn()
        self.end_turn()

    def offers(self, fighter, start):
        """The options in his menu whose labels start so."""
        return [option for label, option in self.options(fighter).items() if label.startswith(start)]


def duel(weapon, inches, *pieces, kane=None, brakk=None):
    """Kane with a weapon, and Brakk due east of him. The dictionaries are keywords for ``Arena.add``."""
    arena = FiringRange(*pieces, width=48 if inches < 40 else 96)
    return arena, arena.kane(weapon, **(kane or {})), arena.brakk(east(inches), **(brakk or {}))


def assert_hits_on(needs, scene, **words):
    """``scene`` makes an arena, a shooter and a target. One under ``needs`` misses, and ``needs`` pins."""
    arena, shooter, target = scene()
    arena.shoot(shooter, target, needs - 1, **words)
    assert target.condition == "standing"
    arena, shooter, target = scene()
    ammo_roll = [6] if needs == 6 else []
    log = arena.shoot(shooter, target, needs, 1, *ammo_roll, **words)
    assert target.condition == "pinned"
    return log


@contextmanager
def refused(arena, words):
    """What is done inside must be refused in these words, and change nothing."""
    before = arena.state.model_dump_json()
    with pytest.raises(RefusalError, match=re.escape(words)):
        yield
    assert arena.state.model_dump_json() == before
