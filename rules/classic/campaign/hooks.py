"""Where a faction plugs into every gang's campaign, as one must whose goods can change hands.

What concerns only its own gangs belongs in its ``Ways``. A function that does not apply returns ``None``.
"""

from collections.abc import Mapping

from rules.classic.campaign.records import Bout, Desk, Gang, Item, Member, Task
from rules.classic.state import Fighter
from rules.core.hooks import Hook
from rules.core.house import House
from rules.core.menus import Node

CANNOT_CARRY: Hook[[Gang, Member | None, Item, House], str] = Hook()
"""Why it cannot go to that fighter or the stash."""
ITEM_DETAIL: Hook[[Item], str] = Hook()
"""What follows its name."""
FIELDED: Hook[[Gang, Member, Item, House], list[str]] = Hook()
"""The traits that an item gives him in battle, in place of its own."""
SKILL_TABLE: Hook[[Gang, Member], str] = Hook()
"""One that is open to him besides his faction's."""

MENU: Hook[[Desk, Gang], list[Node]] = Hook()
CARD_LINES: Hook[[Gang, House], list[str]] = Hook()
CHECK: Hook[[Gang], None] = Hook()
"""Raises ValueError if an imported gang's records are not what this faction keeps."""

BEFORE_SCENARIO: Hook[[Gang, Gang], list[Task]] = Hook()
"""A match's steps for the first gang, which may settle the scenario before it is rolled."""
REPORT_STEP: Hook[[], str] = Hook()
"""A step that a table report takes for each side, which is its task's member."""
REPORTED: Hook[[list[Fighter]], dict[str, list[str]]] = Hook()
"""What it found out about one side's fighters: a label and names, for the summary."""
DECIDED: Hook[[Desk, Bout], None] = Hook()
"""A match has its result, even if it was a walkover."""
FOUGHT: Hook[[Desk, Bout, Gang, Mapping[int, Fighter]], list[Task]] = Hook()
"""A battle is over, with the gang's fighters by member. The steps come straight after its injuries."""
PAID: Hook[[Gang], list[Task]] = Hook()
"""Steps for when it has had its income."""
