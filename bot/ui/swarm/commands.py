"""What the swarm's commands do."""

from functools import partial

import discord

from bot.battles.starting import new_seed
from bot.swarms import SWARMS
from bot.ui.battle.controls import channel_of, member_of, show
from bot.ui.battle.screen import Address, Choice, Menu, Screen
from bot.ui.swarm.panel import panel
from bot.ui.swarm.presses import link_code, on_hive
from bot.ui.table_games import post, report
from rules.core import table_steps
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.tyranids import table
from rules.tyranids.synapse import Link
from rules.tyranids.table_words import read_hives


async def open_swarm(
    interaction: discord.Interaction, hives: str, rerolls: int | None, opponent: discord.Member | None
) -> None:
    """Set one up, or bring the channel's own back down."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    member, channel_id = member_of(interaction), channel_of(interaction)
    kept = None if hives or rerolls is not None else await SWARMS.in_channel(member, channel_id)
    if kept:
        kept = await SWARMS.name_opponent(member, kept.id, opponent.id) if opponent else kept
        text = "Here is the swarm as it stands."
    else:
        swarm = table.set_up(read_hives(hives), rerolls or 0)
        kept = await SWARMS.create(member, channel_id, lambda _dice: swarm, opponent.id if opponent else None)
        text = "The swarm is ready."
    if not kept.opponent_id:
        text += " To share its panel, type /tyranids table again and name an opponent."
    await show(interaction, Screen(text))
    await post(interaction, panel(kept))


async def take_test(interaction: discord.Interaction, link: Link) -> None:
    """If the channel has a swarm with a Hive Ship and one of its players asks, the test is kept."""
    await interaction.response.defer(thinking=True)
    member = member_of(interaction)
    kept = await SWARMS.in_channel(member, channel_of(interaction))
    if not (kept and kept.admits(member) and kept.state.hives):
        referee = Referee(SeededDice(new_seed()))
        table.roll_once(referee, link)
        await report(interaction, referee.events)
        return
    swarm = kept.state
    table.check_settled(swarm)
    numbers = [swarm.hives.index(hive) for hive in swarm.open_hives]
    if len(swarm.hives) == 1:
        happening = partial(table_steps.take, on_hive(0, link))
        kept, events = await SWARMS.change(member, kept.id, None, happening)
        await report(interaction, events, panel(kept))
    elif numbers:
        choices = [Choice(swarm.hives[number].name, str(number)) for number in numbers]
        address = Address("swarm-through", kept.id, kept.revision, link_code(link))
        await show(
            interaction,
            Screen(f"Which Hive Ship is {link.distance:g} cm away?", [Menu("Test on…", address, choices)]),
        )
    else:
        raise RefusalError(
            "Every Hive Ship is locked out this turn. Press Next turn when the next one starts."
        )
