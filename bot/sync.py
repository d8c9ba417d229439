"""Telling Discord about the slash commands, but only when they differ from the ones it has."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord.ext import commands

# What we define. Discord adds ids, versions and other fields of its own.
_FIELDS = (
    "type",
    "name",
    "description",
    "required",
    "autocomplete",
    "value",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "channel_types",
    "nsfw",
    "contexts",
    "integration_types",
)


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None, "Commands are synced after logging in."
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if not same_commands(ours, await bot.http.get_global_commands(bot.application_id)):
        await bot.tree.sync()


def same_commands(ours: Iterable[Mapping[str, Any]], theirs: Iterable[Mapping[str, Any]]) -> bool:
    return _by_name(ours) == _by_name(theirs)


def _by_name(definitions: Iterable[Mapping[str, Any]]) -> dict[tuple[str, int], dict[str, Any]]:
    return {(each["name"], each["type"]): _essence(each) for each in definitions}


def _essence(definition: Mapping[str, Any]) -> dict[str, Any]:
    """A command, option or choice. Discord omits false and empty fields, and sends permissions as text."""
    fields = {field: definition.get(field) for field in _FIELDS}
    kept = {field: value for field, value in fields.items() if value is not False and value not in (None, [])}
    kept["permissions"] = str(definition.get("default_member_permissions"))
    for nested in ("options", "choices"):
        kept[nested] = [_essence(each) for each in definition.get(nested) or ()]
    return kept
