"""The shots, charges and fights that are open to a fighter, with their chances."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from rules.core.engine import Option
from rules.core.geometry import Point, inches
from rules.core.measure import gap
from rules.core.names import counted, either
from rules.modern.actions import Charge, Fight, Shoot
from rules.modern.aiming import Shot, aim, distraction, guns, longest, marks, rival
from rules.modern.battle import Battle
from rules.modern.charging import Run, charge_chance, plan_charge
from rules.modern.commands import activation_for, status_of
from rules.modern.fighting import in_reach, reach_to
from rules.modern.grips import Grip, attack_dice, grip_name
from rules.modern.prospects import ranked_grips, shot_chance, shot_worth
from rules.modern.shooting import at_risk
from rules.modern.state import ACTIONS, Fighter

_TARGETS = 6
_CHARGES = 4
_GRIPS = 3


class Opening(NamedTuple):
    order: Shoot
    shot: Shot
    actions: int
    worth: float


def openings(battle: Battle, fighter: Fighter, most: int = _TARGETS) -> Iterator[list[Opening]]:
    """For each of the nearest targets that he can shoot now, the ways to do it: the best first."""
    activation, status = activation_for(battle, fighter), status_of(battle, fighter)
    fast = "fast-shot" in fighter.skills
    usable = []
    for index, number, mode in guns(fighter) if status in ("active", "pinned") else ():
        cost = ACTIONS if status == "pinned" or "unwieldy" in mode.traits else 1
        if cost <= activation.actions and ("shoot" not in activation.done or (fast and cost == 1)):
            usable.append((index, number, cost, longest(battle, fighter, mode)))
    farthest = max((limit for *_, limit in usable), default=-1)
    for target in marks(battle, fighter):
        distance = gap(fighter.at, target.at)
        if not most or distance > farthest + 0.01:
            return
        found = [
            Opening(Shoot(fighter.id, target.id, index, number), shot, cost, shot_worth(battle, shot))
            for index, number, cost, limit in usable
            if distance <= limit + 0.01
            if isinstance(shot := aim(battle, fighter, fighter.weapons[index], number, target), Shot)
        ]
        pistols = [each for each in found if "sidearm" in each.shot.mode.traits]
        for first, second in combinations(pistols, 2):
            if first.order.weapon != second.order.weapon and not second.order.mode:
                worth = shot_worth(battle, first.shot, -1) + shot_worth(battle, second.shot, -1)
                found.append(
                    first._replace(order=replace(first.order, twin=second.order.weapon), worth=worth)
                )
        if found:
            most -= 1
            yield sorted(found, key=lambda each: -each.worth)


def can_aim_first(battle: Battle, fighter: Fighter, opening: Opening) -> bool:
    activation = activation_for(battle, fighter)
    helps = "template" not in opening.shot.mode.traits and "aim" not in activation.done
    return helps and not fighter.prone and opening.actions < activation.actions


def _shot_option(
    battle: Battle, opening: Opening, *, aimed: bool, main: bool, pinned: bool = False
) -> Option:
    shot, order = opening.shot, replace(opening.order, aim=aimed)
    fighter, target = shot.shooter, shot.target
    assert target is not None
    weapons = [shot.carried.weapon.label(shot.mode)]
    weapons += [fighter.weapons[order.twin].weapon.name] if order.twin is not None else []
    verb = "Blind fire at" if fighter.prone else "Aim and shoot" if aimed else "Shoot"
    nearer = rival(battle, shot)
    friends = [each.name for each in at_risk(battle, shot, target) if each.side == fighter.side]
    facts = [
        f"{shot_chance(shot, aimed - (order.twin is not None)):.0%} to hit",
        inches(shot.distance),
        counted(opening.actions + aimed, "action"),
        f"Cool test to ignore {nearer.target.name}" if nearer and nearer.target else "",
        f"a miss may hit {friends[0]}" if friends and not shot.mode.blast else "",
    ]
    label = f"{verb} {target.name}: {either(weapons, 'and')}"
    return Option(
        order,
        label,
        " · ".join(filter(None, facts)),
        "main" if main else "other",
        target.at if pinned else None,
    )


def shots(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for place, (best, *others) in enumerate(openings(battle, fighter)):
        yield _shot_option(battle, best, aimed=False, main=True, pinned=True)
        if can_aim_first(battle, fighter, best):
            yield _shot_option(battle, best, aimed=True, main=place < 2)
        yield from (_shot_option(battle, each, aimed=False, main=False) for each in others)
        if place < 2 and best.shot.mode.rapid and (spread := _spread(battle, best.shot)):
            option = _shot_option(battle, best, aimed=False, main=False)
            order = replace(best.order, spread=tuple(each.id for each in spread))
            names = either([each.name for each in spread], "and")
            yield option._replace(action=order, label=f"{option.label}, spread over {names}")


def _spread(battle: Battle, shot: Shot) -> list[Fighter]:
    near = [
        each for each in marks(battle, shot.shooter) if each is not shot.target and gap(each.at, shot.at) <= 3
    ]
    aimed = (
        (each, aim(battle, shot.shooter, shot.carried, shot.number, each)) for each in near if each.creature
    )
    return [each for each, other in aimed if isinstance(other, Shot) and other.needs <= shot.needs][:2]


def runs(battle: Battle, fighter: Fighter, most: int = _CHARGES) -> Iterator[tuple[Fighter, Run]]:
    """The nearest that he could charge."""
    activation = activation_for(battle, fighter)
    if activation.actions < ACTIONS or "fight" in activation.done or status_of(battle, fighter) != "active":
        return
    for target in [each for each in marks(battle, fighter) if each.role != "frag trap"][:most]:
        run = plan_charge(battle, fighter, target)
        if run and charge_chance(fighter, run):
            yield target, run


def _dice(fighter: Fighter, grip: Grip, charging: bool) -> str:
    count = sum(number for number, _, _ in attack_dice(fighter, grip, charging))
    return f"{counted(count, 'die', 'dice')} with {grip_name(fighter, grip)}"


def charges(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    for place, (target, run) in enumerate(runs(battle, fighter)):
        odds = f"{charge_chance(fighter, run):.0%} to reach · {inches(run.route.cost)}"
        best, *others = ranked_grips(battle, fighter, target, True)
        then = "coup de grace" if target.condition == "down" else _dice(fighter, best, True)
        at: Point = target.at
        yield Option(Charge(fighter.id, target.id), f"Charge {target.name}", f"{odds} · {then}", at=at)
        for grip in others[: _GRIPS - 1] if not place and target.condition != "down" else ():
            if grip:
                label = f"Charge {target.name} with {grip_name(fighter, grip)}"
                yield Option(Charge(fighter.id, target.id, grip=grip), label, odds, "other")


def fights(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    if fighter.condition != "standing" or "fight" in activation_for(battle, fighter).done:
        return
    targets = [each for each in in_reach(battle, fighter) if not distraction(battle, fighter, each)]
    for target in targets:
        for place, grip in enumerate(
            ranked_grips(battle, fighter, target, False, reach_to(fighter, target))[:_GRIPS]
        ):
            label = f"Fight {target.name}{f' with {grip_name(fighter, grip)}' if place else ''}"
            detail = f"1 action · {_dice(fighter, grip, False)}"
            order = Fight(fighter.id, (target.id,), grip)
            yield Option(order, label, detail, "other" if place else "main", None if place else target.at)
    if len(targets) > 1:
        label = f"Split attacks between {either([each.name for each in targets], 'and')}"
        yield Option(Fight(fighter.id, tuple(each.id for each in targets)), label, "1 action", "other")
