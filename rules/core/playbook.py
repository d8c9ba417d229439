"""One game's scenarios, as the game and its factions add them."""

from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar

from rules.core.data import packs
from rules.core.engine import Scenario


class _Mission(Protocol):
    @property
    def scenario(self) -> Scenario: ...


M = TypeVar("M", bound=_Mission)


class Playbook(Generic[M]):
    def __init__(self) -> None:
        self._missions: dict[str, M] = {}

    def register(self, mission: M) -> None:
        self._missions[mission.scenario.id] = mission

    def missions(self) -> Mapping[str, M]:
        packs()
        return self._missions
