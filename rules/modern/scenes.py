"""A battle as the map shows it."""

from collections.abc import Sequence
from typing import cast

from rules.core.engine import Option
from rules.core.events import Event, Trace
from rules.core.geometry import inches
from rules.core.measure import BASE
from rules.core.scene import Area, Mark, Pin, Prize, PrizeKind, Ring, Scene, Token
from rules.modern.actions import Go, Place
from rules.modern.battle import SMOKE_RADIUS, Battle
from rules.modern.cards import headline
from rules.modern.commands import activation_for, status_of
from rules.modern.missions import mission_of
from rules.modern.options import fighter_options
from rules.modern.placing import ZONES
from rules.modern.state import ACTIONS, Fighter

_TRACES = 5
"""A whole round's moves and shots would bury the map."""


def scene(battle: Battle, events: Sequence[Event], viewer: int | None, selected: Fighter | None) -> Scene:
    state, mission = battle.state, mission_of(battle)
    acting = selected if viewer == state.to_act else None
    options = [option for option in fighter_options(battle, acting) if option.at] if acting else []
    rings = [
        Ring("danger", each.at, mission.danger(each) + BASE) for each in battle.neutral("monster", "lair")
    ]
    if acting and options and not state.placing and status_of(battle, acting) == "active":
        moves = range(1, min(ACTIONS, activation_for(battle, acting).actions) + 1)
        rings += [Ring("range", acting.at, n * acting.profile.m, inches(n * acting.profile.m)) for n in moves]
    strip = ZONES[state.placing.zone].strip(battle, state.placing) if state.placing else None
    traces: list[Trace] = [event.trace for event in events if event.trace]
    return Scene(
        board=state.board,
        title=headline(battle),
        sides=state.names,
        tokens=tuple(
            _token(battle, each, each is selected)
            for each in battle.present()
            if each.creature or each.role == "lair"
        ),
        traces=tuple(traces[-_TRACES:]),
        areas=tuple(Area("smoke", at, SMOKE_RADIUS) for at in state.smoke),
        rings=tuple(rings),
        strips=(strip,) if strip else (),
        pins=tuple(_pin(number, option) for number, option in enumerate(options, 1)),
        prizes=tuple(
            Prize(cast(PrizeKind, each.role), each.at, int(each.tag[1:]) if each.role == "casket" else 1)
            for each in battle.neutral("casket", "ammo cache", "frag trap")
        ),
        zoom=bool(options) and (not state.placing or state.placing.anchor is not None),
    )


def _pin(number: int, option: Option) -> Pin:
    action = option.action
    assert option.at is not None
    if isinstance(action, Go | Place):
        return Pin(number, option.at, "run" if isinstance(action, Go) and action.pace == "double" else "walk")
    return Pin(number, option.at, "target")


def _token(battle: Battle, fighter: Fighter, selected: bool) -> Token:
    state, human = battle.state, fighter.role == "fighter"
    marks: dict[Mark, bool] = {
        "down": fighter.condition == "down",
        "pinned": fighter.condition == "pinned",
        "broken": fighter.broken,
        "on fire": fighter.burning,
        "blind": fighter.blind,
        "engaged": bool(battle.foes(fighter)),
        "wounded": bool(fighter.flesh_wounds) or 0 < fighter.wounds < fighter.profile.w,
        "spent": any(each.dry for each in fighter.weapons),
        "activated": human
        and state.phase == "action"
        and not (fighter.ready or battle.activation_of(fighter) or state.result),
    }
    return Token(
        tag=fighter.tag if fighter.creature else fighter.tag[1:],
        name=fighter.name,
        side=fighter.side,
        at=fighter.at,
        facing=fighter.facing if human and fighter.condition == "standing" else None,
        shape="fighter" if human else "monster" if fighter.creature else "tentacle",
        marks=tuple(mark for mark, shown in marks.items() if shown),
        selected=selected,
    )
