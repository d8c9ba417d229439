"""The controls of a roster's menu, and what its player sees after a change."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress

import discord

from bot.leagues import rosters
from bot.leagues.rosters import Changed, Held
from bot.ui.battle.controls import Press, as_edit, channel_of, handles, member_of, show
from bot.ui.battle.screen import Screen
from bot.ui.league.notes import post_notes
from bot.ui.roster import screens
from bot.ui.roster.prompts import label_of, picks_of, text_form, turned_to, unstamped
from bot.ui.roster.screens import Pick, onward_in, path_in
from bot.ui.text import plain
from rules.core.campaign import Note
from rules.core.errors import RefusalError
from rules.core.events import Event


async def show_home(
    interaction: discord.Interaction, held: Held, path: Sequence[str] = (), said: str = "", page: int = 0
) -> None:
    await show(interaction, await asyncio.to_thread(screens.home, held, path, said, page))


async def show_change(interaction: discord.Interaction, changed: Changed, path: Sequence[str] = ()) -> None:
    """Tell the league, then bring the menu back at ``path``."""
    held = changed.held
    posted = changed.public and bool(changed.notes)
    if posted:
        await post_notes(interaction, held.league, _headed(changed))
    posted_here = posted and held.league.channel_id == channel_of(interaction)
    said = "" if posted_here else screens.news(changed.notes)
    screen = await asyncio.to_thread(screens.home, held, path, said)
    await (_show_below if posted_here else show)(interaction, screen)


def _headed(changed: Changed) -> Sequence[Note]:
    """The league must be able to tell whose notes they are."""
    name, first = changed.held.row.name, changed.notes[0]
    heading = Note(Event(rule=first.event.rule, text=name, heading=True), first.rosters)
    return changed.notes if name in first.event.text else [heading, *changed.notes]


async def _show_below(interaction: discord.Interaction, screen: Screen) -> None:
    """A menu that stayed in place would be pushed off a phone's screen by the notes."""
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        # Until a placeholder is filled, a follow-up takes its place.
        await interaction.edit_original_response(content="Done.")
    parts = as_edit(screen)
    await interaction.followup.send(files=parts.pop("attachments"), ephemeral=True, **parts)
    with suppress(discord.NotFound):
        await interaction.delete_original_response()


async def choose(
    interaction: discord.Interaction,
    held: Held,
    path: Sequence[str],
    typed: str | None = None,
    onward: Sequence[str] = (),
) -> None:
    """Open what the path leads to, or do it if nothing is left to ask."""
    node = await asyncio.to_thread(lambda: held.menu().at(path))
    if node.do is None:
        await show(interaction, await asyncio.to_thread(screens.menu, held, [*path, *onward]))
    elif node.warning or (node.asks and typed is None):
        await show(interaction, await asyncio.to_thread(screens.before_doing, held, path, node))
    else:
        change = rosters.act(member_of(interaction), held.row.id, held.row.revision, path, typed or "")
        await _finish(interaction, held.row.id, change, path[:-1])


async def _finish(
    interaction: discord.Interaction, roster_id: int, change: Awaitable[Changed], path: Sequence[str] = ()
) -> None:
    try:
        changed = await change
    except RefusalError as refusal:
        await _refuse(interaction, await rosters.own_by_id(member_of(interaction), roster_id), path, refusal)
    else:
        await show_change(interaction, changed, path)


async def _refuse(
    interaction: discord.Interaction, held: Held, path: Sequence[str], refusal: RefusalError
) -> None:
    """The menu is drawn again, because a select menu that still shows a pick cannot repeat it."""
    said = f"⚠️ {plain(str(refusal))}"
    if len(said) > screens.NEWS_ROOM:
        raise refusal
    # After a double click, the first may have taken the message away.
    with suppress(discord.NotFound):
        await show_home(interaction, held, path, said)


@handles("roster", "private")
async def _open(press: Press) -> None:
    held = await rosters.own_by_id(press.member, press.address.id)
    await show_home(press.interaction, held, path_in(press.address))


@handles("roster-pick", "modal")
async def _pick(press: Press) -> None:
    interaction, address = press.interaction, press.address
    pick, path = Pick.read(unstamped(press.value)), path_in(address)
    if pick.asks:
        done = address.to("roster-do", "/".join([*path, pick.key]))
        await interaction.response.send_modal(text_form(label_of(press), pick.asks, done))
        return
    await interaction.response.defer()
    held = await rosters.own_by_id(press.member, address.id)
    if held.row.revision != address.revision:
        await _refuse(interaction, held, path, rosters.stale(held))
    elif pick.key:
        await choose(interaction, held, [*path, pick.key], onward=onward_in(address))
    else:
        await show(interaction, await asyncio.to_thread(screens.menu, held, path, "", pick.start))


@handles("roster-choose")
async def _choose(press: Press) -> None:
    held = await rosters.own_by_id(press.member, press.address.id)
    if held.row.revision == press.address.revision:
        await choose(press.interaction, held, path_in(press.address))
    else:
        await _refuse(press.interaction, held, (), rosters.stale(held))


@handles("roster-do")
async def _do(press: Press) -> None:
    _, roster_id, revision, _ = press.address
    path = path_in(press.address)
    change = rosters.act(press.member, roster_id, revision, path, "".join(picks_of(press)))
    await _finish(press.interaction, roster_id, change, path[:-1])


@handles("roster-answer")
async def _answer(press: Press) -> None:
    _, roster_id, revision, _ = press.address
    if (page := turned_to(press)) is not None:
        held = await rosters.own_by_id(press.member, roster_id)
        await show_home(press.interaction, held, page=page if held.row.revision == revision else 0)
    else:
        await _finish(
            press.interaction, roster_id, rosters.answer(press.member, roster_id, revision, picks_of(press))
        )


@handles("roster-disband")
async def _disband(press: Press) -> None:
    _, roster_id, revision, _ = press.address
    await _finish(press.interaction, roster_id, rosters.disband(press.member, roster_id, revision))
