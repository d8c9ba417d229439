"""Autocomplete. Discord cannot be asked to wait for it, so each list stops at the first 25 that match."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.battles import finding, offers, orders, terms
from bot.battles.records import Battle
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.battle.screen import MOST_CHOICES
from bot.ui.text import clip
from rules import games
from rules.core.engine import Model
from rules.core.errors import RefusalError
from rules.core.names import LONGEST_NAME, fold
from rules.players import PLAYERS, group_orders

BEFORE_DETAIL = " · "
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
DIFFICULTIES = [app_commands.Choice(name=name, value=name) for name in PLAYERS]


class Hint(NamedTuple):
    name: str
    value: str
    detail: str = ""


def _model(model: Model, detail: str, among: Iterable[Model] = ()) -> Hint:
    """The tag stands in for a name that is too long, or that another model has too."""
    shared = any(each.name == model.name and each.id != model.id for each in among)
    return Hint(model.name, model.tag if shared or len(model.name) > LONGEST_NAME else model.name, detail)


Filled = Mapping[str, str]
"""The command's other options, as far as they are filled in."""
Choices = list[app_commands.Choice[str]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


def meant(text: str) -> str:
    """Discord sends a suggestion's whole text in place of its value if the command is edited or pasted."""
    return text.partition(BEFORE_DETAIL)[0].strip()


class _Name(app_commands.Transformer):
    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return meant(value)


Name = app_commands.Transform[str, _Name]
"""The type of an option that has suggestions."""


def matching(hints: Iterable[Hint], typed: str) -> Choices:
    words = [fold(word) for word in typed.split()]
    texts = ((BEFORE_DETAIL.join(filter(None, (name, detail))), value) for name, value, detail in hints)
    matches = (
        (text, value) for text, value in texts if all(word in fold(text) for word in words) or typed == value
    )
    return [
        app_commands.Choice(name=clip(text, 100), value=value)
        for text, value in islice(matches, MOST_CHOICES)
    ]


def completer(complete: Completer) -> Completer:
    """What would be refused has nothing to suggest; the command itself says why."""

    async def quietly(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            return await complete(interaction, typed)
        except RefusalError:
            return []

    return quietly


def _filled(interaction: discord.Interaction) -> Filled:
    return {name: meant(str(value)) for name, value in interaction.namespace if value}


def _before_battle(hints: Callable[[Filled], Iterable[Hint]]) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        filled = _filled(interaction)
        return await asyncio.to_thread(lambda: matching(hints(filled), typed))

    return completer(complete)


def on_turn(hints: Callable[[Battle, Filled], Iterable[Hint]]) -> Completer:
    """Only the side to act is answered, since the options are that side's."""

    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        battle = await finding.meant(member_of(interaction), channel_of(interaction))
        if battle.to_act != battle.side_of(interaction.user.id):
            return []
        filled = _filled(interaction)
        return await asyncio.to_thread(lambda: matching(hints(battle, filled), typed))

    return completer(complete)


@_before_battle
def scenarios(filled: Filled) -> Iterable[Hint]:
    return [Hint(each.name, each.id, " against ".join(each.roles)) for _, each in games.scenarios().values()]


@_before_battle
def sides(filled: Filled) -> Iterable[Hint]:
    _, scenario = terms.scenario_named(filled.get("scenario", ""))
    return [Hint(role, role, aim) for role, aim in zip(scenario.roles, scenario.aims, strict=True)]


@_before_battle
def forces(filled: Filled) -> Iterable[Hint]:
    game, _ = terms.scenario_named(filled.get("scenario", ""))
    return [Hint(force, force, text) for force, text in game.forces().items()]


@_before_battle
def boards(filled: Filled) -> Iterable[Hint]:
    game, _ = terms.scenario_named(filled.get("scenario", ""))
    return [Hint(name, board) for board, name in terms.boards(game).items()]


@on_turn
def own_fighters(battle: Battle, filled: Filled) -> Iterable[Hint]:
    own = [model for model in battle.game.models(battle.state) if model.side == battle.to_act]
    return [
        _model(model, f"{model.tag}, {model.status}{', to act' if model.waiting else ''}", own)
        for model in sorted(own, key=lambda model: not model.waiting)
    ]


@on_turn
def destinations(battle: Battle, filled: Filled) -> Iterable[Hint]:
    model = offers.model_named(battle.game, battle.state, filled.get("fighter", ""), battle.to_act)
    for option, square in offers.destinations(battle.game, battle.state, model):
        shown = option.detail if square in option.label + option.detail else f"{square}, {option.detail}"
        yield Hint(option.label, option.action.key, shown)


def targets(verb: str) -> Completer:
    def hints(battle: Battle, filled: Filled) -> Iterable[Hint]:
        model = offers.model_named(battle.game, battle.state, filled.get("fighter", ""), battle.to_act)
        found = offers.targets(battle.game, battle.state, model, verb)
        return (_model(enemy, detail) for enemy, detail in found)

    return on_turn(hints)


@on_turn
def facings(battle: Battle, filled: Filled) -> Iterable[Hint]:
    seen = battle.game.models(battle.game.view(battle.state, battle.to_act))
    enemies = [_model(each, each.status) for each in seen if each.side != battle.to_act]
    return [*(Hint(point, point) for point in COMPASS), *enemies]


@on_turn
def actions(battle: Battle, filled: Filled) -> Iterable[Hint]:
    for title, option in offers.every_option(battle.game, battle.state, filled.get("fighter")):
        yield Hint(title, option.action.key, option.detail)


@on_turn
def group(battle: Battle, filled: Filled) -> Iterable[Hint]:
    return [Hint(order.label, order.id, order.detail) for order in group_orders(battle.game, battle.state)]


@completer
async def any_fighters(interaction: discord.Interaction, typed: str) -> Choices:
    battle = await finding.meant(member_of(interaction), channel_of(interaction), watching=True)

    def hints() -> Choices:
        seen = battle.game.view(battle.state, battle.side_of(interaction.user.id))
        models = battle.game.models(seen)
        names = (*seen.names, "Neutral")
        return matching(
            (_model(each, f"{names[each.side]}, {each.status}", models) for each in models), typed
        )

    return await asyncio.to_thread(hints)


@completer
async def battles(interaction: discord.Interaction, typed: str) -> Choices:
    running = await finding.running(member_of(interaction))
    hints = (
        Hint(str(each.id), str(each.id), f"{each.scenario.name}. {each.game.headline(each.state)}")
        for each in running
    )
    return await asyncio.to_thread(matching, hints, typed)


@completer
async def standing_orders(interaction: discord.Interaction, typed: str) -> Choices:
    settings = await orders.settings(member_of(interaction))
    return matching(
        (Hint(each.order.title, each.key, each.order.choices[each.choice]) for each in settings), typed
    )


@completer
async def order_choices(interaction: discord.Interaction, typed: str) -> Choices:
    setting = orders.named(
        await orders.settings(member_of(interaction)), _filled(interaction).get("order", "")
    )
    return matching((Hint(text, choice) for choice, text in setting.order.choices.items()), typed)
