"""/spyrer: the Spyrers' own tools."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.leagues import rosters
from bot.ui.battle.suggest import Name
from bot.ui.den.forms import LONGEST_LIST
from bot.ui.den.presses import open_den
from bot.ui.league.notes import LEAGUE, league_names
from bot.ui.roster import suggest
from bot.ui.roster.shortcuts import Shortcut, Step, begin, show_page

GANG = "gang"
MOST_XP = 1000

TRAIN = Shortcut(GANG, "train", [Step("hunter", "hunter")])
VOW = Shortcut(GANG, "vow", [Step("vow", "vow")])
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

    @app_commands.command(
        description="A team's vow and its progress, its base camp and the elders it can call."
    )
    @app_commands.describe(team="Whose team. Left out, your own.", league=LEAGUE)
    @app_commands.autocomplete(team=suggest.rosters_in_league(GANG), league=league_names)
    async def hunt(self, interaction: discord.Interaction, team: str = "", league: str = "") -> None:
        held = await rosters.anyones(await begin(interaction, GANG, league), team)
        await show_page(interaction, held, "hunt")

    @app_commands.command(description="Choose the vow for your team's hunt.")
    @app_commands.describe(vow="What the team must do before it can go home.", league=LEAGUE)
    @app_commands.autocomplete(**VOW.completers(), league=league_names)
    async def vow(self, interaction: discord.Interaction, vow: Name = "", league: str = "") -> None:
        await VOW.run(interaction, league, vow)

    @app_commands.command(description="Buy starting experience for a new hunter.")
    @app_commands.describe(hunter="Who trains.", xp="How much experience.", league=LEAGUE)
    @app_commands.autocomplete(**TRAIN.completers(), league=league_names)
    async def train(
        self,
        interaction: discord.Interaction,
        hunter: Name = "",
        xp: app_commands.Range[int, 0, MOST_XP] | None = None,
        league: str = "",
    ) -> None:
        await TRAIN.run(interaction, league, hunter, typed=None if xp is None else str(xp))

    @app_commands.command(name="return", description="Go back above the wall, once the vow is complete.")
    @app_commands.describe(league=LEAGUE)
    @app_commands.autocomplete(league=league_names)
    async def go_home(self, interaction: discord.Interaction, league: str = "") -> None:
        await RETURN.run(interaction, league)

    @app_commands.command(description="Deal with your team's prisoners.")
    @app_commands.describe(captive="Which one.", league=LEAGUE)
    @app_commands.autocomplete(**CAPTIVES.completers(), league=league_names)
    async def captives(self, interaction: discord.Interaction, captive: Name = "", league: str = "") -> None:
        await CAPTIVES.run(interaction, league, captive)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Spyrer())
