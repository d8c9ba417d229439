"""A battle being refereed: the state, the dice, the log and the measurements that every rule needs."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.classic.codex import codex
from rules.classic.profiles import Mode
from rules.classic.state import BattleState, Cloud, Fighter, Weapon
from rules.core.data import packs
from rules.core.dice import Dice, ScriptedDice
from rules.core.errors import RefusalError
from rules.core.events import Modifier, Referee
from rules.core.geometry import Point, in_arc, nearest_on
from rules.core.house import figure
from rules.core.measure import BASE as BASE
from rules.core.measure import gap as gap
from rules.core.measure import within as within
from rules.core.sight import Cover, cover
from rules.core.squares import square_of
from rules.core.terrain import terrain_of

FRONT_ARC = 90
SMOKE_GEAR = ("classic.photo-contacts", "classic.photo-visor", "classic.bionic-eye")
_CLEARANCE = 0.1


def in_front(fighter: Fighter, point: Point) -> bool:
    return in_arc(fighter.at, fighter.facing, FRONT_ARC, point)


class Sighting(NamedTuple):
    """All that a shot needs to know of the table. The board measures it, or players describe it."""

    distance: float
    cover: Cover = Cover.NONE
    fleeting: bool = False
    """On overwatch: the target is appearing, disappearing or charging."""
    smoke: bool = False


@dataclass(slots=True)
class Shot:
    shooter: Fighter
    weapon: Weapon
    mode: Mode
    target: Fighter | None
    at: Point
    sighting: Sighting
    long: bool
    modifiers: list[Modifier]
    rules: tuple[str, ...] = ()
    landed: bool = False
    """A roll to hit has succeeded."""

    @property
    def needs(self) -> int:
        return 7 - self.shooter.bs - sum(modifier.value for modifier in self.modifiers)


@dataclass(slots=True)
class Hit:
    target: Fighter
    mode: Mode
    strength: int
    kind: Literal["shot", "close", "mishap"]
    rule: str
    """The weapon, or whatever else did it."""
    attacker: Fighter | None = None
    weapon: Weapon | None = None
    modifiers: tuple[Modifier, ...] = ()
    """What made its Strength what it is."""


class Stumble(NamedTuple):
    """A test to keep one's footing, owed once the attack that caused it is over."""

    knocked_back: bool = False
    six_fails: bool = False


class Battle(Referee):
    """Without dice it only answers questions about the state."""

    def __init__(self, state: BattleState, dice: Dice | None = None) -> None:
        super().__init__(dice or ScriptedDice(()))
        packs()
        self.state = state
        self.terrain = terrain_of(state.board)
        # What one attack leaves to be settled. None of it outlives an action.
        self.stumbles: dict[str, Stumble] = {}
        self.shaken: list[tuple[Fighter, str, str]] = []
        self.struck: list[Fighter] = []
        self.injured: list[Fighter] = []
        self.roof_falling = False

    def fighter(self, fighter_id: str) -> Fighter:
        for fighter in self.state.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise RefusalError("There is no such fighter in this battle.")

    def present(self) -> list[Fighter]:
        """Every model on the table, devices too."""
        return [f for f in self.state.fighters if f.condition not in ("reserve", "out")]

    def gang(self, side: int) -> list[Fighter]:
        """A side's fighters, wherever they are."""
        return [f for f in self.state.fighters if f.side == side and not f.device]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """The other side's fighters on the table."""
        return [f for f in self.present() if f.side != fighter.side and not f.device]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        return [f for f in self.present() if f.side == fighter.side and f is not fighter and not f.device]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [self.fighter(foe) for foe in fighter.foes]

    def disengage(self, fighter: Fighter) -> None:
        for foe in self.foes(fighter):
            foe.foes.remove(fighter.id)
            foe.fought = [each for each in foe.fought if each != fighter.id]
        fighter.foes, fighter.fought = [], []

    def combat(self, fighter: Fighter) -> list[Fighter]:
        """Everyone in the same hand-to-hand combat, starting with him."""
        members = {fighter.id: fighter}
        queue = [fighter]
        for member in queue:
            for foe in self.foes(member):
                if foe.id not in members:
                    members[foe.id] = foe
                    queue.append(foe)
        return queue

    def in_the_way(self, fighter: Fighter, point: Point, touching: bool = False) -> Fighter | None:
        """The model that keeps him from standing there. Only a charge may end ``touching`` an enemy."""
        for other in self.state.fighters:
            at = other.at
            if abs(at.x - point.x) > 1.2 or abs(at.y - point.y) > 1.2 or abs(at.z - point.z) > 1.2:
                continue
            room = BASE if touching or other.side == fighter.side else BASE + _CLEARANCE
            if other is not fighter and other.present and math.dist(at[:2], point[:2]) < room - 1e-3:
                return other
        return None

    def fits(self, fighter: Fighter, point: Point, touching: bool = False) -> bool:
        return self.in_the_way(fighter, point, touching) is None and self.terrain.standable(point)

    def clouds_across(self, a: Point, b: Point) -> list[Cloud]:
        return [
            cloud
            for cloud in self.state.clouds
            if cloud.effect in ("smoke", "plasma")
            and math.dist(nearest_on(a, b, cloud.at), cloud.at) < cloud.radius
        ]

    def sight(self, viewer: Fighter, point: Point, origin: Point | None = None) -> Cover:
        """How well he would see a model standing there, whichever way he faces."""
        origin = origin or viewer.at
        if self.state.clouds and (clouds := self.clouds_across(origin, point)):
            pierces = any(viewer.has(gear) for gear in SMOKE_GEAR)
            if not pierces or any(cloud.effect == "plasma" for cloud in clouds):
                return Cover.BLOCKED
        return cover(self.terrain, origin, point)

    def sees(self, viewer: Fighter, other: Fighter) -> bool:
        return not other.hidden and self.sight(viewer, other.at) is not Cover.BLOCKED

    def square(self, point: Point) -> str:
        return square_of(self.state.board, point)

    def order(self, side: int, order: str) -> str:
        """A side's standing order."""
        return self.state.orders[side].get(order) or next(iter(codex().orders[order].choices))

    def figure(self, rule: str, name: str) -> float:
        """A house value."""
        return figure(self.state.house, rule, name)

    def own_turn(self, fighter: Fighter) -> bool:
        return self.state.active == fighter.side

    def next_turn_of(self, fighter: Fighter) -> int:
        return self.state.turn + (2 if self.own_turn(fighter) else 1)
