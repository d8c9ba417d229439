"""What the pond's monsters do, each as one function of a described situation.

The board measures the situation, or players at a table type it in.
"""

from typing import Literal, NamedTuple

from rules.core.checks import Outcomes, roll_over
from rules.core.events import Modifier, Referee
from rules.core.geometry import EPSILON

TENTACLES = 6
CASKETS = 6
TENTACLE_REACH = 6
CHARGES_WITHIN = 9
MOVES_WITHIN = 12
DRAG_CLEARANCE = 6
APPEARS_ON = 5
ENDS_ON = 4


class Situation(NamedTuple):
    nearest: float | None
    """Inches to the nearest fighter on the ground, if there is one."""
    in_contact: bool = False
    wounded: bool = False
    blazing: bool = False


class Deed(NamedTuple):
    action: Literal["Fight", "Charge", "Move", "Regenerate", "Burrow"]
    trigger: str
    """Why, as a clause that names no other action."""


def measured(distance: float) -> str:
    """Fine enough that a distance just past a limit is not shown as on it."""
    shown = round(distance, 1)
    return f'{round(distance, 4) if shown.is_integer() and distance > shown else shown:g}"'


def larvae_action(situation: Situation) -> Deed:
    """The first trigger that applies."""
    nearest = situation.nearest
    if situation.blazing:
        return Deed("Burrow", "it is on fire")
    if situation.in_contact or (nearest is not None and nearest <= EPSILON):
        return Deed("Fight", "its prey is in base contact")
    if nearest is not None:
        away = f"its nearest prey is {measured(float(nearest))} away"
        if nearest <= CHARGES_WITHIN + EPSILON:
            return Deed("Charge", f'{away}, within {CHARGES_WITHIN}"')
        if nearest <= MOVES_WITHIN + EPSILON:
            return Deed("Move", f'{away}, within {MOVES_WITHIN}"')
    alone = f'no prey is within {MOVES_WITHIN}"'
    if situation.wounded:
        return Deed("Regenerate", f"it is wounded, and {alone}")
    return Deed("Burrow", f"it is unhurt, and {alone}")


def larvae_appears(referee: Referee, gang: str, injured: str, earlier: int) -> bool:
    """The roll after an injury. ``earlier`` counts those already made this round."""
    die = referee.dice.d6()
    appears = die + earlier >= APPEARS_ON
    bonus = [Modifier("water_guild.larvae-roll", earlier, "for earlier rolls this round")] if earlier else []
    referee.log(
        "water_guild.larvae-roll",
        f"{injured} bleeds into the pond, and {gang} roll for the Larvae: needs {APPEARS_ON}+, "
        f"rolls {' '.join([str(die), *map(str, bonus)])}. {'It comes.' if appears else 'Nothing stirs.'}",
        modifiers=bonus,
    )
    return appears


def drags_under(touches_seriously_injured: bool, nearest_other: float | None) -> bool:
    """``nearest_other`` is the distance to the nearest fighter apart from its prey, on any level."""
    return touches_seriously_injured and (nearest_other is None or nearest_other > DRAG_CLEARANCE + EPSILON)


def tentacle_needs(distance: float) -> int | None:
    """The score on which a tentacle strikes: more than the distance, or a 6. None when it is out of reach."""
    return min(6, int(distance + EPSILON) + 1) if distance <= TENTACLE_REACH + EPSILON else None


def tentacle_strikes(referee: Referee, tentacle: str, fighter: str, distance: float) -> bool:
    needs = tentacle_needs(distance)
    what = f"{tentacle} gropes for {fighter}, {measured(float(distance))} away"
    outcomes = Outcomes("It strikes.", "It falls short.")
    return needs is not None and roll_over(referee, "water_guild.tentacle-attack", what, needs, outcomes)


def battle_ends(referee: Referee) -> bool:
    """The roll at the end of each round, once the Larvae is slain."""
    outcomes = Outcomes("The battle is over.", "The battle goes on.")
    return roll_over(
        referee, "water_guild.end", "The Larvae is dead, so the job may be done", ENDS_ON, outcomes
    )
