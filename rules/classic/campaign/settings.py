"""The figures, prices and tables that a league can change."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from rules.classic.campaign.book import book
from rules.classic.codex import codex
from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError
from rules.core.house import House, Setting, leaves, tidy, written

_SIGNED = ("save", "to_hit", "bonus")
_LIMITS = {"profile": 12, "maximum": 12, "sustained": 6, "wound_rolls": 6, "advances": 20, "founding": 5000}


@cache
def _shipped() -> dict[str, Any]:
    figures = {
        f"{rule.id}.{name}": value for rule in catalogue().values() for name, value in rule.figures.items()
    }
    data = codex().model_dump(mode="json", exclude={"forces", "orders"}) | book().model_dump(mode="json")
    return {**figures, **dict(leaves(data))}


def settings(house: House) -> dict[str, Setting]:
    return {
        key: Setting(key, house.get(key, written(each)), written(each)) for key, each in _shipped().items()
    }


def change_setting(house: House, key: str, typed: str) -> dict[str, str]:
    if key not in _shipped():
        raise RefusalError(f'There is no setting called "{key[:100]}".')
    shipped, changed = _shipped()[key], {name: value for name, value in house.items() if name != key}
    if typed.strip().lower() == "default":
        return changed
    value = tidy(shipped, house.get(key, written(shipped)), typed)
    if isinstance(shipped, int | float):
        _check_range(key, shipped, float(value))
    if value != written(shipped):
        changed[key] = value
    try:
        codex(changed), book(changed)
    except ValidationError as error:
        raise RefusalError(f"{value} does not work there: {error.errors()[0]['msg']}.") from None
    return changed


def _check_range(key: str, shipped: float, value: float) -> None:
    parts = key.split(".")
    signed = shipped < 0 or any(part in _SIGNED for part in parts) or parts[0] == "injuries"
    least = -10 if signed else 1 if parts[0] == "types" and parts[2] in _LIMITS and shipped else 0
    most = (
        10 if signed else next((_LIMITS[part] for part in parts if part in _LIMITS), max(100, 20 * shipped))
    )
    most = most if "cost" not in parts and "credits" not in parts else max(most, 5000)
    most = 25 if parts[-1] == "territories" else most
    if not least <= value <= most:
        raise RefusalError(f"That setting runs from {least} to {most:g}.")
