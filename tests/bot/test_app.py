import copy

import discord
import pytest
from discord import app_commands

from bot.sync import same_commands
from tests.support.discord import MIB, assert_all_answered, assert_commands_fit, assert_fits


def definitions(bot):
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def syncs(env):
    return sum(
        request.method == "PUT" and request.path.endswith("/commands") for request in env.http_requests
    )


async def test_it_asks_for_nothing_privileged_and_pings_nobody(simcord_env):
    assert simcord_env.bot.intents == discord.Intents(guilds=True)
    assert simcord_env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_the_command_tree_fits_discord(simcord_env):
    commands = definitions(simcord_env.bot)
    assert {"help", "roll", "rules"} <= {command["name"] for command in commands}
    assert_commands_fit(commands)


async def test_every_command_and_option_is_described_in_full(simcord_env):
    """discord.py cuts a long docstring, and fills in a missing description, with an ellipsis."""
    commands = list(simcord_env.bot.tree.walk_commands())
    options = [option for command in commands for option in getattr(command, "parameters", ())]
    assert [each.name for each in commands + options if each.description.endswith("…")] == []


async def test_commands_are_synced_only_when_discord_has_others(simcord_env, make_bot):
    await simcord_env.restart_bot(make_bot())
    assert syncs(simcord_env) == 1
    simcord_env.backend.commands[None]["roll", 1]["options"].pop()
    await simcord_env.restart_bot(make_bot())
    assert syncs(simcord_env) == 2


OURS = {
    "name": "x",
    "type": 1,
    "description": "X.",
    "nsfw": False,
    "default_member_permissions": 32,
    "options": [{"name": "n", "type": 4, "description": "N.", "required": False, "min_value": 0}],
}
THEIRS = {
    "id": "1",
    "version": "2",
    "name": "x",
    "type": 1,
    "description": "X.",
    "default_member_permissions": "32",
    "options": [{"name": "n", "type": 4, "description": "N.", "min_value": 0}],
}


def test_discords_way_of_writing_a_command_is_no_change():
    assert same_commands([OURS], [THEIRS])
    assert not same_commands([OURS], [THEIRS, {**THEIRS, "name": "retired"}])
    assert not same_commands([{**OURS, "default_member_permissions": None}], [THEIRS])


@pytest.mark.parametrize(
    "change", [{"min_value": None}, {"required": True}, {"choices": [{"name": "a", "value": 1}]}]
)
def test_a_changed_option_is_a_change(change):
    ours = copy.deepcopy(OURS)
    ours["options"][0].update(change)
    assert not same_commands([ours], [THEIRS])


def command(**fields):
    return {"name": "x", "description": "X.", **fields}


def choices(count, length=1):
    return [{"name": "n" * length, "value": "v" * length}] * count


def button(emoji):
    return {"components": [{"components": [{"emoji": {"name": emoji}}]}]}


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        (("PUT", "/commands", [command(options=[command()] * 26)]), "26 options"),
        (("PUT", "/commands", [command(options=[command(choices=choices(25, 100))] * 2)]), "characters"),
        (("PUT", "/commands", [command(description="d" * 101)]), "description of x"),
        (("POST", "/interactions/1", {"data": {"choices": choices(26)}}), "26 choices"),
        (("POST", "/interactions/1", {"data": {"choices": choices(1, 101)}}), "choice name"),
        (("POST", "/channels/1/threads", {"name": "n" * 101}), "thread name"),
        (("POST", "/channels/1/messages", button("→")), "not an emoji"),
        (("POST", "/channels/1/messages", {}, [1] * 11), "11 files"),
        (("POST", "/channels/1/messages", {}, [11 * MIB]), "10 MiB"),
    ],
)
def test_the_limit_checks_can_fail(sent, complaint):
    with pytest.raises(AssertionError, match=complaint):
        assert_fits(*sent)


@pytest.mark.faults
@pytest.mark.parametrize(("defers", "complaint"), [(False, "never acknowledged"), (True, "left thinking")])
async def test_the_check_for_silence_can_fail(server, defers, complaint):
    @app_commands.command(description="A test.")
    async def silent(interaction: discord.Interaction):
        if defers:
            await interaction.response.defer()

    server.env.bot.tree.add_command(silent)
    await server.env.bot.tree.sync()
    await server.ann.slash(server.channel, "silent")
    with pytest.raises(AssertionError, match=complaint):
        assert_all_answered(server.env)
