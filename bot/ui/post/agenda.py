"""/battle list."""

import discord

from bot.battles import finding
from bot.post import agenda
from bot.post.agenda import Item
from bot.ui.battle.controls import member_of, show
from bot.ui.battle.publish import mend
from bot.ui.battle.screen import MOST_BUTTONS, Screen
from bot.ui.replies import tell
from bot.ui.roster.prompts import roster_button
from bot.ui.text import clip, pages, plain

NOTHING = "Nothing is waiting for you. `/battle solo` starts a battle, and `/league play` your next fixture."
MOST_MENDED = 10
"""Each costs a request to Discord, so only the battles played in last are checked."""


async def show_agenda(interaction: discord.Interaction) -> None:
    member = member_of(interaction)
    for battle in (await finding.running(member))[:MOST_MENDED]:
        await mend(interaction, battle.id)
    items = await agenda.of(member)
    lines = []
    for heading, mine in (("Waiting for you", True), ("Waiting for others", False)):
        if entries := [_entry(member.guild_id, item) for item in items if item.mine == mine]:
            lines += [f"### {heading}", *entries]
    buttons = [roster_button(item.roster_id, clip(item.title, 34)) for item in items if item.roster_id]
    first, *rest = pages(lines or [NOTHING])
    await show(interaction, Screen(first, [buttons[:MOST_BUTTONS]]))
    for page in rest:
        await tell(interaction, page)


def _entry(guild_id: int, item: Item) -> str:
    title = f"**{plain(item.title)}**"
    if item.other_id:
        title += f" v <@{item.other_id}>" if item.other_id > 0 else " v the bot"
    if item.channel_id:
        place = "/".join(str(each) for each in (guild_id, item.channel_id, item.message_id) if each)
        title += f" · [Open](<https://discord.com/channels/{place}>)"
    lines = [title, f"-# {clip(plain(item.detail), 150)}"]
    if item.deadline:
        lines.append(f"⏳ {'Forfeited' if item.forfeits else 'The bot plays it'} <t:{item.deadline}:R>")
    elif item.since:
        lines[-1] += f" · <t:{item.since}:R>"
    return "\n".join(lines)
