"""A biker's orders, as menus list them and as the game carries them out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.bikers import tables
from rules.bikers.actions import Dismount, Mount, Repair, Ride
from rules.bikers.bikes import PLATFORM, bike_of, drives, owners, owns_bike, rider_of
from rules.bikers.courses import Plotter, strides
from rules.bikers.gunnery import best_moment, worth_after
from rules.bikers.preview import hazards, order_ride, run_down
from rules.bikers.prospects import Prospect, attack_on, highlights, ride_to
from rules.bikers.riding import cannot_attack, cannot_ride
from rules.bikers.saddle import cannot_dismount, cannot_mount, cannot_repair, dismount, mount, repair
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.actions import Hold, Special
from rules.classic.battle import Battle, gap
from rules.classic.destinations import shelter, threats
from rules.classic.options import COVER, warnings, where
from rules.classic.scenarios.errands import homeward, ways_out
from rules.classic.state import Fighter
from rules.core.engine import Option
from rules.core.geometry import COMPASS, inches

_DESTINATIONS = 9
_VICTIMS = 3
_EXITS_TRIED = 12


@hooks.COMMAND.add
def _obey(battle: Battle, fighter: Fighter, order: Special) -> bool | None:
    match order:
        case Ride():
            order_ride(battle, fighter, order)
        case Dismount():
            dismount(battle, fighter, order.at)
        case Mount():
            mount(battle, fighter, battle.fighter(order.owner))
        case Repair():
            repair(battle, fighter)
        case _:
            return None
    return True


@hooks.OPTIONS.add
def _options(battle: Battle, fighter: Fighter) -> list[Option] | None:
    if battle.state.phase == "shooting" or not (owns_bike(fighter) or fighter.kind == "juve"):
        return None
    rides = [] if cannot_ride(battle, fighter) else list(_rides(Plotter(battle, fighter)))
    return [*rides, *_in_and_out_of_the_saddle(battle, fighter)]


@hooks.GOES_FIRST.add
def _within_striking_distance(battle: Battle, rider: Fighter) -> bool:
    reach = bike_of(rider).m * bike_of(rider).top_speed
    return any(
        enemy.at.z <= rider.at.z and gap(rider.at, enemy.at) < reach
        for enemy in battle.enemies(rider)
        if not cannot_attack(battle, rider, "hit-and-run", enemy)
    )


def _in_and_out_of_the_saddle(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for owner in owners(battle):
        if not cannot_mount(battle, fighter, owner):
            label = "Get back on the bike" if owner is fighter else f"Climb on behind {owner.name}"
            yield Option(Mount(fighter.id, owner.id), label, "Takes the move")
    if not cannot_repair(battle, fighter):
        yield Option(
            Repair(fighter.id), "Work on the bike", "Takes the turn · a 1 starts it, a 6 puts both out"
        )
    if cannot_dismount(battle, fighter):
        return
    bike = bike_of(rider_of(battle, fighter))
    if drives(fighter):
        yield Option(Dismount(fighter.id), "Dismount", "Takes the turn", "other")
        return
    strength = tables.fall_off_strength(bike.run) if bike.speed else 0
    yield Option(Dismount(fighter.id), "Jump off here", f"A hit at S{strength}" if strength else "Unharmed")
    rider = rider_of(battle, fighter)
    for enemy in [] if rider.turn.moved or not rider.has(PLATFORM) else threats(battle, fighter):
        detail = f"During {rider.name}'s ride · a hit at half the inches ridden"
        yield Option(Dismount(fighter.id, enemy.at), f"Jump off nearest {enemy.name}", detail, "other")


def _facts(plotter: Plotter, prospect: Prospect, *more: str) -> str:
    ride, course = prospect
    risks = hazards(plotter.battle, plotter.rider, ride, course) or ["no skids"]
    return " · ".join([f"{inches(course.cost)} at {ride.speed.label}", *risks, *more])


def way_out(plotter: Plotter) -> Prospect | None:
    battle, rider = plotter.battle, plotter.rider
    for place in ways_out(battle, rider)[:_EXITS_TRIED] if battle.state.exit and not rider.side else ():
        if battle.fits(rider, place) and (found := ride_to(plotter, place, plotter.speeds(), daring=False)):
            return found._replace(ride=replace(found.ride, leaves=True))
    return None


def drive_by_on(plotter: Plotter, victim: Fighter, among: list[Prospect]) -> tuple[Prospect, int] | None:
    """The best of these rides from which to shoot him, and what the shot would need.

    A ride that ends with as good a shot is left out, since firing on the way would only cost -1.
    """
    battle, rider, found = plotter.battle, plotter.rider, []
    enemies, quick = threats(battle, rider), plotter.speeds()[1:]
    for each in among:
        prospect = each if each.ride.speed in quick else ride_to(plotter, each.ride.to, quick, daring=False)
        if prospect is None or not prospect.course.safe:
            continue
        moment = best_moment(battle, rider, strides(prospect.course), prospect.ride.speed, victim.id)
        ending = plotter.facing_the_enemy(prospect.course)
        if (
            moment
            and moment.shot.target is victim
            and moment.worth > worth_after(battle, rider, ending, victim)
        ):
            ride = replace(prospect.ride, attack="drive-by", victim=victim.id)
            worth = moment.worth * (2 + shelter(battle, enemies, ride.to))
            found.append((worth, Prospect(ride, prospect.course), max(2, moment.shot.needs)))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _attacks(plotter: Plotter, rides: list[Prospect]) -> Iterator[Option]:
    battle, rider = plotter.battle, plotter.rider
    enemies = sorted(battle.enemies(rider), key=lambda enemy: (not enemy.up, gap(rider.at, enemy.at)))
    for victim in [enemy for enemy in enemies if not (enemy.hidden or enemy.carried_by)][:_VICTIMS]:
        found: list[Option] = []
        if not cannot_attack(battle, rider, "hit-and-run", victim) and (
            p := attack_on(plotter, "hit-and-run", victim)
        ):
            found.append(
                Option(p.ride, f"Hit-and-run on {victim.name}", _facts(plotter, p, f"against WS{victim.ws}"))
            )
        if not cannot_attack(battle, rider, "overrun", victim) and (
            p := attack_on(plotter, "overrun", victim)
        ):
            dives = tables.dive_limit(victim.initiative, 0) / 6 if victim.alert else 0
            found.append(
                Option(p.ride, f"Run down {victim.name}", _facts(plotter, p, f"{1 - dives:.0%} to hit"))
            )
        if drive := drive_by_on(plotter, victim, rides):
            p, needs = drive
            ending = f"ends at {battle.square(p.ride.to)}"
            found.append(
                Option(p.ride, f"Drive-by on {victim.name}", _facts(plotter, p, f"needs {needs}", ending))
            )
        yield from (
            option if number else option._replace(at=victim.at) for number, option in enumerate(found)
        )


def _rides(plotter: Plotter) -> Iterator[Option]:
    battle, rider = plotter.battle, plotter.rider
    if out := way_out(plotter):
        option = Option(out.ride, f"Ride off the {battle.state.exit} edge", _facts(plotter, out, "for good"))
        yield option._replace(at=out.ride.to) if homeward(battle, rider) else option._replace(menu="other")
    rides, enemies = highlights(plotter, _DESTINATIONS), threats(battle, rider)
    yield from _attacks(plotter, rides)
    for prospect in rides:
        ride, course = prospect
        more = [COVER[shelter(battle, enemies, ride.to)], *warnings(battle, rider, ride.to)]
        more += [f"runs down {name}" for name in run_down(battle, rider, ride, course)[:1]]
        yield Option(ride, f"Ride to {where(battle, ride.to)}", _facts(plotter, prospect, *more), at=ride.to)
    if not rider.turn.stays:
        yield Option(
            Hold(rider.id), "Stay put", f"At a standstill · {COVER[shelter(battle, enemies, rider.at)]}"
        )
    for number, name in enumerate(COMPASS):
        turn = Ride(rider.id, rider.at, Speed.SLOW, 45.0 * number)
        yield Option(turn, f"Wheel round to face {name}", "Takes the move", "other")
