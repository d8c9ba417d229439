"""/odds: exact chances, without rolling."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.leagues import matchups
from bot.ui.league import suggest
from bot.ui.league.commands import Words, in_league
from bot.ui.league.matchups import follow
from bot.ui.league.notes import LEAGUE, league_names
from bot.ui.odds import MODERN_OPTIONS, MOST_FIREPOWER, ModernAttack, percent, read_save, tell_modern_odds
from bot.ui.replies import tell
from bot.ui.volley_odds import VOLLEY_OPTIONS, battery_lines, lance_lines
from rules.classic.odds import shot_odds
from rules.gothic.gunnery import Aim, Aspect, Target


class Odds(commands.GroupCog, name="odds", description="Exact chances, without rolling."):
    @app_commands.command(description="One classic Necromunda shot at a target with one wound.")
    @app_commands.describe(
        bs="The shooter's Ballistic Skill, such as 3.",
        strength="The weapon's Strength.",
        toughness="The target's Toughness.",
        modifier="All the modifiers to hit, added up: -1 for partial cover.",
        save="The target's armour save, such as 5+.",
        save_modifier="The weapon's save modifier, such as -1.",
    )
    async def shot(
        self,
        interaction: discord.Interaction,
        bs: app_commands.Range[int, 1, 10],
        strength: app_commands.Range[int, 1, 10],
        toughness: app_commands.Range[int, 1, 10],
        modifier: app_commands.Range[int, -10, 10] = 0,
        save: app_commands.Range[str, 1, 20] = "none",
        save_modifier: app_commands.Range[int, -10, 10] = 0,
    ) -> None:
        armour = read_save(save)
        odds = shot_odds(bs, strength, toughness, modifier, armour, -abs(save_modifier))
        to_hit = f" at {modifier:+d} to hit" if modifier else ""
        lines = [
            f"**BS{bs}{to_hit}, S{strength} against T{toughness}, {_save_text(armour, abs(save_modifier))}**",
            f"Hit: **{percent(odds.hit)}**",
            f"Unsaved wound: **{percent(odds.wound)}**",
            f"Flesh wound: **{percent(odds.flesh_wound)}**",
            f"Down: **{percent(odds.down)}**",
            f"Out of action: **{percent(odds.out)}**",
            "-# Each is the chance from one shot of damage 1 at a target with one wound. "
            "Strength 7 or more is high impact.",
        ]
        if save_modifier > 0:
            lines.append(
                f"-# I read the save modifier as -{save_modifier}: a weapon only makes a save worse."
            )
        await tell(interaction, "\n".join(lines))

    @app_commands.command(
        name="modern-shot", description="One modern Necromunda shot, through to the injury dice."
    )
    @app_commands.describe(
        bs="The shooter's Ballistic Skill: 4 for 4+.", rapid_fire="Its firepower dice.", **MODERN_OPTIONS
    )
    async def modern_shot(
        self,
        interaction: discord.Interaction,
        bs: app_commands.Range[int, 2, 6],
        toughness: app_commands.Range[int, 1, 10],
        strength: app_commands.Range[int, 1, 20] | None = None,
        ap: app_commands.Range[int, -6, 6] = 0,
        damage: app_commands.Range[int, 1, 6] = 1,
        rapid_fire: app_commands.Range[int, 0, MOST_FIREPOWER] = 0,
        traits: app_commands.Range[str, 1, 200] = "",
        modifier: app_commands.Range[int, -10, 10] = 0,
        wounds: app_commands.Range[int, 0, 10] = 1,
        save: app_commands.Range[str, 1, 20] = "none",
    ) -> None:
        attack = ModernAttack(bs, modifier, strength, ap, damage, traits, toughness, wounds, save, rapid_fire)
        await tell_modern_odds(interaction, attack)

    @app_commands.command(
        name="modern-fight", description="One fighter's modern Necromunda close combat attacks."
    )
    @app_commands.describe(
        ws="The attacker's Weapon Skill: 4 for 4+.",
        attacks="All his attack dice, charging included.",
        **MODERN_OPTIONS,
    )
    async def modern_fight(
        self,
        interaction: discord.Interaction,
        ws: app_commands.Range[int, 2, 6],
        attacks: app_commands.Range[int, 1, 12],
        toughness: app_commands.Range[int, 1, 10],
        strength: app_commands.Range[int, 1, 20] | None = None,
        ap: app_commands.Range[int, -6, 6] = 0,
        damage: app_commands.Range[int, 1, 6] = 1,
        traits: app_commands.Range[str, 1, 200] = "",
        modifier: app_commands.Range[int, -10, 10] = 0,
        wounds: app_commands.Range[int, 0, 10] = 1,
        save: app_commands.Range[str, 1, 20] = "none",
    ) -> None:
        attack = ModernAttack(ws, modifier, strength, ap, damage, traits, toughness, wounds, save, 0, attacks)
        await tell_modern_odds(interaction, attack)

    @app_commands.command(description="A Battlefleet Gothic weapons battery, by the gunnery table.")
    @app_commands.describe(
        firepower="All that fires, after any halving.",
        distance="The range in centimetres.",
        armour="The armour that faces the shooter: 5 for 5+.",
        target="Left out, a capital ship. One that moved under 5 cm is a defence.",
        aspect="Left out, closing.",
        blast_markers="Any lie between the two, or touch either.",
        sunward="It is firing into the glare of a near sun.",
        pyro_acid="It re-rolls to cause critical hits.",
        **VOLLEY_OPTIONS,
    )
    async def battery(
        self,
        interaction: discord.Interaction,
        firepower: app_commands.Range[int, 1, 100],
        distance: app_commands.Range[float, 0, 120],
        armour: app_commands.Range[int, 2, 6],
        target: Target = "capital",
        aspect: Aspect = "closing",
        shields: app_commands.Range[int, 0, 12] = 0,
        blast_markers: bool = False,
        sunward: bool = False,
        lock_on: bool = False,
        braced: bool = False,
        pyro_acid: bool = False,
    ) -> None:
        aim = Aim(target, aspect, distance, blast_markers, sunward)
        lines = battery_lines(firepower, aim, armour, shields, lock_on=lock_on, braced=braced, acid=pyro_acid)
        await tell(interaction, "\n".join(lines))

    @app_commands.command(description="Battlefleet Gothic lances. For bio-plasma, leave the shields out.")
    @app_commands.describe(strength="All that fires, after any halving.", **VOLLEY_OPTIONS)
    async def lances(
        self,
        interaction: discord.Interaction,
        strength: app_commands.Range[int, 1, 50],
        shields: app_commands.Range[int, 0, 12] = 0,
        lock_on: bool = False,
        braced: bool = False,
    ) -> None:
        await tell(interaction, "\n".join(lance_lines(strength, shields, lock_on=lock_on, braced=braced)))

    @app_commands.command(
        description="Let the bot play two league rosters against each other, many times over."
    )
    @app_commands.describe(
        first="A gang or a fleet. In a named scenario, it attacks.",
        second="Its opponent.",
        scenario="Left out, it is rolled for each game as in a real match.",
        games=f"Left out, 100. It stops after {matchups.MOST_SECONDS} seconds in any case.",
        league=LEAGUE,
    )
    @app_commands.autocomplete(
        first=suggest.rosters, second=suggest.rosters, scenario=suggest.scenarios, league=league_names
    )
    async def matchup(
        self,
        interaction: discord.Interaction,
        first: Words,
        second: Words,
        scenario: Words = "",
        games: app_commands.Range[int, 1, matchups.MOST_GAMES] = 100,
        league: Words = "",
    ) -> None:
        member, found = await in_league(interaction, league)
        with matchups.one_at_a_time(member.guild_id):
            await follow(interaction, await matchups.arrange(member, found, (first, second), scenario, games))


def _save_text(save: int | None, worse_by: int) -> str:
    if save is None:
        return "no save"
    if not worse_by:
        return f"save {save}+"
    left = f"needs {save + worse_by}+" if save + worse_by <= 6 else "is no save"
    return f"save {save}+ at -{worse_by} {left}"


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(Odds())
