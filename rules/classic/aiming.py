"""Who may shoot what at whom, and what the shot needs."""

from rules.classic import hooks
from rules.classic.battle import SMOKE_GEAR, Battle, Shot, Sighting, gap, in_front
from rules.classic.checks import held
from rules.classic.odds import LONGEST_SHOT
from rules.classic.profiles import Mode
from rules.classic.sights import take_aim
from rules.classic.state import Fighter, Weapon
from rules.core.events import Modifier
from rules.core.geometry import EPSILON, Point, inches
from rules.core.sight import Cover

FLAME_LENGTH = 8
RAPID_MOVE = 10
_COVER = {
    Cover.PARTIAL: Modifier("classic.cover", -1, "partial cover"),
    Cover.FULL: Modifier("classic.cover", -2, "cover"),
}


def unable(fighter: Fighter) -> str | None:
    """Why he can do nothing of his own accord, as in ``Kane <reason>``."""
    if fighter.condition == "down":
        return f"is {next((each.label for each in fighter.statuses.values() if not each.acts), 'down')}"
    if fighter.condition != "standing":
        return {"reserve": "is not on the table", "out": "is out of action"}.get(
            fighter.condition, f"is {fighter.condition}"
        )
    if fighter.device:
        return "runs itself"
    for status in fighter.statuses.values():
        if not status.acts or status.crawls:
            return f"is {status.label}"
    if fighter.broken:
        return "is broken"
    if fighter.foes:
        return "is in hand-to-hand"
    return None


def unready(battle: Battle, weapon: Weapon) -> str | None:
    """Why a weapon cannot fire, whoever holds it."""
    if weapon.kind == "close":
        return "is for hand-to-hand"
    if weapon.lost:
        return f"is {weapon.lost}" if weapon.lost != "exploded" else "has exploded"
    return "is recharging" if battle.state.turn < weapon.ready_on else None


def moves_or_shoots(weapon: Weapon) -> bool:
    return weapon.kind == "heavy" or "classic.move-or-shoot" in weapon.modes[0].rules


def another_shot(fighter: Fighter, index: int) -> str | None:
    """The rule that lets him fire this weapon after the shots he has had."""
    shots, weapon = fighter.turn.shots, fighter.weapons[index]
    if all(shot == index for shot in shots):
        if weapon.kind not in ("pistol", "basic"):
            return None
        if fighter.has("classic.fast-shot") and len(shots) < fighter.attacks:
            return "classic.fast-shot"
        if (
            fighter.traits.get("classic.rapid-fire") == weapon.rule
            and len(shots) < 2
            and not fighter.turn.distance
        ):
            return "classic.rapid-fire"
    elif len(shots) == 1:
        first = fighter.weapons[shots[0]]
        if weapon.built_in and weapon.rule == first.rule:
            return weapon.rule
        pistols = weapon.kind == first.kind == "pistol" and fighter.hands == 2
        if pistols and fighter.has("classic.gunfighter") and not fighter.carries("basic", "special", "heavy"):
            return "classic.gunfighter"
    return None


def cannot_fire(battle: Battle, fighter: Fighter, index: int) -> str | None:
    """Why he cannot fire that weapon in his own shooting phase, as a sentence."""
    turn, weapon = fighter.turn, fighter.weapons[index]
    if hindrance := unable(fighter) or turn.busy:
        return f"{fighter.name} {hindrance} and cannot shoot."
    if weapon.kind == "grenade" and weapon.lost == "out of ammo":
        return f"{fighter.name}'s supply of {weapon.name} is used up."
    if reason := unready(battle, weapon):
        return f"{fighter.name}'s {weapon.name} {reason}."
    if fighter.mounted and (reason := hooks.MOUNTED_FIRE.first(fighter, weapon)):
        return reason
    if turn.pace == "run" and not fighter.has("classic.hip-shooting"):
        return f"{fighter.name} ran this turn and cannot shoot."
    if turn.pace == "run" and weapon.kind == "heavy":
        return f"{fighter.name} ran this turn and cannot fire the {weapon.name}."
    if turn.distance and moves_or_shoots(weapon) and not fighter.has("classic.bulging-biceps"):
        return f"{fighter.name} moved this turn and cannot fire the {weapon.name}."
    if turn.shots and not another_shot(fighter, index):
        return f"{fighter.name} has already fired this turn."
    return None


def ranges(shooter: Fighter, weapon: Weapon, mode: Mode) -> tuple[float, float]:
    """The ends of short and long range, before any skill."""
    if mode.range:
        return mode.range
    if mode.template == "flame":
        return FLAME_LENGTH, FLAME_LENGTH
    strength = (
        shooter.profile.s
        + shooter.has("classic.bionic-arm")
        - (shooter.has("classic.arm-wound") and not shooter.sound_arms)
    )
    thrown = 2 + 2 * max(1, min(5, strength))
    return thrown, thrown


def is_marksman(shooter: Fighter, weapon: Weapon) -> bool:
    return weapon.kind == "basic" and shooter.has("classic.marksman")


def reach_of(shooter: Fighter, weapon: Weapon, mode: Mode) -> float:
    return ranges(shooter, weapon, mode)[1] * (1.5 if is_marksman(shooter, weapon) else 1)


def look(battle: Battle, shooter: Fighter, at: Point, origin: Point | None = None) -> Sighting | None:
    """Measure from a shooter to a place. None if he cannot see a model there."""
    origin = origin or shooter.at
    cover = battle.sight(shooter, at, origin)
    if cover is Cover.BLOCKED:
        return None
    return Sighting(
        gap(origin, at), cover, False, bool(battle.state.clouds and battle.clouds_across(origin, at))
    )


