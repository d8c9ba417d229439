"""/rules: look a rule up for the whole channel, or browse in private."""

import re
from typing import Any, Self

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.reference import named, search, topics
from bot.ui.league.reading import changed_figures
from bot.ui.replies import report_error
from bot.ui.rule_card import rule_text
from bot.ui.text import MESSAGE_LIMIT, clip, pages, plain
from rules.core.catalogue import Rule, catalogue
from rules.core.names import LONGEST_NAME, counted, find, fold

MOST_OPTIONS = 25
MOST_MENUS = 5
TOPIC = "topic:"


class Menu(discord.ui.DynamicItem[discord.ui.Select[discord.ui.View]], template=r"rules:menu:(?P<row>\d)"):
    """Each value is a rule id or ``topic:`` and a topic, so the menu outlives a restart."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        assert isinstance(item, discord.ui.Select)
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        try:
            (picked,) = self.item.values
            if picked.startswith(TOPIC):
                rules = find(picked.removeprefix(TOPIC), topics().items(), "topic")
                await _send_listing(interaction, rules[0].topic, rules)
            else:
                await _send_cards(interaction, named(picked) or [_guess(picked)], private=True)
        except Exception as error:
            await report_error(interaction, error)


class Rulebook(commands.Cog):
    @app_commands.command(description="Look up a rule or a weapon, or browse them all.")
    @app_commands.describe(rule="Its name or id, such as overwatch. Leave this out to browse.")
    async def rules(
        self, interaction: discord.Interaction, rule: app_commands.Range[str, 1, LONGEST_NAME] = ""
    ) -> None:
        topic = next((name for name in topics() if fold(name) == fold(rule)), None)
        found = search(rule)
        if not fold(rule):
            await _send_contents(interaction)
        elif exact := named(rule):
            await _send_cards(interaction, exact, private=False)
        elif topic:
            await _send_listing(interaction, topic, topics()[topic])
        elif len(found) > 1:
            await _send_listing(interaction, f'{len(found)} rules match "{rule}"', found)
        else:
            await _send_cards(interaction, found or [_guess(rule)], private=False)

    @rules.autocomplete("rule")
    async def _suggest(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=clip(f"{rule.title} ({rule.topic})", 100), value=rule.id)
            for rule in search(typed)[:MOST_OPTIONS]
        ]


def _guess(typed: str) -> Rule:
    """Refuses with the nearest names. Only ids have a full stop."""
    rules = catalogue().values()
    return find(typed, [(rule.id if "." in typed else rule.title, rule) for rule in rules], "rule")


async def _send_cards(interaction: discord.Interaction, rules: list[Rule], *, private: bool) -> None:
    first, *rest = pages("\n\n".join(map(rule_text, rules)).split("\n"))
    await interaction.response.send_message(first, ephemeral=private)
    for page in rest:
        await interaction.followup.send(page, ephemeral=private)
    for page in pages(await changed_figures(interaction, rules)):
        await interaction.followup.send(page, ephemeral=private)


async def _send_contents(interaction: discord.Interaction) -> None:
    options = [
        discord.SelectOption(label=name, value=TOPIC + name, description=counted(len(rules), "rule"))
        for name, rules in topics().items()
    ]
    await _send_menus(interaction, "The rules, by topic", options, "Pick a topic")


async def _send_listing(interaction: discord.Interaction, heading: str, rules: list[Rule]) -> None:
    options = [
        discord.SelectOption(label=clip(rule.title, 100), value=rule.id, description=clip(rule.summary, 100))
        for rule in rules
    ]
    await _send_menus(interaction, heading, options, "Pick a rule")


async def _send_menus(
    interaction: discord.Interaction, heading: str, options: list[discord.SelectOption], prompt: str
) -> None:
    view = discord.ui.View(timeout=None)
    shown = options[: MOST_MENUS * MOST_OPTIONS]
    for row, chunk in enumerate(discord.utils.as_chunks(shown, MOST_OPTIONS)):
        span = f": {chunk[0].label} to {chunk[-1].label}" if len(shown) > MOST_OPTIONS else ""
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
            custom_id=f"rules:menu:{row}", options=chunk, placeholder=clip(prompt + span, 150)
        )
        view.add_item(Menu(menu))
    more = f" The menus hold the first {len(shown)}." if len(options) > len(shown) else ""
    head, foot = f"**{plain(heading)}**\n", f"\n-# {prompt}, or type `/rules` and a name.{more}"
    names = plain(" · ".join(option.label for option in options))
    text = head + clip(names, MESSAGE_LIMIT - len(head + foot)) + foot
    await interaction.response.send_message(text, view=view, ephemeral=True)


async def setup(bot: UnderhiveBot) -> None:
    bot.add_dynamic_items(Menu)
    await bot.add_cog(Rulebook())
