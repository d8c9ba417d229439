"""Plotting a ride: a legal route for a speed, with its turns, skids and jumps, or why there is none."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from rules.bikers.actions import Ride
from rules.bikers.bikes import bike_of
from rules.bikers.roads import Roads, Stretch, Way, roads_at, toward, turns_for
from rules.bikers.tables import TURN, Speed, brake_rolls, crash_chance, dangerous
from rules.classic.battle import BASE, Battle, gap
from rules.classic.state import Fighter, Step
from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead, bearing, between, flat_distance, inches, turn_between
from rules.core.shapes import MODEL_HEIGHT, TOUCH

MOTO_X = "bikers.moto-x"
MOST_TURNS = 8
"""Skids included, before any to face a chosen way."""
_STRIDE = 0.5
_LONGEST_JUMP = 8
_KERB = 0.8
"""A bike that comes down this near an edge has only ridden off it."""
_TAKE_OFFS = 24


class Leg(NamedTuple):
    to: Point
    heading: float
    cost: float
    kind: Literal["ride", "hop", "jump", "drop"] = "ride"
    gap: float = 0
    obstacle: str = ""


class Course(NamedTuple):
    start: Point
    heading: float
    speed: Speed
    legs: tuple[Leg, ...]
    facing: float
    """At its end."""

    @property
    def end(self) -> Point:
        return self.legs[-1].to if self.legs else self.start

    @property
    def cost(self) -> float:
        return sum(leg.cost for leg in self.legs)

    @property
    def length(self) -> float:
        return sum(flat_distance(a, b) for a, b in pairwise([self.start, *(leg.to for leg in self.legs)]))

    def turns(self) -> list[int]:
        """Those made before each leg, and then those at the end."""
        headings = [self.heading, *(leg.heading for leg in self.legs), self.facing]
        return [turns_for(a, b) for a, b in pairwise(headings)]

    def skid_turns(self) -> list[int]:
        """How many of each of those are skids."""
        beyond = (max(0, made - self.speed.free_turns) for made in accumulate(self.turns(), initial=0))
        return [b - a for a, b in pairwise(beyond)]

    @property
    def spare_turns(self) -> int:
        return max(0, self.speed.free_turns - sum(self.turns()))

    @property
    def skids(self) -> int:
        return sum(self.skid_turns())

    @property
    def safe(self) -> bool:
        """Whether it is ridden with no dice."""
        return not self.skids and all(leg.kind == "ride" for leg in self.legs)


class Strides(NamedTuple):
    """A course cut into the steps of a move."""

    steps: list[Step]
    headings: list[float]
    starts: list[int]
    """The step at which each leg begins."""


def strides(course: Course) -> Strides:
    found = Strides([Step(course.start, 0.0, "walk")], [course.heading], [])
    for leg in course.legs:
        start, spent = found.steps[-1].at, found.steps[-1].cost
        count = max(1, math.ceil(math.dist(start, leg.to) / _STRIDE)) if leg.kind == "ride" else 1
        found.starts.append(len(found.steps) - 1)
        for n in range(1, count + 1):
            at = leg.to if n == count else between(start, leg.to, n / count)
            found.steps.append(Step(at, spent + leg.cost * n / count, "walk"))
            found.headings.append(leg.heading)
    return found


class Plotter:
    """Routes for one rider, from where he is now."""

    def __init__(self, battle: Battle, rider: Fighter) -> None:
        self.battle, self.rider, self.bike = battle, rider, bike_of(rider)
        self.wheel = battle.figure(MOTO_X, "wheel") if rider.has(MOTO_X) else 0
        self.roads = roads_at(battle.terrain, rider.at.z, self.wheel)

    def speeds(self) -> list[Speed]:
        return [speed for speed in Speed if Speed.STOPPED < speed <= self.bike.top_speed]

    def reach(self, speed: Speed) -> int:
        return self.bike.m * speed

    def crosses_rough(self, speed: Speed) -> bool:
        return speed <= (Speed.CRUISIN if self.rider.has(MOTO_X) else Speed.SLOW)

    def route(self, goal: Point, speed: Speed, *, daring: bool = True, jumps: bool = False) -> Course | None:
        """The route with the fewest dice. Unless ``daring``, it has no skids."""
        start, free = self.rider.at, speed.free_turns
        if goal.z > start.z + TOUCH or flat_distance(start, goal) > self.reach(speed) + TOUCH:
            return None
        limits = sorted({free, MOST_TURNS}) if daring else [free]
        level = abs(goal.z - start.z) <= TOUCH and not jumps
        for most in limits if level else ():
            if legs := self._on_the_level(goal, speed, most):
                return self._course(speed, legs)
        for most in limits if start.z or self._pit_between(goal) else ():
            if legs := self._through_the_air(goal, speed, most):
                return self._course(speed, legs)
        return None

    def _course(self, speed: Speed, legs: list[Leg]) -> Course:
        return Course(self.rider.at, self.rider.facing, speed, tuple(legs), legs[-1].heading)

    def _ways(self, goal: Point, speed: Speed, most: int) -> list[Way]:
        rider, budget = self.rider, self.reach(speed)
        ways = self.roads.survey(rider.at, rider.facing, budget, most, rough=self.crosses_rough(speed))
        return toward(ways, goal, budget, most, speed.free_turns)

    def _on_the_level(self, goal: Point, speed: Speed, most: int) -> list[Leg] | None:
        fallback = None
        for way in self._ways(goal, speed, most):
            assert way.before is not None
            met = self.roads.stretch(way.before.corner.at, goal)
            if met and self._allows(met, speed) and way.cost + met.rough <= self.reach(speed) + TOUCH:
                if not (met.hops or way.hops):
                    return self._legs(way.points())
                fallback = fallback or way
        return fallback and self._legs(fallback.points())

    def _allows(self, met: Stretch, speed: Speed) -> bool:
        return not met.rough or self.crosses_rough(speed)

    def _legs(self, points: list[Point]) -> list[Leg]:
        return [leg for a, b in pairwise(points) for leg in _straight(self.roads, a, b)]

    def _pit_between(self, goal: Point) -> bool:
        start, length = self.rider.at, max(TOUCH, flat_distance(self.rider.at, goal))
        ux, uy = (goal.x - start.x) / length, (goal.y - start.y) / length
        return any(pit.clip(start.x, start.y, ux, uy, length, BASE) for pit in self.battle.terrain.pits)

    def _through_the_air(self, goal: Point, speed: Speed, most: int) -> list[Leg] | None:
        below = roads_at(self.battle.terrain, goal.z, self.wheel)
        for way in self._ways(goal, speed, most)[:_TAKE_OFFS]:
            *points, _ = way.points()
            length = flat_distance(points[-1], goal)
            stop = self.roads.run(points[-1], way.heading, length)
            if stop.kind not in ("pit", "ledge"):
                continue
            edge = ahead(points[-1], way.heading, stop.distance)
            flight = self._flight(edge, way.heading, goal, length - stop.distance)
            if flight is None or (flight.kind == "jump" and flight.gap > (0, 0, 6, _LONGEST_JUMP)[speed]):
                continue
            ends = (self.roads.stretch(points[-1], edge), below.stretch(flight.to, goal))
            if all(met and self._allows(met, speed) for met in ends):
                legs = [*self._legs([*points, edge]), flight, *_straight(below, flight.to, goal)]
                if sum(leg.cost for leg in legs) <= self.reach(speed) + TOUCH:
                    return legs
        return None

    def _flight(self, edge: Point, heading: float, goal: Point, room: float) -> Leg | None:
        """To the first place beyond an edge that is on the goal's level."""
        terrain, height = self.battle.terrain, edge.z - goal.z
        room = self.roads.run(edge, heading, min(room, _LONGEST_JUMP + BASE), airborne=True).distance
        for tenths in range(2, int(room * 10) + 1):
            over = ahead(edge, heading, tenths / 10)
            landing = over._replace(z=goal.z)
            if terrain.standable(landing) and abs(terrain.surface_below(over).z - goal.z) <= TOUCH:
                if height > TOUCH and tenths / 10 <= _KERB:
                    return Leg(landing, heading, tenths / 10 + height, "drop")
                # A base stops short of a pit on both sides, but may overhang the edge of a deck.
                width = max(0.1, tenths / 10 - 0.1 - (0 if edge.z else BASE))
                return Leg(landing, heading, tenths / 10 + height, "jump", round(width, 1))
        return None

    def onward(self, course: Course, end: Point) -> Course | None:
        """A course with one more straight on its end."""
        roads = roads_at(self.battle.terrain, course.end.z, self.wheel)
        met = roads.stretch(course.end, end) if abs(end.z - course.end.z) <= TOUCH else None
        if met is None or not self._allows(met, course.speed):
            return None
        longer = self._course(course.speed, [*course.legs, *_straight(roads, course.end, end)])
        return longer if longer.cost <= self.reach(course.speed) + TOUCH else None

    def facing_the_enemy(self, course: Course) -> Course:
        """Turns to spare are used to bring the nearest enemy to the front."""
        battle = self.battle
        enemies = [enemy for enemy in battle.enemies(self.rider) if enemy.up]
        if not enemies or battle.order(self.rider.side, "facing") == "keep":
            return course
        nearest = min(enemies, key=lambda enemy: (enemy.hidden, gap(course.end, enemy.at)))
        spare = TURN * course.spare_turns
        turn = turn_between(course.facing, bearing(course.end, nearest.at))
        return course._replace(facing=(course.facing + max(-spare, min(spare, turn))) % 360)

    def plot(self, ride: Ride) -> Course:
        """Anything impossible is refused."""
        rider, speed = self.rider, ride.speed
        if speed not in self.speeds():
            raise RefusalError(f"{rider.name}'s bike is damaged, and can only go at Slow.")
        if other := self.battle.in_the_way(rider, ride.to) if ride.to != rider.at else None:
            raise RefusalError(f"{other.name} is in the way at {self.battle.square(ride.to)}.")
        course: Course | None = Course(rider.at, rider.facing, speed, (), rider.facing)
        if ride.to != rider.at or ride.via:
            course = self.route(ride.via or ride.to, speed, jumps=ride.jumps)
            course = self.onward(course, ride.to) if course and ride.via else course
        if course is None or not self.battle.terrain.standable(ride.to):
            raise RefusalError(self.why_not(ride.to, speed, jumps=ride.jumps))
        if not course.legs and speed is not Speed.SLOW:
            raise RefusalError(f"{rider.name} must go somewhere to be at {speed.label}.")
        course = self.facing_the_enemy(course) if ride.facing is None else course._replace(facing=ride.facing)
        if speed is Speed.SLOW and course.skids:
            raise RefusalError(
                f"That takes {sum(course.turns())} turns of 45°, and a bike has {speed.free_turns} at Slow."
            )
        return course

    def why_not(self, goal: Point, speed: Speed, *, jumps: bool = False) -> str:
        start, name, square = self.rider.at, self.rider.name, self.battle.square(goal)
        away, reach = flat_distance(start, goal), f'{self.reach(speed)}" at {speed.label}'
        if goal.z > start.z + TOUCH:
            return f"{square} is higher up, and a bike cannot climb. {name} would have to dismount."
        if away > self.reach(speed):
            return f"{square} is {inches(away)} away; {name}'s bike covers {reach}."
        stop = self.roads.run(start, bearing(start, goal), away)
        if stop.kind in ("pit", "ledge") and speed is Speed.SLOW and abs(goal.z - start.z) <= TOUCH:
            why = "there is a gap, and a bike cannot jump at Slow"
        elif stop.kind in ("pit", "ledge"):
            why = f"it cannot {'get down' if goal.z < start.z else 'jump the gap'} there"
        elif jumps:
            why = "there is no gap to jump on the way"
        elif stop.kind == "solid":
            why = f"the {stop.name} is in the way"
        elif self.crosses_rough(speed):
            why = "difficult ground on the way costs extra"
        else:
            why = f"there is difficult ground on the way, which it cannot cross at {speed.label}"
        return f"{name}'s bike has no route to {square} within {reach}: {why}."


