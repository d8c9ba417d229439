"""A cult's members, and whether its Doctor is fit to work."""

from rules.classic.campaign.records import Gang
from rules.core.data import Record

FACTION = "cyborgs"
DOCTOR, BEAST, CYBORG, ZOMBIE = "evil-doctor", "cyber-beast", "cyborg", "cyber-zombie"


class Cult(Record):
    doctor_fell: bool = False
    """He went out of action in its last game."""


def cult_of(gang: Gang) -> Cult:
    return Cult.model_validate(gang.extras.get("cult", {}))


def note_battle(gang: Gang) -> None:
    fell = any(gang.member(each.member) is gang.leader for each in gang.aftermath.casualties)
    gang.extras["cult"] = Cult(doctor_fell=fell).model_dump(mode="json")


def doctor_away(gang: Gang) -> str:
    doctor = gang.leader
    if doctor is None:
        return "The cult has no Doctor."
    return f"{doctor.name} is a captive, and the work needs him." if doctor.captivity else ""


def cannot_operate(gang: Gang) -> str:
    """Why the Doctor can neither repair parts nor harvest them."""
    fell = "The Doctor went out of action in the last game, and cannot repair or harvest parts."
    return doctor_away(gang) or fell * cult_of(gang).doctor_fell
