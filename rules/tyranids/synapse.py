"""The synapse test: its value, its lock-outs and its re-rolls, for the board or a table."""

from typing import NamedTuple

from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.events import Modifier, Referee
from rules.gothic.checks import BEST, Leadership, roll_against

RULE = "tyranids.synapse"
HIVE_LEADERSHIP, VANGUARD_LEADERSHIP = 9, 5
ALONE = 7
"""The leadership of a ship with no Hive Ship's to use."""
BANDS = (15, 30, 45)
"""Each one that a squadron is beyond costs a point."""
REACH, NEXUS_REACH = 45, 60
OUTCOMES = ("Under control.", "Instinct takes over.")
IMPERATIVE, INFLUENCE = "tyranids.powers/imperative", "tyranids.powers/influence"
NEXUS, OBEDIENCE = "tyranids.nexus", "tyranids.obedience"
_BLAST = Modifier(RULE, -1, "blast marker")


class Link(NamedTuple):
    """Between a squadron's nearest member and a Hive Ship. The last two are the Hive Ship's."""

    distance: float
    blast_marker: bool = False
    """One touches the squadron, the Hive Ship or both."""
    imperative: bool = False
    nexus: bool = False

    @property
    def reach(self) -> int:
        return NEXUS_REACH if self.nexus else REACH


class Attempt(NamedTuple):
    """One squadron's test for control."""

    squadron: str
    leadership: Leadership
    hive: str = ""
    """With none, the value is the squadron's own, and a failure locks nothing out."""
    best_two: bool = False


class Ledger(Record):
    """What one test leaves for the next. Hive Ships are known by name."""

    locked: list[str] = []
    influence: dict[str, int] = {}
    """The re-rolls left to each."""
    rerolls: int = 0
    """The fleet's own."""

    def new_turn(self) -> None:
        self.locked = []

    def spend(self, hive: str) -> None:
        """That Hive Ship's Influence or, with none, one of the fleet's re-rolls."""
        if not (self.influence.get(hive) if hive else self.rerolls):
            raise RefusalError(f"{hive or 'The fleet'} has no re-roll left.")
        if hive:
            self.influence[hive] -= 1
        else:
            self.rerolls -= 1

    def can_reroll(self, attempt: Attempt) -> bool:
        """A test that no roll could pass wastes none."""
        return bool(self.influence.get(attempt.hive) or self.rerolls) and attempt.leadership.chance > 0


def synapse_value(link: Link) -> Leadership | None:
    """None if it is out of range."""
    distance = round(link.distance, 6)
    if distance > link.reach:
        return None
    modifiers = [Modifier("tyranids.powers", 1, "Imperative")] if link.imperative else []
    if beyond := [band for band in BANDS if distance > band]:
        rule = NEXUS if distance > REACH else RULE
        modifiers.append(Modifier(rule, -len(beyond), f"beyond {beyond[-1]} cm"))
    if link.blast_marker:
        modifiers.append(_BLAST)
    return Leadership(HIVE_LEADERSHIP, tuple(modifiers), RULE, settled=True)


def vanguard_value(drones: int, blast_marker: bool = False) -> Leadership:
    rule, bonus = "tyranids.vanguard-leadership", min(drones, BEST - VANGUARD_LEADERSHIP)
    modifiers = [Modifier(rule, bonus, "Vanguard Drones")] * bool(bonus) + [_BLAST] * blast_marker
    return Leadership(VANGUARD_LEADERSHIP, tuple(modifiers), rule, settled=True)


def lone_value(blast_marker: bool = False, rule: str = RULE) -> Leadership:
    return Leadership(ALONE, (_BLAST,) * blast_marker, rule, settled=True)


def check_open(ledger: Ledger, hive: str) -> None:
    if hive in ledger.locked:
        raise RefusalError(f"A test on {hive} has failed, so no other squadron may use it this turn.")


def roll_control(referee: Referee, ledger: Ledger, attempt: Attempt, *, final: bool) -> bool:
    """The first roll. If it fails and is not ``final``, ``reroll_control`` or ``lock_out`` must follow."""
    squadron, _, hive, _ = attempt
    check_open(ledger, hive)
    opening = f"{squadron} tests for control{f' through {hive}' if hive not in ('', squadron) else ''}"
    return _roll(referee, ledger, attempt, opening, [], final=final)


def reroll_control(referee: Referee, ledger: Ledger, attempt: Attempt, *, influence: bool) -> bool:
    """With the Hive Ship's Influence, or else one of the fleet's re-rolls."""
    ledger.spend(attempt.hive if influence else "")
    if influence:
        how, rule = "re-rolls with Influence", "tyranids.powers"
    else:
        how, rule = "spends a fleet re-roll", "gothic.rerolls"
    return _roll(referee, ledger, attempt, f"{attempt.squadron} {how}", [rule], final=True)


def _roll(
    referee: Referee, ledger: Ledger, attempt: Attempt, opening: str, also: list[str], *, final: bool
) -> bool:
    passed = roll_against(
        referee,
        RULE,
        opening,
        attempt.leadership,
        best_two=attempt.best_two,
        also=[*also, *["tyranids.reflex"] * attempt.best_two],
        outcomes=OUTCOMES if final else (OUTCOMES[0], "Failed."),
    )
    if final and not passed:
        lock_out(referee, ledger, attempt.hive)
    return passed


def lock_out(referee: Referee, ledger: Ledger, hive: str) -> None:
    if hive:
        ledger.locked.append(hive)
        referee.log("tyranids.synapse-lockout", f"No other squadron may use {hive} for control this turn.")


def obey(referee: Referee, squadron: str) -> None:
    referee.log(RULE, f"{squadron} needs no test, this once. {OUTCOMES[0]}", also=[OBEDIENCE])
