"""A roster as it was read, and the request to let it into a league. All of it blocks."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.leagues.arrivals import Arrival
from bot.leagues.imports import Import, Prospect
from bot.ui.battle.screen import MOST_CHOICES, Address, Button, Choice, Menu, Row, Screen
from bot.ui.roster.prompts import stamped
from bot.ui.roster.reading import card_pages
from bot.ui.text import clip, plain
from rules.core.campaign import Card, Section

_LONGEST_REASON = 700


class Reading(NamedTuple):
    card: Card
    pages: list[str]

    @property
    def heading(self) -> str:
        return f"**{plain(self.card.title)}**\n{plain(self.card.lines[0])}"


def reading_of(arrival: Arrival) -> Reading:
    """If there is more than a page, the first names everyone and has whatever comes before their details."""
    card, members = arrival.read()
    body = card._replace(lines=card.lines[1:])
    if len(pages := card_pages(body)) > 1:
        first = next((place for place, each in enumerate(card.sections) if each.title in members), 0)
        overview = (Section("Who is in it", tuple(members)), *card.sections[:first])
        details = Card(card.title, (), card.sections[first:])
        pages = [*card_pages(body._replace(sections=overview)), *card_pages(details)]
    return Reading(card, pages)


def sheet_of(card: Card) -> bytes:
    blocks = [[card.title, *card.lines]]
    for section in card.sections:
        profile = "  ".join(f"{name} {figure}" for name, figure in section.profile.items())
        blocks.append([section.title, *filter(None, [profile]), *section.lines])
    return "\n\n".join(map("\n".join, blocks)).encode() + b"\n"


def preview(kept: Import, reading: Reading, ahead: Prospect, page: int = 0) -> Screen:
    """One that is not kept has the id 0, and no controls."""
    here, page = Address("import-page", kept.id), min(page, len(reading.pages) - 1)
    paging = [
        Button("Previous", here.to(here.verb, page - 1), disabled=page == 0),
        Button(f"{page + 1} of {len(reading.pages)}", here.to(here.verb, page), disabled=True),
        Button("Next", here.to(here.verb, page + 1), disabled=page == len(reading.pages) - 1),
    ]
    rows: list[Row] = [paging if len(reading.pages) > 1 else []]
    if not kept.asked:
        deeds = [Button("Edit the list", here.to("import-edit"))] * bool(kept.arrival.typed)
        if kept.league and not ahead.obstacle:
            label = "Ask to join" if ahead.veteran else "Join"
            deeds.insert(0, Button(label, here.to("import-send"), ButtonStyle.primary))
        rows += [*(_choosers(kept) if kept.league and not page else ()), deeds]
    text = "\n\n".join(filter(None, [reading.heading, _outlook(kept, ahead)]))
    return Screen(text, rows if kept.id else (), note=reading.pages[page])


def _outlook(kept: Import, ahead: Prospect) -> str:
    arrival, league = kept.arrival, kept.league
    if kept.asked and league:
        return f"It is waiting for an arbitrator of {plain(league.name)}."
    lines = [f"As a new gang it was refused:\n{arrival.remark}"] * bool(arrival.remark)
    if ahead.obstacle or not league:
        lines.append(f"⚠️ {ahead.obstacle}")
    else:
        approval = f" once an arbitrator approves it. {ahead.veteran}" if ahead.veteran else "."
        lines.append(f"It can join {league.name}, rated {ahead.rating}{',' * bool(ahead.veteran)}{approval}")
        if arrival.game == "classic" and arrival.transcript and not arrival.typed:
            lines.append("Classic files do not say who has died or left: pick them below first.")
    return "\n".join(clip(plain(line), _LONGEST_REASON) for line in lines)


def _choosers(kept: Import) -> list[Row]:
    arrival = kept.arrival
    fighters = arrival.transcript.fighters if arrival.transcript else ()
    menus: list[Row] = []
    for start in range(0, len(fighters), MOST_CHOICES):
        choices = [
            Choice(
                each.name or f"Fighter {place + 1}",
                str(place),
                each.type + f", {each.xp} XP" * bool(each.xp),
                place in arrival.behind,
            )
            for place, each in enumerate(fighters[start : start + MOST_CHOICES], start)
            if not each.gone
        ]
        span = f" ({choices[0].label} on)" if choices and len(fighters) > MOST_CHOICES else ""
        address = Address("import-behind", kept.id, 0, str(start))
        menus.append(Menu(f"Who does not come along?{span}", address, stamped(choices), len(choices)))
    return menus


def request(kept: Import, reading: Reading, ahead: Prospect) -> Screen:
    here = Address("import-page", kept.id, 0, "0")
    buttons = [
        Button("Approve", here.to("import-approve"), ButtonStyle.success),
        Button("Refuse", here.to("import-refuse"), ButtonStyle.danger),
        Button("Read it", here),
        Button("Withdraw", here.to("import-withdraw")),
    ]
    league = plain(kept.league.name) if kept.league else ""
    text = f"⚖️ <@{kept.user_id}> asks an arbitrator to let this into {league}, rated {ahead.rating}."
    return Screen(f"{text} {plain(ahead.veteran)}\n\n{reading.heading}", [buttons], note=reading.pages[0])
