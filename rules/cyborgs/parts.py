"""What is grafted on to a cult's members: armour plates and pit slave weapons."""

from rules.classic import hooks
from rules.classic.state import Fighter
from rules.core.house import House, figure

PLATES, DAMAGED = "cyborgs.armour-plates", "cyborgs.damaged-part"
_PSYCHOLOGY = ("classic.frenzy", "classic.stupidity", "classic.hatred")


@hooks.ENLISTED.add
def _assemble(fighter: Fighter, house: House) -> None:
    traits = fighter.traits
    if PLATES in traits:
        plates = int(traits[PLATES] or 1)
        fighter.armour = min(7 - plates, fighter.armour or 7)
        slowed = int(plates * figure(house, PLATES, "initiative-each"))
        fighter.profile = fighter.profile.plus({"i": -min(slowed, fighter.profile.i - 1)})
    if "cyborgs.fearless" in traits:
        for rule in _PSYCHOLOGY:
            traits.pop(rule, None)
    if "cyborgs.mindless" in traits and figure(house, "cyborgs.fear", "zombies"):
        traits["classic.fear"] = ""
    if fighter.grafts and any(weapon.rule == "cyborgs.claw" for weapon in fighter.weapons):
        traits.setdefault("classic.hurl-opponent", "claw")


def damaged_parts(fighter: Fighter) -> list[int]:
    """The places in his list of the weapons that were reduced to clubs."""
    return [index for index, weapon in enumerate(fighter.weapons) if DAMAGED in weapon.attachments]
