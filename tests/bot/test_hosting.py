"""The real client's start-up, against a stand-in for Discord on loopback."""

import asyncio
import socket
import subprocess
import sys
from asyncio.subprocess import PIPE

import pytest
from aiohttp import web

from tests.support.browser import PATIENCE, bare_environment

TOKEN = "not.a-real_token"
USER = {"id": "42", "username": "GM", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": "42",
    "name": "GM",
    "description": "",
    "icon": None,
    "owner": USER,
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
}
PROGRAM = """
import sys, discord
discord.http.Route.BASE = sys.argv[1]
from bot.cli import main
sys.exit(main([]))
"""


def reply(body, status=200):
    async def handler(request):
        response = web.json_response(body, status=status)
        response.headers["Content-Type"] = "application/json"
        return response

    return handler


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
async def stand_in():
    runners = []

    async def serve(*routes):
        app = web.Application()
        app.add_routes(routes)
        runners.append(web.AppRunner(app))
        await runners[-1].setup()
        await web.TCPSite(runners[-1], "127.0.0.1", 0).start()
        return runners[-1].addresses[0][1]

    yield serve
    for runner in runners:
        await runner.cleanup()


@pytest.fixture
async def start(tmp_path):
    processes = []

    async def start(port):
        command = [sys.executable, "-c", PROGRAM, f"http://127.0.0.1:{port}"]
        environment = bare_environment(DISCORD_TOKEN=TOKEN)
        processes.append(
            await asyncio.create_subprocess_exec(
                *command, cwd=tmp_path, env=environment, stdout=PIPE, stderr=PIPE
            )
        )
        return processes[-1]

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def last_words(process):
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 1
    assert TOKEN.encode() not in errors
    (line,) = errors.decode().splitlines()
    return line


async def test_a_refused_token_is_one_line(stand_in, start):
    port = await stand_in(web.get("/users/@me", reply({"message": "401: Unauthorized"}, 401)))
    assert "refused DISCORD_TOKEN" in await last_words(await start(port))


async def test_a_blocked_connection_is_one_line(stand_in, start):
    port = await stand_in(web.get("/users/@me", reply({"message": "Blocked\nby a proxy"}, 403)))
    assert "(HTTP 403): Blocked by a proxy" in await last_words(await start(port))


async def test_an_unreachable_discord_is_one_line(closed_port, start):
    assert "Cannot reach Discord" in await last_words(await start(closed_port))


async def test_it_syncs_prints_its_invite_and_retries_a_dead_gateway(stand_in, start, closed_port):
    synced = []

    async def sync(request):
        synced.extend(command["name"] for command in await request.json())
        return await reply([])(request)

    gateway = {"url": f"ws://127.0.0.1:{closed_port}", "shards": 2, "session_start_limit": {}}
    port = await stand_in(
        web.get("/users/@me", reply(USER)),
        web.get("/oauth2/applications/@me", reply(APPLICATION)),
        web.get("/applications/42/commands", reply([])),
        web.put("/applications/42/commands", sync),
        web.get("/gateway/bot", reply(gateway)),
    )
    process = await start(port)
    invite = (await asyncio.wait_for(process.stdout.readline(), PATIENCE)).decode()
    assert "client_id=42&scope=bot+applications.commands&permissions=309237763072" in invite
    assert "roll" in synced
    assert b"Failed to connect" in await asyncio.wait_for(process.stderr.readline(), PATIENCE)
    process.terminate()
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 0
    assert b"Traceback" not in errors


def test_a_missing_playground_is_one_line(tmp_path):
    program = "import sys; sys.modules['simcord'] = None; from bot.cli import main; sys.exit(main([]))"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=bare_environment(), capture_output=True, text=True
    )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "playground is not installed" in line


@pytest.mark.parametrize("folder", ["a-file", "a\0name"])
def test_an_unusable_data_folder_is_one_line(tmp_path, folder):
    (tmp_path / "a-file").touch()
    (tmp_path / ".env").write_text(f"UNDERHIVE_DATA_DIR={folder}\n")
    done = subprocess.run(
        [sys.executable, "-m", "bot"], cwd=tmp_path, env=bare_environment(), capture_output=True, text=True
    )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "UNDERHIVE_DATA_DIR" in line
