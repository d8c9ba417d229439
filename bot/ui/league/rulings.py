"""An arbitrator's rulings in public, and the ones that ask first."""

import discord
from discord import ButtonStyle

from bot.leagues import running
from bot.leagues.arbitration import Ruling
from bot.leagues.office import League
from bot.ui.battle import publish as battles
from bot.ui.battle.controls import Press, handles, show
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.league import matches, tables
from bot.ui.league.notes import announce, line
from bot.ui.text import plain


async def proclaim(interaction: discord.Interaction, ruling: Ruling) -> None:
    """Post it in the league's channel with all that follows from it, and finish the command."""
    reason = plain(" ".join(ruling.reason.split()))
    said = f"⚖️ <@{interaction.user.id}>: {plain(ruling.text)}\n-# Reason: {reason}"
    await announce(interaction, ruling.league, [said, *(line(note.event) for note in ruling.notes)])
    if ruling.battle_id:
        await battles.publish(interaction, ruling.battle_id)
    if ruling.match_id:
        await matches.publish(interaction, ruling.match_id, "if behind")
    await matches.point_to(interaction, ruling.league.channel_id, "Done. The ruling")


def confirmation(text: str, label: str, address: Address) -> Screen:
    return Screen(
        text, [[Button(label, address, ButtonStyle.danger), Button("Cancel", address.to("league-cancel"))]]
    )


def season_question(league: League, *, afresh: bool) -> Screen:
    rosters = "**Every roster is disbanded.**" if afresh else "Rosters carry over."
    return confirmation(
        f"End season {league.season} of **{plain(league.name)}**? Its table is kept, and the next starts "
        f"with no points and no fixtures. {rosters} It cannot be undone.",
        f"End season {league.season}",
        Address("league-season", league.id, league.season, "afresh" if afresh else ""),
    )


def deletion_question(league: League) -> Screen:
    return confirmation(
        f"Delete **{plain(league.name)}** with all its rosters, results and history? It cannot be undone.",
        "Delete the league",
        Address("league-delete", league.id),
    )


@handles("league-season")
async def _end_season(press: Press) -> None:
    _, league_id, season, afresh = press.address
    league, final, notes = await running.end_season(press.member, league_id, season, afresh=bool(afresh))
    champion = (
        f" **{plain(final[0].roster or final[0].player)}** win it." if final and final[0].points else ""
    )
    lines = [
        f"🏆 <@{press.member.id}> ends season {season}.{champion}",
        *tables.standings(league, season, final),
        *(line(note.event) for note in notes),
    ]
    await announce(press.interaction, league, lines)
    await show(press.interaction, Screen(f"Season {season + 1} has begun."))


@handles("league-delete")
async def _delete(press: Press) -> None:
    league = await running.delete(press.member, press.address.id)
    await announce(press.interaction, league, [f"⚖️ <@{press.member.id}> deleted **{plain(league.name)}**."])
    await show(press.interaction, Screen("The league is deleted."))


@handles("league-cancel")
async def _cancel(press: Press) -> None:
    await show(press.interaction, Screen("Nothing was changed."))
