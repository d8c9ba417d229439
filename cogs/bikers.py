"""/bikers: a bike's rolls at a real table, and a gang's bikes in a league."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.ui.battle.suggest import Name
from bot.ui.league.commands import with_league_option
from bot.ui.roster.shortcuts import Shortcut, Step
from bot.ui.table_rolls import Figure, Inches, ModelName, roll_in_public
from rules.bikers import table, table_hits
from rules.bikers.table_hits import Model, bike
from rules.bikers.tables import Speed
from rules.classic.profiles import Mode

GANG = "gang"
RECRUIT = Shortcut(GANG, "recruit", [Step("type", "fighter type")])
SEAT = Shortcut(GANG, "seat", [Step("rider", "rider"), Step("juve", "juve")])
CAPTURED = Shortcut(GANG, "bikes", [Step("bike", "captured bike")], whole=True)

SPEEDS = {"Stop": Speed.STOPPED, "Slow": Speed.SLOW, "Cruisin'": Speed.CRUISIN, "Fast": Speed.FAST}
AnySpeed = Literal["Slow", "Cruisin'", "Fast"]
HighSpeed = Literal["Cruisin'", "Fast"]
Wounds = app_commands.Range[int, 0, 10]
Save = app_commands.Range[int, 2, 6]

RIDER, FIGHTER = "Biker", "Fighter"
BIKE_T, BIKE_W = 5, 2
_RIDER = {"rider": "The rider's name."}
_BIKE = {**_RIDER, "bike_t": "The bike's Toughness. Left out, 5.", "bike_w": "Its wounds left. Left out, 2."}
_SKID = {
    **_RIDER,
    "speed": "The speed declared.",
    "veteran": "He is a Veteran Biker, and still has his +1.",
    "moved": "Inches moved so far, to place a wreck.",
    "bike_m": "The bike's M. Left out, 8.",
}
_FIGHTER = {
    "name": "The fighter's name.",
    "i": "His Initiative. Left out, 3.",
    "t": "His Toughness. Left out, 3.",
    "w": "His wounds left. Left out, 1.",
    "save": "His armour save: 5 for 5+.",
}
_LD = "The rider's Leadership. Left out, 7."


@app_commands.guild_only()
class Bikers(commands.GroupCog, name="bikers", description="Bikes and biker gangs."):
    @app_commands.command(description="At a table: roll for extra turns of 45°.")
    @app_commands.describe(**_SKID, turns="How many, beyond the free ones. Left out, 1.")
    async def skid(
        self,
        interaction: discord.Interaction,
        speed: HighSpeed,
        turns: app_commands.Range[int, 1, 8] = 1,
        veteran: bool = False,
        moved: Inches | None = None,
        bike_m: Figure = 8,
        rider: ModelName = RIDER,
    ) -> None:
        await roll_in_public(
            interaction,
            lambda dice: table.skid(dice, rider, SPEEDS[speed], turns, moved, bike_m, veteran=veteran),
        )

    @app_commands.command(description="At a table: roll a skid brake.")
    @app_commands.describe(**_SKID, to="The speed to end at.")
    async def brake(
        self,
        interaction: discord.Interaction,
        speed: AnySpeed,
        to: Literal["Stop", "Slow", "Cruisin'"],
        veteran: bool = False,
        moved: Inches | None = None,
        bike_m: Figure = 8,
        rider: ModelName = RIDER,
    ) -> None:
        await roll_in_public(
            interaction,
            lambda dice: table.brake(dice, rider, SPEEDS[speed], SPEEDS[to], moved, bike_m, veteran=veteran),
        )

    @app_commands.command(description="At a table: jump a gap, or ride off an edge.")
    @app_commands.describe(
        **_BIKE,
        speed="The speed declared.",
        gap="Its width in inches, or 0 to ride off an edge.",
        height="The inches that the bike would fall.",
        ld=_LD,
    )
    async def jump(
        self,
        interaction: discord.Interaction,
        speed: AnySpeed,
        gap: Inches,
        height: Inches = 0,
        ld: Figure = 7,
        bike_t: Figure = BIKE_T,
        bike_w: Wounds = BIKE_W,
        rider: ModelName = RIDER,
    ) -> None:
        machine = bike(rider, bike_t, bike_w)
        await roll_in_public(
            interaction, lambda dice: table.jump(dice, machine, SPEEDS[speed], gap, height, ld)
        )

    @app_commands.command(description="At a table: move a bike that is out of control.")
    @app_commands.describe(**_RIDER, speed="The speed that it was at.", rider_is="What has become of him.")
    async def control(
        self,
        interaction: discord.Interaction,
        speed: AnySpeed,
        rider_is: Literal["pinned", "down", "out or off"],
        rider: ModelName = RIDER,
    ) -> None:
        pinned, riderless = rider_is == "pinned", rider_is == "out or off"
        await roll_in_public(
            interaction,
            lambda dice: table.lose_control(dice, rider, SPEEDS[speed], pinned=pinned, riderless=riderless),
        )

    @app_commands.command(description="At a table: a bike hits something solid.")
    @app_commands.describe(**_BIKE, moved="The inches that it had moved.")
    async def collision(
        self,
        interaction: discord.Interaction,
        moved: Inches,
        bike_t: Figure = BIKE_T,
        bike_w: Wounds = BIKE_W,
        rider: ModelName = RIDER,
    ) -> None:
        await roll_in_public(
            interaction, lambda dice: table_hits.collide(dice, bike(rider, bike_t, bike_w), moved)
        )

    @app_commands.command(description="At a table: a bike runs at one fighter in its path.")
    @app_commands.describe(
        **_BIKE,
        **_FIGHTER,
        moved="The bike's whole move this turn.",
        place="1 for the first in its path, and so on.",
    )
    async def overrun(
        self,
        interaction: discord.Interaction,
        moved: Inches,
        place: Figure = 1,
        i: Figure = 3,
        t: Figure = 3,
        w: Wounds = 1,
        save: Save | None = None,
        name: ModelName = FIGHTER,
        bike_t: Figure = BIKE_T,
        bike_w: Wounds = BIKE_W,
        rider: ModelName = RIDER,
    ) -> None:
        machine, victim = bike(rider, bike_t, bike_w), Model(name, t, w, save, i)
        await roll_in_public(
            interaction, lambda dice: table_hits.overrun(dice, machine, victim, moved, place - 1)
        )

    @app_commands.command(description="At a table: a fighter charges a bike.")
    @app_commands.describe(**_FIGHTER, moved="The bike's last move.", bike_t=_BIKE["bike_t"])
    async def charge(
        self,
        interaction: discord.Interaction,
        moved: Inches,
        i: Figure = 3,
        t: Figure = 3,
        w: Wounds = 1,
        save: Save | None = None,
        name: ModelName = FIGHTER,
        bike_t: Figure = BIKE_T,
    ) -> None:
        machine, charger = bike(RIDER, bike_t, BIKE_W), Model(name, t, w, save, i)
        await roll_in_public(interaction, lambda dice: table_hits.charge(dice, machine, charger, moved))

    @app_commands.command(description="At a table: someone falls or jumps off a bike.")
    @app_commands.describe(
        **_FIGHTER, moved="The bike's move this turn.", downed="He has just gone down, and tests to stay on."
    )
    async def fall(
        self,
        interaction: discord.Interaction,
        moved: Inches,
        downed: bool = False,
        i: Figure = 3,
        t: Figure = 3,
        w: Wounds = 1,
        save: Save | None = None,
        name: ModelName = RIDER,
    ) -> None:
        model = Model(name, t, 0 if downed else w, save, i)
        await roll_in_public(interaction, lambda dice: table_hits.fall_off(dice, model, moved, test=downed))

    @app_commands.command(
        description="At a table: whether a shot hit bike or rider, and what it does to the bike."
    )
    @app_commands.describe(
        **_BIKE,
        strength="The shot's. Left out, only the location is rolled.",
        save_modifier="The weapon's, such as -1.",
        damage="The weapon's. Left out, 1.",
        area="A blast, a flame or pellets, which may hit both.",
        ld=_LD,
    )
    async def hit(
        self,
        interaction: discord.Interaction,
        strength: Figure | None = None,
        save_modifier: app_commands.Range[int, -10, 10] = 0,
        damage: Literal["1", "2", "D3", "D6", "2D6"] = "1",
        area: bool = False,
        ld: Figure = 7,
        bike_t: Figure = BIKE_T,
        bike_w: Wounds = BIKE_W,
        rider: ModelName = RIDER,
    ) -> None:
        machine = bike(rider, bike_t, bike_w)
        mode = Mode(strength=strength, save=-abs(save_modifier), damage=damage) if strength else None
        await roll_in_public(interaction, lambda dice: table_hits.shot(dice, machine, mode, ld, area=area))

    @app_commands.command(description="At a table: the injury roll for a bike with no wounds left.")
    @app_commands.describe(**_RIDER, recovery="It is down, and its rider has worked on it all turn.")
    async def injury(
        self, interaction: discord.Interaction, recovery: bool = False, rider: ModelName = RIDER
    ) -> None:
        await roll_in_public(interaction, lambda dice: table_hits.injury(dice, rider, recovery=recovery))

    @app_commands.command(description="After a game outside a league: roll for a bike that was taken out.")
    @app_commands.describe(**_RIDER, mechanic="This is a Mechanic's re-roll.")
    async def damage(
        self, interaction: discord.Interaction, mechanic: bool = False, rider: ModelName = RIDER
    ) -> None:
        await roll_in_public(interaction, lambda dice: table.damage(dice, rider, reroll=mechanic))

    @app_commands.command(description="In a league: recruit a Biker with a bike.")
    @app_commands.describe(name="Left out, the bot picks one.")
    async def recruit(self, interaction: discord.Interaction, name: ModelName = "", league: str = "") -> None:
        await RECRUIT.run(interaction, league, "mounted", typed=name)

    @app_commands.command(description="In a league: choose which juve starts on a rear platform.")
    @app_commands.describe(rider="Whose bike.", juve="Who rides behind.")
    @app_commands.autocomplete(**SEAT.completers())
    async def seat(
        self, interaction: discord.Interaction, rider: Name = "", juve: Name = "", league: str = ""
    ) -> None:
        await SEAT.run(interaction, league, rider, juve)

    @app_commands.command(
        description="In a league: ransom or sell a bike you took, or buy back one of yours."
    )
    @app_commands.describe(bike="Which one.")
    @app_commands.autocomplete(**CAPTURED.completers())
    async def captured(self, interaction: discord.Interaction, bike: Name = "", league: str = "") -> None:
        await CAPTURED.run(interaction, league, bike)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Bikers()))
