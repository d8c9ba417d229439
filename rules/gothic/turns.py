"""The turn: what runs by itself at its start, between its phases and at its end."""

from rules.core.geometry import bearing, turn_between
from rules.gothic import hooks
from rules.gothic.actions import Helm
from rules.gothic.agenda import chore, run_step, then
from rules.gothic.battle import AURA, Battle, nearest
from rules.gothic.boarding import boarding_actions
from rules.gothic.damage import Attack, bombard
from rules.gothic.ending import decided, finish
from rules.gothic.flight import ordnance_phase
from rules.gothic.helm import movers
from rules.gothic.leadership import for_test, take_test
from rules.gothic.missions import last_round
from rules.gothic.movement import drift_hulks, steer
from rules.gothic.orders import threaten
from rules.gothic.raids import teleports
from rules.gothic.repairs import clear_blasts, damage_control
from rules.gothic.space import TOUCH, arc_of, distance
from rules.gothic.state import ShipTurn, Task, UnitTurn
from rules.gothic.weather import solar_weather

TO_SHOOTING = (Task("finish-moves"), Task("open-shooting"))
TO_NEXT_TURN = (Task("ordnance"), Task("end-phase"), Task("hand-over"))
_EVADES_WITHIN = 45


def run_agenda(battle: Battle, answer: str | None = None) -> None:
    """Play on until a player is needed."""
    state = battle.state
    state.question = None
    if answer is None:
        decided(battle)
    while state.agenda and not state.question and not state.placing:
        run_step(battle, answer)
        answer = None
        decided(battle)


@chore("begin-turn")
def _begin_turn(battle: Battle, _task: Task) -> None:
    state = battle.state
    state.turn, state.phase = state.turn + 1, "movement"
    side = state.active
    battle.turret_targets.clear()
    battle.log("gothic.turn", f"Turn {state.round}: {state.names[side]}", heading=True)
    state.fleets[side].check_failed = False
    for unit in state.units.values():
        if unit.side == side:
            unit.turn, unit.swerved = UnitTurn(no_orders="used its evasive jets" * unit.swerved), False
    for ship in battle.fleet(side):
        ship.turn = ShipTurn()
        ship.order = "brace" if ship.order == "brace" else None
    solar_weather(battle)
    drift_hulks(battle)
    _sound_alert(battle)
    then(battle, *(task for tasks in hooks.START_OF_TURN.all(battle) for task in tasks))


def _sound_alert(battle: Battle) -> None:
    for unit in battle.units(battle.state.active):
        attempt = f"{unit.name} tests to leave standby"
        if unit.standby and take_test(
            battle, unit, "gothic.standby", attempt, for_test(battle, battle.members(unit))
        ):
            unit.standby, unit.turn.no_orders = False, "has only just gone on alert"


@chore("finish-moves")
def _finish_moves(battle: Battle, _task: Task) -> None:
    for unit in battle.units(battle.state.active):
        if movers(battle, unit):
            steer(battle, unit, Helm(unit.id, "hold"))
        for ship in battle.members(unit):
            if not ship.turn.moved:
                ship.travelled = 0


@chore("open-shooting")
def _open_shooting(battle: Battle, _task: Task) -> None:
    battle.state.phase = "shooting"
    battle.log("gothic.turn", "Shooting", heading=True)
    _evade(battle, 1 - battle.state.active)
    then(battle, *(task for tasks in hooks.START_OF_SHOOTING.all(battle) for task in tasks))


def _evade(battle: Battle, side: int) -> None:
    enemies = battle.enemies(side)
    if not enemies or battle.standing_order(side, "evasion") == "never":
        return
    for ship in battle.fleet(side):
        unit, enemy = battle.unit(ship.unit), nearest(enemies, ship.at)
        if not ship.bonus("evasive") or unit.standby or "engines" in ship.criticals or battle.grappled(ship):
            continue
        exposed = arc_of(ship.at, ship.heading, enemy.at) in ("front", "rear")
        if not exposed or distance(ship.at, enemy.at) > _EVADES_WITHIN:
            continue
        if take_test(
            battle,
            unit,
            ship.rules("evasive")[0],
            f"{ship.name} fires its evasive jets",
            for_test(battle, [ship]),
        ):
            turns = (turn_between(ship.heading, bearing(ship.at, enemy.at) + beam) for beam in (-90, 90))
            ship.heading = (ship.heading + max(-45, min(45, min(turns, key=abs)))) % 360
            unit.swerved = True


@chore("ordnance")
def _ordnance(battle: Battle, _task: Task) -> None:
    battle.state.phase = "ordnance"
    ordnance_phase(battle)


@chore("end-phase")
def _end_phase(battle: Battle, _task: Task) -> None:
    battle.state.phase = "end"
    hooks.START_OF_END_PHASE.all(battle)
    boarding_actions(battle)
    teleports(battle)
    _loose_daemons(battle)
    damage_control(battle)
    clear_blasts(battle)


def _loose_daemons(battle: Battle) -> None:
    for ship in battle.fleet(battle.state.active):
        rules = ship.rules("daemons") if ship.active else []
        near = [
            each for each in battle.enemies(ship.side) if rules and distance(each.at, ship.at) <= AURA + TOUCH
        ]
        if near:
            victim = nearest(near, ship.at)
            threaten(battle, victim, 1)
            armour = victim.profile.armour_on(arc_of(victim.at, victim.heading, ship.at))
            opening = f"Daemons from {ship.name} assail"
            bombard(battle, victim, battle.dice.d6(), armour, Attack(ship.at, ship.id), rules[0], opening)


@chore("hand-over")
def _hand_over(battle: Battle, _task: Task) -> None:
    state = battle.state
    for ship in battle.fleet(state.active):
        ship.turn = ShipTurn()
        if ship.order == "brace" and ship.braced_until <= state.turn:
            ship.order = None
    if state.turn >= 2 * last_round(battle):
        finish(battle, f"Turn {state.round} was the last.")
    else:
        state.active = 1 - state.active
        then(battle, Task("begin-turn"))
