"""A battle as the map shows it."""

from collections import Counter
from collections.abc import Sequence

from rules.classic import hooks
from rules.classic.actions import Go, Place, Special
from rules.classic.aiming import ranges
from rules.classic.battle import BASE, FRONT_ARC, Battle
from rules.classic.cards import headline
from rules.classic.firing import ready_weapons
from rules.classic.movement import cannot_walk
from rules.classic.openings import strip_along
from rules.classic.options import fighter_options
from rules.classic.routes import allowance, crawls, too_near_to_run
from rules.classic.scenarios.hit_and_run import MARKED
from rules.classic.scenarios.loot import carried
from rules.classic.scenarios.scavengers import HOME
from rules.classic.scenarios.sentries import farthest_sight, sentries
from rules.classic.scenarios.sites import STRUCTURES
from rules.classic.state import BattleState, Fighter
from rules.core.engine import Option
from rules.core.events import Event
from rules.core.geometry import inches
from rules.core.scene import Area, Cone, Haven, Mark, Pin, Prize, Ring, Scene, Token

_EXIT_DEPTH = 1.6


def scene(battle: Battle, events: Sequence[Event], viewer: int | None, selected: Fighter | None) -> Scene:
    """The battle must already be as the viewer knows it."""
    state = battle.state
    rings = [
        Ring("danger", fighter.at, radius + BASE)
        for fighter in battle.present()
        if (radius := hooks.DANGER.first(battle, fighter))
    ]
    acting = selected if selected and viewer == state.to_act == selected.side and not state.question else None
    options = [option for option in fighter_options(battle, acting) if option.at] if acting else []
    zone = state.placing.get(acting.id) if acting else None
    if zone:
        rings += [Ring("zone", zone.centre, zone.radius)] if zone.centre else []
        rings += [Ring("zone", battle.fighter(other).at, zone.radius + BASE) for other in zone.near]
    elif acting:
        rings += _ranges(battle, acting)
    plain = Scene(
        board=state.board,
        title=headline(state),
        sides=state.names,
        tokens=tuple(_token(fighter, fighter is selected) for fighter in battle.present()),
        traces=tuple(event.trace for event in events if event.trace and event.private_to in (None, viewer)),
        areas=tuple(
            Area(
                "smoke" if c.effect == "smoke" else "plasma" if c.effect == "plasma" else "gas",
                c.at,
                c.radius,
            )
            for c in state.clouds
        ),
        rings=tuple(rings),
        strips=tuple(dict.fromkeys(each.strip for each in state.placing.values() if each.strip)),
        pins=tuple(_pin(number, option) for number, option in enumerate(options, 1)),
        prizes=tuple(
            Prize(kind, at, number)
            for (kind, at), number in Counter((each.kind, each.at) for each in state.markers).items()
        ),
        havens=_havens(state),
        cones=tuple(
            Cone(each.at, each.facing, FRONT_ARC, farthest_sight(battle, each) + BASE)
            for each in sentries(battle)
        ),
        zoom=bool(options) and not zone,
    )
    drawing = hooks.Drawing(plain, selected)
    hooks.MAP.all(battle, drawing)
    return drawing.scene


def _havens(state: BattleState) -> tuple[Haven, ...]:
    if state.exit:
        return (Haven("exit", 0, strip_along(state.board, state.exit, _EXIT_DEPTH)),)
    homes = enumerate(state.homes or ())
    return tuple(Haven("home", side, strip_along(state.board, edge, HOME)) for side, edge in homes)


def _pin(number: int, option: Option) -> Pin:
    action = option.action
    assert option.at is not None
    if isinstance(action, Go | Place):
        return Pin(number, option.at, "run" if isinstance(action, Go) and action.pace == "run" else "walk")
    return Pin(number, option.at, action.pin if isinstance(action, Special) else "target")


def _ranges(battle: Battle, fighter: Fighter) -> list[Ring]:
    if battle.state.phase == "shooting":
        for index in ready_weapons(battle, fighter)[:1]:
            weapon = fighter.weapons[index]
            ends = dict.fromkeys(ranges(fighter, weapon, weapon.modes[0]))
            return [Ring("range", fighter.at, end + BASE, inches(end)) for end in ends]
    if cannot_walk(battle, fighter):
        return []
    if crawls(fighter):
        reaches = {"crawl": allowance(fighter, "crawl")}
    else:
        fast = "charge" if too_near_to_run(battle, fighter, fighter.at) else "run"
        reaches = {"move": allowance(fighter, "walk"), fast: allowance(fighter, "run")}
    return [Ring("range", fighter.at, reach, f"{name} {inches(reach)}") for name, reach in reaches.items()]


def _token(fighter: Fighter, selected: bool) -> Token:
    guns = [weapon for weapon in fighter.weapons if weapon.kind != "close"]
    marks: dict[Mark, bool] = {
        "down": fighter.condition == "down",
        "pinned": fighter.condition == "pinned",
        "broken": fighter.broken,
        "hidden": fighter.hidden,
        "overwatch": fighter.overwatch,
        "engaged": bool(fighter.foes),
        "wounded": bool(fighter.flesh_wounds) or 0 < fighter.wounds < fighter.profile.w,
        "spent": bool(guns) and all(weapon.lost for weapon in guns),
        "has loot": bool(carried(fighter)),
        "wanted": fighter.captive or MARKED in fighter.tallies,
    }
    marks |= {status.mark: True for status in fighter.statuses.values()}
    return Token(
        tag=fighter.tag,
        name=fighter.name,
        side=fighter.side,
        at=fighter.at,
        facing=fighter.facing if fighter.alert and not fighter.device else None,
        shape=("gun" if guns else "objective" if fighter.kind in STRUCTURES else "counter")
        if fighter.device
        else "fighter",
        marks=tuple(mark for mark, shown in marks.items() if shown),
        selected=selected,
    )
