"""Challenges and matches in the league's channel, and their controls."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import discord
from discord import ButtonStyle

from bot.battles.records import StaleError
from bot.leagues import challenges, match_panels, match_store, matches, running
from bot.leagues.challenges import Challenge
from bot.leagues.match_panels import Panel, Showing
from bot.leagues.office import League
from bot.post import agenda
from bot.ui.battle import publish as battles
from bot.ui.battle.acting import greet
from bot.ui.battle.controls import Occasion, Press, as_edit, channel_of, handles, member_of, show
from bot.ui.battle.publish import How
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.league import match_panel
from bot.ui.league.notes import announce, line, post
from bot.ui.replies import tell
from bot.ui.roster.prompts import picks_of, turned_to
from bot.ui.text import pages, plain
from rules.core.errors import RefusalError

_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


async def publish(interaction: Occasion, match_id: int, how: How = "in place") -> int:
    """Post the notes that the channel has yet to see, with the panel under them. Returns the channel's id."""
    member = member_of(interaction)
    async with _locks.setdefault((member.guild_id, match_id), asyncio.Lock()):
        showing = await match_panels.load(member, match_id)
        meeting, old = showing.meeting, showing.panel
        if how == "if behind" and old and old.revision == meeting.revision:
            return old.channel_id
        for text in pages(map(line, showing.news.values())):
            await _post(interaction, showing, Screen(text))
        if showing.news:
            await match_panels.posted(member, match_id, max(showing.news))
        screen = match_panel.panel(showing)
        asked = meeting.side(meeting.prompt.roster).user_id if meeting.prompt else None
        pings = _pings(showing, asked, member.id)
        shown = old and _message(interaction, old)
        if old and shown and not (showing.news or pings or how == "at the bottom"):
            with suppress(discord.HTTPException):
                await shown.edit(**as_edit(screen))
                await match_panels.save(
                    member, match_id, old._replace(revision=meeting.revision, asked_id=asked)
                )
                return old.channel_id
        message = await _post(interaction, showing, screen, pings)
        await match_panels.save(
            member, match_id, Panel(message.channel.id, message.id, meeting.revision, asked)
        )
        if shown:
            with suppress(discord.HTTPException):
                await shown.delete()
        return message.channel.id


def _message(interaction: Occasion, panel: Panel) -> discord.PartialMessage:
    return interaction.client.get_partial_messageable(panel.channel_id).get_partial_message(panel.message_id)


def _pings(showing: Showing, asked: int | None, actor: int) -> list[int]:
    """Whoever has something new to do, unless they have just acted here themselves."""
    meeting = showing.meeting
    if meeting.stage == "done" and showing.news:
        elsewhere = showing.battle_channel_id not in (None, meeting.league.channel_id)
        prompted = [side.user_id for side in meeting.sides if side.key in showing.prompted]
        return [user for user in prompted if user and (elsewhere or user != actor)]
    if meeting.stage == "ready" and showing.news:
        return [side.player_id for side in meeting.sides if side.player_id and side.player_id != actor]
    return [asked] if asked and asked not in (actor, showing.panel and showing.panel.asked_id) else []


async def _post(
    interaction: Occasion, showing: Showing, screen: Screen, pings: list[int] | None = None
) -> discord.Message:
    message = await post(interaction, showing.meeting.league, screen, pings)
    if message is None:
        raise RefusalError(
            f"Match {showing.meeting.id} is saved, but Discord refused its message. "
            "/league match tries again."
        )
    return message


async def _after_battle(interaction: Occasion, battle_id: int) -> None:
    member = member_of(interaction)
    async with member.storage.read(member.guild_id) as db:
        meeting = await match_store.of_battle(db, battle_id)
    if meeting:
        await publish(interaction, meeting.id, "if behind")


battles.sequels.append(_after_battle)


async def bring_panel(interaction: discord.Interaction, match_id: int) -> None:
    await point_to(interaction, await publish(interaction, match_id, "at the bottom"), f"Match {match_id}")


async def report_own(interaction: discord.Interaction, league: League) -> None:
    """Begin the report of the member's match or, if they have begun it, go back to it."""
    member = member_of(interaction)
    meeting = await matches.own(member, league)
    if meeting.over:
        raise RefusalError("You have no match to report. Begin one with /league challenge, before you play.")
    if meeting.stage != "report":
        await matches.begin_report(member, meeting.id, meeting.revision)
    await bring_panel(interaction, meeting.id)


