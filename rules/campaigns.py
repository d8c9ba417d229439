"""The games that a league can be run for."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.classic.campaign.campaign import ClassicCampaign
from rules.core.campaign import Campaign
from rules.gothic.campaign.campaign import GothicCampaign
from rules.modern.campaign.campaign import ModernCampaign


@cache
def campaigns() -> Mapping[str, Campaign[Any, Any]]:
    return {each.game: each for each in (ClassicCampaign(), ModernCampaign(), GothicCampaign())}


def campaign(game_id: str) -> Campaign[Any, Any]:
    return campaigns()[game_id]
