"""Hits on a bike and those who ride it, what they do to the bike, and coming off it."""

from dataclasses import replace

from rules.bikers import tables
from rules.bikers.bikes import (
    BIKE_OUT,
    PLATFORM,
    bike_of,
    crew_of,
    leave_seat,
    owners,
    passenger_of,
    place_of,
    put_bike,
    rider_of,
    set_speed,
)
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.battle import BASE, Battle, Hit
from rules.classic.checks import Outcomes, initiative_test, leadership_test
from rules.classic.codex import codex
from rules.classic.ending import SAFE_UP_TO
from rules.classic.falling import FATAL_FALL, fall_hit, land
from rules.classic.injuries import pin, take_out
from rules.classic.state import Fighter, Tether
from rules.classic.wounds import mishap, own_harm_chance, strike, suffer
from rules.core.geometry import Point, ahead, in_arc, inches

CALLED_SHOT = "bikers.called-shot"
INJURY = "bikers.bike-injury"
BESIDE_THE_BIKE = 1
_WORST_LAST = ("flesh wound", "down", "out")


def machine(battle: Battle, rider: Fighter) -> Fighter:
    """The bike as the target of a hit. It is not kept."""
    kind, bike = codex(battle.state.house).types["bike"], bike_of(rider)
    return Fighter(
        id=rider.id,
        tag=rider.tag,
        name=f"{rider.name}'s bike",
        side=rider.side,
        kind="bike",
        profile=kind.profile.model_copy(update={"t": bike.t}),
        armour=kind.armour,
        device=True,
        at=place_of(rider)[0],
        condition="standing",
        wounds=bike.wounds,
    )


def hit_bike(battle: Battle, rider: Fighter, hit: Hit) -> None:
    bike = bike_of(rider)
    if bike.condition == "out":
        return
    if "classic.web" in hit.mode.rules:
        battle.log("bikers.hit-location", f"The web does nothing to {rider.name}'s bike.")

    def lose(battle: Battle, hit: Hit, damage: int) -> None:
        rolls = damage - max(0, bike.wounds - 1)
        bike.wounds = max(0, bike.wounds - damage)
        if bike.wounds:
            battle.log(
                INJURY, f"{rider.name}'s bike has {bike.wounds} of {hit.target.profile.w} wounds left."
            )
            return
        injuries: list[tables.BikeInjury] = []
        while len(injuries) < rolls and "out" not in injuries:
            injuries.append(tables.bike_injury(battle, rider.name, hit.strength * (hit.kind == "shot")))
        _injure(battle, rider, max(injuries, key=_WORST_LAST.index), hit)
        if bike.condition == "out":
            hit.target.condition = "out"

    suffer(battle, replace(hit, target=machine(battle, rider)), lose)


def _injure(battle: Battle, rider: Fighter, injury: tables.BikeInjury, hit: Hit) -> None:
    bike = bike_of(rider)
    if injury == "out":
        write_off(battle, rider, hit)
    elif injury == "down":
        bike.condition = "down"
        set_speed(battle, rider, Speed.STOPPED)
        if rider.mounted:
            rider.tether = Tether(rider.at, BASE + BESIDE_THE_BIKE, 'will not go more than 1" from the bike')
            for fighter in reversed(crew_of(battle, rider)):
                step_off(battle, fighter)
    elif bike.condition != "down":
        bike.condition = "limping"
        at, heading = place_of(rider)
        put_bike(battle, rider, at, heading + tables.damage_swerve(battle, rider.name))
        set_speed(battle, rider, min(bike.speed, Speed.SLOW))


def write_off(battle: Battle, rider: Fighter, hit: Hit | None = None) -> None:
    """The bike is out of action, and so is its rider if he is with it."""
    bike_of(rider).condition, rider.tallies[BIKE_OUT] = "out", 1
    if rider.present and (rider.mounted or rider.tether):
        take_out(battle, rider, hit)
    set_speed(battle, rider, Speed.STOPPED)


def step_off(battle: Battle, fighter: Fighter) -> None:
    """He is put beside the bike, unharmed."""
    at = fighter.at
    if not fighter.carried_by:
        bike = bike_of(fighter)
        bike.at, bike.heading = at, fighter.facing
    leave_seat(fighter)
    if fighter.present:
        battle.disengage(fighter)
        others = [at, *(other.at for other in battle.present() if other is not fighter)]
        side = ahead(at, fighter.facing + 90, BASE + 0.2)
        fighter.at = (
            side if battle.fits(fighter, side) else battle.terrain.nearest_standable(at, 6, others) or at
        )


