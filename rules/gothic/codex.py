"""Hulls, fittings, traits and tables, from every ``data/gothic`` folder."""

from typing import Any, Literal

from pydantic import field_validator

from rules.core.catalogue import DERIVED, Rule, Source
from rules.core.data import Frozen, read_sections
from rules.core.engine import StandingOrder
from rules.core.house import House, overridden, per_house
from rules.core.tables import Table
from rules.gothic.profiles import Changes, OrdnanceType, Profile, Weapon

# fmt: off
Effect = Literal[
    "leadership", "enemy-orders", "ignores-blast", "reroll", "fleet-reroll", "automatic-pass", "dread",
    "leadership/all-ahead-full", "leadership/come-to-new-heading", "leadership/burn-retros",
    "leadership/lock-on", "leadership/reload",
    "best-two/all-ahead-full", "best-two/come-to-new-heading", "best-two/burn-retros",
    "best-two/lock-on", "best-two/reload", "best-two/brace",
    "barred/come-to-new-heading", "barred/brace",
    "turning-distance", "unslowed", "evasive",
    "no-long-range", "column-shift", "shrouded", "miasma", "steady-guns", "full-guns",
    "save", "shield-save", "repair-dice", "clean-repairs", "starts-damaged",
    "elite-pilots", "no-craft-limit", "pre-launched",
    "boarding", "boarding-reroll", "boarding-doubled", "boarding-criticals", "unboardable", "overkill",
    "hit-and-run", "no-teleport", "daemons",
]
# fmt: on


def _both_sides(weapons: Any) -> list[Any]:
    """A weapon mounted on ``sides`` stands for one to port and one to starboard."""
    sides = ({"mount": "port", "arcs": ["left"]}, {"mount": "starboard", "arcs": ["right"]})
    return [
        each
        for weapon in weapons
        for each in ([weapon | side for side in sides] if weapon.get("mount") == "sides" else [weapon])
    ]


class Faction(Frozen):
    name: str
    attack_rating: int
    traits: tuple[str, ...] = ()
    """Every one of its ships has these."""
    subplots: tuple[str, ...] = ("legacies-of-war", "chance-circumstances", "secret-ploys")
    """The tables that it rolls among."""
    subplot_rule: str = "gothic.subplots"
    defences: tuple[str, ...] = ("laser-platform", "weapons-platform", "torpedo-platform")
    """The hulls that guard its planets. Points left over buy mines."""


class Fitting(Frozen):
    """An option that a slot offers."""

    name: str
    rule: str = ""
    weapons: tuple[Weapon, ...] = ()
    changes: Changes = Changes()
    traits: tuple[str, ...] = ()
    group: str = ""
    """A ship takes at most one fitting of a group."""

    _sides = field_validator("weapons", mode="before")(_both_sides)


class Slot(Frozen):
    name: str
    options: dict[str, int]
    """Fitting to price. The first is the usual one."""
    least: int = 1
    most: int = 1
    repeats: bool = False
    per_bay: bool = False
    """The price is for each point of launch bay strength."""


class Hull(Frozen):
    faction: str
    """Empty for transports and defences."""
    rule: str
    points: int
    profile: Profile
    """With its fixed weapons only."""
    slots: dict[str, Slot] = {}

    @field_validator("profile", mode="before")
    @classmethod
    def _sides(cls, profile: Any) -> Any:
        return profile | {"weapons": _both_sides(profile.get("weapons", ()))}


class Trait(Frozen):
    """Keyed by its rule, and ``/`` and a variant if the rule has several."""

    name: str
    changes: Changes = Changes()
    effects: dict[Effect, int] = {}
    topic: str = ""
    summary: str = ""
    """With this, its catalogue entry is written from here."""
    source: Source = "published"
    ruling: str = ""


class SubplotType(Frozen):
    """Keyed by its rule."""

    name: str
    effect: str = ""
    goal: str
    success: int
    failure: int
    """Changes to renown."""
    secret: bool = False
    ruling: str = ""

    @property
    def renown(self) -> str:
        return f"{self.success:+d} for success, {self.failure:+d} for failure".replace("+0", "nothing")


class Codex(Frozen):
    factions: dict[str, Faction]
    hulls: dict[str, Hull]
    fittings: dict[str, Fitting]
    traits: dict[str, Trait]
    ordnance: dict[str, OrdnanceType]
    subplots: dict[str, SubplotType]
    orders: dict[str, StandingOrder]
    tables: dict[str, Table[str]]
    gunnery: dict[int, tuple[int, int, int, int, int]]
    """Firepower to the dice of each column."""


@per_house
def _read(house: House) -> Codex:
    data = overridden(codex().model_dump(mode="json"), house) if house else read_sections("gothic")
    return Codex.model_validate(data)


def codex(house: House | None = None) -> Codex:
    """As shipped, or as a league's house rules have it."""
    return _read(house)


def rule_of(trait: str) -> str:
    return trait.partition("/")[0]


@DERIVED.add
def _trait_and_subplot_rules() -> list[Rule]:
    traits = [
        Rule(
            id=rule_of(key),
            title=each.name.partition(" (")[0],
            topic=each.topic,
            summary=each.summary,
            source=each.source,
            ruling=each.ruling,
        )
        for key, each in codex().traits.items()
        if each.summary
    ]
    subplots = [
        Rule(
            id=key,
            title=f"Sub-plot: {each.name}",
            topic="Gothic sub-plots",
            summary=f"{each.effect} Goal: {each.goal}. Renown: {each.renown}.".strip(),
            source="published",
            ruling=each.ruling,
        )
        for key, each in codex().subplots.items()
    ]
    return [*traits, *subplots]
