"""Autocomplete for the commands that only ships take."""

from collections.abc import Iterable

from bot.battles import bridge
from bot.battles.records import Battle
from bot.ui.battle.suggest import Completer, Filled, Hint, on_turn


def _listed(battle: Battle, filled: Filled, verb: str) -> list[Hint]:
    options = bridge.listed(battle.game, battle.state, filled.get("ship", ""), verb)
    return [Hint(option.label, option.action.key, option.detail) for option in options]


def options(verb: str) -> Completer:
    return on_turn(lambda battle, filled: _listed(battle, filled, verb))


def _enemies(battle: Battle, filled: Filled) -> list[Hint]:
    seen = battle.game.models(battle.game.view(battle.state, battle.to_act))
    return [
        Hint(each.name, each.tag, f"{each.tag}, {each.status}") for each in seen if each.side != battle.to_act
    ]


enemies = on_turn(_enemies)


@on_turn
def targets(battle: Battle, filled: Filled) -> Iterable[Hint]:
    """Before the shooting phase there are no odds to give."""
    return _listed(battle, filled, "fire") or _enemies(battle, filled)


@on_turn
def weapons(battle: Battle, filled: Filled) -> Iterable[Hint]:
    return [Hint(name, name) for name in bridge.weapons(battle.game, battle.state, filled.get("ship", ""))]
