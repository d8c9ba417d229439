"""A roster as a file: an export, a spreadsheet or a sheet to print."""

import asyncio
import io
import re
import unicodedata
from collections.abc import Sequence

import discord

from bot.leagues import rosters
from bot.leagues.rosters import Asker, Held
from bot.render.sheet import draw_sheet
from bot.ui.battle.controls import Press, handles
from bot.ui.sheets import csv_file
from bot.ui.text import plain
from rules.core.errors import RefusalError


def file_name(name: str, ending: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', letters)) or 'roster'}.{ending}"


async def export(interaction: discord.Interaction, asker: Asker, form: str, name: str) -> None:
    """``form`` is ``JSON``, ``CSV``, or anything else for a spreadsheet of the whole league."""
    if form not in ("JSON", "CSV"):
        league, everyone = await rosters.everyones(asker)
        await send_rows(interaction, league.name, everyone)
        return
    held = await rosters.anyones(asker, name)
    await (send_rows(interaction, held.row.name, [held]) if form == "CSV" else send_export(interaction, held))


async def send_export(interaction: discord.Interaction, held: Held) -> None:
    saved = await asyncio.to_thread(lambda: held.league.campaign.export(held.roster))
    await _send(interaction, held.row.name, "json", saved.encode())


async def send_rows(interaction: discord.Interaction, name: str, held: Sequence[Held]) -> None:
    """A row for each member of each roster."""

    def read() -> list[dict[str, str | int]]:
        return [row for each in held for row in each.league.campaign.rows(each.roster, each.league.house)]

    rows = await asyncio.to_thread(read)
    if not rows:
        raise RefusalError(f"{name} has nobody to list yet.")
    await _send(interaction, name, "csv", csv_file(rows))


async def send_sheet(interaction: discord.Interaction, held: Held) -> None:
    sheet = await asyncio.to_thread(lambda: draw_sheet(held.card(), held.league.name))
    await _send(interaction, held.row.name, "pdf", sheet)


async def _send(interaction: discord.Interaction, name: str, ending: str, data: bytes) -> None:
    if len(data) > interaction.filesize_limit:
        raise RefusalError("That file would be larger than Discord takes.")
    file = discord.File(io.BytesIO(data), file_name(name, ending))
    await interaction.edit_original_response(content=f"**{plain(name)}**", attachments=[file])


@handles("roster-print", "modal")
async def _print(press: Press) -> None:
    """It answers with a new message, so that the card stays."""
    await press.interaction.response.defer(ephemeral=True, thinking=True)
    await send_sheet(press.interaction, await rosters.by_id(press.member, press.address.id))
