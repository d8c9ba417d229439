"""A battle as the star map shows it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from rules.core.board import Board
from rules.core.data import read_sections
from rules.core.engine import Option
from rules.core.events import Event
from rules.core.stars import Arc, Berth, Hull, Phenomenon, Reach, Salvo, Signal, StarScene, Waypoint
from rules.gothic import condition, hooks
from rules.gothic.actions import Helm, Place
from rules.gothic.aiming import ready_guns
from rules.gothic.battle import Battle
from rules.gothic.cards import headline
from rules.gothic.helm import plot
from rules.gothic.missions import mission_of
from rules.gothic.options import unit_options, wave_options
from rules.gothic.profiles import Order
from rules.gothic.space import HEADINGS, SQUARE, cm
from rules.gothic.state import DEPTH, WIDTH, Ship, Unit, Wave

_ORDER_SIGNALS: dict[Order, Signal] = {
    "all-ahead-full": "all ahead full",
    "come-to-new-heading": "new heading",
    "burn-retros": "burn retros",
    "lock-on": "lock on",
    "reload": "reload",
    "brace": "braced",
}
_ARC_HEADINGS = {"front": 0, "right": 90, "rear": 180, "left": 270}
_EXIT_DEPTH = 4


@cache
def _styles(section: str) -> Mapping[str, Any]:
    return read_sections("star-map")[section]


def scene(battle: Battle, events: Sequence[Event], viewer: int | None, model_id: str | None) -> StarScene:
    """The battle must already be as the viewer knows it."""
    state, sky = battle.state, battle.state.sky
    unit = state.units.get(model_id or "")
    chosen = unit or battle.wave(model_id or "")
    acting = chosen if chosen and viewer == state.to_act == chosen.side and not state.question else None
    listed = (
        wave_options(battle, acting) if isinstance(acting, Wave) else acting and unit_options(battle, acting)
    )
    options = [option for option in listed or () if option.at]
    zones = state.placing.get(acting.id, []) if acting else []
    return StarScene(
        board=Board(id=sky.zone, name=sky.name, width=WIDTH, depth=DEPTH, square=SQUARE),
        title=headline(battle),
        sides=state.names,
        hulls=tuple(_hull(battle, ship, unit) for ship in state.ships.values() if ship.present),
        salvoes=tuple(_salvo(wave, selected=wave is chosen) for wave in state.waves),
        blasts=tuple(state.blasts),
        phenomena=tuple(Phenomenon(**dict(feature)) for feature in sky.features),
        traces=tuple(event.trace for event in events if event.trace and event.private_to in (None, viewer)),
        arcs=tuple(_arcs(battle, unit)) if unit and not zones else (),
        reaches=tuple(
            Reach(_styles("ranges").get(ship.faction, "range"), ship.side, ship.at, tuple(circles))
            for ship in state.ships.values()
            if ship.active and (unit is None or ship.side == unit.side)
            for circles in hooks.RANGES.all(battle, ship)
        ),
        berths=(*(Berth(*zone[:4]) for zone in zones), *_exits(battle)),
        pins=tuple(_pin(battle, number, option) for number, option in enumerate(options, 1)),
        sunward=HEADINGS[sky.sunward],
        glare=sky.glare,
    )


def _hull(battle: Battle, ship: Ship, selected: Unit | None) -> Hull:
    return Hull(
        tag=ship.tag,
        unit=ship.unit,
        side=ship.side,
        at=ship.at,
        heading=ship.heading,
        size=ship.profile.type,
        look=_styles("looks").get(ship.faction, "ram"),
        hits=(ship.hits, ship.profile.hits),
        shields=(condition.shields(battle, ship), condition.shield_value(ship)),
        signals=_signals(battle, ship),
        hulk=ship.hulk,
        name=battle.unit(ship.unit).name,
        selected=ship.active and selected is not None and ship.unit == selected.id,
    )


def _signals(battle: Battle, ship: Ship) -> tuple[Signal, ...]:
    """What a squadron of escorts shares is shown on only one of them."""
    if ship.hulk:
        return ("on fire",) if ship.fate == "blazing" else ()
    unit = battle.unit(ship.unit)
    first = ship.capital or ship is battle.members(unit)[0]
    shown: dict[Signal, object] = {
        "on instinct": first and unit.turn.automatic,
        "standby": first and unit.standby,
        "boarding": ship.turn.boarding or ship.turn.latched or battle.grappled(ship),
        "crippled": ship.crippled,
        "wounded": not ship.capital and ship.hits < ship.profile.hits,
        "on fire": "fire" in ship.criticals,
        "critical": set(ship.criticals) - {"fire"},
        "flagship": ship.flagship,
    }
    order = [_ORDER_SIGNALS[ship.order]] if ship.order and first else []
    return (*order, *(signal for signal, holds in shown.items() if holds))


def _salvo(wave: Wave, *, selected: bool) -> Salvo:
    kind: Literal["torpedoes", "fighters", "bombers", "assault boats", "mine"]
    if not wave.craft:
        kind = "mine" if wave.can("mine") else "torpedoes"
    else:
        kind = "bombers" if wave.can("bomber") else "assault boats" if wave.can("assault") else "fighters"
    run = wave.speed if kind == "torpedoes" else 0
    strength = wave.strength + wave.fighters
    return Salvo(kind, wave.side, wave.at, wave.heading, strength, run, selected, wave.kind.name)


def _arcs(battle: Battle, unit: Unit) -> Iterator[Arc]:
    """Those of the guns that it has yet to fire. In a squadron, each is labelled only once."""
    labelled: set[tuple[str, float]] = set()
    for ship in battle.members(unit):
        covered = {(arc, weapon.range) for _, weapon, _ in ready_guns(ship) for arc in weapon.arcs}
        for arc, reach in sorted(covered):
            label = "" if (arc, reach) in labelled else cm(reach)
            yield Arc(ship.at, ship.heading + _ARC_HEADINGS[arc], reach, label)
        labelled |= covered


def _exits(battle: Battle) -> list[Berth]:
    """The edges beyond which the scenario has a goal."""
    goals = [goal for unit in battle.state.units.values() if (goal := mission_of(battle).goal(battle, unit))]
    edges = {
        Berth(0, 0, WIDTH, _EXIT_DEPTH, exit=True): any(goal.y < 0 for goal in goals),
        Berth(0, DEPTH - _EXIT_DEPTH, WIDTH, _EXIT_DEPTH, exit=True): any(goal.y > DEPTH for goal in goals),
    }
    return [edge for edge, wanted in edges.items() if wanted]


def _pin(battle: Battle, number: int, option: Option) -> Waypoint:
    action, at = option.action, option.at
    assert at
    if isinstance(action, Helm):
        course = next(iter(plot(battle, action).values()))
        return Waypoint(number, at, "course", course.heading, course.points)
    if isinstance(action, Place):
        return Waypoint(number, at, "course", action.heading)
    return Waypoint(number, at, "target")
