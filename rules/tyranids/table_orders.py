"""An instinctive ship's orders, from what the players at a real table have measured."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.events import Referee
from rules.core.geometry import Point, ahead
from rules.gothic.codex import codex
from rules.gothic.courses import Course, Handling, closest_approach, handling_for, lay, relative
from rules.gothic.helmsman import SLOWED
from rules.gothic.profiles import LARGE_BASE, SMALL_BASE
from rules.gothic.space import TOUCH, cm, distance
from rules.tyranids.table_words import Sighting
from rules.tyranids.urges import Prey, Situation, urge

_STEM = Point(0, 0)


class Creature(NamedTuple):
    """The ship that has no control."""

    hull: str
    speed: float | None = None
    """As it is now. Left out, its hull's."""
    large_base: bool = False
    blast_marker: bool = False
    """It starts on one, or has to cross one."""
    unloaded: bool = False
    vents: bool = False
    engines_damaged: bool = False


def give_orders(referee: Referee, creature: Creature, enemies: Sequence[Sighting]) -> None:
    profile = codex().hulls[creature.hull].profile
    speed = profile.speed if creature.speed is None else creature.speed
    limits = _handling(creature, handling_for(profile.type, speed, profile.turns))
    radius = LARGE_BASE if creature.large_base else profile.radius
    courses = [_approach(limits, radius, enemy) for enemy in enemies]
    prey = tuple(
        Prey(enemy.name, enemy.distance, course is not None, str(number))
        for number, (enemy, course) in enumerate(zip(enemies, courses, strict=True))
    )
    wish = urge(Situation(f"The {profile.name}", speed, prey, creature.unloaded))
    referee.log(wish.rule, wish.text, heading=True)
    if wish.board and (course := courses[int(wish.board)]):
        referee.log(wish.rule, f"A course that gets there: {_directions(course)}.")
    if enemies:
        turn = f"turns up to {limits.turn:g}°{f' after {cm(limits.turn_after)}' * bool(limits.turn_after)}"
        moves = (
            f"It moves {limits.least:g} to {cm(limits.most)}, and {turn if limits.turns else 'cannot turn'}."
        )
        referee.log(wish.rule, moves)
    for enemy, course in zip(enemies, courses, strict=True):
        where = f"{enemy.off_bow:g}° off the bow" if enemy.off_bow else "dead ahead"
        base = ", large base" * enemy.large_base
        verdict = "in reach" if course else "no move ends touching it"
        name = enemy.name[0].upper() + enemy.name[1:]
        referee.log(wish.rule, f"{name} ({enemy.distance:g} cm, {where}{base}): {verdict}.")
    if not profile.capital:
        text = "Judge a squadron ship by ship. Those that can board nothing keep formation with any that do."
        referee.log(wish.rule, text)


def _handling(creature: Creature, usual: Handling) -> Handling:
    most = max(0, usual.most - SLOWED * creature.blast_marker)
    sooner = codex().traits["tyranids.discharge-vents"].effects["turning-distance"] * creature.vents
    return usual._replace(
        least=min(usual.least, most),
        most=most,
        turn_after=max(0, usual.turn_after + sooner),
        turns=int(not creature.engines_damaged),
    )


def _approach(limits: Handling, radius: float, enemy: Sighting) -> Course | None:
    """It stops where the bases first touch, if it may: models on a table cannot overlap."""
    at = ahead(_STEM, enemy.off_bow, enemy.distance)
    contact = radius + (LARGE_BASE if enemy.large_base else SMALL_BASE)
    course = lay(_STEM, 0, closest_approach(limits, relative(_STEM, 0, at))[1])
    short = course.until(max(limits.least, course.reaches(at, contact) or 0))
    return next((each for each in (short, course) if distance(each.end, at) <= contact + TOUCH), None)


def _directions(course: Course) -> str:
    words = []
    for leg in course.legs:
        words += [f"{cm(leg.distance)} ahead"] * bool(round(leg.distance, 1))
        words += [f"turn {abs(leg.turn):.0f}° towards it"] * bool(round(leg.turn))
    return ", ".join(words) or "stay still"
