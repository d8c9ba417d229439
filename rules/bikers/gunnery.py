"""Shooting at a bike and from one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.bikers.bikes import Seat, drives, seat_of
from rules.bikers.courses import Course, Strides
from rules.bikers.damage import CALLED_SHOT
from rules.bikers.tables import Skid, Speed
from rules.classic import hooks
from rules.classic.aiming import line_up, look, nearer_target, reach_of, unable, unready
from rules.classic.battle import FRONT_ARC, Battle, Shot, gap, within
from rules.classic.firing import discharge, targets
from rules.classic.hooks import Aim
from rules.classic.options import shot_worth
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Weapon
from rules.core.events import Modifier
from rules.core.geometry import Point, in_arc

SPEED, DRIVE_BY = "bikers.speed", "bikers.drive-by"
_OWN_BLAST = 3
_EVERY = 3
"""The steps between the moments that are weighed for a drive-by."""


class Moment(NamedTuple):
    worth: float
    step: int
    shot: Shot


def preoccupied(fighter: Fighter) -> bool:
    """Whether a skid has left him no time to shoot or fight."""
    return seat_of(fighter).skid >= (Skid.NOBODY_SHOOTS if fighter.carried_by else Skid.RIDER_BUSY)


def usable_at(fighter: Fighter, weapon: Weapon, speed: Speed) -> bool:
    steady = weapon.kind == "grenade" or (weapon.kind == "basic" and fighter.has("bikers.gunner"))
    return weapon.kind == "pistol" or (steady and speed < Speed.FAST)


@hooks.MOUNTED_FIRE.add
def _hands_full(fighter: Fighter, weapon: Weapon) -> str | None:
    if preoccupied(fighter):
        return f"{fighter.name} is too busy with the skid to shoot."
    if usable_at(fighter, weapon, seat_of(fighter).speed):
        return None
    if usable_at(fighter, weapon, Speed.SLOW):
        return f"At Fast, {fighter.name} can fire only pistols."
    return f"{fighter.name} cannot fire the {weapon.name} from a bike: only pistols and grenades."


@hooks.HIT_MODIFIER.add
def _moving_target(_battle: Battle, shot: Shot) -> Modifier | None:
    if not (shot.target and shot.target.mounted) or (speed := seat_of(shot.target).speed) <= Speed.SLOW:
        return None
    return Modifier(SPEED, 1 - speed, f"target at {speed.label}")


@hooks.HIT_MODIFIER.add
def _at_the_rider(_battle: Battle, shot: Shot) -> Modifier | None:
    called = CALLED_SHOT in shot.mode.rules and not shot.shooter.has("classic.crack-shot")
    return Modifier(CALLED_SHOT, -2, "called shot") if called else None


@hooks.MOUNTED_AIM.add
def _from_the_saddle(shot: Shot) -> list[Modifier]:
    shooter, seat = shot.shooter, seat_of(shot.shooter)
    sharp = seat.speed > Speed.SLOW and shooter.has("bikers.sharpshooter")
    shot.rules += ("bikers.sharpshooter",) * sharp
    possible = [
        Modifier(SPEED, -(seat.speed > Speed.SLOW and not sharp), f"riding at {seat.speed.label}"),
        Modifier("bikers.gunner", -(shot.weapon.kind == "basic"), "Gunner"),
        Modifier(DRIVE_BY, -(seat.attack == "drive-by"), "drive-by"),
    ]
    return [modifier for modifier in possible if modifier.value]


@hooks.AIMS.add
def _called_shot(weapon: Weapon, mode: Mode, target: Fighter) -> Aim | None:
    precise = weapon.kind in ("pistol", "basic") and not mode.template and "classic.pellets" not in mode.rules
    return Aim(CALLED_SHOT, "at the rider") if precise and drives(target) else None


def _fit_for_drive_by(shot: Shot) -> bool:
    in_own_blast = shot.mode.template in ("blast", "cloud") and shot.sighting.distance < _OWN_BLAST
    return shot.mode.effect != "smoke" and not in_own_blast and not (shot.target and shot.target.foes)


def _shots(
    battle: Battle, shooter: Fighter, seat: Seat, poses: Iterable[tuple[int, Point, float]], mark: Fighter
) -> Iterator[Moment]:
    """The first of each legal shot that he would have. A pose is a step, and the bike's place and heading."""
    guns = [
        (weapon, mode)
        for weapon in shooter.weapons
        if not unready(battle, weapon) and usable_at(shooter, weapon, seat.speed)
        for mode in weapon.modes
        if "classic.placed" not in mode.rules
    ]
    reach = max((reach_of(shooter, *gun) for gun in guns), default=-1)
    riding, seen = shooter.model_copy(update={"extras": {"seat": seat}}), set()
    for step, at, heading in poses:
        facing = heading + 180 * bool(shooter.carried_by)
        if not (within(at, mark.at, reach) and in_arc(at, facing, FRONT_ARC, mark.at)):
            continue
        riding.at, riding.facing = at, facing % 360
        sighting = look(battle, riding, mark.at)
        for weapon, mode in guns:
            shot = sighting and line_up(battle, riding, weapon, mode, mark, sighting)
            if (
                not shot
                or not _fit_for_drive_by(shot)
                or (key := (weapon.rule, mode.name, shot.needs)) in seen
            ):
                continue
            if not nearer_target(battle, shot):
                seen.add(key)
                yield Moment(shot_worth(battle, shot), step, shot)


