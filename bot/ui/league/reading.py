"""Showing what a league has on record."""

import asyncio
import io
from collections.abc import Iterable, Sequence

import discord

from bot.leagues import arbitration, finding, fixtures, match_store, standings
from bot.leagues.office import League, load_league
from bot.leagues.standings import Standing
from bot.render.chart import Series, draw_chart
from bot.ui.battle.controls import Press, channel_of, handles, member_of, show
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.league import tables
from bot.ui.replies import tell
from bot.ui.sheets import csv_file
from bot.ui.text import MESSAGE_LIMIT, pages, plain
from rules.core.catalogue import Rule
from rules.core.data import packs_of
from rules.core.errors import RefusalError
from rules.core.names import counted, fold

ON_A_PAGE = 10
MOST_SETTINGS = 40


async def say(interaction: discord.Interaction, lines: Iterable[str]) -> None:
    """Finish an interaction that was deferred in public."""
    first, *rest = pages(lines)
    await interaction.edit_original_response(content=first)
    for page in rest:
        await interaction.followup.send(page)


async def _table(interaction: discord.Interaction, league: League, season: int | None) -> list[Standing]:
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        return await standings.table(db, league, season)


async def show_standings(interaction: discord.Interaction, league: League, season: int | None) -> None:
    table = await _table(interaction, league, season)
    await say(interaction, tables.standings(league, season or league.season, table))


async def send_sheet(interaction: discord.Interaction, league: League, season: int | None) -> None:
    table, season = await _table(interaction, league, season), season or league.season
    if not table:
        raise RefusalError(f"Nobody is in the table of season {season}.")
    file = discord.File(io.BytesIO(csv_file(tables.sheet(league, table))), f"standings-season-{season}.csv")
    await interaction.edit_original_response(
        content=tables.heading(league, f"season {season}"), attachments=[file]
    )


async def show_chart(interaction: discord.Interaction, league: League) -> None:
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        table, ratings = await standings.table(db, league), await standings.ratings(db, league)
    series = [
        Series(each.roster, ratings[each.user_id], each.user_id == member.id)
        for each in sorted(table, key=lambda each: -each.rating)
        if each.user_id in ratings
    ]
    if not series:
        raise RefusalError(f"There is nothing to draw until a roster in {league.name} is finished.")
    picture = await asyncio.to_thread(draw_chart, f"{league.name}: ratings", series)
    caption = "Ratings over time. Now: " + "; ".join(f"{each.name} {each.points[-1][1]}" for each in series)
    await show(interaction, Screen(tables.heading(league, "ratings over time"), (), picture, caption))


async def show_fixtures(interaction: discord.Interaction, league: League, number: int | None) -> None:
    """One round: the one asked for, or the first that is not finished."""
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        season = await fixtures.of_season(db, league)
    if not season:
        raise RefusalError(
            f"Season {league.season} has no fixtures, so every /league challenge scores. "
            "An arbitrator can draw them with /arbitrator fixtures."
        )
    last = season[-1].round
    number = number or next((each.round for each in season if each.owed), last)
    if number > last:
        raise RefusalError(f"Season {league.season} has {counted(last, 'round')} so far.")
    lines = [
        tables.heading(league, f"season {league.season}, {counted(last, 'round')}"),
        *tables.fixtures([each for each in season if each.round == number], season),
    ]
    own = [
        f"{plain(other.title)} (round {each.round})" for each, other in fixtures.unplayed(season, member.id)
    ]
    if own:
        lines.append(
            f"\n-# Still to play for <@{member.id}>: {', '.join(own)}. `/league play` begins the first."
        )
    await say(interaction, lines)


async def show_results(
    interaction: discord.Interaction, league: League, skip: int = 0, user_id: int = 0
) -> None:
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        meetings = await match_store.latest(db, league, ON_A_PAGE + 1, skip, user_id or None)
    entries = [tables.result(each) for each in meetings] or ["No match has been played."]
    address = Address("league-results", league.id, skip, str(user_id))
    await show(interaction, _page(tables.heading(league, "results"), entries, address))


async def show_corrections(interaction: discord.Interaction, league: League, skip: int = 0) -> None:
    logged = await arbitration.log(member_of(interaction), league, ON_A_PAGE + 1, skip)
    entries = [tables.correction(each) for each in logged] or ["Nothing has been corrected."]
    address = Address("league-corrections", league.id, skip)
    await show(interaction, _page(tables.heading(league, "corrections"), entries, address))


def _page(heading: str, entries: Sequence[str], address: Address) -> Screen:
    """As many of the entries as fit. The address's revision is the number of newer ones."""
    shown = min(len(entries), ON_A_PAGE)
    while shown > 1 and len("\n\n".join([heading, *entries[:shown]])) > MESSAGE_LIMIT:
        shown -= 1
    buttons = [Button("Newest", address._replace(revision=0))] if address.revision else []
    if entries[shown:]:
        buttons.append(Button("Older", address._replace(revision=address.revision + shown)))
    return Screen("\n\n".join([heading, *entries[:shown]]), [buttons])


async def _league_of(press: Press) -> League:
    async with press.member.storage.read(press.member.guild_id) as db:
        return await load_league(db, press.address.id)


@handles("league-results")
async def _turn_results(press: Press) -> None:
    _, _, skip, user_id = press.address
    await show_results(press.interaction, await _league_of(press), skip, int(user_id))


@handles("league-corrections")
async def _turn_corrections(press: Press) -> None:
    await show_corrections(press.interaction, await _league_of(press), press.address.revision)


async def show_house_rules(interaction: discord.Interaction, league: League, search: str) -> None:
    """Those that match or, with nothing to look for, those that the league has changed."""
    found = await asyncio.to_thread(arbitration.settings_like, league, search)
    if not fold(search):
        changed = [each for each in found if each.value != each.shipped]
        lines = [*tables.house_rules(changed)] or ["This league plays by the shipped rules."]
        lines.append(f"-# Fill in search to browse all {len(found):,} house values, prices and tables.")
    else:
        lines = [*tables.house_rules(found[:MOST_SETTINGS])] or [f'No setting matches "{plain(search)}".']
        if found[MOST_SETTINGS:]:
            lines.append(f"-# The first {MOST_SETTINGS} of {len(found)}. Add a word to narrow the search.")
    await tell(interaction, "\n".join([tables.heading(league, "house rules"), *lines]))


async def changed_figures(interaction: discord.Interaction, rules: Sequence[Rule]) -> list[str]:
    """What the asker's league has changed in those rules: their figures, or the entry that one describes."""
    try:
        league = await finding.meant(member_of(interaction), channel_of(interaction))
    except RefusalError:
        return []
    own = packs_of(league.game)
    ids = {rule.id for rule in rules if rule.id.partition(".")[0] in own}
    names = {each.partition(".")[2] for each in ids}
    keys = [key for key in league.house if key.rpartition(".")[0] in ids or names & set(key.split(".")[1:2])]
    settings = await asyncio.to_thread(league.campaign.settings, league.house) if keys else {}
    changed = [*tables.house_rules(settings[key] for key in keys if key in settings)]
    return [tables.heading(league, "house rules"), *changed] if changed else []
