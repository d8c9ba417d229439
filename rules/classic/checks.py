"""Tests against a characteristic. Each is logged as ``<what>: needs ..., rolls .... <outcome>``."""

from collections.abc import Iterable

from rules.classic.battle import Battle, within
from rules.classic.state import Fighter
from rules.core.checks import Outcomes as Outcomes
from rules.core.checks import explained as explained
from rules.core.checks import faces as faces
from rules.core.checks import roll_over as roll_over
from rules.core.events import Modifier

LEADER_RANGE = 6
HATRED_LEADERSHIP = 10


def held(fighter: Fighter, *rules: str) -> str | None:
    """The first of these traits that he has."""
    return next((rule for rule in rules if rule in fighter.traits), None)


def roll_under(
    battle: Battle,
    rule: str,
    what: str,
    limit: int,
    basis: str,
    outcomes: Outcomes,
    *,
    dice: int = 1,
    reroll: str | None = None,
    also: Iterable[str] = (),
) -> bool:
    """Roll the limit or less. ``reroll`` is a rule that gives a second try."""
    total = battle.dice.total(dice)
    rolled, also = str(total), list(also)
    if total > limit and reroll:
        total = battle.dice.total(dice)
        rolled += f", then {total} on the re-roll"
        also.append(reroll)
    passed = total <= limit
    outcome = outcomes.passed if passed else outcomes.failed
    battle.log(rule, f"{what}: needs {limit} or less ({basis}), rolls {rolled}. {outcome}", also=also)
    return passed


def initiative_test(
    battle: Battle,
    fighter: Fighter,
    rule: str,
    what: str,
    outcomes: Outcomes,
    *,
    modifier: Modifier | None = None,
    six_fails: bool = False,
    reroll: str | None = None,
    also: Iterable[str] = (),
) -> bool:
    limit, basis = fighter.initiative, f"I{fighter.initiative}"
    also = ["classic.tests", *also]
    if modifier:
        limit += modifier.value
        basis += f", {modifier}"
        also.append(modifier.rule)
    if fighter.has("classic.carapace-armour"):
        also.append("classic.carapace-armour")
    if six_fails or battle.figure("classic.tests", "six-always-fails"):
        limit = min(limit, 5)
    reroll = reroll or held(fighter, "classic.skull-chip")
    return roll_under(battle, rule, what, limit, basis, outcomes, reroll=reroll, also=also)


def hates(battle: Battle, fighter: Fighter, foe: Fighter | None = None) -> bool:
    """Whether he hates that foe or, with none named, the other gang or one of it who is on his feet."""
    if not fighter.has("classic.hatred") or fighter.frenzied:
        return False
    state, enemy = battle.state, 1 - fighter.side
    foes = [foe] if foe else [each for each in battle.enemies(fighter) if each.up]
    hated = set(fighter.traits["classic.hatred"].split())
    return not hated.isdisjoint([state.factions[enemy], state.keys[enemy], *(each.key for each in foes)])


def leadership_test(battle: Battle, fighter: Fighter, rule: str, what: str, outcomes: Outcomes) -> bool:
    limit, basis, also = fighter.profile.ld, f"Ld{fighter.profile.ld}", ["classic.tests"]
    leader = next((friend for friend in battle.friends(fighter) if friend.leader), None)
    if hates(battle, fighter) and limit <= HATRED_LEADERSHIP:
        limit, basis = HATRED_LEADERSHIP, "hatred"
        also.append("classic.hatred")
    elif (
        leader
        and leader.alert
        and not leader.broken
        and leader.profile.ld > limit
        and within(leader.at, fighter.at, LEADER_RANGE)
    ):
        limit, basis = leader.profile.ld, f"{leader.name}'s Ld{leader.profile.ld}"
        also.append("classic.leaders")
    return roll_under(battle, rule, what, limit, basis, outcomes, dice=2, also=also)
