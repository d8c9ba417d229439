"""What can be done between battles, as a tree that any screen can walk, and what must be answered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.names import counted, find

MOST_PICKS = 25


@dataclass(frozen=True)
class Node:
    """A menu if it has children, and otherwise something to do. All its text is plain."""

    key: str
    """Short, with no spaces, slashes or colons, and the same for as long as it means the same."""
    label: str
    detail: str = ""
    lines: Callable[[], Iterable[str]] | None = None
    """What a menu says above its choices."""
    children: Callable[[], Iterable["Node"]] | None = None
    do: Callable[[str], None] | None = None
    """Takes what was typed, if it ``asks``. A refusal means that the whole change must be thrown away."""
    asks: str = ""
    """The label of a box to type in, at most 45 characters."""
    warning: str = ""
    """If set, it cannot be taken back: show this and ask before doing it."""
    barred: str = ""
    """Why it cannot be chosen. Menus leave it out, and whoever types its name is told this."""
    aliases: tuple[str, ...] = ()
    """What else a player may type for it."""

    def choices(self) -> list["Node"]:
        return [child for child in (self.children() if self.children else ()) if not child.barred]

    def at(self, path: Sequence[str]) -> "Node":
        """The node that some keys lead to."""
        node = self
        for key in path:
            found = next(
                (child for child in (node.children() if node.children else ()) if child.key == key), None
            )
            if found is None or found.barred:
                raise RefusalError(found.barred if found else "That is no longer one of the choices.")
            node = found
        return node

    def named(self, typed: str, what: str = "choice") -> "Node":
        """The child with that key or label, as a player typed it."""
        children = {child.key: child for child in (self.children() if self.children else ())}
        if typed not in children:
            labels = {
                name: key
                for key, child in reversed(children.items())
                for name in (child.label, *child.aliases)
            }
            typed = find(typed, labels.items(), what)
        return self.at([typed])


class Prompt(Record):
    """A question that a campaign is waiting on. All its text is plain."""

    roster: str
    """The key of the roster whose player must answer."""
    rule: str
    text: str
    choices: dict[str, str] = {}
    """Key to label. A single-choice list may be longer than one menu."""
    most: int = 0
    """If above 0, pick any number up to this, or none. There are then at most ``MOST_PICKS`` choices."""
    usual: list[str] = []
    """The picks to show as already made."""
    asks: str = ""
    """If set, the answer is typed into a box with this label, and may be blank."""

    def default(self) -> list[str]:
        return [""] if self.asks else self.usual if self.most else list(self.choices)[:1]

    def check(self, picks: Sequence[str]) -> None:
        if self.asks and len(picks) == 1:
            return
        if len(set(picks)) < len(picks) or not set(picks) <= self.choices.keys():
            raise RefusalError("That is not one of the choices.")
        if len(picks) > self.most if self.most else len(picks) != 1:
            raise RefusalError(f"Pick at most {counted(self.most, 'choice')}." if self.most else "Pick one.")
