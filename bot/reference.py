"""The catalogue as a book: its topics, a search, and the reference page in the docs."""

from collections import defaultdict

from rules.core.catalogue import Rule, catalogue
from rules.core.names import fold

_SOURCES = {
    "published": "Published rule",
    "recalled": "Recalled from the published rules, not checked against them",
    "house": "House rule, not a published one",
}


def topics() -> dict[str, list[Rule]]:
    """Every rule under its topic, both in alphabetical order."""
    grouped = defaultdict(list)
    for rule in sorted(catalogue().values(), key=lambda rule: (fold(rule.topic), fold(rule.title))):
        grouped[rule.topic].append(rule)
    return dict(grouped)


def named(typed: str) -> list[Rule]:
    """The rule with exactly that id, or all those with exactly that title."""
    wanted, rules = fold(typed), catalogue().values()
    return [rule for rule in rules if fold(rule.id) == wanted] or [
        rule for rule in rules if fold(rule.title) == wanted
    ]


def search(typed: str) -> list[Rule]:
    """The rules whose title or id holds every word typed, best first."""
    wanted, words = fold(typed), [fold(word) for word in typed.split()]
    found = [
        rule
        for rule in catalogue().values()
        if all(word in fold(rule.title) or word in fold(rule.id) for word in words)
    ]

    def rank(rule: Rule) -> tuple[bool, bool, str]:
        title = fold(rule.title)
        return not title.startswith(wanted), wanted not in title, title

    return sorted(found, key=rank)


def notes(rule: Rule) -> list[tuple[str, str]]:
    """What follows a rule's summary, each with its label."""
    figures = ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in rule.figures.items())
    house = rule.house or ("" if rule.source == "house" else figures)
    return [(label, text) for label, text in (("Ruling", rule.ruling), ("House values", house)) if text]


def provenance(rule: Rule) -> str:
    mixed = rule.source != "house" and (rule.house or rule.figures)
    return _SOURCES[rule.source] + (", apart from the house values" if mixed else "")


def reference_page() -> str:
    """The markdown of ``docs/rules.md``."""
    blocks = [
        "# Rules reference",
        "Every rule that the bot applies, as `/rules` shows it. A *ruling* settles what the source leaves "
        "open. A *house value* is a figure chosen by this project.",
        "This page is generated from `rules/*/data/catalogue/` by `scripts/write-reference`.",
    ]
    for topic, rules in topics().items():
        blocks.append(f"## {topic}")
        for rule in rules:
            blocks += [f"### {rule.title}", rule.summary.strip()]
            blocks += [f"**{label}:** {text.strip()}" for label, text in notes(rule)]
            blocks.append(f"*{provenance(rule)}* · `{rule.id}`")
    return "\n\n".join(blocks) + "\n"
