"""The shooting phase: checking an order to fire, and finding the shots that a fighter has."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.classic import hooks
from rules.classic.actions import Shoot
from rules.classic.aftermath import settle
from rules.classic.aiming import aim, another_shot, cannot_fire, is_marksman, nearer_target
from rules.classic.battle import Battle, Shot, gap, in_front, within
from rules.classic.profiles import Mode
from rules.classic.shooting import SPREAD_RANGE, fire
from rules.classic.state import Fighter
from rules.core.errors import RefusalError
from rules.core.names import counted


class Target(NamedTuple):
    order: Shoot
    shot: Shot


def _aimed(mode: Mode, rule: str) -> Mode:
    return mode.model_copy(update={"rules": (*mode.rules, rule)})


def check_shot(battle: Battle, fighter: Fighter, order: Shoot) -> list[Shot]:
    """The shot and those of its spread. Anything illegal is refused."""
    if not 0 <= order.weapon < len(fighter.weapons):
        raise RefusalError(f"{fighter.name} has no such weapon.")
    weapon = fighter.weapons[order.weapon]
    if not 0 <= order.mode < len(weapon.modes):
        raise RefusalError(f"{fighter.name}'s {weapon.name} has no such setting.")
    if reason := cannot_fire(battle, fighter, order.weapon):
        raise RefusalError(reason)
    mode = weapon.modes[order.mode]
    if (order.spread or order.dice) and not mode.sustained:
        raise RefusalError(f"{fighter.name}'s {weapon.label(mode)} has no sustained fire.")
    if order.dice is not None and not 0 <= order.dice <= mode.sustained:
        dice = counted(mode.sustained, "sustained fire die", "sustained fire dice")
        raise RefusalError(f"{fighter.name}'s {weapon.name} has {dice}.")
    if order.dice == 0:
        mode = mode.model_copy(update={"sustained": 0})
    if order.aim:
        mark = battle.fighter(order.target) if isinstance(order.target, str) else None
        aims = hooks.AIMS.all(weapon, mode, mark) if mark and mark.mounted and not order.spread else []
        if all(each.rule != order.aim for each in aims):
            raise RefusalError(f"{fighter.name}'s {weapon.label(mode)} cannot be aimed like that.")
        mode = _aimed(mode, order.aim)
    shots: list[Shot] = []
    for target in (order.target, *order.spread):
        shot = aim(
            battle, fighter, weapon, mode, battle.fighter(target) if isinstance(target, str) else target
        )
        if isinstance(shot, str):
            raise RefusalError(shot)
        if shots and shot.target and not within(shots[0].at, shot.at, SPREAD_RANGE):
            raise RefusalError(f'{shot.target.name} is more than {SPREAD_RANGE}" from the first target.')
        shots.append(shot)
    if nearer := nearer_target(battle, shots[0]):
        raise RefusalError(f"{fighter.name} must shoot {nearer.name}, who is closer and no harder to hit.")
    return shots


def shoot(battle: Battle, fighter: Fighter, order: Shoot) -> None:
    if battle.state.phase != "shooting":
        raise RefusalError("Shooting comes after the movement phase.")
    discharge(battle, fighter, order)
    settle(battle)


def discharge(battle: Battle, fighter: Fighter, order: Shoot) -> None:
    """Take one of his turn's shots, in whatever phase. What it causes is left to be settled."""
    shot, *spread = check_shot(battle, fighter, order)
    rules = ["classic.closest-target"]
    if is_marksman(fighter, shot.weapon):
        rules = ["classic.marksman"]
    if fighter.turn.shots and (extra := another_shot(fighter, order.weapon)):
        rules.append(extra)
    shot.rules = (*shot.rules, *rules)
    fighter.turn.shots.append(order.weapon)
    fire(battle, shot, spread=spread, dice=order.dice)


def ready_weapons(battle: Battle, fighter: Fighter) -> list[int]:
    """Those he could fire now, leaving out the second of two that are alike."""
    ready: list[int] = []
    for index, weapon in enumerate(fighter.weapons):
        if weapon.kind != "close" and not cannot_fire(battle, fighter, index):
            ready += [] if any(fighter.weapons[other] == weapon for other in ready) else [index]
    return ready


def targets(battle: Battle, fighter: Fighter) -> Iterator[Target]:
    """Every legal shot at one model, the nearest first."""
    ready = ready_weapons(battle, fighter)
    if not ready:
        return
    marks = [
        other
        for other in battle.present()
        if other.side != fighter.side and not other.hidden and in_front(fighter, other.at)
    ]
    for mark in sorted(marks, key=lambda other: gap(fighter.at, other.at)):
        if not battle.sees(fighter, mark):
            continue
        for index in ready:
            weapon = fighter.weapons[index]
            for number, mode in enumerate(weapon.modes):
                shot = aim(battle, fighter, weapon, mode, mark)
                if not isinstance(shot, str) and not nearer_target(battle, shot):
                    yield Target(Shoot(fighter.id, mark.id, index, number), shot)
                for rule, _ in hooks.AIMS.all(weapon, mode, mark) if mark.mounted else ():
                    shot = aim(battle, fighter, weapon, _aimed(mode, rule), mark)
                    if not isinstance(shot, str) and not nearer_target(battle, shot):
                        yield Target(Shoot(fighter.id, mark.id, index, number, aim=rule), shot)
