"""Bringing a roster in from a file or a pasted list, and an arbitrator's answer."""

import asyncio
import io
from typing import Any

import discord

from bot.leagues import arrivals, imports, rosters
from bot.leagues.arrivals import Arrival
from bot.leagues.imports import Import, Prospect
from bot.leagues.office import League
from bot.leagues.rosters import Asker, Changed
from bot.ui.battle.controls import Press, as_edit, channel_of, handles, member_of, show
from bot.ui.battle.screen import MOST_CHOICES, Address, Screen
from bot.ui.league.notes import post, post_notes
from bot.ui.roster.acting import show_change
from bot.ui.roster.files import file_name
from bot.ui.roster.import_screens import Reading, preview, reading_of, request, sheet_of
from bot.ui.roster.prompts import roster_button, unstamped
from bot.ui.text import plain
from rules.core.campaign import LONGEST_NAME, Office, Roster
from rules.core.errors import RefusalError
from rules.core.transcripts import Transcript
from rules.core.yaktribe import NoRosterError

LONGEST_PASTE = 4000
_UNNAMED = "To bring it into a league, import it again and fill in the name and house options."
_WHAT_I_READ = (
    "I read YakTribe's JSON and XML, my own exports, and a list with a line for each fighter, "
    'such as "Kane, leader: boltgun, sword".'
)


async def take(
    interaction: discord.Interaction, asker: Asker, data: bytes, filename: str, name: str, faction: str
) -> None:
    """What was pasted has no file name."""
    try:
        found = await asyncio.to_thread(arrivals.read_file, data, filename)
        if isinstance(found, str) and asker.noun != "gang":
            if not (name and faction):
                raise RefusalError(f"To bring in a list, give the {asker.noun}'s name and faction too.")
            await show_change(interaction, await _draft(asker, name, faction, found))
        elif isinstance(found, str):
            await _take_list(interaction, asker, found, name, faction, pasted=not filename)
        else:
            await _receive(interaction, asker, found.called(name, faction))
    except NoRosterError as refusal:
        hint = f"\n{_WHAT_I_READ}" * (asker.noun == "gang")
        raise RefusalError(f"That is not a {asker.noun} roster. {refusal}{hint}") from None


async def _take_list(
    interaction: discord.Interaction, asker: Asker, text: str, name: str, faction: str, *, pasted: bool
) -> None:
    """A list that makes a legal new roster becomes a draft. Any other is shown as it was read."""
    try:
        arrival = (await asyncio.to_thread(arrivals.read_list, text)).called(name, faction)
    except NoRosterError:
        if not (name and faction):
            raise
        await show_change(interaction, await _draft(asker, name, faction, text))
        return
    read, remark = arrival.transcript, ""
    if read and read.name and read.house and not _has_a_past(read):
        try:
            changed = await _draft(asker, read.name, read.house, text)
        except RefusalError as refusal:
            remark = str(refusal)
        else:
            await show_change(interaction, changed)
            return
    await _receive(interaction, asker, arrival.model_copy(update={"remark": remark, "typed": text * pasted}))


def _has_a_past(read: Transcript) -> bool:
    """Whether it says anything that a new roster would lose."""
    marked = any(each.profile or each.injuries or each.status or each.notes for each in read.fighters)
    return bool(marked or read.territories or read.stash or read.reputation)


async def _draft(asker: Asker, name: str, faction: str, text: str) -> Changed:
    league = await rosters.league_to_enter(asker)
    faction = rosters.faction_named(league, faction)

    def make(league: League, office: Office[Any], key: str) -> Roster:
        roster: Roster = league.campaign.read_list(office, key, name, faction, text)
        return roster

    return await rosters.add(asker.member, asker.member.name, league.id, make)


async def _receive(interaction: discord.Interaction, asker: Asker, arrival: Arrival) -> None:
    """Our own export needs no checking by its player, and so is sent at once."""
    member, league, read = asker.member, None, arrival.transcript
    try:
        found = await imports.league_for(asker, arrival.game)
        arrival = arrival.model_copy(update={"game": found.game})
        if read and not (read.name and read.house):
            raise RefusalError(_UNNAMED)
        league, ahead = found, await imports.prospect(member, found, arrival)
    except RefusalError as refusal:
        ahead = Prospect(obstacle=str(refusal))
    if league is None or arrival.remark == ahead.obstacle:
        arrival = arrival.model_copy(update={"remark": ""})
    reading = await asyncio.to_thread(reading_of, arrival)
    kept = Import(0, member.id, member.name, league, False, arrival)
    if len(reading.pages) > 1 or arrival.typed or (league and read) or not ahead.obstacle:
        kept = await imports.keep(member, league, arrival, ahead.obstacle)
    if arrival.export and not ahead.obstacle:
        await _send(interaction, kept.id)
    else:
        await _show(interaction, preview(kept, reading, ahead), reading)


async def _show(interaction: discord.Interaction, screen: Screen, reading: Reading) -> None:
    sheet = discord.File(io.BytesIO(sheet_of(reading.card)), file_name(reading.card.title, "txt"))
    await interaction.edit_original_response(**{**as_edit(screen), "attachments": [sheet]})


