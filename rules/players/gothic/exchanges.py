"""Units as pieces that can be tried in many places, and what one would do to another by the dice's odds."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.geometry import Point
from rules.gothic import condition, gunnery
from rules.gothic.battle import Battle
from rules.gothic.launching import capacity
from rules.gothic.profiles import Arc
from rules.gothic.shooting import STATIONARY
from rules.gothic.state import Ship
from rules.players.gothic.prospects import ASPECT_COLUMN, guns_of

_LATER_VOLLEY = 0.8
"""What is left of a volley at a ship that an earlier one has ringed with blast markers."""
_A_HIT, _CRIPPLING, _A_KILL = 0.85, 0.15, 0.35
"""The shares of a capital ship's value that go with all its hits, its crippling and its destruction."""
_SHIELDS_DOWN = 0.08
"""Of a point of damage, for a hit that a shield stops."""


class Pose(NamedTuple):
    at: Point
    heading: float
    east: float
    south: float
    still: bool
    """It has moved so little that it is shot at as a defence."""


def pose(at: Point, heading: float, travelled: float = STATIONARY) -> Pose:
    angle = math.radians(heading)
    return Pose(at, heading, math.sin(angle), -math.cos(angle), travelled < STATIONARY)


class Blow(NamedTuple):
    """The attacks on one unit in a turn."""

    dice: float = 0
    hits: float = 0
    """Expected, of those dice."""
    piercing: float = 0
    """Expected damage that shields do not stop."""

    def plus(self, other: "Blow") -> "Blow":
        later = 1 - _LATER_VOLLEY if self.hits and other.hits else 0
        return Blow(
            self.dice + other.dice - later * min(self.dice, other.dice),
            self.hits + other.hits - later * min(self.hits, other.hits),
            self.piercing + other.piercing,
        )


UNHARMED = Blow()


class Stance(NamedTuple):
    """What a special order does to a unit's attacks."""

    guns: float = 1
    lock_on: bool = False
    torpedoes: float = 0
    """How far its salvo counts: not at all with empty tubes."""


class Piece:
    """A unit, as if all its ships were where one of them is."""

    def __init__(self, battle: Battle, ships: list[Ship], lead: Ship, *, moving: bool) -> None:
        """One that is ``moving`` before it is shot at will have left its blast markers behind."""
        self.ships, self.lead, self.capital = ships, lead, lead.capital
        self.guns = [(gun, strength / 2) for gun, strength in guns_of(ships).items()]
        self.tubes = [strength for ship in ships if (strength := capacity(ship, "tubes"))]
        self.run = max((each.range + 3 for each in lead.profile.weapons if each.kind == "tubes"), default=0)
        self.reach = max([self.run, *(gun.range for gun, _ in self.guns)])
        self.shields = condition.shield_value(lead) if moving else condition.shields(battle, lead)
        self.obscured = not moving and bool(battle.blasts_on(lead))
        self.turrets = condition.turrets(lead)
        self._unsaved = 0.5 if lead.bonus("save") or (lead.order == "brace" and not moving) else 1
        self._stakes = _stakes(ships, lead, self.shields)

    def loss(self, blow: Blow) -> float:
        """In points."""
        if not blow.hits and not blow.piercing:
            return 0
        dice, hits = math.ceil(blow.dice), round(blow.hits, 1)
        return _loss(self._stakes, self.shields, self._unsaved, dice, hits, round(blow.piercing, 1))


def _stakes(ships: list[Ship], lead: Ship, shields: int) -> tuple[float, ...]:
    """What is lost by each amount of damage, from none up."""
    if lead.capital:
        whole, value = lead.profile.hits, max(lead.points, 100)
        return tuple(
            value * (_A_HIT * lost / whole + _CRIPPLING * crippled + _A_KILL * (lost == lead.hits))
            for lost in range(lead.hits + 1)
            for crippled in [not lead.crippled and 2 * (lead.hits - lost) <= whole]
        )
    hits = sum(ship.hits + shields for ship in ships) - shields
    value = sum(max(ship.points, 20) for ship in ships)
    return tuple(value * lost / hits for lost in range(hits + 1))


@lru_cache(maxsize=20_000)
def _loss(
    stakes: tuple[float, ...], shields: int, unsaved: float, dice: int, hits: float, piercing: float
) -> float:
    chance, total = min(1, hits / dice) if dice else 0, 0.0
    for scored in range(dice + 1):
        damage = (max(0, scored - shields) + piercing) * unsaved + _SHIELDS_DOWN * min(scored, shields)
        whole = int(damage)
        low, high = stakes[min(whole, len(stakes) - 1)], stakes[min(whole + 1, len(stakes) - 1)]
        odds = math.comb(dice, scored) * chance**scored * (1 - chance) ** (dice - scored)
        total += odds * (low + (high - low) * (damage - whole))
    return total


class Sighting(NamedTuple):
    away: float
    target: int
    arc: Arc
    aspect: Arc
    still: bool


def _arc(seen_from: Pose, east: float, south: float) -> Arc:
    along = east * seen_from.east + south * seen_from.south
    across = south * seen_from.east - east * seen_from.south
    if abs(along) >= abs(across):
        return "front" if along >= 0 else "rear"
    return "right" if across > 0 else "left"


def sight(reach: float, start: Pose, target: int, end: Pose) -> Sighting | None:
    east, south = end.at[0] - start.at[0], end.at[1] - start.at[1]
    if (away := math.hypot(east, south)) > reach:
        return None
    return Sighting(away, target, _arc(start, east, south), _arc(end, -east, -south), end.still)


_battery_dice = lru_cache(maxsize=None)(gunnery.battery_dice)


def blows(piece: Piece, stance: Stance, seen: list[Sighting], targets: Sequence[Piece]) -> dict[int, Blow]:
    """Each weapon fires at the nearest target that it bears on."""
    found: dict[int, Blow] = {}
    guns, salvo = piece.guns, stance.torpedoes
    for away, number, arc, aspect, still in sorted(seen):
        target, firepower, lances, piercing, rest = targets[number], 0.0, 0.0, 0.0, []
        for gun, strength in guns:
            if away > gun.range or arc not in gun.arcs:
                rest.append((gun, strength))
            elif gun.pierces:
                piercing += strength
            elif gun.lance:
                lances += strength
            else:
                firepower += strength
        armour, guns = target.lead.profile.armour_on(aspect), rest
        lance = gunnery.hit_chance(gunnery.LANCE_NEEDS, stance.lock_on)
        piercing, lances, dice = math.ceil(piercing * stance.guns) * lance, math.ceil(lances * stance.guns), 0
        if firepower:
            column = 0 if still else ASPECT_COLUMN[aspect] + (not target.capital)
            column += (away > gunnery.LONG) - (away <= gunnery.CLOSE) + target.obscured
            dice = _battery_dice(math.ceil(firepower * stance.guns), min(4, max(0, column)))
        if salvo and arc == "front" and away <= piece.run:
            through = sum(max(0, strength - target.turrets / 2) for strength in piece.tubes)
            piercing += salvo * through * gunnery.hit_chance(armour) * (1 if target.capital else 0.5)
            salvo = 0
        if dice or lances or piercing:
            hits = dice * gunnery.hit_chance(armour, stance.lock_on) + lances * lance
            found[number] = Blow(dice + lances, hits, piercing)
    return found
