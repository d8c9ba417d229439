"""/help: a newcomer's first steps."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.replies import tell

HELP = """\
**Underhive GM** referees Necromunda and Battlefleet Gothic: it measures, rolls and plays the other side.

**Your first battle**
1. Type `/battle tutorial` for a guided fight of five minutes.
2. Play with the buttons under the map. Unsure? Press **Let the bot play my turn**.
3. Press **Why?** under a report to see the rules behind it.

**Then**
`/battle solo` to play the bot: try `home-defence`, `water-guild` or `cruiser-clash`
`/battle challenge` to play another member, and `/battle list` to see what waits for you
`/me orders` to set standing orders, so that a turn never waits on you

**In a league**
`/league create` starts one, and `/gang found` enters it with a gang of your own
`/gang menu` runs your gang between battles, and `/league challenge` finds it a game
`/fleet found` and `/fleet menu` do the same in a Gothic league
`/league solo` gives you a league of your own, against the bot

**At a real table**
`/spyrer`, `/bikers`, `/cyborgs`, `/water_guild` and `/tyranids` run each faction's rolls and creatures
`/roll` takes `2D6`, `D3+1`, `6D6 4+`, `scatter` and more
`/odds shot` gives the exact chances of a shot
`/rules` looks up any rule or weapon

-# An unofficial fan tool, not made or endorsed by Games Workshop."""


class Help(commands.Cog):
    @app_commands.command(description="How to start playing.")
    async def help(self, interaction: discord.Interaction) -> None:
        await tell(interaction, HELP)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Help())