async def _show_again(interaction: discord.Interaction, kept: Import, page: int = 0) -> None:
    ahead = Prospect(obstacle=kept.obstacle)
    if kept.league and not kept.asked:
        ahead = await imports.prospect(member_of(interaction), kept.league, kept.arrival)
    reading = await asyncio.to_thread(reading_of, kept.arrival)
    screen = preview(kept, reading, ahead, page)
    await (show(interaction, screen) if page else _show(interaction, screen, reading))


async def _send(interaction: discord.Interaction, import_id: int) -> None:
    outcome = await imports.send(member_of(interaction), import_id)
    if isinstance(outcome, Changed):
        await show_change(interaction, outcome)
        return
    kept, league, ahead = outcome
    reading = await asyncio.to_thread(reading_of, kept.arrival)
    posted = await post(interaction, league, request(kept, reading, ahead))
    said = f"An arbitrator has been asked in <#{posted.channel.id}>." if posted else ""
    said = said or "I could not post the request. Import it again in a channel where I can write."
    await show(interaction, Screen(f"{reading.heading}\n\n{said}"))


def paste_form(noun: str, league: str, name: str, faction: str, typed: str = "") -> discord.ui.Modal:
    boxes: dict[str, discord.ui.TextInput[Any]] = {
        "The list": discord.ui.TextInput(
            custom_id="list",
            style=discord.TextStyle.paragraph,
            placeholder="Kane, leader: boltgun, 75 XP\nM4 WS5 BS4 S3 T3 W1 I4 A1 Ld8\nSkills: Dodge",
            default=typed or None,
            max_length=LONGEST_PASTE,
        ),
        **{
            label: discord.ui.TextInput(
                custom_id=label.lower(), default=text[:most] or None, required=False, max_length=most
            )
            for label, text, most in (("Name", name, LONGEST_NAME), ("House", faction, 100))
        },
    }
    address = Address("import-pasted", 0, 0, f"{noun}:{league[:60]}")
    modal = discord.ui.Modal(title=f"Paste your {noun}", custom_id=address.custom_id)
    for label, box in boxes.items():
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return modal


@handles("import-pasted", "private")
async def _pasted(press: Press) -> None:
    data: Any = press.interaction.data
    boxes = {label["component"]["custom_id"]: label["component"]["value"] for label in data["components"]}
    noun, _, league = press.address.argument.partition(":")
    asker = Asker(press.member, channel_of(press.interaction), league, noun)
    name, house = (boxes.get(key) or "" for key in ("name", "house"))
    await take(press.interaction, asker, boxes["list"].encode(), "", name, house)


@handles("import-edit", "modal")
async def _edit(press: Press) -> None:
    kept = await imports.by_id(press.member, press.address.id)
    read = kept.arrival.transcript
    name, house = (read.name, read.house) if read else ("", "")
    form = paste_form("gang", kept.league.name if kept.league else "", name, house, kept.arrival.typed)
    await press.interaction.response.send_modal(form)


@handles("import-page", "private")
async def _page(press: Press) -> None:
    kept = await imports.by_id(press.member, press.address.id)
    await _show_again(press.interaction, kept, int(press.address.argument))


@handles("import-behind")
async def _behind(press: Press) -> None:
    data: Any = press.interaction.data
    start, picks = int(press.address.argument), [int(unstamped(each)) for each in data.get("values", ())]
    among = range(start, start + MOST_CHOICES)
    await _show_again(
        press.interaction, await imports.leave_behind(press.member, press.address.id, among, picks)
    )


@handles("import-send")
async def _join(press: Press) -> None:
    await _send(press.interaction, press.address.id)


@handles("import-approve")
async def _approve(press: Press) -> None:
    changed = await imports.approve(press.member, press.address.id)
    league, row = changed.held.league, changed.held.row
    await show(press.interaction, Screen(f"⚖️ <@{press.member.id}> approved **{plain(row.name)}**."))
    await post_notes(press.interaction, league, changed.notes)
    waiting = await asyncio.to_thread(lambda: changed.held.roster.prompt)
    text = f"<@{row.user_id}>, **{plain(row.name)}** are in {plain(league.name)}."
    button = roster_button(row.id, "Answer its questions" if waiting else "Menu")
    await post(press.interaction, league, Screen(text, [[button]]), ping=row.user_id)


@handles("import-refuse")
@handles("import-withdraw")
async def _close(press: Press) -> None:
    withdrawn = press.address.verb == "import-withdraw"
    kept = await imports.close(press.member, press.address.id, withdrawn=withdrawn)
    name = plain((await asyncio.to_thread(kept.arrival.read))[0].title)
    verb = "withdrew" if withdrawn else "refused"
    await show(press.interaction, Screen(f"⚖️ <@{press.member.id}> {verb} **{name}**."))
    if kept.league and not withdrawn:
        text = f"<@{kept.user_id}>, **{name}** were not approved. You can change them and import them again."
        await post(press.interaction, kept.league, Screen(text), ping=kept.user_id)
