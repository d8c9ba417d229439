"""Typed commands, read into the same actions that menus offer."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.core.engine import Action, Box, Form, NextPhase, Typed
from rules.core.errors import RefusalError
from rules.core.geometry import COMPASS, Point, bearing
from rules.core.names import LONGEST_NAME, either, find, fold, read_number
from rules.gothic.actions import Direct, Disengage, Fire, GiveOrder, Helm, Intent, Launch, Leg, Place
from rules.gothic.battle import Battle, middle, nearest
from rules.gothic.helm import movers
from rules.gothic.helmsman import Helmsman
from rules.gothic.profiles import ORDERS, Order
from rules.gothic.space import read_square
from rules.gothic.state import Unit

FORMS: Mapping[str, Form] = {
    "place": Form(
        "Type a square", "Place", (Box("to", "Square", "F11"), Box("facing", "Heading", "north-east"))
    ),
    "helm": Form(
        "Type a course",
        "Helm",
        (Box("course", "Course, square or intent", "ahead 10 port 45 ahead 5; to H6; close on B"),),
    ),
    "fire": Form(
        "Type a shot",
        "Fire",
        (
            Box("target", "Target", "A name or a tag"),
            Box("weapon", "Only these weapons", "batteries, lances, nova, port, prow"),
            Box("strength", "Only this much strength", "4"),
        ),
    ),
    "launch": Form(
        "Type a launch",
        "Launch",
        (
            Box("kind", "What to launch", "torpedoes, bombers, fighters"),
            Box("target", "Target", "A name or a tag"),
            Box("strength", "Strength", "2"),
            Box("fighters", "Of which fighter escort", "1"),
        ),
    ),
}
_INTENTS: tuple[tuple[str, Intent], ...] = (
    (r"close(?: in)?(?: on| with)?", "close"),
    (r"(?:bring (?:a )?)?broadsides?(?: to bear)?(?: on)?", "broadside"),
    (r"regroup on", "close"),
    (r"board", "board"),
    (r"contact|run in on", "contact"),
    (r"(?:stand )?away(?: from)?", "away"),
    (r"towards?|to", "toward"),
)
_NUMBER = r"([0-9]{1,3}(?:\.[0-9]{1,3})?)(?![0-9])"
_SIDE = r"(port|starboard|left|right)"
_LEG = re.compile(
    rf"\s*(?:(?:then|and|turn|to|[,;])\s*)*(?:{_SIDE}\s*{_NUMBER}\s*(?:°|degrees|deg)?"
    rf"|{_NUMBER}\s*(?:°|degrees|deg)?\s*(?:to\s*)?{_SIDE}(?!\s*\d)|(?:(?:ahead|forward)\s*)?{_NUMBER}\s*(?:cm)?)"
)
_ORDER_NAMES: list[tuple[str, Order]] = [
    *((name, order) for order, name in ORDERS.items()),
    ("AAF", "all-ahead-full"),
    ("CTNH", "come-to-new-heading"),
    ("new heading", "come-to-new-heading"),
    ("retros", "burn-retros"),
]
_KINDS = {"battery": "batteries", "lance": "lances", "nova": "nova cannon"}
_MOST_STRENGTH = 99


def _names(battle: Battle, side: int | None) -> list[tuple[str, str]]:
    state = battle.state
    things = [
        *((unit.id, unit.name, unit.side) for unit in state.units.values()),
        *((ship.id, ship.name, ship.side) for ship in state.ships.values()),
        *((wave.id, f"{wave.kind.name} ({wave.id})", wave.side) for wave in state.waves),
    ]
    return [
        (name, tag)
        for tag, title, owner in things
        if side in (None, owner)
        for name in (tag, title, f"{title} ({tag})")
    ]


def _named(battle: Battle, typed: str, side: int | None = None) -> str:
    """The id of a unit, a ship or a wave. A squadron's name wins over its ships', which start the same."""
    names = _names(battle, side)
    exact = any(fold(name) == fold(typed) for name, _ in names)
    units = [(name, tag) for name, tag in names if tag in battle.state.units]
    short = not exact and any(fold(name).startswith(fold(typed)) for name, _ in units)
    return find(typed, units if short else names, "ship" if side is None else "ship of yours")


def _word(typed: Typed, word: str, what: str) -> str:
    if not (text := typed.words.get(word, "").strip()):
        raise RefusalError(f"Say {what}.")
    return text


def _number(typed: Typed, word: str, least: int = 1) -> int | None:
    return read_number(typed.words[word], word, least, _MOST_STRENGTH) if typed.words.get(word) else None


def read_legs(text: str) -> tuple[Leg, ...] | None:
    """``ahead 10 port 45 ahead 5``, or None for what is not written so."""
    legs, at, text = list[Leg](), 0, text.strip(" .")
    while at < len(text):
        if not (match := _LEG.match(text, at)):
            return None
        side, angle = match[1] or match[4], match[2] or match[3]
        turn = float(angle) * (-1 if side in ("port", "left") else 1) if side else 0
        if turn and legs and not legs[-1].turn:
            legs[-1] = Leg(legs[-1].distance, turn)
        else:
            legs.append(Leg(float(match[5] or 0), turn))
        at = match.end()
    return tuple(legs) or None


def _course(battle: Battle, unit: Unit, ship: str, typed: str) -> Action:
    if len(typed) > LONGEST_NAME:
        raise RefusalError(f"A course has at most {LONGEST_NAME} characters.")
    text = " ".join(typed.lower().split())
    if text == "disengage":
        return Disengage(unit.id)
    if text in ("hold", "ahead", "slow ahead"):
        return Helm(unit.id, "hold", ship=ship)
    if text in ("full ahead", "full speed", "full"):
        movable = [each for each in movers(battle, unit) if ship in ("", each.id)]
        helmsmen = [Helmsman(battle, each) for each in movable]
        most = min((each.handling.most for each in helmsmen), default=0)
        run = helmsmen[0].fit((Leg(most),)).legs if len(helmsmen) == 1 else (Leg(most),)
        return Helm(unit.id, "course", legs=run, ship=ship)
    if legs := read_legs(text):
        return Helm(unit.id, "course", legs=legs, ship=ship)
    for pattern, intent in _INTENTS:
        if match := re.fullmatch(rf"(?:{pattern})(?: (.+))?", text):
            if intent == "toward":
                return _toward(battle, unit, ship, match[1] or "")
            return Helm(unit.id, intent, _ship_named(battle, match[1]) if match[1] else "", ship=ship)
    if read_square(text) or any(fold(name) == fold(text) for name, _ in _names(battle, None)):
        return _toward(battle, unit, ship, text)
    raise RefusalError(
        f'"{typed}" is not a course. Try "ahead 10 port 45 ahead 5", "to H6", "close on B", "broadside B", '
        '"board B", "away", "hold" or "disengage".'
    )


def _ship_named(battle: Battle, typed: str) -> str:
    if battle.wave(found := _named(battle, typed)):
        raise RefusalError(f"Name a ship, not {battle.name_of(found)}.")
    return found


def _toward(battle: Battle, unit: Unit, ship: str, text: str) -> Helm:
    """What looks like a square is one, though a ship may have the same tag."""
    if to := read_square(text):
        return Helm(unit.id, "toward", to=to, ship=ship)
    return Helm(unit.id, "close", _ship_named(battle, text), ship=ship)


def _order(battle: Battle, unit: Unit, typed: Typed) -> Action:
    ram = typed.words.get("ram", "")
    name = typed.words.get("order") or ("AAF" if ram else _word(typed, "order", "which special order"))
    if fold(name) == "disengage":
        return Disengage(unit.id)
    targets = battle.named(_ship_named(battle, ram)) if ram else []
    if ram and not targets:
        raise RefusalError(f'"{ram}" is not on the table.')
    target = nearest(targets, battle.roster(unit)[0].at).id if targets else ""
    return GiveOrder(unit.id, find(name, _ORDER_NAMES, "special order"), target)


def _helm(battle: Battle, unit: Unit, ship: str, typed: Typed) -> list[Action]:
    return [_course(battle, unit, ship, typed.words.get("to") or _word(typed, "course", "where it is to go"))]


def _to_shooting(battle: Battle, unit: Unit) -> list[Action]:
    """A shot ends the movement phase, but never throws away a move."""
    if battle.state.phase != "movement":
        return []
    if left := [each.name for each in battle.units(unit.side) if movers(battle, each)]:
        raise RefusalError(
            f"Ships fire once the whole fleet has moved. Still to move: {either(left, 'and')}. "
            "/battle next has them make their least move."
        )
    return [NextPhase()]


def _ordnance_names(battle: Battle, unit: Unit) -> list[tuple[str, str]]:
    known = battle.codex.ordnance
    carried = {key: known[key].name for ship in battle.roster(unit) for key in ship.profile.ordnance}
    salvoes = [key for key in carried if "torpedo" in known[key].roles][:1]
    return [
        *((name, key) for key, name in carried.items()),
        *((name, key) for key in salvoes for name in ("torpedoes", "torps")),
    ]


def _fire(battle: Battle, unit: Unit, ship: str, typed: Typed) -> list[Action]:
    """Firing a weapon that is a kind of ordnance is a launch."""
    guns = [each for member in battle.roster(unit) for each in member.profile.weapons if each.kind in _KINDS]
    names = [
        *((_KINDS[each.kind], each.kind) for each in guns),
        *((each.name, each.kind) for each in guns),
        *((each.mount, each.mount) for each in guns if each.mount != "hull"),
        *_ordnance_names(battle, unit),
    ]
    weapon = typed.words.get("weapon")
    weapons = find(weapon, names, f"weapon of {unit.name}") if weapon else ""
    if weapon and weapons in battle.codex.ordnance:
        return _launch(battle, unit, ship, replace(typed, words={**typed.words, "kind": weapon}))
    target = _named(battle, _word(typed, "target", "what to fire at"))
    if target in battle.state.ships and battle.ship(target).active:
        target = battle.ship(target).unit
    return [*_to_shooting(battle, unit), Fire(unit.id, target, weapons, _number(typed, "strength"))]


def _launch(battle: Battle, unit: Unit, _ship: str, typed: Typed) -> list[Action]:
    names = _ordnance_names(battle, unit)
    kind = find(_word(typed, "kind", "what to launch"), names, f"ordnance of {unit.name}")
    target = _named(battle, typed.words["target"]) if typed.words.get("target") else ""
    launch = Launch(unit.id, kind, target, _number(typed, "strength"), _number(typed, "fighters", 0) or 0)
    return [*_to_shooting(battle, unit), launch]


def _place(battle: Battle, unit: Unit, _ship: str, typed: Typed) -> list[Action]:
    where = _word(typed, "to", "which square")
    if not (to := read_square(where)):
        raise RefusalError(f'"{where[:LONGEST_NAME]}" is not a square such as F11.')
    return [
        Place(unit.id, to, _heading(battle, to, typed.words["facing"]) if typed.words.get("facing") else None)
    ]


def _heading(battle: Battle, at: Point, typed: str) -> float:
    if towards := read_square(typed):
        return bearing(at, towards)
    if re.fullmatch(r"[0-9]{1,3}°?", typed.strip()):
        return int(typed.strip(" °")) % 360
    initials = [("".join(word[0] for word in name.split("-")), n * 45.0) for n, name in enumerate(COMPASS)]
    ships = [
        (unit.name, bearing(at, middle(battle.members(unit))))
        for side in (0, 1)
        for unit in battle.units(side)
    ]
    return find(typed, [*((name, n * 45.0) for n, name in enumerate(COMPASS)), *initials, *ships], "heading")


def _direct(battle: Battle, wave: str, typed: Typed) -> Direct:
    task = typed.words.get("target") or typed.words.get("course") or typed.words.get("to", "")
    match fold(task):
        case "wait" | "hold":
            return Direct(wave, "wait")
        case "recall":
            return Direct(wave, "recall")
        case "split":
            return Direct(wave, "split")
        case _:
            return Direct(wave, "attack", _named(battle, task) if task else "")


_READERS: Mapping[str, Callable[[Battle, Unit, str, Typed], list[Action]]] = {
    "helm": _helm,
    "move": _helm,
    "order": lambda battle, unit, _ship, typed: [_order(battle, unit, typed)],
    "fire": _fire,
    "shoot": _fire,
    "launch": _launch,
    "place": _place,
}


def read_typed(battle: Battle, side: int, typed: Typed) -> list[Action]:
    found = _named(battle, typed.model, side)
    if battle.wave(found):
        return [_direct(battle, found, typed)]
    if typed.verb not in _READERS:
        raise RefusalError(
            f"Ships cannot {typed.verb}. They take helm orders and special orders, fire and launch."
        )
    unit = battle.unit(found if found in battle.state.units else battle.ship(found).unit)
    return _READERS[typed.verb](battle, unit, "" if found == unit.id else found, typed)
