"""A member's pings, quiet hours and absence, as /me shows them."""

import asyncio
from datetime import datetime

import discord

from bot.post import times
from bot.post.habits import Habits
from bot.post.timetable import MOST_REMINDERS
from bot.ui.battle.controls import member_of
from bot.ui.battle.suggest import Choices, Hint, matching
from bot.ui.replies import tell
from bot.ui.text import plain
from rules.core.errors import RefusalError


async def show_habits(interaction: discord.Interaction, habits: Habits) -> None:
    now, zone = int(member_of(interaction).storage.clock()), times.zone_named(habits.zone)
    reminders = quiet = "off"
    if habits.pings and habits.remind_hours:
        reminders = f"every {times.length(habits.remind_hours)}, up to {MOST_REMINDERS} in a turn"
    if habits.quiet_from != habits.quiet_until:
        quiet = f"{times.of_day(habits.quiet_from)} to {times.of_day(habits.quiet_until)}"
    clock = f"{datetime.fromtimestamp(now, zone):%H:%M}"
    away = [
        f"{habits.day_of(each.starts):%a %d %b} to {habits.day_of(each.ends - 1):%a %d %b %Y}, both included"
        for each in habits.absences
        if each.ends > now
    ]
    lines = [
        f"**Pings:** {'on' if habits.pings else 'off. Deadlines still run: see `/battle list`'}",
        f"**Reminders:** {reminders}",
        f"**Quiet hours:** {quiet}",
        f"**Time zone:** {plain(habits.zone or 'not given, so UTC')}, where it is {clock}",
        f"**Away:** {away[0] if away else 'no'}",
        "-# Change these with `/me pings`, `/me quiet`, `/me away` and `/me back`.",
    ]
    await tell(interaction, "\n".join(lines))


async def zones(interaction: discord.Interaction, typed: str) -> Choices:
    """Each with its time now. What the command would make of the text comes first."""
    now = member_of(interaction).storage.clock()

    def hint(name: str) -> Hint:
        return Hint(name, name, f"{datetime.fromtimestamp(now, times.zone_named(name)):%H:%M}")

    def look() -> Choices:
        try:
            read = matching([hint(times.read_zone(typed))], "")
        except RefusalError:
            read = []
        return [*read, *(each for each in matching(map(hint, times.places()), typed) if each not in read)][
            :25
        ]

    return await asyncio.to_thread(look)
