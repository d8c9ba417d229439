"""Where factions plug into classic Necromunda. Each function returns ``None`` when it does not apply."""

from typing import NamedTuple

from rules.classic.battle import Battle, Hit, Shot
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Move, Weapon
from rules.core.events import Modifier
from rules.core.hooks import Hook
from rules.core.house import House
from rules.core.paths import Mobility


class Save(NamedTuple):
    """A saving throw that no modifier affects."""

    rule: str
    name: str
    needs: int
    before_armour: bool = False
    also: tuple[str, ...] = ()


class Gait(NamedTuple):
    """A way of getting about."""

    mobility: Mobility
    rule: str = ""
    busy: str = ""
    """If set, using it forfeits his shot for this reason, and he uses it only when he must."""


class Volley(NamedTuple):
    """A shooting attack that is over."""

    shooter: Fighter
    aimed_at: list[Fighter]
    struck: list[Fighter]
    injured: list[Fighter]


class Bottle(NamedTuple):
    """Whether a side must roll to bottle, and under which rule."""

    required: bool
    rule: str


HIT_MODIFIER: Hook[[Battle, Shot], Modifier] = Hook()
SCORE_MODIFIER: Hook[[Battle, Fighter, Fighter], Modifier] = Hook()
"""To the combat score of the first fighter against the second."""
PARRY: Hook[[Fighter], str] = Hook()
"""A rule that gives him one parry."""
SPECIAL_HIT: Hook[[Battle, Hit], bool] = Hook()
"""Resolves a hit in place of wounds, saves and injuries."""
SPECIAL_ODDS: Hook[[Battle, Hit], float] = Hook()
"""The chance that such a hit harms its target."""
SAVE: Hook[[Battle, Hit], Save] = Hook()
AFTER_SAVE: Hook[[Battle, Hit, Save], None] = Hook()
AFTER_VOLLEY: Hook[[Battle, Volley], None] = Hook()
ORDERED_SHOT: Hook[[Battle, Fighter, Weapon, Mode], None] = Hook()
"""He has fired this in his own shooting phase."""
FELLED: Hook[[Battle, Fighter], None] = Hook()
"""He has just gone down or out of action."""

GAIT: Hook[[Fighter, Mobility], Gait] = Hook()
"""Another way to move, given how he moves on foot."""
STEP: Hook[[Battle, Fighter, Move], None] = Hook()
"""He has just reached ``move.steps[move.done]``."""
DANGER: Hook[[Battle, Fighter], float] = Hook()
"""How near an enemy may come to this model before something happens, for the map and the bot."""
CAMOUFLAGE: Hook[[Battle, Fighter], str] = Hook()
"""A rule that lets him be hidden in plain view."""

START_OF_TURN: Hook[[Battle], None] = Hook()
END_OF_MOVEMENT: Hook[[Battle], None] = Hook()
AFTER_COMBAT: Hook[[Battle, list[Fighter]], None] = Hook()
"""The hand-to-hand phase is over, and these began it in a combat."""
TAKE_STOCK: Hook[[Battle], None] = Hook()
"""An action or a phase is over. What is logged here interrupts no move."""
BOTTLE: Hook[[Battle, int], Bottle] = Hook()
ESCAPES_ALONE: Hook[[Fighter], str] = Hook()
"""A rule that lets him test to escape pinning with no friend near."""
STAND_IN_LEADER: Hook[[Battle, int], str] = Hook()
"""A rule under which a side's best Leadership does the leader's part."""
NO_EXPERIENCE: Hook[[Fighter], str] = Hook()
ENLISTED: Hook[[Fighter, House], None] = Hook()
"""He has just been made from his roster."""
