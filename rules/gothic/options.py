"""What a side and each of its units can do now, as menus show it."""

from collections.abc import Iterator

from rules.core.engine import EndTurn, NextPhase, Option
from rules.core.geometry import COMPASS, Point
from rules.core.names import counted
from rules.gothic import nova
from rules.gothic.actions import Direct, Fire, Hold, Place
from rules.gothic.aiming import shots
from rules.gothic.battle import Battle, middle, nearest_units
from rules.gothic.cards import tagged
from rules.gothic.deployment import cannot_place, spots
from rules.gothic.flight import cannot_direct
from rules.gothic.helm import movers
from rules.gothic.helm_options import helm_options, order_options
from rules.gothic.launching import launches
from rules.gothic.leadership import for_test
from rules.gothic.missions import mission_of
from rules.gothic.orders import why_not
from rules.gothic.shooting import Forecast, forecast, has_target
from rules.gothic.space import cm, distance, square
from rules.gothic.state import Unit, Wave

MENU = 25
_PLACES = 15
_TARGETS = 8


def side_options(battle: Battle) -> list[Option]:
    phase = battle.state.phase
    if phase == "set-up":
        remedy = mission_of(battle).remedy(battle, battle.state.active)
        return [remedy or Option(NextPhase(), "Ready", "Keep every ship where it is")]
    end = Option(EndTurn(), "End turn", "Ordnance, boarding and repairs are rolled for you")
    onward = Option(NextPhase(), "To shooting", "Ships that have not moved make their least move")
    return [end] if phase == "shooting" else [onward, end]


def waiting(battle: Battle, unit: Unit) -> bool:
    """Whether it has yet to be given an order in this phase, and can take one."""
    state = battle.state
    if state.result or state.question or unit.side != state.active or unit.turn.holds or unit.turn.automatic:
        return False
    if state.phase == "set-up":
        return unit.id in state.placing
    if not (members := battle.members(unit)):
        return False
    if state.phase == "movement":
        if members[0].profile.type == "defence":
            return not why_not(battle, unit, "reload")
        return bool(movers(battle, unit))
    return has_target(battle, unit) or bool(launches(battle, unit)) or any(_nova_shots(battle, unit))


def unit_options(battle: Battle, unit: Unit) -> list[Option]:
    state = battle.state
    if unit.side != state.active or unit.turn.automatic or not battle.members(unit):
        return []
    if state.phase == "set-up":
        found = list(_placings(battle, unit))
    elif state.phase == "movement":
        found = [*helm_options(battle, unit), *order_options(battle, unit)]
    else:
        found = [*_volleys(battle, unit), *_nova_shots(battle, unit), *launches(battle, unit)]
        if found and not unit.turn.holds:
            found.append(Option(Hold(unit.id), "Hold fire", "Nothing more this turn", "other"))
    return [
        option
        for menu in ("main", "other")
        for option in [each for each in found if each.menu == menu][:MENU]
    ]


def _placings(battle: Battle, unit: Unit) -> Iterator[Option]:
    zones, members = battle.state.placing.get(unit.id, []), battle.members(unit)
    others = [ship.at for ship in battle.fleet(unit.side) if ship.unit != unit.id]
    for zone in zones:
        free = [
            at
            for at in spots(zone, 10)
            if not cannot_place(battle, unit, at, None) and all(distance(at, other) > 6 for other in others)
        ]
        count = min(len(free), _PLACES // len(zones))
        for at in (free[n * len(free) // count] for n in range(count)):
            yield Option(Place(unit.id, at), f"Set up at {square(at)}", at=at)
    here = Point(*(round(each, 3) for each in middle(members)))
    for n, name in enumerate(COMPASS):
        if zones and n * 45 != members[0].heading and not cannot_place(battle, unit, here, n * 45):
            yield Option(Place(unit.id, here, n * 45), f"Face {name}", menu="other")


def _odds(battle: Battle, unit: Unit, found: Forecast) -> str:
    words = [cm(found.distance), counted(found.dice, "die", "dice")]
    if battle.wave(found.target):
        words.append(f"{found.damage:.0%} to destroy")
    else:
        words.append(f"about {found.hits:.1f} hits, {found.damage:.1f} past shields")
    if found.test:
        words.append(f"Ld test, {for_test(battle, battle.members(unit)).chance:.0%}")
    return " · ".join(words)


def _volleys(battle: Battle, unit: Unit) -> Iterator[Option]:
    laid = shots(battle, unit)
    near = sorted(laid, key=lambda target: min(shot.marks[0].distance for shot in laid[target]))
    listed = 0
    for target in near:
        found = forecast(battle, target, laid[target])
        if not found.dice:
            continue
        hulk = target in battle.state.ships and battle.ship(target).hulk
        name = "the hulk of " * hulk + tagged(battle, target)
        yield Option(Fire(unit.id, target), f"Fire at {name}", _odds(battle, unit, found), at=found.at)
        kinds = {shot.weapon.kind: shot.weapon.name for shot in laid[target]}
        for kind, weapon in kinds.items() if len(kinds) > 1 and len(near) > 1 else ():
            part = forecast(battle, target, [shot for shot in laid[target] if shot.weapon.kind == kind])
            if part.dice:
                yield Option(
                    Fire(unit.id, target, kind),
                    f"Only {weapon} at {name}",
                    _odds(battle, unit, part),
                    "other",
                )
        if (listed := listed + 1) == _TARGETS:
            return


def _nova_shots(battle: Battle, unit: Unit) -> Iterator[Option]:
    if nova.cannons(battle, unit):
        firsts = {
            target.unit: (ship, target)
            for ship, _, target in reversed(nova.aimed(battle, unit, battle.enemies(unit.side)))
        }
        chance = battle.figure("gothic.nova-cannon", "hit-faces") / 6
        for ship, target in sorted(firsts.values(), key=lambda pair: distance(pair[0].at, pair[1].at))[:4]:
            detail = f"{cm(distance(ship.at, target.at))} · {chance:.0%} dead on, for D6 hits"
            yield Option(
                Fire(unit.id, target.unit, "nova"),
                f"Nova cannon at {tagged(battle, target.unit)}",
                detail,
                at=target.at,
            )


def wave_options(battle: Battle, wave: Wave) -> list[Option]:
    if wave.side != battle.state.active or not battle.state.turn:
        return []
    hostile = sorted(
        (each for each in battle.state.waves if each.side != wave.side),
        key=lambda each: distance(each.at, wave.at),
    )
    aims = [
        *(("Attack", ship.unit, ship.at) for ship in nearest_units(battle.enemies(wave.side), wave.at, 6)),
        *(("Intercept", each.id, each.at) for each in hostile[:4]),
        *(("Patrol", ship.id, ship.at) for ship in nearest_units(battle.fleet(wave.side), wave.at, 3)),
    ]
    found = [
        Option(
            Direct(wave.id, "attack", target),
            f"{verb} {tagged(battle, target)}",
            cm(distance(wave.at, at)),
            at=at,
        )
        for verb, target, at in aims
    ]
    found += [
        Option(Direct(wave.id), "Pick their own target", menu="other"),
        Option(Direct(wave.id, "wait"), "Wait here", menu="other"),
        Option(Direct(wave.id, "split"), "Split the wave", menu="other"),
        Option(Direct(wave.id, "recall"), "Recall", "Makes room to launch more", "other"),
    ]
    return [
        each
        for each in found
        if isinstance(each.action, Direct) and not cannot_direct(battle, wave, each.action)
    ]
