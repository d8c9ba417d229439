"""A game with next to no rules, for testing what must hold of any game.

A model can step (no dice), throw (one die) or peek (a secret). The battle is drawn after six turns.
"""

from dataclasses import dataclass

from bot.battles import table
from rules import games
from rules.core import engine
from rules.core.boards import boards
from rules.core.data import Record
from rules.core.engine import (
    Action,
    Box,
    Concede,
    EndTurn,
    Form,
    Model,
    Option,
    Result,
    Scenario,
    StandingOrder,
)
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.geometry import Point
from rules.core.names import find
from rules.core.scene import Pin, Scene, Token
from rules.players.player import RandomPlayer

RULE = "core.undo"
SECRET = "the key is under the mat"
TURNS = 6


@dataclass(frozen=True)
class Do(Action):
    what: str
    model: str
    variant: int = 0


class Piece(Record):
    id: str
    name: str
    side: int
    steps: int = 0
    done: bool = False


class DrillState(engine.State):
    pieces: list[Piece]


class Drill(engine.Game):
    """``padding`` lengthens every text, ``variants`` fills the menus and ``lines`` lengthens the log."""

    id = "drill"
    state_type = DrillState
    forms = {"move": Form("Type a square", "Move", (Box("to", "Square", "F12"),))}

    def verbs(self, state, model):
        return ["move"]

    def __init__(self, size=2, padding="", variants=1, lines=1):
        self.size, self.padding, self.variants, self.lines = size, padding, variants, lines

    def install(self, monkeypatch):
        monkeypatch.setattr(table, "make_player", lambda name, seed: RandomPlayer(seed))
        monkeypatch.setattr(games, "game", lambda game_id: self)
        monkeypatch.setattr(games, "scenarios", lambda: {"drill": (self, self.scenarios()["drill"])})
        return self

    def scenarios(self):
        more = self.padding
        roles, aims = (f"Left{more}", f"Right{more}"), (f"Last.{more}", f"Outlast.{more}")
        scenario = Scenario(
            id="drill", name=f"Drill{more}", rule=RULE, roles=roles, forces=("reds", "blues"), aims=aims
        )
        return {"drill": scenario}

    def forces(self):
        return {"reds": f"In red{self.padding}", "blues": f"In blue{self.padding}"}

    def boards(self):
        return {}

    def standing_orders(self):
        return {"duck": StandingOrder(title="Ducking", rule=RULE, choices={"yes": "Duck", "no": "Stand"})}

    def check(self, setup):
        pass

    def start(self, setup, dice):
        pieces = [
            Piece(id=f"{letter}{number}", name=f"{name} {number}{self.padding}", side=side)
            for side, (letter, name) in enumerate([("R", "Red"), ("B", "Blue")])
            for number in range(1, self.size + 1)
        ]
        names = tuple(force.title() + self.padding for force in setup.forces)
        orders = tuple(map(dict, setup.orders))
        state = DrillState(game="drill", scenario="drill", names=names, turn=1, orders=orders, pieces=pieces)
        return state, [Event(rule=RULE, text="Turn 1", heading=True)]

    def _perform(self, state, side, action, dice):
        if isinstance(action, Do):
            return self._do(next(each for each in state.pieces if each.id == action.model), action.what, dice)
        if isinstance(action, Concede):
            state.result = Result(winner=1 - side, rule=RULE, text=f"{state.names[side]} concede.")
        elif state.turn == TURNS:
            state.result = Result(winner=None, rule=RULE, text=f"Time is up.{self.padding}")
        if state.result:
            return [Event(rule=RULE, text=state.result.text)]
        state.turn, state.active = state.turn + 1, 1 - side
        for piece in state.pieces:
            piece.done = False
        return [Event(rule=RULE, text=f"Turn {state.turn}", heading=True)]

    def _do(self, piece, what, dice):
        if piece.done:
            raise RefusalError(f"{piece.name} has already acted.")
        piece.done = True
        if what == "peek":
            return [Event(rule=RULE, text=f"{piece.name}: {SECRET}.", private_to=piece.side, reveals=True)]
        if what == "step":
            piece.steps += 1
            return [Event(rule=RULE, text=f"{piece.name} steps.")]
        return [
            Event(rule=RULE, text=f"{piece.name} throws {dice.d6()}.", rolls=dice.take_rolls())
            for _ in range(self.lines)
        ]

    def _options(self, state, model):
        if model is None:
            return [Option(EndTurn(), "End turn")]
        if not any(each.id == model and each.side == state.active and not each.done for each in state.pieces):
            return []
        more = self.padding
        return [
            *(
                Option(Do("step", model, n), f"Step{more}", f"Onward{more}", at=Point(2 + n, 10))
                for n in range(self.variants)
            ),
            *(Option(Do("throw", model, n), f"Throw{more}", more, "other") for n in range(self.variants - 1)),
            Option(Do("peek", model), f"Peek{more}", more, "other"),
        ]

    def models(self, state):
        return [
            Model(each.id, each.id, each.name, each.side, f"on foot{self.padding}", waiting)
            for each in state.pieces
            for waiting in [each.side == state.active and not each.done]
        ]

    def read(self, state, side, typed):
        """Move steps, shoot throws and hide peeks. Overwatch throws twice, which is once too often."""
        own = [(name, each.id) for each in state.pieces if each.side == side for name in (each.id, each.name)]
        model = find(typed.model, own, "piece")
        acts = {"shoot": ["throw"], "hide": ["peek"], "overwatch": ["throw"] * 2, "face": ["step"] * 2}
        return [Do(what, model) for what in acts.get(typed.verb, ["step"])]

    def view(self, state, side):
        return state

    def scene(self, state, events=(), viewer=None, model=None):
        tokens = tuple(
            Token(each.id, each.name, each.side, Point(1 + number % 40, 2 + each.steps + 20 * each.side), 0)
            for number, each in enumerate(state.pieces)
        )
        places = [option.at for option in self.options(state, model) if option.at]
        pins = tuple(Pin(number, at, "walk") for number, at in enumerate(places, 1))
        return Scene(next(iter(boards().values())), self.headline(state), state.names, tokens, pins=pins)

    def headline(self, state):
        return f"Turn {state.turn}: {state.names[state.active]}"

    def tally(self, state, side):
        return f"{sum(each.steps for each in state.pieces if each.side == side)} steps{self.padding}"

    def card(self, state, model, viewer):
        (piece,) = (each for each in state.pieces if each.id == model)
        return [piece.name, *[f"Steps: {piece.steps}{self.padding}"] * self.lines]
