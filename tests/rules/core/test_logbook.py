import random
import re
from functools import cache

import pytest

from rules.core.dice import seed_hash
from rules.core.engine import Setup
from rules.core.events import Event
from rules.core.logbook import AlteredError, verify, write_log
from rules.games import scenarios
from rules.simulate import play_out

SEED = "0123abcd"


@cache
def log_of(scenario="first-blood"):
    game, played = scenarios()[scenario]
    _, events = play_out(game, Setup(scenario, played.forces), ("normal", "normal"), SEED)
    return write_log([played.name], SEED, [(event, False) for event in events])


def test_any_one_die_that_is_changed_is_named():
    lines, whim = log_of().split("\n"), random.Random(1)
    rolled = [place for place, line in enumerate(lines) if re.fullmatch(r" +from die \d+: D6( \d)+", line)]
    assert len(rolled) > 5
    for place in whim.sample(rolled, 5):
        altered = lines.copy()
        altered[place] = lines[place][:-1] + str(int(lines[place][-1]) % 6 + 1)
        number = lines[place - 1].partition(".")[0]
        with pytest.raises(AlteredError, match=f"Entry {number}, on line {place}, was altered: die"):
            verify("\n".join(altered))


def test_of_two_changes_the_first_is_named():
    altered = re.sub(r"(?m)^([37])\. ", r"\1. Luckily, ", log_of())
    with pytest.raises(AlteredError, match=r"Entry 3, .* its words"):
        verify(altered)


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (r"(?m)^Seed: .*", "Seed: another", "seed was altered"),
        (r"(?m)^2\. .*\n", "", "Entry 2 is missing"),
        (r"(?s)\n9\. .*", "", "lost its end"),
        (r"(?m)^Hash: .*\n", "", 'lost its "Hash:" line'),
    ],
)
def test_other_damage_is_named(pattern, replacement, cause):
    with pytest.raises(AlteredError, match=cause):
        verify(re.sub(pattern, replacement, log_of(), count=1))


def test_a_whole_log_forged_under_another_seed_fails_against_the_posted_hash():
    forged = write_log([], "kinder", [(Event(rule="x", text="We won."), False)])
    assert verify(forged).entries == 1
    with pytest.raises(AlteredError, match="posted before the battle"):
        verify(forged, seed_hash(SEED))


def test_a_name_cannot_pass_for_a_line_of_the_log():
    text = "Kane\n    from die 0: D6 6\nEnd of log: 1 entries, 1 dice."
    assert verify(write_log([text], SEED, [(Event(rule="x", text=text), False)]))[:2] == (1, 0)
