"""A player's private menu: a roster's tree of choices, or the prompt that it is waiting on.

A control's argument is a path of keys. Every level of the path has its own select menu, so that a player can
step sideways, from one fighter or list to the next, with one pick.
"""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.leagues.rosters import Held
from bot.ui.battle.controls import NOTE_LIMIT
from bot.ui.battle.screen import MOST_BUTTONS, MOST_CHOICES, Address, Button, Choice, Menu, Screen
from bot.ui.league.notes import line
from bot.ui.roster.prompts import form_button, prompt_rows, stamped
from bot.ui.text import MESSAGE_LIMIT, clip, plain
from rules.core.campaign import Note
from rules.core.errors import RefusalError
from rules.core.menus import Node

MOST_LEVELS = 4
_NEWS_LINES = 12
_EARLIER = "-# Earlier lines are in the history."
_PAGE = MOST_CHOICES - 1
NEWS_ROOM = MESSAGE_LIMIT - 400


class Pick(NamedTuple):
    """What an option's value says. It carries the label of a box, which must open before anything is read."""

    key: str = ""
    asks: str = ""
    start: int = 0
    """With no key: the place in the list to turn to."""

    @property
    def value(self) -> str:
        return f"{self.key}:{self.asks}".removesuffix(":") if self.key else f"/{self.start}"

    @classmethod
    def read(cls, value: str) -> "Pick":
        key, _, asks = value.partition(":")
        return cls(start=int(value[1:])) if value.startswith("/") else cls(key, asks)


def path_in(address: Address) -> list[str]:
    return [key for key in address.argument.partition("|")[0].split("/") if key]


def onward_in(address: Address) -> list[str]:
    """The keys below a select menu's own, which a step sideways keeps where it can."""
    return [key for key in address.argument.partition("|")[2].split("/") if key]


def address_of(held: Held, verb: str, path: Sequence[str] = ()) -> Address:
    return Address(verb, held.row.id, held.row.revision, "/".join(path))


def news(notes: Sequence[Note]) -> str:
    """The last of what has just happened."""
    lines = [clip(line(note.event), NEWS_ROOM // 2) for note in notes]
    kept = lines[-_NEWS_LINES:]
    while len("\n".join(["", _EARLIER, *kept])) > NEWS_ROOM:
        del kept[0]
    return "\n".join(kept if kept == lines else [_EARLIER, *kept])


def home(held: Held, path: Sequence[str] = (), said: str = "", page: int = 0) -> Screen:
    """A waiting prompt comes before any menu. ``said`` is markdown."""
    if held.roster.status == "disbanded":
        return Screen(said or f"{plain(held.row.name)} has been disbanded.")
    if prompt := held.roster.prompt:
        rows = prompt_rows(prompt, address_of(held, "roster-answer"), page)
        return Screen(_text(held, [], said), [*rows, _tools(held, [])], note=plain(prompt.text))
    return menu(held, path, said)


def menu(held: Held, path: Sequence[str], said: str = "", start: int = 0) -> Screen:
    """As far down the path as there is still something to choose or to read."""
    trail = [held.menu()]
    for key in path:
        try:
            node = trail[-1].at([key])
        except RefusalError:
            break
        if node.do or not (node.choices() or (node.lines and not said)):
            break
        trail.append(node)
    path = path[: len(trail) - 1]
    levels = [
        _level(node, address_of(held, "roster-pick", path[:depth]), path[depth:], start)
        for depth, node in enumerate(trail)
    ]
    rows = [level for level in levels if level.choices][-MOST_LEVELS:]
    lines = next((list(node.lines()) for node in reversed(trail) if node.lines), [])
    deeds = [] if path else _deeds(held, trail[0])
    return Screen(_text(held, trail[1:], said), [*rows, deeds, _tools(held, path)], note=_note(lines))


def page(held: Held, node: Node) -> Screen:
    """A node's lines, with nothing to press."""
    return Screen(_text(held, [node], ""), note=_note(list(node.lines()) if node.lines else []))


def before_doing(held: Held, path: Sequence[str], node: Node) -> Screen:
    """For what must be confirmed, or needs something typed."""
    style = ButtonStyle.danger if node.warning else ButtonStyle.primary
    go = address_of(held, "roster-do", path)
    buttons = [form_button(node.asks, go, style) if node.asks else Button("Yes, do it", go, style)]
    lines = [node.detail, *(node.lines() if node.lines else ()), node.warning]
    buttons.append(Button("Cancel", address_of(held, "roster", path[:-1])))
    trail = [held.menu().at(path[:depth]) for depth in range(1, len(path))]
    return Screen(_text(held, [*trail, node], ""), [buttons], note=_note(list(filter(None, lines))))


def before_disbanding(held: Held) -> Screen:
    buttons = [
        Button("Yes, disband", address_of(held, "roster-disband"), ButtonStyle.danger),
        Button("Keep it", address_of(held, "roster")),
    ]
    name, league = plain(held.row.name), plain(held.league.name)
    return Screen(
        f"Disband **{name}**? It leaves {league} for good, with all that it owns. Its history stays.",
        [buttons],
    )


def _text(held: Held, trail: Sequence[Node], said: str) -> str:
    name = f"**{plain(held.row.name)}**{' (draft)' * (held.roster.status == 'draft')}"
    title = " › ".join([name, *(plain(node.label) for node in trail)])
    return f"{said}\n\n{clip(title, 340)}".strip()


def _note(lines: Sequence[str]) -> str:
    return clip("\n".join(map(plain, lines)), NOTE_LIMIT)


def _level(node: Node, address: Address, onward: Sequence[str], start: int) -> Menu:
    """``onward`` is the rest of the path. Only the last level opens at ``start``."""
    children = node.choices()
    taken = next((child for child in children if onward and child.key == onward[0]), None)
    choices = [
        Choice(
            child.label,
            Pick(child.key, "" if child.warning else child.asks).value,
            child.detail,
            child is taken,
        )
        for child in children
    ]
    if len(choices) > MOST_CHOICES:
        start = children.index(taken) // _PAGE * _PAGE if taken else start if start < len(choices) else 0
        following = start + _PAGE if start + _PAGE < len(choices) else 0
        more = Choice("More…", Pick(start=following).value, f"From {choices[following].label}")
        choices = [*choices[start : start + _PAGE], more]
    hint = "Pick one…" if address.argument else "What next?"
    if address.argument:
        address = address.to(address.verb, f"{address.argument}|{'/'.join(onward[1:])}")
    return Menu(taken.label if taken else hint, address, stamped(choices))


def _deeds(held: Held, root: Node) -> list[Button]:
    """What the root does outright is a roster's next big step, so it has a button too."""
    return [
        Button(node.label, address_of(held, "roster-choose", [node.key]), ButtonStyle.primary)
        for node in root.choices()
        if node.do
    ][:MOST_BUTTONS]


def _tools(held: Held, path: Sequence[str]) -> list[Button]:
    back = [Button("Back", address_of(held, "roster", path[:-1]))] if path else []
    return [*back, Button("Card", Address("roster-card", held.row.id, 0, "0"))]
