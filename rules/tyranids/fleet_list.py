"""The limits of a splinter fleet, which all hang on its Hive Ships."""

from collections.abc import Sequence

from rules.core.house import House, figure
from rules.core.names import counted
from rules.gothic.fleets.limits import LIST_FAULTS
from rules.gothic.fleets.register import Member

RULE = "tyranids.fleet-list"
FACTION = "tyranids"
HIVE_SHIP, CRUISER, ESCORT_DRONE = "hive-ship", "tyranid-cruiser", "escort-drone"


def of_hull(members: Sequence[Member], hull: str) -> list[Member]:
    return [member for member in members if member.ships[0].hull == hull]


@LIST_FAULTS.add
def _hive_ship_faults(faction: str, members: Sequence[Member], house: House) -> list[str] | None:
    if faction != FACTION:
        return None
    hives, cruisers, shoals = (len(of_hull(members, hull)) for hull in (HIVE_SHIP, CRUISER, ESCORT_DRONE))
    allowed, has = int(figure(house, RULE, "cruisers")), f"It has {counted(hives, 'Hive Ship')} and"
    found = []
    if shoals != hives:
        found.append(
            f"Each Hive Ship comes with one squadron of Escort Drones. {has} {counted(shoals, 'squadron')}."
        )
    if cruisers > hives * allowed:
        found.append(
            f"Each Hive Ship allows {counted(allowed, 'cruiser')}. {has} {counted(cruisers, 'cruiser')}."
        )
    return found
