"""Carrying out a ride: its skids, jumps and attacks, each at its place on the route."""

import math
from collections.abc import Callable
from functools import partial

from rules.bikers import tables
from rules.bikers.actions import Ride
from rules.bikers.attacks import HIT_AND_RUN, hit_and_run, overrun
from rules.bikers.bikes import PLATFORM, bike_of, crew_of, drives, passenger_of, put_bike, seat_of, set_speed
from rules.bikers.courses import MOTO_X, Course, Leg, Plotter, in_the_path, skid_rolls, strides
from rules.bikers.damage import bike_falls, collide, fall_off
from rules.bikers.exhaust import rumble, smoking, trail
from rules.bikers.gunnery import SPEED, best_moment, drive_by
from rules.bikers.roads import turns_for
from rules.bikers.runaways import crash
from rules.bikers.tables import TURN, Skid, Speed
from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.aiming import unable
from rules.classic.battle import BASE, Battle, gap, within
from rules.classic.checks import Outcomes, leadership_test, roll_over
from rules.classic.hiding import watchers
from rules.classic.movement import cannot_move, close_charges
from rules.classic.nerve import dares_to_charge, dread, keeps_nerve
from rules.classic.scenarios.errands import at_exit, leave_table
from rules.classic.state import Fighter, Move
from rules.classic.travel import advance, set_off, travel
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON, Point, ahead, bearing, compass, turn_between

Cue = tuple[int, Callable[[], None]]
"""What happens at a step."""


def cannot_ride(battle: Battle, rider: Fighter) -> str | None:
    if not drives(rider):
        return f"{rider.name} is not driving a bike."
    return cannot_move(battle, rider) or (f"{rider.name} can only crawl." if unable(rider) else None)


def cannot_attack(battle: Battle, rider: Fighter, attack: str, victim: Fighter) -> str | None:
    if victim.side == rider.side or not victim.present:
        return f"{victim.name} is not an enemy on the table."
    if victim.hidden:
        return f"{victim.name} is hidden."
    if attack == "hit-and-run" and battle.state.phase != "charges":
        return "Hit-and-runs go with the charges, and somebody has already moved this turn."
    if attack == "hit-and-run" and (victim.device or victim.carried_by or not victim.up):
        return f"{victim.name} cannot be fought in passing."
    if attack == "overrun" and (victim.device or victim.mounted):
        return f"{victim.name} cannot be run down."
    return None


def check_ride(battle: Battle, rider: Fighter, ride: Ride) -> Course:
    """The route of a legal ride. Anything else is refused."""
    victim = battle.fighter(ride.victim) if ride.victim else None
    if reason := cannot_ride(battle, rider) or (victim and cannot_attack(battle, rider, ride.attack, victim)):
        raise RefusalError(reason)
    if ride.attack == "drive-by" and ride.speed < Speed.CRUISIN:
        raise RefusalError("A drive-by takes Cruisin' or Fast.")
    if ride.attack == "hit-and-run" and not (victim and ride.via and within(ride.via, victim.at, 0.1)):
        raise RefusalError("A hit-and-run must pass its victim.")
    if ride.brake is not None and ride.brake >= ride.speed:
        raise RefusalError(f"A bike at {ride.speed.label} cannot brake to {ride.brake.label}.")
    if ride.leaves and not at_exit(battle, rider, ride.to):
        raise RefusalError(f"{rider.name} cannot leave the table at {battle.square(ride.to)}.")
    return Plotter(battle, rider).plot(ride)


def take_ride(battle: Battle, rider: Fighter, ride: Ride) -> None:
    course = check_ride(battle, rider, ride)
    if ride.attack != "hit-and-run":
        close_charges(battle)
    if not cannot_ride(battle, rider) and _dares(battle, rider, ride):
        rider.turn.moved = True
        if course.legs:
            set_speed(battle, rider, ride.speed)
        Run(battle, rider, ride, course).go()
    settle(battle)


def _dares(battle: Battle, rider: Fighter, ride: Ride) -> bool:
    if ride.attack != "hit-and-run" or ride.victim is None:
        return True
    victim, rider.turn.moved = battle.fighter(ride.victim), True
    battle.log(HIT_AND_RUN, f"{rider.name} declares a hit-and-run on {victim.name}.")
    if not dares_to_charge(battle, rider, victim):
        return False
    if rule := dread(victim, rider, charged=True):
        keeps_nerve(battle, victim, rule, f"is charged by the fearsome {rider.name}")
    return drives(rider) and not unable(rider)


