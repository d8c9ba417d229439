"""A fighter as he is today, derived from his records: profile, value, title, and how he takes the field."""

from collections import Counter

from rules.classic.campaign.book import book
from rules.classic.campaign.goods import BIONICS, SPECIAL_BUILD, hosts
from rules.classic.campaign.records import Gang, Injury, Item, Member
from rules.classic.codex import FighterType, Recruit, codex
from rules.classic.muster import enlist
from rules.classic.profiles import CHARACTERISTICS, Profile
from rules.classic.state import Fighter
from rules.core.house import House

FINGERS = 5
SIDES = ("left", "right")


def value_of(member: Member) -> int:
    return member.cost + gear_value(member) + member.xp


def gear_value(member: Member) -> int:
    return sum(item.value for item in member.items)


def bounty_on(member: Member) -> int:
    return member.cost + gear_value(member)


def rating_of(gang: Gang) -> int:
    return sum(map(value_of, gang.present))


def band_of(gang: Gang, xp: int, house: House) -> int:
    return max(0, sum(band.xp <= xp for band in book(house).bands[book().factions[gang.faction].bands]) - 1)


def title_of(gang: Gang, member: Member, house: House) -> str:
    bands = book(house).bands[book().factions[gang.faction].bands]
    return "hired gun" if member.hired else bands[band_of(gang, member.xp, house)].title


def felt(member: Member) -> list[Injury]:
    """His injuries, less the one that each bionic cancels."""
    injuries = list(member.injuries)
    for item in member.items:
        part = BIONICS.get(item.kind)
        mended = [
            each for each in injuries if book().injuries[each.kind].part == part and each.side == item.detail
        ]
        injuries = [each for each in injuries if not mended or each is not mended[0]]
    return injuries


def suffers(member: Member, kind: str) -> bool:
    return any(injury.kind == kind for injury in felt(member))


def carries(member: Member, kind: str) -> bool:
    return any(item.kind == kind for item in member.items)


def knows(member: Member, skill: str) -> bool:
    """Whether he has a skill, learnt or through a boost."""
    return any(skill in written.split(":") for written in member.traits)


def bare_profile(member: Member, house: House) -> Profile:
    """With advances, injuries and hunger, but no boosts, and not yet kept above its floor."""
    changes, seen = Counter(member.advances), Counter[str]()
    for injury in felt(member):
        seen[injury.kind] += 1
        kind = book(house).injuries[injury.kind]
        if kind.nth in (0, seen[injury.kind]):
            changes.update(kind.profile)
    changes.subtract(dict.fromkeys("st", member.meals_missed))
    return codex(house).types[member.origin].profile.plus(changes)


def _written(item: Item) -> str:
    return f"{item.kind}-{item.id}" if item.weapon else item.kind


def type_of(member: Member, house: House | None = None) -> FighterType:
    kind = codex(house).types[member.type]
    return kind.without_kit() if member.own_kit else kind


def armament(member: Member, house: House) -> list[tuple[Item, str]]:
    """Each weapon that he takes to battle, as a roster writes it. A launcher with nothing to fire is left."""
    data, written = codex(house), []
    kinds = [item.kind for item in member.items]
    for item in member.items:
        if not (weapon := item.weapon or data.weapons.get(item.kind)):
            continue
        loads = [
            kind for kind in kinds if kind in data.ammunition and data.ammunition[kind].weapon == item.kind
        ]
        if weapon.launches:
            loads += [kind for kind in kinds if kind in data.weapons and data.weapons[kind].launchable]
        fitted = [SPECIAL_BUILD] * (item.detail == SPECIAL_BUILD)
        for each in (each for each in member.items if each.kind in data.attachments):
            suitable = hosts(member, each, house)
            chosen = [host for host in suitable if host.kind == each.detail] or suitable
            fitted += [each.kind] * bool(chosen and chosen[0] is item)
        if weapon.modes or loads:
            written.append((item, "+".join(dict.fromkeys([_written(item), *loads, *fitted]))))
    return written


def _afflictions(member: Member) -> list[str]:
    injuries = felt(member)

    def sided(trait: str, sides: list[str]) -> list[str]:
        return [f"{trait}:{'both' if sides[1:] else sides[0]}"] if sides else []

    def fingers_lost(side: str) -> int:
        return sum(each.fingers for each in injuries if each.side == side)

    arms = [
        side for side in SIDES if any(each.kind == "arm-wound" and each.side == side for each in injuries)
    ]
    hated = " ".join(dict.fromkeys(each.hates for each in injuries if each.hates))
    return [
        *sided("arm-wound", arms),
        *sided("lost-hand", [side for side in SIDES if fingers_lost(side) >= FINGERS]),
        *["fear"] * suffers(member, "horrible-scars"),
        *[f"hatred:{hated}"] * bool(hated),
    ]


def recruit_of(gang: Gang, member: Member, house: House, mood: str = "") -> Recruit:
    data = codex(house)
    profile, base = bare_profile(member, house), data.types[member.type].profile
    today = {key: max(0 if key in ("ws", "bs") else 1, getattr(profile, key)) for key in CHARACTERISTICS}
    if carries(member, "lobo-chip"):
        today["i"] = 1
    gear = [item.kind for item in member.items if item.kind in data.traits]
    traits: dict[str, str] = dict.fromkeys(type_of(member, house).traits, "")
    for written in (*member.traits, *gear, *_afflictions(member), *filter(None, [mood])):
        traits.setdefault(written.partition(":")[0], written)
    return Recruit(
        name=member.name,
        type=member.type,
        weapons=tuple(written for _, written in armament(member, house)),
        traits=tuple(filter(None, traits.values())),
        advances={
            key: value - getattr(base, key) for key, value in today.items() if value != getattr(base, key)
        },
        xp=member.xp,
        key=gang.key_of(member),
        value=value_of(member),
        own_weapons={_written(item): item.weapon for item in member.items if item.weapon},
        own_kit=member.own_kit,
    )


def fighter_of(gang: Gang, member: Member, house: House) -> Fighter:
    """As he would stand in a battle, with everything counted."""
    return enlist(recruit_of(gang, member, house), str(member.id), 0, house=house)
