"""The figures, prices and tables that a Gothic league can change."""

from typing import Any

from rules.core.settings import Settings
from rules.gothic.campaign.book import book
from rules.gothic.codex import codex
from rules.gothic.fleets.lists import lists

_ALL = "__all__"
_RANGES = {
    **dict.fromkeys(("bought", "on", "attack-ratings"), (0, 1)),
    **dict.fromkeys(("success", "failure"), (-10, 10)),
    **dict.fromkeys(("rerolls", "marks", "appeals"), (0, 6)),
    "hits": (1, 30),
    "armour": (2, 6),
    "leadership": (2, 10),
    "last-round": (1, 100),
    "dearest": (0, 1000),
    "options": (0, 500),
    "points": (0, 5000),
    "repairs": (-5, 30),
}


def _data() -> dict[str, Any]:
    """Only what no saved ship depends on for being legal."""
    profile = {"hits", "speed", "shields", "armour", "turrets"}
    hull: Any = {"points": True, "profile": profile, "slots": {_ALL: {"options"}}}
    battle: Any = {"hulls": {_ALL: hull}, "subplots": {_ALL: {"success", "failure"}}}
    campaign: Any = {"bands": {"least"}, "favours": True}
    return {
        **codex().model_dump(mode="json", include=battle),
        **lists().model_dump(mode="json", include={"officers": {_ALL: {"points", "leadership"}}}),
        **book().model_dump(mode="json", exclude=campaign),
    }


def _limits(key: str, shipped: float) -> tuple[float, float]:
    part = next((each for each in reversed(key.split(".")) if each in _RANGES), "")
    least, most = _RANGES.get(part, (0, max(100, 20 * shipped)))
    return 0 if part == "repairs" and "penal" not in key else least, most


SETTINGS = Settings("gothic", _data, _limits, lambda house: (codex(house), lists(house), book(house)))
