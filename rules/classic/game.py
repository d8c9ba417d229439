"""Classic Necromunda behind the engine's contract."""

from collections.abc import Mapping, Sequence

from rules.classic import actions, cards, charging, hooks, movement, options, scenes, stances
from rules.classic.battle import Battle
from rules.classic.codex import Engagement, codex
from rules.classic.deployment import place
from rules.classic.ending import concede, decided
from rules.classic.firing import shoot
from rules.classic.grapnel import grapple, winch
from rules.classic.hazards import cave_in, warn
from rules.classic.missions import missions, run_setup
from rules.classic.muster import blank_battle, rating
from rules.classic.scenarios.errands import run_errand
from rules.classic.state import BattleState, Fighter, SetupStep
from rules.classic.turns import end_movement, end_turn, start_turn
from rules.classic.typed import FORMS, read_typed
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


class Classic(Game[BattleState]):
    id = "classic"
    name = "Classic Necromunda"
    state_type = BattleState
    forms = FORMS

    def scenarios(self) -> Mapping[str, Scenario]:
        return {name: mission.scenario for name, mission in missions().items()}

    def forces(self) -> Mapping[str, str]:
        return {
            name: f"{force.name}: {len(force.fighters)} fighters, rating {rating(force)}. {force.blurb}"
            for name, force in codex().forces.items()
        }

    def boards(self) -> Mapping[str, str]:
        return board_choices()

    def standing_orders(self) -> Mapping[str, StandingOrder]:
        return codex().orders

    def check(self, setup: Setup) -> None:
        for kind, name, known in (
            ("scenario", setup.scenario, missions()),
            *(("force", force, codex().forces) for force in setup.forces if not setup.prepared),
            *([("board", setup.board, board_choices())] if setup.board else []),
        ):
            if name not in known:
                raise RefusalError(f'There is no {kind} called "{name}".')
        if objection := missions()[setup.scenario].objection(*_engagement(setup).forces):
            raise RefusalError(objection)

    def start(self, setup: Setup, dice: Dice) -> tuple[BattleState, list[Event]]:
        self.check(setup)
        mission = missions()[setup.scenario]
        chooser = mission.scenario.picks_board
        asks = [SetupStep("terrain", chooser)] if chooser is not None and setup.by_hand[chooser] else []
        asks = [] if setup.board else asks
        board = setup.board or (next(iter(boards())) if asks else dice.pick(list(boards())))
        state = blank_battle(setup.scenario, _engagement(setup), board_named(board, dice))
        state.orders = dict(setup.orders[0]), dict(setup.orders[1])
        state.by_hand, state.setup = setup.by_hand, [*asks, *mission.steps]
        battle = Battle(state, dice)
        where = "" if asks else f", at {state.board.name}"
        text = f"{mission.scenario.name}: {state.names[0]} against {state.names[1]}{where}"
        battle.log(mission.scenario.rule, text, heading=True)
        warn(battle)
        _set_up(battle)
        return state, battle.events

    def _perform(self, state: BattleState, side: int, action: Action, dice: Dice) -> list[Event]:
        battle = Battle(state, dice)
        if isinstance(action, Concede):
            if state.turn and state.phase == "set-up":
                # A battle that ends in the set-up phase is taken for one played at a table.
                state.phase = "recovery"
            concede(battle, side)
        elif isinstance(action, Answer):
            state.question = None
            if state.move:
                movement.resume(battle, action.choice)
            else:
                _set_up(battle, action.choice)
        elif isinstance(action, NextPhase | EndTurn):
            _go_on(battle, action)
        elif isinstance(action, actions.Command):
            _command(battle, _own(battle, side, action.fighter), action)
        else:
            raise RefusalError("That is not something a gang can do.")
        cave_in(battle)
        decided(battle)
        return battle.events

    def _options(self, state: BattleState, model: str | None) -> list[Option]:
        battle = Battle(state)
        return (
            options.fighter_options(battle, battle.fighter(model)) if model else options.side_options(battle)
        )

    def models(self, state: BattleState) -> list[Model]:
        """Those who could charge come first, because charges must."""
        battle = Battle(state)
        waits = {fighter.id: options.waiting(battle, fighter) for fighter in state.fighters}

        def must_wait(fighter: Fighter) -> bool:
            early = state.phase == "charges" and waits[fighter.id]
            return not (early and any(options.charges(battle, fighter)))

        return [
            Model(each.id, each.tag, each.name, each.side, cards.status(battle, each), waits[each.id])
            for each in sorted(state.fighters, key=lambda fighter: (fighter.side, must_wait(fighter)))
        ]

    def verbs(self, state: BattleState, model: str) -> list[str]:
        return ["place" if not state.turn else "shoot" if state.phase == "shooting" else "move"]

    def read(self, state: BattleState, side: int, typed: Typed) -> list[Action]:
        return read_typed(Battle(state), side, typed)

    def view(self, state: BattleState, side: int | None) -> BattleState:
        if state.result:
            return state
        fighters = [
            each.model_copy(update={"owner": None}) if each.owner and each.side != side else each
            for each in state.fighters
        ]
        return state.model_copy(
            update={
                "fighters": fighters,
                "orders": tuple(orders if n == side else {} for n, orders in enumerate(state.orders)),
                "facts": {key: fact for key, fact in state.facts.items() if not key.startswith("secret/")},
                "placing": state.placing if side == state.active else {},
                "move": state.move and state.move.model_copy(update={"watches": {}}),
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
        return cards.headline(state)

    def tally(self, state: BattleState, side: int) -> str:
        return cards.tally(Battle(state), side)

    def card(self, state: BattleState, model: str, viewer: int | None) -> list[str]:
        battle = Battle(self.view(state, viewer))
        return cards.card(battle, battle.fighter(model))


def _engagement(setup: Setup) -> Engagement:
    if isinstance(setup.prepared, Engagement):
        return setup.prepared
    first, second = (codex().forces[name] for name in setup.forces)
    return Engagement(forces=(first, second), ratings=(rating(first), rating(second)))


def _own(battle: Battle, side: int, fighter_id: str) -> Fighter:
    fighter = battle.fighter(fighter_id)
    if fighter.side != side:
        raise RefusalError(f"{fighter.name} is not one of yours.")
    return fighter


def _set_up(battle: Battle, answer: str | None = None) -> None:
    if run_setup(battle, answer):
        start_turn(battle)


def _go_on(battle: Battle, action: NextPhase | EndTurn) -> None:
    state = battle.state
    if state.phase == "set-up":
        state.placing = {}
        battle.log("classic.turn", f"{state.names[state.active]} are in position.")
        side, told = state.active, len(battle.events)
        _set_up(battle)
        if state.placing and state.active == side and len(battle.events) > told:
            del battle.events[told - 1]
    elif isinstance(action, EndTurn) or state.phase == "shooting":
        end_turn(battle)
    else:
        end_movement(battle)


def _command(battle: Battle, fighter: Fighter, action: actions.Command) -> None:
    match action:
        case actions.Place():
            place(battle, fighter, action.to)
            fighter.turn.moved = bool(battle.state.turn)
        case actions.Grapple():
            grapple(battle, fighter, action)
        case actions.Winch():
            winch(battle, fighter, action)
        case actions.Errand():
            run_errand(battle, fighter, action)
        case actions.Go():
            movement.go(battle, fighter, action)
        case actions.Charge():
            charging.charge(battle, fighter, action)
        case actions.Treat():
            charging.treat(battle, fighter, battle.fighter(action.patient))
        case actions.BreakOff():
            charging.leave_combat(battle, fighter)
        case actions.Shoot():
            shoot(battle, fighter, action)
            weapon = fighter.weapons[action.weapon]
            hooks.ORDERED_SHOT.all(battle, fighter, weapon, weapon.modes[action.mode])
        case actions.Hide():
            stances.take_cover(battle, fighter)
        case actions.Overwatch():
            stances.watch(battle, fighter, action.facing)
        case actions.Face():
            stances.face(battle, fighter, action.facing)
        case actions.Wield():
            stances.wield(battle, fighter, action.grip)
        case _:
            stances.hold(battle, fighter)
