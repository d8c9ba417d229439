"""What a player can ask for, as functions that play it on a table. They block, so they run in a thread."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.battles import offers
from bot.battles.table import Table as Table
from rules.core.engine import Action, Typed
from rules.core.errors import RefusalError
from rules.core.names import find, fold
from rules.players import group_orders, play_group_order

STAND_IN = "normal"
"""The player that takes a member's turn when they ask."""


Move = Callable[[Table, int], None]


def action(chosen: Action) -> Move:
    return lambda table, side: table.play(side, chosen)


def listed(key: str, model: str | None = None) -> Move:
    """The option with that key, among a model's or the whole side's."""

    def move(table: Table, side: int) -> None:
        for option in table.game.options(table.state, model):
            if option.action.key == key:
                return table.play(side, option.action)
        raise RefusalError("That is no longer one of the options.")

    return move


def typed(command: Typed) -> Move:
    def move(table: Table, side: int) -> None:
        for each in table.game.read(table.state, side, command):
            table.play(side, each)

    return move


def typed_for(model_id: str, verb: str, words: Mapping[str, str]) -> Move:
    """A typed command for a model that was picked from a menu."""

    def move(table: Table, side: int) -> None:
        tags = {model.id: model.tag for model in table.game.models(table.state)}
        typed(Typed(verb, tags[model_id], words))(table, side)

    return move


def typed_destination(command: Typed) -> Move:
    """A move or a placing whose ``to`` may be one of the menu's destinations, by its key or its label."""

    def move(table: Table, side: int) -> None:
        to, listed = command.words.get("to", ""), []
        # The game knows more ways to name a model, and explains a wrong name better.
        with suppress(RefusalError):
            model = offers.model_named(table.game, table.state, command.model, side)
            listed = offers.destinations(table.game, table.state, model)
        for option, square in listed:
            if to == option.action.key or fold(to) == fold(option.label):
                if len(command.words) == 1:
                    return table.play(side, option.action)
                to = square
                break
        return typed(replace(command, words={**command.words, "to": to}))(table, side)

    return move


def any_option(name: str, model_name: str | None) -> Move:
    """Any listed option, by its key or its label."""

    def move(table: Table, side: int) -> None:
        named: list[tuple[str, Action]] = []
        for title, option in offers.every_option(table.game, table.state, model_name):
            if option.action.key == name:
                return table.play(side, option.action)
            named += [(title, option.action), (option.label, option.action)]
        return table.play(side, find(name, named, "action open to you now"))

    return move


def group(order_name: str) -> Move:
    def move(table: Table, side: int) -> None:
        if table.state.question:
            raise RefusalError(f"Answer this first: {table.state.question.prompt}")
        orders = group_orders(table.game, table.state)
        if not orders:
            raise RefusalError("No group order applies just now.")
        named = [(name, order.id) for order in orders for name in (order.id, order.label)]
        order_id = find(order_name, named, "group order open to you now")
        events = play_group_order(table.game, table.state, side, order_id, table.dice)
        if not events:
            raise RefusalError("Nobody can carry out that order just now.")
        table.took(events)

    return move


def whole_turn(table: Table, side: int) -> None:
    """The rest of the side's turn, played by the bot."""
    turn = table.state.turn
    while table.state.to_act == side and table.state.turn == turn:
        table.play_as(side, STAND_IN)
        table.play_bots()
