"""Bikes that nobody steers: out of control, waaay out of control, and flaming wrecks."""

from rules.bikers import tables
from rules.bikers.attacks import overrun
from rules.bikers.bikes import bike_of, crew_of, owners, place_of, put_bike, seat_of, set_speed
from rules.bikers.courses import can_be_run_down
from rules.bikers.damage import bike_falls, collide, write_off
from rules.bikers.exhaust import rumble, trail
from rules.bikers.roads import Stop, roads_at
from rules.bikers.tables import Skid, Speed
from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.battle import BASE, Battle, Hit
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Move, Step
from rules.classic.templates import caught, marker
from rules.classic.wounds import strike
from rules.core.events import Trace
from rules.core.geometry import Point, ahead, flat_distance, inches, nearest_on
from rules.core.shapes import MODEL_HEIGHT

CRASH = "bikers.crash"
_BURST = Mode(strength=tables.BURST_STRENGTH, template="blast", nature="other")


@hooks.TURN_OPENED.add
def _new_turn(battle: Battle) -> None:
    riders = [each for each in owners(battle) if each.side == battle.state.active]
    for rider in riders:
        bike = bike_of(rider)
        bike.run, bike.overruns, bike.startled = 0, 0, []
        for fighter in crew_of(battle, rider) if rider.mounted else ():
            seat = seat_of(fighter)
            seat.skid, seat.stuck, seat.leaves_at = Skid.CLEAN, False, None
    for rider in riders:
        steers = rider.condition == "standing" and all(
            s.acts and not s.crawls for s in rider.statuses.values()
        )
        if rider.mounted and (steers or rider.left):
            set_speed(battle, rider, Speed.STOPPED)
        elif bike_of(rider).speed:
            _run_away(battle, rider)
            settle(battle)


def _run_away(battle: Battle, rider: Fighter) -> None:
    bike, (start, heading) = bike_of(rider), place_of(rider)
    if rider.mounted and rider.up:
        rule, veer = "bikers.out-of-control", tables.out_of_control(battle, rider.name, bike.speed)
    else:
        rule = "bikers.waaay-out-of-control"
        veer = tables.waaay_out_of_control(battle, rider.name, bike.speed, heading)
    put_bike(battle, rider, start, heading + veer.turn)
    if rider.mounted:
        rider.turn.moved = True
    else:
        set_speed(battle, rider, Speed(bike.speed - 1))
    stop = _career(battle, rider, heading + veer.turn + veer.slide, veer.distance, rule)
    if stop.kind:
        set_speed(battle, rider, Speed.STOPPED)
    if stop.kind == "solid":
        collide(battle, rider, stop.name)
    elif stop.kind in ("pit", "ledge"):
        height = start.z - place_of(rider)[0].z
        bike_falls(battle, rider, battle.figure("bikers.jump", "pit-depth") if stop.kind == "pit" else height)
    rumble(battle, rider)
    trail(battle, rider)
    if rider.mounted and rider.at != start:
        steps = [Step(start, 0, "walk"), Step(rider.at, stop.distance, "walk")]
        hooks.STEP.all(battle, rider, Move(fighter=rider.id, pace="walk", steps=steps, done=1))


def _in_the_path(battle: Battle, start: Point, end: Point) -> list[tuple[float, Fighter]]:
    found = []
    for fighter in filter(can_be_run_down, battle.present()):
        point = nearest_on(start, end, fighter.at)
        level = abs(fighter.at.z - start.z) < MODEL_HEIGHT
        if level and point != start and flat_distance(point, fighter.at) < BASE - 0.01:
            found.append((max(0.0, flat_distance(start, point) - BASE), fighter))
    return sorted(found, key=lambda each: each[0])


def _career(battle: Battle, rider: Fighter, heading: float, distance: float, rule: str) -> Stop:
    """Straight on until something stops it. A wreck is stopped by the first fighter that it hits."""
    bike, (start, facing) = bike_of(rider), place_of(rider)
    stop = roads_at(battle.terrain, start.z).run(start, heading, distance)
    before, condition = bike.run, bike.condition
    harmful = rule == CRASH or tables.dangerous(distance)
    for along, victim in _in_the_path(battle, start, ahead(start, heading, stop.distance)) if harmful else ():
        bike.run = before + along
        put_bike(battle, rider, ahead(start, heading, along), facing)
        hit = victim.present and overrun(battle, rider, victim, start, heading)
        if hit and (rule == CRASH or bike.condition != condition):
            stop, facing = Stop(along), place_of(rider)[1]
            break
    end = ahead(start, heading, stop.distance)
    if stop.kind == "ledge":
        end = battle.terrain.thrown(end, heading, BASE)
    if rider.mounted and not battle.fits(rider, end):
        others = [other.at for other in battle.present() if other is not rider]
        end = battle.terrain.nearest_standable(end, 6, others) or start
    put_bike(battle, rider, end, facing)
    bike.run = before + stop.distance
    if rider.mounted:
        rider.turn.distance = bike.run
    how = {
        "edge": ", and stops at the table's edge",
        "pit": f", and into the {stop.name}",
        "ledge": ", over the edge",
    }
    what = "The flaming wreck" if rule == CRASH else f"{rider.name}'s bike"
    text = f"{what} careers {inches(stop.distance)} to {battle.square(end)}{how.get(stop.kind, '')}."
    battle.log(rule, text, trace=Trace("move", rider.side, (start, end)))
    return stop


def crash(battle: Battle, rider: Fighter, spent: float) -> None:
    """``spent`` is what the bike has already used of its move."""
    bike = bike_of(rider)
    heading = rider.facing
    write_off(battle, rider)
    stop = _career(battle, rider, heading, max(0.0, bike.m * Speed.FAST - spent), CRASH)
    centre = place_of(rider)[0]
    against = f" against the {stop.name}" if stop.kind == "solid" else ""
    trace = Trace("burst", rider.side, (centre,), tables.BURST_RADIUS)
    battle.log(CRASH, f"It bursts{against} at {battle.square(centre)}.", trace=trace)
    for victim in caught(battle, marker(battle, centre, tables.BURST_RADIUS), CRASH):
        strike(battle, Hit(victim, _BURST, tables.BURST_STRENGTH, "shot", CRASH))
    trail(battle, rider)
