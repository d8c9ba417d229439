"""The classic campaign behind the league's contract."""

from collections.abc import Mapping, Sequence

from rules.classic.campaign import agenda, cards, corrections, exchange, founding, settings
from rules.classic.campaign.adopting import ClassicCustoms
from rules.classic.campaign.after import conclude
from rules.classic.campaign.before import open_bout
from rules.classic.campaign.book import book
from rules.classic.campaign.bouts import answer_bout
from rules.classic.campaign.fighters import rating_of
from rules.classic.campaign.lists import read_list
from rules.classic.campaign.menu import Menus
from rules.classic.campaign.records import Bout, Desk, Gang
from rules.classic.campaign.report import begin_report
from rules.classic.campaign.upkeep import disband
from rules.classic.state import BattleState
from rules.core.campaign import Campaign, Card, Correction
from rules.core.data import packs
from rules.core.engine import Setup, State
from rules.core.errors import RefusalError
from rules.core.house import House, Setting
from rules.core.menus import Node
from rules.core.sequences import setup_of
from rules.core.transcripts import UNLISTED


class ClassicCampaign(Campaign[Gang, Bout]):
    game = "classic"
    name = "Classic Necromunda"
    roster_type = Gang
    match_type = Bout
    customs = ClassicCustoms()

    def __init__(self) -> None:
        packs()

    def factions(self) -> Mapping[str, str]:
        return {key: faction.name for key, faction in book().factions.items() if key != UNLISTED}

    def draft(self, office: Desk, key: str, name: str, faction: str, ready_made: bool = False) -> Gang:
        gang = founding.new_draft(office, key, name, faction)
        if ready_made:
            founding.fill_ready_made(office, gang)
            founding.refuse(founding.faults(office, gang))
        office.rosters[key] = gang
        return gang

    def read_list(self, office: Desk, key: str, name: str, faction: str, typed: str) -> Gang:
        gang = founding.new_draft(office, key, name, faction)
        read_list(office, gang, typed)
        office.rosters[key] = gang
        return gang

    def export(self, roster: Gang) -> str:
        return exchange.export(roster)

    def restore(self, office: Desk, saved: str) -> Gang:
        return exchange.restore(office, saved)

    def menu(self, office: Desk, roster: Gang) -> Node:
        return Menus(office, roster).root()

    def answer(self, office: Desk, roster: Gang, picks: Sequence[str]) -> None:
        agenda.answer(office, roster, list(picks))

    def disband(self, office: Desk, roster: Gang) -> None:
        if roster.engaged:
            raise RefusalError(f"{roster.name} are in a match. Finish it, or have an arbitrator void it.")
        disband(office, roster, "classic.founding", f"{roster.name} disband")

    def rating(self, roster: Gang) -> int:
        return rating_of(roster)

    def card(self, roster: Gang, house: House) -> Card:
        return cards.card(roster, house)

    def members(self, roster: Gang) -> Mapping[int, str]:
        return {member.id: member.name for member in (*roster.members, *roster.former)}

    def rows(self, roster: Gang, house: House) -> list[dict[str, str | int]]:
        return cards.rows(roster, house)

    def open_match(self, office: Desk, first: Gang, second: Gang | None, scenario: str = "") -> Bout:
        return open_bout(office, first, second, scenario)

    def answer_match(self, office: Desk, match: Bout, picks: Sequence[str]) -> None:
        answer_bout(office, match, list(picks))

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
