"""Private answers, refusals and faults."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands

from bot.ui.permissions import lacking
from bot.ui.text import pages, plain
from rules.core.errors import RefusalError

log = logging.getLogger(__name__)

_OUR_FAULT = 400


async def tell(interaction: discord.Interaction, text: str) -> None:
    """Send markdown that only this user sees, in several messages if it is long."""
    for page in pages(text.split("\n")):
        if not interaction.response.is_done():
            await interaction.response.send_message(page, ephemeral=True)
            continue
        placeholder = await _placeholder(interaction)
        if placeholder is None:
            await interaction.followup.send(page, ephemeral=True)
        elif placeholder.flags.ephemeral:
            await interaction.edit_original_response(content=page)
        else:
            # Until a public placeholder is filled, a follow-up takes its place and is public too.
            await interaction.edit_original_response(content="Answered in private.")
            await interaction.followup.send(page, ephemeral=True)
            await interaction.delete_original_response()


async def _placeholder(interaction: discord.Interaction) -> discord.WebhookMessage | None:
    """The "thinking" message of a deferred interaction, if nothing has replaced it yet."""
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        with suppress(discord.NotFound):
            # Interaction.original_response is cached, so it can miss an edit.
            message = await interaction.followup.fetch_message((await interaction.original_response()).id)
            return message if message.flags.loading else None
    return None


def refusal_in(error: BaseException) -> RefusalError | None:
    """The refusal that a command or one of its options raised, without discord.py's wrapping."""
    cause = error.__cause__ if isinstance(error, app_commands.AppCommandError) else error
    return cause if isinstance(cause, RefusalError) else None


async def report_error(interaction: discord.Interaction, error: BaseException) -> None:
    """Explain a refusal. Anything else is a fault: log it, and answer with a reference to the log."""
    if refusal := refusal_in(error):
        text = plain(str(refusal))
    elif (
        isinstance(failure := getattr(error, "original", error), discord.HTTPException)
        and failure.status != _OUR_FAULT
    ):
        log.warning("Discord failed in server %s: %s", interaction.guild_id, failure)
        text = (
            f"Discord would not take my answer (HTTP {failure.status}). Whatever you did is saved, so "
            f"look before you repeat it: /battle map, /league match or your menu.{lacking(interaction)}"
        )
    else:
        reference = secrets.token_hex(4)
        log.error("Fault %s in server %s", reference, interaction.guild_id, exc_info=error)
        text = f"Something went wrong on my side. Whoever hosts the bot can look up fault `{reference}`."
    try:
        await tell(interaction, text)
    except discord.HTTPException as unanswered:
        log.warning("Could not answer interaction %s: %s", interaction.id, unanswered)
