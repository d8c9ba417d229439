"""What the bot does on a server with nobody asking."""

import logging
from contextlib import suppress

from bot.app import UnderhiveBot
from bot.post import firing, timers
from bot.ui.battle.controls import Errand, member_of
from bot.ui.battle.publish import publish
from rules.core.errors import RefusalError

log = logging.getLogger(__name__)


async def run_timers(bot: UnderhiveBot, guild_id: int) -> None:
    errand = Errand(bot, guild_id)
    itself = member_of(errand)
    async with bot.storage.read(guild_id) as db:
        overdue = await timers.overdue(db)
    # Posts come last, since firing a wait makes the same battle's post needless.
    for timer in sorted(overdue, key=lambda each: each.kind == "post"):
        try:
            if await firing.fire(itself, timer, bot.timers.started_at):
                # Discord's refusal is logged already, and the post has a timer of its own.
                with suppress(RefusalError):
                    await publish(errand, timer.battle_id)
        except Exception:
            log.exception("A timer of battle %s in server %s failed", timer.battle_id, guild_id)
            await firing.put_off(itself, timer)
