"""Frag traps."""

from rules.core.engine import NEUTRAL
from rules.modern.areas import burst
from rules.modern.battle import Battle
from rules.modern.hits import Hit
from rules.modern.profiles import Mode
from rules.modern.state import Fighter

RULE = "modern.frag-trap"
TRAP_RANGE = 2
_FRAG = Mode(strength=3, blast=5, traits=("blast", "knockback"))


def disturb(battle: Battle, fighter: Fighter, trap: Fighter) -> bool:
    """Someone has come near. True if it explodes."""
    die = battle.dice.d6()
    outcome = "It explodes." if die >= 4 else "A dud." if die == 1 else "Nothing yet."
    battle.log(RULE, f"{fighter.name} is near a frag trap: rolls {die}. {outcome}")
    if die == 1:
        trap.condition = "out"
    elif die >= 4:
        _explode(battle, trap)
    return die >= 4


def shot_trap(battle: Battle, trap: Fighter) -> None:
    die = battle.dice.d6()
    outcome = "It is wrecked." if die >= 5 else "It explodes." if die >= 3 else "Nothing happens."
    battle.log(RULE, f"The frag trap is hit: rolls {die}. {outcome}")
    if die >= 5:
        trap.condition = "out"
    elif die >= 3:
        _explode(battle, trap)


def _explode(battle: Battle, trap: Fighter) -> None:
    trap.condition = "out"
    burst(
        battle, trap.at, _FRAG, NEUTRAL, lambda victim: Hit(victim, _FRAG, _FRAG.strength or 0, "area", RULE)
    )
