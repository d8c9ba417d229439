"""The Gothic campaign behind the league's contract."""

from collections.abc import Mapping, Sequence

from rules.core.campaign import Campaign, Card, Correction
from rules.core.company import in_match, refuse
from rules.core.data import packs
from rules.core.engine import Setup, State
from rules.core.errors import RefusalError
from rules.core.exchange import export
from rules.core.house import House, Setting
from rules.core.menus import Node
from rules.core.sequences import setup_of
from rules.gothic.campaign import cards, corrections, founding
from rules.gothic.campaign.after import conclude
from rules.gothic.campaign.before import TABLE_SCENARIOS, open_encounter
from rules.gothic.campaign.book import book
from rules.gothic.campaign.exchange import restore
from rules.gothic.campaign.menu import Menus
from rules.gothic.campaign.records import ENCOUNTER_STEPS, REGISTER_STEPS, Desk, Encounter, Register
from rules.gothic.campaign.report import begin_report
from rules.gothic.campaign.settings import SETTINGS
from rules.gothic.codex import codex
from rules.gothic.state import BattleState


class GothicCampaign(Campaign[Register, Encounter]):
    game = "gothic"
    name = "Battlefleet Gothic"
    noun = "fleet"
    measure = "renown"
    roster_type = Register
    match_type = Encounter
    list_guide = founding.LIST_GUIDE
    table_scenarios = TABLE_SCENARIOS

    def __init__(self) -> None:
        packs()

    def factions(self) -> Mapping[str, str]:
        return {key: codex().factions[key].name for key in book().navies}

    def draft(self, office: Desk, key: str, name: str, faction: str, ready_made: bool = False) -> Register:
        register = founding.new_draft(office, key, name, faction)
        if ready_made:
            founding.fill_ready_made(register, office.house)
        office.rosters[key] = register
        return register

    def read_list(self, office: Desk, key: str, name: str, faction: str, typed: str) -> Register:
        register = founding.new_draft(office, key, name, faction)
        founding.read_list(register, typed, office.house)
        office.rosters[key] = register
        return register

    def export(self, roster: Register) -> str:
        return export(roster, self.game, self.noun)

    def restore(self, office: Desk, saved: str) -> Register:
        return restore(office, saved)

    def menu(self, office: Desk, roster: Register) -> Node:
        return Menus(office, roster).root()

    def answer(self, office: Desk, roster: Register, picks: Sequence[str]) -> None:
        REGISTER_STEPS.answer(office, roster, picks)

    def disband(self, office: Desk, roster: Register) -> None:
        refuse([in_match(roster)] * roster.engaged)
        roster.status, roster.prompt, roster.agenda = "disbanded", None, []
        office.log(roster, founding.RULE, f"{roster.name} is disbanded.")

    def rating(self, roster: Register) -> int:
        return roster.renown

    def card(self, roster: Register, house: House) -> Card:
        return cards.card(roster, house)

    def members(self, roster: Register) -> Mapping[int, str]:
        return {member.id: member.name for member in (*roster.members, *roster.former)}

    def rows(self, roster: Register, house: House) -> list[dict[str, str | int]]:
        return cards.rows(roster, house)

    def open_match(
        self, office: Desk, first: Register, second: Register | None, scenario: str = ""
    ) -> Encounter:
        return open_encounter(office, first, second, scenario)

    def answer_match(self, office: Desk, match: Encounter, picks: Sequence[str]) -> None:
        ENCOUNTER_STEPS.answer(office, match, picks)

    def battle_setup(self, office: Desk, match: Encounter) -> Setup:
        if name := TABLE_SCENARIOS.get(match.scenario):
            raise RefusalError(f"{name} is played at a table, and then reported.")
        return setup_of(match, match.engagement)

    def begin_report(self, office: Desk, match: Encounter, reporter: str) -> None:
        begin_report(office, match, reporter)

    def conclude(self, office: Desk, match: Encounter, battle: State) -> None:
        assert isinstance(battle, BattleState)
        conclude(office, match, battle)

    def corrections(self) -> Mapping[str, Correction]:
        return corrections.corrections()

    def correct(self, office: Desk, roster: Register, what: str, member: int | None, value: str) -> None:
        corrections.correct(office, roster, what, member, value)

    def settings(self, house: House) -> Mapping[str, Setting]:
        return SETTINGS.listed(house)

    def change_setting(self, house: House, key: str, typed: str) -> dict[str, str]:
        return SETTINGS.change(house, key, typed)
