"""/gang: found a gang in a league, run it between battles, and read anyone's."""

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
from bot.ui.roster import acting, files, founding, importing, reading, screens, suggest
from bot.ui.roster.prompts import LONGEST_ANSWER
from bot.ui.roster.shortcuts import Shortcut, Step, begin
from rules.core.campaign import LONGEST_NAME

GANG = "gang"
WHOSE = "Whose gang. Left out, your own."
LIST_GUIDE = """\
Give each fighter a line: his name, what he is, and his gear. Knives are free.
```
Kane, leader: boltgun, sword
Brute, heavy: heavy stubber
3 gangers: lasgun
```
For Spyrers, give the suit and any training: `Vesper, jakara: 5 XP`."""

RECRUIT = Shortcut(GANG, "recruit", [Step("type", "fighter type")])
BUY = Shortcut(GANG, "buy", [Step("fighter", "fighter"), Step("item", "item", grouped=True)])
SELL = Shortcut(GANG, "sell", [Step("fighter", "fighter"), Step("item", "item")])
EQUIP = Shortcut(GANG, "move", [Step("from", "fighter"), Step("item", "item"), Step("to", "fighter")])
HIRE = Shortcut(GANG, "hire", [Step("type", "hired gun")])
RENAME = Shortcut(GANG, "rename", [Step("who", "fighter")])
RETIRE = Shortcut(GANG, "retire", [Step("fighter", "fighter")])
UNDO = Shortcut(GANG, "undo", [Step("purchase", "purchase")])
PROFILE = Shortcut(GANG, "profile", [Step("weapon", "weapon"), Step("kind", "kind of weapon")])
CAPTIVES = Shortcut(GANG, "captives", [Step("captive", "captive")], whole=True)

NewName = app_commands.Range[str, 1, LONGEST_NAME]


