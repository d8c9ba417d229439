"""The shipped data of classic Necromunda and its factions: types, weapons, skills, forces and orders."""

from typing import Literal

from pydantic import Field

from rules.classic.profiles import Mode, Profile, WeaponKind
from rules.core.catalogue import DERIVED, Rule, Source
from rules.core.data import Frozen, read_sections
from rules.core.engine import StandingOrder
from rules.core.house import House, overridden, per_house
from rules.core.tables import Table


class Listed(Frozen):
    """Something with a price and an entry in the catalogue."""

    rule: str
    name: str
    cost: int = 0
    cost_dice: str = ""
    """Added to the cost of a rare item."""


class Armament(Listed):
    """Its catalogue entry is written from these fields, so the two cannot disagree."""

    modes: tuple[Mode, ...] = ()
    note: str = ""
    source: Source = "published"
    ruling: str = ""
    house: str = ""
    figures: dict[str, float] = Field(default={}, exclude=True)
    """A league changes these through the catalogue entry, so they are not among the codex's own settings."""


class WeaponType(Armament):
    kind: WeaponKind
    built_in: bool = False
    launches: Mode | None = None
    """A grenade launcher's own range, modifiers and ammo roll."""

    @property
    def launchable(self) -> bool:
        return self.kind == "grenade" and "classic.placed" not in self.modes[0].rules


class Attachment(Listed):
    """Something fitted to one weapon."""

    fits: tuple[str, ...]
    """Weapons, or kinds of weapon."""
    rolled_ammo_only: bool = False
    """It does not fit a weapon that fails its ammo roll automatically, or takes none."""
    strength: int | None = None
    """Added to the weapon's."""
    ammo: int | None = None
    """In place of the weapon's."""

    def suits(self, weapon_id: str, weapon: WeaponType) -> bool:
        if self.rolled_ammo_only and not any(isinstance(mode.ammo, int) for mode in weapon.modes):
            return False
        return not weapon.built_in and (weapon_id in self.fits or weapon.kind in self.fits)


class Ammunition(Armament):
    """Extra modes, bought for one weapon."""

    weapon: str


class Upgrade(Frozen):
    """What a trait changes in every mode of one weapon."""

    weapon: str
    range: float = 0
    strength: int | None = None
    sustained: int | None = None
    template: Literal["blast"] | None = None


class Trait(Listed):
    """A skill, an item of equipment or a special rule. Most work by being looked for during play."""

    kind: Literal["skill", "gear", "boost", "special"]
    only: tuple[str, ...] = ()
    """The types that may have it."""
    choice: Literal["weapon", "faction", "advance", "side"] | None = None
    """What must be named with it, as in ``rapid-fire:lasgun``."""
    profile: dict[str, int] = {}
    armour: int | None = None
    armour_bonus: int = 0
    close_strength: int = 0
    upgrade: Upgrade | None = None


class FighterType(Frozen):
    name: str
    profile: Profile
    maximum: Profile | None = None
    cost: int = 0
    leader: bool = False
    device: bool = False
    armour: int | None = None
    weapon_lists: tuple[WeaponKind, ...] = ()
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    def without_kit(self) -> "FighterType":
        return self.model_copy(update={"weapons": ("knife",), "traits": ()})


class Recruit(Frozen):
    """A fighter on a roster. A weapon's extras follow it, as in ``shotgun+man-stopper``."""

    name: str
    type: str
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    advances: dict[str, int] = {}
    """Changes to his profile, from injuries too."""
    xp: int = 0
    key: str = ""
    """Who he is in a league."""
    value: int | None = None
    """His part of the rating, if a league has worked it out from what was paid."""
    leader: bool | None = None
    """Left out, his type decides."""
    captive: bool = False
    """The enemy holds him, and this battle is his rescue."""
    own_weapons: dict[str, WeaponType] = {}
    """Profiles that his player wrote, by the ids that ``weapons`` uses for them."""
    own_kit: bool = False
    """Of what his type carries, he has only the knife."""


class Force(Frozen):
    name: str
    faction: str
    blurb: str = ""
    fighters: tuple[Recruit, ...]
    key: str = ""
    perks: tuple[str, ...] = ()
    """The rules of territories and equipment that serve the whole gang in this battle."""


class Engagement(Frozen):
    """A battle that a league has arranged."""

    forces: tuple[Force, Force]
    ratings: tuple[int, int]
    conditions: tuple[str, ...] = ()
    """The rules that the scenario table added."""
    house: dict[str, str] = {}


class Codex(Frozen):
    """Every file in a ``data/classic`` folder adds to these sections."""

    types: dict[str, FighterType]
    weapons: dict[str, WeaponType]
    ammunition: dict[str, Ammunition]
    attachments: dict[str, Attachment]
    traits: dict[str, Trait]
    forces: dict[str, Force]
    orders: dict[str, StandingOrder]
    tables: dict[str, Table[str]]


@per_house
def _read(house: House) -> Codex:
    data = overridden(codex().model_dump(mode="json"), house) if house else read_sections("classic")
    return Codex.model_validate(data)


def codex(house: House | None = None) -> Codex:
    """As shipped, or as a league's house rules have it."""
    return _read(house)


@DERIVED.add
def _weapon_rules() -> list[Rule]:
    armaments: list[Armament] = [*codex().weapons.values(), *codex().ammunition.values()]
    return [
        Rule(
            id=each.rule,
            title=each.name.capitalize(),
            topic=f"{each.rule.partition('.')[0].capitalize()} weapons",
            summary=_summary(each),
            source=each.source,
            ruling=each.ruling,
            house=each.house,
            figures=each.figures,
        )
        for each in armaments
    ]


def _summary(armament: Armament) -> str:
    lines = [mode.describe() for mode in armament.modes]
    if armament.cost:
        dice = f"+{armament.cost_dice}" if armament.cost_dice else ""
        lines.append(f"{armament.cost}{dice} credits")
    sentences = [f"{line[0].upper()}{line[1:]}." for line in lines if line]
    return " ".join([armament.note, *sentences]).strip()
