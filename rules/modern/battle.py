"""A battle being refereed: the state, the dice, the log and the measurements that every rule needs."""

import math
from collections.abc import Iterable

from rules.core.data import packs
from rules.core.dice import Dice, ScriptedDice
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.core.geometry import Point, bearing, in_arc, nearest_on
from rules.core.house import figure
from rules.core.measure import BASE, gap, within
from rules.core.shapes import STEP, TOUCH
from rules.core.sight import Cover, cover
from rules.core.squares import square_of
from rules.core.terrain import bases_overlap, terrain_of
from rules.modern.codex import codex
from rules.modern.state import ON_TABLE, Activation, BattleState, Fighter, Task

VISION_ARC = 90
BERTH = 1.0
"""How far a model keeps from enemies, unless it charges."""
SMOKE_RADIUS = 2.5
_CONTACT = BASE + 0.05


def touching(a: Point, b: Point) -> bool:
    """Base contact, which a step up or down does not break."""
    return math.hypot(a.x - b.x, a.y - b.y) <= _CONTACT and abs(a.z - b.z) <= STEP + TOUCH


def faces_toward(fighter: Fighter, point: Point) -> bool:
    """A monster looks every way at once, and the prone look nowhere."""
    if fighter.role != "fighter":
        return True
    return not fighter.prone and in_arc(fighter.at, fighter.facing, VISION_ARC, point)


class Battle(Referee):
    """Without dice it only answers questions about the state."""

    def __init__(self, state: BattleState, dice: Dice | None = None) -> None:
        super().__init__(dice or ScriptedDice(()))
        packs()
        self.state = state
        self.terrain = terrain_of(state.board).paying_heights()
        self.codex = codex(state.house)
        self.pending: list[Task] = []

    def then(
        self,
        name: str,
        *,
        side: int = 0,
        who: str = "",
        other: str = "",
        word: str = "",
        at: Point | None = None,
    ) -> None:
        """Settle something once the action or task under way is over. The same thing is never asked twice."""
        if not any((t.name, t.side, t.who, t.other) == (name, side, who, other) for t in self.pending):
            self.pending.append(Task(name=name, side=side, who=who, other=other, word=word, at=at))

    def everyone(self) -> list[Fighter]:
        return [*self.state.fighters, *self.state.others]

    def fighter(self, fighter_id: str) -> Fighter:
        for among in (self.state.fighters, self.state.others):
            for fighter in among:
                if fighter.id == fighter_id:
                    return fighter
        raise RefusalError("There is no such fighter in this battle.")

    def present(self) -> list[Fighter]:
        """Everything on the table, markers too."""
        return [each for each in self.everyone() if each.condition in ON_TABLE]

    def creatures(self) -> list[Fighter]:
        return [each for each in self.everyone() if each.condition in ON_TABLE and each.creature]

    def neutral(self, *roles: str) -> list[Fighter]:
        return [each for each in self.state.others if each.role in roles and each.condition in ON_TABLE]

    def gang(self, side: int) -> list[Fighter]:
        """A side's fighters, wherever they are."""
        return [each for each in self.state.fighters if each.side == side]

    def fielded(self, side: int) -> list[Fighter]:
        return [each for each in self.state.fighters if each.side == side and each.condition in ON_TABLE]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """The fighters and monsters on the table that are not on his side."""
        side = fighter.side
        found = [each for each in self.state.fighters if each.side != side and each.condition in ON_TABLE]
        return found + self.neutral("monster") if fighter.role == "fighter" else found

    def friends(self, fighter: Fighter, inches: float) -> list[Fighter]:
        near = (each for each in self.fielded(fighter.side) if within(each.at, fighter.at, inches))
        return [each for each in near if each is not fighter]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those he is engaged with."""
        if not fighter.creature or fighter.condition not in ("standing", "pinned"):
            return []
        at = fighter.at
        return [each for each in self.enemies(fighter) if touching(at, each.at) and each.condition != "down"]

    def is_active(self, fighter: Fighter) -> bool:
        """Standing, and not engaged."""
        return fighter.condition == "standing" and not self.foes(fighter)

    def activation_of(self, fighter: Fighter | None) -> Activation | None:
        activation = self.state.activation
        return activation if activation and fighter and activation.fighter == fighter.id else None

    def in_the_way(self, fighter: Fighter, point: Point, berth: float = BERTH) -> Fighter | None:
        """The model that keeps him from standing there."""
        span = BASE + berth
        for other in self.everyone():
            at = other.at
            if abs(at.x - point.x) > span or abs(at.y - point.y) > span or other is fighter:
                continue
            if other.condition not in ON_TABLE:
                continue
            hostile = other.side != fighter.side and other.creature and fighter.creature
            if bases_overlap(at, point) or (
                berth and hostile and other.condition != "down" and gap(at, point) < berth - 10 * TOUCH
            ):
                return other
        return None

    def fits(self, fighter: Fighter, point: Point, berth: float = BERTH) -> bool:
        return self.in_the_way(fighter, point, berth) is None and self.terrain.standable(point)

    def room_near(self, fighter: Fighter, point: Point) -> Point:
        """That place, or the nearest to it that is free."""
        others = [each.at for each in self.present() if each is not fighter]
        return self.terrain.nearest_standable(point, 12, others) or point

    def sight(self, viewer: Point, target: Point) -> Cover:
        for cloud in self.state.smoke:
            if math.dist(nearest_on(viewer, target, cloud), cloud) < SMOKE_RADIUS:
                return Cover.BLOCKED
        return cover(self.terrain, viewer, target)

    def nearest(self, point: Point, among: Iterable[Fighter]) -> Fighter | None:
        return min(among, key=lambda each: math.dist(each.at, point), default=None)

    def look_around(self, fighter: Fighter) -> None:
        """Face the nearest enemy, as anyone does whose player has not said otherwise."""
        enemy = self.nearest(fighter.at, (each for each in self.enemies(fighter) if each.condition != "down"))
        board = self.state.board
        fighter.facing = bearing(fighter.at, enemy.at if enemy else Point(board.width / 2, board.depth / 2))

    def square(self, point: Point) -> str:
        return square_of(self.state.board, point)

    def where(self, point: Point) -> str:
        return f"{self.square(point)}, {self.terrain.place_name(point)}"

    def order(self, side: int, order: str) -> str:
        """A side's standing order."""
        return self.state.orders[side].get(order) or next(iter(self.codex.orders[order].choices))

    def figure(self, rule: str, name: str) -> float:
        """A house value."""
        return figure(self.state.house, rule, name)
