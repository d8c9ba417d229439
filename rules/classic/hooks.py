"""Where factions plug into classic Necromunda. Each function returns ``None`` when it does not apply."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rules.classic.battle import Battle, Hit, Shot
from rules.classic.profiles import Mode
from rules.classic.state import Fighter, Move, SetupStep, Weapon
from rules.core.engine import Action, Option, Question
from rules.core.events import Modifier
from rules.core.hooks import Hook
from rules.core.house import House
from rules.core.paths import Mobility
from rules.core.pointing import Words
from rules.core.scene import Scene

if TYPE_CHECKING:
    from rules.classic.actions import Special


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


class Aim(NamedTuple):
    """A way to aim at one part of a target. A shot so aimed has the rule among its mode's."""

    rule: str
    label: str


@dataclass
class Drawing:
    """A map being made. Each faction in turn may replace its scene."""

    scene: Scene
    selected: Fighter | None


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
SETUP: Hook[[Battle], list[SetupStep]] = Hook()
"""Steps that come before the scenario's own."""
PLACED: Hook[[Battle, list[Fighter]], None] = Hook()
"""These have just been set up together."""
TURN_OPENED: Hook[[Battle], None] = Hook()
"""The tests that start a turn are over, and no order has been given yet."""
BEFORE_COMBAT: Hook[[Battle], None] = Hook()
"""A hand-to-hand phase with somebody to fight in it is beginning."""
AFTER_ROUND: Hook[[Battle, Fighter, list[int]], None] = Hook()
"""He has fought a round with these attack dice."""
BATTLE_OVER: Hook[[Battle], None] = Hook()
"""It has a result, and the rewards are still to come."""
HELPED_UP: Hook[[Battle, Fighter], str] = Hook()
"""A rule under which a friend is near enough for him to test to escape pinning."""
TRADE: Hook[[list[Hit]], Hit] = Hook()
"""One hit that the winner of a round may deal in place of these. Its first modifier names it."""
WOUNDED: Hook[[Battle, Hit, int], bool] = Hook()
"""Resolves an unsaved wound, given its die, in place of damage and injuries."""
DISARMED: Hook[[Battle, Fighter, Weapon], None] = Hook()
NOISY: Hook[[Weapon], bool] = Hook()
"""Whether sentries may hear a fight with it."""

OPTIONS: Hook[[Battle, Fighter], list[Option]] = Hook()
"""A faction's own orders for him, in the movement or the shooting phase."""
COMMAND: "Hook[[Battle, Fighter, Special], bool]" = Hook()
"""Carries out such an order. A refusal must come before any change or roll."""
ANSWER: Hook[[Battle, Question, str], bool] = Hook()
"""Takes the answer to a question that such an order asked."""
MAP: Hook[[Battle, Drawing], None] = Hook()
STATUS: Hook[[Battle, Fighter], str] = Hook()
"""A few words on how he stands, for lists."""
CARD: Hook[[Battle, Fighter], str] = Hook()

# The rest are asked only about a fighter who is mounted.
SHARED_HIT: Hook[[Battle, Hit], bool] = Hook()
"""Resolves a hit that might strike his mount, or another on it."""
SHARED_ODDS: Hook[[Battle, Hit], float] = Hook()
AIMS: Hook[[Weapon, Mode, Fighter], Aim] = Hook()
"""A way to aim that weapon at him."""
MOUNTED_FIRE: Hook[[Fighter, Weapon], str] = Hook()
"""Why he cannot fire that weapon, as a sentence."""
MOUNTED_AIM: Hook[[Shot], list[Modifier]] = Hook()
"""To his own shot."""
MOUNTED_STRENGTH: Hook[[Fighter], list[Modifier]] = Hook()
"""To his own Strength in hand-to-hand."""
MOUNTED_TYPED: Hook[[Battle, Fighter, str, Words], list[Action]] = Hook()
"""What a typed verb means for him."""
GOES_FIRST: Hook[[Battle, Fighter], bool] = Hook()
"""Whether he may have an attack that must be made with the charges."""
FENDS_OFF: Hook[[Battle, Fighter, Fighter], bool] = Hook()
"""The first has charged him. True if that comes to no combat."""
FENDING_ODDS: Hook[[Fighter, Fighter], float] = Hook()
"""The chance of that, and of the charger being hit for his pains."""
CARRIED_OFF: Hook[[Battle, Fighter, float, str], None] = Hook()
"""He must fall back up to so far, under that rule."""
