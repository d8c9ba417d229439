"""The forms in which players describe what is on their table."""

from typing import Any

import discord

from bot.ui.battle.screen import Address
from bot.ui.table_games import Fields, box, form, menu
from rules.core.names import counted
from rules.water_guild.table import Pond
from rules.water_guild.table_words import LONGEST_NAME

LONGEST_LIST = 300
_MOST_LOST = 24


def _gangs(pond: Pond, key: str = "side", *, any_of: bool = False) -> discord.ui.Select[Any]:
    return menu(key, {str(side): name for side, name in enumerate(pond.names)}, any_of=any_of)


def _wounds(left: int, all_of_them: str) -> discord.ui.Select[Any]:
    some = {str(lost): counted(lost, "wound") for lost in range(1, min(left, _MOST_LOST))}
    return menu("wounds", {**some, str(left): f"{counted(left, 'wound')} or more: {all_of_them}"})


def acts(pond: Pond, address: Address) -> discord.ui.Modal:
    state = {"contact": "In base contact with a fighter", "blazing": "On fire"}
    fields: Fields = {
        "Inches to the nearest fighter on the ground": box(
            "nearest", "7.5, or empty if there is none", 20, required=False
        ),
        "The Larvae is": menu("state", state, any_of=True),
    }
    return form("The Larvae acts", address, fields)


def attacks(pond: Pond, address: Address) -> discord.ui.Modal:
    fields: Fields = {
        "Who it touches (T3, W1, no save if not said)": box(
            "fighters", "Kane T4 W2 5+ dodge; Vex mesh", LONGEST_LIST, required=False
        ),
        "It is": menu("how", {"fighting": "Fighting or reacting", "charging": "Charging (+1 attack)"}),
    }
    return form("The Larvae attacks", address, fields)


def hurt(pond: Pond, address: Address) -> discord.ui.Modal:
    fields: Fields = {
        "It lost": _wounds(pond.wounds, "slain, as by an Out of Action die"),
        "To": _gangs(pond),
        "The fighter's name, if he slew it": box("name", "Kane", LONGEST_NAME, required=False),
    }
    return form("The Larvae is hurt", address, fields)


def drags(pond: Pond, address: Address) -> discord.ui.Modal:
    nearest = box("nearest", "7.5, or empty if there is none", 20, required=False)
    return form("The Larvae has its prey", address, {"Inches to the next fighter, on any level": nearest})


def near(pond: Pond, address: Address) -> discord.ui.Modal:
    fields: Fields = {
        "Distance in inches": box("distance", "3.5", 20),
        "His gang": _gangs(pond),
        "Who (S3, T3, W1, no save if not said)": box(
            "fighter", "Kane T4 W2 5+ dodge", LONGEST_LIST, required=False
        ),
    }
    return form(f"Near tentacle {address.argument}", address, fields)


def cut(pond: Pond, address: Address) -> discord.ui.Modal:
    fields: Fields = {
        "It lost": _wounds(pond.tentacles[int(address.argument)], "destroyed"),
        "To": _gangs(pond),
    }
    return form(f"Tentacle {address.argument} is hurt", address, fields)


def ending(pond: Pond, address: Address) -> discord.ui.Modal:
    fields: Fields = {"Who bottled out, if anyone": _gangs(pond, "bottled", any_of=True)}
    for side, name in enumerate(pond.names if pond.shut else ()):
        held = {str(number): f"{name}: {number}" for number in range(pond.shut + 1)}
        fields[f"Shut caskets only the {('first', 'second')[side]} gang touches"] = menu(f"held{side}", held)
    return form("Roll the rewards", address, fields)
