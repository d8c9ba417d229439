"""The forms in which players describe what is on their table."""

import discord

from bot.ui.battle.screen import Address
from bot.ui.table_games import Fields, box, form, menu
from rules.core.sight import Cover
from rules.spyrer.table_words import LONGEST_NAME

LONGEST_LIST = 300
COVER = {"open": Cover.NONE, "partial": Cover.PARTIAL, "full": Cover.FULL}


def new_den(address: Address) -> discord.ui.Modal:
    names = box("spyrers", "Orrus, Jakara, Yeld, 2 Malcadon", LONGEST_LIST)
    return form("Set up a den", address, {"The Spyrers, by name or suit": names})


def target(gun: str, address: Address) -> discord.ui.Modal:
    cover = {"open": "In the open", "partial": "Partial cover (-1)", "full": "Cover (-2)"}
    moving = {
        "fleeting": "Appearing, disappearing or charging (-1)",
        "rapid": 'Moved 10" or more last turn (-1)',
    }
    fields: Fields = {
        "Distance in inches": box("distance", "7.5", 20),
        "Cover": menu("cover", cover),
        "Movement": menu("moving", moving, any_of=True),
        "Target's name": box("name", "Kane", LONGEST_NAME, required=False),
        "If not T3 with 1 wound left and no save": box("profile", "T4 W2 5+ dodge", 100, required=False),
    }
    return form(f"{gun} fires", address, fields)


def damage(counter: str, address: Address) -> discord.ui.Modal:
    wounds = menu("wounds", {"0": "None", "1": "1 wound", "2": "2 or more"})
    return form(f"{counter} is hit", address, {"Wounds it lost (it is T5)": wounds})
