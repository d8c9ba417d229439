"""A battle in hand: its state, the dice and the log, and the questions that every rule asks of them."""

from collections.abc import Sequence

from rules.core.dice import Dice, ScriptedDice
from rules.core.engine import StandingOrder
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.core.geometry import Point
from rules.core.house import figure
from rules.gothic.codex import Codex, Effect, codex
from rules.gothic.space import TOUCH, distance, gap_to
from rules.gothic.state import BLAST_RADIUS, BattleState, Feature, Ship, Unit, Wave

FORMATION = 15
AURA = 15
"""The reach of marks, powers and boons that afflict enemies nearby."""
_WIDEST_OVERLAP = 6


class Battle(Referee):
    """It lasts for one action. With no dice, it is for reading only."""

    def __init__(self, state: BattleState, dice: Dice | None = None) -> None:
        super().__init__(dice or ScriptedDice(()))
        self.state = state
        self.turret_targets: dict[str, bool] = {}
        """For each ship whose turrets have fired, whether it was at attack craft."""
        self._having: dict[Effect, list[Ship]] = {}

    @property
    def codex(self) -> Codex:
        return codex(self.state.house)

    def figure(self, rule: str, name: str) -> float:
        return figure(self.state.house, rule, name)

    def standing_order(self, side: int, order: str) -> str:
        known: StandingOrder = codex().orders[order]
        return self.state.orders[side].get(order) or next(iter(known.choices))

    def ship(self, ship_id: str) -> Ship:
        if ship_id not in self.state.ships:
            raise RefusalError("There is no such ship in this battle.")
        return self.state.ships[ship_id]

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.state.units:
            raise RefusalError("There is no such ship or squadron in this battle.")
        return self.state.units[unit_id]

    def wave(self, wave_id: str) -> Wave | None:
        return next((wave for wave in self.state.waves if wave.id == wave_id), None)

    def roster(self, unit: Unit) -> list[Ship]:
        """Every ship that it has had."""
        return [self.state.ships[each] for each in unit.ships]

    def members(self, unit: Unit) -> list[Ship]:
        return [ship for ship in self.roster(unit) if ship.fate == "active"]

    def units(self, side: int) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == side and self.members(unit)]

    def fleet(self, side: int) -> list[Ship]:
        return [ship for ship in self.state.ships.values() if ship.side == side and ship.fate == "active"]

    def enemies(self, side: int) -> list[Ship]:
        return self.fleet(1 - side)

    def hulks(self) -> list[Ship]:
        return [ship for ship in self.state.ships.values() if ship.fate in ("drifting", "blazing")]

    def named(self, target: str) -> list[Ship]:
        """The ships on the table that a unit's or a ship's id stands for."""
        ship = self.state.ships.get(target)
        if ship:
            return [ship] if ship.present else []
        return self.members(self.unit(target))

    def name_of(self, target: str) -> str:
        if wave := self.wave(target):
            return f"{wave.kind.name} ({wave.id})"
        return (self.state.ships.get(target) or self.unit(target)).name

    def features(self, *kinds: str) -> list[Feature]:
        return [each for each in self.state.sky.features if each.kind in kinds]

    def afflicting(self, ship: Ship, effect: Effect) -> Ship | None:
        """An enemy with that effect, close enough for it to tell."""
        if effect not in self._having:
            self._having[effect] = [each for each in self.state.ships.values() if effect in each.effects]
        for each in self._having[effect]:
            if each.side != ship.side and each.active and distance(each.at, ship.at) <= AURA + TOUCH:
                return each
        return None

    def blasts_on(self, ship: Ship) -> int:
        """The blast markers that touch it or a base that it overlaps. A cloud counts as one."""
        (x, y, _), reach = ship.at, ship.radius + BLAST_RADIUS + TOUCH
        span = reach + _WIDEST_OVERLAP
        near = [
            each for each in self.state.blasts if -span < each[0] - x < span and -span < each[1] - y < span
        ]
        count = 0
        if near:
            bases = [ship, *self.beside(ship, -0.01)]
            count = sum(any(touches_blast(base, blast) for base in bases) for blast in near)
        for feature in self.state.sky.features:
            if feature.kind == "cloud" and gap_to(feature, ship.at) <= ship.radius + TOUCH:
                count += 1
                break
        return count or int(self.afflicting(ship, "miasma") is not None)

    def beside(self, ship: Ship, slack: float = TOUCH) -> list[Ship]:
        """The other ships and hulks whose bases touch its own."""
        x, y, _ = ship.at
        return [
            each
            for each in self.state.ships.values()
            if abs(each.at[0] - x) <= _WIDEST_OVERLAP + TOUCH
            and abs(each.at[1] - y) <= _WIDEST_OVERLAP + TOUCH
            and each is not ship
            and each.present
            and distance(each.at, ship.at) <= each.radius + ship.radius + slack
        ]

    def grappled(self, ship: Ship) -> bool:
        if ship.grappling and self.state.ships[ship.grappling].active:
            return True
        return any(each.grappling == ship.id and each.active for each in self.state.ships.values())

    def formation(self, unit: Unit) -> list[Ship]:
        """The members that count as the squadron: its longest chain. The others are strays.

        While it is moving ship by ship, the chain is the one that it set out in.
        """
        members = self.members(unit)
        if len(members) < 2:
            return members
        under_way = self.state.phase == "movement" and not all(ship.turn.moved for ship in members)
        return _longest_chain([((under_way and ship.turn.origin) or ship.at, ship) for ship in members])

    def strays(self, unit: Unit) -> set[str]:
        return {ship.id for ship in self.members(unit)} - {ship.id for ship in self.formation(unit)}


def touches_blast(ship: Ship, blast: Point) -> bool:
    return distance(ship.at, blast) <= ship.radius + BLAST_RADIUS + TOUCH


def in_contact(one: Ship, other: Ship) -> bool:
    return distance(one.at, other.at) <= one.radius + other.radius + TOUCH


def nearest(ships: Sequence[Ship], to: Point) -> Ship:
    return min(ships, key=lambda ship: distance(ship.at, to))


def nearest_units(ships: Sequence[Ship], to: Point, count: int) -> list[Ship]:
    """The nearest ship of each of the nearest units."""
    firsts: dict[str, Ship] = {}
    for ship in sorted(ships, key=lambda each: distance(each.at, to)):
        firsts.setdefault(ship.unit, ship)
    return list(firsts.values())[:count]


def middle(ships: Sequence[Ship]) -> Point:
    return Point(sum(ship.at.x for ship in ships) / len(ships), sum(ship.at.y for ship in ships) / len(ships))


def _longest_chain(left: list[tuple[Point, Ship]]) -> list[Ship]:
    longest: list[tuple[Point, Ship]] = []
    while len(left) > len(longest):
        chain = [left.pop(0)]
        for link, _ in chain:
            apart: list[tuple[Point, Ship]] = []
            for each in left:
                (chain if distance(link, each[0]) <= FORMATION + TOUCH else apart).append(each)
            left = apart
        longest = max(longest, chain, key=len)
    return [ship for _, ship in longest]
