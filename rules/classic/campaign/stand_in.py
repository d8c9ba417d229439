"""A gang for the bot to field in place of a missing player."""

from rules.classic.campaign.book import book
from rules.classic.campaign.fighters import rating_of
from rules.classic.campaign.founding import equip, kit_of
from rules.classic.campaign.records import Desk, Gang
from rules.classic.campaign.upkeep import enrol
from rules.classic.codex import Recruit, codex
from rules.classic.muster import value_of
from rules.core.names import fold

_MOST = 24
_LEADERS_SHARE = 0.3
_TERRITORIES = ("old-ruins", "old-ruins", "slag", "holestead", "water-still")


def _add(office: Desk, gang: Gang, recruit: Recruit) -> None:
    named = any(member.name == recruit.name for member in gang.members)
    member = enrol(
        gang, recruit.type, "" if named else recruit.name, codex(office.house).types[recruit.type].cost
    )
    kit = kit_of(recruit)
    member.xp, member.advances, member.games = recruit.xp, dict(recruit.advances), 1
    member.traits = [written for written in recruit.traits if written not in kit]
    equip(office, gang, member, [kind for kind in kit if kind not in ("weapon-reload", "one-in-a-million")])


def stand_in(office: Desk, rating: int) -> Gang:
    """A random house's ready-made fighters, the veterans first if the rating calls for them."""
    houses = [
        key
        for key in book().factions
        if f"{key}-veterans" in codex().forces and book().factions[key].ways == "house"
    ]
    house = office.dice.pick(houses)
    new, old = codex().forces[house], codex().forces[f"{house}-veterans"]
    taken = any(fold(gang.name) == fold(new.name) for gang in office.rosters.values())
    gang = Gang(
        key="stand-in",
        name=f"{book().factions[house].name} stand-ins" if taken else f"Stand-in {new.name}",
        faction=house,
        status="active",
        territories=list(_TERRITORIES),
    )
    seasoned = value_of(old.fighters[0]) <= rating * _LEADERS_SHARE
    _add(office, gang, (old if seasoned else new).fighters[0])
    pool = [*old.fighters[1:], *new.fighters[1:]] if seasoned else [*new.fighters[1:], *old.fighters[1:]]
    for recruit in pool * 3:
        heavies = sum(member.type == "heavy" for member in gang.members)
        room = len(gang.members) < _MOST and (recruit.type != "heavy" or heavies < 2)
        if room and rating_of(gang) + value_of(recruit) <= rating:
            _add(office, gang, recruit)
    gang.ledger, gang.purchases = [], []
    return gang
