import asyncio
import re
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import discord
import simcord

from bot.playground import open_playground
from tests.support.browser import bare_environment, browse, playground


async def test_rolling_in_a_browser(tmp_path):
    async with playground(tmp_path) as url, browse(url) as page:
        assert "/battle tutorial" in await page.last_message()
        await page.slash("roll", dice="2d6 x 10")
        first, second, total = re.search(r"\[(\d), (\d)\] × 10 → (\d+)", await page.last_message()).groups()
        assert int(total) == (int(first) + int(second)) * 10

        await page.slash("roll", dice="d66", private=True)
        assert "D66" in await page.last_message()
        await page.view_as("Player Two")
        assert "2D6 × 10" in await page.last_message()

        await page.slash("roll", dice="# **big** @everyone :smile: [a](https://b.example)")
        shown = (await page.last_message()).replace("\u200b", "")
        assert '"# **big** @everyone :smile: [a](https://b.example)"' in shown


async def test_it_stops_cleanly_on_sigterm(tmp_path):
    async with playground(tmp_path, stop=signal.SIGTERM) as url:
        assert url.startswith("http://127.0.0.1:")


async def visit(data_dir, monkeypatch, look):
    """Run the playground with ``look`` in the place of the browser."""
    seen = []

    @asynccontextmanager
    async def preview(env, channel, viewers, **_):
        seen.append(await look(env, channel, viewers))
        yield type("Closed", (), {"url": "", "wait_closed": lambda: asyncio.sleep(0)})

    monkeypatch.setattr(simcord.Env, "preview", preview)
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    await open_playground(data_dir, 0)
    return seen[0]


async def test_a_second_run_has_the_same_people_and_data_and_its_commands(tmp_path, monkeypatch):
    async def look(env, channel, viewers):
        async with env.bot.storage.write(env.guild.id) as db:
            await db.execute("CREATE TABLE IF NOT EXISTS visits (id INTEGER PRIMARY KEY)")
            visits = (await db.execute("INSERT INTO visits DEFAULT VALUES")).lastrowid
        roll = await viewers[0].slash(channel, "roll", dice="D6")
        return visits, [env.guild.id, channel.id, *(viewer.id for viewer in viewers)], roll.response.id

    first, second = await visit(tmp_path, monkeypatch, look), await visit(tmp_path, monkeypatch, look)
    assert (first[0], second[0]) == (1, 2)
    # Saved playgrounds hold these ids, so they must outlive an upgrade too.
    assert first[1] == second[1] == [1456074443980800000 + offset for offset in (2, 5, 7, 8, 9)]
    assert first[2] < second[2]


async def test_only_the_arbitrator_manages_the_server_and_there_are_no_threads(tmp_path, monkeypatch):
    async def look(env, channel, viewers):
        granted = [env.backend.compute_permissions(env.guild.id, viewer.id) for viewer in viewers]
        return [discord.Permissions(value).manage_guild for value in granted], env.bot.use_threads

    assert await visit(tmp_path, monkeypatch, look) == ([False, False, True], False)


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        environment = bare_environment(UNDERHIVE_PLAYGROUND_PORT=port)
        done = subprocess.run(
            [sys.executable, "-m", "bot"], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
    assert done.returncode == 1
    assert "No DISCORD_TOKEN" in done.stdout
    (line,) = done.stderr.splitlines()
    assert port in line
