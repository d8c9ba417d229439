"""What a place is worth to a unit, in points: the harm it could do from there, and the harm it invites.

These are rough sums, since every course that a unit might take is put through them. A squadron is judged as
if all its ships were where its leader is.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.geometry import Point, ahead, bearing, nearest_on, turn_between
from rules.gothic import condition, hooks
from rules.gothic.aiming import in_sight, ready_guns
from rules.gothic.battle import Battle, nearest
from rules.gothic.boarding import party
from rules.gothic.courses import Course
from rules.gothic.launching import capacity
from rules.gothic.melee import advantages
from rules.gothic.missions import mission_of
from rules.gothic.profiles import Arc
from rules.gothic.space import distance, on_table
from rules.gothic.state import DEPTH, WIDTH, Ship, Unit

_DICE_A_POINT = (0.9, 0.7, 0.5, 0.35, 0.2)
"""Of firepower, by the gunnery table's column."""
ASPECT_COLUMN: dict[Arc, int] = {"front": 1, "rear": 2, "left": 3, "right": 3}
_BROUGHT_TO_BEAR: dict[Arc, float] = {"front": 0.9, "left": 0.9, "right": 0.9, "rear": 0.35}
"""How likely an enemy is to get its guns on what lies in each of its arcs."""
_OFF_THE_TABLE = 1000
_HITS_A_TORPEDO = 0.25
HITS_A_GRIP = 1.3
"""From one weapon that strikes on contact."""
_FOES = 4
_USUAL_MOVE = 0.6
"""Of a ship's speed."""
_VAN = 8
"""How far ahead of its fleet a unit may be before it stands to be picked off."""


class Temper(NamedTuple):
    """How much each thing counts."""

    harm: float = 1
    caution: float = 0.4
    closing: float = 1
    foresight: float = 0.3
    cohesion: float = 1


class Gun(NamedTuple):
    lance: bool
    range: float
    arcs: tuple[Arc, ...]
    pierces: bool


class Foe(NamedTuple):
    ship: Ship
    """The nearest of its unit."""
    bound_for: Point
    worth: float
    """Of each hit past its shields."""
    shields: float
    power: float
    """The hits that its unit might score in a turn."""
    reach: float
    grip: float
    """The same for boarding, and for weapons that strike on contact."""


def worth(ship: Ship) -> float:
    """Of one hit. It rises as the ship nears being crippled or destroyed."""
    if not ship.capital:
        return (
            max(ship.points, 20)
            / (ship.hits + ship.profile.shields * 0.7)
            * (0.5 if ship.bonus("save") else 1)
        )
    return max(ship.points, 100) / ship.profile.hits * (1.5 - 0.5 * ship.hits / ship.profile.hits)


def grips(ship: Ship) -> int:
    return 0 if ship.crippled else sum(weapon.kind == "contact" for weapon in ship.profile.weapons)


def guns_of(ships: list[Ship]) -> Counter[Gun]:
    """In half points of strength, since a crippled ship has half."""
    guns = Counter[Gun]()
    for ship in ships:
        for _, weapon, strength in ready_guns(ship):
            quality = hooks.QUALITY.first(weapon.rule) or hooks.Quality()
            gun = Gun(weapon.kind == "lance", weapon.range, weapon.arcs, quality.pierces_shields)
            guns[gun] += strength * (1 if ship.crippled else 2)
    return guns


def _foe(battle: Battle, ships: list[Ship], seen_from: Point) -> Foe:
    ship, guns, hits = nearest(ships, seen_from), guns_of(ships), Counter[Arc]()
    for gun, strength in guns.items():
        hits.update(dict.fromkeys(gun.arcs, strength * (5 if gun.pierces else 3 if gun.lance else 1)))
    return Foe(
        ship,
        ahead(ship.at, ship.heading, condition.speed(ship) * _USUAL_MOVE),
        worth(ship),
        condition.shields(battle, ship) if ship.capital else 0,
        max(hits.values(), default=0) / 12,
        max((gun.range for gun in guns), default=0),
        sum(map(grips, ships)) * HITS_A_GRIP + ship.bonus("boarding") * ship.capital,
    )


def _arc(turn: float) -> Arc:
    return "front" if -45 <= turn <= 45 else "rear" if abs(turn) > 135 else "right" if turn > 0 else "left"


def _past(hits: float, shields: float) -> float:
    """Hits that shields stop are worth a little, since others may fire next."""
    return hits * (0.2 + 0.8 * hits / (hits + 1.2 * shields)) if hits else 0


def boarding_margin(battle: Battle, boarders: list[Ship], target: Ship) -> float:
    """By how much they should win."""
    own, enemy = party(battle, boarders, boarded=False), party(battle, [target], boarded=True)
    margin = 0.75 * (bool(own.reroll) - bool(enemy.reroll))
    margin += sum(each.value for each in advantages(own, enemy))
    return margin - sum(each.value for each in advantages(enemy, own))


