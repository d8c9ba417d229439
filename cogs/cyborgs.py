"""/cyborgs: a cult's rolls at a real table, and its Doctor's work in a league."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.battle.suggest import Name
from bot.ui.league.commands import with_league_option
from bot.ui.roster.shortcuts import Shortcut, Step
from bot.ui.table_rolls import Inches, ModelName, roll_in_public
from rules.cyborgs import table
from rules.cyborgs.control import Signal

GANG = "gang"
CAPTIVES = Shortcut(GANG, "captives", [Step("captive", "captive")], whole=True)
BIONIC = Shortcut(GANG, "bionics", [Step("fighter", "fighter"), Step("part", "bionic")])
SWAP = Shortcut(GANG, "swap", [Step("old", "pit slave weapon"), Step("new", "pit slave weapon")])
REPAIR = Shortcut(GANG, "mend", [Step("injury", "injury")])

PROGRAMS = {"1 to 4": "", "5: no test": "stable", "6: fails on 1-3": "faulty"}
_SIGNAL = {
    "doctor": "Inches to the Doctor. Leave out if he is down or out.",
    "cyborg": "Inches to the nearest Cyborg who is not down. Leave out if there is none.",
    "fighting": "It is in hand-to-hand.",
    "name": "Its name.",
}


@app_commands.guild_only()
class Cyborgs(commands.GroupCog, name="cyborgs", description="Cyborg cults."):
    @app_commands.command(description="At a table: roll the Beast's programming, before the battle.")
    @app_commands.describe(name="Its name.")
    async def program(self, interaction: discord.Interaction, name: ModelName = "the Beast") -> None:
        await roll_in_public(interaction, lambda dice: table.program(dice, name))

    @app_commands.command(description="At a table: check the Beast's control, as the cult's turn starts.")
    @app_commands.describe(**_SIGNAL, program="Its programming roll.")
    async def beast(
        self,
        interaction: discord.Interaction,
        doctor: Inches | None = None,
        cyborg: Inches | None = None,
        program: Literal["1 to 4", "5: no test", "6: fails on 1-3"] = "1 to 4",
        fighting: bool = False,
        name: ModelName = "The Beast",
    ) -> None:
        signal = Signal(doctor, cyborg)
        await roll_in_public(
            interaction,
            lambda dice: table.check_beast(dice, name, signal, PROGRAMS[program], fighting=fighting),
        )

    @app_commands.command(description="At a table: check a Zombie's control, as the cult's turn starts.")
    @app_commands.describe(**_SIGNAL)
    async def zombie(
        self,
        interaction: discord.Interaction,
        doctor: Inches | None = None,
        cyborg: Inches | None = None,
        fighting: bool = False,
        name: ModelName = "The Zombie",
    ) -> None:
        signal = Signal(doctor, cyborg)
        await roll_in_public(
            interaction, lambda dice: table.check_zombie(dice, name, signal, fighting=fighting)
        )

    @app_commands.command(description="In a league: convert a prisoner, or take his bionics.")
    @app_commands.describe(captive="Which one.")
    @app_commands.autocomplete(**CAPTIVES.completers())
    async def convert(self, interaction: discord.Interaction, captive: Name = "", league: str = "") -> None:
        await CAPTIVES.run(interaction, league, captive)

    @app_commands.command(description="In a league: have the Doctor build and fit a bionic.")
    @app_commands.describe(fighter="Who it is for.", part="An arm, a leg or an eye.")
    @app_commands.autocomplete(**BIONIC.completers())
    async def bionic(
        self, interaction: discord.Interaction, fighter: Name = "", part: Name = "", league: str = ""
    ) -> None:
        await BIONIC.run(interaction, league, fighter, part)

    @app_commands.command(description="In a league: swap one pit slave weapon for another.")
    @app_commands.describe(old="The one to take off, which goes to the stash.", new="The one to graft on.")
    @app_commands.autocomplete(**SWAP.completers())
    async def swap(
        self, interaction: discord.Interaction, old: Name = "", new: Name = "", league: str = ""
    ) -> None:
        await SWAP.run(interaction, league, old, new)

    @app_commands.command(description="In a league: pay to remove one of the Beast's injuries.")
    @app_commands.describe(injury="Which one.")
    @app_commands.autocomplete(**REPAIR.completers())
    async def repair(self, interaction: discord.Interaction, injury: Name = "", league: str = "") -> None:
        await REPAIR.run(interaction, league, injury)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Cyborgs()))
