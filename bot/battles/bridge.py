"""Typed orders for ships, which may also name one of the menu's options. These functions block."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.battles import moves, offers
from bot.battles.moves import Move, Table
from rules.core.engine import Action, Game, Option, State, Typed
from rules.core.errors import RefusalError
from rules.core.names import fold
from rules.gothic.actions import Direct, Disengage, Fire, GiveOrder, Helm, Launch
from rules.gothic.battle import Battle
from rules.gothic.state import BattleState

_WORDS = {"helm": "course", "order": "order", "fire": "target"}
"""By verb, the word that may be an option's key or label."""
_ACTIONS: Mapping[str, tuple[type[Action], ...]] = {
    "helm": (Helm, Disengage, Direct),
    "order": (GiveOrder,),
    "fire": (Fire, Launch),
}
_GUNS = {"battery": "batteries", "lance": "lances", "nova": "nova cannon"}


def _fleet_battle(state: State) -> Battle:
    if not isinstance(state, BattleState):
        raise RefusalError("That command is for ships. In this battle, use /battle move, shoot or act.")
    return Battle(state)


def listed(game: Game[Any], state: State, ship: str, verb: str) -> list[Option]:
    """The options of one of the acting side's units that a verb stands for."""
    model = offers.model_named(game, state, ship, state.to_act)
    return [option for option in game.options(state, model.id) if isinstance(option.action, _ACTIONS[verb])]


def weapons(game: Game[Any], state: State, ship: str) -> list[str]:
    """The words for a unit's guns, their mounts and its ordnance."""
    battle = _fleet_battle(state)
    ships = battle.members(battle.unit(offers.model_named(game, state, ship, state.to_act).id))
    guns = [weapon for each in ships for weapon in each.profile.weapons if weapon.kind in _GUNS]
    names = [
        *(_GUNS[gun.kind] for gun in guns),
        *(gun.mount for gun in guns if gun.mount != "hull"),
        *(battle.codex.ordnance[key].name for each in ships for key in each.profile.ordnance),
    ]
    return list(dict.fromkeys(names))


def order(command: Typed) -> Move:
    def move(table: Table, side: int) -> None:
        battle, word, typed = _fleet_battle(table.state), _WORDS[command.verb], command
        said, options = typed.words.get(word, ""), []
        # The game knows more ways to name a ship, and explains a wrong name better.
        with suppress(RefusalError):
            options = listed(table.game, table.state, typed.model, typed.verb)
        for action in (
            each.action for each in options if said == each.action.key or fold(said) == fold(each.label)
        ):
            if len(typed.words) == 1:
                return table.play(side, action)
            typed = replace(typed, words={**_as_words(battle, action), **typed.words, word: _name(action)})
            break
        return moves.typed(typed)(table, side)

    return move


def _name(action: Action) -> str:
    """What would be typed for the option, so that other words can be added to it."""
    return (
        action.order
        if isinstance(action, GiveOrder)
        else action.target
        if isinstance(action, Fire | Launch)
        else ""
    )


def _as_words(battle: Battle, action: Action) -> dict[str, str]:
    return {"weapon": battle.codex.ordnance[action.kind].name} if isinstance(action, Launch) else {}
