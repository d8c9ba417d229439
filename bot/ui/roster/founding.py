"""Starting a roster: empty, ready-made, from a pasted list or from a file."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.leagues import rosters
from bot.leagues.office import League
from bot.leagues.rosters import Asker, Maker
from bot.ui.battle.controls import Press, handles, member_of, show
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.replies import tell
from bot.ui.roster.acting import show_change
from bot.ui.roster.importing import LONGEST_PASTE, take
from bot.ui.text import MESSAGE_LIMIT, plain
from rules.core.campaign import LONGEST_NAME, Office, Roster
from rules.core.errors import RefusalError

LARGEST_FILE = 1024 * 1024
_FENCE = "```"
_TICK = "\u02cb"
"""Stands for a backtick inside a code block, where a real one could end it."""


async def start(
    interaction: discord.Interaction, asker: Asker, name: str, faction: str, *, ready_made: bool
) -> None:
    league = await rosters.league_to_enter(asker)
    faction = rosters.faction_named(league, faction)

    def make(league: League, office: Office[Any], key: str) -> Roster:
        roster: Roster = league.campaign.draft(office, key, name, faction, ready_made)
        return roster

    await _add(interaction, league.id, make)


async def offer_paste(
    interaction: discord.Interaction, asker: Asker, name: str, faction: str, guide: str
) -> None:
    """``guide`` is markdown that says how a list is written."""
    league = await rosters.league_to_enter(asker)
    address = Address("roster-paste", league.id, 0, f"{rosters.faction_named(league, faction)}:{name}")
    button = Button("Paste the list", address, ButtonStyle.primary)
    await show(interaction, Screen(f"**{plain(name)}**\n{league.campaign.list_guide or guide}", [[button]]))


async def take_file(
    interaction: discord.Interaction, asker: Asker, file: discord.Attachment, name: str, faction: str
) -> None:
    if file.size > LARGEST_FILE:
        raise RefusalError(f"That file has {file.size:,} bytes, and the limit is 1 MB. It was not read.")
    await take(interaction, asker, await file.read(), file.filename, name, faction)


def _reader(name: str, faction: str, typed: str) -> Maker:
    return lambda league, office, key: league.campaign.read_list(office, key, name, faction, typed)


async def _add(interaction: discord.Interaction, league_id: int, make: Maker) -> None:
    changed = await rosters.add(member_of(interaction), interaction.user.display_name, league_id, make)
    await show_change(interaction, changed)


@handles("roster-paste", "modal")
async def _open_paste(press: Press) -> None:
    faction, _, name = press.address.argument.partition(":")
    message = press.interaction.message
    block = (message.embeds[0].description or "") if message and message.embeds else ""
    earlier = block.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}").replace(_TICK, "`")
    boxes: dict[str, discord.ui.TextInput[Any]] = {
        "Name": discord.ui.TextInput(custom_id="name", default=name, max_length=LONGEST_NAME),
        "The list": discord.ui.TextInput(
            custom_id="list",
            style=discord.TextStyle.paragraph,
            default=earlier or None,
            max_length=LONGEST_PASTE,
        ),
    }
    modal = discord.ui.Modal(
        title="Paste a list", custom_id=press.address.to("roster-pasted", faction).custom_id
    )
    for label, box in boxes.items():
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    await press.interaction.response.send_modal(modal)


@handles("roster-pasted")
async def _pasted(press: Press) -> None:
    """A refused list is kept in the message, so that it can still be edited after a restart."""
    interaction, faction = press.interaction, press.address.argument
    data: Any = interaction.data
    name, typed = (label["component"]["value"] for label in data["components"])
    try:
        await _add(interaction, press.address.id, _reader(name, faction, typed))
    except RefusalError as refusal:
        edit = Button(
            "Edit the list", press.address.to("roster-paste", f"{faction}:{name}"), ButtonStyle.primary
        )
        reasons = f"**Nothing was saved.**\n{plain(str(refusal))}"
        fits = len(reasons) <= MESSAGE_LIMIT
        block = f"{_FENCE}\n{typed.replace('`', _TICK)}\n{_FENCE}"
        await show(interaction, Screen(reasons if fits else "The reasons are below.", [[edit]], note=block))
        if not fits:
            await tell(interaction, reasons)
