"""Fleet lists, named classes, commanders and ready-made fleets, from every ``data/fleets-gothic`` folder."""

from rules.core.data import Frozen, read_sections
from rules.core.house import House, overridden, per_house


class NamedClass(Frozen):
    name: str
    hull: str
    fittings: tuple[str, ...]


class Officer(Frozen):
    title: str
    leadership: int
    points: int
    flag: bool = True
    marks: int = 0
    """How many he may bear."""


class SquadronType(Frozen):
    name: str
    """Its ships, in the plural."""
    hulls: tuple[str, ...]
    least: int
    most: int


class Variant(Frozen):
    """A fitting of which a fleet may have ``most`` for every so many points, or part."""

    most: int
    every: int


class FleetList(Frozen):
    description: str
    ship_names: tuple[str, ...]
    squadron_names: tuple[str, ...]
    squadrons: dict[str, SquadronType]
    lone_escort: bool = False
    """A fleet's only escort needs no squadron."""
    most_cruisers: int | None = None
    cruisers_per_battleship: int | None = None
    variants: dict[str, Variant] = {}
    officers: tuple[str, ...] = ()
    commander_above: int | None = None
    """A fleet of more points than this needs a commander."""
    flag_on_dearest: bool = False
    most_lieutenants: int = 0
    """Officers other than the commander."""
    rerolls: tuple[int, ...] = ()
    """The price of one extra re-roll, of two, and so on."""
    marks: dict[str, int] = {}
    """Trait to price."""


class ReadyMade(Frozen):
    """Written as a player would type them."""

    name: str
    fleets: dict[str, str]
    """By their points, or by ``cruiser-clash``, ``bait`` or ``register``."""
    help: dict[int, str]
    """A unit for each size of unexpected help."""


class Lists(Frozen):
    lists: dict[str, FleetList]
    """By faction."""
    classes: dict[str, NamedClass]
    officers: dict[str, Officer]
    ready: dict[str, ReadyMade]


@per_house
def _read(house: House) -> Lists:
    data = overridden(lists().model_dump(mode="json"), house) if house else read_sections("fleets-gothic")
    return Lists.model_validate(data)


def lists(house: House | None = None) -> Lists:
    return _read(house)
