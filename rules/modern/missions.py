"""Scenarios as the engine runs them. A faction subclasses ``Mission``, and the game never names it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, NamedTuple

from rules.core.engine import Scenario
from rules.core.geometry import Point
from rules.core.playbook import Playbook
from rules.modern.battle import Battle
from rules.modern.state import Fighter


class Fact(NamedTuple):
    """Something that the report of a table game must tell, because the result or the rewards read it."""

    key: str
    question: str
    """For a number, ``{gang}`` is the name of the side that it is asked of."""
    kind: Literal["fighter", "number"]
    """A fighter's id or nothing goes under the key. Each side's number goes under ``<key>/<side>``."""
    most: int = 0
    """Of the two sides' numbers together."""


class Verdict(NamedTuple):
    winner: int | None
    text: str


class Mission(ABC):
    scenario: ClassVar[Scenario]
    board: ClassVar[str]
    """Its own, among the ``scenario-boards``."""
    ending: ClassVar[str]
    """The rule under which it ends."""
    facts: ClassVar[tuple[Fact, ...]] = ()

    @abstractmethod
    def set_up(self, battle: Battle) -> None:
        """Ask for the tasks that come before the first round."""

    @abstractmethod
    def over(self, battle: Battle) -> str | None:
        """Why the battle ends now, as a sentence."""

    @abstractmethod
    def clear_up(self, battle: Battle) -> None:
        """Turn what is on the board at the end into the state's ``facts``."""

    @abstractmethod
    def verdict(self, battle: Battle) -> Verdict:
        """This and ``rewards`` read only facts, camps and conditions, so they serve a table game too."""

    @abstractmethod
    def rewards(self, battle: Battle) -> None: ...

    @abstractmethod
    def priority(self, battle: Battle) -> None:
        """Priority has been rolled."""

    @abstractmethod
    def end_phase(self, battle: Battle) -> None:
        """Before the bottle tests."""

    @abstractmethod
    def end_of_round(self, battle: Battle) -> None:
        """After the reinforcements."""

    @abstractmethod
    def around_action(self, battle: Battle, fighter: Fighter) -> bool:
        """A fighter is starting or ending an action. True if something struck him."""

    @abstractmethod
    def lies_in_wait(self, battle: Battle, point: Point) -> Fighter | None:
        """Something that could strike a fighter who ended an action there."""

    @abstractmethod
    def injured(self, battle: Battle, fighter: Fighter) -> None:
        """A fighter has had a flesh wound or a serious injury, or gone out of action."""

    @abstractmethod
    def destroyed(self, battle: Battle, beast: Fighter, by: Fighter | None) -> None: ...

    @abstractmethod
    def only_target(self, battle: Battle, fighter: Fighter) -> tuple[Fighter, str] | None:
        """The one thing that he may attack, if there is such a thing, and the rule that says so."""

    @abstractmethod
    def softens(self, battle: Battle, faller: Fighter, results: list[str]) -> str | None:
        """The rule under which a fall's injury dice are rolled again."""

    @abstractmethod
    def progress(self, battle: Battle, side: int) -> str:
        """How a side stands with the objective, in a few words."""

    @abstractmethod
    def danger(self, beast: Fighter) -> float:
        """The reach that the map shows round it."""


_PLAYBOOK = Playbook[Mission]()
register, missions = _PLAYBOOK.register, _PLAYBOOK.missions


def mission_of(battle: Battle) -> Mission:
    return missions()[battle.state.scenario]
