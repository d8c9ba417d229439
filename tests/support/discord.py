"""A server to play on, and the limits of Discord's that simcord does not check."""

import unicodedata
from dataclasses import dataclass

import discord
import simcord

MIB = 1024 * 1024


@dataclass
class Server:
    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    ann: simcord.MemberActor
    bob: simcord.MemberActor
    arbitrator: simcord.MemberActor
    """Has Manage Server."""

    def join(self, name):
        return self.guild.add_member(self.env.create_user(name))


def make_server(env):
    guild = env.create_guild()
    role = guild.create_role("Arbitrator", permissions=discord.Permissions(manage_guild=True))
    return Server(
        env,
        guild,
        guild.create_text_channel("table"),
        guild.add_member(env.create_user("ann")),
        guild.add_member(env.create_user("bob")),
        guild.add_member(env.create_user("arbitrator"), roles=[role]),
    )


def assert_fits(method, path, body, file_sizes=()):
    """One request to Discord."""
    assert len(file_sizes) <= 10, f"{len(file_sizes)} files in one message"
    assert max(file_sizes, default=0) <= 10 * MIB, "a file of more than 10 MiB"
    assert sum(file_sizes) <= 25 * MIB, "a request of more than 25 MiB"
    if method == "PUT" and path.endswith("/commands"):
        assert_commands_fit(body)
    elif isinstance(body, dict):
        if path.startswith("/channels/") and "name" in body:
            _assert_length(body["name"], 100, "thread name")
        message = body.get("data") or body
        _assert_choices_fit(message.get("choices", ()))
        for component in _walk(message.get("components") or ()):
            if component.get("emoji"):
                _assert_emoji(component["emoji"])


def assert_commands_fit(commands):
    assert len(commands) <= 100, f"{len(commands)} commands"
    for command in commands:
        size = _command_size(command, depth=1)
        assert size <= 8000, f"/{command['name']} has {size} characters"


def _command_size(node, depth):
    name, options, choices = node["name"], node.get("options", ()), node.get("choices", ())
    _assert_length(name, 32, "name")
    assert name == name.lower(), f"{name} is not in lower case"
    _assert_length(node["description"], 100, f"description of {name}")
    assert depth <= 4, f"{name} is nested too deep"
    assert len(options) <= 25, f"{name} has {len(options)} options or subcommands"
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True), f"{name} has a required option after an optional one"
    assert not (choices and node.get("autocomplete")), f"{name} has both choices and autocomplete"
    _assert_choices_fit(choices)
    own = len(name + node["description"]) + sum(len(f"{each['name']}{each['value']}") for each in choices)
    return own + sum(_command_size(option, depth + 1) for option in options)


def _assert_choices_fit(choices):
    assert len(choices) <= 25, f"{len(choices)} choices"
    for choice in choices:
        _assert_length(choice["name"], 100, "choice name")
        _assert_length(str(choice["value"]), 100, "choice value")


def _assert_length(text, limit, what):
    assert 1 <= len(text) <= limit, f"{what} has {len(text)} characters: {text!r}"


def _assert_emoji(emoji):
    """Python has no emoji table, so this catches words, codes and plain symbols but not every non-emoji."""
    name = emoji["name"]
    pictured = "\ufe0f" in name or unicodedata.east_asian_width(name[0]) == "W" or ord(name[0]) >= 0x1F1E6
    assert emoji.get("id") or (pictured and not name.isalnum()), f"{name!r} is not an emoji"


def _walk(components):
    for component in components:
        yield component
        single = [component[key] for key in ("accessory", "component") if key in component]
        yield from _walk([*component.get("components", ()), *component.get("options", ()), *single])


def assert_all_answered(env):
    """No interaction was ignored or left "thinking"."""
    for interaction in env.backend.interactions.values():
        what = interaction.command_name or f"a control on message {interaction.source_message_id}"
        assert interaction.responded, f"{what} was never acknowledged"
        waiting = interaction.message_id in env.backend.messages.get(interaction.channel_id, {})
        assert not (interaction.loading and waiting), f"{what} was left thinking"
