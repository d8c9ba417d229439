"""The shipped data of modern Necromunda, and the forces that come to a battle."""

from typing import Literal

from rules.core.catalogue import DERIVED, Rule, Source
from rules.core.data import Frozen, read_sections
from rules.core.engine import StandingOrder
from rules.core.house import House, overridden, per_house
from rules.core.tables import Table
from rules.modern.profiles import Profile, Rank, Weapon


class WeaponType(Weapon):
    """Its catalogue entry is written from these fields, so the two cannot disagree."""

    cost: int = 0
    slots: int = 1
    """Of a fighter's three. Grenades take none."""
    source: Source = "published"
    ruling: str = ""

    def issue(self) -> Weapon:
        return Weapon(rule=self.rule, name=self.name, modes=self.modes)


class Gear(Frozen):
    rule: str
    name: str
    cost: int = 0
    worn: Literal["suit", "under"] | None = None
    """A fighter wears at most one of each."""
    save: int | None = None
    """An undersuit's or bodyglove's is the save that it gives alone."""
    front_save: int | None = None
    blast_save: int | None = None


class Skill(Frozen):
    rule: str
    name: str


class FighterType(Frozen):
    name: str
    house: str
    rank: Rank
    profile: Profile
    cost: int
    gear: tuple[str, ...] = ()
    """What his price includes."""


class Beast(Frozen):
    """Something that the bot runs. A ``lair`` never moves or engages anyone."""

    name: str
    role: Literal["monster", "lair"]
    profile: Profile
    save: int | None = None
    weapon: Weapon


class Listed(Frozen):
    """A fighter of a ready-made gang, by the codex's ids."""

    name: str
    type: str
    weapons: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


class ReadyMade(Frozen):
    name: str
    blurb: str
    fighters: tuple[Listed, ...]


class TacticsCard(Frozen):
    rule: str
    name: str
    effect: str


class Codex(Frozen):
    """Every file in a ``data/modern`` folder adds to these sections."""

    houses: dict[str, str]
    types: dict[str, FighterType]
    weapons: dict[str, WeaponType]
    gear: dict[str, Gear]
    skills: dict[str, Skill]
    beasts: dict[str, Beast]
    cards: dict[str, TacticsCard]
    gangs: dict[str, ReadyMade]
    """By house."""
    orders: dict[str, StandingOrder]
    tables: dict[str, Table[str]]


class Recruit(Frozen):
    """A fighter as he comes to a battle, with his advances and injuries already in his profile."""

    name: str
    title: str
    rank: Rank
    profile: Profile
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    """Gear and skills that the bot has no rules for. His card lists them."""
    value: int = 0
    key: str = ""
    """Who he is in a league."""


class Force(Frozen):
    name: str
    faction: str
    fighters: tuple[Recruit, ...]
    key: str = ""


class Engagement(Frozen):
    """A battle that a league has arranged."""

    forces: tuple[Force, Force]
    cards: tuple[str, ...] = ()
    """The names of the league's own tactics cards. Playing one announces it, for the players to settle."""
    house: dict[str, str] = {}


@per_house
def _read(house: House) -> Codex:
    data = overridden(codex().model_dump(mode="json"), house) if house else read_sections("modern")
    return Codex.model_validate(data)


def codex(house: House | None = None) -> Codex:
    """As shipped, or as a league's house rules have it."""
    return _read(house)


def recruit_of(listed: Listed, house: House | None = None) -> Recruit:
    book = codex(house)
    kind, weapons = book.types[listed.type], [book.weapons[each] for each in listed.weapons]
    return Recruit(
        name=listed.name,
        title=kind.name,
        rank=kind.rank,
        profile=kind.profile,
        weapons=tuple(each.issue() for each in weapons),
        gear=(*kind.gear, *listed.gear),
        skills=listed.skills,
        value=kind.cost + sum(each.cost for each in weapons) + sum(book.gear[g].cost for g in listed.gear),
    )


def ready_made(faction: str, house: House | None = None) -> Force:
    gang = codex(house).gangs[faction]
    return Force(
        name=gang.name, faction=faction, fighters=tuple(recruit_of(each, house) for each in gang.fighters)
    )


@DERIVED.add
def _weapon_rules() -> list[Rule]:
    return [
        Rule(
            id=each.rule,
            title=each.name.capitalize(),
            topic="Modern weapons",
            summary=" ".join(
                f"{line[0].upper()}{line[1:]}."
                for line in (*(mode.describe() for mode in each.modes), f"{each.cost} credits")
            )
            + " It takes two weapon slots." * (each.slots == 2),
            source=each.source,
            ruling=each.ruling,
        )
        for each in codex().weapons.values()
    ]
