"""A bike as a battle keeps it, and who is on it."""

import re
from typing import Literal

from rules.bikers.tables import Skid, Speed
from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.codex import codex
from rules.classic.state import EXTRAS, Fighter
from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.house import House

BIKE = "bikers.bike"
PLATFORM = "bikers.rear-platform"
BIKE_OUT = "bike-out"
"""The tally that tells a league that his bike was taken out."""


class Bike(Record):
    """While it is ridden, it is where its rider is and faces as he does."""

    m: int
    t: int
    wounds: int
    condition: Literal["sound", "limping", "down", "out"] = "sound"
    at: Point | None = None
    """Where it is without him."""
    heading: float = 0
    speed: Speed = Speed.STOPPED
    run: float = 0
    """The inches that it has covered since its side's latest turn began."""
    overruns: int = 0
    startled: list[str] = []
    """Those who have tested against its exhausts in this turn."""

    @property
    def top_speed(self) -> Speed:
        return {"sound": Speed.FAST, "limping": Speed.SLOW}.get(self.condition, Speed.STOPPED)


class Seat(Record):
    """What the ride means for one who is on the bike, in front or behind."""

    speed: Speed = Speed.STOPPED
    skid: Skid = Skid.CLEAN
    """The worst since his side's latest turn began."""
    stuck: bool = False
    """A skid brake has left him no time to dismount."""
    attack: Literal["", "hit-and-run", "drive-by"] = ""
    """The one that he is making at this moment."""
    leaves_at: Point | None = None
    """A passenger jumps off where the bike comes nearest to this."""


EXTRAS.update(bike=Bike, seat=Seat)


def bike_trait(m: int, t: int) -> str:
    """How a roster writes a bike with these figures."""
    return f"bike:M{m} T{t}"


@hooks.ENLISTED.add
def _wheel_out(fighter: Fighter, house: House) -> None:
    if not fighter.has(BIKE) or fighter.captive:
        return
    stock, written = codex(house).types["bike"].profile, fighter.traits[BIKE]
    tuned = re.fullmatch(r"M([1-9]\d?) T([1-9]\d?)", written)
    if written and not tuned:
        raise RefusalError(f'{fighter.name}\'s bike must be written like "M8 T5", not "{written}".')
    m, t = map(int, tuned.groups()) if tuned else (stock.m, stock.t)
    fighter.extras["bike"] = Bike(m=m, t=t, wounds=stock.w)
    take_seat(fighter)


def owns_bike(fighter: Fighter) -> bool:
    return "bike" in fighter.extras


def bike_of(rider: Fighter) -> Bike:
    bike = rider.extras["bike"]
    assert isinstance(bike, Bike)
    return bike


def seat_of(fighter: Fighter) -> Seat:
    seat = fighter.extras["seat"]
    assert isinstance(seat, Seat)
    return seat


def take_seat(fighter: Fighter, behind: Fighter | None = None) -> None:
    fighter.mounted, fighter.hidden, fighter.overwatch = True, False, False
    fighter.extras["seat"] = Seat()
    fighter.never.setdefault("hides", BIKE)
    if behind:
        fighter.carried_by, fighter.never["parries"] = behind.id, PLATFORM


def leave_seat(fighter: Fighter) -> None:
    fighter.mounted, fighter.carried_by = False, None
    fighter.extras.pop("seat", None)
    fighter.never.pop("parries", None)
    if fighter.never.get("hides") == BIKE:
        del fighter.never["hides"]


def drives(fighter: Fighter) -> bool:
    return fighter.mounted and not fighter.carried_by


def owners(battle: Battle) -> list[Fighter]:
    """Everyone who brought a bike, wherever he is now."""
    return [fighter for fighter in battle.state.fighters if "bike" in fighter.extras]


def rider_of(battle: Battle, fighter: Fighter) -> Fighter:
    return battle.fighter(fighter.carried_by) if fighter.carried_by else fighter


def passenger_of(battle: Battle, rider: Fighter) -> Fighter | None:
    if not rider.has(PLATFORM):
        return None
    return next(
        (each for each in battle.state.fighters if each.carried_by == rider.id and each.present), None
    )


def crew_of(battle: Battle, rider: Fighter) -> list[Fighter]:
    passenger = passenger_of(battle, rider)
    return [rider, passenger] if passenger else [rider]


def place_of(rider: Fighter) -> tuple[Point, float]:
    """Where his bike is, and its heading."""
    bike = bike_of(rider)
    return (rider.at, rider.facing) if bike.at is None else (bike.at, bike.heading)


def put_bike(battle: Battle, rider: Fighter, at: Point, heading: float) -> None:
    """Whoever is on it goes with it."""
    bike = bike_of(rider)
    if bike.at is not None:
        bike.at, bike.heading = at, heading % 360
        return
    rider.at, rider.facing = at, heading % 360
    if passenger := passenger_of(battle, rider):
        passenger.at, passenger.facing = at, (heading + 180) % 360


def set_speed(battle: Battle, rider: Fighter, speed: Speed) -> None:
    bike_of(rider).speed = speed
    for fighter in crew_of(battle, rider) if rider.mounted else ():
        seat_of(fighter).speed = speed
