"""Running the bot until it is stopped: on Discord if there is a token, otherwise in the playground."""

import asyncio
import logging
import signal
from collections.abc import Awaitable
from contextlib import suppress

import aiohttp
import discord

from bot.app import PERMISSIONS, create_bot
from bot.settings import Settings, StartError, check_folder
from bot.tuning import tune


def host(settings: Settings) -> None:
    check_folder(settings.data_dir)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        job: Awaitable[None]
        if settings.token:
            job = _connect(settings.token.get_secret_value(), settings)
        else:
            job = _playground(settings)
        # Logging starts only now, because importing simcord logs a false alarm about intents.
        handler = logging.StreamHandler()
        handler.setFormatter(Discreet(settings.token.get_secret_value() if settings.token else ""))
        logging.basicConfig(level=logging.WARNING, handlers=[handler])
        logging.getLogger("discord.shard").addFilter(_without_traceback)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        asyncio.run(_until_stopped(job))


class Discreet(logging.Formatter):
    """It keeps the token out of every line and traceback, whichever library wrote it."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _without(self._token, super().format(record))


def _without(token: str, text: str) -> str:
    return text.replace(token, "[token]") if token else text


def _without_traceback(record: logging.LogRecord) -> bool:
    """A lost connection, which discord.py retries by itself, is one line in the log."""
    record.exc_info = None
    return True


async def _until_stopped(job: Awaitable[None]) -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no signal handlers, but Ctrl-C works without one.
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, _cancel_once, task)
    await job


def _cancel_once(task: asyncio.Task[None]) -> None:
    """A second signal must not cut short the closing of the files."""
    if not task.cancelling():
        task.cancel()


def _playground(settings: Settings) -> Awaitable[None]:
    print("No DISCORD_TOKEN is set, so this is the playground: the same bot, without Discord.", flush=True)
    try:
        from bot.playground import open_playground
    except ModuleNotFoundError as error:
        raise StartError(
            f"The playground is not installed ({error.name} is missing). "
            'Run scripts/start, or pip install ".[playground]" in the project\'s folder.'
        ) from None
    return open_playground(settings.data_dir / "playground", settings.playground_port)


async def _connect(token: str, settings: Settings) -> None:
    try:
        async with create_bot(
            settings.data_dir, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        ) as bot:
            await bot.login(token)
            assert bot.application_id is not None
            invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
            print(f"Logged in as {bot.user}. Add it to a server: {invite}", flush=True)
            tune()
            await bot.connect()
    except discord.LoginFailure:
        raise StartError(
            "Discord refused DISCORD_TOKEN. Copy a new one from the Bot page of the Developer Portal."
        ) from None
    except discord.HTTPException as error:
        reason = " ".join(_without(token, error.text).split())[:200]
        raise StartError(f"Discord would not start the bot (HTTP {error.status}): {reason}") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise StartError(f"Cannot reach Discord: {str(error) or 'it did not answer in time'}") from None
