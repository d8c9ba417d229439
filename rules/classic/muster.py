"""Turning a roster into fighters ready for the table."""

from collections.abc import Iterator, Mapping
from itertools import count

from rules.classic.codex import Attachment, Engagement, Force, Recruit, Trait, Upgrade, WeaponType, codex
from rules.classic.profiles import CHARACTERISTICS, Mode
from rules.classic.state import BattleState, Fighter, Weapon
from rules.core.board import Board
from rules.core.errors import RefusalError
from rules.core.house import House


def arm(written: str, house: House | None = None, own: Mapping[str, WeaponType] | None = None) -> Weapon:
    """A weapon from its id and those of its extras: ``grenade-launcher+frag-grenades``."""
    weapon_id, *extras = written.split("+")
    kind = (own or {}).get(weapon_id) or codex(house).weapons[weapon_id]
    modes = list(kind.modes)
    fitted = [codex(house).attachments[extra] for extra in extras if extra in codex(house).attachments]
    for attachment in fitted:
        if not attachment.suits(weapon_id, kind):
            raise RefusalError(f"A {attachment.name} does not fit a {kind.name}.")
    for extra in (extra for extra in extras if extra not in codex(house).attachments):
        if (launcher := kind.launches) and extra in codex(house).weapons:
            grenade = codex(house).weapons[extra]
            if not grenade.launchable:
                raise RefusalError(f"A {kind.name} cannot fire {grenade.name}.")
            fired = {"name": grenade.name, "range": launcher.range, "to_hit": launcher.to_hit}
            rules = (*grenade.modes[0].rules, *launcher.rules, grenade.rule)
            modes.append(grenade.modes[0].model_copy(update={**fired, "ammo": launcher.ammo, "rules": rules}))
            continue
        ammunition = codex(house).ammunition[extra]
        if ammunition.weapon != weapon_id:
            raise RefusalError(f"A {kind.name} cannot fire {ammunition.name}.")
        modes += [m.model_copy(update={"rules": (*m.rules, ammunition.rule)}) for m in ammunition.modes]
    if not modes:
        raise RefusalError(f"A {kind.name} needs something to fire.")
    for attachment in fitted:
        modes = [_fitted(mode, attachment) for mode in modes]
    return Weapon(
        rule=kind.rule,
        name=kind.name,
        kind=kind.kind,
        modes=tuple(modes),
        built_in=kind.built_in,
        attachments=tuple(each.rule for each in fitted),
    )


def _fitted(mode: Mode, attachment: Attachment) -> Mode:
    if attachment.strength is None and attachment.ammo is None:
        return mode
    changes = {
        "strength": (mode.strength or 0) + (attachment.strength or 0),
        "ammo": attachment.ammo or mode.ammo,
        "rules": (*mode.rules, attachment.rule),
    }
    return mode.model_copy(update=changes)


def value_of(recruit: Recruit, house: House | None = None) -> int:
    """His part of the gang rating: cost, equipment and experience."""
    if recruit.value is not None:
        return recruit.value
    listed = codex(house)
    prices = {**listed.weapons, **listed.ammunition, **listed.attachments, **listed.traits}
    bought = [part for written in recruit.weapons for part in written.split("+")]
    bought += [written.partition(":")[0] for written in recruit.traits]
    return listed.types[recruit.type].cost + sum(prices[item].cost for item in bought) + recruit.xp


def rating(force: Force, house: House | None = None) -> int:
    return sum(value_of(recruit, house) for recruit in force.fighters)


def enlist(
    recruit: Recruit, fighter_id: str, side: int, tag: str = "", house: House | None = None
) -> Fighter:
    """A league has its own checks on who may carry and learn what, which an arbitrator can overrule."""
    kind = codex(house).types[recruit.type]
    kind = kind.without_kit() if recruit.own_kit else kind
    fighter = Fighter(
        id=fighter_id,
        tag=tag or recruit.name[:2],
        name=recruit.name,
        side=side,
        kind=recruit.type,
        profile=kind.profile.plus(recruit.advances),
        armour=kind.armour,
        value=value_of(recruit, house),
        key=recruit.key,
        captive=recruit.captive,
        leader=kind.leader if recruit.leader is None else recruit.leader,
        device=kind.device,
        weapons=[arm(written, house, recruit.own_weapons) for written in (*recruit.weapons, *kind.weapons)],
        wounds=0,
    )
    for written in (*kind.traits, *recruit.traits):
        _learn(fighter, written, house)
    fighter.wounds = fighter.profile.w
    allowed = {*kind.weapon_lists, *(["special"] if fighter.has("classic.specialist") else [])}
    for weapon in fighter.weapons[: len(recruit.weapons)]:
        if weapon.kind not in allowed and not recruit.key:
            raise RefusalError(f"{recruit.name} is a {kind.name} and cannot carry a {weapon.name}.")
    for weapon in fighter.weapons:
        if _hands_for(weapon) > fighter.hands:
            weapon.lost = "unusable"
    return fighter


