"""One rule of the catalogue, as a player reads it."""

from bot.reference import notes, provenance
from bot.ui.text import plain
from rules.core.catalogue import Rule


def rule_text(rule: Rule) -> str:
    """Its title, summary, ruling, house values and provenance, in markdown."""
    return "\n".join(
        [
            f"**{plain(rule.title)}**",
            plain(rule.summary.strip()),
            *(f"**{label}:** {plain(text.strip())}" for label, text in notes(rule)),
            f"-# {provenance(rule)} · `{rule.id}`",
        ]
    )
