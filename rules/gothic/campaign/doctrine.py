"""Where a faction's campaign differs from a navy's."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.core.data import packs
from rules.gothic.campaign import experience
from rules.gothic.campaign.book import book
from rules.gothic.campaign.experience import Service
from rules.gothic.campaign.records import Desk, Kind, Register
from rules.gothic.fleets.register import Member


class Draw(NamedTuple):
    kind: Kind
    scenario: str
    told: str
    rule: str


def _roll_scenario(office: Desk, kind: Kind, _attacking: bool) -> Draw:
    die, scenario = book(office.house).rolls["raids" if kind == "raid" else "battles"].roll(office.dice)
    return Draw(kind, scenario, f"rolls {die}", "gothic.campaign-scenarios")


class Doctrine(NamedTuple):
    raider: bool = False
    """It has no commander and no systems, and its scenario table is the one used against it."""
    heals: bool = False
    """A ship that was crippled may end the battle otherwise."""
    appeals: tuple[str, ...] = ("reinforcements", "refit", "other")
    roll_scenario: Callable[[Desk, Kind, bool], Draw] = _roll_scenario
    learn: Callable[[Desk, Register, Service], None] = experience.learn
    """What a battle teaches a member that was not destroyed in it."""
    refit: Callable[[Desk, Register, Member], None] = experience.refit
    replenish: Callable[[Desk, Register], None] = lambda _office, _register: None
    companions: Mapping[str, str] = {}
    """By hull, the squadron that must come with it, as typed. The pair takes two reinforcements."""
    rules: Mapping[str, str] = {}
    """Its own rule in place of a common one, for the log."""

    def rule(self, common: str) -> str:
        return self.rules.get(common, common)


DOCTRINES: dict[str, Doctrine] = {}


def doctrine_of(register: Register) -> Doctrine:
    packs()
    return DOCTRINES.get(register.faction, Doctrine())
