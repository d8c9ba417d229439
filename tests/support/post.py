"""A clock that a test moves by hand, and what the bot's pings said."""

from dataclasses import dataclass
from datetime import UTC, datetime

import discord

HOUR = 3600
MONDAY_NOON = int(datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp())


@dataclass
class Clock:
    now: float = MONDAY_NOON

    def __call__(self):
        return self.now

    async def wait(self, env, hours):
        """Let the time go by with the bot running, half an hour at a time."""
        end = self.now + round(hours * HOUR)
        while self.now < end:
            self.now = min(end, self.now + HOUR // 2)
            await env.bot.timers.catch_up()
        await env.settle()


class Ears:
    """Each call gives the pings since the last, as the member's id and the message's text."""

    def __init__(self, env):
        self.env, self.since = env, len(env.http_requests)

    def __call__(self, *, silent=False):
        requests, self.since = self.env.http_requests[self.since :], len(self.env.http_requests)
        bodies = [each.json for each in requests if isinstance(each.json, dict)]
        assert not any(body.get("allowed_mentions", {}).get("parse") for body in bodies)
        return [
            (int(user), body["content"])
            for body in bodies
            if discord.MessageFlags._from_value(body.get("flags", 0)).silent == silent
            for user in body.get("allowed_mentions", {}).get("users", ())
        ]

    def who(self):
        return [user for user, _ in self()]
