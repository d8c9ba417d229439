"""What a shot would need, before any die is rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.events import Modifier
from rules.core.geometry import EPSILON, Point, ahead, bearing, flat_distance, in_arc, inches
from rules.core.measure import BASE, gap
from rules.core.sight import Cover
from rules.modern.battle import VISION_ARC, Battle
from rules.modern.missions import mission_of
from rules.modern.profiles import Mode
from rules.modern.state import Carried, Fighter

LAIR_PENALTY = -2


@dataclass(slots=True)
class Shot:
    shooter: Fighter
    carried: Carried
    number: int
    """Of the weapon's mode."""
    target: Fighter | None
    at: Point
    distance: float
    short: bool
    modifiers: list[Modifier]
    faced_by: Sequence[str] = ()
    """Who had the shooter in their front arc as he opened fire."""

    @property
    def mode(self) -> Mode:
        return self.carried.weapon.modes[self.number]

    @property
    def bonus(self) -> int:
        return sum(each.value for each in self.modifiers)

    @property
    def needs(self) -> int:
        return self.shooter.profile.bs - self.bonus


def guns(fighter: Fighter) -> Iterator[tuple[int, int, Mode]]:
    """Each loaded way to shoot: the weapon's number, the mode's number and the mode."""
    for index, carried in enumerate(fighter.weapons if fighter.profile.bs else ()):
        for number, mode in enumerate(carried.weapon.modes):
            if mode.shoots and carried.loaded(number):
                yield index, number, mode


def longest(battle: Battle, fighter: Fighter, mode: Mode) -> float:
    if "template" in mode.traits:
        return battle.figure("modern.template", "length")
    return fighter.profile.s * mode.throw or mode.range[1]


def is_area(mode: Mode) -> bool:
    return bool(mode.blast) or "smoke" in mode.traits or "template" in mode.traits


def marks(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Whatever he might shoot at, the nearest first."""
    if only := mission_of(battle).only_target(battle, fighter):
        return [only[0]]
    found = battle.enemies(fighter) + battle.neutral("lair", "frag trap")
    return sorted(found, key=lambda each: gap(each.at, fighter.at))


def distraction(battle: Battle, fighter: Fighter, target: Fighter | None) -> str | None:
    """Why he may not attack that, when the scenario allows him only one target."""
    only = mission_of(battle).only_target(battle, fighter)
    if only is None or only[0] is target:
        return None
    away = inches(gap(fighter.at, only[0].at))
    return f"{fighter.name} has bigger problems: the {only[0].name} is {away} away, and the only target."


def aim(
    battle: Battle,
    shooter: Fighter,
    carried: Carried,
    number: int,
    mark: Fighter | Point,
    origin: Point | None = None,
) -> Shot | str:
    """The shot, or why it cannot be taken. He is taken to have turned toward it."""
    mode, origin = carried.weapon.modes[number], origin or shooter.at
    target = mark if isinstance(mark, Fighter) else None
    at = mark.at if isinstance(mark, Fighter) else mark
    name, limit = target.name if target else battle.square(at), longest(battle, shooter, mode)
    distance = gap(origin, at)
    if target is None and not is_area(mode):
        return f"The {carried.weapon.name} must be aimed at a model, not at a square."
    if distance > limit + EPSILON:
        if target or "template" in mode.traits:
            weapon = carried.weapon.label(mode)
            return f"{name} is {inches(distance)} away; the {weapon} reaches {inches(limit)}."
        pulled = ahead(origin, bearing(origin, at), min(flat_distance(origin, at), limit + BASE))
        at, distance = battle.terrain.surface_below(pulled._replace(z=at.z)), limit
    cover = battle.sight(origin, at)
    if cover is Cover.BLOCKED:
        return f"{shooter.name} cannot see {name}."
    short = not mode.throw and distance <= mode.range[0] + EPSILON
    if "template" in mode.traits:
        return Shot(shooter, carried, number, target, at, distance, True, [])
    if target and target.prone and cover:
        return f"{name} is prone behind cover, and cannot be targeted."
    modifiers = [
        Modifier("modern.accuracy", mode.accuracy[not short], "short range" if short else "long range")
    ]
    if target is None:
        modifiers.append(Modifier("modern.blast", 0 if "smoke" in mode.traits else -2, "aimed at a point"))
    elif target.role == "frag trap":
        modifiers.append(Modifier("modern.frag-trap", -1 if short else -2, "small target"))
    elif target.role == "lair":
        modifiers.append(Modifier("modern.lairs", LAIR_PENALTY, "half submerged"))
    else:
        modifiers += [
            Modifier("modern.cover", -cover.value, f"{cover.name.lower()} cover"),
            Modifier("modern.to-hit", -bool(battle.foes(target)), "engaged"),
            Modifier("modern.to-hit", -(target.prone and not short), "prone"),
        ]
    if activation := battle.activation_of(shooter):
        modifiers.append(Modifier("modern.aim", int("aim" in activation.done), "aimed"))
        modifiers.append(Modifier("modern.steady-hands", activation.to_hit, "Steady Hands"))
    if shooter.condition == "pinned":
        modifiers.append(Modifier("modern.blind-fire", -2, "blind fire"))
    return Shot(shooter, carried, number, target, at, distance, short, [m for m in modifiers if m.value])


def rival(battle: Battle, shot: Shot, origin: Point | None = None) -> Shot | None:
    """The shot at a nearer enemy that target priority would have him take instead."""
    shooter, target, origin = shot.shooter, shot.target, origin or shot.shooter.at
    if target is None or "template" in shot.mode.traits or mission_of(battle).only_target(battle, shooter):
        return None
    heading = bearing(origin, shot.at)
    nearer = [
        (distance, each.id, each)
        for each in battle.enemies(shooter)
        if each.condition != "down" and (distance := gap(origin, each.at)) < shot.distance - EPSILON
        if shooter.prone or in_arc(origin, heading, VISION_ARC, each.at)
    ]
    for *_, enemy in sorted(nearer):
        other = aim(battle, shooter, shot.carried, shot.number, enemy, origin)
        if isinstance(other, Shot) and other.needs <= shot.needs:
            return other
    return None
