"""A gang from elsewhere, as its file or list has it, and the contract by which a campaign takes it in."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from rules.core.data import Frozen

if TYPE_CHECKING:
    from rules.core.campaign import Office, Roster

CLASSIC = {"m": "M", "ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld"}
MODERN = {**CLASSIC, "cl": "Cl", "wil": "Wil", "int": "Int"}
"""The characteristics of each game, in the order that rosters print them."""
LEFT_BEHIND = "left behind"
UNLISTED = "unlisted"
"""The id of a house or an item that is known only by its name."""
BY_NAME = "by name only"
_GONE = ("dead", "killed", "retired", "sold", "former", LEFT_BEHIND)

R = TypeVar("R", bound="Roster")


class Entrant(Frozen):
    """A fighter. Every name is spelt as it was found, and a figure that was not given is None."""

    name: str
    type: str
    title: str = ""
    profile: dict[str, int] = {}
    """With advances and injuries counted, and 0 for none. A list may leave some or all to his type."""
    cost: int | None = None
    """With his gear."""
    xp: int | None = None
    kills: int = 0
    advances: int = 0
    gear: tuple[str, ...] = ()
    """Two of a thing are named twice."""
    skills: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    status: str = ""
    """In lower case, and empty if he is fit."""
    notes: str = ""

    @property
    def gone(self) -> bool:
        return self.status in _GONE


class Transcript(Frozen):
    game: Literal["", "classic", "modern"] = ""
    """A list without characteristics does not say."""
    name: str = ""
    house: str = ""
    credits: int | None = None
    rating: int | None = None
    reputation: int | None = None
    territories: tuple[str, ...] = ()
    stash: tuple[str, ...] = ()
    facts: dict[str, str] = {}
    """Whatever else it says of the gang, by heading."""
    fighters: tuple[Entrant, ...]
    unread: tuple[str, ...] = ()
    """The lines of a list that made no sense."""

    def leaving(self, places: Collection[int]) -> "Transcript":
        """With the fighters at those places as former members."""
        fighters = tuple(
            each.model_copy(update={"status": LEFT_BEHIND}) if place in places and not each.gone else each
            for place, each in enumerate(self.fighters)
        )
        return self.model_copy(update={"fighters": fighters})


class Customs(ABC, Generic[R]):
    """How a campaign takes in a gang that was kept somewhere else."""

    @abstractmethod
    def types(self) -> Iterable[str]:
        """Every name for a kind of fighter, by which a list's fighters are told from its other lines."""

    @abstractmethod
    def unknown(self, transcript: Transcript) -> Mapping[str, Iterable[str]]:
        """What would be kept by name alone, under headings such as ``Skills``."""

    @abstractmethod
    def adopt(self, office: "Office[R]", key: str, transcript: Transcript) -> R:
        """Add it, ready to play once any prompt is answered."""

    @abstractmethod
    def why_veteran(self, office: "Office[R]", roster: R) -> str:
        """Empty if it could have been founded here just as it is."""