def boarding_gain(battle: Battle, boarders: list[Ship], target: Ship) -> float:
    margin = boarding_margin(battle, boarders, target)
    if margin < 0:
        return margin * worth(boarders[0])
    return min(margin, target.hits * min(1, margin / 2)) * worth(target)


class Outlook:
    """One unit's view of the table before it moves."""

    def __init__(self, battle: Battle, unit: Unit, ships: list[Ship], lead: Ship, temper: Temper) -> None:
        self.battle, self.ships, self.lead, self.temper = battle, ships, lead, temper
        enemies = [battle.members(each) for each in battle.units(1 - unit.side)]
        enemies.sort(key=lambda each: min(distance(ship.at, lead.at) for ship in each))
        self.foes = [_foe(battle, each, lead.at) for each in enemies[:_FOES]]
        self.guns = guns_of(ships)
        self.tubes = sum(capacity(ship, "tubes") for ship in ships if ship.tubes_loaded)
        self.torpedo_speed = max(
            (each.range for each in lead.profile.weapons if each.kind == "tubes"), default=0
        )
        self.points = sum(ship.points * ship.hits / ship.profile.hits for ship in ships)
        self.goal = mission_of(battle).goal(battle, unit)
        self.beacons = _beacons(battle, lead)
        self.spread = min(9, max(distance(ship.at, lead.at) for ship in ships))
        self.hulks = battle.hulks()
        self.hazards = battle.features("asteroids", "rift")
        self.obscured = bool(self.hulks or self.hazards or battle.features("planet"))
        self.salvoes = [
            (wave.at, ahead(wave.at, wave.heading, wave.speed), wave.strength)
            for wave in battle.state.waves
            if wave.can("torpedo") and (wave.side != unit.side or not wave.can("assault"))
        ]
        self.worth, self.shields = worth(lead), condition.shield_value(lead) * lead.capital
        ranges = Counter[float]()
        for gun, strength in self.guns.items():
            ranges[gun.range] += strength * (3 if gun.lance else 1)
        grappler = sum(map(grips, ships)) * 2 >= len(ships) or any(
            boarding_gain(battle, ships, foe.ship) > 0 for foe in self.foes[:1] if lead.bonus("boarding") > 1
        )
        self.stand_off = 5 if grappler else 0.6 * max(ranges, key=ranges.__getitem__, default=30)
        self.broadside = not grappler and any(gun.arcs == ("left",) for gun in self.guns)

        friends = [ship for ship in battle.fleet(unit.side) if ship.unit != unit.id and ship.profile.speed]
        self.line = min(
            (
                distance(ship.at, foe.ship.at) - condition.speed(ship) * 0.8 * (not ship.turn.moved)
                for ship in friends
                for foe in self.foes[:1]
            ),
            default=0,
        )
        """How near the nearest enemy the rest of the fleet will be."""

    def harm(self, at: Point, heading: float, *, later: bool = False) -> tuple[float, float]:
        """What its guns at full strength and its torpedoes would do: now, or once the enemy moves."""
        seen = []
        for foe in self.foes:
            there = foe.bound_for if later else foe.ship.at
            if (away := distance(at, there)) <= 60:
                towards = bearing(at, there)
                if later or not self.obscured or in_sight(self.battle, at, foe.ship.at, self.hulks):
                    aspect = _arc(turn_between(foe.ship.heading, towards + 180))
                    seen.append((away, _arc(turn_between(heading, towards)), aspect, foe))
        seen.sort(key=lambda each: each[0])
        guns, left = 0.0, dict(self.guns)
        torpedoes = 0.0
        for away, arc, aspect, foe in seen:
            stopped = piercing = 0.0
            for gun in [gun for gun in left if away <= gun.range - self.spread / 3 and arc in gun.arcs]:
                hits = left.pop(gun) / 2 * (0.5 if gun.lance else _battery_hits(foe.ship, aspect, away))
                stopped, piercing = stopped + hits * (not gun.pierces), piercing + hits * gun.pierces
            guns += (_past(stopped, foe.shields) + piercing) * foe.worth
            if arc == "front" and not torpedoes and away <= self.torpedo_speed + 3:
                torpedoes = self.tubes * _HITS_A_TORPEDO * foe.worth * (0.7 if foe.ship.capital else 0.3)
        return guns * self.temper.harm, torpedoes * self.temper.harm

    def standing(self, course: Course) -> float:
        """Everything but this turn's attacks."""
        at, heading = course.end, course.heading
        hazards = sum(
            course.enters(each, self.lead.radius + self.spread) is not None for each in self.hazards
        )
        value = -hazards * 1.5 * self.worth
        if self.goal:
            gained = distance(self.lead.at, self.goal) - distance(at, self.goal)
            astray = abs(turn_between(heading, bearing(at, self.goal)))
            value += self.points * (0.02 * gained - 0.004 * astray) * self.temper.closing
            if not on_table(at):
                return value + (self.points if 0 < at.x < WIDTH and gained > 0 else -_OFF_THE_TABLE)
        else:
            value -= self._adrift(at, heading) + self._room_to_turn(at, heading)
        value -= self._out_of_touch(at)
        if self.temper.caution:
            value -= self.temper.caution * self._threat(at, heading)
        if self.foes and not self.goal:
            if self.temper.foresight:
                onward = ahead(at, heading, condition.speed(self.lead) * _USUAL_MOVE)
                value += self.temper.foresight * self.harm(onward, heading, later=True)[0]
            alone = max(0, self.line - distance(at, self.foes[0].ship.at) - _VAN)
            value -= self.temper.cohesion * self.points * 0.006 * min(alone, 25)
        for start, end, strength in self.salvoes:
            if distance(nearest_on(start, end, at), at) <= self.lead.radius + self.spread + 1.5:
                value -= strength * _HITS_A_TORPEDO * self.worth
        return value

    def _adrift(self, at: Point, heading: float) -> float:
        """The cost of being badly placed for the turns to come."""
        costs = []
        for foe in self.foes[:2]:
            ship, there = foe.ship, foe.bound_for
            away, off = distance(at, there), abs(turn_between(heading, bearing(at, there)))
            free = 90 if self.broadside and away < self.stand_off + 22 else 30
            turning = max(0, off - free) * (0.35 if self.lead.profile.turns < 90 else 0.1)
            costs.append(max(0, away - self.stand_off) + turning + 12 * (not ship.capital))
        return min(costs, default=0) * self.points * 0.004 * self.temper.closing

    def _room_to_turn(self, at: Point, heading: float) -> float:
        if not on_table(at):
            return _OFF_THE_TABLE
        run = {"battleship": 34, "cruiser": 25}.get(
            self.lead.profile.type, 14 if self.lead.profile.turns < 90 else 4
        )
        beyond = sum(
            max(0, self.spread - along, along + self.spread - extent)
            for point in (at, ahead(at, heading, run))
            for along, extent in ((point.x, WIDTH), (point.y, DEPTH))
        )
        return beyond * self.points * 0.04

    def _threat(self, at: Point, heading: float) -> float:
        hits = gripped = 0.0
        for foe in self.foes:
            ship, away = foe.ship, distance(at, foe.ship.at)
            speed = condition.speed(ship)
            if away > foe.reach + speed:
                continue
            towards = bearing(at, ship.at)
            lies = _arc(turn_between(ship.heading, towards + 180))
            nearness = min(
                1, (foe.reach + speed - away) / 15, (foe.reach + 15 - distance(at, foe.bound_for)) / 15
            )
            nearness = max(0, nearness)
            exposure = 0.5 + 3 * _battery_hits(self.lead, _arc(turn_between(heading, towards)), 20)
            hits += foe.power * _BROUGHT_TO_BEAR[lies] * nearness * exposure
            if lies == "front" and speed / 2 - 4 <= away <= speed + 4:
                gripped += foe.grip
        return (_past(hits, self.shields) + gripped) * self.worth

    def _out_of_touch(self, at: Point) -> float:
        """For a unit that borrows its leadership: each circle of the nearest lender that it is outside."""
        costs = [
            sum(away > radius for radius in radii) * 0.03 + max(0, away - radii[len(radii) // 2]) * 0.004
            for centre, radii in self.beacons
            for away in [distance(at, centre) - self.spread / 2]
        ]
        independent = self.lead.profile.turns >= 90
        return min(costs, default=0) * self.points * (0.3 if independent else 1)


def _battery_hits(target: Ship, aspect: Arc, away: float) -> float:
    """From one point of firepower."""
    column = 0 if target.travelled < 5 else ASPECT_COLUMN[aspect] + (not target.capital)
    column = min(4, max(0, column + (away > 30) - (away <= 15)))
    return _DICE_A_POINT[column] * (7 - target.profile.armour_on(aspect)) / 6


def _beacons(battle: Battle, lead: Ship) -> Sequence[tuple[Point, list[float]]]:
    if not hooks.BORROWS_LEADERSHIP.first(lead.faction) or hooks.RANGES.all(battle, lead):
        return []
    return [
        (ship.at, sorted(radius for radius, _ in circles))
        for ship in battle.fleet(lead.side)
        for circles in hooks.RANGES.all(battle, ship)
    ]
