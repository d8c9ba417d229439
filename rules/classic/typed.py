"""Reading typed commands into actions."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal, TypeVar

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
from rules.core.engine import Action, NextPhase, Typed
from rules.core.errors import RefusalError
from rules.core.geometry import COMPASS, EPSILON, Point, ahead, bearing, flat_distance
from rules.core.names import either, find, fold
from rules.core.squares import centre_of, looks_like_square, read_square

T = TypeVar("T")
Words = Mapping[str, str]
Pace = Literal["walk", "run", "crawl"]

_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_HEADINGS = {fold(name): 45.0 * (number % 8) for number, name in enumerate((*COMPASS, *_INITIALS))}
_WAYS: dict[str, Way] = {"leap": "leap", "jump": "jump"}
_PACES: dict[str, Pace] = {"walk": "walk", "move": "walk", "run": "run"}
_MOST_TARGETS = 12
_ELBOW_ROOM = 0.12
"""Enough to keep a typed destination from touching an enemy in the next square."""


def read_typed(battle: Battle, side: int, typed: Typed) -> list[Action]:
    reader = find(typed.verb, _READERS.items(), "command")
    own = [each for each in battle.state.fighters if each.side == side]
    fighter = _named(battle, typed.model, own, "is not one of yours.")
    return reader(battle, fighter, {key: word.strip() for key, word in typed.words.items() if word.strip()})


def _named(battle: Battle, name: str, among: list[Fighter], otherwise: str) -> Fighter:
    """By name or tag, then by the start of a name or one word of it. ``otherwise`` refuses anyone else."""
    exact = [each for each in battle.state.fighters if fold(name) in (fold(each.name), fold(each.tag))]
    if chosen := next((each for each in exact if any(each is other for other in among)), None):
        return chosen
    if exact:
        raise RefusalError(f"{exact[0].name} {otherwise}")
    starting = any(fold(each.name).startswith(fold(name)) for each in among)
    by_word = [each for each in among if fold(name) in map(fold, each.name.split())]
    if len(by_word) == 1 and not starting:
        return by_word[0]
    return battle.fighter(find(name, [(each.name, each.id) for each in among], "fighter"))


def _pointed_at(battle: Battle, word: str, alternative: str) -> Fighter:
    try:
        return _named(battle, word, battle.present(), "is not on the table.")
    except RefusalError as refusal:
        raise RefusalError(f"{refusal} You can also type {alternative}.") from None


def _word(words: Words, key: str, choices: Mapping[str, T], default: T) -> T:
    return find(words[key], choices.items(), f"choice of {key}") if key in words else default


def _needed(words: Words, key: str, question: str) -> str:
    if key not in words:
        raise RefusalError(question)
    return words[key]


def _is_square(battle: Battle, word: str) -> bool:
    return looks_like_square(word) and all(fold(word) != fold(each.name) for each in battle.state.fighters)


def _square(battle: Battle, fighter: Fighter, word: str) -> Point:
    others = [other.at for other in battle.present() if other is not fighter]
    point = read_square(battle.terrain, word, fighter.at, others)
    crowding = battle.in_the_way(fighter, point)
    if crowding is None or battle.square(crowding.at) == battle.square(point):
        return point
    ring = [ahead(crowding.at, heading, _ELBOW_ROOM) for heading in range(0, 360, 45)]
    return read_square(battle.terrain, word, fighter.at, [*others, *ring])


def _heading(battle: Battle, fighter: Fighter, word: str, start: Point) -> float:
    if fold(word) in _HEADINGS:
        return _HEADINGS[fold(word)]
    if _is_square(battle, word):
        mark = centre_of(battle.state.board, word)
    else:
        mark = _pointed_at(battle, word, "a compass point such as north-east, or a square").at
    if flat_distance(start, mark) < EPSILON:
        raise RefusalError(f"That is where {fighter.name} stands. Face a compass point, or something else.")
    return bearing(start, mark)


def _enemy(battle: Battle, fighter: Fighter, word: str) -> Fighter:
    enemies = [each for each in battle.state.fighters if each.side != fighter.side]
    return _named(battle, word, enemies, "is on your own side. Name an enemy.")


def _move(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    if fighter.id in battle.state.placing:
        return _place(battle, fighter, words)
    if reason := cannot_move(battle, fighter):
        raise RefusalError(reason)
    to = _needed(words, "to", "Say where to: a square such as F12, or a model to move toward.")
    way, hide = _word(words, "way", _WAYS, ""), _word(words, "then", {"hide": True}, False)
    pace: Pace | None = "crawl" if crawls(fighter) else _word(words, "pace", _PACES, None)
    if _is_square(battle, to):
        point = _square(battle, fighter, to)
        if pace is None:
            walks = plan(battle, fighter, point, "walk", budget_of(fighter, "walk", way), way)
            pace = "walk" if walks or (hide and not fighter.has("classic.dive")) else "run"
            if pace == "run":
                _check_run(battle, fighter, point, way)
    else:
        landmark = landmark_named(battle, fighter, to)
        if landmark and (found := errand_to(battle, fighter, landmark, pace)):
            turn = _heading(battle, fighter, words["facing"], found[0].to) if "facing" in words else None
            return [replace(found[0], hide=hide, facing=turn)]
        if landmark:
            other = fighter.model_copy(update={"name": landmark.name, "at": landmark.places[0]})
        else:
            other = _pointed_at(battle, to, "a square such as F12")
        if pace is None:
            # A run that an enemy would soon halt covers less ground than a walk.
            barred = hide or too_near_to_run(battle, fighter, fighter.at)
            run = None if barred else _toward(battle, fighter, other, "run", way)
            pace = "run" if run and not plan(battle, fighter, run, "walk", fighter.profile.m, way) else "walk"
        point = _toward(battle, fighter, other, pace, way)
    facing = _heading(battle, fighter, words["facing"], point) if "facing" in words else None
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


def _toward(battle: Battle, fighter: Fighter, other: Fighter, pace: Pace, way: Way) -> Point:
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
    target = _enemy(battle, fighter, _needed(words, "target", "Say whom to charge."))
    return [Charge(fighter.id, target.id, _word(words, "way", _WAYS, ""))]


def _shoot(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    """Typed in the movement phase, it turns him to the target and ends that phase first."""
    aimed = _needed(words, "target", "Say whom to shoot.")
    if fighter.has(GRAPNEL) and fold(words.get("weapon", "")) == "grapnel":
        if battle.state.phase != "shooting":
            raise RefusalError("A grapnel is fired in the shooting phase.")
        return [Grapple(fighter.id, _square(battle, fighter, aimed))]
    mark = read_square(battle.terrain, aimed) if _is_square(battle, aimed) else _enemy(battle, fighter, aimed)
    names = [name for name in re.split(r"(?i)[,;+&]| and ", words.get("spread", "")) if name.strip()]
    if len(names) > _MOST_TARGETS:
        raise RefusalError(f"Fire can be spread over at most {_MOST_TARGETS} others.")
    spread = tuple(_enemy(battle, fighter, name.strip()).id for name in names)
    dice = _word(words, "dice", {str(number): number for number in range(10)}, None)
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
        gun for gun, label in labels.items() if _describes(typed, f"{label} {fighter.weapons[gun[0]].kind}")
    ]
    if len({fighter.weapons[index].name for index, _ in meant}) == 1:
        return meant
    return find(typed, named.items(), f"gun or grenade of {fighter.name}'s")


def _describes(typed: str, name: str) -> bool:
    """Whether each typed word starts a word of the name: ``plasma max``."""
    wanted, parts = (re.findall(r"\w+", text.casefold()) for text in (typed, name))
    return bool(wanted) and all(any(part.startswith(word) for part in parts) for word in wanted)


def _hide(_battle: Battle, fighter: Fighter, _words: Words) -> list[Action]:
    return [Hide(fighter.id)]


def _overwatch(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    toward = words.get("toward") or words.get("facing")
    return [Overwatch(fighter.id, _heading(battle, fighter, toward, fighter.at) if toward else None)]


def _face(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    toward = _needed(words, "toward", "Say which way: north, a square or a model.")
    return [Face(fighter.id, _heading(battle, fighter, toward, fighter.at))]


def _place(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    return [Place(fighter.id, _square(battle, fighter, _needed(words, "to", "Say which square.")))]


_READERS: dict[str, Callable[[Battle, Fighter, Words], list[Action]]] = {
    "move": _move,
    "charge": _charge,
    "shoot": _shoot,
    "hide": _hide,
    "overwatch": _overwatch,
    "face": _face,
    "place": _place,
}
