"""A turn ahead: what each enemy could do to a place once he has moved, and what could be done to him."""

import math
from typing import NamedTuple

from rules.classic.battle import Battle, gap, in_front
from rules.classic.recovery import HELP_RANGE, helper_near
from rules.classic.routes import allowance
from rules.classic.state import Fighter
from rules.core.geometry import Point, ahead, bearing
from rules.core.sight import Cover
from rules.players.classic.chances import Band, bands, duel
from rules.players.classic.positions import Gun, guns_of, rough_fire
from rules.players.classic.stakes import Stakes

_ENEMIES = 7
_FLANKS = (0, 65, -65)
_WATCHED = 4
_PINNING = 0.25
"""The turn that a pinned fighter loses, as a share of his worth."""
_MOVES_TO_FIRE = 0.8
"""How likely an enemy is to find the better place to shoot from."""
_FLUSHES_OUT = 0.35
"""How likely he is to find the place that shows up a hidden fighter."""
_CROWD = 0.6
"""Brings a rough count of hits on a friend to the scale of the rest."""


def _best(options: list[Band], distance: float, cover: Cover, moved: bool = False) -> float:
    best = 0.0
    for reach, by_cover, moving in options:
        if distance <= reach and by_cover[cover] > best and (moving or not moved):
            best = by_cover[cover]
    return best


def _readiness(battle: Battle, enemy: Fighter) -> float:
    """The chance that he is free to act in his next turn."""
    if not enemy.alert or enemy.broken:
        return 0.0
    if enemy.foes:
        return 0.25
    if enemy.condition == "standing":
        return 1.0
    return enemy.initiative / 6 if enemy.leader or helper_near(battle, enemy, HELP_RANGE) else 0.05


class Foe(NamedTuple):
    """One enemy, as one of our fighters sees him."""

    model: Fighter
    worth: float
    ready: float
    vantages: list[Point]
    """Where a move could take him. The first is straight at us."""
    incoming: list[Band]
    reach: float
    outgoing: list[Band]
    charge: float
    """What a charge by him would cost us."""
    busy: float
    """The sum of the squares of the shots that he has at our other fighters. He can take only one."""


