"""/spyrer: the Spyrers' own tools."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.leagues import rosters
from bot.ui.battle.suggest import Name
from bot.ui.den.forms import LONGEST_LIST
from bot.ui.den.presses import open_den
from bot.ui.league.commands import with_league_option
from bot.ui.roster import suggest
from bot.ui.roster.acting import show_home
from bot.ui.roster.shortcuts import Shortcut, Step, begin, show_page
from rules.core.campaign import LONGEST_NAME
from rules.spyrer.hunt import MOST_TRAINING

GANG = "gang"

TRAIN = Shortcut(GANG, "train", [Step("hunter", "hunter")])
VOW = Shortcut(GANG, "vow", [Step("vow", "vow")])
RECRUIT = Shortcut(GANG, "recruit", [Step("suit", "suit")])
DESCEND = Shortcut(GANG, "descend")
RETURN = Shortcut(GANG, "return")
CAPTIVES = Shortcut(GANG, "captives", [Step("captive", "captive")], whole=True)


@app_commands.guild_only()
class Spyrer(commands.GroupCog, name="spyrer", description="Spyre Hunters."):
    @app_commands.command(
        description="Run a den's counters and sentry guns for Home Defence at a real table."
    )
    @app_commands.describe(
        spyrers="To set up a den, as its player: Orrus, Jakara, 2 Malcadon. Left out, this channel's den.",
        attacker="The other player, who may then use the den's controls too.",
    )
    async def defences(
        self,
        interaction: discord.Interaction,
        spyrers: app_commands.Range[str, 1, LONGEST_LIST] = "",
        attacker: discord.Member | None = None,
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await open_den(interaction, spyrers.strip(), attacker.id if attacker else None)

    @app_commands.command(description="A team's vow and its progress, and the elders it can call.")
    @app_commands.describe(team="Whose team. Left out, your own.")
    @app_commands.autocomplete(team=suggest.rosters_in_league(GANG))
    async def hunt(self, interaction: discord.Interaction, team: str = "", league: str = "") -> None:
        held = await rosters.anyones(await begin(interaction, GANG, league), team)
        await show_page(interaction, held, "hunt")

    @app_commands.command(description="Choose the vow for your team's hunt.")
    @app_commands.describe(vow="What the team must do before it can go home.")
    @app_commands.autocomplete(**VOW.completers())
    async def vow(self, interaction: discord.Interaction, vow: Name = "", league: str = "") -> None:
        await VOW.run(interaction, league, vow)

    @app_commands.command(description="Buy starting experience for a new hunter.")
    @app_commands.describe(hunter="Who trains.", xp="The total to train to.")
    @app_commands.autocomplete(**TRAIN.completers())
    async def train(
        self,
        interaction: discord.Interaction,
        hunter: Name = "",
        xp: app_commands.Range[int, 0, MOST_TRAINING] | None = None,
        league: str = "",
    ) -> None:
        await TRAIN.run(interaction, league, hunter, typed=None if xp is None else str(xp))

    @app_commands.command(name="return", description="Go back above the wall, once the vow is complete.")
    async def go_home(self, interaction: discord.Interaction, league: str = "") -> None:
        await RETURN.run(interaction, league)

    @app_commands.command(description="Add a hunter to a new team, or replace a lost one above the wall.")
    @app_commands.describe(suit="Which suit.", name="Left out, the bot picks one.")
    @app_commands.autocomplete(**RECRUIT.completers())
    async def recruit(
        self,
        interaction: discord.Interaction,
        suit: Name = "",
        name: app_commands.Range[str, 1, LONGEST_NAME] = "",
        league: str = "",
    ) -> None:
        await RECRUIT.run(interaction, league, suit, typed=name)

    @app_commands.command(description="Begin the next hunt, once the team has its recruits and a new vow.")
    async def descend(self, interaction: discord.Interaction, league: str = "") -> None:
        await DESCEND.run(interaction, league)

    @app_commands.command(
        description="Answer what your team is asked: an advance, a power boost, a new camp."
    )
    async def menu(self, interaction: discord.Interaction, league: str = "") -> None:
        await show_home(interaction, await rosters.own(await begin(interaction, GANG, league)))

    @app_commands.command(description="Deal with your team's prisoners.")
    @app_commands.describe(captive="Which one.")
    @app_commands.autocomplete(**CAPTIVES.completers())
    async def captives(self, interaction: discord.Interaction, captive: Name = "", league: str = "") -> None:
        await CAPTIVES.run(interaction, league, captive)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Spyrer()))
