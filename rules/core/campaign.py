"""The contract between a game's campaign rules and the league that runs them.

The league keeps members, fixtures, standings and history, and knows nothing of gangs or fleets. It hands the
rules an ``Office`` that holds every roster in play. The rules change those in place and log what they did;
the league then saves it all, or on a refusal throws it all away.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from rules.core.data import Record
from rules.core.dice import Dice
from rules.core.engine import Setup, State
from rules.core.events import Event
from rules.core.house import House, Setting
from rules.core.menus import Node, Prompt
from rules.core.transcripts import Customs

ROSTER_FORMAT = 1
LONGEST_NAME = 40


class Roster(Record):
    """A gang or a fleet."""

    format: int = ROSTER_FORMAT
    key: str
    """Made by the league, and never changed: other rosters refer to it."""
    name: str
    faction: str
    status: Literal["draft", "active", "disbanded"] = "draft"
    engaged: bool = False
    """It is in a match, and cannot be changed."""
    prompt: Prompt | None = None
    """It can do nothing else until this is answered."""


class Match(Record):
    """One game between two rosters, from the scenario roll to the result."""

    format: int = ROSTER_FORMAT
    rosters: tuple[str, str]
    """Their keys. From ``ready`` on, they are in the order of the battle's sides."""
    names: tuple[str, str]
    stage: Literal["before", "ready", "report", "done"] = "before"
    scenario: str = ""
    prompt: Prompt | None = None
    winner: str | None = None
    """Once it is done: a key, or None for a draw."""


class Note(NamedTuple):
    """A line of a roster's history. Every one is public."""

    event: Event
    rosters: tuple[str, ...]
    member: int | None = None
    """The fighter or ship of the first roster that it is about."""


class Section(NamedTuple):
    """One fighter's part of a roster card, or the stash's, or the territories'."""

    title: str
    lines: tuple[str, ...]
    member: int | None = None
    profile: Mapping[str, str] = {}


class Card(NamedTuple):
    title: str
    lines: tuple[str, ...]
    sections: tuple[Section, ...]


class Correction(NamedTuple):
    label: str
    example: str
    of_member: bool


R = TypeVar("R", bound=Roster)
M = TypeVar("M", bound=Match)


@dataclass
class Office(Generic[R]):
    rosters: dict[str, R]
    """By key: those that are not disbanded."""
    dice: Dice
    house: House = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def log(
        self,
        roster: Roster,
        rule: str,
        text: str,
        member: int | None = None,
        *,
        other: Roster | None = None,
        also: Iterable[str] = (),
        heading: bool = False,
    ) -> None:
        event = Event(rule=rule, text=text, rolls=self.dice.take_rolls(), also=tuple(also), heading=heading)
        self.notes.append(Note(event, (roster.key, other.key) if other else (roster.key,), member))


class Campaign(ABC, Generic[R, M]):
    game: str
    name: str
    """The game, as a list of games shows it."""
    noun = "gang"
    """What it calls a roster, and the command that runs one."""
    measure = "rating"
    """What it calls a roster's rating."""
    table_scenarios: Mapping[str, str] = {}
    """Id to name: those that a match can roll, but that the board cannot play."""
    roster_type: type[R]
    match_type: type[M]
    customs: Customs[R] | None = None
    """With none, only its own exports can be imported, and an arbitrator approves every one."""
    list_guide = ""
    """Markdown that says how ``read_list`` wants a list written, if the command's own will not do."""

    @abstractmethod
    def factions(self) -> Mapping[str, str]:
        """Id to name."""

    @abstractmethod
    def draft(self, office: Office[R], key: str, name: str, faction: str, ready_made: bool = False) -> R:
        """Add a roster to be finished through its menu: empty, or the faction's ready-made one."""

    @abstractmethod
    def read_list(self, office: Office[R], key: str, name: str, faction: str, typed: str) -> R:
        """Add a draft from a typed list. It is refused with every bad line and broken rule at once."""

    @abstractmethod
    def export(self, roster: R) -> str:
        """JSON that ``restore`` reads back unchanged."""

    @abstractmethod
    def restore(self, office: Office[R], saved: str) -> R:
        """Add an exported roster, under its own key."""

    @abstractmethod
    def menu(self, office: Office[R], roster: R) -> Node:
        """Everything that its player can do. While it is engaged or has a prompt, every change is barred."""

    @abstractmethod
    def answer(self, office: Office[R], roster: R, picks: Sequence[str]) -> None:
        """Answer the roster's prompt, and run on to the next."""

    @abstractmethod
    def disband(self, office: Office[R], roster: R) -> None: ...

    @abstractmethod
    def rating(self, roster: R) -> int: ...

    @abstractmethod
    def card(self, roster: R, house: House) -> Card: ...

    @abstractmethod
    def members(self, roster: R) -> Mapping[int, str]:
        """Every fighter or ship that it has ever had: id to name, those still in it first."""

    @abstractmethod
    def rows(self, roster: R, house: House) -> list[dict[str, str | int]]:
        """A row for each member, for a spreadsheet."""

    @abstractmethod
    def open_match(self, office: Office[R], first: R, second: R | None, scenario: str = "") -> M:
        """Engage both and run the pre-battle steps. With no second, a stand-in for the bot is made up.

        Given one of the game's scenarios, none is rolled or chosen, and the first roster attacks.
        The stand-in's key is in no office. It makes its own choices, but cannot confirm a table report.
        """

    @abstractmethod
    def answer_match(self, office: Office[R], match: M, picks: Sequence[str]) -> None:
        """Answer the match's prompt. Confirming a table report concludes it; a dispute makes it ready."""

    @abstractmethod
    def battle_setup(self, office: Office[R], match: M) -> Setup:
        """For a match that is ready. The league adds the board, ``by_hand`` and standing orders."""

    @abstractmethod
    def begin_report(self, office: Office[R], match: M, reporter: str) -> None:
        """Start, or start again, the prompts that report a game played at a table."""

    @abstractmethod
    def conclude(self, office: Office[R], match: M, battle: State) -> None:
        """Take a finished battle's result, free both rosters and run their sequences up to a prompt."""

    @abstractmethod
    def corrections(self) -> Mapping[str, Correction]: ...

    @abstractmethod
    def correct(self, office: Office[R], roster: R, what: str, member: int | None, value: str) -> None:
        """An arbitrator's change. Its notes say what was and what is."""

    @abstractmethod
    def settings(self, house: House) -> Mapping[str, Setting]:
        """Every house value, price and table, by key."""

    @abstractmethod
    def change_setting(self, house: House, key: str, typed: str) -> dict[str, str]:
        """The house rules with that one changed. ``default`` restores it."""
