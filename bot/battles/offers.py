"""The game's options, sorted into what a typed command can name. These functions block."""

from collections.abc import Iterator
from typing import Any

from bot.battles.records import Battle
from rules.core.engine import Game, Model, Option, State, Typed
from rules.core.errors import RefusalError
from rules.core.names import find
from rules.core.squares import square_of


def model_named(game: Game[Any], state: State, name: str, side: int | None = None) -> Model:
    """By its name or its tag, on that side or on either."""
    models = [model for model in game.models(state) if side in (None, model.side)]
    names = [(each, model) for model in models for each in (model.name, model.tag)]
    return find(name, names, "fighter" if side is None else "fighter of yours")


def seen_model(battle: Battle, viewer: int | None, name: str) -> Model:
    """One on either side that the viewer knows of."""
    return model_named(battle.game, battle.game.view(battle.state, viewer), name)


def destinations(game: Game[Any], state: State, model: Model) -> list[tuple[Option, str]]:
    """The options that take a model somewhere, each with its square."""
    scene = game.scene(state, viewer=model.side, model=model.id)
    pinned = [option for option in game.options(state, model.id) if option.at is not None]
    return [
        (pinned[pin.number - 1], square_of(scene.board, pin.at)) for pin in scene.pins if pin.kind != "target"
    ]


def targets(game: Game[Any], state: State, model: Model, verb: str) -> list[tuple[Model, str]]:
    """The enemies that the command would accept, those that the menu lists first and with its detail."""
    details = {option.action: option.detail for option in game.options(state, model.id)}
    found = []
    for enemy in game.models(game.view(state, model.side)):
        if enemy.side != model.side:
            try:
                actions = game.read(state, model.side, Typed(verb, model.tag, {"target": enemy.name}))
            except RefusalError:
                continue
            found.append((enemy, details.get(actions[-1])))
    return [
        (enemy, detail or enemy.status) for enemy, detail in sorted(found, key=lambda each: each[1] is None)
    ]


def every_option(game: Game[Any], state: State, model_name: str | None) -> Iterator[tuple[str, Option]]:
    """Each option of the side to act under a title that names its model: all of them, or one model's."""
    if model_name and not state.question:
        models = [model_named(game, state, model_name, state.to_act)]
    else:
        yield from ((option.label, option) for option in game.options(state))
        models = [model for model in game.models(state) if model.side == state.to_act]
    for model in sorted(models, key=lambda model: not model.waiting):
        yield from ((f"{model.name}: {option.label}", option) for option in game.options(state, model.id))
