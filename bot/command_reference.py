"""The slash commands as a page of the docs."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.app import create_bot


def slash_commands() -> list[app_commands.Command[Any, ..., Any]]:
    async def load() -> list[app_commands.Command[Any, ..., Any]]:
        async with create_bot(Path("no-data")) as bot:
            await bot.load_cogs()
            return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]

    return sorted(asyncio.run(load()), key=lambda each: each.qualified_name.split()[0])


def _options(command: app_commands.Command[Any, ..., Any]) -> Iterator[str]:
    for option in command.parameters:
        choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
        needed = " (required)" * option.required
        yield f"  - `{option.display_name}`{needed}: {option.description}" + f" One of {choices}." * bool(
            choices
        )


def commands_page() -> str:
    """The markdown of ``docs/commands.md``."""
    lines, group = (
        ["# Command reference", "", "This page is generated from the code by `scripts/write-reference`."],
        "",
    )
    for command in slash_commands():
        if group != (top := command.qualified_name.split()[0]):
            lines, group = [*lines, "", f"## /{top}", ""], top
        lines += [f"- **/{command.qualified_name}**: {command.description}", *_options(command)]
    return "\n".join(lines) + "\n"