def _hands_for(weapon: Weapon) -> int:
    if weapon.built_in:
        return 0
    long_gun = weapon.kind in ("basic", "special", "heavy")
    return 2 if long_gun or all("classic.two-handed" in mode.rules for mode in weapon.modes) else 1


def _learn(fighter: Fighter, written: str, house: House | None) -> None:
    trait_id, _, choice = written.partition(":")
    trait = codex(house).traits[trait_id]
    if trait.only and fighter.kind not in trait.only and not fighter.key:
        raise RefusalError(
            f"{fighter.name} is a {codex(house).types[fighter.kind].name} and cannot have {trait.name}."
        )
    if trait.choice and not choice:
        raise RefusalError(f"{fighter.name}'s {trait.name} must name its {trait.choice}.")
    if trait.choice == "side" and choice not in ("left", "right", "both"):
        raise RefusalError(f"{fighter.name}'s {trait.name} must be left, right or both.")
    if fighter.has(trait.rule):
        raise RefusalError(f"{fighter.name} cannot have {trait.name} twice.")
    fighter.traits[trait.rule] = codex(house).weapons[choice].rule if trait.choice == "weapon" else choice
    if trait.profile:
        fighter.profile = fighter.profile.plus(trait.profile)
    if trait.choice == "advance" and choice in CHARACTERISTICS:
        fighter.profile = fighter.profile.plus({choice: 1})
    elif trait.choice == "advance":
        _learn(fighter, choice, house)
    if trait.armour:
        fighter.armour = min(trait.armour, fighter.armour or trait.armour)
    if trait.armour_bonus and fighter.armour:
        fighter.armour -= trait.armour_bonus
    if trait.close_strength:
        fighter.close_strength[trait.rule] = trait.close_strength
    if trait.upgrade:
        for weapon in fighter.weapons:
            if weapon.rule == codex(house).weapons[trait.upgrade.weapon].rule:
                weapon.modes = tuple(_upgraded(mode, trait, trait.upgrade) for mode in weapon.modes)


def _upgraded(mode: Mode, trait: Trait, upgrade: Upgrade) -> Mode:
    changes = upgrade.model_dump(include={"strength", "sustained", "template"}, exclude_none=True)
    if mode.range:
        changes["range"] = (mode.range[0], mode.range[1] + upgrade.range)
    return mode.model_copy(update={**changes, "rules": (*mode.rules, trait.rule)})


def _tags(name: str) -> Iterator[str]:
    letters = [letter for letter in name if letter.isalpha()] or ["X"]
    first = letters[0].upper()[0]
    yield from (first + letter.lower()[0] for letter in letters[1:])
    yield from (a + b for a in f"{first}XYZ" for b in "abcdefghijklmnopqrstuvwxyz")


def muster(forces: tuple[Force, Force], house: House | None = None) -> list[Fighter]:
    """Both sides' fighters, with names and map tags that are each theirs alone."""
    fighters: list[Fighter] = []
    for side, force in enumerate(forces):
        for number, recruit in enumerate(force.fighters, 1):
            names = {fighter.name.casefold() for fighter in fighters}
            tags = {fighter.tag for fighter in fighters}
            tag = next(tag for tag in _tags(recruit.name) if tag not in tags)
            fighter = enlist(recruit, f"{'ab'[side]}{number}", side, tag, house)
            for copy in count(2):
                if fighter.name.casefold() not in names:
                    break
                fighter.name = f"{recruit.name} {copy}"
            fighters.append(fighter)
    return fighters


def blank_battle(scenario: str, engagement: Engagement, board: Board) -> BattleState:
    """Both forces mustered, and nobody on the table yet."""
    first, second = engagement.forces
    return BattleState(
        game="classic",
        scenario=scenario,
        names=(first.name, second.name if second.name != first.name else f"Rival {second.name}"),
        orders=({}, {}),
        board=board,
        factions=(first.faction, second.faction),
        ratings=engagement.ratings,
        by_hand=(False, False),
        fighters=muster(engagement.forces, engagement.house),
        keys=(first.key, second.key),
        perks=(list(first.perks), list(second.perks)),
        conditions=engagement.conditions,
        house=engagement.house,
    )
