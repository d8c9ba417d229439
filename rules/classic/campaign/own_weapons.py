"""A player's own profile for a weapon that came from elsewhere with only a name."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.classic.campaign.goods import LISTS
from rules.classic.campaign.records import Desk, Gang, Item
from rules.classic.codex import WeaponType, codex
from rules.classic.profiles import Mode, WeaponKind
from rules.core.errors import RefusalError
from rules.core.menus import Node
from rules.core.names import LONGEST_NAME, find
from rules.core.transcripts import UNLISTED
from rules.core.weapon_rows import MOST_ROWS, NONE, OWN, Row, figure, rows_in

RULE = "classic.own-weapon"
_CLOSE_RULES = ("parry", "two-handed", "unwieldy", "flail")
_GUN_RULES = ("knock-back", "toxic", "recharge", "one-shot", "move-or-shoot")
_NATURES = ("laser", "plasma", "melta")
_GUN = "8 16 +1 - 3 1 -1 4+"
_EXAMPLES = {"close": "S+1 1 -1 parry", "grenade": "- - - - 3 1 -1 auto blast"}
_GUIDE = (
    "Pick its kind, then type its row as the rulebook prints it, with a dash for none.",
    "A gun or grenade: short and long range, to hit at each, Strength, damage, save modifier, ammo roll.",
    f"For example: {_GUN} sustained 1, laser",
    f"Its rules can be blast, flame, sustained 1 to 3, {', '.join((*_GUN_RULES, *_NATURES))}.",
    "Hand-to-hand: Strength, damage and save modifier. S is the wielder's own, or a modifier by Strength.",
    f"For example: {_EXAMPLES['close']}",
    f"Its rules can be {', '.join(_CLOSE_RULES)}.",
    "For several settings: low: …; high: …",
)


def unlisted_items(gang: Gang) -> list[Item]:
    items = (*(item for member in gang.members for item in member.items), *gang.stash)
    return [item for item in items if item.kind == UNLISTED]


def describe(weapon: WeaponType) -> str:
    def rules(mode: Mode) -> str:
        return "".join(f", {rule.partition('.')[2]}" for rule in mode.rules)

    return "; ".join(mode.describe() + rules(mode) for mode in weapon.modes)


def is_sound(weapon: WeaponType) -> bool:
    """Whether a profile from an export is one that the menu could have made."""
    known = [mode for each in codex().weapons.values() if each.kind == weapon.kind for mode in each.modes]

    def typable(mode: Mode) -> bool:
        try:
            return _mode(weapon.kind, _row_of(mode)) == mode
        except RefusalError:
            return False

    made = WeaponType(
        rule=RULE, name=weapon.name[: LONGEST_NAME * 2], kind=weapon.kind, modes=weapon.modes[:MOST_ROWS]
    )
    return weapon == made and bool(made.modes) and all(mode in known or typable(mode) for mode in made.modes)


def _row_of(mode: Mode) -> Row:
    ranges = [f"{each:g}" for each in mode.range] if mode.range else [NONE, NONE]
    strength = f"s{mode.bonus:+d}" if mode.strength is None else mode.strength
    save = "s" if mode.save is None else mode.save
    figures = [
        *ranges,
        *(each or NONE for each in mode.to_hit),
        strength,
        mode.damage.lower(),
        save,
        mode.ammo or NONE,
    ]
    traits = [*(rule.partition(".")[2] for rule in mode.rules), mode.template or ""]
    traits += [mode.nature * (mode.nature in _NATURES), f"sustained {mode.sustained}" * bool(mode.sustained)]
    return Row(mode.name, list(map(str, figures)), list(filter(None, traits)))


def profiles_menu(office: Desk, gang: Gang) -> Node:
    def things() -> Iterator[Node]:
        for item in {item.name: item for item in unlisted_items(gang)}.values():
            detail = describe(item.weapon) if item.weapon else "No profile"
            yield Node(str(item.id), item.name, detail, lambda: _GUIDE, partial(_ways, office, gang, item))

    barred = "They have no gear that is known only by name." * (not unlisted_items(gang))
    return Node("profile", "Give a weapon a profile", children=things, barred=barred)


def _ways(office: Desk, gang: Gang, item: Item) -> Iterator[Node]:
    def copy(typed: str) -> None:
        weapons = [each for each in codex().weapons.values() if each.modes and not each.built_in]
        like = find(typed, [(each.name, each) for each in weapons], "weapon")
        _give(office, gang, item.name, like.kind, like.modes)

    def read(kind: WeaponKind, typed: str) -> None:
        _give(office, gang, item.name, kind, tuple(_mode(kind, row) for row in rows_in(typed)))

    yield Node("like", "Copy a known weapon", do=copy, asks="Which weapon?")
    for kind in ("close", "pistol", "basic", "special", "heavy", "grenade"):
        asks = f"Such as {_EXAMPLES.get(kind, _GUN)}"
        yield Node(kind, LISTS[kind].removesuffix("s"), do=partial(read, kind), asks=asks)
    yield Node(
        "none",
        "Take its profile away",
        do=lambda _typed: _give(office, gang, item.name, "close", ()),
        barred="It has none." * (not item.weapon),
    )


def _give(office: Desk, gang: Gang, name: str, kind: WeaponKind, modes: tuple[Mode, ...]) -> None:
    """To everything in the gang with that name."""
    weapon = WeaponType(rule=RULE, name=f"{name} ({OWN})", kind=kind, modes=modes) if modes else None
    for item in (item for item in unlisted_items(gang) if item.name == name):
        item.weapon = weapon
    profile = f"their own profile ({LISTS[kind].lower()}): {describe(weapon)}" if weapon else "no profile"
    office.log(gang, RULE, f"{gang.name} give the {name} {profile}.")


def _mode(kind: WeaponKind, row: Row) -> Mode:
    close = kind == "close"
    figures = [*[NONE] * 4, *row.figures, NONE] if close and len(row.figures) == 3 else row.figures
    if len(figures) != 8:
        raise RefusalError(
            f"That has {len(row.figures)} figures, and needs {3 if close else 8}, "
            f"such as: {_EXAMPLES.get(kind, _GUN)}"
        )
    short, long, near, far, strength, damage, save, ammo = figures
    mode: dict[str, Any] = {"name": row.name, **_rules(row.traits, close)}
    if not close and kind != "grenade" and mode.get("template") != "flame":
        reach = figure(long, "a long range", 1, 120)
        mode["range"] = figure(short, "a short range", 0, reach), reach
    elif {short, long} - {NONE, "t"}:
        raise RefusalError("Hand-to-hand weapons, grenades and flamers have no ranges: type dashes.")
    if close and {near, far, ammo} != {NONE}:
        raise RefusalError("A hand-to-hand weapon has no modifiers to hit and no ammo roll: type dashes.")
    mode["to_hit"] = tuple(figure(each, "a modifier to hit", -3, 3) for each in (near, far))
    if close and strength.startswith("s"):
        mode["bonus"] = figure(strength[1:] or NONE, "a Strength bonus", -3, 5)
    else:
        mode["strength"] = figure(strength, "Strength", 1, 10)
    if not re.fullmatch("[1-9]|[1-3]?d[36]", damage):
        raise RefusalError(f'"{damage[:10]}" will not do as damage: type 1 to 9, D3, D6 or 2D6.')
    mode["save"] = None if close and save == "s" else figure(save, "a save modifier", -9, 0)
    if ammo != NONE:
        mode["ammo"] = ammo if ammo == "auto" else figure(ammo, "an ammo roll", 2, 6)
    return Mode(**mode, damage=damage.upper())


def _rules(traits: list[str], close: bool) -> dict[str, Any]:
    known: dict[str, dict[str, Any]] = {
        each: {"rules": (f"classic.{each}",)} for each in (_CLOSE_RULES if close else _GUN_RULES)
    }
    if not close:
        known |= {each: {"nature": each} for each in _NATURES}
        known |= {each: {"template": each} for each in ("blast", "flame")}
        known |= {f"sustained {dice}": {"sustained": dice} for dice in (1, 2, 3)}
    found: dict[str, Any] = {"rules": ()}
    for trait in traits:
        more = find(re.sub("(?i) (fire|template)", "", trait), known.items(), "rule for such a weapon")
        found |= {**more, "rules": tuple(dict.fromkeys((*found["rules"], *more.get("rules", ()))))}
    if found.get("sustained") and found.get("template") == "flame":
        raise RefusalError("A flame template cannot have sustained fire.")
    return found
