"""What a fighter's records add up to."""

from rules.core.house import House
from rules.modern.campaign.book import book
from rules.modern.campaign.kit import name_of, weapon_of
from rules.modern.campaign.records import Gang, Member
from rules.modern.codex import Recruit, codex
from rules.modern.profiles import CHARACTERISTICS, TARGETS, Profile

LIMITS = {
    "m": (1, 8),
    "a": (1, 10),
    **dict.fromkeys(("s", "t", "w"), (1, 6)),
    **dict.fromkeys(("ws", "bs", "i"), (6, 2)),
    **dict.fromkeys(("ld", "cl", "wil", "intelligence"), (10, 3)),
}
"""The worst and the best of each characteristic."""


def stepped(key: str, figure: int, steps: int) -> int:
    """So many steps better."""
    return figure - steps if key in TARGETS else figure + steps


def steps_of(member: Member, key: str) -> int:
    """How much better than when recruited."""
    advances = sum(each.steps for each in member.advances if each.what == key)
    return advances + sum(each.steps.get(key, 0) for each in member.injuries)


def profile_of(member: Member) -> Profile:
    figures = {key: stepped(key, getattr(member.profile, key), steps_of(member, key)) for key in LIMITS}
    return Profile(**{key: max(0, figure) for key, figure in figures.items()})


def can_step(member: Member, key: str, step: int) -> bool:
    """Whether a characteristic can get one better, or with -1 one worse. One that is not there cannot."""
    now, limit = getattr(profile_of(member), key), LIMITS[key][step > 0]
    return bool(now) and (limit - now) * stepped(key, 0, step) > 0


def change_of(member: Member, key: str, steps: int) -> str:
    """Such as ``BS 4+ to 3+``, for a change that is about to be made."""
    now, short = profile_of(member), CHARACTERISTICS[key]
    after = now.model_copy(update={key: stepped(key, getattr(now, key), steps)})
    return f"{short} {now.written()[short]} to {after.written()[short]}"


def skills_of(member: Member, enemy: str = "") -> list[str]:
    """With those that injuries give, in a battle against that gang."""
    scars = [
        book().injuries[each.kind].skill
        for each in member.injuries
        if each.kind != "bitter-enmity" or (enemy and each.against == enemy)
    ]
    return list(dict.fromkeys(filter(None, [*member.skills, *scars])))


def title_of(member: Member) -> str:
    rank = member.rank.capitalize()
    return rank if member.type_name.casefold() in ("", member.rank) else f"{member.type_name} ({rank})"


def gear_value(member: Member) -> int:
    return sum(item.value for item in member.items)


def advance_value(member: Member) -> int:
    return sum(each.value for each in member.advances)


def value_of(member: Member) -> int:
    return member.cost + gear_value(member) + advance_value(member)


def rating_of(gang: Gang) -> int:
    return sum(map(value_of, gang.members))


def house_of(gang: Gang) -> str:
    return codex().houses.get(gang.faction, gang.house_name or "No house")


def crew_of(gang: Gang) -> list[Member]:
    """Those who fight the next battle. If all are in Recovery, they have to."""
    return [member for member in gang.present if not member.recovery] or gang.present


def free_to_act(gang: Gang) -> Member | None:
    """A Leader or Champion who still has a post-battle action."""
    able = [m for m in gang.present if not (m.acted or m.recovery or m.convalescence or m.critical)]
    return next((member for member in able if member.commands), None)


def recruit_of(gang: Gang, member: Member, house: House, enemy: str = "") -> Recruit:
    gear = codex().gear
    inert = [name_of(item) for item in member.items if item.kind not in gear and not weapon_of(item, house)]
    return Recruit(
        name=member.name,
        title=member.type_name or member.rank.capitalize(),
        rank=member.rank,
        profile=profile_of(member),
        weapons=tuple(weapon for item in member.items if (weapon := weapon_of(item, house))),
        gear=tuple(dict.fromkeys(item.kind for item in member.items if item.kind in gear)),
        skills=tuple(skills_of(member, enemy)),
        unknown=(*inert, *member.unlisted.get("Skills", ())),
        value=value_of(member),
        key=gang.key_of(member),
    )
