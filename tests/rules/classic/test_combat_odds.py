"""A round of hand-to-hand, played on every fall of the dice, against exact odds from icepool."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d6

from rules.classic.state import Status
from rules.core.dice import ScriptedDice
from rules.core.engine import EndTurn
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import BLUE, RED, lock


def chances(arena, outcome):
    """Each script that runs out of faces is tried again with every face that could come next."""
    saved, found, scripts = arena.state.model_dump_json(), Counter(), [()]
    while scripts:
        script = scripts.pop()
        state = CLASSIC.load(saved)
        try:
            events = CLASSIC.play(state, 0, EndTurn(), ScriptedDice(script))
        except LookupError as error:
            if "no face left for a D6" not in str(error):
                raise
            scripts += [(*script, face) for face in range(1, 7)]
        else:
            found[outcome(state, events)] += Fraction(1, 6 ** len(script))
    return dict(found)


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def pair(red, blue, *, charged=False):
    arena = Arena()
    fighter = arena.add(0, "Red", RED, **red)
    arena.add(1, "Blue", BLUE, **blue)
    lock(arena)
    arena.state.phase = "shooting"
    fighter.turn.pace = "charge" if charged else "still"
    return arena


def hits_on_blue(_state, events):
    """Negative when they are on Red. Both are too tough to wound, which leaves one line for each hit."""
    texts = [event.text for event in events if event.rule == "classic.wound"]
    return sum("Blue" in text for text in texts) - sum("Red" in text for text in texts)


def attack(dice, parried=False):
    rolled = d6.pool(dice).expand()
    if not parried:
        return rolled

    def parry(faces):
        *rest, best = sorted(faces)
        return d6.map(lambda face: (*rest, face)) if best >= 4 else faces

    return rolled.map(parry, star=False)


def margin(red, blue, edge, tie, red_fumble=1):
    """``edge`` is Red's lead in WS and modifiers; ``tie`` is the hits that he scores on a tie."""

    def score(own, other, fumble):
        return max(own) + max(0, own.count(6) - 1) + fumble * other.count(1)

    def against(mine):
        return blue.map(
            lambda his: edge + score(mine, his, 1) - score(his, mine, red_fumble) or tie, star=False
        )

    return red.map(against, star=False)


@pytest.mark.rule(
    "classic.attack-dice", "classic.combat-score", "classic.ties", "classic.parry", "classic.flail"
)
@pytest.mark.parametrize(
    ("red", "blue", "charged", "expected"),
    [
        pytest.param({}, {}, False, margin(attack(1), attack(1), 0, 0), id="two gangers"),
        pytest.param(
            {"kind": "leader", "weapons": ["stub-gun"]},
            {"kind": "juve"},
            True,
            margin(attack(2), attack(1), 3, 1),
            id="a leader charges a juve",
        ),
        pytest.param(
            {"weapons": ["stub-gun"]},
            {"weapons": ["sword", "lasgun"], "i": 1},
            False,
            margin(attack(2, parried=True), attack(1), 0, -1),
            id="two dice against a parry",
        ),
        pytest.param(
            {"weapons": ["flail"]},
            {"kind": "heavy", "weapons": ["sword", "heavy-stubber"]},
            False,
            margin(attack(2), attack(1), 1, 0, red_fumble=2),
            id="a flail against a heavy",
        ),
    ],
)
def test_the_hits_scored_agree_with_exact_odds(red, blue, charged, expected):
    arena = pair({**red, "t": 7}, {**blue, "t": 7}, charged=charged)
    assert chances(arena, hits_on_blue) == exact(expected)


@pytest.mark.rule("classic.hits", "classic.down-in-combat")
def test_the_fate_of_one_hit_agrees_with_exact_odds():
    """Red's club strikes a helpless man in mesh armour once: S4 wounds on 3+, and he saves on a 6."""
    arena = pair({"weapons": ["club", "lasgun"]}, {"traits": ["mesh-armour"]})
    arena.add(1, "Boss", (40, 40), "leader")
    for number in range(3):
        arena.add(1, f"Extra {number}", (40, 2 + 2 * number))
    blue = arena.state.fighters[1]
    blue.statuses["held"] = Status(label="held", acts=False, helpless=True)

    def fate(state, _events):
        blue = state.fighters[1]
        return blue.condition if not blue.flesh_wounds else "flesh wound"

    injury = Die({"flesh wound": 1, "out": 5})
    expected = ((d6 >= 3) & (d6 < 6)).if_else(injury, "standing")
    assert chances(arena, fate) == exact(expected)
