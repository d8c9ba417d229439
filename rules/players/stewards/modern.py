"""A modern gang between battles: it frees its own, spends its XP, arms everyone, then fills its ranks."""

from rules.modern.campaign.kit import shelf_of, wares
from rules.modern.campaign.records import Gang
from rules.players.stewards import gangs
from rules.players.stewards.steward import Errands, Steward

FULL_STRENGTH = 10
RECRUIT_PURSE = 80
"""A Ganger and a gun."""
_ADVANCES = ("bs", "t", "w", "ws")
_GUNS = ("lasgun", "autogun", "shotgun")
_ARMOUR = ("mesh", "flak")


def _equip(errands: Errands[Gang], shelves: tuple[str, ...], wanted: tuple[str, ...]) -> None:
    """Buy from the first shelf for everyone who has nothing from any of them."""
    known = wares(errands.office.house)
    for member in errands.roster.present:
        if not any(shelf_of(known[item.kind]) in shelves for item in member.items if item.kind in known):
            errands.do_first(("buy", str(member.id), shelves[0]), wanted)


def _spend(errands: Errands[Gang]) -> None:
    gangs.settle_captives(errands, ("ransom", "sell"))
    for learner in errands.choices("advance"):
        errands.do_first(("advance", learner.key), _ADVANCES)
    _equip(errands, ("guns", "pistols"), _GUNS)
    while (
        len(errands.roster.members) < FULL_STRENGTH
        and errands.roster.credits >= RECRUIT_PURSE
        and errands.do("recruit", "ganger")
    ):
        _equip(errands, ("guns", "pistols"), _GUNS)
    _equip(errands, ("wargear",), _ARMOUR)


STEWARD = Steward(gangs.names, _spend)
