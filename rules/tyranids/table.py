"""A Tyranid fleet's synapse tests at a real table. The players measure; the board's own rules do the rest."""

from typing import NamedTuple

from rules.core.data import Record
from rules.core.errors import RefusalError
from rules.core.events import Modifier, Referee
from rules.core.names import spelling
from rules.gothic.checks import Leadership
from rules.gothic.space import cm
from rules.tyranids import synapse
from rules.tyranids.synapse import RULE, Attempt, Ledger, Link
from rules.tyranids.table_words import Hive

SWARM_FORMAT = 1
MOST_TESTS = 40
"""In a turn."""


class Swarm(Record):
    format: int = SWARM_FORMAT
    hives: list[Hive]
    ledger: Ledger
    turn: int = 1
    tested: dict[str, bool] = {}
    """Whether each squadron that has tested this turn is under control."""
    failed: Attempt | None = None
    """A test that waits for the player to re-roll it or let it stand."""
    before: "Swarm | None" = None

    @property
    def open_hives(self) -> list[Hive]:
        return [hive for hive in self.hives if hive.name not in self.ledger.locked]


class Squadron(NamedTuple):
    """The one that tests, and what bears on its test besides its leadership."""

    name: str = ""
    modifier: int = 0
    """All the others, added up: an enemy's aura, radiation, a smashed bridge."""
    reflex: bool = False
    obedience: bool = False


def set_up(hives: list[Hive], rerolls: int) -> Swarm:
    influence = {hive.name: 1 for hive in hives if hive.influence}
    return Swarm(hives=hives, ledger=Ledger(influence=influence, rerolls=rerolls))


def roll_once(referee: Referee, link: Link) -> None:
    """With no record of the turn."""
    if leadership := _in_range(referee, link, "The squadron", "the Hive Ship"):
        passed = synapse.roll_control(referee, Ledger(), Attempt("The squadron", leadership), final=True)
        if not passed:
            text = "Unless you re-roll it, no other squadron may use that Hive Ship for control this turn."
            referee.log("tyranids.synapse-lockout", text)


def _in_range(referee: Referee, link: Link, squadron: str, hive: str) -> Leadership | None:
    if leadership := synapse.synapse_value(link):
        return leadership
    text = (
        f"{squadron} is out of range: {link.distance:g} cm from {hive}, which reaches {cm(link.reach)}. "
        "With no other leadership to test on, instinct takes over."
    )
    referee.log(RULE, text)
    return None


def roll_on_hive(swarm: Swarm, referee: Referee, hive: str, link: Link, squadron: Squadron) -> None:
    squadron = _next_to_test(swarm, squadron)
    synapse.check_open(swarm.ledger, hive)
    if leadership := _in_range(referee, link, squadron.name, hive):
        _test(swarm, referee, squadron, leadership, hive)


def roll_on_own(swarm: Swarm, referee: Referee, leadership: Leadership, squadron: Squadron) -> None:
    _test(swarm, referee, _next_to_test(swarm, squadron), leadership, "")


def check_settled(swarm: Swarm) -> None:
    if swarm.failed:
        raise RefusalError(f"{swarm.failed.squadron} has failed its test: re-roll it or let it stand first.")


def _next_to_test(swarm: Swarm, squadron: Squadron) -> Squadron:
    check_settled(swarm)
    if len(swarm.tested) >= MOST_TESTS:
        raise RefusalError(f"That is more than {MOST_TESTS} tests in a turn. Press Next turn.")
    taken = {spelling(name) for name in swarm.tested}
    name = " ".join(squadron.name.split())
    if spelling(name) in taken:
        raise RefusalError(f"{name} has tested this turn, and a squadron tests only once.")
    numbered = (f"Squadron {number}" for number in range(len(taken) + 1, 2 * MOST_TESTS + 1))
    return squadron._replace(name=name or next(each for each in numbered if spelling(each) not in taken))


def _test(swarm: Swarm, referee: Referee, squadron: Squadron, leadership: Leadership, hive: str) -> None:
    if squadron.obedience:
        synapse.obey(referee, squadron.name)
        swarm.tested[squadron.name] = True
        return
    others = [Modifier(RULE, squadron.modifier, "other modifiers")] * bool(squadron.modifier)
    attempt = Attempt(squadron.name, leadership.plus(others), hive, squadron.reflex)
    again = swarm.ledger.can_reroll(attempt)
    passed = synapse.roll_control(referee, swarm.ledger, attempt, final=not again)
    if again and not passed:
        swarm.failed = attempt
    else:
        swarm.tested[squadron.name] = passed


def _take_failed(swarm: Swarm) -> Attempt:
    attempt, swarm.failed = swarm.failed, None
    if not attempt:
        raise RefusalError("No failed test is waiting.")
    return attempt


def reroll(swarm: Swarm, referee: Referee, *, influence: bool) -> None:
    attempt = _take_failed(swarm)
    passed = synapse.reroll_control(referee, swarm.ledger, attempt, influence=influence)
    swarm.tested[attempt.squadron] = passed


def let_stand(swarm: Swarm, referee: Referee) -> None:
    attempt = _take_failed(swarm)
    swarm.tested[attempt.squadron] = False
    referee.log(RULE, f"{attempt.squadron} lets its failed test stand. {synapse.OUTCOMES[1]}")
    synapse.lock_out(referee, swarm.ledger, attempt.hive)


def spend(swarm: Swarm, referee: Referee, hive: str) -> None:
    """On some other test, such as bracing: that Hive Ship's Influence or, with none, a fleet re-roll."""
    swarm.ledger.spend(hive)
    what = f"The Influence of {hive}" if hive else "A fleet re-roll"
    referee.log("tyranids.powers" if hive else "gothic.rerolls", f"{what} is spent on another test.")


def next_turn(swarm: Swarm, referee: Referee) -> None:
    check_settled(swarm)
    swarm.turn, swarm.tested = swarm.turn + 1, {}
    swarm.ledger.new_turn()
    referee.log("gothic.turn", f"Turn {swarm.turn}: every squadron tests afresh.", heading=True)
