"""A roster's card and history. Anyone may read them, from any old message."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import groupby

import discord

from bot.leagues import rosters
from bot.leagues.rosters import Held, Past
from bot.ui.battle.controls import NOTE_LIMIT, Press, handles, member_of, show
from bot.ui.battle.screen import Address, Button, Choice, Menu, Row, Screen, window
from bot.ui.league.notes import line
from bot.ui.roster.prompts import roster_button
from bot.ui.text import clip, pages, plain
from rules.core.campaign import Card, Section

NEWEST = 2**62
MOST_LINES = 20
_CARD_PAGE = 3000
_GAP = "\n\u200b"
"""Not every client keeps a line that is quite empty."""
_DAY = 24 * 60 * 60


def card_pages(card: Card) -> list[str]:
    """A section stays on one page, if a page can hold it."""
    blocks = ["\n".join(map(plain, card.lines)), *map(_section, card.sections)]
    pieces = [piece for block in blocks for piece in pages(block.split("\n"), _CARD_PAGE - len(_GAP))]
    return [page.removesuffix(_GAP) for page in pages([piece + _GAP for piece in pieces], _CARD_PAGE)] or [""]


def _section(section: Section) -> str:
    profile = [f"`{figures_of(section.profile)}`"] if section.profile else []
    return "\n".join([f"**{plain(section.title)}**", *profile, *map(plain, section.lines)])


def figures_of(profile: Mapping[str, str]) -> str:
    return " ".join(f"{name}{' ' * (len(name) > 2)}{value}" for name, value in profile.items())


def card_screen(held: Held, page: int, *, own: bool) -> Screen:
    card = held.card()
    texts = card_pages(card)
    page = min(page, len(texts) - 1)
    here = Address("roster-card", held.row.id)
    paging = [
        Button("Previous", here.to(here.verb, page - 1), disabled=page == 0),
        Button(f"{page + 1} of {len(texts)}", here.to(here.verb, page), disabled=True),
        Button("Next", here.to(here.verb, page + 1), disabled=page == len(texts) - 1),
    ]
    tools = [Button("History", here.to("roster-history")), Button("Print", here.to("roster-print"))]
    if own and held.roster.status != "disbanded":
        tools.insert(0, roster_button(held.row.id, "Menu"))
    return Screen(f"**{plain(card.title)}**", [paging if len(texts) > 1 else [], tools], note=texts[page])


async def show_card(interaction: discord.Interaction, held: Held, page: int = 0) -> None:
    own = held.row.user_id == interaction.user.id
    await show(interaction, await asyncio.to_thread(card_screen, held, page, own=own))


async def show_history(
    interaction: discord.Interaction,
    held: Held,
    about: int | None,
    start: int = NEWEST,
    *,
    newer: bool = False,
) -> None:
    """The page that is next to the line with the id ``start``."""
    member = member_of(interaction)
    found = await rosters.history(member, held.row.id, about, start, newer=newer, most=MOST_LINES + 1)
    shown = found[:MOST_LINES]
    while len(shown) > 1 and len(_dated(shown)) > NOTE_LIMIT:
        shown.pop()
    further, nearer = len(shown) < len(found), start != NEWEST
    has_newer, has_older = (further, nearer) if newer else (nearer, further)
    shown.sort(key=lambda past: -past.id)
    members = await asyncio.to_thread(held.members)
    here = Address("roster-history", held.row.id)
    whose = "" if about is None else about
    choices = [Choice(name, str(key), "", key == about) for key, name in members.items()]
    rows: list[Row] = [
        Menu("Whose history?", here.to(here.verb, "of"), window([Choice("Everyone", "all"), *choices]))
    ]
    buttons = [Button("Card", here.to("roster-card", 0))]
    if has_newer or has_older:
        buttons[:0] = [
            Button("Newer", here.to(here.verb, f"{whose}>{shown[0].id}"), disabled=not has_newer),
            Button("Older", here.to(here.verb, f"{whose}<{shown[-1].id}"), disabled=not has_older),
        ]
    title = plain(held.row.name if about is None else f"{members[about]} of {held.row.name}")
    note = clip(_dated(shown), NOTE_LIMIT) or "Nothing has happened yet."
    await show(interaction, Screen(f"**{title}**: history, newest first", [*rows, buttons], note=note))


def _dated(lines: Sequence[Past]) -> str:
    days = [list(day) for _, day in groupby(lines, key=lambda past: past.at // _DAY)]
    return "\n\n".join(
        "\n".join([f"<t:{day[0].at}:D>", *(f"• {line(past.event)}" for past in day)]) for day in days
    )


@handles("roster-card", "private")
async def _card(press: Press) -> None:
    held = await rosters.by_id(press.member, press.address.id)
    await show_card(press.interaction, held, int(press.address.argument))


@handles("roster-history", "private")
async def _history(press: Press) -> None:
    held = await rosters.by_id(press.member, press.address.id)
    place = press.value or press.address.argument
    about, _, start = place.replace(">", "<").partition("<")
    member = int(about) if about.isdecimal() else None
    await show_history(press.interaction, held, member, int(start or NEWEST), newer=">" in place)
