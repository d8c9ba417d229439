"""Base models, and the TOML files that games and factions ship."""

import importlib
import pkgutil
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict

import rules


class Frozen(BaseModel):
    """A value that never changes. A misspelt key in its source is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Record(BaseModel):
    """Part of a saved state, changed in place as play goes on."""

    model_config = ConfigDict(extra="forbid")


@cache
def packs() -> tuple[str, ...]:
    """Every package under ``rules`` with a ``data`` folder, imported whole so that its hooks are in place."""
    found = sorted(
        module.name
        for module in pkgutil.iter_modules(rules.__path__)
        if module.ispkg and (files(rules) / module.name / "data").is_dir()
    )
    for name in found:
        package = importlib.import_module(f"rules.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"rules.{name}."):
            importlib.import_module(module.name)
    return tuple(found)


def read_folder(folder: str, game: str = "") -> list[dict[str, Any]]:
    """The TOML files in ``data/<folder>`` of every game and faction, in a fixed order.

    With a game: only the core's, its own, and those of packages that add to it in ``data/<game>``.
    """
    places = (
        files(rules) / pack / "data" / folder
        for pack in packs()
        if pack in ("core", game) or not game or (files(rules) / pack / "data" / game).is_dir()
    )
    return [
        tomllib.loads(file.read_text(encoding="utf-8"))
        for place in places
        if place.is_dir()
        for file in sorted(place.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    ]


def read_sections(folder: str) -> dict[str, dict[str, Any]]:
    """Those files as one: each adds entries to the same sections."""
    sections: dict[str, dict[str, Any]] = {}
    for file in read_folder(folder):
        for section, entries in file.items():
            known = sections.setdefault(section, {})
            if twice := known.keys() & entries.keys():
                raise ValueError(f"Defined twice under {section}: {', '.join(sorted(twice))}.")
            known.update(entries)
    return sections
