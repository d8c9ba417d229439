"""What the pond's commands do. Each interaction has been deferred."""

from collections.abc import Callable
from functools import partial

import discord

from bot import ponds
from bot.battles.starting import new_seed
from bot.ponds import PONDS
from bot.ui.battle.controls import channel_of, member_of, show
from bot.ui.battle.screen import Screen
from bot.ui.pond import presses  # noqa: F401  (it registers the panel's controls)
from bot.ui.pond.panel import panel
from bot.ui.table_games import post, report
from rules.core import table_steps
from rules.core.dice import SeededDice
from rules.core.events import Referee
from rules.core.house import House
from rules.water_guild import table
from rules.water_guild.instinct import Situation
from rules.water_guild.table_words import LONGEST_NAME


async def open_pond(
    interaction: discord.Interaction, gang: str, rival: str, opponent: discord.Member | None, league: str
) -> None:
    """Set one up, or bring the channel's own back down."""
    member, channel_id = member_of(interaction), channel_of(interaction)
    kept = None if gang or rival or league else await PONDS.in_channel(member, channel_id)
    if kept:
        kept = await PONDS.name_opponent(member, kept.id, opponent.id) if opponent else kept
        text = "Here is the pond as it stands."
    else:
        theirs = f"{opponent.display_name[: LONGEST_NAME - 7]}'s gang" if opponent else "Rivals"
        names = gang or f"{member.name[: LONGEST_NAME - 7]}'s gang", rival or theirs
        kept = await ponds.create(member, channel_id, names, opponent.id if opponent else None, league)
        text = "The pond is ready."
    if not kept.opponent_id:
        text += " To share its panel, type /water_guild table again and name an opponent."
    await show(interaction, Screen(text))
    await post(interaction, panel(kept))


async def roll_once(interaction: discord.Interaction, roll: Callable[[Referee, House], object]) -> None:
    """Answer without keeping anything. The channel's pond, or else the league, lends its house rules."""
    member, channel_id = member_of(interaction), channel_of(interaction)
    kept = await PONDS.in_channel(member, channel_id)
    referee = Referee(SeededDice(new_seed()))
    roll(referee, kept.state.house if kept else await ponds.house_rules(member, channel_id))
    await report(interaction, referee.events)


async def ask_larvae(interaction: discord.Interaction, situation: Situation, wounded: bool | None) -> None:
    """If the channel's pond awaits the Larvae's turn and a player asks, this is that turn."""
    member = member_of(interaction)
    kept = await PONDS.in_channel(member, channel_of(interaction))
    recorded = bool(kept and kept.state.larvae == "up" and kept.state.wounded)
    situation = situation._replace(wounded=recorded if wounded is None else wounded)
    if kept and kept.state.to_act and kept.admits(member):
        step = partial(table.larvae_acts, situation=situation)
        kept, events = await PONDS.change(member, kept.id, kept.revision, partial(table_steps.take, step))
        await report(interaction, events, panel(kept))
    else:
        await roll_once(interaction, lambda referee, house: table.orders(referee, situation, house))
