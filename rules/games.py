"""The games that can be played, and their scenarios."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.classic.game import Classic
from rules.core.engine import Game, Scenario
from rules.gothic.game import Gothic
from rules.modern.game import Modern

FIRST_SCENARIO = "home-defence"
"""The one that a newcomer is shown first."""


@cache
def games() -> Mapping[str, Game[Any]]:
    return {each.id: each for each in (Classic(), Modern(), Gothic())}


def game(game_id: str) -> Game[Any]:
    return games()[game_id]


@cache
def scenarios() -> Mapping[str, tuple[Game[Any], Scenario]]:
    found = [(each, scenario) for each in games().values() for scenario in each.scenarios().values()]
    found.sort(key=lambda pair: (pair[1].id != FIRST_SCENARIO, pair[1].id))
    return {scenario.id: (each, scenario) for each, scenario in found}
