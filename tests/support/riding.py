"""An arena for bikes and cults: bystanders keep both sides from bottling, and nobody turns unasked."""

from rules.bikers.actions import Ride
from rules.bikers.bikes import bike_of, put_bike, set_speed, take_seat
from rules.bikers.tables import Speed
from rules.core.board import Block
from rules.core.engine import EndTurn
from rules.core.geometry import Point
from tests.support.arena import Arena

SLOW, CRUISIN, FAST = Speed.SLOW, Speed.CRUISIN, Speed.FAST


def wall(x, y=0, depth=30, height=3, name="bulkhead"):
    return Block(name=name, look="wall", x=x, y=y, width=0.5, depth=depth, height=height)


def roof(x, width, height):
    return Block(name="hab", look="building", x=x, y=5, width=width, depth=10, height=height, roof=True)


class Road(Arena):
    def __init__(self, **terrain):
        super().__init__(**terrain)
        self.state.orders = {"facing": "keep", "follow-up": "stay"}, {"facing": "keep", "follow-up": "stay"}
        for side in (0, 1):
            for number in range(8):
                self.add(side, f"Bystander {side}{number}", (1 + 37 * side + 1.2 * number, 47))

    def biker(self, *traits, at=(5, 10), side=0, name="Skar", weapons=("autopistol", "club"), **more):
        bike = () if any(trait.startswith("bike:") for trait in traits) else ("bike",)
        return self.add(side, name, at, "biker", weapons, (*bike, *traits), **more)

    def passenger(self, rider, weapons=("autopistol",)):
        juve = self.add(rider.side, "Nit", rider.at, "juve", weapons)
        take_seat(juve, rider)
        put_bike(self.battle(), rider, rider.at, rider.facing)
        return juve

    def moving(self, rider, speed, run=0):
        """As if he had ridden so in his latest turn."""
        set_speed(self.battle(), rider, speed)
        bike_of(rider).run = rider.turn.distance = run
        return rider

    def ride(self, rider, to, speed, *faces, **more):
        return self.play(Ride(rider.id, Point(*to), speed, sure=True, **more), *faces)

    def next_turn_of(self, side, *faces):
        self.state.active, self.state.phase = 1 - side, "shooting"
        return self.play(EndTurn(), *faces)
