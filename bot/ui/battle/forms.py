"""The modals that stand for typed commands. Replies are known by custom id, so they outlive a restart."""

from typing import Any, NamedTuple

import discord

from bot.ui.battle.screen import Address
from rules.core.names import LONGEST_NAME


class Field(NamedTuple):
    word: str
    label: str
    example: str


FORMS = {
    "place": ("Place", [Field("to", "Square", "F12")]),
    "move": (
        "Move",
        [
            Field("to", "Square, or a model to move toward", "F12"),
            Field("facing", "End facing", "north-east, G14 or a name"),
            Field("then", "Then", "hide"),
            Field("way", "By a leap or a jump", "leap"),
        ],
    ),
    "shoot": (
        "Shoot",
        [
            Field("target", "Target: a model or a square", "F12"),
            Field("weapon", "Weapon", "Its name, or the start of it"),
            Field("spread", "Spread sustained fire over", "Names, with commas between"),
            Field("dice", "Sustained fire dice", "2"),
        ],
    ),
}
"""Each verb's title and fields. Only the first field is required."""


def form(verb: str, address: Address) -> discord.ui.Modal:
    title, fields = FORMS[verb]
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
