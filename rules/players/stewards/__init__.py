"""The bot as the player of a whole roster, for the rivals of a solo campaign."""

from collections.abc import Collection, Mapping
from typing import Any

from rules import games
from rules.core.campaign import Campaign, Match, Office, Roster
from rules.core.company import spare_name
from rules.core.errors import RefusalError
from rules.players.stewards import classic, gothic, modern
from rules.players.stewards.steward import Errands, Steward

STEWARDS: Mapping[str, Steward] = {
    "classic": classic.STEWARD,
    "modern": modern.STEWARD,
    "gothic": gothic.STEWARD,
}
"""By game."""


def found(campaign: Campaign[Any, Any], office: Office[Any], key: str) -> Roster:
    """A ready-made roster, of one of the factions that the league has least of."""
    steward, taken = STEWARDS[campaign.game], [each.faction for each in office.rosters.values()]
    fewest = min(map(taken.count, campaign.factions()))
    faction = office.dice.pick([each for each in campaign.factions() if taken.count(each) == fewest])
    office.dice.take_rolls()
    unnamed = Roster(key=key, name="", faction=faction)
    name = spare_name(unnamed, steward.names(faction), (each.name for each in office.rosters.values()))
    campaign.draft(office, key, name, faction, ready_made=True)
    errands = Errands(campaign, office, key)
    steward.prepare(errands)
    if not errands.do("found"):
        raise RefusalError(f"Under this league's house rules, the bot cannot found a {campaign.noun}.")
    roster: Roster = errands.roster
    return roster


def spend(campaign: Campaign[Any, Any], office: Office[Any], key: str) -> None:
    errands = Errands(campaign, office, key)
    errands.answer_all()
    if errands.roster.status == "active":
        STEWARDS[campaign.game].spend(errands)


def answer_for(
    campaign: Campaign[Any, Any], office: Office[Any], match: Match, keys: Collection[str]
) -> None:
    """Give the usual answer to whatever a match, and then its aftermath, asks of those rosters.

    A choice of scenario is left to the dice, or every match would be the same one.
    """
    scenarios = games.game(campaign.game).scenarios()
    while (prompt := match.prompt) and prompt.roster in keys:
        offered = [each for each in prompt.choices if each in scenarios]
        campaign.answer_match(office, match, [office.dice.pick(offered)] if offered else prompt.default())
    for key in keys:
        if match.stage == "done" and key in office.rosters:
            Errands(campaign, office, key).answer_all()
