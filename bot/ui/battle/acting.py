"""The controls that change a battle, and what a player sees after any change."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

import discord

from bot.battles import finding, moves, play, undo
from bot.battles.moves import Move
from bot.battles.play import Outcome
from bot.battles.records import Battle, StaleError
from bot.ui.battle import forms, menu, panel, report
from bot.ui.battle.controls import Press, channel_of, from_private, handles, member_of, show
from bot.ui.battle.open_menus import put_away, show_menu
from bot.ui.battle.publish import publish
from bot.ui.battle.screen import Address, Button, Screen
from bot.ui.replies import tell
from bot.ui.text import plain


async def answer_command(interaction: discord.Interaction, outcome: Outcome) -> None:
    """The panel comes down to where the player typed, and is the answer unless there is more to say."""
    elsewhere = outcome.battle.channel_id != channel_of(interaction)
    word = _private_word(outcome, everything=elsewhere)
    await bring_panel(interaction, outcome.battle.id, word, _asked_for_undo(outcome))


async def bring_panel(
    interaction: discord.Interaction, battle_id: int, word: str = "", ping: int | None = None
) -> None:
    channel_id = await publish(interaction, battle_id, "at the bottom", ping)
    await put_away(interaction, battle_id)
    if channel_id != channel_of(interaction):
        word += f"\nBattle {battle_id} is in <#{channel_id}>."
    await (tell(interaction, word.strip()) if word else _close(interaction, ""))


async def greet(interaction: discord.Interaction, battle_id: int) -> None:
    """Post a new battle, and tell the member who started it where it is and what only they know."""
    channel_id = await publish(interaction, battle_id)
    _, entries = await finding.log(member_of(interaction), battle_id)
    where = "" if channel_id == channel_of(interaction) else f" in <#{channel_id}>"
    await tell(interaction, f"Battle {battle_id} has begun{where}.\n{report.lines(report.secrets(entries))}")


def _asked_for_undo(outcome: Outcome) -> int | None:
    """The member who has just been asked to allow one."""
    asker = outcome.battle.undo_asked_by
    return outcome.battle.seats[1 - asker].user_id if asker is not None and outcome.asks_undo else None


def _private_word(outcome: Outcome, *, everything: bool = False) -> str:
    """Beside public news, only a secret that tells the player something new is worth a message."""
    secrets = report.secrets(outcome.entries)
    if len(secrets) < len(outcome.entries):
        secrets = [entry for entry in secrets if entry.event.reveals or entry.event.rolls]
    said = report.lines(outcome.entries if everything else secrets)
    if outcome.cut_short:
        said += f"\nThat much stands, but the rest was not done. {plain(outcome.cut_short)}"
    return said.strip()


async def _close(interaction: discord.Interaction, last_word: str) -> None:
    """Take away the interaction's private message."""
    with suppress(discord.NotFound):
        await interaction.delete_original_response()
    if last_word:
        await tell(interaction, last_word)


async def _answer_press(
    press: Press, change: Awaitable[Outcome], model: str = "", *, stay: bool = True
) -> None:
    interaction = press.interaction
    try:
        outcome = await change
    except StaleError:
        await _refresh(press, model)
        raise
    before, battle, asked = outcome.before, outcome.battle, outcome.asks_undo
    side = battle.side_of(interaction.user.id)
    same_turn = await asyncio.to_thread(lambda: battle.state.turn == before.state.turn)
    if from_private(interaction) and side is not None and battle.to_act == side and same_turn and not asked:
        screen = await asyncio.to_thread(menu.after, outcome, side, model, stay=stay)
        try:
            await show_menu(interaction, battle.id, screen)
        finally:
            await publish(interaction, battle.id)
        if outcome.cut_short:
            await tell(interaction, _private_word(outcome))
        return
    await publish(interaction, battle.id, "at the bottom" if asked else "in place", _asked_for_undo(outcome))
    await put_away(interaction, battle.id)
    if from_private(interaction):
        await _close(interaction, _private_word(outcome))
    elif word := _private_word(outcome):
        await tell(interaction, word)


async def _refresh(press: Press, model: str) -> None:
    """Put right whatever offered a stale control: a private menu, or a panel whose last post failed."""
    battle = await finding.by_id(press.member, press.address.id)
    side = battle.side_of(press.member.id)
    if from_private(press.interaction) and side is not None and not battle.over:
        with suppress(discord.NotFound):
            screen = await asyncio.to_thread(menu.menu, battle, side, model)
            await show_menu(press.interaction, battle.id, screen)
    await publish(press.interaction, battle.id, "if behind")


async def _act(press: Press, move: Move, model: str = "", *, stay: bool = False) -> None:
    change = play.act(press.member, press.address.id, move, press.address.revision)
    await _answer_press(press, change, model, stay=stay)


@handles("menu", "private")
async def _open_menu(press: Press) -> None:
    battle = await finding.by_id(press.member, press.address.id)
    side = battle.check(press.member.id)
    model = press.value or press.address.argument
    await show_menu(press.interaction, battle.id, await asyncio.to_thread(menu.menu, battle, side, model))


@handles("main")
@handles("other")
async def _model_option(press: Press) -> None:
    model = press.address.argument
    await _act(press, moves.listed(press.value, model), model, stay=press.address.verb == "other")


@handles("side")
async def _side_option(press: Press) -> None:
    key, _, model = press.address.argument.partition(":")
    await _act(press, moves.listed(press.value or key), model)


@handles("group")
async def _group_order(press: Press) -> None:
    await _act(press, moves.group(press.value or press.address.argument))


@handles("auto")
async def _whole_turn(press: Press) -> None:
    await _act(press, moves.whole_turn)


@handles("form", "modal")
async def _open_form(press: Press) -> None:
    verb, _, _ = press.address.argument.partition(":")
    address = press.address.to("filled", press.address.argument)
    game = (await finding.by_id(press.member, press.address.id)).game
    await press.interaction.response.send_modal(forms.modal_of(game.forms[verb], address))


@handles("filled")
async def _filled_form(press: Press) -> None:
    verb, _, model = press.address.argument.partition(":")
    await _act(press, moves.typed_for(model, verb, forms.words(press.interaction)), model)


@handles("undo")
async def _undo(press: Press) -> None:
    change = undo.ask(press.member, press.address.id, press.address.revision)
    await _answer_press(press, change, press.address.argument)


@handles("undo-allow")
@handles("undo-refuse")
async def _answer_undo(press: Press) -> None:
    verb, battle_id, revision, asker = press.address
    change = undo.answer(press.member, battle_id, revision, int(asker), allow=verb == "undo-allow")
    await _answer_press(press, change)


async def confirm_concession(interaction: discord.Interaction, battle: Battle) -> None:
    battle.check(interaction.user.id)
    name = await asyncio.to_thread(panel.title, battle)
    here = Address("", battle.id)
    buttons = [
        Button("Yes, concede", here.to("concede-yes"), discord.ButtonStyle.danger),
        Button("Fight on", here.to("concede-no")),
    ]
    await show(
        interaction, Screen(f"Concede **{plain(name)}**? You lose, and it cannot be undone.", [buttons])
    )


@handles("concede", "private")
async def _concede(press: Press) -> None:
    await confirm_concession(press.interaction, await finding.by_id(press.member, press.address.id))


@handles("concede-yes")
async def _concede_confirmed(press: Press) -> None:
    await _answer_press(press, play.concede(press.member, press.address.id))


@handles("concede-no")
async def _fight_on(press: Press) -> None:
    await _close(press.interaction, "")
