"""A player's own profile for a weapon that came from elsewhere with only a name."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.errors import RefusalError
from rules.core.menus import Node
from rules.core.names import LONGEST_NAME, find
from rules.core.transcripts import UNLISTED
from rules.core.weapon_rows import MOST_ROWS, NONE, OWN, Row, figure, menu_of, rows_in
from rules.modern.campaign.records import Desk, Gang, Item
from rules.modern.codex import codex
from rules.modern.profiles import TRAITS, Mode, Weapon, read_traits, trait_name

RULE = "modern.own-weapon"
_GUN = "8 24 +1 - 3 - 1 4+ Rapid Fire (1)"
_GUIDE = (
    "Type its row as the rulebook prints it, with a dash for none: short and long range, accuracy at each, "
    "Strength, AP, damage and ammo, then its traits.",
    f"A gun: {_GUN}",
    "Close combat: - E - - S+1 -1 1 - Melee, Parry",
    'A grenade: - Sx3 - - 3 - 1 4+ Blast (3"), Grenade',
    "Several profiles: solid: …; scatter: …",
    f"Traits: {', '.join(map(trait_name, TRAITS))}.",
)
_NO_STRENGTH = {"toxin", "gas", "flash", "smoke"}
_MOST_DICE = 4
_WIDEST_BLAST = 7


def unlisted_items(gang: Gang) -> list[Item]:
    items = (*(item for member in gang.members for item in member.items), *gang.stash)
    return [item for item in items if item.kind == UNLISTED]


def profiles_menu(office: Desk, gang: Gang) -> Node:
    return menu_of(unlisted_items(gang), _GUIDE, lambda item: _ways(office, gang, item))


def _ways(office: Desk, gang: Gang, item: Item) -> Iterator[Node]:
    def copy(typed: str) -> None:
        like = find(typed, [(each.name, each) for each in codex().weapons.values()], "weapon")
        _give(office, gang, item.name, like.modes)

    def read(typed: str) -> None:
        _give(office, gang, item.name, tuple(map(_mode, rows_in(typed))))

    yield Node("row", "Type its profile", do=read, asks=f"Such as {_GUN}")
    yield Node("like", "Copy a known weapon", do=copy, asks="Which weapon?")
    yield Node(
        "none",
        "Take its profile away",
        do=lambda _typed: _give(office, gang, item.name, ()),
        barred="It has none." * (not item.weapon),
    )


def _give(office: Desk, gang: Gang, name: str, modes: tuple[Mode, ...]) -> None:
    """To everything in the gang with that name."""
    weapon = Weapon(rule=RULE, name=f"{name.rstrip('* ')} ({OWN})", modes=modes) if modes else None
    for item in (item for item in unlisted_items(gang) if item.name == name):
        item.weapon = weapon
    profile = f"their own profile: {'; '.join(mode.describe() for mode in modes)}" if modes else "no profile"
    office.log(gang, RULE, f"{gang.name} give the {name} {profile}.")


def _mode(row: Row) -> Mode:
    if len(row.figures) != 8:
        raise RefusalError(f"That has {len(row.figures)} figures, and needs 8, such as: {_GUN}")
    short, long, near, far, strength, ap, damage, ammo = row.figures
    implied = {"e": "Melee", "t": "Template", "sx": "Grenade"}
    written = [*row.traits, *(implied.get(each.rstrip("0123456789"), "") for each in (short, long))]
    mode: dict[str, Any] = {"name": row.name, **read_traits(",".join(written))}
    traits = set(mode["traits"])
    if mode.get("rapid", 0) > _MOST_DICE or mode.get("blast", 0) > _WIDEST_BLAST:
        raise RefusalError(f'Rapid Fire goes up to ({_MOST_DICE}), and Blast up to ({_WIDEST_BLAST}").')
    mode |= _reach(short, long, traits)
    near_hit, far_hit = (figure(each, "an accuracy", -3, 3) for each in (near, far))
    in_contact = "melee" in traits and "versatile" not in traits
    mode["accuracy"] = (near_hit or far_hit, 0) if in_contact else (near_hit, far_hit)
    if strength.startswith("s"):
        mode["bonus"] = figure(strength[1:] or NONE, "a Strength bonus", 0, 6)
    else:
        mode["strength"] = figure(strength, "Strength", 0 if traits & _NO_STRENGTH else 1, 12)
    if ammo != NONE and "melee" not in traits:
        mode["ammo"] = figure(ammo, "an ammo roll", 2, 6)
    elif ammo != NONE:
        raise RefusalError("A close combat profile has no ammo roll: type a dash.")
    return Mode(**mode, ap=figure(ap, "AP", -6, 2), damage=figure(damage, "damage", 0, 6))


def _reach(short: str, long: str, traits: set[str]) -> dict[str, Any]:
    if "melee" in traits and (ranged := traits & {"template", "grenade", "blast", "smoke", "rapid-fire"}):
        raise RefusalError(f"A Melee profile cannot have {min(ranged).replace('-', ' ').title()}.")
    if "versatile" in traits and "melee" not in traits:
        raise RefusalError("A Versatile profile is Melee too: type E as its short range.")
    if "template" in traits and traits & {"blast", "grenade", "smoke"}:
        raise RefusalError("A Template profile cannot be a Blast, Smoke or a Grenade too.")
    if thrown := re.fullmatch(r"sx(\d)", long):
        return {"throw": figure(thrown[1], "a throw's multiple of Strength", 1, 5)}
    if "versatile" in traits:
        return {"range": (0, figure(long, "a Versatile weapon's reach", 1, 12))}
    if traits & {"melee", "template"}:
        if {short, long} - {NONE, "e", "t"}:
            raise RefusalError("A Template has no range in inches, and nor has Melee unless it is Versatile.")
        return {}
    reach = figure(long, "a long range", 1, 120)
    return {"range": (figure(short, "a short range", 0, reach), reach)}


def is_sound(weapon: Weapon) -> bool:
    """Whether a profile from an export is one that the menu could have made."""
    known = [mode for each in codex().weapons.values() for mode in each.modes]
    try:
        modes = [mode if mode in known else _mode(_row_of(mode)) for mode in weapon.modes[:MOST_ROWS]]
    except RefusalError:
        return False
    return weapon == Weapon(rule=RULE, name=weapon.name[: 2 * LONGEST_NAME], modes=tuple(modes))


def _row_of(mode: Mode) -> Row:
    short, long = (f"{each:g}" if each else NONE for each in mode.range)
    strength = f"s+{mode.bonus}" if mode.strength is None else mode.strength
    reach = f"sx{mode.throw}" if mode.throw else long
    figures = [short, reach, *mode.accuracy, strength, mode.ap, mode.damage, mode.ammo or NONE]
    sizes = {"rapid-fire": f" ({mode.rapid})", "blast": f" ({mode.blast:g})"}
    return Row(mode.name, list(map(str, figures)), [each + sizes.get(each, "") for each in mode.traits])
