"""Sending screens, and hearing their controls. A control is known by its custom id alone."""

import io
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, Self, cast

import discord

from bot.app import UnderhiveBot
from bot.battles.records import Member
from bot.post import notices
from bot.ui.battle.screen import CUSTOM_ID, Address, Menu, Screen
from bot.ui.replies import report_error
from bot.ui.text import MESSAGE_LIMIT, clip
from rules.core.errors import RefusalError

NOTE_LIMIT = 4096


@dataclass(frozen=True)
class Errand:
    """Stands in for an interaction when the bot posts with nobody asking."""

    client: UnderhiveBot
    guild_id: int
    channel_id: None = None


Occasion = discord.Interaction | Errand


def member_of(interaction: Occasion) -> Member:
    """On an errand it is nobody, with the id 0."""
    if isinstance(interaction, Errand):
        return Member(interaction.client.storage, interaction.guild_id, 0)
    if interaction.guild_id is None:
        raise RefusalError("Battles are played on a server, not in direct messages.")
    storage = cast(UnderhiveBot, interaction.client).storage
    user, manages = interaction.user, interaction.permissions.manage_guild
    roles = frozenset(role.id for role in getattr(user, "roles", ()))
    return Member(storage, interaction.guild_id, user.id, manages, roles, user.display_name)


def channel_of(interaction: discord.Interaction) -> int:
    return cast(int, interaction.channel_id)


def from_private(interaction: discord.Interaction) -> bool:
    """Whether a control on a private message was used."""
    return interaction.message is not None and interaction.message.flags.ephemeral


@dataclass(frozen=True)
class Press:
    interaction: discord.Interaction
    address: Address
    value: str
    """What was picked from a menu; empty for a button."""

    @property
    def member(self) -> Member:
        return member_of(self.interaction)


Handler = Callable[[Press], Awaitable[None]]
Reply = Literal["in place", "private", "modal"]
_handlers: dict[str, tuple[Handler, Reply]] = {}


def handles(verb: str, reply: Reply = "in place") -> Callable[[Handler], Handler]:
    """Name the function for a verb. The press is acknowledged before it runs, unless it opens a modal.

    ``show`` then replaces the control's own message or, for ``private`` on a public one, makes a new one.
    """

    def register(handler: Handler) -> Handler:
        _handlers[verb] = handler, reply
        return handler

    return register


async def dispatch(press: Press) -> None:
    interaction = press.interaction
    try:
        if press.address.verb not in _handlers:
            raise RefusalError("That control is from another version of the bot. Use /battle map.")
        handler, reply = _handlers[press.address.verb]
        if reply != "modal":
            apart = reply == "private" and not from_private(interaction)
            await interaction.response.defer(ephemeral=apart, thinking=apart)
        await handler(press)
    except Exception as error:
        await report_error(interaction, error)


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=CUSTOM_ID):
    """Every button and menu of a battle, on whichever message and since whichever restart."""

    address: Address

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        control = cls(item)
        control.address = Address.read(match)
        return control

    async def callback(self, interaction: discord.Interaction) -> None:
        picked = self.item.values if isinstance(self.item, discord.ui.Select) else []
        await dispatch(Press(interaction, self.address, "".join(picked)))


async def hear_form(interaction: discord.Interaction) -> None:
    """discord.py keeps modals only in memory, so a filled one is known here by its custom id."""
    data: Any = interaction.data
    submitted = interaction.type is discord.InteractionType.modal_submit
    if submitted and (match := CUSTOM_ID.fullmatch(data["custom_id"])):
        await dispatch(Press(interaction, Address.read(match), ""))


def as_edit(screen: Screen) -> dict[str, Any]:
    """The arguments that replace everything in a message."""
    files = []
    if screen.picture:
        files.append(
            discord.File(io.BytesIO(screen.picture), "map.png", description=clip(screen.caption, 1024))
        )
    files += [discord.File(io.BytesIO(each.content), each.name) for each in screen.files]
    # Not every client draws small print inside an embed.
    note = re.sub(r"(?m)^-# ", "", screen.note)
    box = discord.Embed(description=clip(note, NOTE_LIMIT))
    box.set_image(url=next((f"attachment://{each.name}" for each in screen.files if each.in_note), None))
    return {
        "content": clip(screen.text, MESSAGE_LIMIT),
        "embeds": [box] if note else [],
        "attachments": files,
        "view": _view(screen),
    }


async def show(interaction: discord.Interaction, screen: Screen) -> None:
    """Finish a deferred interaction."""
    await interaction.edit_original_response(**as_edit(screen))


async def send(
    channel: discord.abc.Messageable,
    screen: Screen,
    *,
    ping: int | list[int] | None = None,
    silent: bool = False,
) -> discord.Message:
    parts = as_edit(screen)
    mentions = discord.AllowedMentions.none()
    if ping:
        mentions.users = [discord.Object(each) for each in (ping if isinstance(ping, list) else [ping])]
    return await channel.send(
        files=parts.pop("attachments"), allowed_mentions=mentions, silent=silent, **parts
    )


async def post_in(
    occasion: Occasion, channel_id: int, screen: Screen, ping: int | list[int] | None = None
) -> discord.Message:
    """Send it, pinging only as each member has chosen."""
    users, silent = await notices.allowed(member_of(occasion), ping)
    channel = occasion.client.get_partial_messageable(channel_id, guild_id=occasion.guild_id)
    return await send(channel, screen, ping=users, silent=silent)


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    rows = [row for row in screen.rows if (row.choices if isinstance(row, Menu) else row)]
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for label, address, style, disabled in row:
            view.add_item(
                discord.ui.Button(
                    label=clip(label, 80),
                    custom_id=address.custom_id,
                    style=style,
                    disabled=disabled,
                    row=number,
                )
            )
    # Control hears these. A running view would be kept in memory, and answer them a second time.
    view.stop()
    return view


def _select(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clip(label, 100), value=value, description=clip(detail, 100) or None, default=chosen
        )
        for label, value, detail, chosen in menu.choices
    ]
    return discord.ui.Select(
        custom_id=menu.address.custom_id,
        placeholder=clip(menu.placeholder, 150),
        options=options,
        min_values=0 if menu.most else 1,
        max_values=min(menu.most, len(options)) or 1,
        row=row,
    )
