"""Getting on and off a bike, working on one that is down, and what it does for a pinned rider."""

from rules.bikers import tables
from rules.bikers.bikes import (
    PLATFORM,
    bike_of,
    drives,
    leave_seat,
    owners,
    owns_bike,
    passenger_of,
    put_bike,
    rider_of,
    seat_of,
    take_seat,
)
from rules.bikers.damage import BESIDE_THE_BIKE, INJURY, fall_off, step_off, write_off
from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.aiming import unable
from rules.classic.battle import Battle, within
from rules.classic.movement import cannot_move, close_charges
from rules.classic.recovery import helper_near
from rules.classic.state import Fighter
from rules.core.errors import RefusalError
from rules.core.geometry import Point

LIMITS = "bikers.limits"
HELP_RANGE = 4
WORKING = "is working on the bike"


def cannot_dismount(battle: Battle, fighter: Fighter) -> str | None:
    if not fighter.mounted:
        return f"{fighter.name} is not on a bike."
    if battle.state.phase not in ("charges", "movement"):
        return "Getting off a bike is done in the movement phase."
    if reason := unable(fighter) or ("is too busy with the skid" if seat_of(fighter).stuck else ""):
        return f"{fighter.name} {reason}."
    if drives(fighter) and bike_of(fighter).speed:
        return f"{fighter.name}'s bike is still moving. Brake to a standstill at the end of a ride."
    return None


def dismount(battle: Battle, fighter: Fighter, at: Point | None) -> None:
    if reason := cannot_dismount(battle, fighter):
        raise RefusalError(reason)
    rider = rider_of(battle, fighter)
    if at and (fighter is rider or rider.turn.moved):
        raise RefusalError(f"{rider.name}'s bike is going nowhere else this turn.")
    if at:
        seat_of(fighter).leaves_at = at
        text = f"{fighter.name} will jump off where {rider.name}'s ride comes nearest to {battle.square(at)}."
        battle.log(PLATFORM, text, private_to=fighter.side)
        return
    close_charges(battle)
    if cannot_dismount(battle, fighter):
        return
    fighter.turn.moved = True
    if bike_of(rider).speed:
        fall_off(battle, fighter, "jumps off", PLATFORM)
    else:
        passenger = passenger_of(battle, fighter)
        for each in [passenger, fighter] if passenger else [fighter]:
            step_off(battle, each)
            each.turn.moved = True
            battle.log(LIMITS, f"{each.name} gets off the bike at {battle.square(each.at)}.")
        if fighter is rider:
            fighter.turn.busy = "spent the turn dismounting"
    settle(battle)


def cannot_mount(battle: Battle, fighter: Fighter, owner: Fighter) -> str | None:
    if reason := cannot_move(battle, fighter):
        return reason
    if fighter.mounted or unable(fighter) or not owns_bike(owner) or owner.side != fighter.side:
        return f"{fighter.name} has no bike to get on."
    bike = bike_of(owner)
    if fighter is not owner:
        if fighter.kind != "juve" or not (drives(owner) and owner.present and owner.has(PLATFORM)):
            return "Only a Juve can ride behind, and only on a rear platform."
        if passenger_of(battle, owner) or owner.turn.moved:
            return f"{owner.name}'s platform is taken, or the bike has already moved."
    elif bike.speed or not bike.top_speed:
        return f"{fighter.name}'s bike is {'still moving' if bike.speed else bike.condition}."
    elif bike.at and (other := battle.in_the_way(fighter, bike.at)):
        return f"{other.name} is standing over the bike."
    near = within(fighter.at, bike.at or owner.at, BESIDE_THE_BIKE)
    return None if near else f'{fighter.name} must be within {BESIDE_THE_BIKE}" of the bike.'


def mount(battle: Battle, fighter: Fighter, owner: Fighter) -> None:
    if reason := cannot_mount(battle, fighter, owner):
        raise RefusalError(reason)
    close_charges(battle)
    if cannot_mount(battle, fighter, owner):
        return
    bike, fighter.turn.moved = bike_of(owner), True
    if fighter is owner and bike.at:
        fighter.at, fighter.facing, bike.at = bike.at, bike.heading, None
        take_seat(fighter)
        battle.log(LIMITS, f"{fighter.name} gets back on the bike.")
    else:
        _seat_behind(battle, fighter, owner)
    settle(battle)


def _seat_behind(battle: Battle, juve: Fighter, rider: Fighter) -> None:
    take_seat(juve, rider)
    put_bike(battle, rider, rider.at, rider.facing)
    battle.log(PLATFORM, f"{juve.name} climbs on behind {rider.name}.")


def cannot_repair(battle: Battle, rider: Fighter) -> str | None:
    if not (owns_bike(rider) and rider.tether):
        return f"{rider.name} has no bike to work on."
    return cannot_move(battle, rider) or (f"{rider.name} can only crawl." if unable(rider) else None)


def repair(battle: Battle, rider: Fighter) -> None:
    if reason := cannot_repair(battle, rider):
        raise RefusalError(reason)
    rider.turn.moved, rider.turn.busy = True, WORKING
    battle.log(INJURY, f"{rider.name} spends the turn working on the bike.")


@hooks.AFTER_COMBAT.add
def _try_the_engine(battle: Battle, fought: list[Fighter]) -> None:
    for rider in owners(battle):
        working = battle.own_turn(rider) and rider.turn.busy == WORKING
        if working and not unable(rider) and not any(each is rider for each in fought):
            result = tables.bike_injury(battle, rider.name, recovery=True)
            if result == "out":
                write_off(battle, rider)
                settle(battle)
            elif result == "flesh wound":
                bike_of(rider).condition, rider.tether = "limping", None


@hooks.PLACED.add
def _take_their_seats(battle: Battle, placed: list[Fighter]) -> None:
    """Juves who are set up with a platform's owner start on it. One who is then placed by hand gets off."""
    ids = {fighter.id for fighter in placed}
    for fighter in placed:
        if fighter.carried_by and fighter.carried_by not in ids:
            leave_seat(fighter)
    riders = [each for each in placed if drives(each) and each.has(PLATFORM)]
    for rider in sorted(riders, key=lambda rider: not rider.traits[PLATFORM]):
        juves = [
            each for each in placed if each.kind == "juve" and not each.mounted and each.side == rider.side
        ]
        if juves and not passenger_of(battle, rider):
            wanted = rider.traits[PLATFORM]
            _seat_behind(battle, min(juves, key=lambda juve: not juve.name.startswith(wanted)), rider)
        put_bike(battle, rider, rider.at, rider.facing)


@hooks.TAKE_STOCK.add
def _keep_together(battle: Battle) -> None:
    """A scenario may turn a rider, or take him off the table, without a thought for his passenger."""
    for fighter in battle.state.fighters:
        if fighter.carried_by and fighter.present:
            rider = rider_of(battle, fighter)
            if rider.present:
                put_bike(battle, rider, rider.at, rider.facing)
            else:
                step_off(battle, fighter)


@hooks.HELPED_UP.add
def _in_earshot(battle: Battle, fighter: Fighter) -> str | None:
    return LIMITS if fighter.mounted and helper_near(battle, fighter, HELP_RANGE) else None
