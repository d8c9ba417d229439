"""Modern Necromunda behind the engine's contract."""

from collections.abc import Mapping, Sequence

from rules.core.boards import board_choices, board_named, boards
from rules.core.dice import Dice
from rules.core.engine import (
    Action,
    Answer,
    Concede,
    EndTurn,
    Game,
    Model,
    NextPhase,
    Option,
    Scenario,
    Setup,
    StandingOrder,
    Typed,
)
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.scene import Scene
from rules.modern import actions, agenda, cards, options, scenes
from rules.modern.battle import Battle
from rules.modern.codex import Engagement, codex, ready_made
from rules.modern.commands import pass_with, perform
from rules.modern.deployment import hold_back
from rules.modern.ending import concede
from rules.modern.missions import missions
from rules.modern.muster import blank_battle
from rules.modern.nerve import BOTTLE, cannot_withdraw, casualties, withdraw
from rules.modern.placing import finish_placing, place
from rules.modern.state import BattleState, Fighter
from rules.modern.typed import FORMS, read_typed, verbs_for

SCENARIO_BOARDS = "scenario-boards"


class Modern(Game[BattleState]):
    id = "modern"
    name = "Modern Necromunda"
    state_type = BattleState
    forms = FORMS

    def scenarios(self) -> Mapping[str, Scenario]:
        return {name: mission.scenario for name, mission in missions().items()}

    def forces(self) -> Mapping[str, str]:
        return {
            house: f"{gang.name}: {len(gang.fighters)} fighters, "
            f"rating {sum(each.value for each in ready_made(house).fighters)}. {gang.blurb}"
            for house, gang in codex().gangs.items()
        }

    def boards(self) -> Mapping[str, str]:
        return {board.id: board.name for board in boards(SCENARIO_BOARDS).values()} | board_choices()

    def standing_orders(self) -> Mapping[str, StandingOrder]:
        return codex().orders

    def check(self, setup: Setup) -> None:
        for kind, name, known in (
            ("scenario", setup.scenario, missions()),
            *(("force", force, codex().gangs) for force in setup.forces if not setup.prepared),
            *([("board", setup.board, self.boards())] if setup.board else []),
        ):
            if name not in known:
                raise RefusalError(f'There is no {kind} called "{name}".')
        for force in _engagement(setup).forces:
            if not force.fighters:
                raise RefusalError(f"{force.name} have nobody who is fit to fight.")

    def start(self, setup: Setup, dice: Dice) -> tuple[BattleState, list[Event]]:
        self.check(setup)
        mission = missions()[setup.scenario]
        name = setup.board or mission.board
        board = boards(SCENARIO_BOARDS).get(name) or board_named(name, dice)
        state = blank_battle(setup.scenario, _engagement(setup), board)
        state.orders, state.by_hand = (dict(setup.orders[0]), dict(setup.orders[1])), setup.by_hand
        battle = Battle(state, dice)
        text = f"{mission.scenario.name}: {state.names[0]} against {state.names[1]}, at {board.name}"
        battle.log(mission.scenario.rule, text, heading=True)
        mission.set_up(battle)
        battle.then("round")
        agenda.run(battle)
        return state, battle.events

    def _perform(self, state: BattleState, side: int, action: Action, dice: Dice) -> list[Event]:
        battle = Battle(state, dice)
        if isinstance(action, Concede):
            concede(battle, side)
        elif isinstance(action, Answer):
            agenda.run(battle, action.choice)
        else:
            if state.placing:
                _while_placing(battle, action)
            else:
                _in_play(battle, side, action)
                battle.then("next")
            agenda.run(battle)
        return battle.events

    def _options(self, state: BattleState, model: str | None) -> list[Option]:
        battle = Battle(state)
        return (
            options.fighter_options(battle, battle.fighter(model)) if model else options.side_options(battle)
        )

    def models(self, state: BattleState) -> list[Model]:
        """Whatever a player is placing counts as theirs until it is placed."""
        battle = Battle(state)

        def listed(each: Fighter) -> Model:
            waits = options.waiting(battle, each)
            side = state.active if waits else each.side
            return Model(each.id, each.tag, each.name, side, cards.status(battle, each), waits)

        shown = [*state.fighters, *(each for each in state.others if each.present or each.role == "monster")]
        return [
            listed(each) for each in sorted(shown, key=lambda each: (each.side, each.condition == "down"))
        ]

    def verbs(self, state: BattleState, model: str) -> list[str]:
        battle = Battle(state)
        return verbs_for(battle, battle.fighter(model))

    def read(self, state: BattleState, side: int, typed: Typed) -> list[Action]:
        return read_typed(Battle(state), side, typed)

    def view(self, state: BattleState, side: int | None) -> BattleState:
        if state.result:
            return state
        question = state.question
        secret = question is not None and question.topic == agenda.SECRET and question.side != side
        return state.model_copy(
            update={
                "camps": tuple(
                    camp if n == side else camp.model_copy(update={"cards": [], "giving_way": False})
                    for n, camp in enumerate(state.camps)
                ),
                "orders": tuple(orders if n == side else {} for n, orders in enumerate(state.orders)),
                "question": None if secret else question,
            }
        )

    def scene(
        self,
        state: BattleState,
        events: Sequence[Event] = (),
        viewer: int | None = None,
        model: str | None = None,
    ) -> Scene:
        battle = Battle(self.view(state, viewer))
        return scenes.scene(battle, events, viewer, battle.fighter(model) if model else None)

    def headline(self, state: BattleState) -> str:
        return cards.headline(Battle(state))

    def tally(self, state: BattleState, side: int) -> str:
        return cards.tally(Battle(state), side)

    def card(self, state: BattleState, model: str, viewer: int | None) -> list[str]:
        battle = Battle(self.view(state, viewer))
        return cards.card(battle, battle.fighter(model), viewer)


def _engagement(setup: Setup) -> Engagement:
    if isinstance(setup.prepared, Engagement):
        return setup.prepared
    return Engagement(forces=(ready_made(setup.forces[0]), ready_made(setup.forces[1])))


def _while_placing(battle: Battle, action: Action) -> None:
    if isinstance(action, NextPhase | EndTurn):
        finish_placing(battle)
    elif isinstance(action, actions.Place):
        place(battle, battle.fighter(action.fighter), action.to)
    elif isinstance(action, actions.HoldBack):
        hold_back(battle, battle.fighter(action.fighter))
    else:
        raise RefusalError("Finish placing first.")


def _in_play(battle: Battle, side: int, action: Action) -> None:
    camp = battle.state.camps[side]
    if isinstance(action, actions.Command):
        fighter = battle.fighter(action.fighter)
        if fighter.side != side:
            raise RefusalError(f"{fighter.name} is not one of yours.")
        perform(battle, fighter, action)
    elif isinstance(action, NextPhase | EndTurn | actions.Rest) and (passing := options.next_up(battle)):
        camp.resting = isinstance(action, actions.Rest)
        pass_with(battle, passing)
    elif isinstance(action, actions.Withdraw):
        if reason := cannot_withdraw(battle, side):
            raise RefusalError(reason)
        withdraw(battle, side)
    elif isinstance(action, actions.GiveWay) and casualties(battle, side) and not camp.bottled:
        camp.giving_way = not camp.giving_way
        text = (
            "You will bottle out in the End phase." if camp.giving_way else "You will roll the bottle test."
        )
        battle.log(BOTTLE, text, private_to=side)
    else:
        raise RefusalError("That is not something your gang can do now.")
