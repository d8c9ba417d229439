"""Experience, advances and skills."""

from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, ask, member_step, step, then
from rules.classic.campaign.book import faction_of, number, results, roll_on
from rules.classic.campaign.fighters import band_of, carries, fighter_of, title_of
from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.classic.campaign.upkeep import earn
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.core.menus import Prompt

RULE = "classic.advances"
SKILL_TABLES = ("agility", "combat", "ferocity", "muscle", "shooting", "stealth", "techno")
_GUNS = ("pistol", "basic")


@step("experience")
def _experience(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    after = gang.aftermath
    for member in gang.members:
        points = after.experience.get(member.id)
        if points is None or member.hired:
            continue
        bonus = f", and {after.underdog} as an underdog" if after.underdog else ""
        parts, total = after.earned_for.get(member.id, f"{points} for the battle"), points + after.underdog
        text = f"{member.name} goes from {member.xp} to {member.xp + total} XP: {parts}{bonus}."
        office.log(gang, "classic.experience", text, member.id, also=["classic.underdog"] * bool(bonus))
        earn(office, gang, member, total)


@step("advances")
def _advances(office: Desk, gang: Gang, task: Task, _picks: Picks) -> None:
    """One at a time, since each may change what the next can be."""
    faction = faction_of(gang)
    for member in gang.members:
        if member.type == faction.type_of("juve") and member.xp >= number(office, RULE, "ganger-at"):
            member.type = faction.type_of("ganger")
            office.log(gang, RULE, f"{member.name} is a juve no longer.", member.id)
        if not member.hired and member.band < band_of(gang, member.xp, office.house):
            member.band += 1
            then(gang, Task(name="advance", member=member.id), task.model_copy())
            return


@member_step("advance")
def _advance(office: Desk, gang: Gang, member: Member, _task: Task, _picks: Picks) -> None:
    tables = codex(office.house).tables
    total, result = tables.get(f"{member.type}-advances", tables["advances"]).roll(office.dice)
    what = f"Advance for {member.name}, {title_of(gang, member, office.house)}: rolls {total}"
    if result.endswith("-skills"):
        office.log(gang, ways_of(gang).advance_rule, f"{what}, a skill.", member.id)
        then(gang, Task(name="roll-skill", member=member.id, word=result.removesuffix("-skills")))
    elif result in tables:
        office.log(gang, ways_of(gang).advance_rule, f"{what}, a characteristic.", member.id)
        _roll_characteristic(office, gang, member, result)
    else:
        office.log(gang, ways_of(gang).advance_rule, f"{what}, {result.replace('-', ' ')}.", member.id)
        then(gang, Task(name=result, member=member.id))


def raisable(office: Desk, gang: Gang, member: Member) -> list[str]:
    types = codex(office.house).types
    profile, most = fighter_of(gang, member, office.house).profile, types[member.type].maximum
    hunger = {"s": member.meals_missed, "t": member.meals_missed}
    return [
        key
        for key in CHARACTERISTICS
        if most and getattr(profile, key) + hunger.get(key, 0) < getattr(most, key)
        if key != "i" or not carries(member, "lobo-chip")
    ]


def raise_characteristic(
    office: Desk, gang: Gang, member: Member, key: str, via: str = "", how: str = ""
) -> None:
    """``via`` is the boost that it comes through, if any."""
    if via:
        member.traits.append(f"{via}:{key}")
    else:
        member.advances[key] = member.advances.get(key, 0) + 1
    now = getattr(fighter_of(gang, member, office.house).profile, key)
    office.log(
        gang,
        ways_of(gang).advance_rule,
        f"{member.name} {how}gains +1 {CHARACTERISTICS[key]}, making {now}.",
        member.id,
    )


def _roll_characteristic(office: Desk, gang: Gang, member: Member, pair: str) -> None:
    rolls, key = roll_on(office, pair)
    open_to_him = raisable(office, gang, member)
    other = [each for each in results(office, pair) if each in open_to_him]
    if key in open_to_him:
        raise_characteristic(office, gang, member, key, how=f"rolls {rolls} and ")
    elif other:
        raise_characteristic(office, gang, member, other[0], how=f"rolls {rolls}, is at the maximum, and so ")
    else:
        office.log(
            gang,
            ways_of(gang).advance_rule,
            f"{member.name} rolls {rolls}, but is at the maximum in both.",
            member.id,
        )
        then(gang, Task(name="raise-any", member=member.id))


@member_step("raise-any")
def _raise_any(office: Desk, gang: Gang, member: Member, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {key: f"+1 {CHARACTERISTICS[key]}" for key in raisable(office, gang, member)}
        return ask(
            gang, ways_of(gang).advance_rule, f"Raise one of {member.name}'s characteristics.", choices
        )
    for key in picks:
        raise_characteristic(office, gang, member, key, task.via)
    return None


def learnable(office: Desk, gang: Gang, member: Member, table: str) -> list[str]:
    fighter, traits = fighter_of(gang, member, office.house), codex().traits
    rank = faction_of(gang).rank_of(member.type)
    gunless = ways_of(gang).no_economy and not any(w.kind in _GUNS for w in fighter.weapons)
    return [
        skill
        for skill in results(office, f"{table}-skills")
        if not fighter.has(traits[skill].rule)
        and (not traits[skill].only or {member.type, rank} & set(traits[skill].only))
        and (skill != "iron-will" or rank == "leader")
        and not (gunless and traits[skill].choice == "weapon")
    ]


def choose_table(office: Desk, gang: Gang, member: Member, task: Task, picks: Picks) -> Prompt | None:
    own = faction_of(gang).skills.get(member.type, ())
    if picks is None:
        tables = [*(own if task.name == "a-skill" else SKILL_TABLES), *hooks.SKILL_TABLE.all(gang, member)]
        choices = {table: table.title() for table in tables if learnable(office, gang, member, table)}
        return ask(
            gang, ways_of(gang).advance_rule, f"{member.name} gains a skill. Roll on which table?", choices
        )
    then(gang, *(Task(name="roll-skill", member=member.id, word=table, via=task.via) for table in picks))
    return None


member_step("a-skill")(choose_table)
member_step("any-skill")(choose_table)


@member_step("roll-skill")
def _roll_skill(office: Desk, gang: Gang, member: Member, task: Task, picks: Picks) -> Prompt | None:
    traits, table = codex().traits, task.word
    barred = () if task.via else ways_of(gang).barred_skills(member, table)
    open_to_him = [skill for skill in learnable(office, gang, member, table) if skill not in barred]
    if picks is None:
        rolls, skill = roll_on(office, f"{table}-skills", lambda each: each not in barred)
        result = traits[skill].name if skill else "no skill"
        office.log(
            gang,
            ways_of(gang).advance_rule,
            f"{member.name} rolls {rolls} on {table.title()}: {result}.",
            member.id,
        )
        if skill not in open_to_him:
            text = (
                f"{member.name} has {result} already, or cannot use it. Pick another {table.title()} skill."
            )
            if not open_to_him:
                then(gang, Task(name="raise-any", member=member.id, via=task.via))
            return ask(
                gang, ways_of(gang).advance_rule, text, {each: traits[each].name for each in open_to_him}
            )
        picks = [skill]
    then(gang, *(Task(name="learn", member=member.id, word=skill, via=task.via) for skill in picks))
    return None


@member_step("learn")
def _learn(office: Desk, gang: Gang, member: Member, task: Task, picks: Picks) -> Prompt | None:
    data = codex(office.house)
    skill = data.traits[task.word]
    if skill.choice == "weapon" and picks is None:
        carried = [*(item.kind for item in member.items), *data.types[member.type].weapons]
        guns = {key: gun for key, gun in data.weapons.items() if gun.kind in _GUNS}
        choices = {key: guns[key].name for key in carried if key in guns}
        if not (member.hired or ways_of(gang).no_economy) or not choices:
            choices |= {
                key: gun.name for key, gun in guns.items() if not gun.built_in and key != "hand-flamer"
            }
        return ask(gang, skill.rule, f"Which weapon is {member.name}'s {skill.name} for?", choices)
    member.traits.append(":".join(filter(None, [task.via, task.word, *(picks or ())])))
    weapon = f" ({data.weapons[picks[0]].name})" if picks else ""
    office.log(
        gang,
        ways_of(gang).advance_rule,
        f"{member.name} learns {skill.name}{weapon}.",
        member.id,
        also=[skill.rule],
    )
    return None
