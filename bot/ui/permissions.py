"""Naming the permissions that the bot lacks."""

import discord

_NEEDED = ("view_channel", "embed_links", "attach_files")


def missing(occasion: object) -> str:
    """Those that it needs to post where an interaction came from. An errand comes from nowhere."""
    if not isinstance(occasion, discord.Interaction):
        return ""
    sending = "send_messages_in_threads" if isinstance(occasion.channel, discord.Thread) else "send_messages"
    lacked = [name for name in (sending, *_NEEDED) if not getattr(occasion.app_permissions, name)]
    return ", ".join(name.replace("_", " ").title() for name in lacked)


def lacking(occasion: object) -> str:
    """A sentence to add to a failure, or nothing."""
    return f" In this channel I lack permission to: {names}." if (names := missing(occasion)) else ""
