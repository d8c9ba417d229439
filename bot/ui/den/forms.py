"""The forms in which players describe what is on their table."""

from typing import Any

import discord

from bot.ui.battle.screen import Address
from rules.core.sight import Cover
from rules.spyrer.table_words import LONGEST_NAME

LONGEST_LIST = 300
COVER = {"open": Cover.NONE, "partial": Cover.PARTIAL, "full": Cover.FULL}


def _form(title: str, address: Address, fields: dict[str, discord.ui.Item[Any]]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=address.custom_id)
    for label, field in fields.items():
        modal.add_item(discord.ui.Label(text=label, component=field))
    modal.stop()
    return modal


def _box(key: str, example: str, longest: int, *, required: bool = True) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(custom_id=key, placeholder=example, max_length=longest, required=required)


def _menu(key: str, choices: dict[str, str], *, any_of: bool = False) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=label, value=value, default=not any_of and not number)
        for number, (value, label) in enumerate(choices.items())
    ]
    least, most = (0, len(options)) if any_of else (1, 1)
    return discord.ui.Select(
        custom_id=key, options=options, min_values=least, max_values=most, required=not any_of
    )


def new_den(address: Address) -> discord.ui.Modal:
    box = _box("spyrers", "Orrus, Jakara, Yeld, 2 Malcadon", LONGEST_LIST)
    return _form("Set up a den", address, {"The Spyrers, by name or suit": box})


def target(gun: str, address: Address) -> discord.ui.Modal:
    cover = {"open": "In the open", "partial": "Partial cover (-1)", "full": "Cover (-2)"}
    moving = {
        "fleeting": "Appearing, disappearing or charging (-1)",
        "rapid": 'Moved 10" or more last turn (-1)',
    }
    fields: dict[str, discord.ui.Item[Any]] = {
        "Distance in inches": _box("distance", "7.5", 20),
        "Cover": _menu("cover", cover),
        "Movement": _menu("moving", moving, any_of=True),
        "Target's name": _box("name", "Kane", LONGEST_NAME, required=False),
        "If not T3 with 1 wound left and no save": _box("profile", "T4 W2 5+ dodge", 100, required=False),
    }
    return _form(f"{gun} fires", address, fields)


def damage(counter: str, address: Address) -> discord.ui.Modal:
    wounds = _menu("wounds", {"0": "None", "1": "1 wound", "2": "2 or more"})
    return _form(f"{counter} is hit", address, {"Wounds it lost (it is T5)": wounds})


def answers(interaction: discord.Interaction) -> dict[str, str]:
    """By field. Several picks from one menu have spaces between them."""
    data: Any = interaction.data
    fields = [label["component"] for label in data["components"]]
    return {
        each["custom_id"]: (each.get("value") or " ".join(each.get("values", ()))).strip() for each in fields
    }
