"""A fleet as it comes to battle, whether ready-made or from a league's register."""

from rules.core.data import Frozen
from rules.gothic.codex import codex
from rules.gothic.profiles import Profile


class Commander(Frozen):
    title: str
    leadership: int
    """Replaces the ship's own."""
    flag: bool = True
    """He commands the fleet, and his ship is its flagship. A Chaos Lord does not."""


class Vessel(Frozen):
    name: str
    hull: str
    profile: Profile
    """As built from its hull and fittings, before any trait has changed it."""
    points: int
    """Its whole value, with commander, marks and refits."""
    traits: tuple[str, ...] = ()
    """Marks, refits, crew skills, evolutions and boons: keys of the codex's traits. Repeats add up."""
    leadership: int | None = None
    """Left out, it is rolled: once for a squadron of escorts."""
    commander: Commander | None = None
    damage: int = 0
    """Hits lost in earlier battles."""
    key: str = ""
    """Which ship it is in a league."""

    @property
    def final_profile(self) -> Profile:
        profile = self.profile
        for trait in (*profile.traits, *self.traits):
            profile = profile.plus(codex().traits[trait].changes)
        return profile


class Squadron(Frozen):
    """A unit: one ship, or several that take their orders together."""

    name: str
    ships: tuple[Vessel, ...]
    key: str = ""
    bait: bool = False
    """In The Bait, this is the unit pursued. If none is, the dearest that is allowed is taken."""

    @property
    def points(self) -> int:
        return sum(ship.points for ship in self.ships)


class Force(Frozen):
    name: str
    faction: str
    squadrons: tuple[Squadron, ...]
    rerolls: int = 0
    """The commander's or the fleet's. Those that traits give are added in battle."""
    subplot: str = ""
    """The rule of its sub-plot, if it has one."""
    mines: int = 0
    """Orbital mines bought singly, for a scenario with a planet to defend."""
    defences_lost: int = 0
    """Points taken off the defences that a scenario gives it."""
    key: str = ""

    @property
    def ships(self) -> list[Vessel]:
        return [ship for squadron in self.squadrons for ship in squadron.ships]

    @property
    def points(self) -> int:
        return sum(squadron.points for squadron in self.squadrons)


class Engagement(Frozen):
    """A battle that a league has arranged. Side 0 attacks."""

    forces: tuple[Force, Force]
    house: dict[str, str] = {}
