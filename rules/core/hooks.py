"""Named points at which a faction changes a game without the game knowing the faction."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Functions that share a signature. Each returns ``None`` when it has nothing to say."""

    def __init__(self) -> None:
        self._functions: list[Callable[P, R | None]] = []

    def add(self, function: Callable[P, R | None]) -> Callable[P, R | None]:
        """Use as a decorator. Functions run in the order of their modules' names, whoever imports first."""
        self._functions.append(function)
        self._functions.sort(key=lambda each: each.__module__)
        return function

    def all(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [said for function in self._functions if (said := function(*args, **kwargs)) is not None]

    def first(self, *args: P.args, **kwargs: P.kwargs) -> R | None:
        for function in self._functions:
            if (said := function(*args, **kwargs)) is not None:
                return said
        return None
