"""A matchup's progress, and then its odds."""

import time

import discord

from bot.leagues import matchups
from bot.leagues.matchups import Trials
from bot.ui.battle.controls import show
from bot.ui.battle.screen import Screen
from bot.ui.text import plain
from rules.core.names import counted
from rules.simulate import confidence_range

SECONDS_BETWEEN_EDITS = 3
_BAR = 10


async def follow(interaction: discord.Interaction, trials: Trials) -> None:
    began, shown = time.monotonic(), None
    async for _ in matchups.run(trials):
        now = time.monotonic()
        if shown is None or now - shown >= SECONDS_BETWEEN_EDITS:
            shown = now
            done = round(
                _BAR * min(1, max(trials.played / trials.wanted, (now - began) / matchups.MOST_SECONDS))
            )
            await show(interaction, _screen(trials, f"`{'█' * done:░<{_BAR}}` Playing…"))
    await show(interaction, _screen(trials, verdict(trials)))


def verdict(trials: Trials) -> str:
    """A side is favoured only if the whole range of its share of the decided games is above a half."""
    decided = sum(trials.wins)
    if not decided:
        return "No game had a winner, so there is nothing to go on."
    for name, wins in zip(trials.names, trials.wins, strict=True):
        if (least := confidence_range(wins, decided)[0]) > 1 / 2:
            return f"**{'Lopsided: ' * (least > 2 / 3)}{plain(name)} are the favourites.**"
    return "**These games show no clear favourite.**"


def _screen(trials: Trials, state: str) -> Screen:
    first, second = map(plain, trials.names)
    where = f"{plain(trials.scenario)}, {first} attacking" if trials.scenario else "Scenarios rolled as usual"
    lines = [f"**{first} v {second}**", f"-# {where}"]
    for name, wins in zip((first, second), trials.wins, strict=True) if trials.played else ():
        low, high = confidence_range(wins, trials.played)
        lines.append(f"{name}: **{wins / trials.played:.0%}** ({low:.0%} to {high:.0%})")
    if draws := trials.winners[None]:
        lines.append(f"Draws: {draws / trials.played:.0%}")
    count = f"{trials.played} of {counted(trials.wanted, 'game')}, in at most {matchups.MOST_SECONDS} seconds"
    small = f"-# {count}, with the bot (normal) on both sides. The ranges are 95% sure. No roster is changed."
    return Screen("\n".join([*lines, state, small]))
