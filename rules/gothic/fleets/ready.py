"""Ready-made fleets, sized to each scenario."""

from collections.abc import Mapping
from functools import cache

from rules.core.errors import RefusalError
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.reading import read_members
from rules.gothic.fleets.register import Member
from rules.gothic.fleets.values import bought_rerolls, squadron_of, units_of, vessels_of
from rules.gothic.forces import Force, Squadron


def descriptions() -> Mapping[str, str]:
    return {faction: each.description for faction, each in lists().lists.items()}


def listed(faction: str, typed: str) -> list[Member]:
    return read_members(faction, typed, lists().lists[faction].officers)


def _squadrons(members: list[Member], bait: bool = False) -> tuple[Squadron, ...]:
    return tuple(
        squadron_of(unit, (ship for member in unit for ship in vessels_of(member, {})), bait and not place)
        for place, unit in enumerate(units_of(members))
    )


@cache
def ready_made(force: str, scenario: str, side: int, points: int) -> Force:
    """The largest that is within the points. In The Bait, the pursued fleet's first unit is the bait."""
    ready, bait = lists().ready[force], scenario == "the-bait" and side == 1
    sizes = [int(key) for key in ready.fleets if key.isdecimal() and int(key) <= points]
    if not sizes:
        raise RefusalError(f"No ready-made fleet is as small as {points} points.")
    members = listed(force, ready.fleets.get("bait" if bait else scenario) or ready.fleets[str(max(sizes))])
    return Force(
        name=ready.name, faction=force, squadrons=_squadrons(members, bait), rerolls=bought_rerolls(members)
    )


@cache
def extra_unit(faction: str, points: int) -> Squadron | None:
    """Unexpected help worth no more than the points."""
    units = lists().ready[faction].help
    sizes = [size for size in units if size <= points]
    return _squadrons(listed(faction, units[max(sizes)]))[0] if sizes else None
