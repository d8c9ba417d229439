"""/fleet: build a fleet in a Gothic league, run it between games, and read anyone's."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.leagues import rosters
from bot.ui.battle.controls import show
from bot.ui.battle.suggest import Name
from bot.ui.league.commands import with_league_option
from bot.ui.roster import acting, files, founding, reading, screens, suggest
from bot.ui.roster.shortcuts import Shortcut, Step, begin
from rules.core.campaign import LONGEST_NAME

FLEET = "fleet"
WHOSE = "Whose fleet. Left out, your own."
ADD = Shortcut(FLEET, "add", [Step("class", "class of ship")])
OPTIONS = Shortcut(FLEET, "design", [Step("ship", "ship or squadron")])
REPAIR = Shortcut(FLEET, "repair", [Step("ship", "damaged ship or squadron")])
WITHDRAW = Shortcut(FLEET, "withdraw", [Step("ship", "damaged ship or squadron")])
RENAME = Shortcut(FLEET, "rename", [Step("ship", "ship or squadron")])

NewName = app_commands.Range[str, 1, LONGEST_NAME]


@app_commands.guild_only()
class Fleet(commands.GroupCog, name=FLEET, description="Your fleet in a Battlefleet Gothic league."):
    @app_commands.command(description="Build a fleet, and join the league if you have not yet.")
    @app_commands.describe(
        name="The fleet's name.",
        faction="Imperial Navy, Chaos or Tyranids.",
        start="How to fill it. Left out, step by step.",
    )
    @app_commands.autocomplete(faction=suggest.factions(FLEET))
    async def found(
        self,
        interaction: discord.Interaction,
        name: NewName,
        faction: Name,
        start: Literal["step by step", "ready-made", "paste a list"] = "step by step",
        league: str = "",
    ) -> None:
        asker = await begin(interaction, FLEET, league)
        if start == "paste a list":
            await founding.offer_paste(interaction, asker, name, faction, "")
        else:
            await founding.start(interaction, asker, name, faction, ready_made=start == "ready-made")

    @app_commands.command(description="Everything your fleet can do, and any question it is waiting on.")
    async def menu(self, interaction: discord.Interaction, league: str = "") -> None:
        await acting.show_home(interaction, await rosters.own(await begin(interaction, FLEET, league)))

    @app_commands.command(description="Add a ship or squadron to a new fleet, or take a reinforcement.")
    @app_commands.rename(kind="class")
    @app_commands.describe(kind="A hull or a named class.")
    @app_commands.autocomplete(kind=ADD.completer(0))
    async def add(self, interaction: discord.Interaction, kind: Name = "", league: str = "") -> None:
        await ADD.run(interaction, league, kind)

    @app_commands.command(description="Change a new ship's weapons and officer, or a new squadron's ships.")
    @app_commands.describe(ship="Which one.")
    @app_commands.autocomplete(**OPTIONS.completers())
    async def options(self, interaction: discord.Interaction, ship: Name = "", league: str = "") -> None:
        await OPTIONS.run(interaction, league, ship)

    @app_commands.command(description="Spend repair points.")
    @app_commands.describe(ship="Which ship or squadron.")
    @app_commands.autocomplete(**REPAIR.completers())
    async def repair(self, interaction: discord.Interaction, ship: Name = "", league: str = "") -> None:
        await REPAIR.run(interaction, league, ship)

    @app_commands.command(description="Withdraw a damaged ship for a game, or recall one.")
    @app_commands.describe(ship="Which ship or squadron.")
    @app_commands.autocomplete(**WITHDRAW.completers())
    async def withdraw(self, interaction: discord.Interaction, ship: Name = "", league: str = "") -> None:
        await WITHDRAW.run(interaction, league, ship)

    @app_commands.command(description="Rename the fleet, a ship or a squadron.")
    @app_commands.describe(ship="A ship, a squadron, or the fleet.", name="The new name.")
    @app_commands.autocomplete(**RENAME.completers())
    async def rename(
        self, interaction: discord.Interaction, ship: Name, name: NewName, league: str = ""
    ) -> None:
        await RENAME.run(interaction, league, ship, typed=name)

    @app_commands.command(description="Break up your fleet for good. You are asked first.")
    async def disband(self, interaction: discord.Interaction, league: str = "") -> None:
        held = await rosters.own(await begin(interaction, FLEET, league), whole=False)
        await show(interaction, screens.before_disbanding(held))

    @app_commands.command(name="show", description="Read any fleet's register.")
    @app_commands.describe(fleet=WHOSE, public="Show it to the whole channel.")
    @app_commands.autocomplete(fleet=suggest.rosters_in_league(FLEET))
    async def card(
        self, interaction: discord.Interaction, fleet: str = "", public: bool = False, league: str = ""
    ) -> None:
        asker = await begin(interaction, FLEET, league, private=not public)
        await reading.show_card(interaction, await rosters.anyones(asker, fleet))

    @app_commands.command(name="print", description="Any fleet's register as a PDF to print.")
    @app_commands.describe(fleet=WHOSE)
    @app_commands.autocomplete(fleet=suggest.rosters_in_league(FLEET))
    async def sheet(self, interaction: discord.Interaction, fleet: str = "", league: str = "") -> None:
        await files.send_sheet(
            interaction, await rosters.anyones(await begin(interaction, FLEET, league), fleet)
        )

    @app_commands.command(description="What has happened to a fleet or a ship, newest first.")
    @app_commands.describe(fleet=WHOSE, ship="Only this ship's or squadron's.")
    @app_commands.autocomplete(fleet=suggest.rosters_in_league(FLEET), ship=suggest.members(FLEET))
    async def history(
        self, interaction: discord.Interaction, fleet: str = "", ship: str = "", league: str = ""
    ) -> None:
        held = await rosters.anyones(await begin(interaction, FLEET, league), fleet)
        about = await asyncio.to_thread(held.member_named, ship, "ship or squadron") if ship else None
        await reading.show_history(interaction, held, about)

    @app_commands.command(description="A fleet as JSON to import again, or registers as a spreadsheet.")
    @app_commands.describe(format="Left out, JSON.", fleet=WHOSE)
    @app_commands.autocomplete(fleet=suggest.rosters_in_league(FLEET))
    async def export(
        self,
        interaction: discord.Interaction,
        format: Literal["JSON", "CSV", "CSV of every fleet"] = "JSON",
        fleet: str = "",
        league: str = "",
    ) -> None:
        await files.export(interaction, await begin(interaction, FLEET, league), format, fleet)

    @app_commands.command(name="import", description="Bring in an exported fleet, or a list in a text file.")
    @app_commands.describe(
        file="JSON or text, of at most 1 MB.",
        name="For a list: the fleet's name.",
        faction="For a list: its faction.",
    )
    @app_commands.autocomplete(faction=suggest.factions(FLEET))
    async def take_file(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: NewName = "",
        faction: Name = "",
        league: str = "",
    ) -> None:
        await founding.take_file(interaction, await begin(interaction, FLEET, league), file, name, faction)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Fleet()))
