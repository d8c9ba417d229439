"""The figures, prices and tables that a league of one game can change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from rules.core.data import read_folder
from rules.core.errors import RefusalError
from rules.core.house import House, Setting, leaves, tidy, written


@dataclass
class Settings:
    game: str
    data: Callable[[], dict[str, Any]]
    """Its shipped data. The figures of its catalogue entries, its factions' and the core's are added."""
    limits: Callable[[str, float], tuple[float, float]]
    """The least and the most for a number, given its key and its shipped value."""
    load: Callable[[House], object]
    """Builds its data under some house rules, raising ``ValidationError`` if they do not work."""

    @cached_property
    def _shipped(self) -> dict[str, Any]:
        figures = {
            f"{rule}.{name}": float(value)
            for file in read_folder("catalogue", self.game)
            for rule, entry in file.items()
            if rule != "topic"
            for name, value in entry.get("figures", {}).items()
        }
        return {**figures, **dict(leaves(self.data()))}

    def listed(self, house: House) -> dict[str, Setting]:
        return {
            key: Setting(key, house.get(key, written(each)), written(each))
            for key, each in self._shipped.items()
        }

    def change(self, house: House, key: str, typed: str) -> dict[str, str]:
        if key not in self._shipped:
            raise RefusalError(f'There is no setting called "{key[:100]}".')
        shipped, changed = self._shipped[key], {name: value for name, value in house.items() if name != key}
        if typed.strip().lower() == "default":
            return changed
        value = tidy(shipped, house.get(key, written(shipped)), typed)
        if isinstance(shipped, int | float):
            least, most = self.limits(key, shipped)
            if not least <= float(value) <= most:
                raise RefusalError(f"That setting runs from {least:g} to {most:g}.")
        if value != written(shipped):
            changed[key] = value
        try:
            self.load(changed)
        except ValidationError as error:
            raise RefusalError(f"{value} does not work there: {error.errors()[0]['msg']}.") from None
        return changed
