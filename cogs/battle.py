"""/battle: start one, and play it by typing. Everything here can also be done with the panel's buttons."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import UnderhiveBot
from bot.battles import bridge, challenges, finding, moves, play, starting, terms, undo
from bot.battles.moves import Move
from bot.battles.play import Outcome
from bot.battles.records import Battle, Member
from bot.ui.battle import acting, challenge, coach, reading, suggest, suggest_ships
from bot.ui.battle.controls import Control, channel_of, hear_form, member_of
from bot.ui.battle.publish import check_channel, mend
from bot.ui.battle.suggest import Name
from bot.ui.league import matches
from bot.ui.league.commands import Words, in_league, with_league_option
from bot.ui.post.agenda import show_agenda
from rules.core.engine import EndTurn, NextPhase, Typed
from rules.core.errors import RefusalError

Deploy = Literal["automatic", "by hand"]

_TERMS = {
    "scenario": "What to play. If you are new, try /battle tutorial first.",
    "side": "The side you take. Left out, the scenario's first.",
    "force": "Your ready-made force.",
    "enemy": "The other side's ready-made force.",
    "board": "Where to fight.",
    "deploy": "Whether you make your own set-up choices and place your own fighters or ships.",
}
_TERM_HINTS = {
    "scenario": suggest.scenarios,
    "side": suggest.sides,
    "force": suggest.forces,
    "enemy": suggest.forces,
    "board": suggest.boards,
}
_FIGHTER = "One of your fighters or ships, by name or by the tag on the map."
_SHIP = "One of your ships or squadrons, by name or by the tag on the map."


async def _acknowledge(interaction: discord.Interaction) -> Member:
    await interaction.response.defer(ephemeral=True, thinking=True)
    return member_of(interaction)


async def _battle(interaction: discord.Interaction, number: str = "", *, watching: bool = False) -> Battle:
    member = await _acknowledge(interaction)
    if number:
        return await finding.numbered(member, number)
    return await finding.meant(member, channel_of(interaction), watching=watching)


async def _mended(interaction: discord.Interaction, number: str = "", *, watching: bool = False) -> Battle:
    """For a command that would not otherwise post the panel."""
    battle = await _battle(interaction, number, watching=watching)
    await mend(interaction, battle.id)
    return battle


async def _change(
    interaction: discord.Interaction, change: Callable[[Member, int], Awaitable[Outcome]]
) -> None:
    battle = await _battle(interaction)
    try:
        outcome = await change(member_of(interaction), battle.id)
    except RefusalError:
        await mend(interaction, battle.id)
        raise
    await acting.answer_command(interaction, outcome)


async def _play(interaction: discord.Interaction, move: Move) -> None:
    await _change(interaction, partial(play.act, move=move))


def _typed(verb: str, fighter: str, **words: object) -> Typed:
    return Typed(verb, fighter, {word: str(text) for word, text in words.items() if text or text == 0})


@app_commands.guild_only()
class Battles(commands.GroupCog, name="battle", description="Fight a battle on a map that the bot draws."):
    @app_commands.command(description="Start a battle against the bot.")
    @app_commands.describe(**_TERMS, difficulty="How well the bot plays. Left out, normal.")
    @app_commands.autocomplete(**_TERM_HINTS)
    @app_commands.choices(difficulty=suggest.DIFFICULTIES)
    async def solo(
        self,
        interaction: discord.Interaction,
        scenario: Name,
        side: Name = "",
        force: Name = "",
        enemy: Name = "",
        board: Name = "",
        deploy: Deploy = "automatic",
        difficulty: str = moves.STAND_IN,
    ) -> None:
        member = await _acknowledge(interaction)
        check_channel(interaction)
        agreed = await asyncio.to_thread(terms.read, scenario, side, force, enemy, board, deploy == "by hand")
        battle = await starting.solo(member, channel_of(interaction), agreed, difficulty)
        await acting.greet(interaction, battle.id)

    @app_commands.command(description="Learn the controls in a five-minute battle against the bot.")
    async def tutorial(self, interaction: discord.Interaction) -> None:
        member = await _acknowledge(interaction)
        check_channel(interaction)
        agreed = await asyncio.to_thread(terms.read, coach.TUTORIAL, board="gallows-market")
        battle = await starting.solo(member, channel_of(interaction), agreed, "easy")
        await acting.greet(interaction, battle.id)

    @app_commands.command(description="Challenge another member to a battle.")
    @app_commands.describe(**_TERMS, opponent="Whom you challenge.")
    @app_commands.autocomplete(**_TERM_HINTS)
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member,
        scenario: Name,
        side: Name = "",
        force: Name = "",
        enemy: Name = "",
        board: Name = "",
        deploy: Deploy = "automatic",
    ) -> None:
        member = await _acknowledge(interaction)
        if opponent.bot:
            raise RefusalError("A bot cannot accept a challenge. To play against me, use /battle solo.")
        check_channel(interaction)
        offer = await asyncio.to_thread(terms.read, scenario, side, force, enemy, board, deploy == "by hand")
        await challenge.post(interaction, await challenges.issue(member, opponent.id, offer))

    @app_commands.command(description="Move a fighter to a square, or toward a model. The bot finds the way.")
    @app_commands.describe(
        fighter=_FIGHTER,
        to="A square such as F12 or F12 L1, a model to move toward, or one of the suggestions.",
        pace="Left out, the slowest that gets there. Slow, cruisin and fast are for bikes.",
        then="Hide at the end, or brake on a bike. In the modern game: take cover, or carry a casket.",
        facing="A compass point, a square or a model to end up facing.",
        way="Leap a gap, jump down or, in the modern game, climb.",
    )
    @app_commands.autocomplete(fighter=suggest.own_fighters, to=suggest.destinations)
    async def move(
        self,
        interaction: discord.Interaction,
        fighter: Name,
        to: Name,
        pace: Literal["walk", "run", "slow", "cruisin", "fast"] | None = None,
        then: Literal["hide", "take cover", "carry", "stop", "brake to slow", "brake to cruisin"]
        | None = None,
        facing: str = "",
        way: Literal["leap", "jump", "climb"] | None = None,
    ) -> None:
        command = _typed("move", fighter, to=to, pace=pace, then=then, facing=facing, way=way)
        await _play(interaction, moves.typed_destination(command))

    @app_commands.command(description="Charge an enemy. In the modern game, one who is engaged fights.")
    @app_commands.describe(
        fighter=_FIGHTER, target="Whom to charge.", way="Leap a gap, jump down or, in the modern game, climb."
    )
    @app_commands.autocomplete(fighter=suggest.own_fighters, target=suggest.targets("charge"))
    async def charge(
        self,
        interaction: discord.Interaction,
        fighter: Name,
        target: Name,
        way: Literal["leap", "jump", "climb"] | None = None,
    ) -> None:
        await _play(interaction, moves.typed(_typed("charge", fighter, target=target, way=way)))

    @app_commands.command(description="Shoot. In the classic game this ends your side's movement.")
    @app_commands.describe(
        fighter=_FIGHTER,
        target="An enemy, or a square for smoke or a modern blast.",
        weapon="Left out, the one with the best chance.",
        spread="Others to spread sustained or rapid fire over, with commas between.",
        dice="How many sustained or rapid fire dice to roll. 0 is a single shot.",
    )
    @app_commands.autocomplete(fighter=suggest.own_fighters, target=suggest.targets("shoot"))
    async def shoot(
        self,
        interaction: discord.Interaction,
        fighter: Name,
        target: Name,
        weapon: str = "",
        spread: str = "",
        dice: app_commands.Range[int, 0, 9] | None = None,
    ) -> None:
        command = _typed("shoot", fighter, target=target, weapon=weapon, spread=spread, dice=dice)
        await _play(interaction, moves.typed(command))

    @app_commands.command(description="Hide a fighter behind the cover they are in, or take cover.")
    @app_commands.describe(fighter=_FIGHTER)
    @app_commands.autocomplete(fighter=suggest.own_fighters)
    async def hide(self, interaction: discord.Interaction, fighter: Name) -> None:
        await _play(interaction, moves.typed(_typed("hide", fighter)))

    @app_commands.command(description="Give up a fighter's turn to fire during the enemy's.")
    @app_commands.describe(fighter=_FIGHTER, toward="Which way to watch. Left out, toward the nearest enemy.")
    @app_commands.autocomplete(fighter=suggest.own_fighters, toward=suggest.facings)
    async def overwatch(self, interaction: discord.Interaction, fighter: Name, toward: Name = "") -> None:
        await _play(interaction, moves.typed(_typed("overwatch", fighter, toward=toward)))

    @app_commands.command(description="Turn a fighter on the spot.")
    @app_commands.describe(fighter=_FIGHTER, toward="A compass point, a square or a model.")
    @app_commands.autocomplete(fighter=suggest.own_fighters, toward=suggest.facings)
    async def face(self, interaction: discord.Interaction, fighter: Name, toward: Name) -> None:
        await _play(interaction, moves.typed(_typed("face", fighter, toward=toward)))

    @app_commands.command(description="Put a fighter or a ship somewhere else while you deploy.")
    @app_commands.describe(fighter=_FIGHTER, to="A square such as F12 or F12 L1, or one of the suggestions.")
    @app_commands.autocomplete(fighter=suggest.own_fighters, to=suggest.destinations)
    async def place(self, interaction: discord.Interaction, fighter: Name, to: Name) -> None:
        await _play(interaction, moves.typed_destination(_typed("place", fighter, to=to)))

    @app_commands.command(description="Move a ship, or a whole squadron, in a fleet battle.")
    @app_commands.describe(
        ship=_SHIP,
        course='A suggestion, or "ahead 10 port 45 ahead 5", "to H6", "close on B", "broadside B".',
    )
    @app_commands.autocomplete(ship=suggest.own_fighters, course=suggest_ships.options("helm"))
    async def helm(self, interaction: discord.Interaction, ship: Name, course: Name) -> None:
        await _play(interaction, bridge.order(_typed("helm", ship, course=course)))

    @app_commands.command(description="Give a ship or a squadron a special order, before it moves.")
    @app_commands.describe(ship=_SHIP, order="Such as Lock On.", ram="The enemy to ram, on All Ahead Full.")
    @app_commands.autocomplete(
        ship=suggest.own_fighters, order=suggest_ships.options("order"), ram=suggest_ships.enemies
    )
    async def special(
        self, interaction: discord.Interaction, ship: Name, order: Name, ram: Name = ""
    ) -> None:
        await _play(interaction, bridge.order(_typed("order", ship, order=order, ram=ram)))

    @app_commands.command(description="Fire a ship's or a squadron's guns, or launch its ordnance.")
    @app_commands.describe(
        ship=_SHIP,
        target="An enemy, or one of the suggestions.",
        weapon="Batteries, lances, a mount or a kind of ordnance. Left out, every gun that bears.",
        strength="Use only this much, and keep the rest for another target.",
    )
    @app_commands.autocomplete(
        ship=suggest.own_fighters, target=suggest_ships.targets, weapon=suggest_ships.weapons
    )
    async def fire(
        self,
        interaction: discord.Interaction,
        ship: Name,
        target: Name,
        weapon: Name = "",
        strength: app_commands.Range[int, 1, 99] | None = None,
    ) -> None:
        command = _typed("fire", ship, target=target, weapon=weapon, strength=strength)
        await _play(interaction, bridge.order(command))

    @app_commands.command(description="Give one order to everyone who has yet to act.")
    @app_commands.describe(order="What they should all do.")
    @app_commands.autocomplete(order=suggest.group)
    async def order(self, interaction: discord.Interaction, order: Name) -> None:
        await _play(interaction, moves.group(order))

    @app_commands.command(description="Do anything that the menus offer, or answer the battle's question.")
    @app_commands.describe(action="What to do.", fighter="Whose actions to choose from.")
    @app_commands.autocomplete(action=suggest.actions, fighter=suggest.own_fighters)
    async def act(self, interaction: discord.Interaction, action: Name, fighter: Name = "") -> None:
        await _play(interaction, moves.any_option(action, fighter))

    @app_commands.command(description="Finish deploying, or go on to the next phase of your turn.")
    async def next(self, interaction: discord.Interaction) -> None:
        await _play(interaction, moves.action(NextPhase()))

    @app_commands.command(description="End your turn, or your fighter's activation.")
    async def end(self, interaction: discord.Interaction) -> None:
        await _play(interaction, moves.action(EndTurn()))

    @app_commands.command(description="Let the bot play the rest of your turn.")
    async def auto(self, interaction: discord.Interaction) -> None:
        await _play(interaction, moves.whole_turn)

    @app_commands.command(description="Take back your last action. Once dice are rolled, it must be allowed.")
    async def undo(self, interaction: discord.Interaction) -> None:
        await _change(interaction, undo.ask)

    @app_commands.command(description="Give up the battle. You are asked to confirm.")
    async def concede(self, interaction: discord.Interaction) -> None:
        await acting.confirm_concession(interaction, await _mended(interaction))

    @app_commands.command(description="Bring the map and its buttons back to the bottom of the channel.")
    @app_commands.describe(battle="Its number, if you have several. Your typed commands then go to it.")
    @app_commands.autocomplete(battle=suggest.battles)
    async def map(self, interaction: discord.Interaction, battle: Name = "") -> None:
        found = await _battle(interaction, battle, watching=True)
        await finding.attend(member_of(interaction), found.id)
        await acting.bring_panel(interaction, found.id)

    @app_commands.command(
        name="list", description="See what is waiting for you: turns, challenges and questions."
    )
    async def agenda(self, interaction: discord.Interaction) -> None:
        await _acknowledge(interaction)
        await show_agenda(interaction)

    @app_commands.command(description="Read everything that has happened, and why.")
    @app_commands.describe(battle="Its number. Left out, the one in this channel.")
    @app_commands.autocomplete(battle=suggest.battles)
    async def log(self, interaction: discord.Interaction, battle: Name = "") -> None:
        await reading.show_log(interaction, (await _mended(interaction, battle, watching=True)).id)

    @app_commands.command(description="See a fighter's or a ship's profile, weapons and condition.")
    @app_commands.describe(fighter="Anyone on either side, by name or tag. Leave this out to browse.")
    @app_commands.autocomplete(fighter=suggest.any_fighters)
    async def fighter(self, interaction: discord.Interaction, fighter: Name = "") -> None:
        await reading.show_card(interaction, await _mended(interaction, watching=True), fighter)

    @app_commands.command(description="Report your league match, if you played it at a table.")
    async def report(self, interaction: discord.Interaction, league: Words = "") -> None:
        _, found = await in_league(interaction, league)
        await matches.report_own(interaction, found)


async def setup(bot: UnderhiveBot) -> None:
    bot.add_dynamic_items(Control)
    bot.add_listener(hear_form, "on_interaction")
    await bot.add_cog(with_league_option(Battles()))
