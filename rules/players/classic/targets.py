"""Choosing whom to shoot and whom to charge."""

from collections.abc import Callable
from dataclasses import replace

from rules.classic import hooks
from rules.classic.actions import Charge, Errand, Shoot
from rules.classic.aiming import aim
from rules.classic.battle import Battle, Shot, gap, within
from rules.classic.charging import cannot_charge
from rules.classic.contact import approach
from rules.classic.firing import targets
from rules.classic.grips import prowess
from rules.classic.missions import mission_of
from rules.classic.routes import allowance
from rules.classic.scenarios.errands import errand_to, homeward, landmarks
from rules.classic.scenarios.sentries import silent
from rules.classic.shooting import SPREAD_RANGE, forecast
from rules.classic.state import Fighter
from rules.classic.templates import RADIUS, teardrop

Rating = Callable[[Battle, Shot], float]

_PINNING = 0.3
"""What a hit that does no harm is worth, against 1 for a wound."""
_GUARDING = 4
"""A fighter with a job to do charges only those who are this near it."""
_SILENT_KILL = 2.5
"""The edge that makes a charge likely to fell a sentry before he can yell."""
_WORTH_THE_NOISE = 0.2
_WORST_RISK = 0.5
"""Of being run down by the one that he charges."""
_OBJECTIVE = 6
"""What the scenario's target is worth, against about 1 for a fighter."""


def prize(target: Fighter) -> float:
    if target.device:
        # Shooting a counter sets it off, so only a live gun is worth it.
        return 0.8 if any(not weapon.lost for weapon in target.weapons) else 0.0
    return (0.7 + min(target.value, 400) / 300) * (1 if target.up else 0.25)


def shot_value(battle: Battle, shot: Shot, prize: Callable[[Fighter], float] = prize) -> float:
    target, mode, shooter = shot.target, shot.mode, shot.shooter
    if target is None or mode.effect == "smoke":
        return 0.0
    if target.foes:
        return -1.0
    hit, harm = forecast(battle, shot)
    pins = _PINNING if target.condition == "standing" and not target.device else 0.05
    each = harm * (1 if mode.damage == "1" else 1.4) + hit * (0.4 if mode.effect else pins)
    goal = mission_of(battle).goal(battle, shooter)
    if goal and goal.target is target:
        if battle.state.quiet and harm < _WORTH_THE_NOISE and shot.long:
            return 0.0
        return (harm if target.device else each) * _OBJECTIVE * max(1, 1.7 * mode.sustained)
    if goal and battle.state.quiet and not silent(shot.weapon):
        return 0.0
    worth = prize(target)
    if mode.template:
        covers = teardrop(battle, shooter, shot.at) if mode.template == "flame" else None
        for other in battle.present():
            radius = RADIUS.get(mode.template, 0) - 0.5
            if other is not target and (covers(other.at) if covers else within(other.at, shot.at, radius)):
                worth += 0.6 * prize(other) * (-2 if other.side == shooter.side else 1)
    drawback = 0.85 if "classic.recharge" in mode.rules or mode.ammo in (6, "auto") else 1
    return each * worth * max(1, 1.7 * mode.sustained) * drawback


def best_shot(battle: Battle, fighter: Fighter, rate: Rating = shot_value) -> Shoot | None:
    rated = [(rate(battle, shot), order, shot) for order, shot in targets(battle, fighter)]
    if not rated:
        return None
    value, order, shot = max(rated, key=lambda each: each[0])
    if value <= (0.12 if fighter.hidden else 0):
        return None
    if shot.mode.sustained > 1:
        beside = [
            other.id
            for other in battle.enemies(fighter)
            if other is not shot.target
            and other.up
            and not other.foes
            and within(other.at, shot.at, SPREAD_RANGE)
            if isinstance(aim(battle, fighter, shot.weapon, shot.mode, other), Shot)
        ]
        return replace(order, spread=tuple(beside[:1]))
    return order


def wanted_errand(battle: Battle, fighter: Fighter) -> Errand | None:
    """Loot or a captive within reach, or the way out if that is where he is bound."""
    state = battle.state
    goal = mission_of(battle).goal(battle, fighter) if state.markers or state.exit else None
    if goal is None or goal.target:
        return None
    for landmark in landmarks(battle, fighter):
        wanted = landmark.task != "exit" or homeward(battle, fighter)
        if wanted and (found := errand_to(battle, fighter, landmark)):
            return found[0]
    return None


def best_charge(battle: Battle, fighter: Fighter) -> Charge | None:
    """The most promising charge that is sure to arrive, if any is better than standing off."""
    budget = allowance(fighter, "charge")
    near = [enemy for enemy in battle.enemies(fighter) if gap(fighter.at, enemy.at) <= budget]
    goal = mission_of(battle).goal(battle, fighter) if near else None
    if goal:
        near = [enemy for enemy in near if enemy is goal.target or within(enemy.at, goal.at, _GUARDING)]
    if not near or (goal and not goal.target and wanted_errand(battle, fighter)):
        return None
    own = prowess(fighter) + 1
    armed = any(weapon.kind != "close" and not weapon.lost for weapon in fighter.weapons)
    needed = 2.5 if fighter.carries("heavy", "special") and armed else 0.5 if armed else -1.0
    if battle.state.quiet:
        needed = max(needed, _SILENT_KILL)
    rated = []
    for enemy in near:
        risk = hooks.FENDING_ODDS.first(fighter, enemy) or 0 if enemy.mounted else 0
        if risk <= _WORST_RISK and not cannot_charge(battle, fighter, enemy):
            edge = own + 2 * len(enemy.foes) - prowess(enemy) + enemy.mounted
            if edge >= needed and (enemy.alert or not enemy.foes):
                rated.append((min(edge, 4) * prize(enemy), enemy))
    for _, enemy in sorted(rated, key=lambda each: -each[0]):
        if approach(battle, fighter, enemy, "charge", budget):
            return Charge(fighter.id, enemy.id)
    return None