async def point_to(interaction: discord.Interaction, channel_id: int, what: str) -> None:
    """Finish a command whose answer is a public message."""
    if channel_id == channel_of(interaction):
        await interaction.delete_original_response()
    else:
        await tell(interaction, f"{what} is in <#{channel_id}>.")


async def invite(interaction: discord.Interaction, challenge: Challenge) -> None:
    here = Address("", challenge.id)
    buttons = [
        Button("Accept", here.to("league-accept"), ButtonStyle.success),
        Button("Decline or withdraw", here.to("league-decline")),
    ]
    stake = "A friendly: it counts for the rosters, but not in the standings."
    if challenge.scores:
        stake = (
            f"Round {challenge.fixture.round} fixture."
            if challenge.fixture
            else "It counts in the standings."
        )
    text = (
        f"{_heading(challenge)}\n-# {plain(challenge.league.name)}. {stake} "
        "Accepting rolls the scenario, and then only an arbitrator can call the match off."
    )
    screen = Screen(text, [buttons, [match_panel.deployment_button(challenge.league.id)]])
    message = await post(interaction, challenge.league, screen, challenge.challenged.user_id)
    if message is None:
        raise RefusalError(
            "Discord refused the challenge's message. Check that I may post here, and try again."
        )
    await agenda.note_challenge(
        member_of(interaction), challenge.id, message.channel.id, message.id, in_league=True
    )
    await point_to(interaction, message.channel.id, "Your challenge")


def _heading(challenge: Challenge) -> str:
    first, second = (
        f"**{plain(each.title)}** (<@{each.user_id}>)"
        for each in (challenge.challenger, challenge.challenged)
    )
    return f"{first} challenge {second}."


@handles("league-accept")
async def _accept(press: Press) -> None:
    challenge, meeting = await challenges.accept(press.member, press.address.id)
    try:
        await show(press.interaction, Screen(f"{_heading(challenge)} Accepted."))
    finally:
        await publish(press.interaction, meeting.id)


@handles("league-decline")
async def _decline(press: Press) -> None:
    challenge = await challenges.drop(press.member, press.address.id)
    how = "Withdrawn" if press.member.id == challenge.challenger.user_id else "Declined"
    await show(press.interaction, Screen(f"{_heading(challenge)} {how}."))


@handles("league-deploy", "private")
async def _deployment(press: Press) -> None:
    wanted = {"hand": True, "automatic": False}.get(press.address.argument)
    by_hand = await running.deployment(press.member, press.address.id, wanted)
    how = (
        "you make your own set-up choices and place your own models" if by_hand else "the bot deploys for you"
    )
    buttons = [
        Button("Automatic", press.address.to("league-deploy", "automatic"), disabled=not by_hand),
        Button("By hand", press.address.to("league-deploy", "hand"), disabled=by_hand),
    ]
    await show(press.interaction, Screen(f"In this league's board battles, **{how}**.", [buttons]))


@asynccontextmanager
async def _changing(press: Press) -> AsyncIterator[None]:
    """Show the change afterwards. A stale control may be on a panel whose last post failed."""
    try:
        yield
    except StaleError:
        await publish(press.interaction, press.address.id, "if behind")
        raise
    await publish(press.interaction, press.address.id, "if behind")


@handles("match-answer")
async def _answer(press: Press) -> None:
    _, match_id, revision, _ = press.address
    if (page := turned_to(press)) is not None:
        showing = await match_panels.load(press.member, match_id)
        current = showing.meeting.revision == revision
        return await show(press.interaction, match_panel.panel(showing, page if current else 0))
    async with _changing(press):
        if logged := await matches.answer(press.member, match_id, revision, picks_of(press)):
            league = (await matches.by_id(press.member, match_id)).league
            await announce(press.interaction, league, [f"⚖️ <@{press.member.id}>: {plain(logged)}"])
    return None


@handles("match-report")
async def _report(press: Press) -> None:
    async with _changing(press):
        await matches.begin_report(press.member, press.address.id, press.address.revision)


@handles("match-drop")
async def _drop_report(press: Press) -> None:
    async with _changing(press):
        await matches.drop_report(press.member, press.address.id, press.address.revision)


@handles("match-board")
async def _board(press: Press) -> None:
    interaction, (_, match_id, revision, _) = press.interaction, press.address
    battles.check_channel(interaction)
    async with _changing(press):
        battle = await matches.to_the_board(press.member, match_id, revision, channel_of(interaction))
        await greet(interaction, battle.id)
