"""Taking in a modern gang that was kept somewhere else."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, get_args

from rules.core.adopting import (
    BY_NAME_ONLY,
    NOT_LEGAL,
    WITH_A_PAST,
    Names,
    check_room,
    facts_of,
    has_only,
    house_in,
    notes_of,
    opening_balance,
    own_name,
    shares_of,
    shortened,
    with_skills_apart,
)
from rules.core.company import Task
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.core.names import either, fold
from rules.core.sequences import Picks, ask
from rules.core.transcripts import MODERN, UNLISTED, Customs, Entrant, Transcript
from rules.modern.campaign.book import book, number
from rules.modern.campaign.fighters import rating_of
from rules.modern.campaign.founding import objections
from rules.modern.campaign.kit import new_item, wares
from rules.modern.campaign.records import (
    GANG_STEPS,
    MOST_CARRIED,
    MOST_FIGHTERS,
    MOST_STASHED,
    Desk,
    Gang,
    Injury,
    Item,
    Member,
)
from rules.modern.campaign.upkeep import free_name, least_reputation
from rules.modern.codex import codex
from rules.modern.profiles import Profile, Rank

RULE = "modern.imported"
_RANKS: dict[str, Rank] = {rank: rank for rank in get_args(Rank)}
_OTHER_NAMES = {
    "Shotgun - Solid/Scatter": "shotgun",
    "Shotgun (with solid & scatter ammo)": "shotgun",
    "Combat Shotgun - Salvo/Shredder": "combat-shotgun",
    "Grenade Launcher w/Frag+Krak": "grenade-launcher",
    "Grenade Launcher (with frag & krak grenades)": "grenade-launcher",
    "Carapace Armor - Light": "light-carapace",
    "Carapace Armor - Heavy": "heavy-carapace",
    "Maul (club)": "maul",
    "flak": "flak",
    "mesh": "mesh",
    "bolter": "boltgun",
}
_SETTLEMENT = "settlement"


class _Index(NamedTuple):
    houses: Names[str]
    items: Names[str]
    skills: Names[str]
    injuries: Names[str]


@cache
def _index() -> _Index:
    return _Index(
        Names((name, key) for key, name in codex().houses.items()),
        Names([*((each.name, key) for key, each in wares({}).items()), *_OTHER_NAMES.items()]),
        Names((each.name, key) for key, each in codex().skills.items()),
        Names((each.name, key) for key, each in book().injuries.items()),
    )


def _type_of(written: str, faction: str | None) -> tuple[str, Rank | None]:
    """His type among his house's, and his rank if that or his title gives it: ``Ghost Specialist``."""
    said = next((_RANKS[word] for word in re.findall("[a-z]+", written.lower()) if word in _RANKS), None)
    plain = fold(re.sub("(?i)specialist", "", written)) or "ganger"
    for key, each in codex().types.items():
        if (
            each.house == faction
            and written
            and plain in (fold(each.name), each.rank, f"gang{fold(each.name)}")
        ):
            return key, said or each.rank
    return "", said


class ModernCustoms(Customs[Gang]):
    def types(self) -> Iterable[str]:
        return [*(each.name for each in codex().types.values()), *_RANKS]

    def unknown(self, transcript: Transcript) -> Mapping[str, Iterable[str]]:
        index = _index()
        fighters = with_skills_apart(transcript, index.skills, index.items).fighters
        faction = index.houses.get(house_in(transcript.house))
        gear = [*(name for each in fighters for name in each.gear), *transcript.stash]
        types = [each.type for each in fighters if each.type and fold(each.type) not in _RANKS]
        houses = [faction] if transcript.house else codex().houses
        return {
            "House": [transcript.house] * (not faction),
            "Fighter types": [name for name in types if not any(_type_of(name, each)[0] for each in houses)],
            "Gear": [name for name in gear if not index.items.get(name)],
            "Skills": [name for each in fighters for name in each.skills if not index.skills.get(name)],
            "Injuries": [name for each in fighters for name in each.injuries if not index.injuries.get(name)],
            "Territory": [name for name in transcript.territories if fold(name) != _SETTLEMENT],
        }

    def adopt(self, office: Desk, key: str, transcript: Transcript) -> Gang:
        check_room(transcript, MOST_FIGHTERS, MOST_CARRIED - 1, MOST_STASHED)
        faction = _index().houses.get(house_in(transcript.house)) or UNLISTED
        gang = Gang(
            key=key,
            name=shortened(transcript.name),
            faction=faction,
            status="active",
            ledger=[opening_balance(transcript)],
            house_name=transcript.house * (faction == UNLISTED),
            reputation=max(transcript.reputation or 0, least_reputation(office)),
            territories=list(transcript.territories),
            notes=facts_of(transcript),
        )
        for name in [name for name in gang.territories if fold(name) == _SETTLEMENT][:1]:
            gang.territories.remove(name)
        gang.stash = [_new_item(office, gang, name) for name in transcript.stash]
        fighters = with_skills_apart(transcript, _index().skills, _index().items).fighters
        for entrant in sorted(fighters, key=lambda each: each.gone):
            (gang.former if entrant.gone else gang.members).append(_member(office, gang, entrant))
        if len(leaders := [each.name for each in gang.members if each.rank == "leader"]) > 1:
            raise RefusalError(
                f"A gang has one Leader, not {either(leaders, 'and')}: leave the others behind."
            )
        office.rosters[key] = gang
        unranked = dict.fromkeys(each.type_name for each in _unranked(gang))
        ranks = [Task(name="imported-rank", word=name) for name in unranked]
        GANG_STEPS.start(office, gang, *[Task(name="imported-leader")] * (not leaders), *ranks)
        return gang

    def why_veteran(self, office: Desk, roster: Gang) -> str:
        gang, members, types = roster, roster.members, codex(office.house).types
        items = [*gang.stash, *(item for member in members for item in member.items)]
        if (
            gang.faction == UNLISTED
            or any(i.kind == UNLISTED for i in items)
            or not all(m.type for m in members)
        ):
            return BY_NAME_ONLY
        if not (
            has_only(gang, "key name faction status members ledger reputation purchases last_id notes")
            and gang.reputation <= least_reputation(office)
            and all(
                has_only(each, "id name type type_name rank profile cost skills items notes")
                for each in members
            )
            and all(each.profile == types[each.type].profile for each in members)
        ):
            return WITH_A_PAST
        prices = {**{item.id: item.value for item in items}, **{each.id: each.cost for each in members}}
        if (
            gang.credits + rating_of(gang) > number(office, "modern.founding", "credits")
            or not all(_is_as_bought(office, gang, each) for each in members)
            or any(each.paid > prices.get(each.id, 0) for each in gang.purchases)
            or (gang.status != "draft" and objections(office, gang))
        ):
            return NOT_LEGAL
        return ""