def _straight(roads: Roads, a: Point, b: Point) -> Iterator[Leg]:
    """A clear stretch as legs, cut at each obstacle that it crosses."""
    met, length, heading = roads.stretch(a, b), flat_distance(a, b), bearing(a, b)
    if met is None or length <= TOUCH:
        return
    rate, done = 1 + met.rough / length, 0.0
    for start, end, name in met.hops:
        near, far = max(done, start - 0.01), min(length, end + 0.01)
        if near > done:
            yield Leg(between(a, b, near / length), heading, (near - done) * rate)
        if far > near:
            to = b if far == length else between(a, b, far / length)
            yield Leg(to, heading, (far - near) * rate, "hop", obstacle=name)
        done = max(near, far)
    if done < length:
        yield Leg(b, heading, (length - done) * rate)


def skid_rolls(course: Course, ride: Ride) -> int:
    return course.skids + (0 if ride.brake is None else brake_rolls(ride.speed, ride.brake))


def chance_of_crash(battle: Battle, rider: Fighter, course: Course, ride: Ride) -> float:
    rolls, veteran = skid_rolls(course, ride), rider.has("bikers.veteran")
    return crash_chance(course.speed, rolls, battle.state.house, veteran=veteran)


def can_be_run_down(fighter: Fighter) -> bool:
    return not (fighter.device or fighter.mounted)


def in_the_path(
    battle: Battle, rider: Fighter, course: Course, spared: str | None
) -> list[tuple[int, Fighter]]:
    """The enemies that a course runs down, each with the step at which it reaches him."""
    if not dangerous(course.length):
        return []
    near = [
        enemy
        for enemy in battle.enemies(rider)
        if can_be_run_down(enemy) and enemy.id != spared and gap(rider.at, enemy.at) <= course.length
    ]
    steps, found = strides(course).steps if near else [], []
    for enemy in near:
        for number, step in enumerate(steps[1:]):
            if flat_distance(step.at, enemy.at) < BASE - 0.01 and abs(step.at.z - enemy.at.z) < MODEL_HEIGHT:
                found.append((number, enemy))
                break
    return sorted(found, key=lambda each: each[0])
