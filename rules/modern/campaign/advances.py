"""Spending experience: the advances that are bought, and those that Gangers roll for."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.company import Task
from rules.core.menus import Node, Prompt
from rules.core.sequences import Picks, ask, then
from rules.modern.campaign.book import Access, Price, SkillPrice, book, number
from rules.modern.campaign.fighters import can_step, change_of, skills_of, steps_of
from rules.modern.campaign.records import GANG_STEPS, Advance, Desk, Gang, Member
from rules.modern.codex import codex
from rules.modern.profiles import CHARACTERISTICS, Rank

RULE = "modern.advances"
GANGERS = "modern.ganger-advances"
SKILLS = "modern.skill-sets"
_MOST_GAINED = {"m": 2, "s": 2, "t": 2, "w": 1, "a": 1}


def can_rise(member: Member, key: str) -> bool:
    capped = key in _MOST_GAINED and steps_of(member, key) >= _MOST_GAINED[key]
    return can_step(member, key, 1) and not capped


def open_skills(member: Member, access: Access) -> list[str]:
    """Those not yet known. Every set is Primary to a kind of fighter that the codex does not have."""
    data, kind = book(), codex().types.get(member.type)
    if access == "any" or (kind is None and access == "primary"):
        sets = list(data.sets)
    else:
        sources = (kind.house, member.rank) if kind else ()
        sets = [name for each in sources for name in data.access.get(each, {}).get(access, ())]
    return [skill for name in sets for skill in data.sets[name] if skill not in skills_of(member)]


def _learn(member: Member, skill: str) -> str:
    member.skills.append(skill)
    return codex().skills[skill].name


def _promote(office: Desk, member: Member, rank: Rank) -> str:
    member.rank = rank
    member.advances.append(Advance(what=rank, value=book(office.house).promotions[rank].value))
    among = open_skills(member, "primary") or open_skills(member, "any")
    skill = f", with {_learn(member, office.dice.pick(among))}" if among else ""
    return f"becomes a {rank.capitalize()}{skill}"


def _rise(member: Member, key: str, value: int) -> str:
    change = change_of(member, key, 1)
    member.advances.append(Advance(what=key, value=value))
    return f"improves {change}"


def _train(office: Desk, member: Member, among: list[str], value: int) -> str:
    member.advances.append(Advance(what="skill", value=value))
    return f"learns {_learn(member, office.dice.pick(among))}"


def offers(office: Desk, gang: Gang, member: Member) -> Iterator[Node]:
    """Every advance that a fighter other than a Ganger could buy, barred if it cannot be had now."""

    def node(key: str, label: str, price: Price, gain: Callable[[], str], barred: str = "") -> Node:
        def buy(_typed: str) -> None:
            member.xp -= price.xp
            text = f"{member.name} spends {price.xp} XP and {gain()}: +{price.value} value."
            office.log(gang, RULE, text, member.id, also=[SKILLS] * isinstance(price, SkillPrice))

        short = f"That takes {price.xp} XP, and {member.name} has {member.xp}." * (price.xp > member.xp)
        detail = f"{price.xp} XP · +{price.value} value"
        warning = f"{label}: spend {price.xp} of {member.name}'s {member.xp} XP?"
        return Node(key, label, detail, do=buy, warning=warning, barred=barred or short)

    data = book(office.house)
    for rise in data.rises.values():
        for key in rise.either:
            repeats = 0 if member.rank == "juve" else sum(each.what == key for each in member.advances)
            price = Price(xp=rise.xp + repeats * number(office, RULE, "repeat-xp"), value=rise.value)
            capped = f"{member.name}'s {CHARACTERISTICS[key]} cannot improve." * (not can_rise(member, key))
            yield node(key, change_of(member, key, 1), price, partial(_rise, member, key, rise.value), capped)
    for key, training in data.training.items():
        among = open_skills(member, training.access)
        if training.chosen:
            for skill in among if len(among) > 1 else ():
                learn = partial(_train, office, member, [skill], training.value)
                yield node(skill, codex().skills[skill].name, training, learn)
        elif among:
            only = f": {codex().skills[among[0]].name}" * (len(among) == 1)
            yield node(
                key, training.name + only, training, partial(_train, office, member, among, training.value)
            )
    if member.rank == "specialist":
        promote = partial(_promote, office, member, "champion")
        yield node("champion", "Become a Champion", data.promotions["champion"], promote)


def can_advance(office: Desk, gang: Gang, member: Member) -> bool:
    return member.rank != "ganger" and any(not node.barred for node in offers(office, gang, member))


@GANG_STEPS.step("first-skill")
def _first_skill(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    member = gang.member(task.member)
    if member is None or not member.commands or member.skills:
        return None
    if picks is None:
        choices = {key: skill.name for key, skill in codex().skills.items()}
        return ask(gang, SKILLS, f"Which skill does {member.name} start with?", choices)
    office.log(gang, SKILLS, f"{member.name} starts with {_learn(member, picks[0])}.", member.id)
    return None


@GANG_STEPS.step("ganger-advances")
def _ganger_advances(office: Desk, gang: Gang, task: Task, _picks: Picks) -> None:
    """One roll, and then this step again for whoever is next."""
    data = book(office.house)
    cost = data.promotions["specialist"].xp
    member = next((each for each in gang.present if each.rank == "ganger" and each.xp >= cost), None)
    if member is None:
        return
    member.xp -= cost
    total, row = data.rolls["ganger-advances"].roll(office.dice)
    text, follow = f"{member.name} spends {cost} XP on an advance, rolls {total}", []
    if row in data.rises and any(can_rise(member, key) for key in data.rises[row].either):
        either = " or ".join(CHARACTERISTICS[key] for key in data.rises[row].either)
        office.log(gang, GANGERS, f"{text}: {either}.", member.id)
        follow.append(Task(name="ganger-rise", member=member.id, word=row))
    else:
        capped = ", can improve neither," * (row in data.rises)
        office.log(gang, GANGERS, f"{text}{capped} and {_promote(office, member, 'specialist')}.", member.id)
    then(gang, *follow, task)


@GANG_STEPS.step("ganger-rise")
def _ganger_rise(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    member, rise = gang.member(task.member), book(office.house).rises[task.word]
    if member is None:
        return None
    if picks is None:
        choices = {key: change_of(member, key, 1) for key in rise.either if can_rise(member, key)}
        return ask(gang, GANGERS, f"{member.name} has an advance. Which?", choices) if choices else None
    text = f"{member.name} {_rise(member, picks[0], rise.value)}: +{rise.value} value."
    office.log(gang, GANGERS, text, member.id)
    return None
