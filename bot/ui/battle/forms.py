"""The modals that stand for typed commands. Replies are known by custom id, so they outlive a restart."""

from typing import Any

import discord

from bot.ui.battle.screen import Address
from rules.core.engine import Form
from rules.core.names import LONGEST_NAME


def modal_of(form: Form, address: Address) -> discord.ui.Modal:
    _, title, fields = form
    modal = discord.ui.Modal(title=title, custom_id=address.custom_id)
    for field in fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.word,
            placeholder=field.example,
            required=field == fields[0],
            max_length=LONGEST_NAME,
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()
    return modal


def words(interaction: discord.Interaction) -> dict[str, str]:
    data: Any = interaction.data
    boxes = [label["component"] for label in data["components"]]
    return {box["custom_id"]: text for box in boxes if (text := (box.get("value") or "").strip())}
