"""Blast markers, the flame template and scatter."""

from collections.abc import Callable

from rules.core.events import Trace
from rules.core.geometry import Point, compass
from rules.core.shapes import TOUCH
from rules.core.sight import cover
from rules.core.templates import Teardrop, Template, round_marker
from rules.modern.battle import SMOKE_RADIUS, Battle, faces_toward
from rules.modern.hits import Hit
from rules.modern.profiles import Mode
from rules.modern.state import Fighter
from rules.modern.wounds import strike

_SCATTER_HIT = 5
HitOn = Callable[[Fighter], Hit]


def teardrop(battle: Battle, origin: Point, toward: Point) -> Teardrop:
    """A base at the very end of its length is touched."""
    length, width = (battle.figure("modern.template", each) for each in ("length", "width"))
    return Teardrop(origin, toward, length + TOUCH, width)


def touched(battle: Battle, template: Template) -> list[Fighter]:
    return [each for each in battle.present() if (each.creature or each.role == "lair") and template(each.at)]


def engulf(battle: Battle, victims: list[Fighter], origin: Point, hit_on: HitOn) -> None:
    """Hit them all, each in the cover that he has from the origin."""
    hits = [hit_on(each) for each in victims]
    for hit in hits:
        hit.kind, hit.origin, hit.die = "area", origin, None
        hit.cover, hit.front = cover(battle.terrain, origin, hit.target.at), faces_toward(hit.target, origin)
    for hit in hits:
        strike(battle, hit)


def named(victims: list[Fighter]) -> str:
    return ", ".join(each.name for each in victims) or "nobody"


def burst(battle: Battle, centre: Point, mode: Mode, side: int, hit_on: HitOn) -> None:
    if "smoke" in mode.traits:
        battle.state.smoke.append(centre)
        trace = Trace("burst", side, (centre,), SMOKE_RADIUS)
        battle.log("modern.smoke", f"Smoke billows at {battle.square(centre)}.", trace=trace)
        return
    victims = touched(battle, round_marker(battle.terrain, centre, mode.blast / 2))
    trace = Trace("burst", side, (centre,), mode.blast / 2)
    battle.log(
        "modern.blast", f"It bursts at {battle.square(centre)}, and hits {named(victims)}.", trace=trace
    )
    engulf(battle, victims, centre, hit_on)


def scatter(battle: Battle, firer: Fighter, aimed: Point) -> Point | None:
    """Where a missed blast lands, unless it is a dud: the scatter die, the distance, then a direction."""
    face, distance = battle.dice.roll(2)
    if face >= _SCATTER_HIT and distance == 1:
        die = battle.dice.d6()
        outcome = f"It goes off on {firer.name}." if die == 1 else "It is a dud."
        battle.log("modern.scatter", f"Scatter: a Hit and a 1, so a misfire. Rolls {die}. {outcome}")
        return firer.at if die == 1 else None
    heading = battle.dice.die(360)
    battle.log("modern.scatter", f'It scatters {distance}" {compass(heading)}.')
    return battle.terrain.thrown(aimed, heading, distance)
