"""Choosing where to stand: what a place lets a fighter do, what it exposes him to, and how far on it is."""

import math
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
from rules.classic.missions import mission_of
from rules.classic.odds import rough_hit_chance
from rules.classic.profiles import Mode
from rules.classic.routes import allowance, crawls, gaits
from rules.classic.state import Fighter, Weapon
from rules.core.geometry import Point, bearing
from rules.core.paths import distance_field
from rules.core.sight import Cover
from rules.players.classic.cult import leash

_WEIGHED = 14
_GRID = 4
_SHOT = 1.3
_PRIZE = 2.5
"""A shot at the scenario's target, against 1 for any other."""
_ERRAND = 0.22
"""An inch gained toward a place that the scenario sends him to."""
_OBJECTIVE_RANGE = 12
_SPOTTED = (0.5, 0.3, 0.1)
"""The risk of standing right by a sentry, by the cover from him."""
_SENTRY_SIGHT = 14
_SPRUNG_TRAP = 0.3
_TRAP_EXPOSURE = (1.0, 0.5, 0.4, 0.3)
"""By the cover that he would have from it."""
_RESTLESSNESS = 0.01
"""How much better a place must be to be worth moving to."""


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


def guns_of(battle: Battle, fighter: Fighter) -> list[Gun]:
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


def may_move_and_fire(fighter: Fighter, weapon: Weapon) -> bool:
    return not moves_or_shoots(weapon) or fighter.has("classic.bulging-biceps")