def _is_as_bought(office: Desk, gang: Gang, member: Member) -> bool:
    kind = codex(office.house).types[member.type]
    return (
        (kind.house, kind.cost) == (gang.faction, member.cost)
        and member.rank in (kind.rank, "specialist" if kind.rank == "ganger" else kind.rank)
        and len(member.skills) <= member.commands
        and all(
            item.kind in kind.gear if item.fixed else item.value == new_item(item.kind, office.house).value
            for item in member.items
        )
    )


def _new_item(office: Desk, gang: Gang, written: str) -> Item:
    kind = _index().items.get(written)
    item = new_item(kind, office.house) if kind else Item(id=0, kind=UNLISTED, value=0, name=written)
    item.id = gang.new_id()
    return item


def _member(office: Desk, gang: Gang, entrant: Entrant) -> Member:
    """His injuries change nothing more, since his profile is taken to include them."""
    index, (kind, rank) = _index(), _type_of(entrant.type, gang.faction)
    known = codex(office.house).types.get(kind)
    name = own_name(entrant.name or free_name(gang, ""), (each.name for each in gang.members))
    figures = {"intelligence" if key == "int" else key: figure for key, figure in entrant.profile.items()}
    if known is None and len(figures) < len(MODERN):
        raise RefusalError(
            f'I know no type "{entrant.type}" in that house. Give {name} all 12 characteristics.'
        )
    if not entrant.gone and (lacks := [MODERN[key] for key in "stw" if figures.get(key) == 0]):
        raise RefusalError(f"{name} has no {either(lacks)}, and could not fight: leave {name} behind.")
    member = Member(
        id=gang.new_id(),
        name=name,
        type=kind,
        type_name=entrant.type,
        rank=rank or "ganger",
        profile=Profile(**{**(known.profile.model_dump() if known else {}), **figures}),
        cost=known.cost if known else 0,
        xp=entrant.xp or 0,
        kills=entrant.kills,
        earlier_advances=entrant.advances,
        recovery="recovery" in entrant.status,
        fate=entrant.status * entrant.gone,
        notes=notes_of(entrant, name),
    )
    issued = known.gear if known else ()
    member.items = [
        _new_item(office, gang, each) for each in entrant.gear if index.items.get(each) not in issued
    ]
    member.items += [Item(id=gang.new_id(), kind=each, value=0, fixed=True) for each in issued]
    if entrant.cost is not None:
        member.cost = entrant.cost - shares_of(entrant.cost - member.cost, member.items)
    kept = {"State": [entrant.status] * bool(entrant.status and not entrant.gone and not member.recovery)}
    for written in entrant.skills:
        if (skill := index.skills.get(written)) and skill not in member.skills:
            member.skills.append(skill)
        else:
            kept.setdefault("Skills", []).append(written)
    for written in entrant.injuries:
        if (
            (injury := index.injuries.get(written))
            and book().injuries[injury].lasts
            and injury != "bitter-enmity"
        ):
            member.injuries.append(Injury(kind=injury))
        else:
            kept.setdefault("Injuries", []).append(written)
    member.unlisted = {what: names for what, names in kept.items() if names}
    return member


def _unranked(gang: Gang) -> list[Member]:
    """Those who are Gangers only until their player says what they are."""
    return [m for m in gang.members if m.rank == "ganger" and not _type_of(m.type_name, gang.faction)[1]]


@GANG_STEPS.step("imported-leader")
def _leader(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {str(each.id): f"{each.name}: {each.type_name}" for each in gang.members}
        return ask(gang, RULE, "Who is the gang's Leader? Its fighters' types do not tell me.", choices)
    for member in (each for each in gang.members if str(each.id) in picks):
        member.rank = "leader"
        office.log(gang, RULE, f"{member.name} is the Leader of {gang.name}.", member.id)
    return None


@GANG_STEPS.step("imported-rank")
def _rank(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    members = [each for each in _unranked(gang) if each.type_name == task.word]
    if not members:
        return None
    who = f"{task.word or 'No type'} ({either([each.name for each in members], 'and')})"
    if picks is None:
        choices = {rank: rank.capitalize() for rank in ("ganger", "champion", "specialist", "juve")}
        return ask(
            gang, RULE, f"{who}: which rank is that? For a pet, brute or hanger-on, pick Ganger.", choices
        )
    for member in members:
        member.rank = _RANKS[picks[0]]
    office.log(gang, RULE, f"{who}: ranked as {picks[0].capitalize()}.")
    return None
