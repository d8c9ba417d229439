"""A finished battle's whole log as a text file, and the check of its dice against the seed.

Every line of play ends in a seal, which shows up a careless change to its words. Anyone can work out a new
seal, so only the dice are proof: they follow from the seed, whose hash was posted before the battle.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.core.dice import Roll, SeededDice, seed_hash
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.names import counted

TITLE = "Underhive GM battle log, format 1"
LARGEST = 20 * 2**20
"""Bytes. The longest battles come to about a fiftieth of this."""

_HOW = (
    'Die number n, counting from 0, shows SHA-256("<seed>:<n>") mod its sides, plus 1.',
    "To check them all: underhive-gm verify FILE --hash HASH",
)
_ENTRY = re.compile(r"(\d{1,9})\. (.*?) ?\{([0-9a-f]{6})\}")
_DICE = re.compile(r"from die (\d{1,9}): (.*)")
_ROLL = re.compile(r"D([1-9]\d{0,5})((?: \d{1,6})+)")
_END = re.compile(r"End of log: (\d{1,9}) entries, (\d{1,9}) dice\.")


class AlteredError(RefusalError):
    """It is a log, but not the one that was written."""


class Checked(NamedTuple):
    entries: int
    dice: int
    seed_hash: str


def write_log(heading: Sequence[str], seed: str, entries: Iterable[tuple[Event, bool]]) -> str:
    """``entries`` are all the battle's events, each with whether it was undone."""
    lines = [TITLE, *(f"# {_one_line(each)}" for each in (*heading, *_HOW))]
    lines += [f"Hash: {seed_hash(seed)}", f"Seed: {seed}", ""]
    number = dice = 0
    for number, (event, undone) in enumerate(entries, 1):
        text = _one_line("(undone) " * undone + "(secret) " * (event.private_to is not None) + event.text)
        first = dice if event.first_die is None else event.first_die
        rolls = [each for each in event.rolls if each.faces]
        lines += [""] * event.heading + [f"{number}. {text} {{{_seal(seed, number, text, rolls)}}}"]
        if rolls:
            lines.append(f"    from die {first}: {_written(rolls)}")
        dice += _count(rolls)
    return "\n".join([*lines, "", f"End of log: {number} entries, {dice} dice.", ""])


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _written(rolls: Iterable[Roll]) -> str:
    return "; ".join(f"D{sides} {' '.join(map(str, faces))}" for sides, faces in rolls)


def _count(rolls: Iterable[Roll]) -> int:
    return sum(len(each.faces) for each in rolls)


def _seal(seed: str, number: int, text: str, rolls: Iterable[Roll]) -> str:
    return hashlib.sha256(f"{seed}|{number}|{text}|{_written(rolls)}".encode()).hexdigest()[:6]


class _Entry(NamedTuple):
    line: int
    number: int
    text: str
    seal: str
    first: int = 0
    rolls: tuple[Roll, ...] = ()

    def fault(self, what: str) -> AlteredError:
        return AlteredError(f'Entry {self.number}, on line {self.line}, was altered: {what}\n"{self.text}"')


def verify(log: str, posted_hash: str = "") -> Checked:
    """Refuses at the first thing that is wrong. With no ``posted_hash``, it goes by the log's own."""
    lines = [(place, text) for place, each in enumerate(log.split("\n"), 1) if (text := _one_line(each))]
    start = next((index for index, (_, text) in enumerate(lines) if text == TITLE), None)
    if start is None:
        raise RefusalError(f'That is not a battle log that this version reads: no line says "{TITLE}".')
    lines = [(place, text) for place, text in lines[start + 1 :] if not text.startswith("#")]
    promised, seed = (_field(lines, place, name) for place, name in enumerate(("Hash", "Seed")))
    for name, wanted in (("posted before the battle", posted_hash), ("in the log", promised)):
        if wanted and seed_hash(seed) != wanted.strip(" `").lower():
            raise AlteredError(f"The seed was altered: it does not give the hash {name}.")
    ending = _END.fullmatch(lines[-1][1])
    used: set[int] = set()
    count = 0
    for count, entry in enumerate(_entries(lines[2 : -1 if ending else None]), 1):
        if entry.number != count:
            raise AlteredError(f"Entry {count} is missing: line {entry.line} has entry {entry.number}.")
        _check_dice(entry, seed, used)
        if entry.seal != _seal(seed, entry.number, entry.text, entry.rolls):
            raise entry.fault("its words, or which dice it lists, are not as they were written.")
    if not ending or (int(ending[1]), int(ending[2])) != (count, len(used)):
        raise AlteredError(f"The log has lost its end: it stops after {counted(count, 'entry', 'entries')}.")
    if skipped := set(range(len(used))) - used:
        raise AlteredError(f"Die {min(skipped)} was rolled, but is nowhere in the log.")
    return Checked(count, len(used), seed_hash(seed))


def _field(lines: Sequence[tuple[int, str]], place: int, name: str) -> str:
    label, _, value = lines[place][1].partition(": ") if place < len(lines) else ("", "", "")
    if label != name or not value:
        raise AlteredError(f'The log has lost its "{name}:" line.')
    return value


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[_Entry]:
    entry = None
    for place, text in lines:
        dice = _DICE.fullmatch(text)
        rolls = [_ROLL.fullmatch(each) for each in dice[2].split("; ")] if dice else []
        if entry and not entry.rolls and dice and all(rolls):
            thrown = (Roll(int(each[1]), tuple(map(int, each[2].split()))) for each in rolls if each)
            entry = entry._replace(first=int(dice[1]), rolls=tuple(thrown))
            continue
        if entry and not dice:
            yield entry
        if not (found := _ENTRY.fullmatch(text)):
            raise AlteredError(f"Line {place} was altered: it is neither an entry nor an entry's dice.")
        entry = _Entry(place, int(found[1]), found[2], found[3])
    if entry:
        yield entry


def _check_dice(entry: _Entry, seed: str, used: set[int]) -> None:
    dice = SeededDice(seed, entry.first)
    for sides, faces in entry.rolls:
        for face in faces:
            number = dice.position
            if number in used:
                raise entry.fault(f"die {number} has already been used.")
            used.add(number)
            if (true := dice.die(sides)) != face:
                raise entry.fault(f"die {number}, a D{sides}, shows {face}, but the seed gives {true}.")
