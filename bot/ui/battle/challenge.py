"""The public message of a challenge, and its controls."""

import asyncio

import discord
from discord import ButtonStyle

from bot.battles import challenges, terms
from bot.battles.challenges import Challenge
from bot.post import agenda
from bot.ui.battle.acting import greet
from bot.ui.battle.controls import Press, channel_of, handles, member_of, post_in, show
from bot.ui.battle.screen import Address, Button, Choice, Menu, Row, Screen, window
from bot.ui.text import plain


def invitation(challenge: Challenge) -> Screen:
    offer = challenge.terms
    here = Address("", challenge.id)
    boards = terms.boards(offer.game)
    forces = [
        Choice(_named(force), force, text, force == offer.enemy) for force, text in offer.enemies().items()
    ]
    rows: list[Row] = [Menu("Your force", here.to("challenge-force"), window(forces))]
    if challenge.board_is_open:
        choices = [Choice(name, board, "", board == offer.board) for board, name in boards.items()]
        rows.append(Menu("Choose the board…", here.to("challenge-board"), window(choices)))
    rows += [
        [
            Button("Accept", here.to("challenge-accept"), ButtonStyle.success),
            Button("Accept and deploy by hand", here.to("challenge-accept", "by-hand")),
        ],
        [
            Button("Decline", here.to("challenge-decline"), ButtonStyle.danger),
            Button("Withdraw", here.to("challenge-withdraw")),
        ],
    ]
    roles, aims = offer.played.roles, offer.played.aims
    lines = [
        _heading(challenge),
        f"{plain(roles[offer.side])}: <@{challenge.challenger_id}> with {plain(_named(offer.force))}",
        f"{plain(roles[1 - offer.side])}: <@{challenge.challenged_id}> with {plain(_named(offer.enemy))}",
        *([f"Board: {plain(boards[offer.board])}"] if offer.board else []),
        f"-# Your aim: {plain(aims[1 - offer.side])} Choose your force, then accept.",
    ]
    return Screen("\n".join(lines), rows)


async def post(interaction: discord.Interaction, challenge: Challenge) -> None:
    screen = await asyncio.to_thread(invitation, challenge)
    message = await post_in(interaction, channel_of(interaction), screen, challenge.challenged_id)
    await agenda.note_challenge(member_of(interaction), challenge.id, message.channel.id, message.id)
    await interaction.delete_original_response()


def _named(force: str) -> str:
    return force.replace("-", " ").title()


def _heading(challenge: Challenge) -> str:
    scenario = plain(challenge.terms.played.name)
    return f"<@{challenge.challenger_id}> challenges <@{challenge.challenged_id}> to **{scenario}**."


async def _settle(press: Press, challenge: Challenge, how: str) -> None:
    await show(press.interaction, Screen(f"{_heading(challenge)} {how}."))


@handles("challenge-force")
async def _force(press: Press) -> None:
    challenge = await challenges.choose(press.member, press.address.id, force=press.value)
    await show(press.interaction, await asyncio.to_thread(invitation, challenge))


@handles("challenge-board")
async def _board(press: Press) -> None:
    challenge = await challenges.choose(press.member, press.address.id, board=press.value)
    await show(press.interaction, await asyncio.to_thread(invitation, challenge))


@handles("challenge-accept")
async def _accept(press: Press) -> None:
    challenge, battle = await challenges.accept(
        press.member, press.address.id, channel_of(press.interaction), by_hand=bool(press.address.argument)
    )
    await _settle(press, challenge, "Accepted")
    await greet(press.interaction, battle.id)


@handles("challenge-decline")
async def _decline(press: Press) -> None:
    await _settle(press, await challenges.decline(press.member, press.address.id), "Declined")


@handles("challenge-withdraw")
async def _withdraw(press: Press) -> None:
    await _settle(press, await challenges.withdraw(press.member, press.address.id), "Withdrawn")
