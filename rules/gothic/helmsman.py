"""One ship's move: its limits, whether a course keeps to them, and the course that best serves an aim."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.geometry import Point, ahead, bearing, turn_between
from rules.gothic import condition
from rules.gothic.actions import Leg
from rules.gothic.battle import Battle
from rules.gothic.courses import Course, Handling, Legs, closest_approach, handling_for, lay, relative
from rules.gothic.profiles import ORDERS
from rules.gothic.space import TOUCH, cm, distance, gap_to, on_table
from rules.gothic.state import BLAST_RADIUS, DEPTH, WIDTH, Ship

SLOWED = 5
SWING = 45
_SLACK = 1e-4
_OFF_TABLE, _HAZARD = 1000, 40
_OVERLAP = 0.3
"""How far inside base contact a boarder aims to end."""


class Aim(NamedTuple):
    """What a move is for. ``cost`` takes the range to ``at``, its angle off the bow, and the heading."""

    at: Point
    cost: Callable[[float, float, float], float]
    offsets: tuple[float, ...] = (0,)
    """The headings worth trying, as angles from the bearing of ``at``."""
    stand_off: float = 0
    parallel: float | None = None
    """Another heading worth trying."""


def handling(ship: Ship) -> Handling:
    speed = condition.speed(ship)
    usual = handling_for(ship.profile.type, speed, ship.profile.turns)
    least, most, turns = usual.least, usual.most, 1
    turn_after = max(0, usual.turn_after + ship.bonus("turning-distance"))
    if ship.order == "all-ahead-full" or ship.turn.boost:
        least, most, turns = speed + ship.turn.boost, speed + ship.turn.boost, 0
    elif ship.order == "burn-retros":
        least, most, turn_after = 0, speed / 2, 0
    elif ship.order in ("come-to-new-heading", "lock-on"):
        turns = 0 if ship.order == "lock-on" else 2
    return Handling(least, most, turn_after, usual.turn, 0 if "engines" in ship.criticals else turns)


class Helmsman:
    def __init__(self, battle: Battle, ship: Ship, *, gravity: bool = True) -> None:
        self.ship, self.handling = ship, handling(ship)
        reach = self.handling.most + ship.radius + BLAST_RADIUS + 1
        x, y, _ = ship.at
        self.blasts = [
            each for each in battle.state.blasts if abs(each[0] - x) < reach and abs(each[1] - y) < reach
        ]
        near = [each for each in battle.state.sky.features if gap_to(each, ship.at) <= reach + each.well]
        self.clouds = [each for each in near if each.kind == "cloud"]
        self.hazards = [each for each in near if each.kind in ("asteroids", "rift")]
        self.planets = [each for each in near if each.well and gravity]
        self.mired = battle.afflicting(ship, "miasma") is not None
        self.unslowed = bool(ship.bonus("unslowed"))

    def lay(self, legs: Legs) -> Course:
        return lay(self.ship.at, self.ship.heading, legs)

    def meets_blast(self, course: Course) -> float | None:
        """How far along a course the ship first touches a blast marker or a cloud."""
        if self.mired:
            return 0
        found = [course.enters(cloud, self.ship.radius) for cloud in self.clouds]
        if self.blasts:
            found.append(course.reaches_any(self.blasts, self.ship.radius + BLAST_RADIUS))
        return min((each for each in found if each is not None), default=None)

    def limit(self, course: Course) -> float:
        """How far it can get along a course. A marker met in the last 5 cm stops it there."""
        met = None if self.unslowed else self.meets_blast(course)
        most = self.handling.most
        return most if met is None else min(most, max(most - SLOWED, met))

    def fit(self, legs: Legs) -> Course:
        """The course, cut short if blast markers slow it."""
        course = self.lay(legs)
        return course.until(self.limit(course)) if course.length > self.handling.most - SLOWED else course

    def swing(self, at: Point, heading: float) -> float:
        """The free turn that a gravity well offers there."""
        for planet in self.planets:
            if gap_to(planet, at) <= planet.well + TOUCH:
                return max(-SWING, min(SWING, turn_between(heading, bearing(at, planet.at))))
        return 0

    @property
    def in_orbit(self) -> bool:
        near = any(gap_to(planet, self.ship.at) <= planet.well + TOUCH for planet in self.planets)
        return near and self.ship.order != "all-ahead-full" and not self.ship.turn.boost

    def objection(self, course: Course) -> str | None:
        """Why a course is not legal."""
        name, (least, most, *_) = self.ship.name, self.handling
        under = f" on {ORDERS[self.ship.order]}" if self.ship.order else ""
        if any(not leg.distance >= 0 for leg in course.legs):
            return "Ships only move ahead."
        if course.length > most + _SLACK:
            return f"That is {cm(course.length)}; {name} moves at most {cm(most)}{under}."
        if course.length > (limit := self.limit(course)) + _SLACK:
            return f"Blast markers or clouds slow {name}: it gets only {cm(limit)} along that course."
        onward = self.lay((*course.legs, Leg(most - course.length)))
        least = min(least, self.limit(onward))
        if course.length < least - _SLACK and not (self.in_orbit and course.length == 0):
            hint = "" if self.ship.order else " Burn Retros to move less."
            return f"That is {cm(course.length)}; {name} must move at least {cm(least)}{under}.{hint}"
        return self._turn_objection(course, under)

    def swung(self, course: Course) -> list[int]:
        """The legs whose turns a gravity well makes free."""
        last = len(course.legs) - 1
        ends = {last} if course.legs[0].distance else {0, last}
        return [
            n
            for n in sorted(ends)
            if (turn := course.legs[n].turn)
            and (pull := self.swing(course.points[n + 1], course.headings[n])) * turn > 0
            and abs(turn) <= abs(pull) + _SLACK
        ]

    def _turn_objection(self, course: Course, under: str) -> str | None:
        name, (_, _, turn_after, limit, turns) = self.ship.name, self.handling
        free, since, made = self.swung(course), 0.0, 0
        for n, leg in enumerate(course.legs):
            since += leg.distance
            if not leg.turn or n in free:
                continue
            made += 1
            if "engines" in self.ship.criticals:
                return f"{name} cannot turn until its engine room is repaired."
            if made > turns:
                hint = " Come to New Heading allows two." if turns == 1 and not under else ""
                return f"{name} {('cannot turn', 'turns only once', 'turns only twice')[turns]}{under}.{hint}"
            if not abs(leg.turn) <= limit + _SLACK:
                return f"That turn is {abs(leg.turn):g}°; {name} turns at most {limit:g}°."
            if since < turn_after - _SLACK:
                return f"{name} must move {cm(turn_after)} before {'each turn' if made > 1 else 'it turns'}."
            since = 0
        return None

    def steer(self, aim: Aim, *, most: float = math.inf, margin: float = 0) -> Course:
        """The legal course that serves best. It keeps clear of the edges, unless the aim is beyond one."""
        leaving = not on_table(aim.at)
        limits = self._limits(most)
        ahead_next = max(limits.turn_after, condition.speed(self.ship) / 2) * (
            2.2 if limits.turn < 90 else 0.3
        )

        def cost(at: Point, heading: float) -> float:
            off = abs(turn_between(heading, bearing(at, aim.at)))
            total = aim.cost(distance(at, aim.at), off, heading)
            if leaving:
                return total
            if outside := _outside(at, margin):
                total += 10 * outside + _OFF_TABLE * (not on_table(at))
            return total + 3 * _outside(ahead(at, heading, ahead_next), margin)

        tried = sorted((cost(at, heading), legs) for legs, at, heading in self._candidates(aim, limits))
        best: tuple[float, Course] | None = None
        for hoped, legs in tried:
            if best and hoped >= best[0]:
                break
            course = self.fit(legs)
            risk = sum(course.enters(each, self.ship.radius + margin) is not None for each in self.hazards)
            total = cost(course.end, course.heading) + _HAZARD * risk
            if not best or total < best[0]:
                best = total, course
        assert best
        return best[1]

    def _limits(self, most: float = math.inf) -> Handling:
        """Its handling, allowing for a marker that it starts on and for slower companions."""
        own = self.limit(self.lay(()))
        least = min(self.handling.least, own)
        return self.handling._replace(least=least, most=max(least, min(own, most)))

    def _candidates(self, aim: Aim, limits: Handling) -> Iterator[tuple[Legs, Point, float]]:
        least, most, turn_after, _, turns = limits
        ideal = min(max(distance(self.ship.at, aim.at) - aim.stand_off, least), most)
        lengths = {least, ideal, most} | {n * turn_after for n in (1, turns) if least < n * turn_after < most}
        pull = self.swing(self.ship.at, self.ship.heading)
        for swing in {0, pull}:
            opening = (Leg(0, swing),) if swing else ()
            for length in lengths:
                for legs, at, heading in _turns(aim, limits, self.ship.at, self.ship.heading + swing, length):
                    yield (*opening, *legs), at, heading
                    if self.planets and length and (pull := self.swing(at, heading)):
                        yield (*opening, *legs, Leg(0, pull)), at, heading + pull

    def reach(self, target: Ship, berth: float = 0) -> Course | None:
        """A legal course that ends on the table in base contact, if there is one.

        ``berth`` moves the place aimed for round the target's base, so that boarders do not pile up.
        """
        ship, contact = self.ship, self.ship.radius + target.radius
        if distance(ship.at, target.at) > self.handling.most + contact + TOUCH:
            return None
        alongside = ahead(target.at, bearing(target.at, ship.at) + berth, contact - _OVERLAP)
        limits, possible = self._limits(), False
        for goal in (alongside, target.at):
            for legs in self._approaches(limits, goal):
                if distance(self.lay(legs).end, target.at) <= contact:
                    possible = True
                    if course := self._ending_beside(legs, target):
                        return course
        if not possible and (self.unslowed or limits.most - SLOWED >= limits.least):
            return None
        # A marker or the table's edge is in the way of the direct courses, or may stop the ship short.
        return next(filter(None, (self._ending_beside(legs, target) for legs in self._detours(target))), None)

    def _ending_beside(self, legs: Legs, target: Ship) -> Course | None:
        course = self.fit(legs)
        beside = distance(course.end, target.at) <= self.ship.radius + target.radius
        return course if beside and all(map(on_table, course.points)) and not self.objection(course) else None

    def _approaches(self, limits: Handling, goal: Point) -> Iterator[Legs]:
        at, heading = self.ship.at, self.ship.heading
        yield closest_approach(limits, relative(at, heading, goal))[1]
        if self.in_orbit:
            yield ()
        if pull := self.swing(at, heading):
            yield (Leg(0, pull), *closest_approach(limits, relative(at, heading + pull, goal))[1])
        if limits.turns > 1 and limits.turn_after < limits.most:
            first = limits.turn_after
            rest = limits._replace(least=max(0, limits.least - first), most=limits.most - first)
            for turn in (-limits.turn, limits.turn):
                seen = relative(ahead(at, heading, first), heading + turn, goal)
                yield (Leg(first, turn), *closest_approach(rest, seen)[1])

    def _detours(self, target: Ship) -> Iterator[Legs]:
        """Moves that end on the target's base, from every point at which the ship might turn."""
        least, most, turn_after, limit, turns = self.handling
        least = least if self.unslowed else min(least, max(0, most - SLOWED))
        goal = relative(self.ship.at, self.ship.heading, target.at)
        contact = self.ship.radius + target.radius - _SLACK
        pivots = [turn_after + step / 2 for step in range(int((most - turn_after) * 2) + 1)] if turns else []
        for pivot, widest in [(0.0, 0.0), *((pivot, limit) for pivot in pivots)]:
            away, middle = math.hypot(goal.x, goal.y - pivot), math.atan2(goal.x, goal.y - pivot)
            if pivot + away - contact > most:
                continue
            spread = math.asin(contact / away) if away > contact else math.pi
            angles = (turn_between(0, math.degrees(middle + spread * step / 10)) for step in range(-10, 11))
            for turn in sorted({max(-widest, min(widest, angle)) for angle in angles}):
                along = away * math.cos(math.radians(turn) - middle)
                depth = contact**2 - away**2 + along**2
                if depth >= 0:
                    first = max(along - math.sqrt(depth), least - pivot, 0)
                    last = min(along + math.sqrt(depth), most - pivot)
                    usual = max(first, self.handling.least - pivot)
                    yield from ((Leg(pivot, turn), Leg(run)) for run in (first, usual) if run <= last)