class Foresight:
    def __init__(self, battle: Battle, fighter: Fighter, stakes: Stakes) -> None:
        self.battle, self.fighter, self.stakes = battle, fighter, stakes
        self.worth = stakes.worth(fighter)
        self.guns = guns_of(battle, fighter)
        self.range = max((gun.long for gun in self.guns), default=0)
        self._friends = [each for each in battle.friends(fighter) if each.up and not each.foes]
        others = [e for e in battle.present() if e.side != fighter.side and e.up and stakes.worth(e)]
        others.sort(key=lambda each: gap(each.at, fighter.at) - 12 * each.carries("heavy"))
        self.foes = [self._size_up(each) for each in others[:_ENEMIES]]

    def _size_up(self, enemy: Fighter) -> Foe:
        battle, fighter = self.battle, self.fighter
        ready, guns = _readiness(battle, enemy), guns_of(battle, enemy)
        incoming = bands(battle, enemy, guns, fighter, _PINNING) if ready else []
        pinning = _PINNING * ready * ("pinned" not in enemy.never and not enemy.device)
        charge = 0.0
        near = gap(enemy.at, fighter.at) <= allowance(enemy, "charge") + allowance(fighter, "run")
        if near and ready and not enemy.device:
            wins, loses = duel(battle, enemy, fighter)
            charge = max(0.0, wins * self.worth - loses * self.stakes.worth(enemy))
        return Foe(
            enemy,
            self.stakes.worth(enemy),
            ready,
            self._vantages(enemy) if ready > 0.3 and not enemy.device else [],
            incoming,
            max((band.reach for band in incoming), default=0),
            bands(battle, fighter, self.guns, enemy, pinning),
            charge,
            sum(self._draws_fire(enemy, guns, friend) ** 2 for friend in self._friends) if incoming else 0,
        )

    def _vantages(self, enemy: Fighter) -> list[Point]:
        terrain = self.battle.terrain
        nearest = min((each.at for each in (self.fighter, *self._friends)), key=lambda at: gap(at, enemy.at))
        heading = round(bearing(enemy.at, nearest) / 15) * 15
        ends = (ahead(enemy.at, heading + turn, enemy.profile.m) for turn in _FLANKS)
        return [end for end in ends if terrain.standable(end)]

    def _draws_fire(self, enemy: Fighter, guns: list[Gun], friend: Fighter) -> float:
        distance = gap(enemy.at, friend.at)
        if friend.hidden or all(distance > gun.long for gun in guns):
            return 0.0
        cover = self.battle.sight(enemy, friend.at)
        settled = friend.turn.moved or friend.turn.stays or friend.condition == "pinned"
        hits = 0 if cover is Cover.BLOCKED else rough_fire(enemy, guns, distance, cover)
        return _CROWD * hits * (1 if settled else 0.7)

    def shot(self, point: Point, moved: bool) -> tuple[float, Fighter | None]:
        """His best this turn, and at whom."""
        best, mark = 0.0, None
        for foe in self.foes:
            enemy, distance = foe.model, gap(point, foe.model.at)
            if enemy.hidden or enemy.foes or foe.worth * _best(foe.outgoing, distance, Cover.NONE) <= best:
                continue
            cover = self.battle.sight(self.fighter, enemy.at, point)
            if (value := foe.worth * _best(foe.outgoing, distance, cover, moved)) > best:
                best, mark = value, enemy
        return best, mark

    def lane(self, point: Point) -> tuple[float, Point | None]:
        """His best shot at an enemy who comes on, and where that would be."""
        best, mark = 0.0, None
        for foe in self.foes[:_WATCHED]:
            for at in foe.vantages[:1]:
                distance = gap(point, at)
                if foe.worth * _best(foe.outgoing, distance, Cover.NONE) > best:
                    cover = self.battle.sight(self.fighter, at, point)
                    if (value := foe.worth * _best(foe.outgoing, distance, cover)) > best:
                        best, mark = value, at
        return best, mark

    def danger(self, point: Point, among: list[Foe] | None = None) -> tuple[float, float]:
        """What standing there adds to the gang's losses next turn: in view, and if he manages to hide."""
        seen = hidden = 0.0
        sight = self.battle.sight
        for foe in self.foes if among is None else among:
            enemy, distance = foe.model, gap(point, foe.model.at)
            still = moved = flushed = 0.0
            if distance <= foe.reach:
                still = _best(foe.incoming, distance, sight(enemy, point))
            for at in foe.vantages if distance <= foe.reach + enemy.profile.m else ():
                away = gap(point, at)
                if _best(foe.incoming, away, Cover.NONE, True) > flushed:
                    cover = sight(enemy, point, at)
                    value = _best(foe.incoming, away, cover, True)
                    moved = max(moved, value)
                    if cover is Cover.NONE or away <= enemy.initiative:
                        flushed = max(flushed, value)
            harm = self.worth * (still + _MOVES_TO_FIRE * max(0.0, moved - still))
            added = math.sqrt(foe.busy + harm**2) - math.sqrt(foe.busy)
            if foe.charge and distance + abs(point.z - enemy.at.z) / 2 <= allowance(enemy, "charge"):
                added = max(added, foe.charge - math.sqrt(foe.busy) / 2)
            seen += foe.ready * added
            hidden += foe.ready * _FLUSHES_OUT * self.worth * flushed
        return seen, min(seen, hidden)

    def gauntlet(self, *path: Point) -> float:
        """What those on overwatch would do to him on the way."""
        return self.worth * sum(
            max(
                _best(foe.incoming, gap(at, foe.model.at), self.battle.sight(foe.model, at))
                * in_front(foe.model, at)
                for at in path
            )
            for foe in self.foes
            if foe.model.overwatch
        )
