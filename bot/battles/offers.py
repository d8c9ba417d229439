"""The game's options, sorted into what a typed command can name. These functions block."""

from collections.abc import Iterator
from typing import Any

from bot.battles.records import Battle
from rules.core.dice import SeededDice
from rules.core.engine import Action, Game, Model, Option, State, Typed
from rules.core.errors import RefusalError
from rules.core.names import find, fold
from rules.core.squares import square_of


def model_named(game: Game[Any], state: State, name: str, side: int | None = None) -> Model:
    """By its name or its tag, on that side or on either."""
    models = [model for model in game.models(state) if side in (None, model.side)]
    tagged = [(name, model) for model in models if fold(name) == fold(model.tag)]
    names = tagged or [(model.name, model) for model in models]
    return find(name, names, game.noun if side is None else f"{game.noun} of yours")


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


def targets(game: Game[Any], state: State, model: Model, verb: str) -> Iterator[tuple[Model, str]]:
    """The enemies that the command would find among the model's options, each with that option's detail."""
    seen = game.view(state, model.side)
    now = game.options(seen, model.id)
    for enemy in game.models(seen):
        if enemy.side == model.side:
            continue
        try:
            *first, last = game.read(seen, model.side, Typed(verb, model.tag, {"target": enemy.name}))
        except RefusalError:
            continue
        then = _without_dice(game, seen, model.side, first)
        if then is None:
            yield enemy, enemy.status
            continue
        options = game.options(then, model.id) if first else now
        yield from ((enemy, option.detail) for option in options if option.action == last)


def _without_dice(game: Game[Any], state: State, side: int, actions: list[Action]) -> State | None:
    """Where the actions would lead, unless that is up to the dice or they cannot all be played."""
    dice = SeededDice("")
    try:
        for action in actions:
            state, _ = game.apply(state, side, action, dice)
    except RefusalError:
        return None
    return None if dice.position else state


def every_option(game: Game[Any], state: State, model_name: str | None) -> Iterator[tuple[str, Option]]:
    """Each option of the side to act under a title that names its model: all of them, or one model's."""
    if model_name and not state.question:
        models = [model_named(game, state, model_name, state.to_act)]
    else:
        yield from ((option.label, option) for option in game.options(state))
        models = [model for model in game.models(state) if model.side == state.to_act]
    for model in sorted(models, key=lambda model: not model.waiting):
        yield from ((f"{model.name}: {option.label}", option) for option in game.options(state, model.id))
