"""A league as a file, going out and coming in."""

import io

import discord

from bot.leagues import archive, match_store, running
from bot.leagues.office import League
from bot.ui.battle import publish as battles
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.league import matches
from bot.ui.league.notes import announce
from bot.ui.replies import tell
from bot.ui.roster.files import file_name
from bot.ui.text import plain
from rules.core.errors import RefusalError
from rules.core.names import either

LARGEST_FILE = 25 * 2**20


async def send(interaction: discord.Interaction, league: League) -> None:
    data, voided = await archive.export(member_of(interaction), league.id)
    if len(data) > interaction.filesize_limit:
        raise RefusalError("That export is larger than Discord takes. Whoever hosts the bot can back it up.")
    lines = [
        f"**{plain(league.name)}**. Bring it to another server with `/arbitrator import`.",
        "It holds the dice and secrets of unfinished matches: do not give it to their players.",
    ]
    if voided:
        named = either([f"match {each}" for each in voided], "and")
        lines.append(
            f"You play in {named}, so in this file it is void. To keep it, have another arbitrator export."
        )
    file = discord.File(io.BytesIO(data), file_name(league.name, "underhive"))
    await interaction.edit_original_response(content="\n".join(lines), attachments=[file])


async def receive(interaction: discord.Interaction, file: discord.Attachment, name: str) -> None:
    member = member_of(interaction)
    running.check_manages(member, "import a league")
    battles.check_channel(interaction)
    if file.size > LARGEST_FILE:
        raise RefusalError(f"That file has {file.size:,} bytes, and the limit is 25 MB. It was not read.")
    league = await archive.take_in(member, channel_of(interaction), await file.read(), name)
    await announce(
        interaction, league, [f"⚖️ <@{member.id}> imported **{plain(league.name)}**. It posts here."]
    )
    async with member.storage.read(member.guild_id) as db:
        meetings = await match_store.running(db, league)
    for meeting in meetings:
        await matches.publish(interaction, meeting.id)
        if meeting.battle_id:
            await battles.publish(interaction, meeting.battle_id)
    await tell(interaction, "Done. Choose its arbitrators' role again with `/arbitrator role`.")
