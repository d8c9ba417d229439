"""Playing a battle through simcord, with only what a member can see and tap."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass

import discord
import simcord

from bot.battles import finding, store
from bot.battles.records import Member
from bot.render import frame

AUTO = "Let the bot play my turn"
MOST_TAPS = 1000


def controls(message):
    return [control for row in message.components for control in row.children]


def labels(message, *verbs):
    """Of its buttons: all of them, or those whose custom ids have these verbs."""
    buttons = [each for each in controls(message) if isinstance(each, discord.Button)]
    return [each.label for each in buttons if not verbs or each.custom_id.split(":")[1] in verbs]


def menu_of(message, verb):
    """The select menu whose custom id has that verb, if the message has one."""
    menus = [each for each in controls(message) if isinstance(each, discord.SelectMenu)]
    return next((each for each in menus if each.custom_id.startswith(f"battle:{verb}:")), None)


def text_of(message):
    return "\n".join([message.content, *(embed.description for embed in message.embeds)])


@dataclass
class Phone:
    """One member in one channel. It counts their interactions."""

    member: simcord.MemberActor
    channel: simcord.ChannelHandle
    taps: int = 0

    def seen(self):
        return self.channel.history(viewer=self.member)

    def public(self):
        return [message for message in self.seen() if not message.flags.ephemeral]

    def private(self):
        return [message for message in self.seen() if message.flags.ephemeral]

    def panels(self):
        return [message for message in self.public() if AUTO in labels(message)]

    @property
    def panel(self):
        return self.panels()[-1]

    @property
    def menu(self):
        """The latest private message that has controls."""
        return [message for message in self.private() if message.components][-1]

    @property
    def told(self):
        return text_of(self.private()[-1])

    @property
    def over(self):
        return self.public()[-1].content.startswith("Battle over")

    def _tap(self):
        self.taps += 1
        assert self.taps <= MOST_TAPS, f"The battle is going nowhere:\n{text_of(self.seen()[-1])}"

    async def type(self, command, **options):
        self._tap()
        return await self.member.slash(self.channel, command, **options)

    async def hints(self, command, option, typed="", **filled):
        return await self.member.autocomplete(self.channel, command, option, typed, **filled)

    async def press(self, label, message=None):
        """A button on the panel, unless another message is given."""
        self._tap()
        return await self.member.click(message or self.panel, label=label)

    async def press_again(self, label, message):
        """A button as it was on an earlier copy of a message, which a lagging client still shows."""
        (button,) = (each for each in controls(message) if getattr(each, "label", None) == label)
        row = {"type": 1, "components": [button.to_dict()]}
        shown = self.member._env.backend.get_message(self.channel.id, self.public()[-1].id)
        current, shown.components = shown.components, [row]
        try:
            return await self.press(label, self.public()[-1])
        finally:
            shown.components = current

    async def pick(self, verb, choice=0, message=None):
        """An option, by its place or its value, on the private menu unless another message is given."""
        self._tap()
        message = message or self.menu
        menu = menu_of(message, verb)
        value = menu.options[choice].value if isinstance(choice, int) else choice
        return await self.member.select(message, [value], custom_id=menu.custom_id)

    async def fill(self, label, **words):
        shown = await self.press(label, self.menu)
        self._tap()
        return await self.member.submit_modal(shown, words)

    async def answer_questions(self):
        """Give the first answer, for as long as the panel asks something."""
        while not self.over and "Play by hand" not in labels(self.panel):
            if menu_of(self.panel, "side"):
                await self.pick("side", message=self.panel)
            else:
                await self.press(labels(self.panel)[0])

    async def play_out(self):
        while not self.over:
            await self.press(AUTO)

    async def play_turn_by_group_orders(self):
        await self.answer_questions()
        for label in ("Advance", "Fire at will", "End turn"):
            if not self.over and label in labels(self.panel):
                await self.press(label)

    async def play_turn_by_hand(self):
        """Take the first option for every fighter in every phase. Returns how many options were taken."""
        await self.answer_questions()
        await self.press("Play by hand")
        menu_id, picks = self.menu.id, 0
        while any(message.id == menu_id for message in self.private()):
            menu = self.menu
            if menu_of(menu, "main"):
                picks += 1
                await self.pick("main")
            elif menu_of(menu, "side"):
                await self.pick("side")
            else:
                await self.press(labels(menu, "side")[0], menu)
        return picks


def member_of(server, actor):
    return Member(server.env.bot.storage, server.guild.id, actor.id)


async def saved(server, battle_id=1):
    return await finding.by_id(member_of(server, server.ann), battle_id)


async def log_of(server, battle_id=1):
    """With both sides' secrets."""
    async with server.env.bot.storage.read(server.guild.id) as db:
        return await store.entries(db, battle_id, readers=(0, 1))


def pinged(server, since):
    """Whom the bot's messages have pinged, from that request on."""
    bodies = [request.json for request in server.env.http_requests[since:] if isinstance(request.json, dict)]
    return [int(user) for body in bodies for user in body.get("allowed_mentions", {}).get("users", ())]


def watch_maps(monkeypatch):
    """The scenes that are drawn from now on."""
    scenes, compose = [], frame.compose
    monkeypatch.setattr(frame, "compose", lambda scene: scenes.append(scene) or compose(scene))
    return scenes


def dump(server):
    """Everything that the server's file holds."""
    with closing(sqlite3.connect(server.env.bot.storage.path(server.guild.id))) as db:
        return list(db.iterdump())


async def solo(server, scenario="home-defence", **options):
    """Ann's phone, in the thread or the channel of a new battle."""
    await server.ann.slash(server.channel, "battle solo", scenario=scenario, **options)
    return Phone(server.ann, (server.channel.threads or [server.channel])[-1])


async def duel(server, scenario="gang-fight", accept="Accept", **options):
    """Ann's and Bob's phones in a new battle between them, the one who is to act first."""
    await server.ann.slash(
        server.channel, "battle challenge", opponent=server.bob, scenario=scenario, **options
    )
    bob = Phone(server.bob, server.channel)
    await bob.press(accept, bob.public()[-1])
    channel = (server.channel.threads or [server.channel])[-1]
    battle = await finding.meant(member_of(server, server.ann), channel.id)
    phones = [Phone(server.ann, channel), Phone(server.bob, channel)]
    return phones if battle.to_act == battle.side_of(server.ann.id) else phones[::-1]


async def stage(server, arena, scenario="home-defence"):
    """Ann's phone in a battle that stands as the arena does."""
    ann = await solo(server, scenario)
    battle = await saved(server)
    async with server.env.bot.storage.write(server.guild.id) as db:
        await store.advance(db, battle, arena.state, battle.dice_position)
    await ann.type("battle map")
    return ann
