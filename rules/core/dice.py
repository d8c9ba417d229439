"""Dice. They are always passed in, and they remember each roll until an event records it."""

import hashlib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Roll(NamedTuple):
    """Dice of one size, thrown together."""

    sides: int
    faces: tuple[int, ...]


class Dice(ABC):
    def __init__(self) -> None:
        self._unrecorded: list[Roll] = []

    @abstractmethod
    def _face(self, sides: int) -> int: ...

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        faces = tuple(self._face(sides) for _ in range(count))
        self._unrecorded.append(Roll(sides, faces))
        return faces

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def d6(self) -> int:
        return self.die(6)

    def d3(self) -> int:
        """A D6 halved, rounding up."""
        return (self.d6() + 1) // 2

    def d66(self) -> int:
        tens, units = self.roll(2)
        return tens * 10 + units

    def total(self, count: int) -> int:
        """The sum of so many D6."""
        return sum(self.roll(count))

    def pick(self, among: Sequence[T]) -> T:
        """One at random. Nothing is rolled when there is only one."""
        return among[0] if len(among) == 1 else among[self.die(len(among)) - 1]

    def amount(self, written: str) -> int:
        """A figure as profiles and tables write it: ``2``, ``D3``, ``D6``, ``2D6`` or ``D66``."""
        count, rolled, sides = written.partition("D")
        if not rolled:
            return int(count)
        one = {"3": self.d3, "66": self.d66}.get(sides)
        if one:
            return sum(one() for _ in range(int(count or 1)))
        return sum(self.roll(int(count or 1), int(sides)))

    def first_unrecorded(self) -> int | None:
        """The number of the first die that ``take_rolls`` would give, if these dice are numbered."""
        return None

    def take_rolls(self) -> tuple[Roll, ...]:
        """Everything rolled since the last call."""
        rolls = tuple(self._unrecorded)
        self._unrecorded.clear()
        return rolls


class SeededDice(Dice):
    """Dice that anyone who knows the seed can check.

    Die number ``n``, counting from 0, shows ``SHA-256("<seed>:<n>") mod sides + 1``.
    """

    def __init__(self, seed: str, position: int = 0) -> None:
        super().__init__()
        self._seed = seed
        self.position = position

    def _face(self, sides: int) -> int:
        digest = hashlib.sha256(f"{self._seed}:{self.position}".encode()).digest()
        self.position += 1
        return int.from_bytes(digest) % sides + 1

    def first_unrecorded(self) -> int | None:
        return self.position - sum(len(each.faces) for each in self._unrecorded) if self._unrecorded else None


def seed_hash(seed: str) -> str:
    """What is posted before a battle, so that the seed revealed after it can be trusted."""
    return hashlib.sha256(seed.encode()).hexdigest()


class ScriptedDice(Dice):
    """Dice that show the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.left = deque(faces)

    def _face(self, sides: int) -> int:
        if not self.left:
            raise LookupError(f"The script has no face left for a D{sides}.")
        face = self.left.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"A D{sides} cannot show {face}.")
        return face
