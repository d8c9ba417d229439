"""Reading typed commands into actions."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.core.engine import Action, Box, Form, Typed
from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead
from rules.core.names import either, find
from rules.core.pointing import Pointer, Words, chosen, describes, needed
from rules.core.squares import read_square
from rules.modern import actions
from rules.modern.aiming import guns
from rules.modern.attack_options import openings
from rules.modern.battle import Battle
from rules.modern.commands import activation_for, cannot_activate, prepare, shots_of, status_of
from rules.modern.loot import at_hand
from rules.modern.move_options import Pace, to_casket
from rules.modern.movement import allowance
from rules.modern.placing import legal
from rules.modern.prospects import shot_worth
from rules.modern.routes import Way, beside, survey, toward
from rules.modern.state import ACTIONS, Fighter

_WAYS: dict[str, Way] = {"leap": "leap", "jump": "jump", "climb": "climb"}
_PACES: dict[str, Pace] = {"walk": "move", "once": "move", "run": "double", "twice": "double"}
_THEN = {"hide": "cover", "take cover": "cover", "cover": "cover", "carry": "carry"}
_MOST_TARGETS = 12

FORMS = {
    "place": Form("Type a square", "Place", (Box("to", "Square", "F12"),)),
    "move": Form(
        "Type a square",
        "Move",
        (
            Box("to", "Square, or a model to move toward", "F12"),
            Box("facing", "End facing", "north-east, G14 or a name"),
            Box("then", "Take cover there, or carry a casket", "cover, or carry"),
            Box("way", "By a climb, a jump or a leap", "climb"),
        ),
    ),
    "shoot": Form(
        "Type a shot",
        "Shoot",
        (
            Box("target", "Target: a model, or a square for a blast", "F12"),
            Box("weapon", "Weapon", "Its name, or the start of it"),
            Box("spread", "Spread Rapid Fire hits over", "Names, with commas between"),
            Box("dice", "Rapid Fire dice", "1"),
        ),
    ),
}


def read_typed(battle: Battle, side: int, typed: Typed) -> list[Action]:
    if typed.verb == "overwatch":
        raise RefusalError("Modern Necromunda has no overwatch. Aim, or take cover with /battle hide.")
    reader = find(typed.verb, _READERS.items(), "command")
    placing = battle.state.placing
    own = [battle.fighter(each) for each in placing.models] if placing else battle.gang(side)
    fighter = _pointer(battle).named(
        typed.model, own, "is not being placed." if placing else "is not one of yours."
    )
    if not placing and (reason := cannot_activate(battle, fighter)):
        raise RefusalError(reason)
    return reader(battle, fighter, {key: word.strip() for key, word in typed.words.items() if word.strip()})


def _pointer(battle: Battle) -> Pointer[Fighter]:
    return Pointer(battle.state.board, battle.everyone(), battle.present())


def _square(battle: Battle, fighter: Fighter, word: str, suits: Callable[[Point], bool]) -> Point:
    """The middle of a square or, if that will not do, another part of it that will."""
    others = [each.at for each in battle.present() if each is not fighter]
    middle = read_square(battle.terrain, word, fighter.at, others)
    nearby = (ahead(middle, heading, away) for away in (0.4, 0.8, 0.95, 1.3) for heading in range(0, 360, 45))
    inside = (point for point in nearby if battle.square(point) == battle.square(middle))
    return middle if suits(middle) else next(filter(suits, inside), middle)


def _enemy(battle: Battle, fighter: Fighter, word: str) -> Fighter:
    enemies = [each for each in battle.everyone() if each.side != fighter.side]
    return _pointer(battle).named(word, enemies, "is on your own side. Name an enemy.")


def _place(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    placing = battle.state.placing
    if placing is None:
        raise RefusalError(f"{fighter.name} is not being placed now.")
    to = needed(words, "to", "Say which square.")
    point = _square(battle, fighter, to, lambda at: legal(battle, placing, fighter, at))
    if placing.anchor and not legal(battle, placing, fighter, point):
        touching = beside(battle, fighter, placing.anchor)
        point = next((at for at in touching if battle.square(at) == battle.square(point)), point)
    return [actions.Place(fighter.id, point)]


def _move(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    """With no pace given he takes one Move if that will do, and two if he must."""
    if battle.state.placing:
        return _place(battle, fighter, words)
    to = needed(words, "to", "Say where to: a square such as F12, or a model to move toward.")
    way, then, pointer = chosen(words, "way", _WAYS, ""), chosen(words, "then", _THEN, ""), _pointer(battle)
    given: Pace | None = "crawl" if fighter.prone else "cover" if then == "cover" else None
    given = given or chosen(words, "pace", _PACES, None)
    most: Pace = given or ("double" if activation_for(battle, fighter).actions >= ACTIONS else "move")
    if pointer.is_square(to):
        point = _square(battle, fighter, to, lambda at: battle.fits(fighter, at))
    else:
        point = _approach(battle, fighter, pointer.on_table(to, "a square such as F12"), most, way)
    one_will_do = not given and survey(battle, fighter, allowance(fighter, "move"), way).direct_route(point)
    facing = pointer.heading(fighter, words["facing"], point) if "facing" in words else None
    casket = next((each.id for each in at_hand(battle, fighter)), "none") if then == "carry" else ""
    return [actions.Go(fighter.id, point, "move" if one_will_do else most, way, facing, casket)]


def _approach(battle: Battle, fighter: Fighter, other: Fighter, pace: Pace, way: Way) -> Point:
    budget = allowance(fighter, pace)
    if other.role == "casket" and (
        found := to_casket(battle, fighter, survey(battle, fighter, budget, way), other)
    ):
        return found[0]
    steps = toward(battle, fighter, other, budget, way) if other is not fighter else []
    if len(steps) < 2:
        raise RefusalError(f"{fighter.name} can get no nearer to {other.name}.")
    return steps[-1].at


def _charge(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    """For one who is already engaged, it is a Fight."""
    target = _enemy(battle, fighter, needed(words, "target", "Say whom to charge."))
    if status_of(battle, fighter) == "engaged":
        return [actions.Fight(fighter.id, (target.id,))]
    return [actions.Charge(fighter.id, target.id, chosen(words, "way", _WAYS, ""))]


def _shoot(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    aimed = needed(words, "target", "Say whom to shoot.")
    at_a_square = _pointer(battle).is_square(aimed)
    target = read_square(battle.terrain, aimed) if at_a_square else _enemy(battle, fighter, aimed).id
    names = [name for name in re.split(r"(?i)[,;+&]| and ", words.get("spread", "")) if name.strip()]
    if len(names) > _MOST_TARGETS:
        raise RefusalError(f"Hits can be spread over at most {_MOST_TARGETS} others.")
    spread = tuple(_enemy(battle, fighter, name.strip()).id for name in names)
    dice = chosen(words, "dice", {str(number): number for number in range(10)}, None)
    order = actions.Shoot(fighter.id, target, 0, spread=spread, dice=dice)
    allowed, refusals = [], []
    for index, number in _guns(fighter, words.get("weapon")):
        tried = replace(order, weapon=index, mode=number)
        try:
            prepare(battle, fighter, tried)
            allowed.append((shot_worth(battle, shots_of(battle, fighter, tried)[0]), tried))
        except RefusalError as refusal:
            refusals.append((not fighter.weapons[index].loaded(number), refusal))
    if not allowed:
        others = [ways[0].shot.target for ways in openings(battle, fighter)]
        named = [each.name for each in others if each and each.id != target]
        hint = f" {fighter.name} can shoot {either(named)}." if named and len(named) == len(others) else ""
        raise RefusalError(f"{min(refusals, key=lambda each: each[0])[1]}{hint}")
    return [max(allowed, key=lambda each: each[0])[1]]


def _guns(fighter: Fighter, typed: str | None) -> list[tuple[int, int]]:
    """The weapons and modes that a word could mean: all of them when there is none."""
    labels = {
        (index, number): carried.weapon.label(mode)
        for index, carried in enumerate(fighter.weapons)
        for number, mode in enumerate(carried.weapon.modes)
        if mode.shoots
    }
    if not labels:
        raise RefusalError(f"{fighter.name} has nothing to fire.")
    if not typed:
        return list(labels)
    meant = [gun for gun, label in labels.items() if describes(typed, label)]
    if len({fighter.weapons[index].weapon.name for index, _ in meant}) == 1:
        return meant
    by_label = {label: gun for gun, label in reversed(labels.items())}
    return [find(typed, by_label.items(), f"gun or grenade of {fighter.name}'s")]


def _hide(_battle: Battle, fighter: Fighter, _words: Words) -> list[Action]:
    return [actions.Go(fighter.id, fighter.at, "cover")]


def _face(battle: Battle, fighter: Fighter, words: Words) -> list[Action]:
    word = needed(words, "toward", "Say which way: north, a square or a model.")
    return [actions.Face(fighter.id, _pointer(battle).heading(fighter, word, fighter.at))]


def verbs_for(battle: Battle, fighter: Fighter) -> list[str]:
    if battle.state.placing:
        return ["place"]
    if fighter.broken or fighter.burning or battle.foes(fighter):
        return []
    return ["move", *["shoot"] * (fighter.condition != "down" and any(guns(fighter)))]


_READERS: dict[str, Callable[[Battle, Fighter, Words], list[Action]]] = {
    "move": _move,
    "charge": _charge,
    "shoot": _shoot,
    "hide": _hide,
    "face": _face,
    "place": _place,
}
