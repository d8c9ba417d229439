from pathlib import Path

from bot.reference import reference_page


def test_the_rules_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    current = page.read_text(encoding="utf-8") == reference_page()
    assert current, "Run scripts/write-reference."
