"""The private screen of a member's standing orders."""

import discord

from bot.battles import orders
from bot.battles.orders import Setting
from bot.ui.battle.controls import Press, handles, member_of, show
from bot.ui.battle.screen import Address, Choice, Menu, Screen, window
from bot.ui.text import plain
from rules.core.errors import RefusalError


async def show_orders(
    interaction: discord.Interaction, order: str | None = None, choice: str | None = None
) -> None:
    """List them all, open the one that is named and, given a choice, change it first."""
    if choice and not order:
        raise RefusalError("Say which order that choice is for.")
    member = member_of(interaction)
    settings = await orders.settings(member)
    opened = orders.named(settings, order) if order else None
    if opened and choice:
        await orders.change(member, opened, choice)
        settings = await orders.settings(member)
    await show(interaction, _screen(settings, opened.key if opened else ""))


def _screen(settings: list[Setting], opened: str) -> Screen:
    lines = [
        "**Your standing orders**",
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
    return Screen("\n".join(lines), menus)


@handles("orders", "private")
async def _open(press: Press) -> None:
    await show_orders(press.interaction, press.value)


@handles("orders-set", "private")
async def _set(press: Press) -> None:
    order, _, choice = press.value.partition(":")
    await show_orders(press.interaction, order, choice)
