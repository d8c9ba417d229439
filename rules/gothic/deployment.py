"""Putting units on the table."""

import math
from collections.abc import Iterator, Sequence

from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead, bearing, compass, turn_between
from rules.gothic.battle import Battle, middle
from rules.gothic.missions import mission_of
from rules.gothic.space import CENTRE, HEADINGS, TOUCH, distance, gap_to, square
from rules.gothic.state import DEPTH, WIDTH, Edge, Ship, Unit, Zone

_ABREAST = 4
_GAP = 2
"""Between the bases of a squadron."""
_CLEARANCE = 4
"""Between units that the bot places."""
_GRID = 5
ENTRY_DEPTH = 10


def reserves(battle: Battle, side: int) -> list[Unit]:
    return [
        unit
        for unit in battle.state.units.values()
        if unit.side == side and any(ship.fate == "reserve" for ship in battle.roster(unit))
    ]


def edge_zone(edge: Edge, depth: float = ENTRY_DEPTH) -> Zone:
    """A strip along an edge, facing in."""
    heading = (HEADINGS[edge] + 180) % 360
    if edge in ("north", "south"):
        return Zone(0, 0 if edge == "north" else DEPTH - depth, WIDTH, depth, heading)
    return Zone(0 if edge == "west" else WIDTH - depth, 0, depth, DEPTH, heading)


def holds(zone: Zone, at: Point) -> bool:
    return -TOUCH <= at.x - zone.x <= zone.width + TOUCH and -TOUCH <= at.y - zone.y <= zone.depth + TOUCH


def centre_of(zone: Zone) -> Point:
    return Point(zone.x + zone.width / 2, zone.y + zone.depth / 2)


def _into(zone: Zone, at: Point) -> Point:
    return Point(min(max(at.x, zone.x), zone.x + zone.width), min(max(at.y, zone.y), zone.y + zone.depth))


def ranks(ships: Sequence[Ship], at: Point, heading: float, zone: Zone) -> list[Point]:
    """In ranks about a point, shifted to fit the zone."""
    spacing = 2 * max(ship.radius for ship in ships) + _GAP
    rows = math.ceil(len(ships) / _ABREAST)
    files = math.ceil(len(ships) / rows)
    points = [
        ahead(
            ahead(at, heading, spacing * ((rows - 1) / 2 - n // files)),
            heading + 90,
            spacing * (n % files - (files - 1) / 2),
        )
        for n in range(len(ships))
    ]
    pushes = [(inside.x - each.x, inside.y - each.y) for each in points for inside in [_into(zone, each)]]
    dx, dy = (max((push[axis] for push in pushes), key=abs) for axis in (0, 1))
    return [_into(zone, Point(round(each.x + dx, 6), round(each.y + dy, 6))) for each in points]


def _set_heading(battle: Battle, unit: Unit, zone: Zone, at: Point) -> float | None:
    return mission_of(battle).facing(battle, unit, at) if zone.heading is None else zone.heading


def _heading(battle: Battle, unit: Unit, zone: Zone, at: Point, towards: Point = CENTRE) -> float:
    fixed = _set_heading(battle, unit, zone, at)
    return round(bearing(at, towards) / 45) * 45 % 360 if fixed is None else fixed


def _put(battle: Battle, unit: Unit, zone: Zone, at: Point, heading: float) -> None:
    ships = battle.roster(unit)
    for ship, point in zip(ships, ranks(ships, at, heading, zone), strict=True):
        ship.at, ship.heading, ship.fate = point, heading, "active"
        ship.travelled = 0 if unit.standby else ship.travelled


def spots(zone: Zone, step: float = _GRID) -> Iterator[Point]:
    across, down = max(1, int(zone.width // step)), max(1, int(zone.depth // step))
    for column in range(across):
        for row in range(down):
            yield Point(
                zone.x + zone.width * (column + 0.5) / across, zone.y + zone.depth * (row + 0.5) / down
            )


def deploy(
    battle: Battle, unit: Unit, zone: Zone, near: Point | None = None, towards: Point = CENTRE
) -> None:
    """As near a point as there is room, clear of hazards if it can be."""
    near, ships = near or centre_of(zone), battle.roster(unit)
    others = [ship for ship in battle.state.ships.values() if ship.active]
    hazards, mission = battle.features("asteroids", "rift", "planet"), mission_of(battle)
    best: tuple[int, Point] | None = None
    for at in sorted(spots(zone), key=lambda at: distance(at, near)):
        faults = 100 * bool(mission.misplaced(battle, unit, at))
        if best and faults >= best[0]:
            continue
        faults += 10 * any(distance(at, each.at) < each.radius + _CLEARANCE for each in others)
        if best and faults >= best[0]:
            continue
        points = ranks(ships, at, _heading(battle, unit, zone, at, towards), zone)
        room = ships[0].radius + _CLEARANCE
        faults += 10 * any(
            distance(point, each.at) < each.radius + room for point in points for each in others
        )
        faults += any(gap_to(each, point) < room for point in points for each in hazards)
        if not best or faults < best[0]:
            best = faults, at
        if not faults:
            break
    assert best
    _put(battle, unit, zone, best[1], _heading(battle, unit, zone, best[1], towards))


def offer(battle: Battle, side: int, zones: dict[str, list[Zone]]) -> None:
    """The units are down. A side that sets up by hand may now move them within their zones."""
    state = battle.state
    battle.log(mission_of(battle).scenario.rule, f"{state.names[side]} deploys.")
    if state.by_hand[side] and zones:
        state.placing, state.active = zones, side


def deploy_fleet(battle: Battle, side: int, zone: Zone, near: Point | None = None) -> None:
    units = reserves(battle, side)
    for unit in units:
        deploy(battle, unit, zone, near)
    offer(battle, side, {unit.id: [zone] for unit in units})


def _span(zone: Zone) -> str:
    far = Point(zone.x + zone.width - 0.1, zone.y + zone.depth - 0.1)
    return f"{square(Point(zone.x, zone.y))} to {square(far)}"


def cannot_place(battle: Battle, unit: Unit, to: Point, heading: float | None) -> str | None:
    zones = battle.state.placing.get(unit.id)
    if not zones:
        return f"{unit.name} cannot be placed now."
    zone = next((each for each in zones if holds(each, to)), None)
    if zone is None:
        return f"{square(to)} is outside the zone of {unit.name}: {', or '.join(map(_span, zones))}."
    fixed = _set_heading(battle, unit, zone, to)
    if heading is not None and fixed is not None and abs(turn_between(heading, fixed)) > 1:
        return f"This scenario has {unit.name} face {compass(fixed)} there."
    return mission_of(battle).misplaced(battle, unit, to)


def place(battle: Battle, unit: Unit, to: Point, heading: float | None) -> None:
    if objection := cannot_place(battle, unit, to, heading):
        raise RefusalError(objection)
    zone = next(each for each in battle.state.placing[unit.id] if holds(each, to))
    if heading is None:
        fixed = _set_heading(battle, unit, zone, to)
        heading = battle.members(unit)[0].heading if fixed is None else fixed
    _put(battle, unit, zone, to, heading % 360)
    unit.turn.holds = True
    text = f"{unit.name} sets up at {square(middle(battle.members(unit)))}, heading {compass(heading)}."
    battle.log(mission_of(battle).scenario.rule, text)
