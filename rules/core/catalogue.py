"""Every rule's title, summary and provenance, by id."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from rules.core.data import Frozen, read_folder
from rules.core.hooks import Hook

Source = Literal["published", "recalled", "house"]


class Rule(Frozen):
    id: str
    title: str
    topic: str
    """The heading it is listed under."""
    summary: str
    source: Source
    """Where its figures come from: seen in a source, remembered but unchecked, or chosen by this project."""
    ruling: str = ""
    """How the bot settles what the source leaves open."""
    house: str = ""
    """Which figures are house values, in a rule that is otherwise published or recalled."""
    figures: dict[str, float] = {}
    """House values that the code reads by name."""


DERIVED: Hook[[], list[Rule]] = Hook()
"""Entries that a game writes from its own data, such as weapon profiles."""


@cache
def catalogue() -> Mapping[str, Rule]:
    """The rules in ``data/catalogue`` of every game and faction, and the derived ones."""
    written = [
        Rule(id=rule_id, topic=file["topic"], **entry)
        for file in read_folder("catalogue")
        for rule_id, entry in file.items()
        if rule_id != "topic"
    ]
    rules: dict[str, Rule] = {}
    for rule in (*written, *(rule for derived in DERIVED.all() for rule in derived)):
        if rule.id in rules:
            raise ValueError(f"The rule {rule.id} is in the catalogue twice.")
        rules[rule.id] = rule
    return rules
