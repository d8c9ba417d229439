"""/league: join one, find a match and see how it stands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.battles.moves import STAND_IN
from bot.leagues import challenges, matches, running, solo
from bot.leagues.challenges import Challenge
from bot.ui.battle.controls import channel_of, member_of
from bot.ui.battle.publish import check_channel
from bot.ui.battle.suggest import DIFFICULTIES
from bot.ui.league import matches as panels
from bot.ui.league import reading, suggest
from bot.ui.league.commands import Words, in_league, with_league_option
from bot.ui.league.notes import announce
from bot.ui.league.solo import open_campaign, play_round
from bot.ui.replies import tell
from bot.ui.text import plain
from rules.campaigns import campaigns
from rules.core.campaign import LONGEST_NAME
from rules.core.names import counted

Number = app_commands.Range[int, 1, 9999]
_SEASON = "Left out, the current one."


@app_commands.guild_only()
class Leagues(
    commands.GroupCog, name="league", description="Play in a league: matches, fixtures and standings."
):
    @app_commands.command(description="Start a league that posts in this channel. It takes Manage Server.")
    @app_commands.describe(name="What it is called.", game="What it plays. Left out, classic Necromunda.")
    @app_commands.autocomplete(game=suggest.games)
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        game: Words = "",
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        check_channel(interaction)
        game = game or next(iter(campaigns()))
        league = await running.create(member_of(interaction), channel_of(interaction), name, game)
        await announce(
            interaction,
            league,
            [
                f"**{plain(league.name)}** is open, for {league.campaign.name}.",
                "Its rolls and results are posted here.",
                "Enter with `/league join`, then play with `/league challenge` or `/league stand-in`.",
            ],
        )
        await tell(
            interaction,
            "Once rosters are in, `/arbitrator fixtures` can draw a round robin or a Swiss round.",
        )

    @app_commands.command(description="Start a campaign of your own, against rivals that the bot runs.")
    @app_commands.describe(
        game="What it plays. Left out, classic Necromunda.",
        rivals="How many. A season has a round against each. Left out, 5.",
        difficulty="How well the bot plays against you. Left out, normal.",
    )
    @app_commands.autocomplete(game=suggest.games)
    @app_commands.choices(difficulty=DIFFICULTIES)
    async def solo(
        self,
        interaction: discord.Interaction,
        game: Words = "",
        rivals: Literal[3, 5, 7] = 5,
        difficulty: str = STAND_IN,
    ) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        check_channel(interaction)
        game = game or next(iter(campaigns()))
        league = await solo.create(member_of(interaction), channel_of(interaction), game, rivals, difficulty)
        await open_campaign(interaction, league)

    @app_commands.command(name="list", description="List this server's leagues.")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        lines = [
            f"**{plain(league.name)}** in <#{league.channel_id}>\n"
            f"-# {league.campaign.name} · season {league.season} · {counted(players, 'player')}"
            + (f" · arbitrators: <@&{league.role_id}>" if league.role_id else "")
            for league, players in await running.listing(member_of(interaction))
        ]
        await tell(
            interaction, "\n".join(lines) or "This server has no league yet. Start one with `/league create`."
        )

    @app_commands.command(description="Join a league, or come back to one. You can join at any time.")
    async def join(self, interaction: discord.Interaction, league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        found, player = await running.join(member, found.id)
        await announce(interaction, found, [f"<@{member.id}> joins **{plain(found.name)}**."])
        if player.roster:
            await tell(interaction, f"Welcome back. {plain(player.roster)} are as you left them.")
        else:
            noun = found.campaign.noun
            await tell(interaction, f"You are in. Next you need a {noun}: `/{noun} found`.")

    @app_commands.command(
        description="Drop out of a league. Your roster and results are kept for your return."
    )
    async def leave(self, interaction: discord.Interaction, league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        await running.leave(member, found.id)
        await announce(interaction, found, [f"<@{member.id}> drops out of **{plain(found.name)}**."])
        await tell(interaction, "Your roster and results are kept. `/league join` brings you back.")

    @app_commands.command(description="Challenge another player to a match, on the board or at a table.")
    @app_commands.describe(opponent="Whom you challenge.")
    async def challenge(
        self, interaction: discord.Interaction, opponent: discord.Member, league: Words = ""
    ) -> None:
        member, found = await in_league(interaction, league)
        await panels.invite(interaction, await challenges.issue(member, found.id, opponent.id))

    @app_commands.command(description="Begin your next fixture: a challenge, or the bot if they are missing.")
    async def play(self, interaction: discord.Interaction, league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        if found.solo_id:
            await play_round(interaction, found.id)
        elif isinstance(begun := await challenges.next_fixture(member, found.id), Challenge):
            await panels.invite(interaction, begun)
        else:
            await panels.bring_panel(interaction, begun.id)

    @app_commands.command(
        name="stand-in", description="Begin a match against the bot, at about your own rating."
    )
    async def stand_in(self, interaction: discord.Interaction, league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        await panels.bring_panel(interaction, (await challenges.stand_in(member, found.id)).id)

    @app_commands.command(description="Bring a match's panel back to the bottom of the league's channel.")
    @app_commands.describe(match="Its number. Left out, your latest.")
    @app_commands.autocomplete(match=suggest.matches)
    async def match(self, interaction: discord.Interaction, match: Words = "", league: Words = "") -> None:
        member, found = await in_league(interaction, league)
        finder = (
            matches.by_id(member, suggest.match_number(match), found) if match else matches.own(member, found)
        )
        await panels.bring_panel(interaction, (await finder).id)

    @app_commands.command(description="Show the league table.")
    @app_commands.describe(season=_SEASON)
    async def standings(
        self, interaction: discord.Interaction, season: Number | None = None, league: Words = ""
    ) -> None:
        _, found = await in_league(interaction, league, public=True)
        await reading.show_standings(interaction, found, season)

    @app_commands.command(description="Get the league table as a CSV file.")
    @app_commands.describe(season=_SEASON)
    async def export(
        self, interaction: discord.Interaction, season: Number | None = None, league: Words = ""
    ) -> None:
        _, found = await in_league(interaction, league)
        await reading.send_sheet(interaction, found, season)

    @app_commands.command(description="Draw everyone's rating over time.")
    async def chart(self, interaction: discord.Interaction, league: Words = "") -> None:
        _, found = await in_league(interaction, league, public=True)
        await reading.show_chart(interaction, found)

    @app_commands.command(description="Show a round's fixtures, and those you have left.")
    @app_commands.describe(round="Left out, the first that is not finished.")
    async def fixtures(
        self, interaction: discord.Interaction, round: Number | None = None, league: Words = ""
    ) -> None:
        _, found = await in_league(interaction, league, public=True)
        await reading.show_fixtures(interaction, found, round)

    @app_commands.command(description="Read the league's matches, the latest first.")
    @app_commands.describe(player="Only this player's.")
    async def results(
        self, interaction: discord.Interaction, player: discord.User | None = None, league: Words = ""
    ) -> None:
        _, found = await in_league(interaction, league)
        await reading.show_results(interaction, found, user_id=player.id if player else 0)

    @app_commands.command(description="Read what the arbitrators have changed, and why.")
    async def corrections(self, interaction: discord.Interaction, league: Words = "") -> None:
        _, found = await in_league(interaction, league)
        await reading.show_corrections(interaction, found)

    @app_commands.command(
        name="house-rules", description="See the league's house rules, or look up any setting."
    )
    @app_commands.describe(
        search="Words in a setting's name, such as lasgun. Left out, what has been changed."
    )
    async def house_rules(
        self, interaction: discord.Interaction, search: Words = "", league: Words = ""
    ) -> None:
        _, found = await in_league(interaction, league)
        await reading.show_house_rules(interaction, found, search)


async def setup(bot: UnderhiveBot) -> None:
    await bot.add_cog(with_league_option(Leagues()))
