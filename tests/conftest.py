"""Every simcord test gets a real bot on real SQLite files, and fails if that bot misbehaves on the side."""

import io
import logging
import random
import secrets

import pytest
import simcord
from simcord.http import router

from bot.app import create_bot

pytest.register_assert_rewrite("tests.support")

from tests.support.discord import assert_all_answered, assert_fits, make_server  # noqa: E402

# Otherwise simcord idles for 50 ms after most interactions.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
# No test is timed, and a busy machine can take longer than the usual 5 s over a whole battle.
simcord.Env.__init__.__kwdefaults__["settle_timeout"] = 120


@pytest.fixture
async def make_bot(tmp_path):
    """Bots that share one data folder. To restart: ``await env.restart_bot(make_bot())``."""
    bots = []

    def make(**options):
        bots.append(create_bot(tmp_path / "data", **options))
        return bots[-1]

    yield make
    for bot in bots:
        await bot.close()


@pytest.fixture
def seeded(monkeypatch):
    """The same seeds and keys on every run."""
    whim = random.Random(1)
    monkeypatch.setattr(secrets, "token_hex", lambda size: whim.randbytes(size).hex())


@pytest.fixture
def simcord_bot(make_bot):
    return make_bot()


@pytest.fixture
async def server(simcord_env):
    return make_server(simcord_env)


@pytest.fixture(autouse=True)
def _watch_the_bot(request, monkeypatch, caplog):
    """Requests fit Discord's limits. Unless marked ``faults``, all is answered and no error is logged.

    The log matters because discord.py swallows errors in autocomplete and in persistent buttons.
    """
    if "simcord_env" not in request.fixturenames:
        yield
        return
    sent = []
    dispatch = router.dispatch

    def record(backend, method, path, *, json=None, files=(), **rest):
        sent.append((method, path, json, [_size(file.fp) for file in files]))
        return dispatch(backend, method, path, json=json, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", record)
    env = request.getfixturevalue("simcord_env")
    yield
    for each in sent:
        assert_fits(*each)
    if not request.node.get_closest_marker("faults"):
        records = caplog.get_records("setup") + caplog.get_records("call")
        faults = [logging.Formatter().format(each) for each in records if each.levelno >= logging.ERROR]
        assert not faults, "\n".join(faults)
        assert_all_answered(env)


def _size(stream):
    start = stream.tell()
    size = stream.seek(0, io.SEEK_END) - start
    stream.seek(start)
    return size
