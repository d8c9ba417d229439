"""A fleet between games: it withdraws its wrecks and takes its reinforcements. Repairs see to themselves."""

from rules.gothic.campaign.records import Register
from rules.gothic.fleets.building import design_of, hull_of, price_of
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.values import has_flag, is_capital
from rules.players.stewards.steward import Errands, Steward

_MOST_WITHDRAWN = 2
_NAMES = ("Orion", "Cetus", "Draco", "Hydra", "Lyra", "Corvus", "Vela", "Pavo")


def _names(faction: str) -> list[str]:
    title = lists().ready[faction].name.rpartition(" ")[0]
    return [f"{title} {name}".strip() for name in _NAMES]


def _spend(errands: Errands[Register]) -> None:
    for member in errands.roster.members:
        ship = hull_of(member.ships[0]).profile
        wrecked = (
            is_capital(member) and 2 * (member.repairs_needed - errands.roster.repair_points) >= ship.hits
        )
        room = sum(each.withdrawn for each in errands.roster.members) < _MOST_WITHDRAWN
        if wrecked and room and ship.type == "cruiser" and not (has_flag(member) or member.withdrawn):
            errands.do("withdraw", str(member.id))
    while errands.roster.reinforcements:
        wanted = sorted(
            (each.key for each in errands.choices("add")), key=lambda key: -price_of(design_of(key))
        )
        if not errands.do_first(("add",), wanted):
            return


STEWARD = Steward(_names, _spend)
