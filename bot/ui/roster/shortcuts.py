"""Typed commands as paths through a roster's menu, and the suggestions for them."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.leagues import rosters
from bot.leagues.rosters import Asker, Held
from bot.ui.battle.controls import channel_of, member_of, show
from bot.ui.battle.suggest import Completer, Hint, meant
from bot.ui.roster import screens, suggest
from bot.ui.roster.acting import choose, show_home
from rules.core.errors import RefusalError
from rules.core.menus import Node


class Step(NamedTuple):
    """An option of a command, which names the next node."""

    option: str
    what: str
    grouped: bool = False
    """Its choices are those of every menu below, so that the player need not name the menu."""


class Shortcut(NamedTuple):
    noun: str
    key: str
    """Of a child of the menu's root."""
    steps: Sequence[Step] = ()
    whole: bool = False
    """Its suggestions depend on the other rosters."""

    async def run(
        self, interaction: discord.Interaction, league: str, *words: str, typed: str | None = None
    ) -> None:
        """A word for each step. The menu opens at the first that is left out."""
        held = await rosters.own(await begin(interaction, self.noun, league))
        if await asyncio.to_thread(lambda: held.roster.prompt):
            await show_home(interaction, held, said="Nothing was done: answer this first.")
            return
        path = await asyncio.to_thread(self._path, held, words)
        await choose(interaction, held, path, typed)

    def completers(self) -> dict[str, Completer]:
        return {step.option: self.completer(place) for place, step in enumerate(self.steps)}

    def completer(self, place: int) -> Completer:
        async def hints(interaction: discord.Interaction, asker: Asker) -> suggest.Hints:
            held = await rosters.own(asker, whole=self.whole)
            words = [meant(suggest.filled(interaction, step.option)) for step in self.steps[:place]]

            def read() -> list[Hint]:
                _, node = self._walk(held, words)
                return [
                    Hint(child.label, child.key, child.detail)
                    for _, child in _below(node, self.steps[place])
                    if not child.barred
                ]

            return await asyncio.to_thread(read) if all(words) else []

        return suggest.for_asker(self.noun, hints)

    def _path(self, held: Held, words: Sequence[str]) -> list[str]:
        path, node = self._walk(held, words)
        if node.do is None and not node.lines and not node.choices():
            raise RefusalError(f"{node.label}: there is nothing to choose from.")
        return path

    def _walk(self, held: Held, words: Sequence[str]) -> tuple[list[str], Node]:
        path, node = [self.key], top(held, self.key)
        for place, (step, word) in enumerate(zip(self.steps, words, strict=False)):
            if not word:
                if any(words[place:]):
                    raise RefusalError(f"Fill in the {step.option} option too.")
                break
            keys, node = _named(node, step, word)
            path += keys
        return path, node


async def show_page(interaction: discord.Interaction, held: Held, key: str) -> None:
    """A child of the menu's root that is only for reading. Its player gets the menu with it."""
    node = await asyncio.to_thread(top, held, key)
    if held.row.user_id == interaction.user.id:
        held = await rosters.own_by_id(member_of(interaction), held.row.id)
        await show(interaction, await asyncio.to_thread(screens.menu, held, [key]))
    else:
        await show(interaction, await asyncio.to_thread(screens.page, held, node))


def top(held: Held, key: str) -> Node:
    """A child of the menu's root, which not every roster has."""
    root = held.menu()
    if all(child.key != key for child in (root.children() if root.children else ())):
        raise RefusalError(f"{held.row.name} cannot do that.")
    return root.at([key])


def _below(node: Node, step: Step) -> list[tuple[list[str], Node]]:
    """With the keys that lead to each. Those that are barred come last."""
    children = list(node.children() if node.children else ())
    found = [([child.key], child) for child in children]
    if step.grouped:
        found = [
            ([group.key, child.key], replace(child, barred=group.barred or child.barred))
            for group in children
            for child in (group.children() if group.children else ())
        ]
    return sorted(found, key=lambda each: bool(each[1].barred))


def _named(node: Node, step: Step, word: str) -> tuple[list[str], Node]:
    by_key = {child.key: (keys, child) for keys, child in reversed(_below(node, step))}
    if not by_key:
        raise RefusalError(f"{node.label}: there is no {step.what} to choose.")
    children = [child for _, child in reversed(by_key.values())]
    return by_key[Node("", "", children=lambda: children).named(word, step.what).key]


async def begin(interaction: discord.Interaction, noun: str, league: str, *, private: bool = True) -> Asker:
    """Acknowledge a command."""
    await interaction.response.defer(ephemeral=private, thinking=True)
    return Asker(member_of(interaction), channel_of(interaction), league, noun)
