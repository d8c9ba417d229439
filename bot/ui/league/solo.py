"""A solo campaign's opening message, and the news that comes before each of its rounds."""

import discord

from bot.leagues import solo, standings
from bot.leagues.office import League, is_rival
from bot.ui.battle.controls import Press, channel_of, handles, member_of
from bot.ui.battle.screen import Screen
from bot.ui.battle.threads import thread_under
from bot.ui.league import matches, tables
from bot.ui.league.match_panel import next_round_button
from bot.ui.league.notes import announce, post
from bot.ui.replies import tell
from bot.ui.text import plain


async def open_campaign(interaction: discord.Interaction, league: League) -> None:
    """In a thread of its own, where there can be one."""
    member, noun = member_of(interaction), league.campaign.noun
    title = f"**{plain(league.name)}**: <@{member.id}> against the bot ({league.level})."
    message = await post(interaction, league, Screen(title))
    if message and (thread_id := await thread_under(interaction, message, league.name, [member.id])):
        league = await solo.move(member, league.id, thread_id)
    async with member.storage.read(member.guild_id) as db:
        table = await standings.table(db, league)
    factions = league.campaign.factions()
    lines = [
        "Your rivals:",
        *(
            f"- **{plain(each.roster)}**, {plain(factions[each.faction])}, "
            f"{league.campaign.measure} {each.rating:,}"
            for each in table
            if is_rival(each.user_id)
        ),
        f"\nFound your {noun} here with `/{noun} found`. Then `/league play` begins each round.",
        "-# You are its arbitrator, so `/arbitrator` sets its house rules or deletes it.",
    ]
    await announce(interaction, league, lines, [[next_round_button(league.id)]])
    where = "" if league.channel_id == channel_of(interaction) else f" in <#{league.channel_id}>"
    await tell(interaction, f"Your campaign has begun{where}. First you need a {noun}: `/{noun} found`.")


async def play_round(interaction: discord.Interaction, league_id: int) -> None:
    begun = await solo.next_round(member_of(interaction), league_id)
    league, lines = begun.league, []
    if begun.ended:
        lines += [f"🏆 **{plain(begun.ended[0].roster)}** win season {league.season - 1}."]
        lines += [*tables.standings(league, league.season - 1, begun.ended), ""]
    lines += [tables.heading(league, f"season {league.season}, round {begun.number}")]
    lines += map(tables.result, begun.fought)
    await announce(interaction, league, lines)
    await matches.bring_panel(interaction, begun.own.id)


@handles("league-round", "private")
async def _next_round(press: Press) -> None:
    await play_round(press.interaction, press.address.id)