class Run:
    """One ride under way. It never waits for a player, so none of it is saved."""

    def __init__(self, battle: Battle, rider: Fighter, ride: Ride, course: Course) -> None:
        self.battle, self.rider, self.ride, self.course = battle, rider, ride, course
        self.bike, self.path = bike_of(rider), strides(course)
        told_as = SPEED, f"rides at {course.speed.label} for"
        self.move = Move(fighter=rider.id, pace="walk", steps=self.path.steps, told_as=told_as)
        self.condition = self.bike.condition
        self.rolls = skid_rolls(course, ride)
        self.veteran = rider.has("bikers.veteran")
        self.budget: float = self.bike.m * course.speed
        self.halted = False

    def go(self) -> None:
        battle, rider, move = self.battle, self.rider, self.move
        if self.course.legs:
            rider.turn.pace = "walk"
            rumble(battle, rider)
            set_off(battle, move)
        for step, happen in sorted(self._cues(), key=lambda cue: cue[0]):
            if not self._reach(step):
                break
            happen()
        if drives(rider) and rider.present and rider.at == move.steps[move.done].at:
            del move.steps[move.done + 1 :]
            advance(battle, move)
            put_bike(battle, rider, rider.at, rider.facing)
        if self.course.legs:
            trail(battle, rider)

    def _under_way(self) -> bool:
        rider = self.rider
        in_place = rider.at == self.move.steps[self.move.done].at and self.bike.condition == self.condition
        return not self.halted and drives(rider) and in_place and not unable(rider)

    def _reach(self, step: int) -> bool:
        move = self.move
        until = min(step, len(move.steps) - 1)
        while self._under_way() and move.done < until:
            self.halted = advance(self.battle, move, wary=True, until=until)
        return self._under_way() and move.done == step

    def _cues(self) -> list[Cue]:
        """Those at the same step happen in the order listed."""
        battle, rider, ride, path = self.battle, self.rider, self.ride, self.path
        *skids, last_skids = self.course.skid_turns()
        cues: list[Cue] = []
        for leg, start in zip(self.course.legs, path.starts, strict=True):
            if leg.kind in ("jump", "drop"):
                cues.append((start + 1, partial(self._land, path.steps[start].at.z - leg.to.z)))
        if ride.attack == "hit-and-run" and ride.victim and ride.via:
            cues.append(
                (self._nearest(ride.via), partial(hit_and_run, battle, rider, battle.fighter(ride.victim)))
            )
        for shooter in crew_of(battle, rider) if ride.attack == "drive-by" else ():
            if moment := best_moment(battle, shooter, path, ride.speed, ride.victim):
                cues.append((moment.step, partial(drive_by, battle, shooter, moment.shot.target)))
        if (passenger := passenger_of(battle, rider)) and (place := seat_of(passenger).leaves_at):
            cues.append((self._nearest(place), partial(self._drop, passenger)))
        for leg, start, number in zip(self.course.legs, path.starts, skids, strict=True):
            cues += [(start, partial(self._turn, leg.heading, number))] if number else []
            cues += [(start, partial(self._take_off, leg))] if leg.kind in ("hop", "jump") else []
        spared = ride.victim if ride.attack == "hit-and-run" else None
        for step, victim in in_the_path(battle, rider, self.course, spared):
            cues.append((step, partial(self._overrun, victim, path.headings[step + 1])))
        end = len(path.steps) - 1
        return [*cues, (end, partial(self._turn, self.course.facing, last_skids)), (end, self._pull_up)]

    def _nearest(self, place: Point) -> int:
        return min(range(len(self.path.steps)), key=lambda step: math.dist(self.path.steps[step].at, place))

    def _turn(self, heading: float, skids: int) -> None:
        """The free turns come first, so a crash leaves the wreck short of the heading by those not made."""
        battle, rider = self.battle, self.rider
        turn = turn_between(rider.facing, heading)
        start, way, free = rider.facing, math.copysign(TURN, turn), turns_for(0, turn) - skids
        for made in range(free, free + skids):
            put_bike(battle, rider, rider.at, start + way * made)
            if not self._skid(braking=False):
                return
        put_bike(battle, rider, rider.at, heading)
        if not self.course.legs:
            battle.log(SPEED, f"{rider.name} wheels the bike round to face {compass(heading)}.")

    def _skid(self, *, braking: bool) -> bool:
        """False if it crashes."""
        battle, rider = self.battle, self.rider
        self.rolls -= 1
        result, self.veteran = tables.skid(
            battle,
            rider.name,
            self.course.speed,
            battle.state.house,
            braking=braking,
            veteran=self.veteran,
            last=not self.rolls,
        )
        if result is Skid.CRASH:
            crash(battle, rider, self.move.steps[self.move.done].cost)
            return False
        for fighter in crew_of(battle, rider):
            seat = seat_of(fighter)
            seat.skid = max(seat.skid, result)
            seat.stuck |= braking and result >= (
                Skid.NOBODY_SHOOTS if fighter.carried_by else Skid.RIDER_BUSY
            )
        return True

    def _overrun(self, victim: Fighter, heading: float) -> None:
        if victim.present and within(self.rider.at, victim.at, BASE):
            overrun(self.battle, self.rider, victim, self.rider.at, heading)

    def _drop(self, passenger: Fighter) -> None:
        if passenger.carried_by and not unable(passenger):
            passenger.turn.moved = True
            fall_off(self.battle, passenger, "jumps off", PLATFORM)

    def _take_off(self, leg: Leg) -> None:
        battle, rider = self.battle, self.rider
        put_bike(battle, rider, rider.at, leg.heading)
        if leg.kind == "hop":
            what, outcomes = f"{rider.name} rides at the {leg.obstacle}", Outcomes("Over.", "Not over.")
            if not roll_over(battle, MOTO_X, what, 4, outcomes):
                self.halted = True
                collide(battle, rider, leg.obstacle)
            return
        distance = tables.jump(battle, rider.name, self.course.speed, leg.gap)
        if tables.clears(distance, leg.gap):
            self.budget -= distance - leg.gap
            steps, landing = self.move.steps, self.move.done + 1
            steps[landing + 1 :] = [
                step for step in steps[landing + 1 :] if step.cost <= self.budget + EPSILON
            ]
            return
        self.halted, edge, terrain = True, rider.at, battle.terrain
        set_speed(battle, rider, Speed.STOPPED)
        height = battle.figure("bikers.jump", "pit-depth")
        if edge.z:
            below = terrain.surface_below(ahead(edge, leg.heading, distance))
            others = [other.at for other in battle.present() if other is not rider]
            put_bike(battle, rider, terrain.nearest_standable(below, 6, others) or below, leg.heading)
            height = edge.z - below.z
        bike_falls(battle, rider, height)

    def _land(self, height: float) -> None:
        battle, rider = self.battle, self.rider
        if height > EPSILON:
            bike_falls(battle, rider, height)
        outcomes = Outcomes("Under control.", "It gets away.")
        if not self._under_way() or leadership_test(
            battle, rider, "bikers.jump", f"{rider.name} lands", outcomes
        ):
            return
        turn = tables.bad_landing(battle, rider.name)
        if turn is None:
            self.halted = True
            set_speed(battle, rider, Speed.STOPPED)
        elif self.course.spare_turns:
            battle.log("bikers.jump", f"{rider.name} has a turn in hand, and straightens up.")
        else:
            self.halted = True
            put_bike(battle, rider, rider.at, rider.facing + turn)

    def _pull_up(self) -> None:
        battle, rider, ride = self.battle, self.rider, self.ride
        if ride.brake is not None:
            for _ in range(tables.brake_rolls(ride.speed, ride.brake)):
                if not self._skid(braking=True):
                    return
            set_speed(battle, rider, ride.brake)
            battle.log("bikers.skid-brake", f"{rider.name} is down to {ride.brake.label}.")
        for fighter in reversed(crew_of(battle, rider)) if ride.leaves else ():
            leave_table(battle, fighter)


