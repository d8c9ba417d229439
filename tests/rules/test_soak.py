import pytest

from benchmarks.soak import play
from rules.games import scenarios


@pytest.mark.parametrize("number", range(len(scenarios())), ids=list(scenarios()))
def test_a_random_game_ends_and_every_state_survives_saving(number):
    assert play(number, every_action=True) > 0
