"""Blast markers, the flame template and scatter."""

import math
from collections.abc import Callable
from typing import Literal

from rules.classic.aiming import FLAME_LENGTH
from rules.classic.battle import Battle, Hit, Shot
from rules.classic.checks import Outcomes, roll_over
from rules.classic.clouds import expose, leave_cloud
from rules.classic.sights import ducks
from rules.classic.state import Fighter
from rules.classic.wounds import strike
from rules.core.events import Trace
from rules.core.geometry import EPSILON, Point, ahead, between, compass, flat_distance, inches, nearest_on
from rules.core.sight import Cover, cover
from rules.core.terrain import BASE_RADIUS, MODEL_HEIGHT

Under = Literal["wholly", "partly"] | None
Template = Callable[[Point], Under]

RADIUS = {"blast": 1.5, "cloud": 2.5}
DODGE_MOVE = 2


def _under(distance: float, radius: float) -> Under:
    if distance + BASE_RADIUS <= radius + EPSILON:
        return "wholly"
    return "partly" if distance - BASE_RADIUS < radius - EPSILON else None


def marker(battle: Battle, centre: Point, radius: float) -> Template:
    """A round marker covers its own level, and does not reach through walls."""

    def covers(point: Point) -> Under:
        under = (
            _under(flat_distance(centre, point), radius) if abs(point.z - centre.z) <= MODEL_HEIGHT else None
        )
        return under if under and cover(battle.terrain, centre, point) is not Cover.BLOCKED else None

    return covers


def _flame_ends(battle: Battle, origin: Point, toward: Point) -> tuple[Point, Point, float]:
    """Its point, the centre of its round end, and that end's radius."""
    radius = max(0, min(FLAME_LENGTH, battle.figure("classic.flame-template", "width"))) / 2
    length = max(math.dist(origin, toward), EPSILON)
    tip = between(origin, toward, BASE_RADIUS / length)
    return tip, between(origin, toward, (BASE_RADIUS + FLAME_LENGTH - radius) / length), radius


def teardrop(battle: Battle, shooter: Fighter, toward: Point, origin: Point | None = None) -> Template:
    start = origin or shooter.at
    tip, end, radius = _flame_ends(battle, start, toward)

    def covers(point: Point) -> Under:
        axis = nearest_on(tip, end, point)
        width = radius * math.dist(tip, axis) / math.dist(tip, end)
        under = _under(math.dist(axis, point), width) if point != start else None
        return under if under and cover(battle.terrain, start, point) is not Cover.BLOCKED else None

    return covers


def _dodges(battle: Battle, fighter: Fighter, template: Template) -> bool:
    if not (fighter.has("classic.dodge") and fighter.alert):
        return False
    if not roll_over(
        battle, "classic.dodge", f"{fighter.name}'s Dodge", 6, Outcomes("Dives aside.", "Too slow.")
    ):
        return False
    for heading in range(0, 360, 30):
        point = battle.terrain.thrown(fighter.at, heading, DODGE_MOVE)
        if point.z == fighter.at.z and not template(point) and battle.fits(fighter, point):
            trace = Trace("move", fighter.side, (fighter.at, point))
            battle.disengage(fighter)
            fighter.at = point
            battle.log("classic.dodge", f"{fighter.name} lands clear at {battle.square(point)}.", trace=trace)
            return True
    battle.log("classic.dodge", f"{fighter.name} cannot get clear of the template.")
    return False


def caught(battle: Battle, template: Template, rule: str, sure: Fighter | None = None) -> list[Fighter]:
    """Roll for everyone that a template touches. ``sure`` is hit however he stands."""
    victims = []
    for fighter in battle.present():
        under = "wholly" if fighter is sure else template(fighter.at)
        what = f"{fighter.name} is {under} under the template"
        if under == "wholly":
            battle.log(rule, f"{what}. Hit.")
        elif not (under and roll_over(battle, rule, what, 4, Outcomes("Hit.", "Missed."))):
            continue
        if not _dodges(battle, fighter, template):
            victims.append(fighter)
    return victims


def hit_of(shot: Shot, victim: Fighter) -> Hit:
    return Hit(
        victim, shot.mode, shot.mode.strength or 0, "shot", shot.weapon.rule, shot.shooter, shot.weapon
    )


def flame(battle: Battle, shot: Shot, what: str, also: list[str]) -> None:
    shooter = shot.shooter
    tip, end, radius = _flame_ends(battle, shooter.at, shot.at)
    trace = Trace(
        "flame", shooter.side, (tip, between(tip, end, FLAME_LENGTH / (FLAME_LENGTH - radius))), radius
    )
    battle.log("classic.flame-template", f"{what}.", also=also, trace=trace)
    for victim in caught(battle, teardrop(battle, shooter, shot.at), "classic.flame-template"):
        if not ducks(battle, shot, victim):
            strike(battle, hit_of(shot, victim))


def burst(battle: Battle, shot: Shot, centre: Point, sure: Fighter | None = None) -> None:
    mode = shot.mode
    radius = RADIUS[mode.template or "blast"]
    trace = Trace("burst", shot.shooter.side, (centre,), radius)
    battle.log("classic.blast", f"It bursts at {battle.square(centre)}.", trace=trace)
    if mode.effect != "smoke":
        for victim in caught(battle, marker(battle, centre, radius), "classic.blast", sure):
            if ducks(battle, shot, victim):
                continue
            if mode.effect in (None, "plasma"):
                strike(battle, hit_of(shot, victim))
            elif mode.effect:
                expose(battle, victim, mode.effect)
    leave_cloud(battle, shot, centre, radius)


def scatter(battle: Battle, shot: Shot) -> None:
    """A missed blast: the artillery die, then the scatter die, then a direction."""
    artillery = battle.dice.d6()
    if artillery == 6:
        if battle.dice.d6() >= 5:
            battle.log(
                "classic.scatter", f"Scatter: a misfire and a hit. It goes off on {shot.shooter.name}."
            )
            burst(battle, shot, shot.shooter.at, shot.shooter)
        else:
            battle.log("classic.scatter", "Scatter: a misfire. It is a dud.")
        return
    heading = battle.dice.die(360)
    thrown = shot.weapon.kind == "grenade"
    distance = artillery if thrown else min(2 * artillery, shot.sighting.distance / 2)
    limit = ", halved for a throw" if thrown else ", held to half the range" * (distance < 2 * artillery)
    text = (
        f"Scatter: the artillery die shows {2 * artillery}{limit}. "
        f"It goes {inches(distance)} {compass(heading)}"
    )
    point, board = ahead(shot.at, heading, distance), battle.state.board
    also = ["classic.grenades"] if thrown else []
    if not (0 <= point.x <= board.width and 0 <= point.y <= board.depth):
        battle.log("classic.scatter", f"{text}, off the table.", also=also)
        return
    battle.log("classic.scatter", f"{text}.", also=also)
    burst(battle, shot, battle.terrain.surface_below(point))
