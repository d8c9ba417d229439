"""What the panels and forms of every table game share."""

from collections.abc import Iterable
from typing import Any, cast

import discord

from bot.table_games import TableGames
from bot.ui.battle.controls import Press, handles, send, show
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.text import pages, plain
from rules.core.events import Event

Fields = dict[str, discord.ui.Item[Any]]
"""By label."""


async def post(interaction: discord.Interaction, screen: Screen) -> None:
    await send(cast(discord.abc.Messageable, interaction.channel), screen)


async def report(interaction: discord.Interaction, events: Iterable[Event], *panels: Screen) -> None:
    """The panel that was used, or a command's reply, becomes the report. A new panel goes below it."""
    first, *rest = pages(plain(event.text) for event in events if event.private_to is None) or ["Noted."]
    await show(interaction, Screen(first))
    for screen in (*map(Screen, rest), *panels):
        await post(interaction, screen)


def offer_packing(games: TableGames[Any]) -> None:
    """Answer the Pack up button of one kind of game."""

    @handles(f"{games.kind}-pack", "private")
    async def _pack(press: Press) -> None:
        await games.checked(press.member, press.address.id, keeper_only=True)
        sure = Button("Pack it up", press.address.to(f"{games.kind}-packed"), discord.ButtonStyle.danger)
        await show(
            press.interaction, Screen(f"This forgets the {games.kind}, and shows its dice seed.", [[sure]])
        )

    @handles(f"{games.kind}-packed")
    async def _packed(press: Press) -> None:
        kept = await games.pack_up(press.member, press.address.id)
        await show(press.interaction, Screen("Packed up."))
        await post(
            press.interaction, Screen(f"**The {games.kind} is packed up.**\n-# Dice seed: {kept.seed}")
        )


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
