"""Blast markers, the flame template and scatter."""

from rules.classic.aiming import FLAME_LENGTH
from rules.classic.battle import Battle, Hit, Shot
from rules.classic.checks import Outcomes, roll_over
from rules.classic.clouds import expose, leave_cloud
from rules.classic.sights import ducks
from rules.classic.state import Fighter
from rules.classic.wounds import strike
from rules.core.events import Trace
from rules.core.geometry import Point, ahead, compass, inches
from rules.core.templates import Teardrop, round_marker
from rules.core.templates import Template as Template

RADIUS = {"blast": 1.5, "cloud": 2.5}
DODGE_MOVE = 2


def marker(battle: Battle, centre: Point, radius: float) -> Template:
    return round_marker(battle.terrain, centre, radius)


def _flame(battle: Battle, origin: Point, toward: Point) -> Teardrop:
    return Teardrop(origin, toward, FLAME_LENGTH, battle.figure("classic.flame-template", "width"))


def teardrop(battle: Battle, shooter: Fighter, toward: Point, origin: Point | None = None) -> Template:
    return _flame(battle, origin or shooter.at, toward).template(battle.terrain)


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
    trace = _flame(battle, shooter.at, shot.at).trace(shooter.side)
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
