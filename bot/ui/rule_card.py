"""One rule of the catalogue, as a player reads it."""

from bot.ui.text import plain
from rules.core.catalogue import Rule

SOURCES = {
    "published": "Published rule",
    "recalled": "Recalled from the published rules, not checked against them",
    "house": "House rule, not a published one",
}


def rule_text(rule: Rule) -> str:
    """Its title, summary, ruling, house values and provenance, in markdown."""
    lines = [f"**{plain(rule.title)}**", plain(rule.summary)]
    if rule.ruling:
        lines.append(f"**Ruling:** {plain(rule.ruling)}")
    if rule.house:
        lines.append(f"**House values:** {plain(rule.house)}")
    source = SOURCES[rule.source]
    if rule.house and rule.source != "house":
        source += ", apart from the house values"
    return "\n".join([*lines, f"-# {source} · `{rule.id}`"])
