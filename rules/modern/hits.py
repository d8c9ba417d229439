"""A hit, with all that its resolution needs to know."""

from dataclasses import dataclass
from typing import Literal

from rules.core.events import Modifier
from rules.core.geometry import Point
from rules.core.sight import Cover
from rules.modern.profiles import Mode
from rules.modern.state import Fighter


@dataclass(slots=True)
class Hit:
    target: Fighter
    mode: Mode
    strength: int
    kind: Literal["shot", "area", "close", "mishap", "fall"]
    """``area`` is a blast or a template."""
    rule: str
    """The weapon, or whatever else did it."""
    attacker: Fighter | None = None
    origin: Point | None = None
    """Where it comes from: the attacker, or the centre of a blast."""
    die: int | None = None
    """The natural hit roll, if there was one."""
    bonus: int = 0
    """What was added to that roll."""
    short: bool = False
    cover: Cover = Cover.NONE
    """From the origin of a blast or template."""
    again: bool = False
    """The same attack has already hit this target, and has pinned or pushed him if it could."""
    modifiers: tuple[Modifier, ...] = ()
    """What made its Strength what it is."""
    front: bool = False
    """It comes from the target's front arc, as he stood before the attack could put him prone."""

    def has(self, trait: str) -> bool:
        return trait in self.mode.traits
