"""What a game must say of a battle for its story to be told."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rules.core.engine import State

S = TypeVar("S", bound=State)

DOWN = 0.6
"""The harm of being down: some get up again."""


class Fate(NamedTuple):
    name: str
    side: int
    value: int
    harm: float
    """From 0, unhurt, to 1, lost."""
    word: str
    """As in ``Kane and Vex <word>``."""


class Feat(NamedTuple):
    name: str
    side: int
    score: float
    deeds: str


@dataclass(frozen=True)
class Annalist(Generic[S]):
    fates: Callable[[S], Mapping[str, Fate]]
    """The two sides' models, by id."""
    feats: Callable[[S], Iterable[Feat]]
    period: Callable[[S], str]
    """Such as ``Round 3``."""
    by_turns: bool = True
    """The sides take whole turns, and do not alternate within a round."""

    def caption(self, state: S) -> str:
        return self.period(state) + f": {state.names[state.active]}" * self.by_turns
