"""The synapse test: its value, its lock-outs and its re-rolls, for the board or a table."""

from typing import NamedTuple

from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.events import Modifier, Referee
from rules.gothic.checks import BEST, Leadership, roll_against

RULE = "tyranids.synapse"
HIVE_LEADERSHIP, VANGUARD_LEADERSHIP = 9, 5
BANDS = (15, 30, 45)
"""Each one that a squadron is beyond costs a point."""
REACH, NEXUS_REACH = 45, 60
OUTCOMES = ("Under control.", "Instinct takes over.")


class Link(NamedTuple):
    """Between a squadron's nearest member and a Hive Ship. The last two are the Hive Ship's."""

    distance: float
    blast_marker: bool = False
    """One touches the squadron, the Hive Ship or both."""
    imperative: bool = False
    nexus: bool = False


class Ledger(Record):
    """What one test leaves for the next. Hive Ships are known by name."""

    locked: list[str] = []
    influence: dict[str, int] = {}
    """The re-rolls left to each."""
    rerolls: int = 0
    """The fleet's own."""

    def new_turn(self) -> None:
        self.locked = []


def synapse_value(link: Link) -> Leadership | None:
    """None if it is out of range."""
    distance = round(link.distance, 6)
    if distance > (NEXUS_REACH if link.nexus else REACH):
        return None
    modifiers = [Modifier("tyranids.powers", 1, "Imperative")] if link.imperative else []
    if beyond := [band for band in BANDS if distance > band]:
        rule = "tyranids.nexus" if distance > REACH else RULE
        modifiers.append(Modifier(rule, -len(beyond), f"beyond {beyond[-1]} cm"))
    if link.blast_marker:
        modifiers.append(Modifier(RULE, -1, "blast marker"))
    return Leadership(HIVE_LEADERSHIP, tuple(modifiers), RULE, settled=True)


def vanguard_value(drones: int) -> Leadership:
    rule, bonus = "tyranids.vanguard-leadership", min(drones, BEST - VANGUARD_LEADERSHIP)
    modifiers = (Modifier(rule, bonus, "Vanguard Drones"),) if bonus else ()
    return Leadership(VANGUARD_LEADERSHIP, modifiers, rule, settled=True)


def roll_control(
    referee: Referee,
    ledger: Ledger,
    squadron: str,
    leadership: Leadership,
    hive: str = "",
    *,
    reroll: bool = True,
    best_two: bool = False,
) -> bool:
    """With no Hive Ship named, the value is the squadron's own, and a failure locks nothing out."""
    if hive in ledger.locked:
        raise RefusalError(f"A test on {hive} has failed, so no other squadron may use it this turn.")
    also = ["tyranids.reflex"] if best_two else []
    attempt = f"{squadron} tests for control{f' through {hive}' if hive not in ('', squadron) else ''}"
    spare = reroll and bool(ledger.influence.get(hive) or ledger.rerolls)
    outcomes = (OUTCOMES[0], "Failed.") if spare else OUTCOMES
    passed = roll_against(referee, RULE, attempt, leadership, best_two=best_two, also=also, outcomes=outcomes)
    if not passed and spare:
        if ledger.influence.get(hive):
            ledger.influence[hive] -= 1
            attempt, rule = f"{squadron} re-rolls with Influence", "tyranids.powers"
        else:
            ledger.rerolls -= 1
            attempt, rule = f"{squadron} spends a fleet re-roll", "gothic.rerolls"
        passed = roll_against(
            referee, RULE, attempt, leadership, best_two=best_two, also=[*also, rule], outcomes=OUTCOMES
        )
    if not passed and hive:
        ledger.locked.append(hive)
        referee.log("tyranids.synapse-lockout", f"No other squadron may use {hive} for control this turn.")
    return passed
