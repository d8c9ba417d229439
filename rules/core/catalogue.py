"""Every rule's title, summary and provenance, by id."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from rules.core.data import Frozen, read_folder


class Rule(Frozen):
    id: str
    title: str
    topic: str
    """The heading it is listed under."""
    summary: str
    source: Literal["published", "recalled", "house"]
    """Where its figures come from: seen in a source, remembered but unchecked, or chosen by this project."""
    ruling: str = ""
    """How the bot settles what the source leaves open."""
    house: str = ""
    """Which figures are house values, in a rule that is otherwise published or recalled."""
    figures: dict[str, float] = {}
    """House values that the code reads by name."""


@cache
def catalogue() -> Mapping[str, Rule]:
    """The rules in ``data/catalogue`` of every game and faction."""
    rules: dict[str, Rule] = {}
    for file in read_folder("catalogue"):
        topic = file.pop("topic")
        for rule_id, entry in file.items():
            if rule_id in rules:
                raise ValueError(f"The rule {rule_id} is in the catalogue twice.")
            rules[rule_id] = Rule(id=rule_id, topic=topic, **entry)
    return rules
