"""Battlefleet Gothic behind the engine's contract."""

from collections.abc import Mapping, Sequence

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
from rules.core.stars import StarScene
from rules.gothic import actions, cards, options, scenes
from rules.gothic.battle import Battle
from rules.gothic.codex import codex
from rules.gothic.deployment import place
from rules.gothic.disengaging import free_to_leave, try_to_leave
from rules.gothic.ending import concede
from rules.gothic.fleets.ready import descriptions, ready_made
from rules.gothic.flight import direct
from rules.gothic.forces import Engagement
from rules.gothic.helm import movers
from rules.gothic.launching import kinds, launch
from rules.gothic.missions import mission_of, missions
from rules.gothic.movement import steer
from rules.gothic.muster import blank_battle
from rules.gothic.nova import fire_nova
from rules.gothic.openings import opening_steps
from rules.gothic.orders import give_order
from rules.gothic.shooting import fire, has_target
from rules.gothic.sky import BATTLEZONES, OPEN_SPACE
from rules.gothic.state import BattleState, Subplot, Unit
from rules.gothic.turns import TO_NEXT_TURN, TO_SHOOTING, run_agenda
from rules.gothic.typed import FORMS, read_typed


class Gothic(Game[BattleState]):
    id = "gothic"
    state_type = BattleState
    name = "Battlefleet Gothic"
    noun = "ship"
    other_menu = "Special orders and more"
    forms = FORMS

    def scenarios(self) -> Mapping[str, Scenario]:
        return {name: mission.scenario for name, mission in missions().items()}

    def forces(self) -> Mapping[str, str]:
        return descriptions()

    def boards(self) -> Mapping[str, str]:
        names = {OPEN_SPACE: "open space", **BATTLEZONES}
        return {key: name.removeprefix("the ").capitalize() for key, name in names.items()}

    def standing_orders(self) -> Mapping[str, StandingOrder]:
        return codex().orders

    def check(self, setup: Setup) -> None:
        for kind, name, known in (
            ("scenario", setup.scenario, missions()),
            *(("fleet", force, descriptions()) for force in setup.forces if not setup.prepared),
            *([("battlezone", setup.board, self.boards())] if setup.board else []),
        ):
            if name not in known:
                raise RefusalError(f'There is no {kind} called "{name}".')
        engagement = _engagement(setup)
        for force in engagement.forces:
            if not force.squadrons or not all(squadron.ships for squadron in force.squadrons):
                raise RefusalError(f"{force.name} has no ships, or a squadron with none.")
        if objection := missions()[setup.scenario].objection(engagement):
            raise RefusalError(objection)

    def start(self, setup: Setup, dice: Dice) -> tuple[BattleState, list[Event]]:
        self.check(setup)
        state = blank_battle(setup.scenario, _engagement(setup))
        state.orders, state.by_hand = (dict(setup.orders[0]), dict(setup.orders[1])), setup.by_hand
        for fleet in () if setup.prepared else state.fleets:
            fleet.subplot = Subplot(rule="")
        battle = Battle(state, dice)
        scenario = mission_of(battle).scenario
        battle.log(scenario.rule, f"{scenario.name}: {state.names[0]} against {state.names[1]}", heading=True)
        state.agenda = opening_steps(battle, setup.board or "")
        run_agenda(battle)
        return state, battle.events

    def _perform(self, state: BattleState, side: int, action: Action, dice: Dice) -> list[Event]:
        battle = Battle(state, dice)
        if isinstance(action, Concede):
            concede(battle, side)
        elif isinstance(action, NextPhase | EndTurn):
            _go_on(battle, action)
        elif isinstance(action, actions.Direct):
            wave = battle.wave(action.wave)
            if not wave or wave.side != side or not state.turn:
                raise RefusalError("You have no such ordnance in play.")
            direct(battle, wave, action)
        elif isinstance(action, actions.Command):
            _command(battle, _own(battle, side, action), action)
        elif not isinstance(action, Answer):
            raise RefusalError("That is not something a fleet can do.")
        run_agenda(battle, action.choice if isinstance(action, Answer) else None)
        return battle.events

    def _options(self, state: BattleState, model: str | None) -> list[Option]:
        battle = Battle(state)
        if not model:
            return options.side_options(battle)
        wave = battle.wave(model)
        return (
            options.wave_options(battle, wave) if wave else options.unit_options(battle, battle.unit(model))
        )

    def verbs(self, state: BattleState, model: str) -> list[str]:
        if state.phase != "shooting":
            return ["place" if state.phase == "set-up" else "helm"]
        battle = Battle(state)
        unit = battle.unit(model)
        return ["fire"] * has_target(battle, unit) + ["launch"] * bool(kinds(battle, battle.members(unit)))

    def models(self, state: BattleState) -> list[Model]:
        """A squadron is one model, and so is a wave that can be given a task."""
        battle = Battle(state)
        units = [
            Model(
                each.id,
                each.id,
                each.name,
                each.side,
                cards.status(battle, each),
                options.waiting(battle, each),
            )
            for each in state.units.values()
        ]
        waves = [
            Model(each.id, each.id, each.kind.name.capitalize(), each.side, cards.wave_status(each), False)
            for each in state.waves
            if not each.can("mine")
        ]
        return sorted([*units, *waves], key=lambda model: model.side)

    def read(self, state: BattleState, side: int, typed: Typed) -> list[Action]:
        return read_typed(Battle(state), side, typed)

    def view(self, state: BattleState, side: int | None) -> BattleState:
        if state.result:
            return state
        fleets, ships = list(state.fleets), state.ships
        for owner, fleet in enumerate(state.fleets):
            plot = fleet.subplot
            if owner != side and plot and plot.rule and codex().subplots[plot.rule].secret:
                fleets[owner] = fleet.model_copy(update={"subplot": None})
                masked = [ships[each] for each in plot.ships if ships[each].hull == "transport"]
                ships = ships | {ship.id: ship.model_copy(update={"hull": ""}) for ship in masked}
        own = f"secret/{side}/"
        asked = state.question if state.question and state.question.side == side else None
        secret = state.question and state.question.rule == "gothic.subplots" and not asked
        return state.model_copy(
            update={
                "fleets": tuple(fleets),
                "ships": ships,
                "orders": tuple(orders if n == side else {} for n, orders in enumerate(state.orders)),
                "facts": {
                    k: v for k, v in state.facts.items() if k.startswith(own) or not k.startswith("secret/")
                },
                "placing": state.placing if side == state.active else {},
                "question": None if secret else state.question,
            }
        )

    def scene(
        self,
        state: BattleState,
        events: Sequence[Event] = (),
        viewer: int | None = None,
        model: str | None = None,
    ) -> StarScene:
        return scenes.scene(Battle(self.view(state, viewer)), events, viewer, model)

    def headline(self, state: BattleState) -> str:
        return cards.headline(Battle(state))

    def tally(self, state: BattleState, side: int) -> str:
        return cards.tally(Battle(state), side)

    def card(self, state: BattleState, model: str, viewer: int | None) -> list[str]:
        battle = Battle(self.view(state, viewer))
        wave = battle.wave(model)
        return cards.wave_card(battle, wave) if wave else cards.card(battle, battle.unit(model))


