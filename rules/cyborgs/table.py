"""A cult at a real table. The players measure; the same rules as on the board do the rest."""

from rules.classic.codex import codex
from rules.core.dice import Dice
from rules.core.events import Event, Referee
from rules.core.geometry import inches
from rules.core.names import either
from rules.cyborgs import control
from rules.cyborgs.control import CYBORG_RANGE, DOCTOR_RANGE, MINDLESS, PROGRAMMING, WITHOUT_MIND, Signal


def program(dice: Dice, name: str) -> list[Event]:
    referee, data = Referee(dice), codex()
    result = control.program(referee, name, {})
    if table := data.tables.get(f"{result}s"):
        skills = [data.traits[key] for key in table.rows.values()]
        names = [skill.name for skill in skills if not skill.only]
        referee.log(PROGRAMMING, f"Pick {either(names)}.")
    return referee.events


def _measured(name: str, signal: Signal) -> str:
    doctor = (
        "with no Doctor on his feet" if signal.doctor is None else f"{inches(signal.doctor)} from the Doctor"
    )
    cyborg = "no Cyborg near" if signal.cyborg is None else f"{inches(signal.cyborg)} from a Cyborg"
    return f'{name}: {doctor}, and {cyborg}. Control reaches {DOCTOR_RANGE}" and {CYBORG_RANGE}".'


def check_beast(dice: Dice, name: str, signal: Signal, programmed: str, *, fighting: bool) -> list[Event]:
    referee = Referee(dice)
    referee.log(WITHOUT_MIND, _measured(name, signal))
    if signal.reaches or fighting or programmed == "stable":
        why = (
            "It is in range"
            if signal.reaches
            else "It is in hand-to-hand"
            if fighting
            else "Its program holds"
        )
        referee.log(WITHOUT_MIND, f"{why}: no test. It acts as ordered.")
    elif not control.beast_obeys(referee, name, signal, programmed):
        text = "Walk it toward the Doctor by the shortest way, or leave it still if he is off the table."
        referee.log(WITHOUT_MIND, text)
    return referee.events


def check_zombie(dice: Dice, name: str, signal: Signal, *, fighting: bool) -> list[Event]:
    referee = Referee(dice)
    referee.log(MINDLESS, _measured(name, signal))
    if control.zombie_obeys(referee, name, signal, fighting=fighting):
        referee.log(MINDLESS, "It is in range, and acts as ordered.")
    return referee.events