def _moments(
    battle: Battle, shooter: Fighter, path: Strides, speed: Speed, mark: Fighter
) -> Iterator[Moment]:
    poses = ((step, path.steps[step].at, path.headings[step]) for step in range(1, len(path.steps), _EVERY))
    return _shots(battle, shooter, Seat(speed=speed, attack="drive-by"), poses, mark)


def worth_after(battle: Battle, shooter: Fighter, course: Course, mark: Fighter) -> float:
    """Of the best shot that he would have at the end of a ride, in the shooting phase."""
    shots = _shots(battle, shooter, Seat(speed=course.speed), [(0, course.end, course.facing)], mark)
    return max((each.worth for each in shots), default=0)


def best_moment(
    battle: Battle, shooter: Fighter, path: Strides, speed: Speed, victim: str | None
) -> Moment | None:
    """When in a ride he would best fire: at the victim if he can, and otherwise at one of the nearest."""
    if unable(shooter) or shooter.turn.busy:
        return None
    marks = [
        enemy for enemy in battle.enemies(shooter) if enemy.up and not (enemy.hidden or enemy.carried_by)
    ]
    marks.sort(key=lambda enemy: gap(path.steps[len(path.steps) // 2].at, enemy.at))
    named = [battle.fighter(victim)] if victim else []
    for among in (named, marks[:3]):
        found = [
            each for mark in among for each in _moments(battle, shooter, path, speed, mark) if each.worth
        ]
        if found:
            return max(found, key=lambda moment: moment.worth)
    return None


def drive_by(battle: Battle, shooter: Fighter, mark: Fighter | None) -> None:
    """He fires all the shots that he has, from where the bike is now."""
    if not shooter.mounted:
        return
    seat = seat_of(shooter)
    seat.attack = "drive-by"
    while legal := [each for each in targets(battle, shooter) if _fit_for_drive_by(each.shot)]:
        order, shot = max(legal, key=lambda each: (each.shot.target is mark, shot_worth(battle, each.shot)))
        discharge(battle, shooter, order)
        hooks.ORDERED_SHOT.all(battle, shooter, shot.weapon, shot.mode)
    seat.attack = ""
    if shooter.turn.shots:
        shooter.turn.busy = "made a drive-by this turn"
    elif shooter.present:
        battle.log(DRIVE_BY, f"{shooter.name} gets no shot on the way past.")
