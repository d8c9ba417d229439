"""Reading typed commands into actions."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from rules.classic import hooks
from rules.classic.actions import Charge, Face, Go, Grapple, Hide, Overwatch, Place, Shoot
from rules.classic.aiming import aim, cannot_fire
from rules.classic.battle import BASE, Battle, in_front
from rules.classic.firing import check_shot, targets
from rules.classic.grapnel import GRAPNEL
from rules.classic.movement import budget_of, cannot_move
from rules.classic.options import shot_worth
from rules.classic.routes import Way, allowance, crawls, cut, halt_at, plan, steps_of, too_near_to_run
from rules.classic.scenarios.errands import errand_to, landmark_named
from rules.classic.stances import cannot_turn
from rules.classic.state import Fighter
from rules.core.engine import Action, Box, Form, NextPhase, Typed
from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead, bearing
from rules.core.names import either, find, fold
from rules.core.pointing import Pointer, Words, chosen, describes, needed
from rules.core.squares import read_square

Pace = Literal["walk", "run", "crawl"]

_WAYS: dict[str, Way] = {"leap": "leap", "jump": "jump"}
_PACES: dict[str, Pace] = {"walk": "walk", "move": "walk", "run": "run"}
_MOST_TARGETS = 12
_ELBOW_ROOM = 0.12
"""Enough to keep a typed destination from touching an enemy in the next square."""


FORMS = {
    "place": Form("Type a square", "Place", (Box("to", "Square", "F12"),)),
    "move": Form(
        "Type a square",
        "Move",
        (
            Box("to", "Square, or a model to move toward", "F12"),
            Box("facing", "End facing", "north-east, G14 or a name"),
            Box("then", "Then", "hide"),
            Box("way", "By a leap or a jump", "leap"),
        ),
    ),
    "shoot": Form(
        "Type a shot",
        "Shoot",
        (
            Box("target", "Target: a model or a square", "F12"),
            Box("weapon", "Weapon", "Its name, or the start of it"),
            Box("spread", "Spread sustained fire over", "Names, with commas between"),
            Box("dice", "Sustained fire dice", "2"),
        ),
    ),
}


def read_typed(battle: Battle, side: int, typed: Typed) -> list[Action]:
    verb = find(typed.verb, [(verb, verb) for verb in _READERS], "command")
    own = [each for each in battle.state.fighters if each.side == side]
    fighter = pointer(battle).named(typed.model, own, "is not one of yours.")
    words = {key: word.strip() for key, word in typed.words.items() if word.strip()}
    special = hooks.MOUNTED_TYPED.first(battle, fighter, verb, words) if fighter.mounted else None
    return special or _READERS[verb](battle, fighter, words)


def pointer(battle: Battle) -> Pointer[Fighter]:
    return Pointer(battle.state.board, battle.state.fighters, battle.present())


def square_for(battle: Battle, fighter: Fighter, word: str) -> Point:
    others = [other.at for other in battle.present() if other is not fighter]
    point = read_square(battle.terrain, word, fighter.at, others)
    crowding = battle.in_the_way(fighter, point)
    if crowding is None or battle.square(crowding.at) == battle.square(point):
        return point
    ring = [ahead(crowding.at, heading, _ELBOW_ROOM) for heading in range(0, 360, 45)]
    return read_square(battle.terrain, word, fighter.at, [*others, *ring])


def enemy_named(battle: Battle, fighter: Fighter, word: str) -> Fighter:
    enemies = [each for each in battle.state.fighters if each.side != fighter.side]
    return pointer(battle).named(word, enemies, "is on your own side. Name an enemy.")


def _move(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    if fighter.id in battle.state.placing:
        return _place(battle, fighter, words)
    if reason := cannot_move(battle, fighter):
        raise RefusalError(reason)
    to = needed(words, "to", "Say where to: a square such as F12, or a model to move toward.")
    way, hide = chosen(words, "way", _WAYS, ""), chosen(words, "then", {"hide": True}, False)
    pace: Pace | None = "crawl" if crawls(fighter) else chosen(words, "pace", _PACES, None)
    if pointer(battle).is_square(to):
        point = square_for(battle, fighter, to)
        if pace is None:
            walks = plan(battle, fighter, point, "walk", budget_of(fighter, "walk", way), way)
            pace = "walk" if walks or (hide and not fighter.has("classic.dive")) else "run"
            if pace == "run":
                _check_run(battle, fighter, point, way)
    else:
        landmark = landmark_named(battle, fighter, to)
        if landmark and (found := errand_to(battle, fighter, landmark, pace)):
            turn = (
                pointer(battle).heading(fighter, words["facing"], found[0].to) if "facing" in words else None
            )
            return [replace(found[0], hide=hide, facing=turn)]
        if landmark:
            other = fighter.model_copy(update={"name": landmark.name, "at": landmark.places[0]})
        else:
            other = pointer(battle).on_table(to, "a square such as F12")
        if pace is None:
            # A run that an enemy would soon halt covers less ground than a walk.
            barred = hide or fighter.turn.walks or too_near_to_run(battle, fighter, fighter.at)
            run = None if barred else toward(battle, fighter, other, "run", way)
            pace = "run" if run and not plan(battle, fighter, run, "walk", fighter.profile.m, way) else "walk"
        point = toward(battle, fighter, other, pace, way)
    facing = pointer(battle).heading(fighter, words["facing"], point) if "facing" in words else None
    return [Go(fighter.id, point, pace, way, hide, facing)]


def _check_run(battle: Battle, fighter: Fighter, point: Point, way: Way) -> None:
    """A run that nobody asked for must not spend the move and stop short."""
    found = plan(battle, fighter, point, "run", budget_of(fighter, "run", way), way)
    if found is None or too_near_to_run(battle, fighter, fighter.at):
        return
    steps = steps_of(found.route)
    for number in range(len(steps) - 1):
        if halt := halt_at(battle, fighter, "run", steps, number):
            raise RefusalError(
                f"{battle.square(point)} takes a run, which would halt at {battle.square(steps[number].at)}: "
                f"{halt.why}. Give the pace as run to go anyway."
            )


def toward(battle: Battle, fighter: Fighter, other: Fighter, pace: Pace, way: Way) -> Point:
    """As far along the shortest way to a model as this move takes him."""
    budget, side = allowance(fighter, pace), bearing(other.at, fighter.at)
    beside = (ahead(other.at, side + turn, BASE + 0.3) for turn in (0, 45, -45, 90, -90, 135, -135, 180))
    for point in beside if other is not fighter else ():
        if battle.fits(fighter, point) and (
            found := plan(battle, fighter, point, pace, budget, way, math.inf)
        ):
            steps = steps_of(found.route)
            halted = (n for n in range(len(steps) - 1) if n and halt_at(battle, fighter, pace, steps, n))
            steps = cut(battle, fighter, steps[: next(halted, len(steps)) + 1], budget - 0.01)
            if len(steps) > 1:
                return steps[-1].at
    raise RefusalError(f"{fighter.name} can get no nearer to {other.name}.")


def _charge(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    target = enemy_named(battle, fighter, needed(words, "target", "Say whom to charge."))
    return [Charge(fighter.id, target.id, chosen(words, "way", _WAYS, ""))]


def _shoot(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    """Typed in the movement phase, it turns him to the target and ends that phase first."""
    aimed = needed(words, "target", "Say whom to shoot.")
    if fighter.has(GRAPNEL) and fold(words.get("weapon", "")) == "grapnel":
        if battle.state.phase != "shooting":
            raise RefusalError("A grapnel is fired in the shooting phase.")
        return [Grapple(fighter.id, square_for(battle, fighter, aimed))]
    mark = (
        read_square(battle.terrain, aimed)
        if pointer(battle).is_square(aimed)
        else enemy_named(battle, fighter, aimed)
    )
    names = [name for name in re.split(r"(?i)[,;+&]| and ", words.get("spread", "")) if name.strip()]
    if len(names) > _MOST_TARGETS:
        raise RefusalError(f"Fire can be spread over at most {_MOST_TARGETS} others.")
    spread = tuple(enemy_named(battle, fighter, name.strip()).id for name in names)
    dice = chosen(words, "dice", {str(number): number for number in range(10)}, None)
    first: list[Action] = []
    if battle.state.phase in ("charges", "movement"):
        at = mark.at if isinstance(mark, Fighter) else mark
        if not cannot_turn(battle, fighter) and not (fighter.turn.faced and in_front(fighter, at)):
            first.append(Face(fighter.id, bearing(fighter.at, at)))
            battle = Battle(battle.state.model_copy(deep=True))
            fighter = battle.fighter(fighter.id)
            fighter.facing = bearing(fighter.at, at)
        first.append(NextPhase())
    target = mark.id if isinstance(mark, Fighter) else mark
    orders = [Shoot(fighter.id, target, *each, spread, dice) for each in _guns(fighter, words.get("weapon"))]
    legal, refusals = [], []
    for order in orders:
        try:
            legal.append((shot_worth(battle, check_shot(battle, fighter, order)[0]), order))
        except RefusalError as refusal:
            weapon = fighter.weapons[order.weapon]
            unusable = bool(cannot_fire(battle, fighter, order.weapon))
            unaimed = isinstance(aim(battle, fighter, weapon, weapon.modes[order.mode], mark), str)
            refusals.append((unusable, unaimed, refusal))
    if not legal:
        _, unaimed, reason = min(refusals, key=lambda each: each[:2])
        raise RefusalError(f"{reason}{_other_targets(battle, fighter, target) if unaimed else ''}")
    return [*first, max(legal, key=lambda each: each[0])[1]]


def _other_targets(battle: Battle, fighter: Fighter, tried: str | Point) -> str:
    marks = [each.shot.target for each in targets(battle, fighter)]
    names = list(dict.fromkeys(mark.name for mark in marks if mark and mark.id != tried))
    return f" {fighter.name} can shoot {either(names[:_MOST_TARGETS])}." if names else ""


def _guns(fighter: Fighter, typed: str | None) -> list[tuple[int, int]]:
    """The weapons and modes that a word could mean: all of them when there is none."""
    named: dict[str, list[tuple[int, int]]] = {}
    labels: dict[tuple[int, int], str] = {}
    for index, weapon in enumerate(fighter.weapons):
        for number, mode in enumerate(weapon.modes if weapon.kind != "close" else ()):
            labels[index, number] = weapon.label(mode)
            for name in dict.fromkeys(filter(None, (weapon.name, weapon.label(mode), mode.name))):
                named.setdefault(name, []).append((index, number))
    if not labels:
        raise RefusalError(f"{fighter.name} has nothing to fire.")
    if not typed:
        return list(labels)
    meant = [gun for gun, label in labels.items() if fold(label) == fold(typed)] or [
        gun for gun, label in labels.items() if describes(typed, f"{label} {fighter.weapons[gun[0]].kind}")
    ]
    if len({fighter.weapons[index].name for index, _ in meant}) == 1:
        return meant
    return find(typed, named.items(), f"gun or grenade of {fighter.name}'s")


def _hide(_battle: Battle, fighter: Fighter, _words: Words) -> list[Action]:
    return [Hide(fighter.id)]


def _overwatch(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    way = words.get("toward") or words.get("facing")
    return [Overwatch(fighter.id, pointer(battle).heading(fighter, way, fighter.at) if way else None)]


def _face(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    way = needed(words, "toward", "Say which way: north, a square or a model.")
    return [Face(fighter.id, pointer(battle).heading(fighter, way, fighter.at))]


def _place(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    return [Place(fighter.id, square_for(battle, fighter, needed(words, "to", "Say which square.")))]


_READERS: dict[str, Callable[[Battle, Fighter, Words], list[Action]]] = {
    "move": _move,
    "charge": _charge,
    "shoot": _shoot,
    "hide": _hide,
    "overwatch": _overwatch,
    "face": _face,
    "place": _place,
}
