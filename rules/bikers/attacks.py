"""Bikes at close quarters: overruns, hit-and-runs, and being charged."""

import math
from dataclasses import replace

from rules.bikers import tables
from rules.bikers.bikes import PLATFORM, bike_of, crew_of, drives, owners, passenger_of, seat_of
from rules.bikers.damage import fall_off, hit_bike, machine
from rules.bikers.gunnery import SPEED, preoccupied
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.aiming import unable
from rules.classic.battle import BASE, Battle, Hit, within
from rules.classic.grips import blows
from rules.classic.profiles import Mode
from rules.classic.rounds import fight_round
from rules.classic.state import Fighter
from rules.classic.wounds import mishap, strike
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point, ahead, nearest_on
from rules.core.names import counted

OVERRUN, HIT_AND_RUN, CHARGED = "bikers.overrun", "bikers.hit-and-run", "bikers.charged"
EXPERT, SPIKES = "bikers.hit-and-run-expert", "bikers.spiked-hubs"
_SPIKES = Mode(strength=5, save=-2, damage="D3")
_ARMS_LENGTH = 0.25


def overrun(battle: Battle, rider: Fighter, victim: Fighter, start: Point, heading: float) -> bool:
    """The bike bears down on him along that line. True if it hits him."""
    bike = bike_of(rider)
    bike.overruns += 1
    if not victim.alert:
        battle.log(OVERRUN, f"{victim.name} lies in the bike's path, and cannot dive clear.")
    elif tables.dives_clear(battle, victim.name, victim.initiative, bike.overruns - 1):
        _dive(battle, victim, start, heading)
        return False
    _run_down(battle, rider, victim, OVERRUN)
    hit_bike(battle, rider, mishap(rider, OVERRUN, victim.profile.t))
    return True


def _run_down(battle: Battle, rider: Fighter, victim: Fighter, rule: str) -> None:
    hit = mishap(victim, rule, bike_of(rider).t, tables.OVERRUN_DAMAGE)
    strike(battle, replace(hit, attacker=rider if rider.mounted else None))


def _dive(battle: Battle, victim: Fighter, start: Point, heading: float) -> None:
    """To the nearest place that is out of its way. With none, he keeps his place."""
    end = ahead(start, heading, 2 * math.dist(start, victim.at) + 2 * tables.DIVE)
    for distance in (1.2, tables.DIVE):
        for turn in (90, -90, 60, -60, 120, -120):
            point = battle.terrain.thrown(victim.at, heading + turn, distance)
            clear = math.dist(nearest_on(start, end, point), point) >= BASE
            if clear and point.z == victim.at.z and battle.fits(victim, point):
                trace = Trace("move", victim.side, (victim.at, point))
                battle.disengage(victim)
                victim.at, victim.overwatch = point, False
                battle.log(OVERRUN, f"{victim.name} lands at {battle.square(point)}.", trace=trace)
                return


def hit_and_run(battle: Battle, rider: Fighter, victim: Fighter) -> None:
    """The bike is beside him."""
    crew = crew_of(battle, rider)
    able = [each for each in crew if not unable(each) and not preoccupied(each)]
    if not victim.up or not within(rider.at, victim.at, _ARMS_LENGTH):
        battle.log(HIT_AND_RUN, f"{victim.name} is no longer there to be struck.")
        able = []
    elif rider not in able:
        battle.log(HIT_AND_RUN, f"{rider.name} is too busy with the skid to strike.")
    elif rider.has(SPIKES) and not (
        victim.alert and tables.avoids_spikes(battle, victim.name, victim.initiative)
    ):
        strike(battle, Hit(victim, _SPIKES, _SPIKES.strength or 0, "close", SPIKES, rider))
    for earlier, fighter in enumerate(able):
        if victim.up and fighter.mounted and fighter.up:
            seat, victim.overwatch = seat_of(fighter), False
            text = f"{fighter.name} strikes at {victim.name} in passing."
            battle.log(HIT_AND_RUN, text, also=[PLATFORM] * bool(fighter.carried_by))
            seat.attack = "hit-and-run"
            fight_round(battle, fighter, victim, (earlier, 0), passing=True)
            seat.attack = ""
    for fighter in crew:
        fighter.turn.busy = "made a hit-and-run this turn"


