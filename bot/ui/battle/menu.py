"""The private menu for playing by hand: one pick acts with a model, and moves on to the next."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.battles.play import Outcome
from bot.battles.records import Battle, Entry
from bot.render import draw_scene
from bot.ui.battle import coach, report
from bot.ui.battle.panel import answer_row, holder, option_buttons, option_row, short
from bot.ui.battle.screen import MOST_BUTTONS, Address, Button, Choice, Menu, Row, Screen, window
from rules.core.engine import Model, Option

OUTCOME_ROOM = 1200


def menu(battle: Battle, side: int, model_id: str = "", entries: Sequence[Entry] = ()) -> Screen:
    """With no model named, the first that is waiting. ``entries`` are what the last pick led to."""
    game, state = battle.game, battle.state
    here = Address("", battle.id, battle.revision)
    own = _own(battle, side)
    model = next((each for each in own if each.id == model_id), None) or _first_waiting(own)
    undo = Button("Undo", here.to("undo", model_id))
    rows: list[Row]
    if battle.to_act != side or state.question:
        model = None
    scene = game.scene(state, [entry.event for entry in entries], side, model.id if model else None)
    if battle.to_act != side:
        prompt = f"Waiting for {holder(battle, 1 - side)}. This is the map as your side knows it."
        rows = []
    elif state.question:
        prompt = f"**{short(state.question.prompt)}**"
        rows = [answer_row(battle, here, model_id), [undo]]
    else:
        options = game.options(state, model.id) if model else []
        prompt = _prompt(battle, own, model, options)
        if lesson := coach.in_menu(state, anyone_waiting=bool(_first_waiting(own))):
            prompt = f"\n{lesson}\n\n{prompt}"
        tools = [*_tools(battle, own, model, here), undo]
        rows = [
            _picker(own, model, here, game.noun),
            *_option_menus(model, options, here, game.other_menu),
            tools,
            _whole_side(battle, here, due=not state.turn or not _first_waiting(own)),
        ]
    note = "\n".join(filter(None, [report.latest(entries, OUTCOME_ROOM), prompt])).strip()
    headline = game.headline(game.view(state, side))
    return Screen(f"**{short(headline)}**", rows, draw_scene(scene), f"Your map. {headline}", note)


def after(outcome: Outcome, side: int, model_id: str, *, stay: bool) -> Screen:
    """The menu once a model has acted. With ``stay``, it remains on a model that is still waiting."""
    battle = outcome.battle
    waiting = [model.id for model in _own(battle, side) if model.waiting]
    if model_id and not battle.state.question and not (stay and model_id in waiting):
        order = [model.id for model in _own(outcome.before, side)]
        model_id = _following(order, model_id, waiting)
    return menu(battle, side, model_id, outcome.entries)


def _own(battle: Battle, side: int) -> list[Model]:
    return [model for model in battle.game.models(battle.state) if model.side == side]


def _first_waiting(own: Sequence[Model]) -> Model | None:
    return next((model for model in own if model.waiting), None)


def _following(order: list[str], model_id: str, waiting: Sequence[str]) -> str:
    """The next that is waiting, coming back last to any that were skipped."""
    start = order.index(model_id) + 1 if model_id in order else 0
    return next((each for each in order[start:] + order[:start] if each in waiting), "")


def _prompt(battle: Battle, own: Sequence[Model], model: Model | None, options: Sequence[Option]) -> str:
    if model is None:
        return "**Nobody is left to act in this phase.**"
    waiting = sum(each.waiting for each in own)
    facts = [
        model.status,
        "" if options else "can do nothing now",
        f"{waiting} to act" if battle.state.turn else "",
    ]
    return " · ".join([f"**{short(label(model))}**", *map(short, filter(None, facts))])


def label(model: Model) -> str:
    return f"{model.name} ({model.tag})"


def _picker(own: Sequence[Model], model: Model | None, here: Address, noun: str) -> Menu:
    choices = [
        Choice(
            label(each), each.id, f"To act · {each.status}" if each.waiting else each.status, each == model
        )
        for each in sorted(own, key=lambda each: not each.waiting)
    ]
    # The playground goes on showing an old pick for as long as a menu lists it.
    others = [choice for choice in window(choices) if not choice.chosen]
    return Menu(f"Another {noun}…" if model else f"Pick a {noun}…", here.to("menu"), others)


def _option_menus(model: Model | None, options: Sequence[Option], here: Address, other: str) -> list[Menu]:
    if model is None:
        return []
    choices: dict[str, list[Choice]] = {"main": [], "other": []}
    pins = 0
    for option in options:
        pins += option.at is not None
        text = option.label if option.at is None else f"{pins}. {option.label}"
        choices[option.menu].append(Choice(text, option.action.key, option.detail))
    return [
        Menu(f"Orders for {model.name}…", here.to("main", model.id), choices["main"]),
        Menu(f"{other}…", here.to("other", model.id), choices["other"]),
    ]


def _tools(battle: Battle, own: Sequence[Model], model: Model | None, here: Address) -> list[Button]:
    if model is None or not model.waiting:
        return []
    verbs = battle.game.verbs(battle.state, model.id)
    tools = [Button(battle.game.forms[verb].button, here.to("form", f"{verb}:{model.id}")) for verb in verbs]
    others = [each.id for each in own if each.waiting and each != model]
    if others:
        tools.append(Button("Skip", here.to("menu", _following([each.id for each in own], model.id, others))))
    return tools


def _whole_side(battle: Battle, here: Address, *, due: bool) -> Row:
    """The way on is lit up once it is ``due``."""
    options = battle.game.options(battle.state)
    if len(options) > MOST_BUTTONS or not due:
        return option_row(options, here)
    buttons = option_buttons(options, here)
    return [button._replace(style=ButtonStyle.primary) for button in buttons[:1]] + buttons[1:]
