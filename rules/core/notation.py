"""Dice as wargamers write them: ``2D6 x 10``, ``D3+1``, ``6D6 4+``, ``scatter and artillery``.

The whole text is read and checked before any die is rolled.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from math import prod

from rules.core.dice import Dice
from rules.core.errors import RefusalError
from rules.core.names import counted

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST_ROLL = 200

Faces = tuple[int | str, ...]


@dataclass(frozen=True)
class Throw:
    asked: str
    """The roll as it was read."""
    working: tuple[Faces | str, ...]
    """Each handful of dice, and the arithmetic between them."""
    outcome: str


@dataclass(frozen=True)
class _Handful:
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return tuple(dice.amount(f"D{self.sides}") for _ in range(self.count))


@dataclass(frozen=True)
class _Sum:
    items: tuple[tuple[str, _Handful | int], ...]
    """Each with the sign before it, which the first may lack."""

    @property
    def count(self) -> int:
        return sum(item.count for _, item in self.items if isinstance(item, _Handful))

    def throw(self, dice: Dice) -> Throw:
        working: list[Faces | str] = []
        products: list[list[int]] = []
        for sign, item in self.items:
            faces = item.roll(dice) if isinstance(item, _Handful) else (item,)
            if sign != "×":
                products.append([-1 if sign == "-" else 1])
            products[-1].append(sum(faces))
            working += [sign, faces if isinstance(item, _Handful) else str(item)]
        asked = " ".join(f"{sign} {item}" for sign, item in self.items).strip()
        return Throw(asked, tuple(filter(None, working)), str(sum(map(prod, products))))


@dataclass(frozen=True)
class _Successes(_Handful):
    target: int

    def throw(self, dice: Dice) -> Throw:
        faces = self.roll(dice)
        passed = sum(face >= self.target for face in faces)
        return Throw(f"{self} needing {self.target}+", (faces,), counted(passed, "success", "successes"))


def _scatter(dice: Dice, count: int) -> tuple[Faces, str]:
    rolls = [(dice.d6() >= 5, dice.die(12)) for _ in range(count)]
    faces = tuple(f"Hit (arrow to {hour} o'clock)" if hit else f"{hour} o'clock" for hit, hour in rolls)
    return faces, counted(sum(hit for hit, _ in rolls), "Hit")


def _artillery(dice: Dice, count: int) -> tuple[Faces, str]:
    rolls = dice.roll(count)
    total, misfires = sum(2 * roll for roll in rolls if roll < 6), rolls.count(6)
    faces = tuple("Misfire" if roll == 6 else 2 * roll for roll in rolls)
    return faces, f"{total} in all, {counted(misfires, 'misfire')}"


def _firepower(dice: Dice, count: int) -> tuple[Faces, str]:
    rolls = dice.roll(count)
    hits = [(1, 1, 1, 2, 2, 3)[roll - 1] for roll in rolls]
    faces = tuple(
        counted(hit, "hit") + (" and Ammo" if roll == 1 else "")
        for roll, hit in zip(rolls, hits, strict=True)
    )
    return faces, f"{counted(sum(hits), 'hit')}, {counted(rolls.count(1), 'ammo check')}"


def _injury(dice: Dice, count: int) -> tuple[Faces, str]:
    sides = ("Flesh Wound",) * 2 + ("Serious Injury",) * 3 + ("Out of Action",)
    faces = tuple(sides[roll - 1] for roll in dice.roll(count))
    return faces, ", ".join(f"{faces.count(face)} × {face}" for face in dict.fromkeys(sides) if face in faces)


_SPECIAL: dict[str, Callable[[Dice, int], tuple[Faces, str]]] = {
    "scatter": _scatter,
    "artillery": _artillery,
    "firepower": _firepower,
    "injury": _injury,
}


@dataclass(frozen=True)
class _Special:
    count: int
    name: str

    def throw(self, dice: Dice) -> Throw:
        faces, summary = _SPECIAL[self.name](dice, self.count)
        if self.count == 1:
            return Throw(f"{self.name.capitalize()} die", (), str(faces[0]))
        return Throw(f"{self.count} {self.name} dice", (faces,), summary)


_SIGNS = str.maketrans("−–—*x", "---××")
_NAME = "|".join(_SPECIAL)
_ONE_SPECIAL = rf"(?:([0-9]+) ?×? ?)?({_NAME})(?: ?dic?e)?"
_HANDFUL = r"(?:([0-9]+) ?)?d ?([0-9]+)"
_ITEM = rf"(?:{_HANDFUL}|([0-9]+))"
_UNIT = re.compile(r"""(?<=[0-9]) ?(?:["”]|′′|inch(?:es)?|cm|credits?)(?!\w)""")
_TARGET = re.compile(
    r" ?(?:(?:,|on|needing|@|\() ?([0-9]+) ?\+ ?\)?(?= ?(?:$|[,;&]|and))|(?:>=|≥) ?([0-9]+))"
)
"""The other ways to write the 4+ of 6D6 4+."""
# A comma that could be a thousands separator parts nothing, so the roll is refused.
_BETWEEN_ROLLS = re.compile(rf"(?<![0-9]),|,(?![0-9]{{3}})|[;&]|\band\b|\+(?= ?(?:[0-9]+ ?×? ?)?(?:{_NAME}))")


def throw(typed: str, dice: Dice) -> list[Throw]:
    """Roll what a player typed: one roll, or several parted by commas or "and"."""
    if len(typed) > LONGEST_ROLL:
        raise RefusalError(f"A roll can be at most {LONGEST_ROLL} characters long; that is {len(typed):,}.")
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS).split())
    text = text.replace("fire power", "firepower").replace("injuries", "injury")
    text = _TARGET.sub(lambda target: f" {target[1] or target[2]}+", _UNIT.sub("", text))
    rolls = [roll for part in _BETWEEN_ROLLS.split(text) for roll in _read(part.strip(), typed)]
    count = sum(roll.count for roll in rolls)
    if count > MOST_DICE:
        raise RefusalError(f"I roll at most {MOST_DICE:,} dice at once; that is {count:,}.")
    if not all(roll.count for roll in rolls):
        raise _unreadable(typed)
    return [roll.throw(dice) for roll in rolls]