@hooks.SCORE_MODIFIER.add
def _speed_tells(_battle: Battle, fighter: Fighter, _foe: Fighter) -> Modifier | None:
    fast = fighter.mounted and seat_of(fighter).speed is Speed.FAST
    return Modifier(SPEED, 1, "WS at Fast") if fast else None


@hooks.SCORE_MODIFIER.add
def _in_the_saddle(_battle: Battle, fighter: Fighter, _foe: Fighter) -> Modifier | None:
    if not fighter.mounted:
        return None
    if seat_of(fighter).attack != "hit-and-run":
        return Modifier(CHARGED, -1, "on a bike")
    return Modifier(EXPERT, 1, "Hit-and-Run Expert") if fighter.has(EXPERT) else None


@hooks.MOUNTED_STRENGTH.add
def _momentum(fighter: Fighter) -> list[Modifier]:
    seat = seat_of(fighter)
    possible = [
        Modifier(SPEED, max(0, seat.speed - 1), f"at {seat.speed.label}"),
        Modifier(EXPERT, int(seat.attack == "hit-and-run" and fighter.has(EXPERT)), "Hit-and-Run Expert"),
    ]
    return [modifier for modifier in possible if modifier.value]


@hooks.AFTER_ROUND.add
def _fumble(battle: Battle, fighter: Fighter, dice: list[int]) -> None:
    if fighter.carried_by and fighter.present and 1 in dice:
        fall_off(battle, fighter, "fumbles, and falls off", PLATFORM)


@hooks.FENDS_OFF.add
def _too_fast_to_grab(battle: Battle, charger: Fighter, rider: Fighter) -> bool | None:
    if not tables.dangerous(bike_of(rider).run):
        return None
    if tables.closes_with_bike(battle, charger.name, charger.initiative):
        return None
    _run_down(battle, rider, charger, CHARGED)
    return True


@hooks.FENDING_ODDS.add
def _odds_of_being_run_down(charger: Fighter, rider: Fighter) -> float | None:
    return (
        1 - tables.dive_limit(charger.initiative - 1, 0) / 6 if tables.dangerous(bike_of(rider).run) else None
    )


@hooks.BEFORE_COMBAT.add
def _set_upon(battle: Battle) -> None:
    for rider in filter(drives, owners(battle)):
        passenger, helpless = passenger_of(battle, rider), not rider.alert or preoccupied(rider)
        for foe in battle.foes(rider):
            if (
                passenger
                and not preoccupied(passenger)
                and passenger.alert
                and passenger.condition == "standing"
            ):
                passenger.foes.append(foe.id)
                foe.foes.append(passenger.id)
        if helpless:
            _beat_on_bike(battle, rider)


def _beat_on_bike(battle: Battle, rider: Fighter) -> None:
    foes = [foe for foe in battle.foes(rider) if foe.alert]
    battle.disengage(rider)
    for foe in foes:
        hits = counted(foe.attacks, "hit")
        battle.log(CHARGED, f"{rider.name} cannot fight back: {foe.name} scores {hits} on the bike.")
        for hit in blows(foe, machine(battle, rider), foe.attacks):
            hit_bike(battle, rider, hit)


@hooks.AFTER_COMBAT.add
def _part_company(battle: Battle, _fought: list[Fighter]) -> None:
    for fighter in battle.state.fighters:
        if fighter.mounted and fighter.foes:
            battle.disengage(fighter)
            battle.log(CHARGED, f"Nobody can hold {fighter.name} in a combat.")
