"""The modern campaign behind the league's contract."""

from collections.abc import Mapping, Sequence

from rules.core.campaign import Campaign, Card, Correction
from rules.core.data import packs
from rules.core.engine import Setup, State
from rules.core.exchange import export
from rules.core.house import House, Setting
from rules.core.menus import Node
from rules.core.sequences import setup_of
from rules.modern.campaign import cards, corrections, founding, settings
from rules.modern.campaign.adopting import ModernCustoms
from rules.modern.campaign.after import conclude
from rules.modern.campaign.before import open_bout
from rules.modern.campaign.exchange import restore
from rules.modern.campaign.fighters import rating_of
from rules.modern.campaign.menu import Menus
from rules.modern.campaign.records import BOUT_STEPS, GANG_STEPS, Bout, Desk, Gang
from rules.modern.campaign.report import begin_report
from rules.modern.campaign.upkeep import disband
from rules.modern.codex import codex
from rules.modern.state import BattleState


class ModernCampaign(Campaign[Gang, Bout]):
    game = "modern"
    name = "Modern Necromunda"
    roster_type = Gang
    match_type = Bout
    customs = ModernCustoms()
    list_guide = founding.LIST_GUIDE

    def __init__(self) -> None:
        packs()

    def factions(self) -> Mapping[str, str]:
        return codex().houses

    def draft(self, office: Desk, key: str, name: str, faction: str, ready_made: bool = False) -> Gang:
        gang = founding.new_draft(office, key, name, faction)
        if ready_made:
            founding.fill_ready_made(office, gang)
        office.rosters[key] = gang
        return gang

    def read_list(self, office: Desk, key: str, name: str, faction: str, typed: str) -> Gang:
        gang = founding.new_draft(office, key, name, faction)
        founding.read_list(office, gang, typed)
        office.rosters[key] = gang
        return gang

    def export(self, roster: Gang) -> str:
        return export(roster, self.game)

    def restore(self, office: Desk, saved: str) -> Gang:
        return restore(office, saved)

    def menu(self, office: Desk, roster: Gang) -> Node:
        return Menus(office, roster).root()

    def answer(self, office: Desk, roster: Gang, picks: Sequence[str]) -> None:
        GANG_STEPS.answer(office, roster, picks)

    def disband(self, office: Desk, roster: Gang) -> None:
        disband(office, roster)

    def rating(self, roster: Gang) -> int:
        return rating_of(roster)

    def card(self, roster: Gang, house: House) -> Card:
        return cards.card(roster, house)

    def members(self, roster: Gang) -> Mapping[int, str]:
        return {member.id: member.name for member in (*roster.members, *roster.former)}

    def rows(self, roster: Gang, house: House) -> list[dict[str, str | int]]:
        return cards.rows(roster)

    def open_match(self, office: Desk, first: Gang, second: Gang | None, scenario: str = "") -> Bout:
        return open_bout(office, first, second, scenario)

    def answer_match(self, office: Desk, match: Bout, picks: Sequence[str]) -> None:
        BOUT_STEPS.answer(office, match, picks)

    def battle_setup(self, office: Desk, match: Bout) -> Setup:
        return setup_of(match, match.engagement)

    def begin_report(self, office: Desk, match: Bout, reporter: str) -> None:
        begin_report(office, match, reporter)

    def conclude(self, office: Desk, match: Bout, battle: State) -> None:
        assert isinstance(battle, BattleState)
        conclude(office, match, battle)

    def corrections(self) -> Mapping[str, Correction]:
        return corrections.corrections()

    def correct(self, office: Desk, roster: Gang, what: str, member: int | None, value: str) -> None:
        corrections.correct(office, roster, what, member, value)

    def settings(self, house: House) -> Mapping[str, Setting]:
        return settings.settings(house)

    def change_setting(self, house: House, key: str, typed: str) -> dict[str, str]:
        return settings.change_setting(house, key, typed)