def line_up(
    battle: Battle,
    shooter: Fighter,
    weapon: Weapon,
    mode: Mode,
    target: Fighter | None,
    sighting: Sighting,
    at: Point | None = None,
) -> Shot | None:
    """The shot with all its modifiers, or None if it is out of range."""
    short, long = ranges(shooter, weapon, mode)
    extreme = sighting.distance > long + EPSILON
    if extreme and sighting.distance > reach_of(shooter, weapon, mode) + EPSILON:
        return None
    is_long = sighting.distance > short + EPSILON
    at = at or (target.at if target else shooter.at)
    shot = Shot(
        shooter, weapon, mode, target, at, sighting, is_long, [], ("classic.marksman",) if extreme else ()
    )
    if weapon.attachments:
        take_aim(battle, shot, short)
    modifiers, is_long = shot.modifiers, shot.long
    if mode.to_hit[is_long]:
        reason = ("long range" if is_long else "short range") if mode.range else weapon.name
        modifiers.append(Modifier("classic.range", mode.to_hit[is_long], reason))
    if sighting.cover:
        modifiers.append(_COVER[sighting.cover])
    if sighting.fleeting:
        modifiers.append(Modifier("classic.overwatch", -1, "overwatch"))
    if sighting.smoke:
        modifiers.append(Modifier(held(shooter, *SMOKE_GEAR) or "classic.smoke-grenades", -1, "smoke"))
    if shooter.traits and battle.own_turn(shooter):
        if shooter.turn.pace == "run" and shooter.has("classic.hip-shooting"):
            modifiers.append(Modifier("classic.hip-shooting", -1, "Hip Shooting"))
        if shooter.turn.distance and moves_or_shoots(weapon) and shooter.has("classic.bulging-biceps"):
            modifiers.append(Modifier("classic.bulging-biceps", -1, "Bulging Biceps"))
    if shooter.mounted:
        modifiers += hooks.MOUNTED_AIM.first(shot) or ()
    if target:
        covered = target.last_distance if battle.own_turn(target) else target.turn.distance
        if covered >= RAPID_MOVE - EPSILON and not target.mounted:
            modifiers.append(Modifier("classic.rapid-target", -1, "rapid target"))
        if target.traits:
            if target.has("classic.small-target"):
                modifiers.append(Modifier("classic.small-target", -1, "small target"))
            if target.has("classic.large-target"):
                modifiers.append(Modifier("classic.large-target", 1, "large target"))
            if target.has("classic.evade") and not sighting.cover and target.alert:
                modifiers.append(Modifier("classic.evade", -1 if is_long else -2, "Evade"))
            modifiers += hooks.HIT_MODIFIER.all(battle, shot)
    return shot


def aim(battle: Battle, shooter: Fighter, weapon: Weapon, mode: Mode, target: Fighter | Point) -> Shot | str:
    """A shot as things stand, or a sentence that says why there is none."""
    victim, at = (target, target.at) if isinstance(target, Fighter) else (None, target)
    name = victim.name if victim else battle.square(at)
    if victim is None and mode.effect != "smoke":
        return "Only smoke can be aimed at a square: name an enemy."
    if victim and (not victim.present or victim.side == shooter.side):
        return f"{name} is not an enemy on the table."
    if victim and victim.carried_by:
        return f"{name} is riding behind {battle.fighter(victim.carried_by).name}. Shoot at the driver."
    if victim and victim.hidden:
        return f"{name} is hidden and cannot be shot at."
    if "classic.placed" in mode.rules and not (victim and victim.device):
        return f"{weapon.name.capitalize()} can only be placed on a structure, such as a defence counter."
    if not in_front(shooter, at):
        return f"{name} is outside {shooter.name}'s front arc. Turning is done in the movement phase."
    sighting = look(battle, shooter, at)
    if sighting is None:
        return f"{shooter.name} cannot see {name}."
    shot = line_up(battle, shooter, weapon, mode, victim, sighting, at)
    if shot is None:
        away, reach = inches(sighting.distance), inches(reach_of(shooter, weapon, mode))
        verb = "reach" if weapon.kind == "grenade" else "reaches"
        return f"{name} is {away} away; {shooter.name}'s {weapon.label(mode)} {verb} {reach}."
    if rolls_to_hit(mode) and shot.needs > LONGEST_SHOT:
        return f"{shooter.name} would need {shot.needs} to hit {name}; nothing above {LONGEST_SHOT} can hit."
    return shot


def rolls_to_hit(mode: Mode) -> bool:
    return mode.template != "flame" and "classic.placed" not in mode.rules


def draws_fire(fighter: Fighter) -> bool:
    """Whether the closest-target rule can force a shot at him."""
    return fighter.up and not fighter.hidden and not fighter.foes and not fighter.device


def nearer_target(battle: Battle, shot: Shot) -> Fighter | None:
    """The closest enemy, if he must be shot in place of this shot's target."""
    shooter = shot.shooter
    if shot.target is None or not rolls_to_hit(shot.mode) or is_marksman(shooter, shot.weapon):
        return None
    nearer = [
        (distance, enemy)
        for enemy in battle.enemies(shooter)
        if (distance := gap(shooter.at, enemy.at)) < shot.sighting.distance - EPSILON
        and draws_fire(enemy)
        and in_front(shooter, enemy.at)
    ]
    for _, enemy in sorted(nearer, key=lambda each: each[0]):
        sighting = look(battle, shooter, enemy.at)
        rival = sighting and line_up(battle, shooter, shot.weapon, shot.mode, enemy, sighting)
        if rival and rival.needs <= shot.needs:
            return enemy
    return None
