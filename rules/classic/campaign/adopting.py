"""Taking in a classic gang that was kept somewhere else."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from rules.classic.campaign.agenda import Picks, member_step, start
from rules.classic.campaign.book import book, number
from rules.classic.campaign.fighters import band_of, bare_profile, bounty_on, fighter_of
from rules.classic.campaign.founding import faults, objections
from rules.classic.campaign.goods import BIONICS, RELOAD, SPECIAL_BUILD, wares
from rules.classic.campaign.lists import ALIASES
from rules.classic.campaign.records import (
    MOST_CARRIED,
    MOST_FIGHTERS,
    MOST_STASHED,
    Desk,
    Gang,
    Injury,
    Item,
    Member,
    Task,
)
from rules.classic.campaign.trading import bought, new_item
from rules.classic.campaign.upkeep import find_leader, free_name, give
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.core.adopting import RULE, Names, check_room, has_only, house_in, notes_of, own_name, shortened
from rules.core.company import Entry
from rules.core.errors import RefusalError
from rules.core.names import either, fold
from rules.core.transcripts import CLASSIC, UNLISTED, Customs, Entrant, Transcript

_OTHER_NAMES = {
    "items": {
        **ALIASES, "smoke bomb": "smoke-grenades", "hotshot laser power pack": "hotshot-pack",
        "red-dot laser sight": "red-dot-sight", "blindsnake pouch (Ratskin)": "blindsnake-pouch",
        "chain/flail": "flail", "club/maul/bludgeon": "club", "massive axe/sword/club": "massive-weapon",
        "choke gas grenades": "choke-grenades", "scare gas grenades": "scare-grenades",
        "hallucinogen gas grenades": "hallucinogen-grenades", "infra-red goggles": "infra-goggles",
    },
    "skills": {"Beserk Charge": "berserk-charge", "Infiltrate": "infiltration"},
    "injuries": {"blinded": "blinded", "deafened": "deafened"},
    "types": {"gang leader": "leader", "scum": "scum"},
    "houses": {"Spyre Hunters": "spyrer"},
}  # fmt: skip
_NOT_KEPT = ("dead", "multiple-injuries", "full-recovery", "captured", "against-the-odds", "bitter-enmity")
"""They leave nothing behind or, for an enmity, nothing that a file says."""
_SIDE = re.compile(r"\b(left|right)\b", re.IGNORECASE)
_DETAIL = re.compile(r"(.+?)(?: ?[(:]| - )(.+?)\)?")


class _Index(NamedTuple):
    items: Names[str]
    skills: Names[str]
    injuries: Names[str]
    types: Names[str]
    houses: Names[str]
    territories: Names[str]


@cache
def _index() -> _Index:
    data = codex()
    items = {**{key: each for key, each in data.weapons.items() if each.built_in}, **wares({})}
    named = {
        "items": {key: each.name for key, each in items.items() if key not in (SPECIAL_BUILD, UNLISTED)},
        "skills": {key: each.name for key, each in data.traits.items() if each.kind in ("skill", "boost")},
        "injuries": {key: each.name for key, each in book().injuries.items() if key not in _NOT_KEPT},
        "types": {key: data.types[key].name for key in _types()},
        "houses": {key: each.name for key, each in book().factions.items() if key != UNLISTED},
        "territories": {key: each.name for key, each in book().territories.items()},
    }
    return _Index(
        **{
            what: Names([*((name, key) for key, name in names.items()), *_OTHER_NAMES.get(what, {}).items()])
            for what, names in named.items()
        }
    )


def _types() -> list[str]:
    return [*(kind for faction in book().factions.values() for kind in faction.types), *book().hired]


def _side_in(text: str) -> str:
    match = _SIDE.search(text)
    return match[1].lower() if match else ""


def _parted(written: str) -> tuple[str, str]:
    """A name, and what it is for: ``Rapid Fire (lasgun)``."""
    match = _DETAIL.fullmatch(written)
    return (match[1], match[2]) if match else (written, "")


def _item(written: str, issued: Iterable[str] = ()) -> tuple[str, str] | None:
    """Its kind and detail. What is built in is known only on someone whose type has it."""
    items, (name, detail) = _index().items, _parted(written)
    if items.get(name) == RELOAD:
        weapon = items.get(detail)
        return (RELOAD, weapon) if weapon in codex().weapons and weapon in wares({}) else None
    if (kind := items.get(_SIDE.sub("", written))) in BIONICS:
        return str(kind), _side_in(written)
    kind = items.get(written)
    return (kind, "") if kind and (kind in wares({}) or kind in issued) else None


def _injury(written: str) -> Injury | None:
    kind, side = _index().injuries.get(_SIDE.sub("", written)), _side_in(written)
    if kind is None or (kind == "arm-wound" and not side):
        return None
    return Injury.model_validate({"kind": kind, "side": side if book().injuries[kind].part else ""})


def _skill(written: str, notes: str = "") -> str | None:
    """As a roster writes it. One that needs a weapon has none, unless it or the notes name one."""
    index, (name, detail) = _index(), _parted(written)
    key = index.skills.get(written) or index.skills.get(name)
    if key is None or codex().traits[key].choice != "weapon":
        return key if key and index.skills.get(written) and not codex().traits[key].choice else None
    noted = re.search(rf"{re.escape(name)}\W+([\w -]+)", notes, re.IGNORECASE)
    gun = index.items.get(detail or (noted[1] if noted else ""))
    return f"{key}:{gun}" if gun in codex().weapons else None if detail else key


def _issued(kind: str | None) -> list[str]:
    known = codex().types.get(kind or "")
    return [*(each.partition("+")[0] for each in known.weapons), *known.traits] if known else []


class ClassicCustoms(Customs[Gang]):
    def types(self) -> Iterable[str]:
        return [*(codex().types[key].name for key in _types()), *_OTHER_NAMES["types"]]

    def unknown(self, transcript: Transcript) -> Mapping[str, Iterable[str]]:
        index, fighters = _index(), transcript.fighters
        gear = [
            name
            for each in fighters
            for name in each.gear
            if not _item(name, _issued(index.types.get(each.type)))
        ]
        return {
            "House": [transcript.house] * (not index.houses.get(house_in(transcript.house))),
            "Fighter types": [each.type for each in fighters if each.type and not index.types.get(each.type)],
            "Gear": [*gear, *(name for name in transcript.stash if not _item(name))],
            "Skills": [name for each in fighters for name in each.skills if not _skill(name)],
            "Injuries": [name for each in fighters for name in each.injuries if not _injury(name)],
            "Territory": [name for name in transcript.territories if not index.territories.get(name)],
        }

    def adopt(self, office: Desk, key: str, transcript: Transcript) -> Gang:
        check_room(transcript, MOST_FIGHTERS, MOST_CARRIED, MOST_STASHED)
        index = _index()
        faction = index.houses.get(house_in(transcript.house)) or UNLISTED
        gang = Gang(key=key, name=shortened(transcript.name), faction=faction, status="active")
        gang.house_name = transcript.house * (faction == UNLISTED)
        gang.notes = " / ".join(f"{what}: {text}" for what, text in transcript.facts.items())
        gang.outlaw = ways_of(gang).born_outlaw
        gang.ledger.append(Entry(amount=max(0, transcript.credits or 0), why="Brought along"))
        for name in transcript.territories:
            if territory := index.territories.get(name):
                gang.territories.append(territory)
            else:
                gang.unlisted.setdefault("Territory", []).append(name)
        for name in transcript.stash:
            give(office, gang, None, _new_item(office, gang, name))
        for entrant in sorted(transcript.fighters, key=lambda each: each.gone):
            _Joining(office, gang, entrant).join()
        if len(leaders := [each.name for each in gang.members if each.type == "leader"]) > 1:
            raise RefusalError(
                f"A gang has one leader, not {either(leaders, 'and')}: leave the others behind."
            )
        office.rosters[key] = gang
        find_leader(office, gang)
        rolls = [each for each in ways_of(gang).founding(office, gang) if each.name == "roll-territory"]
        start(office, gang, *(() if transcript.territories else rolls))
        return gang

    def why_veteran(self, office: Desk, roster: Gang) -> str:
        gang, members = roster, roster.members
        items = [*gang.stash, *(item for member in members for item in member.items)]
        unknown = any(item.kind == UNLISTED for item in items) or any(each.type_name for each in members)
        if gang.house_name or gang.unlisted or unknown:
            return "It has things that are known only by name."
        if not (
            has_only(
                gang,
                "key name faction status members territories ledger purchases last_id notes agenda prompt",
            )
            and all(_is_new(office, member) for member in members)
        ):
            return "It has experience, advances, injuries or a past."
        spent = sum(codex(office.house).types[m.type].cost if m.hired else bounty_on(m) for m in members)
        if (
            ways_of(gang).no_economy
            or gang.credits + spent > number(office, "classic.founding", "credits")
            or len(gang.territories)
            > number(office, "classic.founding", "territories") * (gang.status != "draft")
            or any(item != new_item(office, item.kind).model_copy(update={"id": item.id}) for item in items)
            or any(each.offer or each.paid > _price(office, bought(gang, each)) for each in gang.purchases)
            or (faults if gang.status == "draft" else objections)(office, gang)
        ):
            return "It is not a legal new house gang at this league's prices."
        return ""


def _is_new(office: Desk, member: Member) -> bool:
    base = book(office.house).starting_xp.get(member.type)
    return (
        has_only(member, "id name type origin cost xp band items notes")
        and member.type == member.origin
        and member.type in book().factions[UNLISTED].types
        and member.cost == codex(office.house).types[member.type].cost
        and (not member.xp or (base is not None and base < member.xp <= base + 6))
        and member.band == sum(band.xp <= member.xp for band in book(office.house).bands["gang"][1:])
    )


def _price(office: Desk, thing: Member | Item | None) -> int:
    return thing.value if isinstance(thing, Item) else thing.cost if thing else 0


def _new_item(office: Desk, gang: Gang, written: str) -> Item:
    kind, detail = _item(written) or (UNLISTED, "")
    item = new_item(office, kind, detail)
    item.id, item.name = gang.new_id(), written * (kind == UNLISTED)
    return item


class _Joining:
    """One fighter's record, built so that what is derived from it is what his file says."""

    def __init__(self, office: Desk, gang: Gang, entrant: Entrant) -> None:
        self.office, self.gang, self.entrant = office, gang, entrant
        open_to_it = book().factions[gang.faction].types
        kind = _index().types.get(entrant.type)
        listed = kind is not None and kind in (*open_to_it, *book().hired)
        name = own_name(entrant.name or free_name(gang, ""), (each.name for each in gang.members))
        if not listed and "ganger" not in open_to_it:
            raise RefusalError(f"{name} must be one of these: {either(list(open_to_it))}.")
        if not listed and not entrant.profile.keys() >= CLASSIC.keys():
            raise RefusalError(f'I do not know the type "{entrant.type}". Give {name} all 9 characteristics.')
        kind = kind if kind and listed else "ganger"
        self.member = Member(
            id=gang.new_id(),
            name=name,
            type=kind,
            origin=kind,
            type_name="" if listed else entrant.type,
            cost=0,
            xp=entrant.xp or 0,
            hired=kind in book().hired,
            notes=notes_of(entrant, name),
            fate=entrant.status * entrant.gone,
        )

    def join(self) -> None:
        office, gang, entrant, member = self.office, self.gang, self.entrant, self.member
        for name in entrant.injuries:
            if injury := _injury(name):
                member.injuries.append(injury)
            else:
                self.keep("Injuries", name)
        if entrant.status and not entrant.gone:
            self.keep("State", entrant.status)
        self.learn()
        self.equip()
        self.price()
        self.match_profile()
        member.band = band_of(gang, member.xp, office.house)
        member.games = int(member.xp > book(office.house).starting_xp.get(member.type, -6) + 6)
        (gang.former if entrant.gone else gang.members).append(member)
        if entrant.xp is None and not (entrant.gone or member.hired):
            gang.agenda.append(Task(name="season", member=member.id))
        if member.type == "juve" and member.xp >= number(office, "classic.advances", "ganger-at"):
            member.type = "ganger"
            if not entrant.gone:
                office.log(
                    gang, RULE, f"{member.name} has {member.xp} XP, and is a juve no longer.", member.id
                )

    def keep(self, what: str, name: str) -> None:
        self.member.unlisted.setdefault(what, []).append(name)

    def learn(self) -> None:
        member, known = self.member, _issued(self.member.type)
        for name in self.entrant.skills:
            written = _skill(name, self.entrant.notes) or ""
            key, _, gun = written.partition(":")
            if not key or key in known:
                self.keep("Skills", name)
            elif codex().traits[key].choice and not gun:
                self.keep("Skills", name)
                steps = [Task(name="learn", word=key), Task(name="learnt", word=name)]
                self.gang.agenda += [each.model_copy(update={"member": member.id}) for each in steps]
            else:
                member.traits.append(written)
            known.append(key)

    def equip(self) -> None:
        """A hired gun whose gear is listed has that, and not his type's."""
        office, gang, member = self.office, self.gang, self.member
        member.own_kit = member.hired and bool(self.entrant.gear)
        issued = ["knife"] if member.own_kit else _issued(member.type)
        items = []
        for name in self.entrant.gear:
            if (known := _item(name, issued)) and known[0] in issued:
                issued.remove(known[0])
            else:
                items.append(_new_item(office, gang, name))
        for item in sorted(items, key=lambda item: item.kind in codex().attachments):
            part = BIONICS.get(item.kind)
            noted = re.search(rf"(left|right) {part}", self.entrant.notes.lower()) if part else None
            side = item.detail or (noted[1] if noted else "")
            give(office, gang, member, item)
            item.detail = side or item.detail

    def price(self) -> None:
        """Known gear takes its list price out of his cost. The rest, unknown gear included, is his own."""
        member, cost = self.member, self.entrant.cost
        base = codex(self.office.house).types[member.type].cost
        left = 0 if member.hired else None if cost is None else max(0, cost - base)
        for item in member.items if left is not None else ():
            item.value = min(item.value, left or 0)
            left = (left or 0) - item.value
        if member.hired:
            member.cost = (cost or base) * number(self.office, "classic.hired-guns", "rating-times")
        else:
            member.cost = base if cost is None else cost - sum(item.value for item in member.items)

    def match_profile(self) -> None:
        member, house = self.member, self.office.house
        wanted = {key: figure for key, figure in self.entrant.profile.items() if key in CLASSIC}
        bare = bare_profile(member, house)
        member.advances = {key: figure - getattr(bare, key) for key, figure in wanted.items()}
        boosted = fighter_of(self.gang, member, house).profile
        for key, figure in wanted.items():
            member.advances[key] -= max(0, getattr(boosted, key) - max(1, figure))
        member.advances = {key: change for key, change in member.advances.items() if change}


@member_step("learnt")
def _learnt(_office: Desk, _gang: Gang, member: Member, task: Task, _picks: Picks) -> None:
    """A skill that was kept by name until its weapon was chosen."""
    member.unlisted["Skills"] = [name for name in member.unlisted["Skills"] if fold(name) != fold(task.word)]
