import re

import discord
import pytest
from discord import app_commands

from bot.ui.replies import tell
from rules.core.errors import RefusalError


async def run(server, callback):
    async def probe(interaction: discord.Interaction):
        await callback(interaction)

    tree = server.env.bot.tree
    tree.add_command(app_commands.Command(name="probe", description="A test.", callback=probe))
    await tree.sync()
    return await server.ann.slash(server.channel, "probe")


def seen_by(server, member):
    return [message.content for message in server.channel.history(viewer=member)]


@pytest.mark.parametrize("deferral", [None, {"ephemeral": True}, {"ephemeral": False}])
async def test_a_refusal_is_private_plain_text_and_no_error(server, deferral):
    async def refuse(interaction):
        if deferral:
            await interaction.response.defer(**deferral)
        raise RefusalError('*Vex* runs 8".')

    await run(server, refuse)
    assert seen_by(server, server.ann) == ['\\*Vex\\* runs 8".']
    assert seen_by(server, server.bob) == []
    assert server.env.errors == []


async def test_telling_leaves_a_finished_public_answer_alone(server):
    async def answer_then_tell(interaction):
        await interaction.response.defer()
        await interaction.original_response()
        await interaction.edit_original_response(content="For all")
        await tell(interaction, "For you")

    await run(server, answer_then_tell)
    assert seen_by(server, server.ann) == ["For all", "For you"]
    assert seen_by(server, server.bob) == ["For all"]


@pytest.mark.parametrize("deferral", [None, {"ephemeral": True}, {"ephemeral": False}])
async def test_a_long_answer_arrives_whole(server, deferral):
    text = "\n".join(f"Line {number} of the log" for number in range(300))

    async def tell_it(interaction):
        if deferral:
            await interaction.response.defer(**deferral)
        await tell(interaction, text)

    await run(server, tell_it)
    assert "\n".join(seen_by(server, server.ann)) == text
    assert seen_by(server, server.bob) == []


@pytest.mark.faults
async def test_a_fault_is_logged_under_the_reference_that_the_player_gets(server, caplog):
    async def fail(interaction):
        raise KeyError("secret seed")

    result = await run(server, fail)
    assert result.response.ephemeral
    assert "secret seed" not in result.response.content
    assert re.search(r"`(\w+)`", result.response.content)[1] in caplog.text
    assert "secret seed" in caplog.text
    assert [type(error.original) for error in server.env.errors] == [KeyError]


@pytest.mark.faults
async def test_a_refusal_that_discord_drops_is_only_a_warning(server, caplog):
    async def refuse(interaction):
        raise RefusalError("No.")

    server.env.inject_error("POST", "/interactions/*")
    await run(server, refuse)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