@app_commands.guild_only()
class Gang(commands.GroupCog, name=GANG, description="Your gang in a league."):
    @app_commands.command(description="Found a gang, and join the league if you have not yet.")
    @app_commands.describe(
        name="The gang's name.", house="A house, or Spyrers.", start="How to fill it. Left out, step by step."
    )
    @app_commands.autocomplete(house=suggest.factions(GANG))
    async def found(
        self,
        interaction: discord.Interaction,
        name: NewName,
        house: Name,
        start: Literal["step by step", "ready-made", "paste a list"] = "step by step",
        league: str = "",
    ) -> None:
        asker = await begin(interaction, GANG, league)
        if start == "paste a list":
            await founding.offer_paste(interaction, asker, name, house, LIST_GUIDE)
        else:
            await founding.start(interaction, asker, name, house, ready_made=start == "ready-made")

    @app_commands.command(description="Everything your gang can do, and any question it is waiting on.")
    async def menu(self, interaction: discord.Interaction, league: str = "") -> None:
        await acting.show_home(interaction, await rosters.own(await begin(interaction, GANG, league)))

    @app_commands.command(description="Recruit a fighter.")
    @app_commands.describe(type="What kind.", name="Left out, the bot picks one.")
    @app_commands.autocomplete(**RECRUIT.completers())
    async def recruit(
        self, interaction: discord.Interaction, type: Name = "", name: NewName = "", league: str = ""
    ) -> None:
        await RECRUIT.run(interaction, league, type, typed=name)

    @app_commands.command(description="Buy a weapon or equipment.")
    @app_commands.describe(fighter="Who it is for, or the stash.", item="What to buy.")
    @app_commands.autocomplete(**BUY.completers())
    async def buy(
        self, interaction: discord.Interaction, fighter: Name = "", item: Name = "", league: str = ""
    ) -> None:
        await BUY.run(interaction, league, fighter, item)

    @app_commands.command(description="Sell a weapon or equipment.")
    @app_commands.describe(fighter="Who has it, or the stash.", item="What to sell.")
    @app_commands.autocomplete(**SELL.completers())
    async def sell(
        self, interaction: discord.Interaction, fighter: Name = "", item: Name = "", league: str = ""
    ) -> None:
        await SELL.run(interaction, league, fighter, item)

    @app_commands.command(description="Move a weapon or equipment between fighters and the stash.")
    @app_commands.rename(holder="from")
    @app_commands.describe(
        holder="Who has it, or the stash.", item="What to move.", to="Who gets it, or the stash."
    )
    @app_commands.autocomplete(holder=EQUIP.completer(0), item=EQUIP.completer(1), to=EQUIP.completer(2))
    async def equip(
        self,
        interaction: discord.Interaction,
        holder: Name = "",
        item: Name = "",
        to: Name = "",
        league: str = "",
    ) -> None:
        await EQUIP.run(interaction, league, holder, item, to)

    @app_commands.command(description="Take on a hired gun.")
    @app_commands.describe(type="What kind.", name="Left out, the bot picks one.")
    @app_commands.autocomplete(**HIRE.completers())
    async def hire(
        self, interaction: discord.Interaction, type: Name = "", name: NewName = "", league: str = ""
    ) -> None:
        await HIRE.run(interaction, league, type, typed=name)

    @app_commands.command(description="Rename the gang or a fighter.")
    @app_commands.describe(who="A fighter, or the gang.", name="The new name.")
    @app_commands.autocomplete(**RENAME.completers())
    async def rename(
        self, interaction: discord.Interaction, who: Name, name: NewName, league: str = ""
    ) -> None:
        await RENAME.run(interaction, league, who, typed=name)

    @app_commands.command(description="Let a fighter go for good.")
    @app_commands.describe(fighter="Who leaves.")
    @app_commands.autocomplete(**RETIRE.completers())
    async def retire(self, interaction: discord.Interaction, fighter: Name = "", league: str = "") -> None:
        await RETIRE.run(interaction, league, fighter)

    @app_commands.command(description="Take back a mistaken purchase.")
    @app_commands.describe(purchase="Which one.")
    @app_commands.autocomplete(**UNDO.completers())
    async def undo(self, interaction: discord.Interaction, purchase: Name = "", league: str = "") -> None:
        await UNDO.run(interaction, league, purchase)

    @app_commands.command(description="Deal with your prisoners, and your fighters in enemy hands.")
    @app_commands.describe(captive="Which one.")
    @app_commands.autocomplete(**CAPTIVES.completers())
    async def captives(self, interaction: discord.Interaction, captive: Name = "", league: str = "") -> None:
        await CAPTIVES.run(interaction, league, captive)

    @app_commands.command(description="Give a profile to an imported weapon that is known only by name.")
    @app_commands.describe(
        weapon="Which one.",
        kind="What kind it is.",
        profile="Its row in the rulebook, or the weapon to copy.",
    )
    @app_commands.autocomplete(**PROFILE.completers())
    async def profile(
        self,
        interaction: discord.Interaction,
        weapon: Name = "",
        kind: Name = "",
        profile: app_commands.Range[str, 1, LONGEST_ANSWER] = "",
        league: str = "",
    ) -> None:
        await PROFILE.run(interaction, league, weapon, kind, typed=profile or None)

    @app_commands.command(description="Break up your gang for good. You are asked first.")
    async def disband(self, interaction: discord.Interaction, league: str = "") -> None:
        held = await rosters.own(await begin(interaction, GANG, league), whole=False)
        await show(interaction, screens.before_disbanding(held))

    @app_commands.command(name="show", description="Read any gang's roster card.")
    @app_commands.describe(gang=WHOSE, public="Show it to the whole channel.")
    @app_commands.autocomplete(gang=suggest.rosters_in_league(GANG))
    async def card(
        self, interaction: discord.Interaction, gang: str = "", public: bool = False, league: str = ""
    ) -> None:
        asker = await begin(interaction, GANG, league, private=not public)
        await reading.show_card(interaction, await rosters.anyones(asker, gang))

    @app_commands.command(name="print", description="Any gang's roster as a PDF to print.")
    @app_commands.describe(gang=WHOSE)
    @app_commands.autocomplete(gang=suggest.rosters_in_league(GANG))
    async def sheet(self, interaction: discord.Interaction, gang: str = "", league: str = "") -> None:
        await files.send_sheet(
            interaction, await rosters.anyones(await begin(interaction, GANG, league), gang)
        )

    @app_commands.command(description="What has happened to a gang or a fighter, newest first.")
    @app_commands.describe(gang=WHOSE, fighter="Only this fighter's, living or dead.")
    @app_commands.autocomplete(gang=suggest.rosters_in_league(GANG), fighter=suggest.members(GANG))
    async def history(
        self, interaction: discord.Interaction, gang: str = "", fighter: str = "", league: str = ""
    ) -> None:
        held = await rosters.anyones(await begin(interaction, GANG, league), gang)
        about = await asyncio.to_thread(held.member_named, fighter, "fighter") if fighter else None
        await reading.show_history(interaction, held, about)

    @app_commands.command(description="A gang as JSON to import again, or rosters as a spreadsheet.")
    @app_commands.describe(format="Left out, JSON.", gang=WHOSE)
    @app_commands.autocomplete(gang=suggest.rosters_in_league(GANG))
    async def export(
        self,
        interaction: discord.Interaction,
        format: Literal["JSON", "CSV", "CSV of every gang"] = "JSON",
        gang: str = "",
        league: str = "",
    ) -> None:
        await files.export(interaction, await begin(interaction, GANG, league), format, gang)

    @app_commands.command(name="import", description="Bring your gang: from YakTribe, an export or a list.")
    @app_commands.describe(
        file="JSON, XML or text, of at most 1 MB. Left out, you paste it.",
        name="The gang's name, if the file has none or it is taken.",
        house="The gang's house, if the file has none.",
    )
    @app_commands.autocomplete(house=suggest.factions(GANG))
    async def take_file(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        name: NewName = "",
        house: Name = "",
        league: str = "",
    ) -> None:
        if file is None:
            await interaction.response.send_modal(importing.paste_form(GANG, league, name, house))
        else:
            await founding.take_file(interaction, await begin(interaction, GANG, league), file, name, house)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Gang()))
