"""What a steward is: the bot as a roster's player between battles, with the same menus as anyone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core.campaign import Campaign, Office, Roster
from rules.core.errors import RefusalError
from rules.core.menus import Node

R = TypeVar("R", bound=Roster)


@dataclass
class Errands(Generic[R]):
    """One roster's way into its menus."""

    campaign: Campaign[R, Any]
    office: Office[R]
    key: str

    @property
    def roster(self) -> R:
        """Ask again after every change: a refused one puts back a copy."""
        return self.office.rosters[self.key]

    def choices(self, *path: str) -> list[Node]:
        """Those that are open at the end of some keys."""
        with suppress(RefusalError):
            return self.campaign.menu(self.office, self.roster).at(path).choices()
        return []

    def do(self, *path: str, typed: str = "") -> bool:
        """Whether it could be done. Any question that it raises is given its usual answer."""
        node = next((each for each in self.choices(*path[:-1]) if each.key == path[-1]), None)
        if node is None or node.do is None:
            return False
        office = self.office
        kept = {key: roster.model_copy(deep=True) for key, roster in office.rosters.items()}
        noted = len(office.notes)
        try:
            node.do(typed)
        except RefusalError:
            office.rosters, office.notes[noted:] = kept, []
            return False
        self.answer_all()
        return True

    def do_first(self, path: Sequence[str], wanted: Sequence[str]) -> bool:
        """The first of some keys that is open in a menu."""
        offered = {each.key for each in self.choices(*path)}
        return any(self.do(*path, key) for key in wanted if key in offered)

    def answer_all(self) -> None:
        while prompt := self.roster.prompt:
            self.campaign.answer(self.office, self.roster, prompt.default())


class Steward(NamedTuple):
    names: Callable[[str], Sequence[str]]
    """Those that a new roster of a faction may take."""
    spend: Callable[[Errands[Any]], None]
    """Everything that it does between two battles."""
    prepare: Callable[[Errands[Any]], None] = lambda _errands: None
    """Whatever a ready-made draft needs before it can be founded."""
