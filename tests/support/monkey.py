"""A member who types every command with odd values, and presses whatever comes up.

It checks nothing itself: a fault is logged and silence is recorded, and the tests' fixtures look for both.
"""

from contextlib import suppress

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from tests.support.battle_ui import controls

WORDS = [
    *(
        "0",
        "-1",
        "1",
        "2",
        "99999999999999999999",
        "1e309",
        "nan",
        "²",
        "٣",
        "½",
        "1,5",
        "D6",
        "1000D1000",
        "F12",
        "Z99 L9",
    ),
    *(
        "@everyone",
        "<@1>",
        "**",
        "```",
        "\\",
        "'; DROP TABLE battles; --",
        "=1+1",
        "../x",
        "{0}",
        "%s",
        "a:b|c/d",
        "#1",
    ),
    *("\u200b", "\u202e", "💀" * 30, "é" * 100, "x" * 400, ".", "default", "yes"),
]
FILES = [
    b"",
    b"\xff\xfe",
    b"{}",
    b"[" * 5000,
    b"<a>",
    b"BZh9",
    b"Kane, leader: boltgun",
    b'{"game": "gothic", "x": {"format": 1}}',
]
_FINAL = ("Erase everything", "Delete it", "Delete the league")


def _is_final(control):
    return getattr(control, "label", "") in _FINAL


class Monkey:
    def __init__(self, server, channels, whim):
        self.server, self.channels, self.whim = server, channels, whim
        self.people = [server.ann, server.bob, server.arbitrator]
        self.pressed = set()

    def commands(self):
        return [
            each
            for each in self.server.env.bot.tree.walk_commands()
            if isinstance(each, app_commands.Command)
        ]

    async def type(self, command):
        whim, name, options = self.whim, command.qualified_name, {}
        actor = self.server.arbitrator if name.startswith("arbitrator") else whim.choice(self.people[:2])
        channel = whim.choice(self.channels)
        for option in command.parameters:
            if option.required or whim.random() < (0.05 if option.name == "league" else 0.4):
                options[option.display_name] = self._odd(option)
                if option.autocomplete and option.type is Kind.string:
                    typed = options.pop(option.display_name)
                    filled = {key: value for key, value in options.items() if isinstance(value, str)}
                    sensible = whim.random() < 0.7
                    hints = await actor.autocomplete(
                        channel, name, option.display_name, "" if sensible else typed, **filled
                    )
                    options[option.display_name] = (
                        whim.choice(hints)["value"] if hints and sensible else typed
                    )
        await self._fill(actor, await actor.slash(channel, name, **options))
        for _ in range(whim.randrange(4)):
            await self.press(actor, channel)

    def _odd(self, option):
        whim, low, high = self.whim, option.min_value, option.max_value
        if option.choices:
            return whim.choice(option.choices).value
        if option.type is Kind.string:
            return whim.choice(WORDS)[: high or 6000]
        if option.type in (Kind.integer, Kind.number):
            low, high = -(2**53) + 1 if low is None else low, 2**53 - 1 if high is None else high
            return whim.choice([low, high, min(high, max(low, whim.randrange(8)))])
        among = {
            Kind.boolean: [True, False],
            Kind.user: self.people,
            Kind.role: [self.server.guild.default_role],
            Kind.attachment: [(whim.choice(["a.json", "a.txt"]), each) for each in FILES],
        }
        return whim.choice(among[option.type])

    async def press(self, actor, channel):
        """One of the latest messages' controls, or now and then an old one's."""
        messages = [each for each in channel.history(viewer=actor) if each.components]
        recent = messages if self.whim.random() < 0.15 else messages[-2:]
        offered = [(message, each) for message in recent for each in controls(message) if not each.disabled]
        offered = [pair for pair in offered if not _is_final(pair[1])]
        if not offered:
            return
        fresh = [pair for pair in offered if pair[1].custom_id.split(":")[1] not in self.pressed]
        await self._use(actor, *self.whim.choice(fresh or offered))

    async def press_every_kind(self):
        """One control of each kind that is on anyone's screen, however old, and whatever those lead to."""
        done = set()
        while left := [
            (actor, message, each)
            for actor in self.people
            for channel in self.channels
            for message in channel.history(viewer=actor)
            for each in controls(message)
            if not each.disabled and each.custom_id.split(":")[1] not in done and not _is_final(each)
        ]:
            actor, message, control = self.whim.choice(left)
            done.add(control.custom_id.split(":")[1])
            await self._use(actor, message, control)

    async def _use(self, actor, message, control):
        self.pressed.add(control.custom_id.split(":")[1])
        if isinstance(control, discord.Button):
            result = await actor.click(message, custom_id=control.custom_id)
        else:
            picks = self.whim.sample(
                control.options, self.whim.randint(control.min_values, control.max_values)
            )
            result = await actor.select(message, [each.value for each in picks], custom_id=control.custom_id)
        await self._fill(actor, result)

    async def _fill(self, actor, result):
        if result.modal:
            self.pressed.add(result.modal["custom_id"].split(":")[1])
            boxes = [row["component"] for row in result.modal["components"] if "component" in row]
            words = {
                box["custom_id"]: self.whim.choice(WORDS if self.whim.random() < 0.3 else "1234")[
                    : box.get("max_length") or 4000
                ]
                for box in boxes
                if box["type"] == 4
            }
            words |= {
                box["custom_id"]: [self.whim.choice(box["options"])["value"]]
                for box in boxes
                if box["type"] == 3
            }
            # Discord itself would not send a form whose boxes break their own limits.
            with suppress(simcord.SetupError):
                await actor.submit_modal(result, words)
