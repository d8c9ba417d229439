"""The figures, prices and tables that a classic league can change."""

from typing import Any

from rules.classic.campaign.book import book
from rules.classic.codex import codex
from rules.core.settings import Settings

_SIGNED = ("save", "to_hit", "bonus")
_LIMITS = {"profile": 12, "maximum": 12, "sustained": 6, "wound_rolls": 6, "advances": 20, "founding": 5000}


def _data() -> dict[str, Any]:
    return codex().model_dump(mode="json", exclude={"forces", "orders"}) | book().model_dump(mode="json")


def _limits(key: str, shipped: float) -> tuple[float, float]:
    parts = key.split(".")
    signed = shipped < 0 or any(part in _SIGNED for part in parts) or parts[0] == "injuries"
    least = -10 if signed else 1 if parts[0] == "types" and parts[2] in _LIMITS and shipped else 0
    most = (
        10 if signed else next((_LIMITS[part] for part in parts if part in _LIMITS), max(100, 20 * shipped))
    )
    most = most if "cost" not in parts and "credits" not in parts else max(most, 5000)
    return least, 25 if parts[-1] == "territories" else most


_SETTINGS = Settings("classic", _data, _limits, lambda house: (codex(house), book(house)))
settings, change_setting = _SETTINGS.listed, _SETTINGS.change