def _turns(
    aim: Aim, limits: Handling, at: Point, heading: float, length: float
) -> Iterator[tuple[Legs, Point, float]]:
    """Ways to cover a length: straight, or turning as early or as late as it may."""
    yield (Leg(length),), ahead(at, heading, length), heading
    _, _, turn_after, limit, turns = limits
    if not turns or length < turn_after:
        return
    for pivot in {turn_after, length}:
        corner = ahead(at, heading, pivot)
        towards = bearing(corner, aim.at)
        wanted = [towards + offset for offset in aim.offsets]
        if aim.parallel is not None:
            wanted.append(aim.parallel)
        angles = {max(-limit, min(limit, turn_between(heading, each))) for each in wanted}
        for turn in (angles | {-limit, limit}) - {0}:
            if turns > 1 and abs(turn) == limit and pivot == turn_after:
                onward = _turns(aim, limits._replace(turns=1), corner, heading + turn, length - pivot)
                yield from (((Leg(pivot, turn), *legs), end, final) for legs, end, final in onward)
            else:
                end = ahead(corner, heading + turn, length - pivot)
                yield (Leg(pivot, turn), Leg(length - pivot)), end, heading + turn


def _outside(at: Point, margin: float) -> float:
    return max(0, margin - at[0], at[0] + margin - WIDTH) + max(0, margin - at[1], at[1] + margin - DEPTH)