def fall_off(battle: Battle, fighter: Fighter, how: str = "falls off", *also: str) -> None:
    rider = rider_of(battle, fighter)
    run = bike_of(rider).run
    if fighter is rider and (passenger := passenger_of(battle, rider)):
        fall_off(battle, passenger, "is thrown off", PLATFORM)
    step_off(battle, fighter)
    strength = tables.fall_off_strength(run)
    harm = f" after {inches(run)}: a hit at S{strength}" if strength else ", unharmed"
    battle.log("bikers.fall-off", f"{fighter.name} {how} at {battle.square(fighter.at)}{harm}.", also=also)
    if strength:
        strike(battle, mishap(fighter, "bikers.fall-off", strength))


def collide(battle: Battle, rider: Fighter, obstacle: str) -> None:
    run = bike_of(rider).run
    strength = tables.collision_strength(run)
    harm = f"a hit at S{strength}" if strength else "no harm done"
    battle.log("bikers.collision", f"{rider.name}'s bike hits the {obstacle} after {inches(run)}: {harm}.")
    set_speed(battle, rider, Speed.STOPPED)
    if strength:
        hit_bike(battle, rider, mishap(rider, "bikers.collision", strength))


def bike_falls(battle: Battle, rider: Fighter, height: float) -> None:
    """It is already where it lands."""
    height, crew = round(height, 3), crew_of(battle, rider) if rider.mounted else []
    what = f"{rider.name}'s bike drops {inches(height)} to {battle.square(place_of(rider)[0])}"
    if height > FATAL_FALL:
        battle.log("bikers.jump", f"{what}, and is wrecked.", also=["classic.fall-damage"])
        write_off(battle, rider)
    else:
        hit = mishap(rider, "classic.fall-damage", *fall_hit(height))
        battle.log("bikers.jump", f"{what}: a hit at S{hit.strength}.", also=["classic.fall-damage"])
        hit_bike(battle, rider, hit)
    for fighter in crew if height >= tables.RIDER_FALLS_FROM else ():
        if fighter.present:
            land(battle, fighter, height)


def _is_shared(hit: Hit) -> bool:
    called = CALLED_SHOT in hit.mode.rules and not hit.target.carried_by
    return hit.kind == "shot" and hit.rule != "classic.exploding-weapon" and not called


def _nearer(battle: Battle, rider: Fighter, source: Point | None) -> Fighter:
    passenger = passenger_of(battle, rider)
    return passenger if passenger and source and not in_arc(rider.at, rider.facing, 180, source) else rider


@hooks.SHARED_HIT.add
def _bike_or_rider(battle: Battle, hit: Hit) -> bool | None:
    if not _is_shared(hit):
        return None
    rider = rider_of(battle, hit.target)
    victim = _nearer(battle, rider, hit.attacker.at if hit.attacker else None)
    area = bool(hit.mode.template) or "classic.pellets" in hit.mode.rules
    parts = tables.hit_location(battle, rider.name, area=area)
    for part in parts:
        if part == "bike":
            hit_bike(battle, rider, hit)
        elif victim.present:
            if victim is not rider:
                battle.log(PLATFORM, f"{victim.name} is the nearer of the two riders.")
            suffer(battle, replace(hit, target=victim))
    if "bike" in parts and rider.mounted and rider.condition == "standing" and not rider.foes:
        outcomes = Outcomes("Rides on.", "Ducks behind the handlebars.")
        if not leadership_test(battle, rider, INJURY, f"{rider.name}'s bike is under fire", outcomes):
            pin(battle, rider)
    return True


@hooks.SHARED_ODDS.add
def _odds(battle: Battle, hit: Hit) -> float | None:
    if not _is_shared(hit):
        return None
    rider = rider_of(battle, hit.target)
    victim = _nearer(battle, rider, hit.attacker.at if hit.attacker else None)
    on_bike = own_harm_chance(battle, replace(hit, target=machine(battle, rider)))
    return (2 * on_bike + own_harm_chance(battle, replace(hit, target=victim))) / 3


@hooks.FELLED.add
def _unseated(battle: Battle, fighter: Fighter) -> None:
    if not fighter.mounted:
        return
    if fighter.condition == "out":
        if passenger := passenger_of(battle, fighter):
            fall_off(battle, passenger, "is thrown off", PLATFORM)
        step_off(battle, fighter)
        return
    rule = PLATFORM if fighter.carried_by else "bikers.waaay-out-of-control"
    outcomes = Outcomes("Stays on.", "Slips.")
    if not initiative_test(battle, fighter, rule, f"{fighter.name} slumps on the bike", outcomes):
        fall_off(battle, fighter)


@hooks.BATTLE_OVER.add
def _left_in_the_dirt(battle: Battle) -> None:
    for rider in owners(battle):
        if bike_of(rider).condition == "down":
            die = battle.dice.d6()
            outcome = "It can be ridden home" if die <= SAFE_UP_TO else "Counts as out of action"
            battle.log(INJURY, f"{rider.name}'s bike is still down at the end: rolls {die}. {outcome}.")
            if die > SAFE_UP_TO:
                bike_of(rider).condition, rider.tallies[BIKE_OUT] = "out", 1
