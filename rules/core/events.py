"""What happened, one line of the referee's log at a time."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.core.data import Frozen
from rules.core.dice import Dice, Roll
from rules.core.geometry import Point


class Modifier(NamedTuple):
    rule: str
    value: int
    reason: str

    def __str__(self) -> str:
        return f"{self.value:+d} {self.reason}"


class Trace(NamedTuple):
    """The mark that an event leaves on the map. A burst has one point and a radius."""

    kind: Literal["move", "hit", "miss", "burst", "flame"]
    side: int
    points: tuple[Point, ...]
    radius: float = 0


class Gamble(NamedTuple):
    """A side's rolls to hit, to wound or to save, before any re-roll, for weighing its luck."""

    side: int
    chance: float
    """Of each."""
    made: int
    tries: int = 1


def gamble(side: int, needs: int, *faces: int) -> Gamble:
    """D6s that need that score or more."""
    return Gamble(side, min(6, 7 - needs) / 6, sum(face >= needs for face in faces), len(faces))


class Event(Frozen):
    rule: str
    text: str
    """Plain text, which may hold players' own words: escape it before showing it."""
    rolls: tuple[Roll, ...] = ()
    first_die: int | None = None
    """The number of its first die among all that the battle's seed has given."""
    gamble: Gamble | None = None
    modifiers: tuple[Modifier, ...] = ()
    also: tuple[str, ...] = ()
    """Other rules that had a say."""
    trace: Trace | None = None
    heading: bool = False
    """Opens a turn or a phase."""
    reveals: bool = False
    """Shows a secret, so that undoing it is no longer free."""
    private_to: int | None = None
    """The only side that may read it while the battle lasts."""

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.rule, *(each.rule for each in self.modifiers), *self.also)))


class Referee:
    """Rolls dice and writes the log. Each event takes the dice rolled since the one before."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[Event] = []

    def log(
        self,
        rule: str,
        text: str,
        *,
        modifiers: Iterable[Modifier] = (),
        also: Iterable[str] = (),
        trace: Trace | None = None,
        gamble: Gamble | None = None,
        heading: bool = False,
        reveals: bool = False,
        private_to: int | None = None,
    ) -> None:
        self.events.append(
            Event(
                rule=rule,
                text=text,
                first_die=self.dice.first_unrecorded(),
                rolls=self.dice.take_rolls(),
                gamble=gamble,
                modifiers=tuple(modifiers),
                also=tuple(also),
                trace=trace,
                heading=heading,
                reveals=reveals,
                private_to=private_to,
            )
        )
