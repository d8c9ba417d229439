"""The referee's log as markdown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.battles.records import Entry
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.text import MESSAGE_LIMIT, clip, plain
from rules.core.events import Event
from rules.core.names import counted

LONGEST_LINE = 1200


class Report(NamedTuple):
    screen: Screen
    last: int
    """The number of its last entry."""


def line(entry: Entry) -> str:
    text = clip(plain(entry.event.text), LONGEST_LINE)
    if entry.event.heading:
        text = f"**{text}**"
    if entry.undone:
        text = f"~~{text}~~"
    return text if entry.event.private_to is None else f"🔒 {text}"


def lines(entries: Sequence[Entry]) -> str:
    """Plain moves are in small print, so that the shots and the blows stand out."""
    return "\n".join(f"-# {line(entry)}" if _plain_move(entry.event) else line(entry) for entry in entries)


def _plain_move(event: Event) -> bool:
    return event.trace is not None and event.trace.kind == "move" and not event.rolls


def secrets(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.event.private_to is not None]


def without_last_headings(entries: Sequence[Entry]) -> Sequence[Entry]:
    """A heading with nothing under it yet belongs to the next report."""
    last = max((index for index, entry in enumerate(entries) if not entry.event.heading), default=-1)
    return entries[: last + 1]


def latest(entries: Sequence[Entry], limit: int) -> str:
    """As many of the last lines as fit, after a count of the others."""
    entries = without_last_headings(entries)
    if len(whole := lines(entries)) <= limit:
        return whole
    room = limit - len("-# 10000 earlier lines: see Log\n")
    first = len(entries) - 1
    while len(lines(entries[first - 1 :])) <= room:
        first -= 1
    earlier = f"-# {counted(first, 'earlier line')}: see Log\n" if first else ""
    return earlier + clip(lines(entries[first:]), room)


def paged(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Entries by the message. What follows a heading stays together, if one message can hold it."""
    filled: list[list[Entry]] = []
    for section in _sections(entries):
        whole = len(lines(section)) <= MESSAGE_LIMIT
        for piece in [section] if whole else [[entry] for entry in section]:
            if filled and len(lines(filled[-1] + piece)) <= MESSAGE_LIMIT:
                filled[-1] += piece
            else:
                filled.append(piece)
    return filled


def _sections(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    section: list[Entry] = []
    for entry in entries:
        if entry.event.heading and section and not section[-1].event.heading:
            yield section
            section = []
        section.append(entry)
    if section:
        yield section


def why_button(battle_id: int, entries: Sequence[Entry]) -> Button:
    return Button("Why?", Address("why", battle_id, 0, f"{entries[0].number}:{entries[-1].number}:0"))


def reports(battle_id: int, entries: Sequence[Entry]) -> list[Report]:
    return [
        Report(Screen(lines(page), [[why_button(battle_id, page)]]), page[-1].number)
        for page in paged(without_last_headings(entries))
    ]
