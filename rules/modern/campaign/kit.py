"""Weapons and wargear as a gang owns them, and who can carry what."""

from rules.core.house import House, figure
from rules.core.names import counted
from rules.core.transcripts import BY_NAME, UNLISTED
from rules.modern.campaign.records import MOST_CARRIED, MOST_STASHED, Gang, Item, Member
from rules.modern.codex import Gear, WeaponType, codex
from rules.modern.profiles import Weapon

RULE = "modern.carrying"
SHELVES = {
    "pistols": "Pistols",
    "guns": "Guns",
    "close": "Close combat weapons",
    "grenades": "Grenades",
    "wargear": "Armour and wargear",
}


def wares(house: House) -> dict[str, WeaponType | Gear]:
    return {**codex(house).weapons, **codex(house).gear}


def for_sale(kind: str) -> bool:
    return all(kind not in each.gear for each in codex().types.values())


def shelf_of(ware: WeaponType | Gear) -> str:
    if isinstance(ware, Gear):
        return "wargear"
    shelves = {"grenade": "grenades", "melee": "close", "sidearm": "pistols"}
    return next((shelf for trait, shelf in shelves.items() if trait in ware.modes[0].traits), "guns")


def new_item(kind: str, house: House) -> Item:
    """It has no id until it is owned."""
    return Item(id=0, kind=kind, value=wares(house)[kind].cost)


def name_of(item: Item) -> str:
    return item.name if item.kind == UNLISTED else wares({})[item.kind].name


def label_of(item: Item) -> str:
    """Its name, with a mark if it does nothing in play."""
    return name_of(item) + f" ({BY_NAME})" * (item.kind == UNLISTED and not item.weapon)


def weapon_of(item: Item, house: House) -> Weapon | None:
    known = codex(house).weapons.get(item.kind)
    return item.weapon or (known.issue() if known else None)


def slots_of(item: Item, house: House) -> int:
    if known := codex(house).weapons.get(item.kind):
        return known.slots
    if item.weapon is None or "grenade" in item.weapon.modes[0].traits:
        return 0
    return 2 if item.name.endswith("*") else 1


def cannot_carry(gang: Gang, member: Member | None, item: Item, house: House) -> str:
    """Why a fighter, or the stash, cannot have this beside everything else that is there."""
    others = [each for each in (member.items if member else gang.stash) if each is not item]
    if member is None:
        return f"A stash holds {MOST_STASHED} items." * (len(others) >= MOST_STASHED)
    if len(others) >= MOST_CARRIED:
        return f"{member.name} can carry {MOST_CARRIED} items."
    needs, most = slots_of(item, house), int(figure(house, RULE, "slots"))
    free = max(0, most - sum(slots_of(each, house) for each in others))
    if needs > free:
        takes = f"The {name_of(item)} takes {counted(needs, 'weapon slot')}"
        return f"{takes}, and {member.name} has {free} of {most} free."
    gear = codex().gear
    worn = gear[item.kind].worn if item.kind in gear else None
    for each in others:
        if worn and each.kind in gear and gear[each.kind].worn == worn:
            return f"{member.name} already wears: {name_of(each)}."
        if not needs and each.kind == item.kind != UNLISTED:
            return f"{member.name} already has: {name_of(each)}."
    return ""


def items_of(gang: Gang, member: Member | None) -> list[Item]:
    return member.items if member else gang.stash


def take(gang: Gang, item: Item) -> None:
    """From whoever has it."""
    for items in (gang.stash, *(member.items for member in gang.members)):
        items[:] = [each for each in items if each is not item]
