"""The Beast's programming and the reach of the Doctor's will, apart from any measuring.

The board and table play both run on these functions. One measures; the other is told.
"""

from typing import NamedTuple

from rules.classic.codex import codex
from rules.core.events import Referee
from rules.core.geometry import EPSILON
from rules.core.house import House

DOCTOR_RANGE, CYBORG_RANGE = 12, 6
WITHOUT_MIND, MINDLESS, PROGRAMMING = "cyborgs.without-mind", "cyborgs.mindless", "cyborgs.programming"
PROGRAMS = {
    "combat-skill": "a Combat skill of its player's choice",
    "muscle-skill": "a Muscle skill of its player's choice",
    "no-flesh-wounds": "it ignores flesh wounds",
    "jump": 'it may add a jump of D6" to its move',
    "stable": "it takes no Without Mind tests",
    "faulty": "an error, so it fails Without Mind tests on 1-3",
}


class Signal(NamedTuple):
    """The inches to the Doctor and to the nearest Cyborg. None if he is down, out or not there."""

    doctor: float | None
    cyborg: float | None

    @property
    def reaches(self) -> bool:
        return any(
            distance is not None and distance <= limit + EPSILON
            for distance, limit in ((self.doctor, DOCTOR_RANGE), (self.cyborg, CYBORG_RANGE))
        )


def program(referee: Referee, name: str, house: House) -> str:
    """One of ``PROGRAMS``."""
    die, result = codex(house).tables["programming"].roll(referee.dice)
    referee.log(PROGRAMMING, f"Programming roll for {name}: {die}. For this battle, {PROGRAMS[result]}.")
    return result


def beast_obeys(referee: Referee, name: str, signal: Signal, programmed: str = "") -> bool:
    """If not, it moves toward the Doctor and does nothing else. Nothing is logged unless it has to test."""
    if signal.reaches or programmed == "stable":
        return True
    needs, die = 4 if programmed == "faulty" else 2, referee.dice.d6()
    outcome = "It acts as ordered." if die >= needs else "It can only make for the Doctor this turn."
    referee.log(
        WITHOUT_MIND,
        f"{name} is out of control range: needs {needs}+, rolls {die}. {outcome}",
        also=[PROGRAMMING] * (programmed == "faulty"),
    )
    return die >= needs


def zombie_obeys(referee: Referee, name: str, signal: Signal, *, fighting: bool = False) -> bool:
    """Nothing is logged if it does."""
    if not signal.reaches:
        outcome = "can only fight on" if fighting else "does nothing this turn"
        referee.log(MINDLESS, f"{name} is out of control range, and {outcome}.")
    return signal.reaches
