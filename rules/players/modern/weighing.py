"""What a shot, a charge or a place is worth to a fighter, in rough wounds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.core.engine import Action
from rules.core.fields import distance_field
from rules.core.geometry import Point, ahead, bearing
from rules.core.measure import gap
from rules.core.paths import Reach
from rules.core.sight import Cover
from rules.core.squares import level_of
from rules.modern.actions import Charge, Go
from rules.modern.aiming import guns, longest, marks, rival
from rules.modern.attack_options import can_aim_first, openings, runs
from rules.modern.battle import Battle
from rules.modern.charging import charge_chance
from rules.modern.commands import activation_for
from rules.modern.missions import mission_of
from rules.modern.move_options import threats, to_casket
from rules.modern.prospects import fight_worth, harm, ranked_grips, shot_worth, to_hit
from rules.modern.routes import crosses_danger, mobility_of, survey
from rules.modern.state import ACTIONS, Fighter

_WEIGHED = 6
_EXPOSURE = (1.0, 0.65, 0.4, 0.0)


class Temper(NamedTuple):
    fighting: float = 1
    loot: float = 1
    safety: float = 1


class Plan(NamedTuple):
    worth: float
    action: Action


def prize(battle: Battle, fighter: Fighter, target: Fighter) -> float:
    """How much a wound on that target matters."""
    if target.role == "monster":
        return 2.5
    if target.role != "fighter":
        return 0.5 if gap(fighter.at, target.at) <= 7 else 0.1
    return 0.4 if target.condition == "down" else 1.3 if target.rank in ("leader", "champion") else 1


def best_shot(battle: Battle, fighter: Fighter) -> Plan | None:
    """Aimed, if he has an action to spare for it."""
    plans = []
    for best, *_ in openings(battle, fighter, most=3):
        shot, target = best.shot, best.shot.target
        assert target is not None
        twice = "fast-shot" in fighter.skills and best.actions == 1 < activation_for(battle, fighter).actions
        aims = can_aim_first(battle, fighter, best) and not twice
        worth = (
            best.worth * 1.8
            if twice
            else max(best.worth, shot_worth(battle, shot, 1))
            if aims
            else best.worth
        )
        pins = (
            0.15 * to_hit(fighter.profile.bs, shot.bonus) * (target.ready and target.condition == "standing")
        )
        sure = 0.75 if rival(battle, shot) else 1
        plans.append(
            Plan(sure * (worth + pins) * prize(battle, fighter, target), replace(best.order, aim=aims))
        )
    return max((plan for plan in plans if plan.worth > 0), key=lambda plan: plan.worth, default=None)


def _blows(battle: Battle, fighter: Fighter, target: Fighter, charging: bool) -> float:
    return fight_worth(battle, fighter, ranked_grips(battle, fighter, target, charging)[0], target, charging)


def best_charge(battle: Battle, fighter: Fighter) -> Plan | None:
    plans = []
    for target, run in runs(battle, fighter, most=2):
        if target.condition == "down":
            worth = 1.1
        else:
            dealt = _blows(battle, fighter, target, True)
            taken = _blows(battle, target, fighter, False) if target.creature else 0.5
            worth = 1.3 * dealt * prize(battle, fighter, target) - taken * max(
                0.2, 1 - dealt / max(1, target.wounds)
            )
        odds = charge_chance(fighter, run)
        plans.append(Plan(odds * worth - 0.2 * (1 - odds), Charge(fighter.id, target.id)))
    return max(plans, key=lambda plan: plan.worth, default=None)


def _casket_for(battle: Battle, fighter: Fighter) -> Fighter | None:
    """The nearest that no two friends are nearer to."""
    friends = [
        each for each in battle.fielded(fighter.side) if each is not fighter and each.condition != "down"
    ]
    for casket in sorted(battle.neutral("casket"), key=lambda each: math.dist(each.at, fighter.at)):
        distance = math.dist(casket.at, fighter.at)
        if not any(math.dist(casket.at, each.at) < distance for each in friends):
            return casket
    return None


class Outlook:
    """A fighter's view of the places that he could move to."""

    def __init__(self, battle: Battle, fighter: Fighter, temper: Temper) -> None:
        self.battle, self.fighter, self.temper = battle, fighter, temper
        self.threats = threats(battle, fighter)[:2]
        self.monsters = battle.neutral("monster")
        self.targets = [
            each for each in marks(battle, fighter) if each.creature and each.condition != "down"
        ][:2]
        self.guns = [
            (
                mode,
                longest(battle, fighter, mode),
                [harm(battle, fighter, mode, each) for each in self.targets],
            )
            for _, _, mode in guns(fighter)
            if "unwieldy" not in mode.traits
        ]
        nearest = battle.nearest(fighter.at, battle.neutral("casket"))
        self.casket = nearest if temper.loot > 1 else _casket_for(battle, fighter) if temper.loot else None
        quarry = next(iter(self.monsters or self.targets), None)
        reach = max((longest(battle, fighter, mode) for _, _, mode in guns(fighter)), default=0)
        self.hunts = quarry is not None and (
            self.casket is None or (bool(self.monsters) and temper.loot <= 1)
        )
        self.goal = quarry if self.hunts else self.casket
        self.standoff = min(reach * 0.6, 14) if self.hunts else 0
        fixed = self.goal is not None and self.goal is self.casket
        on_foot = mobility_of(battle, fighter)
        self.field = distance_field(battle.terrain, self.goal.at, on_foot) if self.goal and fixed else None

    def progress(self, point: Point) -> float:
        if self.goal is None:
            return 0
        if self.field:
            return -0.075 * self.temper.loot * self.field(point)
        return -0.04 * self.temper.fighting * max(self.standoff, math.dist(point, self.goal.at))

    def perils(self, point: Point) -> float:
        """From what lurks in the ground."""
        lurker = mission_of(self.battle).lies_in_wait(self.battle, point)
        peril = max(1, 6 - int(gap(lurker.at, point))) * 0.16 if lurker else 0
        if not level_of(point.z):
            reaches = (gap(each.at, point) / mission_of(self.battle).danger(each) for each in self.monsters)
            peril += sum(0.3 if share <= 0.75 else 0.1 for share in reaches if share <= 1)
        return peril * self.temper.safety

    def exposure(self, point: Point) -> float:
        views = (self.battle.sight(enemy, point) for enemy in self.threats)
        return 0.11 * self.temper.safety * sum(_EXPOSURE[view] for view in views)

    def fire(self, point: Point) -> float:
        """The best shot that he would have from there."""
        best = 0.0
        for number, target in enumerate(self.targets):
            distance = gap(point, target.at)
            able = [(mode, harms[number]) for mode, reach, harms in self.guns if distance <= reach]
            cover = self.battle.sight(point, target.at) if able else Cover.BLOCKED
            if cover is Cover.BLOCKED or (cover and target.prone):
                continue
            for mode, hurt in able:
                bonus = mode.accuracy[distance > mode.range[0]] - cover
                odds = 1 if "template" in mode.traits else to_hit(self.fighter.profile.bs, bonus)
                best = max(
                    best,
                    odds * (hurt * (1.67 * mode.rapid or 1) + 0.1) * prize(self.battle, self.fighter, target),
                )
        return best * self.temper.fighting

    def staying(self) -> float:
        at = self.fighter.at
        return self.progress(at) - self.perils(at) - self.exposure(at)

    def _places(self, budget: float) -> list[Point]:
        """Spots that are not out of the question, and the ends of straight moves toward and from his goal."""
        at, spots = self.fighter.at, self.battle.terrain.spots
        found = [spot.at for spot in spots if 0.25 < math.dist(spot.at, at) <= budget]
        heading = bearing(at, self.goal.at) if self.goal else 0
        lengths = {self.fighter.profile.m - 0.01, budget - 0.01} if self.field is None else ()
        return found + [ahead(at, heading + turn, length) for turn in (0, 40, -40, 180) for length in lengths]

    def _reachable(
        self, around: Reach, ranked: list[Point], least: float, most: float, count: int
    ) -> list[tuple[Point, float]]:
        """The first few whose cost is between those. Finding a cost is the slow part, so few are tried."""
        start, found = self.fighter.at, []
        tried = [at for at in ranked if least * 0.6 <= math.dist(at, start) <= most]
        for at in tried[: 3 * count]:
            cost = None if self.battle.in_the_way(self.fighter, at) else around.cost(at)
            if cost and least < cost <= most:
                found.append((at, cost))
                if len(found) == count:
                    break
        return found

    def moves(self) -> Iterator[Plan]:
        """Each is worth what it gains on staying, with the shot that would follow it."""
        battle, fighter = self.battle, self.fighter
        activation, single = activation_for(battle, fighter), fighter.profile.m
        both = activation.actions >= ACTIONS
        shoots = both and "shoot" not in activation.done and bool(self.guns)
        around = survey(battle, fighter, single * (1 + both))
        rough = {at: self.progress(at) - self.perils(at) for at in self._places(around.budget)}
        ranked = sorted(rough, key=rough.__getitem__, reverse=True)
        near = self._reachable(around, ranked, 0, single, _WEIGHED)
        far = self._reachable(around, ranked, single, around.budget, _WEIGHED // 2) if both else []
        if self.casket and (found := to_casket(battle, fighter, around, self.casket)):
            rough[found[0]] = 0.45 * self.temper.loot * (1 + (both and found[1] <= single)) - self.perils(
                found[0]
            )
            near.append(found)
        staying = self.staying()
        for at, cost in (*near, *far):
            once = cost <= single
            worth = rough[at] - self.exposure(at) - staying + (self.fire(at) if once and shoots else 0)
            if worth > 0 and not crosses_danger(battle, around, at, cost):
                yield Plan(worth, Go(fighter.id, at, "move" if once else "double"))
