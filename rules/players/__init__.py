"""The bot as an opponent, and as a player's helping hand. It sees only its own side's view of a battle."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.core.dice import Dice
from rules.core.engine import Action, Game, State
from rules.core.events import Event
from rules.core.names import find
from rules.players import classic, gothic, modern
from rules.players.player import Captain, GroupOrder, Levels, Player, RandomPlayer

__all__ = [
    "CAPTAINS",
    "PLAYERS",
    "GroupOrder",
    "Player",
    "group_orders",
    "make_player",
    "play_group_order",
    "play_turn",
]

MOST_ACTIONS = 2000
"""In one turn. A player that went round in circles would hold its server's write lock for ever."""

CAPTAINS: Mapping[str, Captain] = {
    "classic": classic.CAPTAIN,
    "modern": modern.CAPTAIN,
    "gothic": gothic.CAPTAIN,
}
"""By game."""


class _AtLevel(Player):
    """Plays any game, as that game's captain does at one level."""

    def __init__(self, level: str, seed: str) -> None:
        super().__init__(seed)
        self._by_game: dict[str, Player] = {
            game: getattr(captain.levels, level)(seed) for game, captain in CAPTAINS.items()
        }

    def choose(self, game: Game[Any], view: State) -> Action:
        return self._by_game[game.id].choose(game, view)


PLAYERS: Mapping[str, Callable[[str], Player]] = {
    "random": RandomPlayer,
    **{level: partial(_AtLevel, level) for level in Levels._fields},
}


def make_player(name: str, seed: str) -> Player:
    """The seed is for the player's own whims, and must owe nothing to the dice's."""
    return find(name, PLAYERS.items(), "player")(seed)


def play_turn(game: Game[Any], state: State, side: int, player: Player, dice: Dice) -> list[Event]:
    """Play in place until the turn ends or the battle waits for the other side."""
    events: list[Event] = []
    turn = state.turn
    for _ in range(MOST_ACTIONS):
        if state.to_act != side or state.turn != turn:
            return events
        events += game.play(state, side, player.choose(game, game.view(state, side)), dice)
    raise RuntimeError(f"A bot player took {MOST_ACTIONS} actions without ending its turn.")


def group_orders(game: Game[Any], state: State) -> list[GroupOrder]:
    """The orders that the side to act can give to all its models at once."""
    if game.id in CAPTAINS and state.to_act is not None and not state.question:
        return CAPTAINS[game.id].orders(game.view(state, state.to_act))
    return []


def play_group_order(game: Game[Any], state: State, side: int, order_id: str, dice: Dice) -> list[Event]:
    """Carry one out in place, until it is done or play passes to the other side."""
    events: list[Event] = []
    turn = state.turn
    while game.id in CAPTAINS and state.to_act == side and state.turn == turn:
        action = CAPTAINS[game.id].next_action(game.view(state, side), order_id)
        if action is None:
            break
        events += game.play(state, side, action, dice)
    return events
