"""/water_guild: the Infestation's monsters and records, for a game at a real table."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.league.commands import with_league_option
from bot.ui.pond.commands import ask_larvae, open_pond, roll_once
from bot.ui.pond.forms import LONGEST_LIST
from rules.water_guild.instinct import Situation
from rules.water_guild.table_attacks import larvae_attack, tentacle_attack
from rules.water_guild.table_words import LONGEST_NAME, read_victim, read_victims

FARTHEST = 1000


@app_commands.guild_only()
class WaterGuild(
    commands.GroupCog, name="water_guild", description="Water Guild Infestation at a real table."
):
    @app_commands.command(
        description="Keep an Infestation's rounds, monsters, caskets and rewards in this channel."
    )
    @app_commands.describe(
        gang="Your gang's name.",
        rival="The other gang's name.",
        opponent="The other player, who may then use the panel too.",
    )
    async def table(
        self,
        interaction: discord.Interaction,
        gang: app_commands.Range[str, 1, LONGEST_NAME] = "",
        rival: app_commands.Range[str, 1, LONGEST_NAME] = "",
        opponent: discord.Member | None = None,
        league: str = "",
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await open_pond(interaction, gang.strip(), rival.strip(), opponent, league)

    @app_commands.command(description="The one action that the Sump Larvae takes. It needs no game open.")
    @app_commands.describe(
        nearest="Inches to the nearest fighter on the ground, such as 8.5.",
        in_contact="It is in base contact with a fighter.",
        wounded="It has lost a wound. Left out, as this channel's pond has it.",
        blazing="It is on fire.",
    )
    async def larvae(
        self,
        interaction: discord.Interaction,
        nearest: app_commands.Range[float, 0, FARTHEST],
        in_contact: bool = False,
        wounded: bool | None = None,
        blazing: bool = False,
    ) -> None:
        await interaction.response.defer(thinking=True)
        await ask_larvae(interaction, Situation(nearest, in_contact, blazing=blazing), wounded)

    @app_commands.command(description="Roll the Sump Larvae's attacks. It needs no game open.")
    @app_commands.describe(
        fighters="Those it touches: Kane T4 W2 5+ dodge; Vex mesh. Left out, one with T3, W1 and no save.",
        charging="It charged, and has one more attack.",
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        fighters: app_commands.Range[str, 1, LONGEST_LIST] = "",
        charging: bool = False,
    ) -> None:
        victims = read_victims(fighters)
        await interaction.response.defer(thinking=True)
        await roll_once(
            interaction, lambda referee, house: larvae_attack(referee, victims, house, charging=charging)
        )

    @app_commands.command(description="Roll a tentacle's attack on a fighter near it. It needs no game open.")
    @app_commands.describe(
        distance="Inches from the tentacle to the fighter, such as 3.5.",
        fighter="Such as: Kane T4 W2 5+ dodge. Left out, one with S3, T3, W1 and no save.",
    )
    async def tentacle(
        self,
        interaction: discord.Interaction,
        distance: app_commands.Range[float, 0, FARTHEST],
        fighter: app_commands.Range[str, 1, LONGEST_LIST] = "",
    ) -> None:
        victim = read_victim(fighter)
        await interaction.response.defer(thinking=True)
        await roll_once(
            interaction,
            lambda referee, house: tentacle_attack(referee, "The tentacle", victim, distance, house),
        )


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(WaterGuild()))
