"""The figures, prices and tables that a modern league can change, and the tactics cards that it adds."""

import re
from typing import Any

from rules.core.company import tidy_name
from rules.core.errors import RefusalError
from rules.core.house import House, Setting
from rules.core.names import find, fold
from rules.core.settings import Settings
from rules.modern.campaign.book import book
from rules.modern.codex import codex

CARDS = "modern.league-tactics.cards"
MOST_CARDS = 15
"""With the bot's own, they fit in one menu."""
_NONE = "none"
_SIGNED = {"ap": 6, "accuracy": 6, "bonus": 6, "steps": 1}
_RANGES = {
    "profile": (1, 12),
    "rapid": (1, 6),
    "slots": (0, 6),
    "xp": (1, 100),
    "ammo": (2, 6),
    **dict.fromkeys(("save", "front_save", "blast_save"), (2, 6)),
    **dict.fromkeys(("cost", "value", "credits"), (0, 5000)),
}


def _data() -> dict[str, Any]:
    battle = codex().model_dump(mode="json", exclude={"gangs", "orders"})
    return battle | book().model_dump(mode="json")


def _limits(key: str, shipped: float) -> tuple[float, float]:
    for part in reversed(key.split(".")):
        if part in _SIGNED:
            return -_SIGNED[part], _SIGNED[part]
        if part in _RANGES:
            return min(shipped, _RANGES[part][0]), _RANGES[part][1]
    return -10 if shipped < 0 else 0, max(100, 20 * shipped)


_SETTINGS = Settings("modern", _data, _limits, lambda house: (codex(house), book(house)))


def league_cards(house: House) -> tuple[str, ...]:
    return tuple(house[CARDS].split(", ")) if CARDS in house else ()


def settings(house: House) -> dict[str, Setting]:
    return {CARDS: Setting(CARDS, house.get(CARDS, _NONE), _NONE), **_SETTINGS.listed(house)}


def change_setting(house: House, key: str, typed: str) -> dict[str, str]:
    if key != CARDS:
        return _SETTINGS.change(house, key, typed)
    cards = [] if typed.strip().lower() in ("default", _NONE) else _amended(league_cards(house), typed)
    others = {name: value for name, value in house.items() if name != CARDS}
    return {**others, CARDS: ", ".join(cards)} if cards else others


def _amended(held: tuple[str, ...], typed: str) -> list[str]:
    """Each name is added, or taken away if a minus comes before it."""
    cards, own = list(held), {fold(each) for key, card in codex().cards.items() for each in (key, card.name)}
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", typed))):
        if part.startswith("-"):
            cards.remove(find(part[1:], zip(cards, cards, strict=True), "card of this league's"))
            continue
        name = tidy_name(part.removeprefix("+"))
        if not fold(name) or fold(name) in own | set(map(fold, cards)):
            raise RefusalError(f'A new card needs a name of its own, and "{name}" is not one.')
        cards.append(name)
        if len(cards) > MOST_CARDS:
            raise RefusalError(
                f"A league can add {MOST_CARDS} cards. Take one away with a minus: -{cards[0]}"
            )
    return cards
