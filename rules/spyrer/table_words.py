"""Reading what players at a table type: the Spyrers in a den, and the target of a sentry gun."""

import re
from collections import Counter

from rules.classic.codex import Recruit, codex
from rules.classic.muster import enlist
from rules.classic.state import Fighter
from rules.core.errors import RefusalError
from rules.core.names import find, fold
from rules.core.table_words import read_distance, read_figures

__all__ = ["LONGEST_NAME", "MOST_SPYRERS", "read_distance", "read_spyrers", "read_target"]

MOST_SPYRERS = 8
"""Their counters then always fit one menu."""
LONGEST_NAME = 32
_SUITS = ("orrus", "jakara", "yeld", "malcadon", "matriarch", "patriarch")
_COUNTED = re.compile(r"(\d{1,3}) ?[x×]? (\S.*)|(\S.*?) [x×] ?(\d{1,3})", re.IGNORECASE)
_LIMITS = {"t": ("Toughness", 1, 10), "w": ("Wounds", 1, 10), "save": ("A save", 2, 6)}


def _parts(typed: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"[,;\n&]|\band\b", typed) if part.strip()]


def read_spyrers(typed: str) -> list[str]:
    """Names with commas between. ``2 Malcadon`` is two, and a list of suits needs no commas."""
    names: list[str] = []
    for part in _parts(typed):
        if all(fold(word) in _SUITS for word in part.split()):
            names += [word.capitalize() for word in part.split()]
        elif counted := _COUNTED.fullmatch(part):
            name = counted[2] or counted[3]
            suit = fold(name) if fold(name) in _SUITS else fold(name).removesuffix("s")
            names += [suit.capitalize() if suit in _SUITS else name] * int(counted[1] or counted[4])
        else:
            names.append(part)
    if not 1 <= len(names) <= MOST_SPYRERS:
        raise RefusalError(
            f"A den holds 1 to {MOST_SPYRERS} Spyrers, and that is {len(names)}. "
            "List them with commas, such as: Orrus, Jakara, 2 Malcadon."
        )
    if any(len(name) > LONGEST_NAME for name in names):
        raise RefusalError(f"A name can have {LONGEST_NAME} characters. Put commas between the Spyrers.")
    alike, seen = Counter(name.casefold() for name in names), Counter[str]()
    for place, name in enumerate(names):
        seen[name.casefold()] += 1
        names[place] = f"{name} {seen[name.casefold()]}" if alike[name.casefold()] > 1 else name
    return names


def read_target(name: str, typed: str, side: int) -> Fighter:
    """A ganger, but for what is typed: ``T4 W2 5+ dodge, true grit``."""
    figures, rest = read_figures(typed, _LIMITS)
    known = [
        (t.name, key) for key, t in codex().traits.items() if t.kind in ("skill", "gear") and not t.choice
    ]
    words = [part for part in _parts(rest) if fold(part)]
    traits = tuple(find(word, known, "skill or item") for word in words)
    usable = tuple(trait for trait in traits if not codex().traits[trait].only)
    target = enlist(Recruit(name=name, type="ganger", traits=usable), "target", side)
    target.armour = figures.pop("save", target.armour)
    target.profile = target.profile.model_copy(update=figures)
    target.wounds, target.condition = target.profile.w, "standing"
    return target