@hooks.STEP.add
def _roll_on(battle: Battle, rider: Fighter, move: Move) -> None:
    if not (rider.mounted and move.told_as):
        return
    put_bike(battle, rider, rider.at, bearing(move.steps[move.done - 1].at, rider.at))
    if battle.own_turn(rider):
        bike_of(rider).run = rider.turn.distance
    rumble(battle, rider)
    if smoking(battle, rider):
        trail(battle, rider)


@hooks.CARRIED_OFF.add
def _ride_for_cover(battle: Battle, rider: Fighter, distance: float, rule: str) -> None:
    """A broken rider goes at Slow, as far from the enemy and as far out of sight as he can."""
    if rider.carried_by:
        battle.log(rule, f"{rider.name} cowers on the back of the bike.", also=[PLATFORM])
        return
    plotter, enemies = Plotter(battle, rider), watchers(battle, rider) or battle.enemies(rider)
    places = [
        ahead(rider.at, way, min(distance, plotter.bike.m) * share)
        for way in range(0, 360, 30)
        for share in (0.95, 0.5)
    ]

    def safety(place: Point) -> tuple[int, float]:
        return min((battle.sight(e, place), gap(e.at, place)) for e in enemies)

    for place in sorted((p for p in places if enemies and battle.fits(rider, p)), key=safety, reverse=True):
        course = plotter.route(place, Speed.SLOW, daring=False)
        if course and course.safe and course.cost <= distance:
            set_speed(battle, rider, Speed.SLOW)
            move = Move(
                fighter=rider.id, pace="flee", steps=strides(course).steps, told_as=(rule, "rides off")
            )
            travel(battle, move)
            if drives(rider):
                put_bike(battle, rider, rider.at, rider.facing)
            return
    battle.log(rule, f"{rider.name} has nowhere to go.")
