"""Each member's latest private menu, so that it can be taken away once they play on without it.

Only an interaction's own token can remove a private message, and it lasts 15 minutes. A menu that outlives
its token, or the process, stays on the screen and brings itself up to date when it is next used.
"""

from contextlib import suppress
from typing import cast

import discord

from bot.app import UnderhiveBot
from bot.ui.battle.controls import from_private, show
from bot.ui.battle.screen import Screen


async def show_menu(interaction: discord.Interaction, battle_id: int, screen: Screen) -> None:
    await show(interaction, screen)
    if not from_private(interaction):
        await put_away(interaction, battle_id)
    menus = cast(UnderhiveBot, interaction.client).open_menus
    for expired in [key for key, each in menus.items() if each.is_expired()]:
        del menus[expired]
    menus[interaction.guild_id, battle_id, interaction.user.id] = interaction


async def put_away(interaction: discord.Interaction, battle_id: int) -> None:
    menus = cast(UnderhiveBot, interaction.client).open_menus
    if opener := menus.pop((interaction.guild_id, battle_id, interaction.user.id), None):
        with suppress(discord.HTTPException):
            await opener.delete_original_response()