def rough_fire(shooter: Fighter, guns: list[Gun], distance: float, cover: Cover) -> float:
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
        self.guns = guns_of(battle, fighter)
        self.moving_guns = [gun for gun in self.guns if may_move_and_fire(fighter, gun.weapon)]
        self.enemies = [(enemy, guns_of(battle, enemy)) for enemy in threats(battle, fighter)]
        self.friends = [friend.at for friend in battle.friends(fighter)]
        self.traps = [
            (other, radius)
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
        self.goal = mission_of(battle).goal(battle, fighter) if temper.ground else None
        self.prize = self.goal and self.goal.target
        if self.goal:
            shoots = self.prize and self.guns and (self.prize.device or not self.brawler)
            self.stand_off = min(max(gun.short for gun in self.guns), _OBJECTIVE_RANGE) if shoots else 0
        # Before the alarm, a shot at anything but the objective only brings the reinforcements.
        self.creeping = battle.state.quiet and self.goal is not None
        self.distance = self._distance()
        self.leash = leash(battle, fighter)

    def _distance(self) -> Callable[[Point], float]:
        mark = self.goal or self.quarry
        if mark is None:
            return lambda _point: 0.0
        x, y, z = mark.at
        # Distant enemies who stand close together share a field, which is the costly part.
        far = not z and gap(mark.at, self.fighter.at) > 16
        goal = Point(round(x / _GRID) * _GRID, round(y / _GRID) * _GRID) if far else mark.at
        mobility = gaits(self.fighter, "walk", self.fighter.profile.m)[-1].mobility
        return distance_field(self.battle.terrain, goal, mobility)

    def progress(self, point: Point) -> float:
        """The part of a place's worth that needs no line of sight."""
        patience = 1 + self.battle.state.round / 5
        eager = _ERRAND if self.goal and not self.prize else 0.08 if self.brawler or self.goal else 0.03
        pull = eager * patience * self.temper.ground
        far = self.distance(point)
        value = -pull * max(far - self.stand_off, 0) - 0.007 * patience * self.temper.ground * far
        value -= 0.1 * sum(within(point, friend, 2) for friend in self.friends if abs(friend.x - point.x) < 3)
        if self.leash:
            value -= self.leash(point)
        return value - (0.08 if point.z and self.battle.terrain.ledge(point, 1) else 0)

    def trap_danger(self, point: Point) -> float:
        return sum(
            _SPRUNG_TRAP * _TRAP_EXPOSURE[self.battle.sight(trap, point)]
            for trap, radius in self.traps
            if within(point, trap.at, radius)
        )

    def prospects(self, point: Point, guns: list[Gun]) -> tuple[float, float]:
        """The best shot that he would have from a place, and the danger that he would be in."""
        battle, fighter = self.battle, self.fighter
        best, danger = 0.0, self.trap_danger(point)
        for enemy, theirs in self.enemies:
            distance = gap(point, enemy.at)
            if enemy.alert and not (enemy.device or self.creeping) and distance <= allowance(enemy, "charge"):
                danger += 0.12 * max(0.0, min(4.0, prowess(enemy) + 1 - self.prowess))
            exposed = battle.sight(enemy, point)
            if exposed is Cover.BLOCKED:
                continue
            if self.creeping:
                danger += _SPOTTED[exposed] * max(0.0, 1 - distance / _SENTRY_SIGHT) * enemy.alert
            elif enemy.alert and not enemy.foes:
                danger += rough_fire(enemy, theirs, distance, exposed) * (
                    1 if enemy.condition == "standing" else 0.4
                )
            if guns and not (enemy.hidden or enemy.foes or self.creeping):
                cover = battle.sight(fighter, enemy.at, point)
                shot = 0 if cover is Cover.BLOCKED else rough_fire(fighter, guns, distance, cover)
                best = max(best, shot * (0.3 if enemy.device else 1))
        return max(best, self.shot_at_prize(point, guns)), danger

    def shot_at_prize(self, point: Point, guns: list[Gun]) -> float:
        prize = self.prize
        if not prize or not guns or prize.hidden or prize.foes:
            return 0.0
        cover = self.battle.sight(self.fighter, prize.at, point)
        return (
            0.0
            if cover is Cover.BLOCKED
            else _PRIZE * rough_fire(self.fighter, guns, gap(point, prize.at), cover)
        )

    def worth(self, point: Point, guns: list[Gun]) -> float:
        return self.weigh(*self.prospects(point, guns))

    def weigh(self, shot: float, danger: float) -> float:
        caution = 1.2 / (1 + self.battle.state.round / 5) * (0.6 if self.fighter.armour else 1)
        return _SHOT * shot * self.temper.shooting - caution * danger * self.temper.safety

    def at_best(self, point: Point, guns: list[Gun]) -> float:
        """The most that a place could be worth, found without tracing a line of sight."""
        nearest = min((gap(point, enemy.at) for enemy, _ in self.enemies), default=math.inf) if guns else 0
        best = rough_fire(self.fighter, guns, nearest, Cover.NONE)
        if self.prize:
            best = max(best, _PRIZE * rough_fire(self.fighter, guns, gap(point, self.prize.at), Cover.NONE))
        return _SHOT * self.temper.shooting * best

    def guns_after(self, destination: Destination) -> list[Gun]:
        running = destination.go.pace == "run" and not self.fighter.has("classic.hip-shooting")
        return [] if running or destination.gait.busy or crawls(self.fighter) else self.moving_guns


def best_move(outlook: Outlook) -> Go | None:
    """None if he is best where he is."""
    battle, fighter = outlook.battle, outlook.fighter
    options = [(outlook.progress(each.go.to), each) for each in destinations(battle, fighter)]
    options.sort(key=lambda each: -each[0])
    slow = [each for each in options if each[1].go.pace != "run"]
    fast = [each for each in options if each[1].go.pace == "run"]
    most = _WEIGHED if outlook.temper.ground else len(options)
    if not outlook.temper.shooting:
        if not giveaway(battle, fighter, fighter.at, False):
            return None
        hideouts = [each for each in slow if not giveaway(battle, fighter, each[1].go.to, False)]
        slow, fast = (hideouts, []) if hideouts else (slow, fast)
    here = outlook.worth(fighter.at, [] if crawls(fighter) else outlook.guns)
    best, chosen = outlook.progress(fighter.at) + here + _RESTLESSNESS, None
    for progress, each in (*slow[:most], *fast[:most]):
        guns = outlook.guns_after(each)
        if progress + outlook.at_best(each.go.to, guns) > best:
            value = progress + outlook.worth(each.go.to, guns)
            if value > best and completes(battle, fighter, each):
                best, chosen = value, each
    if chosen is None:
        return None
    go = chosen.go
    if outlook.prize and outlook.shot_at_prize(go.to, outlook.guns_after(chosen)):
        return replace(go, facing=bearing(go.to, outlook.prize.at))
    may_hide = go.pace == "walk" or (go.pace == "run" and fighter.has("classic.dive"))
    idle = may_hide and not (
        outlook.temper.shooting and outlook.prospects(go.to, outlook.guns_after(chosen))[0]
    )
    hides = idle and (bool(outlook.traps) or any(enemy.alert for enemy, _ in outlook.enemies))
    return replace(go, hide=hides and not giveaway(battle, fighter, go.to, False))
