"""What can be owned, what it costs, and who may carry it."""

from collections.abc import Mapping

from rules.classic.campaign.book import Good, book
from rules.classic.campaign.records import MOST_CARRIED, MOST_STASHED, Gang, Item, Member
from rules.classic.codex import Ammunition, Attachment, Listed, WeaponType, codex
from rules.core.house import House, per_house
from rules.core.transcripts import BY_NAME, UNLISTED

SPECIAL_BUILD = "one-in-a-million"
RELOAD = "weapon-reload"
BIONICS = {"bionic-arm": "arm", "bionic-leg": "leg", "bionic-eye": "eye"}
IMPLANTS = (*BIONICS, "skull-chip", "lobo-chip")
"""Once fitted, they cannot be taken out."""
LISTS = {
    "close": "Hand-to-hand weapons",
    "pistol": "Pistols",
    "basic": "Basic weapons",
    "special": "Special weapons",
    "heavy": "Heavy weapons",
    "grenade": "Grenades",
    "ammunition": "Shells and missiles",
    "gear": "Equipment",
}


@per_house
def wares(house: House) -> Mapping[str, Listed]:
    data = codex(house)
    weapons = {key: weapon for key, weapon in data.weapons.items() if not weapon.built_in}
    gear = {key: trait for key, trait in data.traits.items() if trait.kind == "gear"}
    unlisted = Good(rule="classic.imported", name="unlisted item", holder="anyone")
    return {**weapons, **data.ammunition, **data.attachments, **gear, **book(house).goods, UNLISTED: unlisted}


def ware_of(item: Item, house: House) -> Listed:
    return item.weapon or wares(house)[item.kind]


def is_common(kind: str) -> bool:
    """By the shipped list, so that changing a price never makes a thing rare."""
    ware = wares({})[kind]
    return bool(ware.cost) and not ware.cost_dice


def list_of(ware: Listed) -> str:
    if isinstance(ware, WeaponType):
        return ware.kind
    return "ammunition" if isinstance(ware, Ammunition) else "gear"


def name_of(item: Item) -> str:
    known = wares({})
    name = known[item.kind].name
    if item.kind == UNLISTED:
        return item.weapon.name if item.weapon else f"{item.name} ({BY_NAME})"
    if item.detail == SPECIAL_BUILD:
        return f"{SPECIAL_BUILD} {name}"
    if item.kind == "ratskin-map":
        return f"{name} (rolled {item.detail})" if item.detail else name
    detail = known[item.detail].name if item.detail in known else item.detail
    return f"{name} ({detail})" if detail else name


def hosts(member: Member, item: Item, house: House) -> list[Item]:
    """His weapons that an attachment could be fitted to, the dearest first."""
    known = wares(house)
    attachment = known[item.kind]
    found = [
        each
        for each in member.items
        if isinstance(attachment, Attachment)
        and isinstance(weapon := ware_of(each, house), WeaponType)
        and attachment.suits(each.kind, weapon)
        and (item.kind != RELOAD or item.detail == each.kind)
    ]
    return sorted(found, key=lambda each: -each.value)


def cannot_carry(gang: Gang, member: Member | None, item: Item, house: House) -> str:
    """Why it cannot go to that fighter or, with none, to the stash."""
    known = wares(house)
    ware, name = ware_of(item, house), name_of(item)
    holder = ware.holder if isinstance(ware, Good) else "anyone"
    if member is None:
        if holder == "leader":
            return f"The leader keeps the {name}."
        return f"A stash holds {MOST_STASHED} items." if len(gang.stash) >= MOST_STASHED else ""
    held = [each for each in member.items if each is not item]
    if member.hired or member.captivity:
        return f"{member.name} is {'a hired gun, whose gear is his own' if member.hired else 'a captive'}."
    if holder == "stash" or (holder == "leader" and member is not gang.leader):
        return f"The {name} {'stays in the stash' if holder == 'stash' else 'is for the leader'}."
    if len(held) >= MOST_CARRIED:
        return f"{member.name} cannot carry more than {MOST_CARRIED} items."
    if isinstance(ware, WeaponType):
        return _cannot_wield(member, held, item, ware, house)
    if isinstance(ware, Ammunition) and all(each.kind != ware.weapon for each in held):
        return f"{member.name} has no {known[ware.weapon].name} to fire {name} from."
    if isinstance(ware, Attachment) and not hosts(member, item, house):
        return f"{member.name} has no weapon that takes a {name}."
    if item.kind == UNLISTED:
        return ""
    alike = sum(
        each.kind == item.kind and (item.kind != RELOAD or each.detail == item.detail) for each in held
    )
    return f"{member.name} already has that." if alike > (item.kind in BIONICS) else ""


def _cannot_wield(member: Member, held: list[Item], item: Item, weapon: WeaponType, house: House) -> str:
    data = codex(house)
    kind = data.types[member.type]
    allowed = {*kind.weapon_lists, *(["special"] if "specialist" in member.traits else [])}
    if weapon.kind not in allowed:
        return (
            f"{member.name} is a {kind.name} and cannot carry {LISTS[weapon.kind].lower()} ({weapon.name})."
        )
    if weapon.kind == "heavy" and any(list_of(ware_of(each, house)) == "heavy" for each in held):
        return f"{member.name} can carry only one heavy weapon."
    if weapon.kind == "grenade" and any(ware_of(each, house) == weapon for each in held):
        return f"{member.name} already has a supply of {weapon.name}."
    if not member.games and (not is_common(item.kind) or item.detail == SPECIAL_BUILD):
        return f"{member.name} must fight once before carrying a rare weapon ({weapon.name})."
    return ""
