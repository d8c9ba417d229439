"""The private screen of a member's standing orders."""

import discord

from bot.battles import finding, orders
from bot.battles.orders import Setting
from bot.ui.battle.controls import Press, handles, member_of, show
from bot.ui.battle.screen import Address, Button, Choice, Menu, Screen, window
from bot.ui.text import plain
from rules import games
from rules.core.errors import RefusalError


async def show_orders(
    interaction: discord.Interaction, order: str | None = None, choice: str | None = None, game: str = ""
) -> None:
    """List one game's, open the one that is named and, given a choice, change it first."""
    if choice and not order:
        raise RefusalError("Say which order that choice is for.")
    member = member_of(interaction)
    settings = await orders.settings(member)
    opened = orders.named(settings, order) if order else None
    if opened and choice:
        await orders.change(member, opened, choice)
        settings = await orders.settings(member)
    game = opened.game_id if opened else game or settings[0].game_id
    await show(interaction, _screen(settings, game, opened.key if opened else ""))


def _screen(every: list[Setting], game: str, opened: str) -> Screen:
    settings = [each for each in every if each.game_id == game]
    others = dict.fromkeys(each.game_id for each in every if each.game_id != game)
    lines = [
        f"**Your standing orders: {games.game(game).name}**",
        "-# They answer for you in your running battles, and in those to come.",
    ]
    lines += [f"**{plain(each.order.title)}:** {plain(each.order.choices[each.choice])}" for each in settings]
    titles = [
        Choice(each.order.title, each.key, each.order.choices[each.choice], each.key == opened)
        for each in settings
    ]
    menus = [Menu("Change an order…", Address("orders"), window(titles))]
    for each in settings:
        if each.key == opened:
            choices = [
                Choice(text, f"{opened}:{choice}", "", choice == each.choice)
                for choice, text in each.order.choices.items()
            ]
            menus.append(Menu("Choose…", Address("orders-set"), choices))
    buttons = [Button(games.game(each).name, Address("orders", argument=each)) for each in others]
    return Screen("\n".join(lines), [*menus, buttons])


@handles("orders", "private")
async def _open(press: Press) -> None:
    game = press.address.argument
    if press.address.id:
        game = (await finding.by_id(press.member, press.address.id)).game_id
    await show_orders(press.interaction, press.value, game=game)


@handles("orders-set", "private")
async def _set(press: Press) -> None:
    order, _, choice = press.value.partition(":")
    await show_orders(press.interaction, order, choice)