def _engagement(setup: Setup) -> Engagement:
    if isinstance(setup.prepared, Engagement):
        return setup.prepared
    points = missions()[setup.scenario].points
    first, second = (
        ready_made(name, setup.scenario, side, points[side]) for side, name in enumerate(setup.forces)
    )
    return Engagement(forces=(first, second))


def _own(battle: Battle, side: int, action: actions.Command) -> Unit:
    unit, phase = battle.unit(action.unit), battle.state.phase
    if unit.side != side:
        raise RefusalError(f"{unit.name} is not one of yours.")
    if not battle.members(unit):
        raise RefusalError(f"{unit.name} is {cards.status(battle, unit)}.")
    if unit.turn.automatic:
        raise RefusalError(f"{unit.name} is acting on instinct this turn, and takes no orders.")
    shooting = isinstance(action, actions.Fire | actions.Launch | actions.Hold)
    wanted = "set-up" if isinstance(action, actions.Place) else "shooting" if shooting else "movement"
    if phase != wanted:
        hint = " Move your ships, then press To shooting." * (phase == "movement" and shooting)
        raise RefusalError(f"That is done in the {wanted} phase, and this is the {phase} phase.{hint}")
    return unit


def _go_on(battle: Battle, action: NextPhase | EndTurn) -> None:
    state = battle.state
    if state.phase == "set-up":
        if objection := mission_of(battle).unready(battle, state.active):
            raise RefusalError(objection)
        state.placing = {}
        battle.log(mission_of(battle).scenario.rule, f"{state.names[state.active]} is in position.")
        return
    if state.phase == "movement":
        state.agenda += TO_SHOOTING
    if isinstance(action, EndTurn) or state.phase == "shooting":
        state.agenda += TO_NEXT_TURN


def _command(battle: Battle, unit: Unit, action: actions.Command) -> None:
    match action:
        case actions.Place():
            place(battle, unit, action.to, action.heading)
        case actions.GiveOrder():
            give_order(battle, unit, action)
        case actions.Helm():
            steer(battle, unit, action)
        case actions.Disengage():
            _disengage(battle, unit)
        case actions.Fire(weapons="nova"):
            fire_nova(battle, unit, action.target)
        case actions.Fire():
            fire(battle, unit, action)
        case actions.Launch():
            launch(battle, unit, action)
        case _:
            unit.turn.holds = True
            battle.log("gothic.turn", f"{unit.name} holds its fire.")


def _disengage(battle: Battle, unit: Unit) -> None:
    if not free_to_leave(battle, unit):
        raise RefusalError(f"{unit.name} is not free to disengage now.")
    if movers(battle, unit):
        steer(battle, unit, actions.Helm(unit.id, "away" if battle.enemies(unit.side) else "hold"))
    if free_to_leave(battle, unit):
        try_to_leave(battle, unit)
