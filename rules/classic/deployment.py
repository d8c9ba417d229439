"""Setting models up within their zones. The bot places them all, and a player may then move any."""

import math
from collections.abc import Iterator, Mapping

from rules.classic import hooks
from rules.classic.battle import Battle, gap, within
from rules.classic.facing import natural_facing
from rules.classic.hiding import giveaway
from rules.classic.state import Fighter, Zone
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON, Point, ahead, bearing, flat_distance
from rules.core.names import either
from rules.core.sight import Cover
from rules.core.squares import level_of
from rules.core.terrain import BASE_RADIUS

ELBOW_ROOM = 2.2
"""Friends this far apart do not test their nerve for each other."""
_WEIGHED = 14
_RUN_UP = 6
"""The clear ground that one who is mounted likes to have ahead."""


def allows(battle: Battle, fighter: Fighter, zone: Zone, point: Point) -> bool:
    strip = zone.strip
    if strip and not (
        strip.x - EPSILON <= point.x - BASE_RADIUS <= strip.x + strip.width - 2 * BASE_RADIUS + EPSILON
        and strip.y - EPSILON <= point.y - BASE_RADIUS <= strip.y + strip.depth - 2 * BASE_RADIUS + EPSILON
    ):
        return False
    if zone.centre and flat_distance(zone.centre, point) + BASE_RADIUS > zone.radius + EPSILON:
        return False
    if zone.near and not any(within(battle.fighter(other).at, point, zone.radius) for other in zone.near):
        return False
    if zone.level != "any" and bool(level_of(point.z)) != (zone.level == "raised"):
        return False
    if not zone.clear and zone.sight == "any":
        return True
    enemies = battle.enemies(fighter)
    if any(gap(enemy.at, point) < zone.clear for enemy in enemies):
        return False
    least = {"any": Cover.NONE, "covered": Cover.PARTIAL, "unseen": Cover.BLOCKED}[zone.sight]
    return all(battle.sight(enemy, point) >= least for enemy in enemies)


def _candidates(battle: Battle, zone: Zone) -> Iterator[tuple[Point, float]]:
    """Places, each with what it loses for being out in the open."""
    for spot in battle.terrain.spots:
        yield spot.at, 2.0 if spot.name == "in the open" else 0.0
    for other in zone.near:
        for heading in range(0, 360, 45):
            yield ahead(battle.fighter(other).at, heading, min(zone.radius, 2) + 0.8), 2.0


def _anywhere(battle: Battle) -> Iterator[Point]:
    board = battle.state.board
    for z in battle.terrain.heights:
        yield from (Point(x, y, z) for x in range(1, int(board.width)) for y in range(1, int(board.depth)))


def places(battle: Battle, fighter: Fighter, zone: Zone, most: int = _WEIGHED) -> list[Point]:
    """Legal places, the nearest to the zone's ideal first."""
    ranked = sorted(_candidates(battle, zone), key=lambda each: flat_distance(each[0], zone.ideal) + each[1])
    found: list[Point] = []
    for point, _ in ranked:
        if allows(battle, fighter, zone, point) and battle.fits(fighter, point):
            found.append(point)
            if len(found) == most:
                break
    if found:
        return found
    free = sorted(
        (point for point in _anywhere(battle) if battle.fits(fighter, point)),
        key=lambda point: math.dist(point, zone.ideal),
    )
    # A zone with no room left in it gives way, rather than the model being left out of the battle.
    return [next((point for point in free if allows(battle, fighter, zone, point)), free[0])]


def _best_place(battle: Battle, fighter: Fighter, zone: Zone) -> Point:
    board = battle.state.board
    friends = [other.at for other in battle.present() if other.side == fighter.side and other is not fighter]
    enemies = [enemy.at for enemy in battle.enemies(fighter)]
    threats = enemies[:3] or [Point(board.width / 2, board.depth / 2)]
    gunner = fighter.carries("heavy")

    def drawbacks(point: Point) -> float:
        if fighter.device:
            return flat_distance(point, zone.ideal) + 3 * point.z
        if fighter.mounted:
            ahead_of_him = battle.terrain.thrown(point, bearing(point, threats[0]), _RUN_UP)
            return flat_distance(point, zone.ideal) + 20 * bool(point.z) - flat_distance(point, ahead_of_him)
        crowded = sum(within(point, friend, ELBOW_ROOM) for friend in friends)
        views = [battle.sight(fighter, point, threat) for threat in threats]
        exposure = sum((3, 1.5, 0, 3 if gunner else 0)[view] for view in views) / len(views)
        return flat_distance(point, zone.ideal) + 4 * crowded + exposure + point.z * (-0.8 if gunner else 1)

    return min(places(battle, fighter, zone), key=drawbacks)


def _put(battle: Battle, fighter: Fighter, zone: Zone, point: Point) -> None:
    fighter.at, fighter.condition = point, "standing"
    fighter.facing = natural_facing(battle, fighter)
    fighter.hidden = (
        zone.hidden
        and "hides" not in fighter.never
        and (zone.sight == "any" or not giveaway(battle, fighter, point, False))
    )


def deploy(battle: Battle, zones: Mapping[str, Zone], *, announce: bool = True) -> None:
    """Place these models, in order, and leave them open to being moved."""
    for fighter_id, zone in zones.items():
        fighter = battle.fighter(fighter_id)
        _put(battle, fighter, zone, _best_place(battle, fighter, zone))
    battle.state.placing = dict(zones)
    if zones and announce:
        names = [battle.fighter(fighter_id).name for fighter_id in zones]
        first = next(iter(zones.values()))
        verb = "sets" if len(names) == 1 else "set"
        battle.log(first.rule, f"{either(names, 'and')} {verb} up {first.text}.")
    hooks.PLACED.all(battle, [battle.fighter(fighter_id) for fighter_id in zones])


def place(battle: Battle, fighter: Fighter, point: Point) -> None:
    """Move one by hand. Any who had to be near him, and no longer are, go along."""
    zone = battle.state.placing.get(fighter.id)
    if zone is None:
        raise RefusalError(f"{fighter.name} is not being set up now.")
    square = battle.square(point)
    if not battle.fits(fighter, point):
        raise RefusalError(f"There is no room for {fighter.name} at {square}.")
    if not allows(battle, fighter, zone, point):
        centre = f" The centre is at {battle.square(zone.centre)}." if zone.centre else ""
        raise RefusalError(f"{square} will not do: {fighter.name} must be set up {zone.text}.{centre}")
    _put(battle, fighter, zone, point)
    battle.log(zone.rule, f"{fighter.name} is set up at {square}, {battle.terrain.place_name(point)}.")
    hooks.PLACED.all(battle, [fighter])
    for other_id, other_zone in battle.state.placing.items():
        other = battle.fighter(other_id)
        if other is not fighter and not other.carried_by and not allows(battle, other, other_zone, other.at):
            moved = other_zone.model_copy(update={"ideal": point})
            _put(battle, other, moved, _best_place(battle, other, moved))
            battle.log(zone.rule, f"{other.name} follows, to {battle.square(other.at)}.")
            hooks.PLACED.all(battle, [other])