def _read(part: str, typed: str) -> list[_Sum | _Successes | _Special]:
    if special := re.fullmatch(rf"{_ONE_SPECIAL}(?:[ +]+(.+))?", part):
        count, name, rest = special.groups()
        return [_Special(_count(count), name), *(_read(rest, typed) if rest else ())]
    if needing := re.fullmatch(r"(.+) ([0-9]+) ?\+", part):
        return [_successes(needing[1], int(needing[2]))]
    if not re.fullmatch(rf"(?:[-+] ?)?{_ITEM}(?: ?[-+×] ?{_ITEM})*", part):
        raise _unreadable(typed)
    items = re.findall(rf"([-+×]?) ?{_ITEM}", part)
    return [_Sum(tuple((sign, _handful(n, sides) if sides else int(flat)) for sign, n, sides, flat in items))]


def _successes(written: str, target: int) -> _Successes:
    match = re.fullmatch(_HANDFUL, written)
    if not match:
        raise RefusalError("A target follows plain dice, as in 6D6 4+. Work any modifier into the target.")
    handful = _handful(*match.groups())
    if not 1 <= target <= handful.sides:
        raise RefusalError(
            f"Each die is counted against the target, and no D{handful.sides} shows {target}. "
            f"For a total, roll {handful} alone."
        )
    return _Successes(handful.count, handful.sides, target)


def _handful(count: str | None, sides: str) -> _Handful:
    if not 2 <= int(sides) <= MOST_SIDES:
        raise RefusalError(f"A die has from 2 to {MOST_SIDES:,} sides, not {int(sides):,}.")
    return _Handful(_count(count), int(sides))


def _count(written: str | None) -> int:
    if written and not int(written):
        raise RefusalError("Roll at least one die, not 0.")
    return int(written or 1)


def _unreadable(typed: str) -> RefusalError:
    return RefusalError(
        f'I can\'t read "{typed}" as dice. Try 2D6, D3+1, D66, 2D6 x 10, 6D6 4+, scatter, artillery, '
        "firepower or 2 injury."
    )
