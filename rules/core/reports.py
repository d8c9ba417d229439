"""The parts of a table game's report that every game has: who won, counts by name, and the witness."""

import re
from collections.abc import Sequence

from rules.core.campaign import Match, Office
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.core.names import find, fold
from rules.core.sequences import C, Contest, ask, both

MOST_COUNTED = 30
_COUNT = re.compile(r"(.+?)[\s:=]*(?:[x×]\s*)?(?<!\d)(\d{1,3})|(\d{1,3})\s*[x×:]?\s+(.+)", re.IGNORECASE)


def ask_winner(match: Match, reporter: str, rule: str) -> Prompt:
    """The answer is ``0``, ``1`` or ``draw``."""
    choices = {"0": match.names[0], "1": match.names[1], "draw": "A draw"}
    return Prompt(roster=reporter, rule=rule, text="Who won?", choices=choices)


def verdict(match: Match, winner: str) -> str:
    return "A draw." if winner == "draw" else f"{match.names[int(winner)]} won."


def ask_counts(reporter: str, rule: str, question: str, names: Sequence[str]) -> Prompt:
    text = f"{question} Type it like “{names[0]} 2”, with commas between. ({', '.join(names)})"
    return Prompt(roster=reporter, rule=rule, text=text, asks="Names and numbers, or blank for none")


def read_counts(typed: str, named: Sequence[tuple[str, str]], noun: str = "fighter") -> dict[str, int]:
    """``Kane 2, Vex`` by id, given names and ids. A name alone is 1."""
    counts, exact = dict[str, int](), {name.casefold() for name, _ in named}
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", typed))):
        match = None if part.casefold() in exact else _COUNT.fullmatch(part)
        name, count = (match[1] or match[4], int(match[2] or match[3])) if match else (part, 1)
        if name.casefold() not in exact and fold(part) in ("", "0", "no", "none", "nobody"):
            continue
        same = [key for each, key in named if each.casefold() == name.casefold()]
        key = same[0] if same else find(name, named, noun)
        counts[key] = counts.get(key, 0) + count
        if counts[key] > MOST_COUNTED:
            raise RefusalError(f"{counts[key]} is too many for one {noun}: {MOST_COUNTED} is the most.")
    return counts


def ask_witness(office: Office[C], match: Contest[C], reporter: str, rule: str, summary: str) -> Prompt:
    author, witness = both(office, match, reporter)
    text = f"{author.name} report:\n{summary}\nIs that what happened?"
    return ask(witness, rule, text, {"confirm": "Confirm", "dispute": "Dispute"})


def witnessed(
    office: Office[C], match: Contest[C], reporter: str, rule: str, summary: str, answer: str
) -> bool:
    """Log the witness's answer. True if the report stands; a disputed match is ready again."""
    author, witness = both(office, match, reporter)
    if answer == "dispute":
        match.stage = "ready"
        text = f"{witness.name} dispute the report. Either side can report again."
        office.log(witness, rule, text, other=author)
        return False
    office.log(author, rule, f"Played at a table. {summary}".replace("\n", " "), other=witness)
    return True


def close(office: Office[C], match: Contest[C], winner: int | None, rule: str, scenario: str) -> None:
    """Record a match's result, from the board or a table, and free both rosters."""
    if match.stage not in ("ready", "report"):
        raise RefusalError("This match is not waiting for that result.")
    sides = both(office, match)
    match.stage, match.prompt = "done", None
    match.winner = None if winner is None else sides[winner].key
    first, second = sides[::-1] if winner else sides
    text = f"{scenario}: {first.name} {'draw with' if winner is None else 'beat'} {second.name}"
    office.log(first, rule, text, other=second, heading=True)
    for roster in sides:
        roster.engaged = False
