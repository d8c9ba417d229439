"""What the panels and forms of every table game share."""

from collections.abc import Iterable
from typing import Any, cast

import discord

from bot.ui.battle.controls import send, show
from bot.ui.battle.screen import Address, Screen
from bot.ui.text import pages, plain
from rules.core.events import Event

Fields = dict[str, discord.ui.Item[Any]]
"""By label."""


async def post(interaction: discord.Interaction, screen: Screen) -> None:
    await send(cast(discord.abc.Messageable, interaction.channel), screen)


async def report(interaction: discord.Interaction, events: Iterable[Event], panel: Screen) -> None:
    """The panel that was used becomes the report, and a new one goes below it."""
    first, *rest = pages(plain(event.text) for event in events if event.private_to is None) or ["Noted."]
    await show(interaction, Screen(first))
    for screen in (*map(Screen, rest), panel):
        await post(interaction, screen)


def form(title: str, address: Address, fields: Fields) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=address.custom_id)
    for label, field in fields.items():
        modal.add_item(discord.ui.Label(text=label, component=field))
    modal.stop()
    return modal


def box(key: str, example: str, longest: int, *, required: bool = True) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(custom_id=key, placeholder=example, max_length=longest, required=required)


def menu(key: str, choices: dict[str, str], *, any_of: bool = False) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=label, value=value, default=not any_of and not number)
        for number, (value, label) in enumerate(choices.items())
    ]
    least, most = (0, len(options)) if any_of else (1, 1)
    return discord.ui.Select(
        custom_id=key, options=options, min_values=least, max_values=most, required=not any_of
    )


def answers(interaction: discord.Interaction) -> dict[str, str]:
    """By field. Several picks from one menu have spaces between them."""
    data: Any = interaction.data
    fields = [label["component"] for label in data["components"]]
    return {
        each["custom_id"]: (each.get("value") or " ".join(each.get("values", ()))).strip() for each in fields
    }
