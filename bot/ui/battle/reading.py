"""The private screens that change nothing, and so work from any old message: the log, Why? and cards."""

import asyncio
from collections.abc import Sequence

import discord

from bot.battles import finding, offers
from bot.battles.records import Battle, Entry
from bot.ui.battle import report
from bot.ui.battle.controls import Press, handles, member_of, show
from bot.ui.battle.menu import label
from bot.ui.battle.screen import MOST_CHOICES, Address, Button, Choice, Menu, Screen, window
from bot.ui.rule_card import rule_text
from bot.ui.text import MESSAGE_LIMIT, clip, plain
from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError

WHY_ROOM = 1500


def log_page(battle_id: int, entries: Sequence[Entry], page: int | None) -> Screen:
    """With no page named, the last."""
    pages = report.paged(entries)
    if not pages:
        raise RefusalError("Nothing has happened yet.")
    page = len(pages) - 1 if page is None else min(page, len(pages) - 1)
    why = report.why_button(battle_id, pages[page])
    return Screen(report.lines(pages[page]), [[*_paging(Address("log", battle_id), page, len(pages)), why]])


def why_page(here: Address, entries: Sequence[Entry], page: int, rule_id: str = "") -> Screen:
    """Each line with its dice, modifiers and rules, and the text of one rule."""
    pages = _why_pages(entries)
    if not pages:
        raise RefusalError("There is nothing to explain here.")
    page = min(page, len(pages) - 1)
    rules = _rules_in(pages[page])[:MOST_CHOICES]
    if rule_id not in rules:
        rolled = [
            entry.event.rule for entry in pages[page] if entry.event.rolls and entry.event.rule in rules
        ]
        rule_id = next(iter(rolled or rules), "")
    known = catalogue()
    choices = [Choice(known[each].title, each, known[each].summary, each == rule_id) for each in rules]
    rows: list[list[Button] | Menu] = [
        Menu("Explain a rule…", here.to("why-rule", f"{here.argument}{page}"), choices),
        _paging(here, page, len(pages)),
    ]
    return Screen(_working(pages[page]), rows, note=rule_text(known[rule_id]) if rule_id else "")


def _why_pages(entries: Sequence[Entry]) -> list[list[Entry]]:
    pages: list[list[Entry]] = []
    for entry in report.without_last_headings(entries) or entries:
        fuller = [*pages[-1], entry] if pages else []
        if fuller and len(_working(fuller)) <= WHY_ROOM and len(_rules_in(fuller)) <= MOST_CHOICES:
            pages[-1] = fuller
        else:
            pages.append([entry])
    return pages


def _rules_in(entries: Sequence[Entry]) -> list[str]:
    """Those of a saved log may since have left the catalogue."""
    headings_last = sorted(entries, key=lambda entry: entry.event.heading)
    named = dict.fromkeys(rule for entry in headings_last for rule in entry.event.rules)
    return [rule for rule in named if rule in catalogue()]


def _working(entries: Sequence[Entry]) -> str:
    lines = []
    for entry in entries:
        event = entry.event
        dice = [
            f"{len(faces) if len(faces) > 1 else ''}D{sides}: {', '.join(map(str, faces))}"
            for sides, faces in event.rolls
        ]
        titles = ", ".join(catalogue()[rule].title for rule in _rules_in([entry]))
        facts = " · ".join(filter(None, [titles, *dice, *map(str, event.modifiers)]))
        lines.append(report.line(entry))
        if facts and (dice or not event.heading):
            lines.append(f"-# {clip(plain(facts), MESSAGE_LIMIT - report.LONGEST_LINE - 20)}")
    return "\n".join(lines)


def _paging(here: Address, page: int, count: int) -> list[Button]:
    """The page's number is added to the address's argument."""
    if count == 1:
        return []
    return [
        Button("Earlier", here.to(here.verb, f"{here.argument}{page - 1}"), disabled=page == 0),
        Button(f"{page + 1} of {count}", here.to(here.verb, f"{here.argument}{page}"), disabled=True),
        Button("Later", here.to(here.verb, f"{here.argument}{page + 1}"), disabled=page == count - 1),
    ]


def card(battle: Battle, viewer: int | None, model_id: str) -> Screen:
    game, seen = battle.game, battle.game.view(battle.state, viewer)
    models = game.models(seen)
    menus = [
        Menu(
            name,
            Address("card", battle.id, 0, str(side)),
            window(
                [
                    Choice(label(each), each.id, each.status, each.id == model_id)
                    for each in models
                    if each.side == side
                ]
            ),
        )
        for side, name in enumerate((*seen.names, "Everything else"))
    ]
    if all(model.id != model_id for model in models):
        return Screen("Whose card?", menus)
    name, *lines = map(plain, game.card(battle.state, model_id, viewer))
    return Screen("\n".join([f"**{name}**", *lines]), menus)


async def show_log(interaction: discord.Interaction, battle_id: int, page: int | None = None) -> None:
    _, entries = await finding.log(member_of(interaction), battle_id)
    await show(interaction, await asyncio.to_thread(log_page, battle_id, entries, page))


async def show_card(interaction: discord.Interaction, battle: Battle, name: str) -> None:
    """With no name, only the menus to pick from."""
    viewer = battle.side_of(interaction.user.id)

    def screen() -> Screen:
        return card(battle, viewer, offers.seen_model(battle, viewer, name).id if name else "")

    await show(interaction, await asyncio.to_thread(screen))


@handles("log", "private")
async def _log(press: Press) -> None:
    page = press.address.argument
    await show_log(press.interaction, press.address.id, int(page) if page else None)


@handles("why", "private")
@handles("why-rule", "private")
async def _why(press: Press) -> None:
    first, last, page = map(int, press.address.argument.split(":"))
    _, entries = await finding.log(press.member, press.address.id, first, last)
    here = press.address.to("why", f"{first}:{last}:")
    await show(press.interaction, await asyncio.to_thread(why_page, here, entries, page, press.value))


@handles("card", "private")
async def _card(press: Press) -> None:
    battle = await finding.by_id(press.member, press.address.id)
    screen = await asyncio.to_thread(card, battle, battle.side_of(press.member.id), press.value)
    await show(press.interaction, screen)
