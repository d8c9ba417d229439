"""Choosing where to stand: what a place lets a fighter do, what it exposes him to, and how far on it is."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules.classic import hooks
from rules.classic.actions import Go
from rules.classic.aiming import moves_or_shoots, ranges, unready
from rules.classic.battle import Battle, gap, within
from rules.classic.destinations import Destination, completes, destinations, threats
from rules.classic.grips import prowess
from rules.classic.hiding import giveaway
from rules.classic.odds import rough_hit_chance
from rules.classic.profiles import Mode
from rules.classic.routes import allowance, crawls, gaits
from rules.classic.state import Fighter, Weapon
from rules.core.geometry import Point
from rules.core.paths import distance_field
from rules.core.sight import Cover

_WEIGHED = 14
_GRID = 2


class Temper(NamedTuple):
    """How much a fighter cares for each thing."""

    shooting: float = 1
    safety: float = 1
    ground: float = 1


class Gun(NamedTuple):
    weapon: Weapon
    mode: Mode
    short: float
    long: float
    punch: float


def _guns(battle: Battle, fighter: Fighter) -> list[Gun]:
    return [
        Gun(
            weapon,
            mode,
            *ranges(fighter, weapon, mode),
            (2 + (mode.strength or 4)) / 5 * (1 + mode.sustained),
        )
        for weapon in fighter.weapons
        if not unready(battle, weapon)
        for mode in weapon.modes[:2]
        if mode.effect != "smoke" and "classic.placed" not in mode.rules
    ]


def _fire(shooter: Fighter, guns: list[Gun], distance: float, cover: Cover) -> float:
    """Roughly the hits that he would score, weighted by how hard they are."""
    best = 0.0
    for _, mode, short, long, punch in guns:
        if distance <= long:
            needs = 7 - shooter.bs - mode.to_hit[distance > short] + cover
            best = max(best, punch * (0.7 if mode.template == "flame" else rough_hit_chance(needs)))
    return best


class Outlook:
    """One fighter's reading of the table."""

    def __init__(self, battle: Battle, fighter: Fighter, temper: Temper) -> None:
        self.battle, self.fighter, self.temper = battle, fighter, temper
        self.guns = _guns(battle, fighter)
        self.moving_guns = [
            gun
            for gun in self.guns
            if not moves_or_shoots(gun.weapon) or fighter.has("classic.bulging-biceps")
        ]
        self.enemies = [(enemy, _guns(battle, enemy)) for enemy in threats(battle, fighter)]
        self.friends = [friend.at for friend in battle.friends(fighter)]
        self.traps = [
            (other.at, radius)
            for other in battle.present()
            if other.side != fighter.side and (radius := hooks.DANGER.first(battle, other))
        ]
        long_gun = max((gun.long for gun in self.guns), default=0) > 18
        self.prowess = prowess(fighter)
        self.brawler = not self.guns or (not long_gun and self.prowess >= 4.5)
        self.quarry = min(
            battle.enemies(fighter), key=lambda enemy: (not enemy.up, gap(enemy.at, fighter.at)), default=None
        )
        closing = self.brawler or self.quarry is None or self.quarry.hidden or self.quarry.helpless
        self.stand_off = 0 if closing else min(max(gun.short for gun in self.guns), 16)
        self.distance = self._distance()

    def _distance(self) -> Callable[[Point], float]:
        if self.quarry is None:
            return lambda _point: 0.0
        x, y, z = self.quarry.at
        # Enemies who stand close together share a field, which is the costly part.
        goal = Point(x, y, z) if z else Point(round(x / _GRID) * _GRID, round(y / _GRID) * _GRID)
        mobility = gaits(self.fighter, "walk", self.fighter.profile.m)[-1].mobility
        return distance_field(self.battle.terrain, goal, mobility)

    def progress(self, point: Point) -> float:
        """The part of a place's worth that needs no line of sight."""
        patience = 1 + self.battle.state.round / 5
        pull = (0.09 if self.brawler else 0.05) * patience * self.temper.ground
        far = self.distance(point)
        value = -pull * max(far - self.stand_off, 0) - 0.012 * patience * self.temper.ground * far
        value -= 0.1 * sum(within(point, friend, 2) for friend in self.friends if abs(friend.x - point.x) < 3)
        value -= 0.15 * sum(within(point, at, radius) for at, radius in self.traps)
        return value - (0.08 if point.z and self.battle.terrain.ledge(point, 1) else 0)

    def prospects(self, point: Point, guns: list[Gun]) -> tuple[float, float]:
        """The best shot that he would have from a place, and the danger that he would be in."""
        battle, fighter = self.battle, self.fighter
        best = danger = 0.0
        for enemy, theirs in self.enemies:
            distance = gap(point, enemy.at)
            if enemy.alert and not enemy.device and distance <= allowance(enemy, "charge"):
                danger += 0.12 * max(0.0, min(4.0, prowess(enemy) + 1 - self.prowess))
            exposed = battle.sight(enemy, point)
            if exposed is Cover.BLOCKED:
                continue
            if enemy.alert and not enemy.foes:
                danger += _fire(enemy, theirs, distance, exposed) * (
                    1 if enemy.condition == "standing" else 0.4
                )
            if guns and not (enemy.hidden or enemy.foes):
                cover = battle.sight(fighter, enemy.at, point)
                shot = 0 if cover is Cover.BLOCKED else _fire(fighter, guns, distance, cover)
                best = max(best, shot * (0.3 if enemy.device else 1))
        return best, danger

    def worth(self, point: Point, guns: list[Gun]) -> float:
        shot, danger = self.prospects(point, guns)
        caution = 0.5 / (1 + self.battle.state.round / 8) * (0.6 if self.fighter.armour else 1)
        return 1.3 * shot * self.temper.shooting - caution * danger * self.temper.safety

    def guns_after(self, destination: Destination) -> list[Gun]:
        running = destination.go.pace == "run" and not self.fighter.has("classic.hip-shooting")
        return [] if running or destination.gait.busy or crawls(self.fighter) else self.moving_guns


def best_move(outlook: Outlook, *, must_move: bool = False) -> Go | None:
    """None if he is best where he is."""
    battle, fighter = outlook.battle, outlook.fighter
    options = [(outlook.progress(each.go.to), each) for each in destinations(battle, fighter)]
    options.sort(key=lambda each: -each[0])
    slow = [each for each in options if each[1].go.pace != "run"]
    fast = [each for each in options if each[1].go.pace == "run"]
    weighed = [*slow[: _WEIGHED * (1 if outlook.temper.ground else 3)], *fast[:_WEIGHED]]
    rated = [(value + outlook.worth(each.go.to, outlook.guns_after(each)), each) for value, each in weighed]
    here = outlook.progress(fighter.at) + outlook.worth(fighter.at, [] if crawls(fighter) else outlook.guns)
    for value, each in sorted(rated, key=lambda pair: -pair[0]):
        if value <= here + 0.01 and not must_move:
            break
        if completes(battle, fighter, each):
            may_hide = each.go.pace == "walk" or (each.go.pace == "run" and fighter.has("classic.dive"))
            idle = may_hide and not outlook.prospects(each.go.to, outlook.guns_after(each))[0]
            hides = idle and any(enemy.alert for enemy, _ in outlook.enemies)
            return replace(each.go, hide=hides and not giveaway(battle, fighter, each.go.to, False))
    return None
