from pathlib import Path

from bot.command_reference import commands_page
from bot.reference import reference_page


def test_the_rules_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    current = page.read_text(encoding="utf-8") == reference_page()
    assert current, "Run scripts/write-reference."


def test_the_commands_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "commands.md"
    current = page.read_text(encoding="utf-8") == commands_page()
    assert current, "Run scripts/write-reference."
