"""Leadership values and the rolls made against them, on the board or at a table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.events import Modifier, Referee

BEST = 10
"""So an 11 or a 12 always fails."""


class Leadership(NamedTuple):
    base: int
    modifiers: tuple[Modifier, ...] = ()
    rule: str = ""
    """What lets the unit use it, if it is not its own."""
    lender: str = ""
    """The ship whose value it is."""
    settled: bool = False
    """The modifiers of a command check do not apply to it."""

    @property
    def value(self) -> int:
        return min(BEST, self.base + sum(each.value for each in self.modifiers))

    @property
    def chance(self) -> float:
        """Of passing on 2D6."""
        return sum(6 - abs(total - 7) for total in range(2, self.value + 1)) / 36

    def plus(self, modifiers: Iterable[Modifier]) -> "Leadership":
        return self._replace(modifiers=(*self.modifiers, *modifiers))

    def __str__(self) -> str:
        return f"Ld {self.value}{in_words(self.modifiers)}"


def in_words(modifiers: Sequence[Modifier]) -> str:
    return f" ({', '.join(map(str, modifiers))})" if modifiers else ""


def roll_against(
    referee: Referee,
    rule: str,
    attempt: str,
    leadership: Leadership,
    *,
    dice: int = 2,
    best_two: bool = False,
    also: Iterable[str] = (),
    outcomes: tuple[str, str] = ("Passed.", "Failed."),
) -> bool:
    """``attempt`` opens the log's line, as in ``Agrippa tries to Lock On``."""
    best_two = best_two and dice == 2
    rolled = referee.dice.roll(dice + best_two)
    total = sum(sorted(rolled)[:dice])
    how = " on the best two of 3D6" if best_two else f" on {dice}D6" if dice != 2 else ""
    passed = total <= leadership.value
    referee.log(
        rule,
        f"{attempt}: {leadership}, rolls {total}{how}. {outcomes[not passed]}",
        modifiers=leadership.modifiers,
        also=filter(None, (leadership.rule, *also)),
    )
    return passed
